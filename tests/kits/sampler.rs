//! A well-behaved kit with every kind of registration and every kind of prop.

use camkit_api::prelude::*;

#[derive(Props)]
enum Side {
    Left,
    FarRight,
}

#[derive(Props)]
struct Nudge {
    /// Which way.
    #[prop(default = Side::Left)]
    side: Side,
    /// How far.
    #[prop(default = 1, min = 0, max = 9)]
    metres: i64,
}

#[derive(Props)]
struct PerchProps {
    /// Whom it perches on, in place of its own target.
    on: Option<TargetRef>,
    /// A track whose length it adds to its z.
    track: Option<TrackRef>,
    /// Moves along x.
    nudges: Vec<Nudge>,
    /// Its length is added to y.
    #[prop(default = "ab")]
    label: String,
    /// Doubles the offset.
    #[prop(default = false)]
    doubled: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Perch;

impl Camera for Perch {
    type Props = PerchProps;

    fn update(&mut self, props: &PerchProps, step: &Step) -> Option<Pose> {
        let target = props.on.map_or(step.target(), |on| step.find(on))?.position;
        let nudged = props.nudges.iter().map(|nudge| match nudge.side {
            Side::Left => -nudge.metres,
            Side::FarRight => 10 * nudge.metres,
        });
        let length = props.track.and_then(|track| step.track(track)).map_or(1.0, |track| track.length());
        let offset = DVec3::new(nudged.sum::<i64>() as f64, props.label.len() as f64, length);
        Some(Pose::looking_at(target + offset * if props.doubled { 2.0 } else { 1.0 }, target))
    }
}

/// Hangs on the shared orbit, under the name of a built-in camera.
#[derive(Default, Serialize, Deserialize)]
struct Hanger(Orbit);

impl Camera for Hanger {
    type Props = ();

    fn update(&mut self, _: &(), step: &Step) -> Option<Pose> {
        Some(self.0.update(step.target()?.position, &Boom::new(3.0, 0.0), step))
    }
}

/// Stands at x = the number of updates in which time has passed for it.
#[derive(Default, Serialize, Deserialize)]
struct Counter(u32);

impl Camera for Counter {
    type Props = ();
    const FOLLOWS_TARGET: bool = false;
    const AIMS_AT_TARGET: bool = false;

    fn update(&mut self, _: &(), step: &Step) -> Option<Pose> {
        self.0 += u32::from(step.dt() > 0.0);
        Some(Pose::new(DVec3::X * f64::from(self.0), DQuat::IDENTITY))
    }
}

/// As a noise stage it doubles y, so a test can tell whether it ran last.
#[derive(Default, Serialize, Deserialize)]
struct Double;

impl Stage for Double {
    type Props = ();
    const PHASE: Phase = Phase::Noise;

    fn update(&mut self, _: &(), _: &Step, mut pose: Pose) -> Pose {
        pose.position.y *= 2.0;
        pose
    }
}

/// Rises by a metre, or as far as it can.
#[derive(Default, Serialize, Deserialize)]
struct Lift;

impl Stage for Lift {
    type Props = ();
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, _: &(), step: &Step, mut pose: Pose) -> Pose {
        pose.position.y +=
            step.cast(pose.position, pose.position + DVec3::Y, 0.0).map_or(1.0, |hit| hit.distance);
        pose
    }
}

#[derive(Props)]
struct FavouriteProps {
    /// The camera that wins wherever it stands.
    camera: CameraRef,
}

#[derive(Default, Serialize, Deserialize)]
struct Favourite;

impl Arbiter for Favourite {
    type Props = FavouriteProps;

    fn evaluate_channel(&mut self, props: &FavouriteProps, ballot: &Ballot) -> Option<usize> {
        ballot.find(props.camera).or(ballot.standard())
    }
}

/// Gives every channel a camera of the same name as the first channel's winner.
#[derive(Default, Serialize, Deserialize)]
struct Lockstep;

impl Arbiter for Lockstep {
    type Props = ();

    fn evaluate<'a>(&mut self, _: &(), ballots: impl Iterator<Item = Ballot<'a>>) {
        let mut leader = None;
        for mut ballot in ballots {
            leader = leader.or(ballot.candidates().first().map(|best| best.name));
            ballot.elect(leader.and_then(|name| ballot.find(name)).or(ballot.standard()));
        }
    }
}

/// Chooses the camera that is nearest to the channel's target.
#[derive(Default, Serialize, Deserialize)]
struct Nearest;

impl Arbiter for Nearest {
    type Props = ();
    const NEEDS_POSES: bool = true;

    fn evaluate_channel(&mut self, _: &(), ballot: &Ballot) -> Option<usize> {
        let target = ballot.step().target()?.position;
        let candidates = ballot.candidates().iter().enumerate();
        let distances = candidates.filter_map(|(index, candidate)| {
            Some((index, candidate.latest_pose()?.position.distance(target)))
        });
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index).or(ballot.standard())
    }
}

export_kit!(name = "sampler", |kit| kit
    .camera::<Perch>("perch", "Sits at an offset made from every kind of prop")
    .camera::<Hanger>("follow", "A kit's orbit")
    .camera::<Counter>("counter", "Counts its updates")
    .stage::<Double>("double", "Doubles the height")
    .stage::<Lift>("lift", "Rises by a metre")
    .arbiter::<Favourite>("favourite", "Prefers one camera")
    .arbiter::<Lockstep>("lockstep", "Keeps every channel on the same camera")
    .arbiter::<Nearest>("nearest", "Prefers the closest camera"));
