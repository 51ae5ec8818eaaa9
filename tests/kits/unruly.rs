//! A kit whose every type misbehaves once a second has been played.

use camkit_api::prelude::*;

#[derive(Props)]
enum Misdeed {
    Panic,
    Nan,
    Print,
}

#[derive(Props)]
struct UnrulyProps {
    /// What it does wrong.
    misdeed: Misdeed,
}

impl UnrulyProps {
    /// 1 while it behaves.
    fn act(&self, step: &Step) -> f64 {
        match self.misdeed {
            _ if step.time() < 1.0 => {}
            Misdeed::Panic => panic!("it lost its temper"),
            Misdeed::Nan => return f64::NAN,
            Misdeed::Print => println!("chatter from a kit"),
        }
        1.0
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Unruly;

impl Camera for Unruly {
    type Props = UnrulyProps;

    fn update(&mut self, props: &UnrulyProps, step: &Step) -> Option<Pose> {
        Some(Pose::new(DVec3::X * props.act(step), DQuat::IDENTITY))
    }
}

impl Stage for Unruly {
    type Props = UnrulyProps;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &UnrulyProps, step: &Step, mut pose: Pose) -> Pose {
        pose.position.y += props.act(step);
        pose
    }
}

impl Mover for Unruly {
    type Props = UnrulyProps;

    fn update(&mut self, props: &UnrulyProps, step: &Step) -> Option<Placement> {
        Some(Placement::World(
            step.target()?.position + DVec3::X * props.act(step) * step.dt(),
            DQuat::IDENTITY,
        ))
    }
}

impl Arbiter for Unruly {
    type Props = UnrulyProps;
    const EVERY_STEP: bool = true;

    /// Chooses the last candidate, or one that does not exist.
    fn evaluate_channel(&mut self, props: &UnrulyProps, ballot: &Ballot) -> Option<usize> {
        Some(if props.act(&ballot.step()).is_nan() { 99 } else { ballot.candidates().len() - 1 })
    }
}

/// A camera whose state stays spoilt once it has been.
#[derive(Default, Serialize, Deserialize)]
struct Grudge(f64);

impl Camera for Grudge {
    type Props = UnrulyProps;

    fn update(&mut self, props: &UnrulyProps, step: &Step) -> Option<Pose> {
        self.0 *= props.act(step);
        Some(Pose::new(DVec3::X * self.0, DQuat::IDENTITY))
    }
}

export_kit!(name = "unruly", |kit| kit
    .camera::<Unruly>("unruly", "Stands at x = 1")
    .camera::<Grudge>("grudge", "Stands at the origin")
    .stage::<Unruly>("unruly", "Lifts by a metre")
    .mover::<Unruly>("unruly", "Moves along x")
    .arbiter::<Unruly>("unruly", "Prefers the underdog"));
