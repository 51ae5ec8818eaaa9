//! The `chase` camera.

use camkit_api::Heading;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct ChaseProps {
    /// How far behind the target it stays.
    #[prop(default = 6.0, min = 0.0, unit = "m")]
    distance: f64,
    /// How far above the target it stays.
    #[prop(default = 2.5, unit = "m")]
    height: f64,
    /// How far above the target it aims.
    #[prop(default = 0.0, unit = "m")]
    aim_height: f64,
    /// The time to close half the gap to the target, and half the angle to the way it faces.
    #[prop(default = 0.15, min = 0.0, unit = "s")]
    half_life: f64,
    /// How long a glance lasts after the player stops looking.
    #[prop(default = 1.0, min = 0.0, unit = "s")]
    glance_time: f64,
    /// The fraction of the target's bank that it tilts by. At 0 the horizon stays level.
    #[prop(default = 0.0, min = 0.0, max = 1.0)]
    bank: f64,
}

/// The seconds in which a glance that has ended gets halfway back.
const GLANCE_HALF_LIFE: f64 = 0.25;

#[derive(Default, Serialize, Deserialize)]
pub struct Chase {
    anchor: Damped<DVec3>,
    facing: Heading,
    heading: Damped<f64>,
    /// Distance and height, eased so that an edit glides in.
    boom: Damped<DVec2>,
    glance: Glance,
    roll: Damped<f64>,
}

impl Camera for Chase {
    type Props = ChaseProps;

    #[inline]
    fn update(&mut self, props: &ChaseProps, step: &Step) -> Option<Pose> {
        let target = step.target()?;
        let anchor = self.anchor.follow_turning(target.position, props.half_life, step);
        let facing = self.facing.follow(target.rotation, step);
        let heading = self.heading.follow_angle(facing, props.half_life, step);
        let boom = self.boom.ease(DVec2::new(props.distance, props.height), props.half_life, step);
        let yaw = heading + self.glance.update(props.glance_time, step);
        let eye = anchor - angle::direction(yaw) * boom.x + DVec3::Y * boom.y;
        let mut pose =
            Pose::aimed_later(eye, target.position + DVec3::Y * props.aim_height).with_heading(yaw);
        if props.bank > 0.0 {
            let roll = self.roll.follow(angle::bank_of(target.rotation) * props.bank, props.half_life, step);
            pose = pose.with_lens(Lens { roll: step.lens().roll + roll, ..step.lens() });
        }
        let rest = DVec3::new(boom.x, boom.y - props.aim_height, 0.0);
        Some(if angle::is_steep(rest) { pose.keeping_bearing() } else { pose })
    }
}

/// A look to the side that drifts back once the player lets go.
#[derive(Default, Serialize, Deserialize)]
struct Glance {
    yaw: f64,
    idle: f64,
}

impl Glance {
    #[inline]
    fn update(&mut self, hold: f64, step: &Step) -> f64 {
        let look = step.look();
        if look != DVec2::ZERO {
            *self = Self { yaw: angle::wrap(self.yaw - look.x), idle: 0.0 };
        } else if self.yaw != 0.0 {
            self.idle += step.dt();
            let returning = (self.idle - hold).clamp(0.0, step.dt());
            self.yaw *= (-returning / GLANCE_HALF_LIFE).exp2();
        }
        self.yaw
    }
}
