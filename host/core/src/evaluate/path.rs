//! The pose between two others.

use super::pose::Pose;
use crate::config::{Lens, Shape};
use camkit_api::angle::{self, fade, swing};
use glam::{DQuat, DVec2, DVec3, FloatExt};
use serde::{Deserialize, Serialize};

/// The slopes of 55° and 70°. Between them, an eye's yaw about its pivot gives way to the camera's own bearing, since
/// overhead the least lag would swing the first right round.
const OVERHEAD: [f64; 2] = [1.43, 2.75];

/// The least share of its aperture that a lens has in a blend.
const PINHOLE: f64 = 1e-6;

/// Which way round a blend goes. It takes the short way at first and then sticks to it, so the view does not
/// flip when two moving cameras pass through facing opposite ways.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Winding {
    orbit: Turn,
    yaw: Turn,
}

impl Winding {
    pub fn note_warp(&mut self) {
        (self.orbit.warped, self.yaw.warped) = (true, true);
    }
}

/// The degrees from one camera round to the other.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Turn {
    last: Option<f64>,
    warped: bool,
}

impl Turn {
    /// A warp that changes it by more than this has broken the picture, so the way round is chosen afresh.
    const LEAP: f64 = 15.0;

    /// The angle `turn`, plus as many whole turns as bring it nearest to the last one, or at first to `hint`.
    fn wind(&mut self, turn: f64, hint: f64) -> f64 {
        let warped = std::mem::take(&mut self.warped);
        let near =
            self.last.filter(|last| !warped || angle::wrap(turn - last).abs() < Self::LEAP).unwrap_or(hint);
        *self.last.insert(near + angle::wrap(turn - near))
    }
}

/// How far a blend has come, and by what path.
#[derive(Clone, Copy)]
pub struct Way {
    weight: f64,
    shape: Shape,
    /// How far it circles the subject and turns to keep that framed. Between cameras that face one way, it just slides.
    turning: f64,
}

impl Way {
    /// The cosine of 5°. Cameras that face at least that far apart get all of the turning.
    const APART: f64 = 0.9962;

    pub fn new(from: &Pose, to: &Pose, weight: f64, shape: Shape) -> Self {
        let alike = (from.rotation * DVec3::Z).dot(to.rotation * DVec3::Z);
        Self { weight, shape, turning: fade(alike, 1.0 - 1e-12, Self::APART) }
    }
}

pub fn between(from: &Pose, to: &Pose, Way { weight, shape, turning }: Way, winding: &mut Winding) -> Pose {
    let subjects = both(from.subject, to.subject);
    let along = |[from, to]: [DVec3; 2]| from + (to - from) * weight;
    let straight = along([from.position, to.position]);
    let position = match subjects {
        Some(pivots) if shape != Shape::Linear => {
            let arms = [arm(from, pivots[0]), arm(to, pivots[1])];
            let round = along(pivots) + arm_between(arms, weight, shape, &mut winding.orbit);
            straight.lerp(round, turning)
        }
        _ => straight,
    };

    // Yaw blends apart from tilt, which keeps a level horizon level.
    let ((from_yaw, from_tilt), (to_yaw, to_tilt)) = (split_yaw(from.rotation), split_yaw(to.rotation));
    let yaw = from_yaw + winding.yaw.wind(to_yaw - from_yaw, winding.orbit.last.unwrap_or(0.0)) * weight;
    let rotation = angle::pan(yaw) * angle::slerp(from_tilt, to_tilt, weight);

    let mut pose = Pose {
        position,
        rotation,
        lens: lens_between(from, to, weight),
        clearance: both(from.clearance, to.clearance).map(|[from, to]| from.max(to)),
        subject: subjects.map(along),
        pivot: both(from.pivot(), to.pivot()).map(along),
        ..Pose::default()
    };
    pose.rotation = keep_framed(&pose, from, to, weight, turning).unwrap_or(rotation).normalize();
    pose
}

/// What two poses have, where either stands in for one that the other lacks.
fn both<T: Copy>(from: Option<T>, to: Option<T>) -> Option<[T; 2]> {
    Some([from.or(to)?, to.or(from)?])
}

