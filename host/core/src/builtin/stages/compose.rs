//! The `compose` stage.

use super::lean::By;
use camkit_api::angle::{arc, fade, twist_toward};
use camkit_api::damping;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct ComposeProps {
    /// Where the subject belongs: −1 is the left edge, and 1 the right.
    #[prop(default = 0.0, min = -1.0, max = 1.0)]
    screen_x: f64,
    /// Where the subject belongs: −1 is the bottom edge, and 1 the top.
    #[prop(default = 0.0, min = -1.0, max = 1.0)]
    screen_y: f64,
    /// The fraction of the screen's width, around that place, in which the subject can move without moving the camera.
    #[prop(default = 0.1, min = 0.0, max = 2.0)]
    dead_width: f64,
    /// The same for the screen's height.
    #[prop(default = 0.1, min = 0.0, max = 2.0)]
    dead_height: f64,
    /// The fraction of the screen's width that the soft zone spans. Its edge is the hard limit, which the subject never crosses.
    #[prop(default = 0.8, min = 0.0, max = 2.0)]
    soft_width: f64,
    /// The same for the screen's height.
    #[prop(default = 0.8, min = 0.0, max = 2.0)]
    soft_height: f64,
    /// In the soft zone, the time to bring the subject halfway back to the dead zone.
    #[prop(default = 0.2, min = 0.0, unit = "s")]
    half_life: f64,
    /// Whether the camera turns, or slides across its own view.
    #[prop(default = By::Turning)]
    by: By,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Compose(Option<Last>);

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Last {
    by: By,
    /// Where the subject was on the screen.
    place: DVec2,
    subject: DVec3,
    /// For moving: the metres from the centre of the screen to its edges, at the subject.
    half_size: DVec2,
    /// The rotation, from that of the camera's own boom.
    turn: DQuat,
}

impl Stage for Compose {
    type Props = ComposeProps;
    const PHASE: Phase = Phase::Aim;

    #[inline]
    fn update(&mut self, props: &ComposeProps, step: &Step, mut pose: Pose) -> Pose {
        let Some(subject) = pose.focus().filter(|subject| subject.distance(pose.position) > 1e-6) else {
            return pose;
        };
        let last = self.0.filter(|last| last.by == props.by && !step.is_waking());
        let boom = boom(&pose, step);
        let seen = |rolled: DQuat| rolled.inverse() * (subject - pose.position);
        // A subject that has got behind the camera is far off to one side.
        let half_size_at =
            |seen: DVec3| pose.lens.half_size(step.aspect(), (-seen.z).max(seen.length() / 100.0));
        let half_size = if props.by == By::Moving { half_size_at(seen(pose.rolled())) } else { DVec2::ZERO };

        // Where the subject was, and how far it has gone from there in a view that held still.
        let motion = last.map(|last| match props.by {
            _ if step.is_warp() => (last.place, DVec2::ZERO),
            By::Moving => {
                let moved = (pose.rolled().inverse() * (subject - last.subject)).truncate();
                (last.place * last.half_size / half_size, moved / half_size)
            }
            By::Turning => {
                let seen = seen(Pose { rotation: boom * last.turn, ..pose }.rolled());
                (last.place, seen.truncate() / half_size_at(seen) - last.place)
            }
        });
        let place = props.place_after(motion, step.dt());

        if props.by == By::Moving {
            pose.position += pose.rolled() * (seen(pose.rolled()).truncate() - place * half_size).extend(0.0);
        } else {
            let from = last.filter(|_| !step.is_warp()).map(|last| boom * last.turn);
            pose.rotation = turn_to_place(&pose, subject, place, from, step);
        }
        let turn = (boom.inverse() * pose.rotation).normalize();
        self.0 = Some(Last { by: props.by, place, subject, half_size, turn });
        pose.with_focus(subject)
    }
}

impl ComposeProps {
    fn place_after(&self, motion: Option<(DVec2, DVec2)>, dt: f64) -> DVec2 {
        let home = DVec2::new(self.screen_x, self.screen_y);
        let Some((place, moved)) = motion else { return home };
        let axis = |gap, moved, dead: f64, soft: f64| {
            damping::trail(gap, moved, dead.min(soft), self.half_life, dt).clamp(-soft, soft)
        };
        let gap = DVec2::new(
            axis(place.x - home.x, moved.x, self.dead_width, self.soft_width),
            axis(place.y - home.y, moved.y, self.dead_height, self.soft_height),
        );
        // Zones about a place that is off centre can reach past the screen.
        (home + gap).clamp(DVec2::NEG_ONE, DVec2::ONE)
    }
}

/// The turning that the camera does of its own accord, such as orbiting. The zones go round with it, so that the
/// player's looking gains no lag.
fn boom(pose: &Pose, step: &Step) -> DQuat {
    match (step.camera_looks(), pose.flags & Pose::HAS_HEADING != 0) {
        (false, _) => pose.rotation,
        (true, true) => angle::rotation(pose.heading, 0.0),
        (true, false) => DQuat::IDENTITY,
    }
}

/// The rotation that puts a subject at a place on the screen, as level as it can get `from` the last one.
fn turn_to_place(pose: &Pose, subject: DVec3, place: DVec2, from: Option<DQuat>, step: &Step) -> DQuat {
    let (sight, distance) = (subject - pose.position).normalize_and_length();
    let offset = place * pose.lens.half_size(step.aspect(), 1.0);
    let depth = match pose.lens.is_orthographic() {
        true => (distance * distance - offset.length_squared()).max(0.0).sqrt(),
        false => 1.0,
    };
    let ray = Pose { rotation: DQuat::IDENTITY, ..*pose }.rolled() * offset.extend(-depth).normalize();

    let own = || arc(pose.rotation * ray, sight) * pose.rotation;
    let own_share = bearing_share(pose, step);
    if own_share == 1.0 {
        return own();
    }

    let start = from.unwrap_or(pose.rotation);
    let swung = || arc(start * ray, sight) * start;
    // Pitch brings the ray to the subject's height, and yaw then brings it round.
    let room = Some(ray.with_x(0.0).length_squared() - sight.y * sight.y).filter(|room| *room > 0.0);
    let Some(room) = angle::yaw_along(sight).and(room) else { return swung() };
    let pitched = DVec3::new(ray.x, sight.y, -room.sqrt());
    let pitch = arc(ray.with_x(0.0).normalize(), pitched.with_x(0.0).normalize());
    let level = angle::facing(sight.with_y(0.0)) * angle::facing(pitched.with_y(0.0)).inverse() * pitch;
    let level = if own_share > 0.0 { angle::slerp(level, own(), own_share) } else { level };

    let was_level = (start * DVec3::X).y.abs() < 0.1 && (start * DVec3::Y).y > 0.35;
    if from.is_none() || (was_level && (level * DVec3::Y).y > 0.35) {
        return level;
    }
    twist_toward(swung(), level, ray, (start * ray).angle_between(sight), step.dt()).unwrap_or(level)
}

/// How far the camera's own bearing counts for more than a level horizon: fully from a pitch of 80°, and wherever a
/// look-at camera has itself given up that horizon.
fn bearing_share(pose: &Pose, step: &Step) -> f64 {
    let steepness = fade(pose.forward().y.abs(), angle::STEEP, 0.9848);
    if !step.camera_looks() {
        return steepness;
    }
    let (right, up) = (pose.rotation * DVec3::X, pose.rotation * DVec3::Y);
    steepness.max(if up.y < 0.0 { 1.0 } else { fade(right.y.abs(), 1e-6, 0.05) })
}
