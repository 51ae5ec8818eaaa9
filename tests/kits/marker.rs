//! A kit that sets and reads columns. `marker.c` has the same camera, and the stages `mark` and `double`.

use camkit_api::prelude::*;

#[derive(Props)]
struct MarkProps {
    /// The column that it sets.
    #[prop(default = "vignette")]
    name: String,
    /// It is set to this over `divisor`.
    #[prop(default = 0.6)]
    value: f64,
    /// The way to a value that no prop can hold.
    #[prop(default = 1.0)]
    divisor: f64,
    /// How many more columns it sets.
    #[prop(default = 0.0)]
    extras: f64,
}

impl MarkProps {
    fn mark(&self, step: &Step) {
        step.set_column(&self.name, self.value / self.divisor);
        (0..self.extras as u32).for_each(|extra| step.set_column(&format!("extra {extra}"), 1.0));
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Mark;

impl Camera for Mark {
    type Props = MarkProps;

    fn update(&mut self, props: &MarkProps, step: &Step) -> Option<Pose> {
        props.mark(step);
        Some(Pose::ORIGIN)
    }
}

impl Stage for Mark {
    type Props = MarkProps;
    const PHASE: Phase = Phase::Aim;

    fn update(&mut self, props: &MarkProps, step: &Step, pose: Pose) -> Pose {
        props.mark(step);
        pose
    }
}

impl Mover for Mark {
    type Props = MarkProps;

    fn update(&mut self, props: &MarkProps, step: &Step) -> Option<Placement> {
        props.mark(step);
        None
    }
}

impl Arbiter for Mark {
    type Props = MarkProps;
    const EVERY_STEP: bool = true;

    fn evaluate_channel(&mut self, props: &MarkProps, ballot: &Ballot) -> Option<usize> {
        props.mark(&ballot.step());
        ballot.standard()
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Double;

impl Stage for Double {
    type Props = ();
    const PHASE: Phase = Phase::Aim;

    fn update(&mut self, _: &(), step: &Step, pose: Pose) -> Pose {
        step.set_column(
            "vignette",
            step.value("gain").unwrap_or(2.0) * step.column("vignette").unwrap_or(-1.0),
        );
        pose
    }
}

#[derive(Props)]
struct BendProps {
    /// From the vignette that it gets to the one that it gives.
    #[prop(min = 0.0, max = 1.0)]
    curve: camkit_api::Curve,
}

#[derive(Default, Serialize, Deserialize)]
struct Bend;

impl Stage for Bend {
    type Props = BendProps;
    const PHASE: Phase = Phase::Aim;

    fn update(&mut self, props: &BendProps, step: &Step, pose: Pose) -> Pose {
        step.set_column("vignette", props.curve.at(step.column("vignette").unwrap_or_default()));
        pose
    }
}

export_kit!(name = "marker", |kit| kit
    .camera::<Mark>("mark", "Sets a column")
    .stage::<Mark>("mark", "Sets a column")
    .mover::<Mark>("mark", "Sets a column in vain")
    .arbiter::<Mark>("mark", "Sets a column in vain")
    .stage::<Bend>("bend", "Puts the vignette through a curve")
    .stage::<Double>("double", "Multiplies the vignette, or else -1, by the value `gain`, or else 2"));