/// The height that the lens frames changes evenly, which its angle would not.
fn lens_between(from: &Pose, to: &Pose, weight: f64) -> Lens {
    if from.lens == to.lens || weight == 0.0 {
        return from.lens;
    }
    let is_alike = from.lens.for_kits().is_orthographic() == to.lens.for_kits().is_orthographic();
    let is_pulled = from.lens.focus_distance + to.lens.focus_distance > 0.0;
    let focus = both(from.focus_distance(), to.focus_distance()).filter(|_| is_pulled);
    let [from, to] =
        [from, to].map(|end| if is_alike { end.lens } else { end.lens.with(in_perspective(end)) });
    let [from_height, to_height] = [from, to].map(|lens| (lens.fov.to_radians() / 2.0).tan());
    Lens {
        fov: 2.0 * from_height.lerp(to_height, weight).atan().to_degrees(),
        near: from.near.lerp(to.near, weight),
        far: from.far.lerp(to.far, weight),
        ortho_half_height: from.ortho_half_height.lerp(to.ortho_half_height, weight),
        roll: from.roll + angle::wrap(to.roll - from.roll) * weight,
        focus_distance: focus.map_or(0.0, |[from, to]| from.lerp(to, weight)),
        // A lens that has none is a pinhole, so the aperture closes evenly toward that.
        f_stop: match (from.f_stop, to.f_stop) {
            (0.0, to) => to / weight.max(PINHOLE),
            (from, 0.0) => from / (1.0 - weight).max(PINHOLE),
            (from, to) => from.lerp(to, weight),
        },
        shift: DVec2::from(from.shift).lerp(to.shift.into(), weight).into(),
    }
}

/// The perspective lens that shows the subject at the same size. With no subject, it has the lens's own `fov`.
fn in_perspective(pose: &Pose) -> camkit_api::Lens {
    let pose = pose.for_kits();
    let lens = camkit_api::Lens { ortho_half_height: 0.0, ..pose.lens };
    let subject = pose.subject().filter(|_| pose.lens.is_orthographic());
    let depth =
        subject.map(|subject| (subject - pose.position).dot(pose.forward())).filter(|depth| *depth > 0.0);
    depth.map_or(lens, |depth| lens.framing(pose.lens.ortho_half_height, depth))
}

/// Splits a rotation into degrees about the vertical, and the rest. It holds straight up and down too.
fn split_yaw(rotation: DQuat) -> (f64, DQuat) {
    let half = DVec2::new(rotation.w, rotation.y).normalize_or(DVec2::new(rotation.w.signum(), 0.0));
    (2.0 * rotation.y.atan2(rotation.w).to_degrees(), DQuat::from_xyzw(0.0, -half.y, 0.0, half.x) * rotation)
}

/// An eye's place about its pivot: a yaw, and from there the metres to the right, up and out.
fn arm(pose: &Pose, pivot: DVec3) -> (f64, DVec3) {
    let offset = pose.position - pivot;
    let (along, out) = (angle::yaw_along(-offset), offset.with_y(0.0).length());
    if let Some(yaw) = along.filter(|_| offset.y.abs() <= OVERHEAD[0] * out) {
        return (yaw, DVec3::new(0.0, offset.y, out));
    }
    let (bearing, _) = split_yaw(pose.rotation);
    let yaw = along.map_or(bearing, |yaw| {
        yaw + angle::wrap(bearing - yaw) * fade(offset.y.abs() / out, OVERHEAD[0], OVERHEAD[1])
    });
    (angle::wrap(yaw), angle::pan(-yaw) * offset)
}

fn arm_between(arms: [(f64, DVec3); 2], weight: f64, shape: Shape, turn: &mut Turn) -> DVec3 {
    let [(from_yaw, from), (to_yaw, to)] = arms;
    let right = from.x.lerp(to.x, weight);
    let [from, to] = [from, to].map(|arm| DVec2::new(arm.z, arm.y));
    let DVec2 { x: out, y: up } = if shape == Shape::Spherical {
        let elevation = |arm: DVec2| if arm == DVec2::ZERO { 0.0 } else { angle::atan2(arm.y, arm.x) };
        let (sin, cos) = angle::sin_cos(elevation(from).lerp(elevation(to), weight));
        DVec2::new(cos, sin) * from.length().lerp(to.length(), weight)
    } else {
        from.lerp(to, weight)
    };
    let ahead = angle::direction(from_yaw + turn.wind(to_yaw - from_yaw, 0.0) * weight);
    DVec3::new(-ahead.z, 0.0, ahead.x) * right + DVec3::Y * up - ahead * out
}

/// Turns a blended pose so that its subject moves evenly across the screen. The turn fades out wherever it
/// would whip round: close to the subject, over it, or facing away from it. Where only one camera has a subject, the
/// other's framing of it means nothing.
fn keep_framed(pose: &Pose, from: &Pose, to: &Pose, weight: f64, share: f64) -> Option<DQuat> {
    let sight_of = |end: &Pose| Some(end.rotation.inverse() * (end.subject? - end.position));
    let (from_sight, to_sight) = (sight_of(from)?, sight_of(to)?);
    let on_screen = from_sight.normalize_or_zero().lerp(to_sight.normalize_or_zero(), weight);
    let sight = pose.subject? - pose.position;
    let (framed, wanted) = ((pose.rotation * on_screen).try_normalize()?, sight.try_normalize()?);
    let nearness = sight.length() / from_sight.length().lerp(to_sight.length(), weight);
    let strength =
        fade(nearness, 0.05, 0.3) * fade(framed.dot(wanted), -0.5, 0.0) * fade(on_screen.length(), 0.1, 0.5);
    Some(swing(framed, wanted, strength * share) * pose.rotation)
}
