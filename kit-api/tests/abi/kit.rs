//! A kit with one registration of each kind, which between them touch all that crosses the ABI.

use camkit_api::prelude::*;

#[derive(Props, Debug)]
enum Side {
    Left,
    Right,
}

#[derive(Props, Debug)]
struct Row {
    /// A choice.
    side: Side,
    /// A list in a record in a list.
    words: Vec<String>,
}

#[derive(Props)]
pub struct EveryKind {
    /// A flag.
    #[prop(default = true)]
    flag: bool,
    /// A whole number.
    #[prop(default = -3)]
    count: i64,
    /// A number, with a range and a unit.
    #[prop(default = 1.5, min = 1.0, max = 9.0, unit = "m")]
    reach: f64,
    /// Text.
    #[prop(default = "é")]
    word: String,
    /// A vector.
    #[prop(default = [1.0, 2.0, 3.0])]
    offset: DVec3,
    /// A target.
    target: TargetRef,
    /// A track.
    track: TrackRef,
    /// A camera.
    camera: CameraRef,
    /// An option.
    maybe: Option<f64>,
    /// A list.
    rows: Vec<Row>,
}

/// Logs what it is given, and stands as many metres along X as it has had seconds.
#[derive(Default, Serialize, Deserialize)]
struct Witness {
    age: f64,
}

impl Camera for Witness {
    type Props = EveryKind;
    const STATE_VERSION: u32 = 7;

    fn update(&mut self, props: &EveryKind, step: &Step) -> Option<Pose> {
        let EveryKind { flag, count, reach, word, offset, target, track, camera, maybe, rows } = props;
        assert!(*flag, "the flag is down");
        let rows: Vec<_> = rows.iter().map(|row| (&row.side, &row.words)).collect();
        step.log(&format!("{count} {reach} {word} {offset} {} {maybe:?} {rows:?}", camera.0));
        if let Some((group, track)) = step.find(*target).zip(step.track(*track)) {
            let mut tags = Vec::new();
            step.for_each_tug_at(DVec3::ZERO, |_, tug| tags.extend(step.tags(tug)));
            let (weight, impulse) = (step.members(group)[0].weight, step.impulses().next()?.tag.as_str());
            let (length, jumps, state) = (track.length(), step.button("jump"), step.state());
            step.log(&format!("{}\0{weight} {length} {jumps} {state} {tags:?} {impulse}", step.time()));
        }
        self.age += step.dt();
        Some(Pose::aimed_later(DVec3::X * self.age, DVec3::NEG_X))
    }
}

#[derive(Props)]
struct LiftProps {
    /// The column that it doubles, or starts at 1.
    column: String,
}

/// Rises by 10 m, or as far as there is room.
#[derive(Default, Serialize, Deserialize)]
struct Lift;

impl Stage for Lift {
    type Props = LiftProps;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &LiftProps, step: &Step, mut pose: Pose) -> Pose {
        step.set_column(&props.column, step.column(&props.column).map_or(1.0, |value| value * 2.0));
        // The host here offers neither extension.
        step.set_layers(&["solid"]);
        step.draw_point(pose.position, 0xffffff);
        assert!(!step.is_drawing());
        let hit = step.cast(pose.position, pose.position + DVec3::Y * 10.0, 0.5);
        pose.position.y += hit.map_or(10.0, |hit| hit.distance);
        pose
    }
}

impl Mover for Lift {
    type Props = ();

    fn update(&mut self, _: &(), step: &Step) -> Option<Placement> {
        Some(Placement::World(step.target()?.position + DVec3::Y * step.dt(), DQuat::IDENTITY))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Underdog;

impl Arbiter for Underdog {
    type Props = ();

    fn evaluate_channel(&mut self, _: &(), ballot: &Ballot) -> Option<usize> {
        ballot.step().set_column("channel", ballot.channel().into());
        ballot.candidates().iter().position(|candidate| candidate.score < 0)
    }
}

export_kit!(name = "camkit-witness", |kit| kit
    .camera::<Witness>("witness", "Tells what it sees")
    .stage::<Lift>("lift", "Rises")
    .mover::<Lift>("lift", "Rises")
    .arbiter::<Underdog>("underdog", "Prefers a negative score"));
