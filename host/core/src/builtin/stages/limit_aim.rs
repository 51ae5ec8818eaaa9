//! The `limit_aim` stage.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct LimitAimProps {
    /// The middle of its sweep: 0 faces −Z, and 90 faces −X.
    #[prop(default = 0.0, unit = "°")]
    yaw: f64,
    /// How far it can turn to either side of that.
    #[prop(default = 180.0, min = 0.0, max = 180.0, unit = "°")]
    max_yaw: f64,
    /// The lowest that it can point. Below the horizon is negative.
    #[prop(default = -90.0, min = -90.0, max = 90.0, unit = "°")]
    min_pitch: f64,
    /// The highest that it can point.
    #[prop(default = 90.0, min = -90.0, max = 90.0, unit = "°")]
    max_pitch: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct LimitAim;

impl Stage for LimitAim {
    type Props = LimitAimProps;
    const PHASE: Phase = Phase::Aim;

    fn update(&mut self, props: &LimitAimProps, _: &Step, mut pose: Pose) -> Pose {
        let yaw = angle::bearing_of(pose.rotation);
        let (turned, limit) = (angle::wrap(yaw - props.yaw), props.max_yaw);
        // A subject that passes behind the camera sweeps it across to its other stop, which is no jump.
        let behind = ((180.0 - turned.abs()) / ((180.0 - limit) / 2.0)).min(1.0);
        let limited = if turned.abs() <= limit { turned } else { limit.copysign(turned) * behind };

        // A view that keeps its bearing can pitch on past the vertical, and there it meets the other limit.
        let pitch = angle::atan2(pose.forward().y, pose.forward().dot(angle::direction(yaw)));
        let lowest = if props.min_pitch > -90.0 { props.min_pitch } else { -180.0 - props.max_pitch };
        let highest = if props.max_pitch < 90.0 { props.max_pitch } else { 180.0 - props.min_pitch };
        let wanted = angle::rotation(props.yaw + limited, pitch.max(lowest).min(highest));
        pose.rotation = wanted * angle::rotation(yaw, pitch).inverse() * pose.rotation;
        pose
    }
}
