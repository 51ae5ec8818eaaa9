//! The `two_shot` camera.

use crate::toric;
use camkit_api::damping;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct TwoShotProps {
    /// The second subject; the camera's target is the first. Without this, a target that is a group gives its first two members.
    second: Option<TargetRef>,
    /// Where the first subject is: −1 is the left edge, and 1 the right.
    #[prop(default = -0.33, min = -1.0, max = 1.0)]
    first_x: f64,
    /// Where the first subject is: −1 is the bottom edge, and 1 the top.
    #[prop(default = 0.25, min = -1.0, max = 1.0)]
    first_y: f64,
    /// How far above the first subject the point is that goes there.
    #[prop(default = 1.4, unit = "m")]
    first_height: f64,
    /// Where the second subject is, from left to right.
    #[prop(default = 0.33, min = -1.0, max = 1.0)]
    second_x: f64,
    /// Where the second subject is, from bottom to top.
    #[prop(default = 0.25, min = -1.0, max = 1.0)]
    second_y: f64,
    /// How far above the second subject the point is that goes there.
    #[prop(default = 1.4, unit = "m")]
    second_height: f64,
    /// How far round the pair it stands: near 0 is behind the first, 90 is as far from each, and near 180 is behind the second.
    #[prop(default = 55.0, min = 1.0, max = 179.0, unit = "°")]
    angle: f64,
    /// How far it looks down. Without this it finds the pitch that keeps the horizon level.
    #[prop(min = -85.0, max = 85.0, unit = "°")]
    elevation: Option<f64>,
    /// The most that it tilts the horizon to put the subjects in their places.
    #[prop(default = 10.0, min = 0.0, max = 90.0, unit = "°")]
    max_roll: f64,
    /// The nearest that it comes to either subject.
    #[prop(default = 1.0, min = 0.01, unit = "m")]
    min_distance: f64,
    /// The time to close half the gap to where the subjects are.
    #[prop(default = 0.15, min = 0.0, unit = "s")]
    half_life: f64,
    /// What it does when its second subject is removed: it holds its shot, or follows the first alone.
    #[prop(default = WithoutSecond::Hold)]
    without_second: WithoutSecond,
}

#[derive(Props, PartialEq)]
enum WithoutSecond {
    Hold,
    Follow,
}

/// Where a subject who is alone is taken to have a partner.
const STAND_IN: DVec3 = DVec3::new(4.0, 0.0, 0.0);
/// Places on the screen that are closer than this are moved that far apart. One ray cannot hold two subjects.
const MIN_SPREAD: f64 = 0.02;
/// How far toward the edge of the screen a subject may stray from its place.
const SAFE_AREA: f64 = 0.9;
/// The furthest that it backs away, in metres, however narrow its view.
const MAX_BACK: f64 = 1e12;
/// The fastest that it circles the pair, in degrees a second.
const MAX_TURN: f64 = 360.0;
/// It circles ever more slowly once the level gap between the subjects is under this share of what it frames.
const STACKED: f64 = 0.25;

#[derive(Default, Serialize, Deserialize)]
pub struct TwoShot {
    subjects: [Damped<DVec3>; 2],
    /// Whether it had two real subjects, in the last update that gave a pose.
    was_pair: bool,
    /// The line from the first subject to the second, and the yaw that it is taken to have.
    line: DVec3,
    bearing: Option<f64>,
    #[serde(default)]
    cast: Option<Cast>,
    /// Whether its last update gave no pose. The host takes the next for a waking.
    #[serde(default)]
    is_holding: bool,
    /// The points that it last framed, and what is left of the way from those that it held.
    #[serde(default)]
    framed: [DVec3; 2],
    #[serde(default)]
    from_hold: [DVec3; 2],
}

/// Who the subjects were in the last update.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Cast {
    targets: [Option<u32>; 2],
    points: [DVec3; 2],
    /// What is left of the way from those that they replaced.
    glides: [DVec3; 2],
}

impl Camera for TwoShot {
    type Props = TwoShotProps;
    const LENS: Lens = Lens::STANDARD.with_fov(45.0);

    fn update(&mut self, props: &TwoShotProps, step: &Step) -> Option<Pose> {
        let found = self.find_subjects(props, step);
        let has_held = std::mem::replace(&mut self.is_holding, found.is_none()) && step.view().is_none();
        let (targets, subjects) = found?;
        let resumes = has_held && self.cast.is_some_and(|last| last.targets != targets);
        let in_view = self.glide(targets, subjects, props.half_life, resumes, step);
        let [first, second] = self.trail(subjects, props.half_life, resumes, step);
        let (line, centre) = (second - first, first.midpoint(second));

        let lens = Lens { ortho_half_height: 0.0, ..step.lens() };
        let (places, half_size) = (props.places(), lens.half_size(step.aspect(), 1.0));
        let rays = places.map(|place| (place * half_size).extend(-1.0).normalize());
        let [near, far] = toric::triangle(rays, props.angle / 180.0);
        // Subjects who are too close for `min_distance` are framed as if they were further apart.
        let span = line.length().max(props.min_distance / near.length().min(far.length()));

        let (seen, rise) = (far - near, line.y / span);
        let pitch =
            props.elevation.map_or_else(|| toric::levelling_pitch(seen, rise), |down| -down.to_radians());
        let roll = toric::roll(seen, rise, pitch).to_degrees().clamp(-props.max_roll, props.max_roll);
        let tilt = DQuat::from_rotation_x(pitch) * DQuat::from_rotation_z(roll.to_radians());
        let yaw = self.turn(line, span, step) - angle::yaw_along(tilt * seen).unwrap_or(0.0);

        let rolled = angle::rotation(yaw, 0.0) * tilt;
        let eye = centre - rolled * near.midpoint(far) * span;
        // Where a limit or the lag has moved a subject from its place, backing away keeps it in view.
        let back = [0, 1].map(|one| {
            let seen = rolled.inverse() * (in_view[one] - eye);
            let room = places[one].abs().max(DVec2::splat(SAFE_AREA)) * half_size;
            (seen.truncate().abs() / room).max_element() + seen.z
        });
        let eye = eye + rolled * DVec3::Z * back[0].max(back[1]).clamp(0.0, MAX_BACK);
        let pose = Pose::new(eye, angle::rotation(yaw, pitch.to_degrees())).about(centre);
        Some(pose.with_lens(Lens { roll: lens.roll - roll, ..lens }))
    }
}

