//! Which of `confine`'s regions a picture belongs in, and the move that puts it there.

use camkit_api::Bounds;
use camkit_api::angle::fade;
use camkit_api::prelude::*;

/// Metres that are no more than rounding.
const ROUNDING: f64 = 1e-9;
/// A view catches up with a subject who cut a corner within this many half pictures.
const CATCH_UP: f64 = 2.0;
/// It starts to turn back for a subject who is within this share of the picture's edge.
const EDGE: f64 = 0.25;

/// The region that holds the subject, and any that joins it.
pub type Choice = (usize, Option<usize>);

pub struct Regions<'a, F> {
    pub count: usize,
    pub region: F,
    pub pose: &'a Pose,
    pub aspect: f64,
    pub soft_edge: f64,
}

impl<F: Fn(usize) -> Bounds> Regions<'_, F> {
    /// The region nearest to the subject, and the nearest of those that the picture could slide into from there. Of
    /// regions as near as each other, it keeps to the `last`.
    pub fn choose(&self, last: Option<Choice>) -> Option<Choice> {
        let subject = self.pose.pivot().unwrap_or(self.pose.position);
        let nearest = |a: &usize, b: &usize| {
            gap(&(self.region)(*a), subject).total_cmp(&gap(&(self.region)(*b), subject))
        };
        let home = last.map(|(home, _)| home).into_iter().chain(0..self.count).min_by(nearest)?;
        let bounds = (self.region)(home);
        let (_, half) = bounds.picture(self.pose, self.aspect);
        let joins = |index: &usize| {
            let other = (self.region)(*index);
            // A picture that overhangs just one of them may be off its centre by as much.
            let [play, others] = [&bounds, &other].map(|region| region.size / 2.0 - half);
            let reach =
                DVec3::select(play.max(others).cmplt(DVec3::ZERO), DVec3::ZERO, play.abs() + others.abs());
            let reach = reach.reject_from_normalized(bounds.normal());
            *index != home
                && other.normal() == bounds.normal()
                && (other.center - bounds.center).abs().cmple(reach + ROUNDING).all()
        };
        let others = last.and_then(|(_, other)| other).into_iter().chain(0..self.count);
        Some((home, others.filter(joins).min_by(nearest)))
    }

    /// The move that brings the picture inside, and the region that it is then in.
    ///
    /// Where two regions join, the picture can slide from one into the other only through the place where it fits both.
    /// So it takes the way from there that the subject has gone further along, less how far they have gone the other way.
    pub fn shift(&self, (home, other): Choice) -> (DVec3, Bounds) {
        let home = (self.region)(home);
        let (middle, half) = home.picture(self.pose, self.aspect);
        let into = |region: &Bounds| {
            let (offset, room) = (middle - region.center, room(region, half));
            let held =
                DVec3::from_array([0, 1, 2].map(|axis| brake(offset[axis], room[axis], self.soft_edge)));
            (held - offset).reject_from_normalized(region.normal())
        };
        let Some(other) = other.map(&self.region) else { return (into(&home), home) };

        let (into_home, into_other) = (into(&home), into(&other));
        let joint = into_home.max(into_other).max(DVec3::ZERO) + into_home.min(into_other).min(DVec3::ZERO);
        let in_pictures = |way: DVec3| (way / half.max(DVec3::splat(ROUNDING))).abs().max_element();
        let [own, others] = [into_home, into_other].map(|shift| in_pictures(shift - joint));
        let lead = own.max(others) - own.min(others) * fade((own - others).abs(), CATCH_UP, 0.0);
        // At the dead end of a T, the other region's picture does not reach the subject.
        let along_own =
            DVec3::select((into_home - joint).abs().cmpgt(DVec3::splat(ROUNDING)), into_other, DVec3::ZERO);
        let beyond = in_pictures(along_own) - 1.0;
        let lead = lead.copysign(own - others).max(beyond.min(beyond / EDGE).min(own));
        match lead >= 0.0 {
            true => (joint.lerp(into_home, lead / own.max(ROUNDING)), home),
            false => (joint.lerp(into_other, -lead / others), other),
        }
    }
}

/// How far from a region's centre the middle of a picture can go.
fn room(region: &Bounds, half_picture: DVec3) -> DVec3 {
    (region.size / 2.0 - half_picture).max(DVec3::ZERO)
}

/// How far outside a region a point is, as seen along its normal.
fn gap(region: &Bounds, point: DVec3) -> f64 {
    let outside = ((point - region.center).abs() - region.size / 2.0).max(DVec3::ZERO);
    outside.reject_from_normalized(region.normal()).length()
}

/// Holds a value within ±`limit`. One that grows steadily slows evenly, from `distance` before the limit to rest on it.
fn brake(value: f64, limit: f64, distance: f64) -> f64 {
    let distance = distance.min(limit);
    let to_go = (limit + distance - value.abs()).max(0.0);
    if to_go >= 2.0 * distance {
        return value.clamp(-limit, limit);
    }
    (limit - to_go * to_go / (4.0 * distance)).copysign(value)
}
