//! The `side` camera.

use super::jump::Jump;
use camkit_api::prelude::*;
use camkit_api::{PerAxis, damping};

#[derive(Props)]
pub struct SideProps {
    /// Which side it watches from: 0 is +Z, and 90 is +X.
    #[prop(default = 0.0, unit = "°")]
    azimuth: f64,
    /// How far away it rests.
    #[prop(default = 14.0, min = 0.1, unit = "m")]
    distance: f64,
    /// How far above the target it is.
    #[prop(default = 1.5, unit = "m")]
    height: f64,
    /// It leads by as far as the target runs in this time.
    #[prop(default = 0.5, min = 0.0, unit = "s")]
    lead: f64,
    /// The furthest that it leads, and that looking pans it.
    #[prop(default = 3.0, min = 0.0, unit = "m")]
    max_lead: f64,
    /// The time to close half the gap to the target. Three numbers give one each for across, up and depth.
    #[prop(default = 0.15, min = 0.0, unit = "s")]
    half_life: PerAxis,
    /// The width of the zone in which the target moves without moving the camera.
    #[prop(default = 0.0, min = 0.0, unit = "m")]
    dead_width: f64,
    /// The height of that zone. Make it twice a jump's, and jumps leave the view still.
    #[prop(default = 0.0, min = 0.0, unit = "m")]
    dead_height: f64,
    /// Holds the point that it faces at this X in the world.
    #[prop(place = "x")]
    lock_x: Option<f64>,
    /// Holds it at this Y.
    #[prop(place = "y")]
    lock_y: Option<f64>,
    /// Holds it at this Z.
    #[prop(place = "z")]
    lock_z: Option<f64>,
    /// It holds its height through jumps up to this high, and follows when the target lands or falls lower.
    #[prop(min = 0.0, unit = "m")]
    jump_height: Option<f64>,
}

/// How much slower than the camera the lead eases, so that turning round does not whip the view.
const LEAD_SLOWNESS: f64 = 2.0;
/// The rate of looking, in degrees a second, that pans all the way.
const FULL_LOOK: f64 = 120.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Side {
    /// The point above the target, as of the last update.
    head: DVec3,
    /// How far the camera trails that, in world axes.
    lag: DVec3,
    /// Metres right and up on the screen.
    wanted_lead: DVec2,
    lead: Damped<DVec2>,
    notches: f64,
    distance: Damped<f64>,
    jump: Jump,
}

impl Camera for Side {
    type Props = SideProps;
    const LENS: Lens = Lens::STANDARD.with_fov(40.0);

    fn update(&mut self, props: &SideProps, step: &Step) -> Option<Pose> {
        let target = step.target()?;
        let rotation = angle::rotation(props.azimuth, 0.0);
        let head = target.position + DVec3::Y * props.height;
        let risen = props.jump_height.map_or(0.0, |most| self.jump.update(target, most, step));
        let held = head - DVec3::Y * risen;
        let lag = self.trail(held, rotation, props, step);

        // A warp can turn the target's velocity, and must not jerk the lead.
        if step.is_waking() || step.dt() > 0.0 {
            let is_pulled = !step.is_waking() && lag.x.abs() >= props.dead_width / 2.0;
            let speed = if is_pulled { target.velocity.dot(rotation * DVec3::X) } else { 0.0 };
            let peeking = step.input().look_rate / FULL_LOOK * props.max_lead;
            self.wanted_lead = (DVec2::X * speed * props.lead + peeking).clamp_length_max(props.max_lead);
        }
        let lead = self.lead.ease(self.wanted_lead, props.half_life.0.x * LEAD_SLOWNESS, step);

        self.notches = (self.notches + step.input().zoom).clamp(-8.0, 8.0);
        let distance =
            self.distance.ease(props.distance * 0.9f64.powf(self.notches), props.half_life.0.z, step);
        let lock = |point: DVec3| {
            let locks = [props.lock_x, props.lock_y, props.lock_z];
            DVec3::from([0, 1, 2].map(|axis| locks[axis].unwrap_or(point[axis])))
        };
        let focus = held - self.lag;
        let eye = lock(focus + rotation * lead.extend(0.0)) + rotation * DVec3::Z * distance;
        Some(Pose::new(eye, rotation).about(lock(focus)).with_pivot(head))
    }
}

impl Side {
    /// Follows `head` as far as it leaves the dead zone. Returns the lag in the camera's own axes.
    fn trail(&mut self, head: DVec3, rotation: DQuat, props: &SideProps, step: &Step) -> DVec3 {
        let last = std::mem::replace(&mut self.head, head);
        let lag = if step.is_waking() { DVec3::ZERO } else { rotation.inverse() * self.lag };
        let moved =
            if step.is_waking() || step.is_warp() { DVec3::ZERO } else { rotation.inverse() * (head - last) };
        let dead = DVec3::new(props.dead_width, props.dead_height, 0.0) / 2.0;
        let trail =
            |axis| damping::trail(lag[axis], moved[axis], dead[axis], props.half_life.0[axis], step.dt());
        let lag = DVec3::from([0, 1, 2].map(trail));
        self.lag = rotation * lag;
        lag
    }
}
