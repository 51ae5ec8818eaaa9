//! The `follow` camera.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct FollowProps {
    /// Where it rests from the target, in world axes.
    #[prop(default = [0.0, 4.0, 7.0], unit = "m")]
    offset: DVec3,
    /// The time to close half the gap to there.
    #[prop(default = 0.15, min = 0.0, unit = "s")]
    half_life: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Follow {
    eye: Damped<DVec3>,
}

impl Camera for Follow {
    type Props = FollowProps;

    fn update(&mut self, props: &FollowProps, step: &Step) -> Option<Pose> {
        let target = step.target()?.position;
        let eye = self.eye.follow(target + props.offset, props.half_life, step);
        let pose = Pose::looking_at(eye, target).with_heading(angle::yaw_along(-props.offset).unwrap_or(0.0));
        Some(if angle::is_steep(props.offset) { pose.keeping_bearing() } else { pose })
    }
}
