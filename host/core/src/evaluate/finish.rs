//! What a view does last to its mix: the player's reduced motion, staying within bounds and out of walls, and whole pixels.

use super::bounds;
use super::pose::{Pose, Shot};
use crate::types::{Caster, Surroundings};
use camkit_api::damping;
use camkit_api::tether::{self, FOREVER, Rules, SKIN, Tether};
use glam::{DVec2, DVec3};

/// The seconds in which a view that a wall has held in goes halfway back out.
const HALF_LIFE: f64 = 0.15;
/// A view that is within this many metres of its camera is back there.
const BACK: f64 = 1e-4;
/// A line of sight ends this many metres short of a pivot, which may lie on the floor.
const SHORT_OF_PIVOT: f64 = 0.25;

/// It takes memory only for a view that has needed it.
#[derive(Default)]
pub struct Finish(Option<Box<Finished>>);

#[derive(Default)]
struct Finished {
    shot: Shot,
    /// There is none if the last shot needed no finishing.
    tether: Option<Tether>,
    /// How far from the mix walls have put the eye.
    held_in: DVec3,
}

/// How a view differs from another of the same cameras.
#[derive(Clone, Copy)]
pub struct Viewing {
    pub reduced_motion: f64,
    pub aspect: f64,
}

/// What a view's cameras come to.
pub struct Mix<'a> {
    pub shot: &'a Shot,
    /// Each camera's [nudge](Viewing::nudge), mixed.
    pub nudge: DVec3,
    pub is_blending: bool,
    /// The most radius that its tether may have. It has one only if it is sure to end up on the pivot's side of the
    /// walls: holding any other back would only put off a jump.
    pub room: Option<f64>,
    /// That of the camera that it will come to rest on.
    pub caster: Caster<'a>,
}

impl Viewing {
    /// How far a shot must move to stay in its bounds here, where it may have less roll or a wider picture.
    pub fn nudge(&self, shot: &Shot) -> DVec3 {
        if shot.bounds.is_empty() {
            return DVec3::ZERO;
        }
        let mut pose = shot.stable;
        pose.lens.roll *= 1.0 - self.reduced_motion;
        pose.carry(|point| shot.axes.inverse() * point, shot.axes.inverse());
        shot.axes * bounds::shift_to_hold(&shot.bounds, &pose, self.aspect)
    }

    /// The metres that a view keeps between a pose's eye and any collider.
    fn radius(&self, pose: &Pose) -> f64 {
        let near_plane = tether::near_reach(&pose.lens.for_kits(), self.aspect);
        (pose.clearance.unwrap_or_default() * SKIN).max(near_plane / (SKIN * SKIN))
    }

    /// The radius for which a pose leaves room round its eye, if it sees its pivot, and the way from there to that of
    /// `other` is open.
    pub fn room_in_sight(
        &self,
        pose: &Pose,
        other: &Pose,
        caster: Caster,
        around: &Surroundings,
    ) -> Option<f64> {
        let is_open =
            |from: DVec3, to: DVec3, radius| caster.cast(around.queries, from, to, radius).is_none();
        let sighted = |pose: &Pose| Some(pose.pivot()?.move_towards(pose.position, SHORT_OF_PIVOT));
        let (own, others) = (sighted(pose)?, sighted(other)?);
        let sees = !pose.lens.for_kits().is_orthographic()
            && (pose.clearance.is_some() || is_open(own, pose.position, 0.0))
            && (pose.pivot() == other.pivot() || is_open(own, others, 0.0));
        let fits = |radius| is_open(pose.position, pose.position, radius);
        match self.radius(pose) {
            _ if !sees => None,
            radius if pose.clearance.is_some() || fits(radius) => Some(f64::INFINITY),
            radius => [radius / 2.0, radius / 8.0].into_iter().find(|radius| fits(*radius)),
        }
    }
}

impl Finish {
    /// Its tether, and how far walls have held the eye in.
    pub fn save(&self) -> Option<(Tether, DVec3)> {
        self.0.as_ref().and_then(|finished| Some((finished.tether?, finished.held_in)))
    }

