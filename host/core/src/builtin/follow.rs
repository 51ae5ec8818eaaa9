//! The `follow` camera.

use camkit_api::PerAxis;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct FollowProps {
    /// Where it rests from the target, in world axes.
    #[prop(default = [0.0, 4.0, 7.0], unit = "m")]
    offset: DVec3,
    /// The time to close half the gap to there. Three numbers give one for each of X, Y and Z.
    #[prop(default = 0.15, min = 0.0, unit = "s")]
    half_life: PerAxis,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Follow {
    eye: Damped<DVec3>,
}

impl Camera for Follow {
    type Props = FollowProps;

    fn update(&mut self, props: &FollowProps, step: &Step) -> Option<Pose> {
        let target = step.target()?.position;
        let eye = self.eye.follow_by_axis(target + props.offset, props.half_life.0, step);
        let pose = Pose::looking_at(eye, target).with_heading(angle::yaw_along(-props.offset).unwrap_or(0.0));
        Some(if angle::is_steep(props.offset) { pose.keeping_bearing() } else { pose })
    }
}
