//! Keeps a shot within the bounds that its camera and stages have set.

use super::pose::{Pose, Shot};
use camkit_api::Bounds;
use glam::DVec3;

/// Metres that are no more than rounding.
const ROUNDING: f64 = 1e-9;
/// How often the search for the most shake that fits halves its range.
const HALVINGS: usize = 10;

/// Takes in what a camera or a stage has done to a shot. One that sets bounds, or `meets_walls`, has the last word, so
/// the bounds give way to its pose. Any other's pose is held within them.
pub fn take_answer(shot: &mut Shot, new: &[Bounds], meets_walls: bool, aspect: f64) {
    let is_region = |bounds: &Bounds| bounds.kind == Bounds::REGION;
    shot.bounds.retain(|old| !(is_region(old) && new.iter().any(is_region)));
    shot.bounds.extend_from_slice(new);
    shot.bounds.sort_by_key(|bounds| bounds.kind);
    if meets_walls || !new.is_empty() {
        let pose = shot.stable.for_kits();
        shot.bounds.iter_mut().for_each(|bounds| bounds.center -= bounds.shift_to_hold(&pose, aspect));
    }
    hold(shot, aspect);
}

/// Moves a shot into its bounds, and leaves it as much of its shake as they have room for.
pub fn hold(shot: &mut Shot, aspect: f64) {
    shot.shift(shift_to_hold(&shot.bounds, &shot.stable, aspect));
    let Some(mut shaken) = shot.shaken().copied() else { return };
    if let Some(region) = shot.bounds.iter().find(|bounds| bounds.kind == Bounds::REGION) {
        shaken = fit_shake(region, &shot.stable, &shaken, aspect);
    }
    shaken.position += shift_to_hold(&shot.bounds, &shaken, aspect);
    shot.set_shaken(Some(&shaken));
}

pub fn shift_to_hold(bounds: &[Bounds], pose: &Pose, aspect: f64) -> DVec3 {
    bounds.iter().fold(DVec3::ZERO, |shift, bounds| {
        let moved = Pose { position: pose.position + shift, ..*pose };
        shift + bounds.shift_to_hold(&moved.for_kits(), aspect)
    })
}

/// A shake that turns, zooms or backs away makes the picture larger, which no move can undo in a narrow region. This
/// takes out as much of that as it must, and leaves the shake across the region.
fn fit_shake(region: &Bounds, stable: &Pose, shaken: &Pose, aspect: f64) -> Pose {
    let half_size = |pose: &Pose| region.picture(&pose.for_kits(), aspect).1;
    let room = half_size(stable).max(region.size / 2.0) + ROUNDING;
    let fits = |pose: &Pose| half_size(pose).cmple(room).all();
    if fits(shaken) {
        return *shaken;
    }
    let calmed = |share| {
        let mut pose = *shaken;
        pose.calm(stable, share);
        pose.position += (shaken.position - pose.position).reject_from_normalized(region.normal());
        pose
    };
    let (_, enough) = (0..HALVINGS).fold((0.0, 1.0), |(too_little, enough), _| {
        let share = f64::midpoint(too_little, enough);
        if fits(&calmed(share)) { (too_little, share) } else { (share, enough) }
    });
    calmed(enough)
}

/// The bounds of a blend. Each of one end's changes evenly into its like at the other, if that has any. Beside a box, a
/// sphere counts as the box round it.
pub fn between<'a>(from: &'a [Bounds], to: &'a [Bounds], weight: f64) -> impl Iterator<Item = Bounds> + 'a {
    from.iter().enumerate().filter_map(move |(place, from)| {
        let is_alike = |to: &&Bounds| match [from.kind, to.kind].map(|kind| kind == Bounds::REGION) {
            [true, true] => to.normal() == from.normal(),
            [one, other] => one == other,
        };
        let to =
            to.get(place).into_iter().chain(to).filter(is_alike).min_by_key(|to| to.kind != from.kind)?;
        Some(Bounds {
            center: from.center.lerp(to.center, weight),
            size: from.size.lerp(to.size, weight),
            kind: if to.kind == from.kind { to.kind } else { Bounds::BOX },
        })
    })
}