    pub fn restored(saved: Option<(Tether, DVec3)>) -> Self {
        Self(saved.map(|(tether, held_in)| {
            Finished { shot: Shot::default(), tether: Some(tether), held_in }.into()
        }))
    }

    /// Has the next shot start afresh.
    #[inline]
    pub fn forget_if(&mut self, forget: bool) {
        if let Some(finished) = self.0.as_mut().filter(|_| forget) {
            (finished.tether, finished.held_in) = (None, DVec3::ZERO);
        }
    }

    /// Whether the view has still to come back from where a wall held it.
    #[inline]
    pub fn is_held_in(&self) -> bool {
        self.0.as_ref().is_some_and(|finished| finished.held_in != DVec3::ZERO)
    }

    pub fn apply(&mut self, mix: Mix, viewing: Viewing, around: &Surroundings) -> &Shot {
        let finished = &mut **self.0.get_or_insert_default();
        let shot = &mut finished.shot;
        shot.copy_from(mix.shot);
        if viewing.reduced_motion > 0.0 {
            calm(shot, viewing.reduced_motion);
        }
        shot.shift(mix.nudge);
        if !shot.bounds.is_empty() {
            shot.turn(shot.axes.inverse());
            bounds::hold(shot, viewing.aspect);
            shot.turn(shot.axes);
        }
        let radius = viewing.radius(shot.drawn());
        finished.keep_clear(&mix, radius, around);
        snap_to_pixels(&mut finished.shot);
        &finished.shot
    }
}

impl Finished {
    /// Each camera has seen to its own pose. What is left is the way between two, a later stage, and shake.
    fn keep_clear(&mut self, mix: &Mix, radius: f64, around: &Surroundings) {
        let cast = |from: DVec3, to: DVec3, radius| mix.caster.cast(around.queries, from, to, radius);
        let (dt, wished) = (around.scene.dt, self.shot.stable.position);
        // A view that blends in from beyond a wall is left there until it reaches the wall. One that cuts in is not.
        let tether =
            self.tether.get_or_insert_with(if mix.is_blending { Tether::default } else { Tether::impatient });
        let eye = if let Some(room) = mix.room {
            let rules = Rules::new(radius.min(room), FOREVER, HALF_LIFE);
            tether.place(&self.shot.stable.for_kits(), rules, dt, &cast)
        } else {
            *tether = Tether::default();
            let left = self.held_in * damping::kept(dt, HALF_LIFE);
            wished + if left.length() > BACK { left } else { DVec3::ZERO }
        };
        self.held_in = eye - wished;

        let (stable, shaken) = self.shot.poses_mut();
        if let Some(shaken) = shaken {
            let goal = shaken.position + self.held_in;
            shaken.position =
                stable.clearance.map_or(goal, |_| tether::slide(eye, goal, radius * SKIN, &cast));
        }
        stable.position = eye;
    }
}

/// Takes out a share of the shake and of the lens's roll.
fn calm(shot: &mut Shot, share: f64) {
    let (stable, shaken) = shot.poses_mut();
    if let Some(shaken) = shaken {
        shaken.calm(stable, share);
        shaken.lens.roll *= 1.0 - share;
    }
    stable.lens.roll *= 1.0 - share;
}

/// Puts an orthographic shot that asks for it on the nearest whole pixel, and gives what is left over as two outputs.
fn snap_to_pixels(shot: &mut Shot) {
    let (scale, screen) = (shot.pixels_per_metre, shot.stable.rotation);
    if scale > 0.0 && shot.drawn().lens.for_kits().is_orthographic() {
        let (stable, shaken) = shot.poses_mut();
        let left_over = [Some(stable), shaken].into_iter().flatten().fold(DVec2::ZERO, |_, pose| {
            let pixels = (screen.inverse() * pose.position).truncate() * scale;
            pose.position -= screen * (pixels - pixels.round()).extend(0.0) / scale;
            pixels - pixels.round()
        });
        // A shot that has no room for more outputs goes without.
        shot.columns.set("subpixel_x", left_over.x).and(shot.columns.set("subpixel_y", left_over.y)).ok();
    }
}
