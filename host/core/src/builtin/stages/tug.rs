//! The `tug` stage.

use super::lean::{By, falloff, lean};
use camkit_api::prelude::*;

#[derive(Props)]
pub struct TugProps {
    /// Only tugs with one of these tags pull it. With none listed, all do.
    tags: Vec<String>,
    /// Multiplies each tug's strength.
    #[prop(default = 1.0, min = 0.0, max = 100.0)]
    gain: f64,
    /// The furthest that it leans from the subject.
    #[prop(default = 3.0, min = 0.0, unit = "m")]
    max_lean: f64,
    /// The time to take up half of a change in the lean.
    #[prop(default = 0.4, min = 0.0, unit = "s")]
    half_life: f64,
    /// Whether its aim leans, or the whole camera.
    #[prop(default = By::Turning)]
    by: By,
}

pub fn find_slip(props: &TugProps, stray_tag: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    props.tags.iter().find_map(|tag| stray_tag(tag)).map(|tag| format!("answers to the tag {tag}"))
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tug {
    lean: Damped<DVec3>,
}

impl Stage for Tug {
    type Props = TugProps;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &TugProps, step: &Step, pose: Pose) -> Pose {
        let Some((pivot, focus)) = pose.pivot().zip(pose.focus()) else { return pose };
        let (mut pull, mut total) = (DVec3::ZERO, 0.0);
        step.for_each_tug_at(pivot, |position, tug| {
            if props.tags.is_empty() || step.tags(tug).any(|tag| props.tags.iter().any(|own| own == tag)) {
                let share = tug.strength
                    * props.gain
                    * falloff(position.distance(pivot), tug.inner_radius, tug.radius);
                pull += (position - pivot) * share;
                total += share;
            }
        });
        // However many pull one way, it never leans past them.
        let wanted = (pull / f64::max(total, 1.0)).clamp_length_max(props.max_lean);
        lean(pose, focus, self.lean.follow(wanted, props.half_life, step), props.by)
    }
}
