//! The `fixed` camera.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct FixedProps {
    /// Where it stands.
    #[prop(default = [0.0, 5.0, 12.0], place)]
    position: DVec3,
    /// The point that it looks at. Without this it looks at its target, or else along −Z.
    #[prop(place)]
    look_at: Option<DVec3>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Fixed {
    /// Where its target last was, so that the view holds when that is removed.
    last_seen: Option<DVec3>,
}

impl Camera for Fixed {
    type Props = FixedProps;
    const FOLLOWS_TARGET: bool = false;

    fn update(&mut self, props: &FixedProps, step: &Step) -> Option<Pose> {
        self.last_seen = step.target().map(|target| target.position).or(self.last_seen);
        Some(match props.look_at.or(self.last_seen) {
            Some(subject) => Pose::looking_at(props.position, subject),
            None => Pose::new(props.position, DQuat::IDENTITY),
        })
    }
}
