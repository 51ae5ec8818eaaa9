//! The `lookahead` stage.

use super::lean::{By, lean};
use camkit_api::prelude::*;

#[derive(Props)]
pub struct LookaheadProps {
    /// It leads by as far as the target travels in this time.
    #[prop(default = 0.4, min = 0.0, unit = "s")]
    seconds: f64,
    /// The furthest that it leads.
    #[prop(default = 2.5, min = 0.0, unit = "m")]
    max_lead: f64,
    /// Whether it leads jumps and falls too.
    #[prop(default = false)]
    vertical: bool,
    /// The time to take up half of a change in the lead.
    #[prop(default = 0.3, min = 0.0, unit = "s")]
    half_life: f64,
    /// Whether the camera turns ahead, or moves ahead.
    #[prop(default = By::Turning)]
    by: By,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Lookahead {
    lead: Damped<DVec3>,
    /// What it last gave, which holds while there is no target.
    held: DVec3,
}

impl Stage for Lookahead {
    type Props = LookaheadProps;
    const PHASE: Phase = Phase::Aim;

    fn update(&mut self, props: &LookaheadProps, step: &Step, pose: Pose) -> Pose {
        if let Some(target) = step.target() {
            let velocity = if props.vertical { target.velocity } else { target.velocity.with_y(0.0) };
            let wanted = (velocity * props.seconds).clamp_length_max(props.max_lead);
            self.held = self.lead.ease_turning(wanted, props.half_life, step);
        }
        pose.focus().map_or(pose, |focus| lean(pose, focus, self.held, props.by))
    }
}
