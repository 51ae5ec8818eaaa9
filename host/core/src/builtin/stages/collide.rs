//! The `collide` and `deocclude` stages.

use super::avoid::{Avoid, AvoidProps};
use super::duck::Duck;
use camkit_api::abi::UNIT_LAYER;
use camkit_api::prelude::*;
use camkit_api::tether::{Rules, SKIN, Tether, near_reach};

#[derive(Props)]
pub struct CollideProps {
    /// How far the eye stays from any collider. It is never less than the near plane needs.
    #[prop(default = 0.2, min = 0.001, unit = "m")]
    radius: f64,
    /// The time to go halfway back out.
    #[prop(default = 0.25, min = 0.0, unit = "s")]
    half_life: f64,
    #[prop(flatten)]
    avoiding: AvoidProps,
    /// The only layers of colliders that stop it. With none listed, all do.
    #[prop(unit = UNIT_LAYER)]
    layers: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Collide(Clearing);

impl Stage for Collide {
    type Props = CollideProps;
    const PHASE: Phase = Phase::Reposition;

    #[inline]
    fn update(&mut self, props: &CollideProps, step: &Step, pose: Pose) -> Pose {
        step.set_layers(&props.layers);
        self.0.update(Rules::new(props.radius, 0.0, props.half_life), &props.avoiding, step, pose)
    }
}

#[derive(Props)]
pub struct DeoccludeProps {
    /// How far the eye stays from any collider. It is never less than the near plane needs.
    #[prop(default = 0.2, min = 0.001, unit = "m")]
    radius: f64,
    /// How long the target may be hidden before the camera comes in front of what hides it.
    #[prop(default = 0.2, min = 0.0, unit = "s")]
    threshold: f64,
    /// The time to go halfway back out.
    #[prop(default = 0.25, min = 0.0, unit = "s")]
    half_life: f64,
    #[prop(flatten)]
    avoiding: AvoidProps,
    /// The only layers of colliders that stop it. With none listed, all do.
    #[prop(unit = UNIT_LAYER)]
    layers: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Deocclude(Clearing);

impl Stage for Deocclude {
    type Props = DeoccludeProps;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &DeoccludeProps, step: &Step, pose: Pose) -> Pose {
        step.set_layers(&props.layers);
        let rules = Rules::new(props.radius, props.threshold, props.half_life);
        self.0.update(rules, &props.avoiding, step, pose)
    }
}

/// How both keep an eye clear.
#[derive(Default, Serialize, Deserialize)]
struct Clearing {
    duck: Duck,
    avoid: Avoid,
    tether: Tether,
}

impl Clearing {
    #[inline]
    fn update(&mut self, mut rules: Rules, avoiding: &AvoidProps, step: &Step, pose: Pose) -> Pose {
        if step.is_waking() {
            self.tether = Tether::impatient();
        } else if step.is_warp() {
            self.tether.warp();
        }
        // The core's sweeps for blends and shake are each a skin smaller, and the last must still hold the near plane.
        rules.radius = rules.radius.max(near_reach(&pose.lens, step.aspect()) / SKIN.powi(3));
        let pose = self.duck.update(pose, rules.radius, step);
        let pose = self.avoid.update(avoiding, pose, rules.radius, rules.half_life, step);
        let position =
            self.tether.place(&pose, rules, step.dt(), &|from, to, radius| step.cast(from, to, radius));
        Pose { position, ..pose }.with_clearance(rules.radius)
    }
}