impl TwoShot {
    /// The two targets to frame, and their points. There are none while it holds.
    fn find_subjects(&mut self, props: &TwoShotProps, step: &Step) -> Option<([Option<u32>; 2], [DVec3; 2])> {
        let target = step.target()?;
        let (first, second) = match (props.second, step.members(target)) {
            (Some(second), _) => (None, Some(second)),
            (None, [first, second, ..]) => (Some(first.target), Some(second.target)),
            (None, _) => (None, None),
        };
        let (lead, found) = (
            first.map_or(Some(target), |first| step.find(first))?,
            second.and_then(|second| step.find(second)),
        );
        let follows = props.without_second == WithoutSecond::Follow;
        if second.is_some() && found.is_none() && !follows {
            if self.was_pair {
                return None;
            } else if step.is_waking() {
                step.log("two_shot frames one subject, because its second does not exist");
            }
        }
        self.was_pair = found.is_some();
        // One that follows on stays on the side where it was.
        let stand_in = self
            .bearing
            .filter(|_| follows)
            .map_or(STAND_IN, |yaw| angle::direction(yaw) * STAND_IN.length());
        let partner = found.map_or(lead.position + stand_in, |second| second.position);
        let points =
            [lead.position + DVec3::Y * props.first_height, partner + DVec3::Y * props.second_height];
        Some(([first, found.and(second)].map(|target| Some(target?.0)), points))
    }

    /// The points that must stay in view. A subject who is replaced, or moved by an edit, has not run there, so these
    /// glide as the shot does.
    fn glide(
        &mut self,
        targets: [Option<u32>; 2],
        points: [DVec3; 2],
        half_life: f64,
        resumes: bool,
        step: &Step,
    ) -> [DVec3; 2] {
        let last = self.cast.filter(|_| resumes || !step.is_waking());
        let glides = [0, 1].map(|one| {
            last.map_or(DVec3::ZERO, |last| {
                let has_changed =
                    resumes || last.targets[one] != targets[one] || (step.dt() == 0.0 && !step.is_warp());
                let leap = if has_changed { last.points[one] - points[one] } else { DVec3::ZERO };
                (last.glides[one] + leap) * damping::kept(step.dt(), half_life)
            })
        });
        self.cast = Some(Cast { targets, points, glides });
        [0, 1].map(|one| points[one] + glides[one])
    }

    /// The points to frame, which lag the subjects. A shot that `resumes` with a new cast starts from where it held.
    fn trail(&mut self, points: [DVec3; 2], half_life: f64, resumes: bool, step: &Step) -> [DVec3; 2] {
        for (one, point) in points.into_iter().enumerate() {
            if step.is_waking() {
                self.from_hold[one] = if resumes { self.framed[one] - point } else { DVec3::ZERO };
            }
            self.from_hold[one] *= damping::kept(step.dt(), half_life);
            self.framed[one] = self.subjects[one].follow(point, half_life, step) + self.from_hold[one];
        }
        self.framed
    }

    /// The yaw of the line between the subjects. That flips as one passes over or through the other, so it is
    /// followed only so fast, and not at all while they are stacked.
    fn turn(&mut self, line: DVec3, span: f64, step: &Step) -> f64 {
        let has_leapt = std::mem::replace(&mut self.line, line).distance(line) > 1e-6 && step.dt() == 0.0;
        let grip = (line.x.hypot(line.z) / (STACKED * span)).min(1.0).powi(2);
        let wanted = angle::yaw_along(line).filter(|_| grip > 1e-9);
        let bearing = match (self.bearing, wanted) {
            (Some(last), Some(wanted)) if !step.is_waking() && !has_leapt => {
                let most = MAX_TURN * grip * step.dt();
                angle::wrap(last + angle::wrap(wanted - last).clamp(-most, most))
            }
            (last, wanted) => wanted.or(last).unwrap_or(-90.0),
        };
        *self.bearing.insert(bearing)
    }
}

impl TwoShotProps {
    fn places(&self) -> [DVec2; 2] {
        let (first, second) =
            (DVec2::new(self.first_x, self.first_y), DVec2::new(self.second_x, self.second_y));
        let nudge = DVec2::X * if first.distance(second) < MIN_SPREAD { MIN_SPREAD } else { 0.0 };
        [first - nudge, second + nudge]
    }
}
