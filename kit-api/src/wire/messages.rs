//! What a host and a kit say to each other.

use crate::abi::{Job, Label, TrackSample, TrackSpan};
use crate::driver::{Declaration, Scene};
use crate::props::Value;
use crate::{Bounds, Candidate, DebugLine, Impulse, Input, Manifest, Member, Target, Tug};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// A call of one registration's driver.
#[derive(Serialize, Deserialize)]
pub struct Request<'a> {
    /// Its place in the greeting.
    pub registration: usize,
    #[serde(borrow)]
    pub call: Call<'a>,
}

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is one at a time, and mostly the large one")]
pub enum Call<'a> {
    Create { props: Cow<'a, Value> },
    SetProps { instance: u64, props: Cow<'a, Value> },
    Destroy { instance: u64 },
    Save { instance: u64 },
    Restore { instance: u64, state: &'a [u8] },
    Update { scene: SentScene<'a>, new_tracks: Option<Tracks<'a>>, jobs: Cow<'a, [Job]>, is_drawing: bool },
}

#[derive(Serialize, Deserialize)]
pub enum Reply<'a> {
    /// The end of the call.
    Outcome(Result<Returned, String>),
    /// The host answers with an `Option<Hit>`.
    Cast {
        from: [f64; 3],
        to: [f64; 3],
        radius: f64,
    },
    Log {
        text: &'a str,
    },
    /// The host answers with an `Option<f64>`.
    Column {
        job: usize,
        name: &'a str,
    },
    SetColumn {
        job: usize,
        name: &'a str,
        value: f64,
    },
    SetBounds {
        job: usize,
        bounds: Bounds,
    },
    /// The host answers with an `Option<f64>`.
    Value {
        channel: u32,
        name: &'a str,
    },
    /// The host answers with an `Option<Contact>`.
    CastFor {
        job: usize,
        from: [f64; 3],
        to: [f64; 3],
        radius: f64,
    },
    /// Its `count` layers follow, each a [`Label`] in a message of its own.
    SetLayers {
        job: usize,
        count: usize,
    },
    Draw {
        job: usize,
        line: DebugLine,
    },
    /// The first message, and only that.
    Greeting {
        manifest: Manifest,
        declarations: Vec<Declaration>,
    },
    /// The kit cannot start, or cannot go on.
    Abort {
        cause: &'a str,
    },
}

/// What a call that succeeded returns.
#[derive(Serialize, Deserialize)]
pub enum Returned {
    Nothing,
    Instance(u64),
    State(Vec<u8>),
    Jobs(Vec<Job>),
}

/// Each of these is `None` for what another call returns.
impl Returned {
    pub fn nothing(self) -> Option<()> {
        matches!(self, Self::Nothing).then_some(())
    }

    pub fn instance(self) -> Option<u64> {
        if let Self::Instance(instance) = self { Some(instance) } else { None }
    }

    pub fn state(self) -> Option<Vec<u8>> {
        if let Self::State(state) = self { Some(state) } else { None }
    }

    pub fn jobs(self, count: usize) -> Option<Vec<Job>> {
        if let Self::Jobs(jobs) = self { Some(jobs).filter(|jobs| jobs.len() == count) } else { None }
    }
}

/// A scene's tracks. They are large, so they cross only when they change.
#[derive(Default, Serialize, Deserialize)]
pub struct Tracks<'a> {
    spans: Cow<'a, [TrackSpan]>,
    samples: Cow<'a, [TrackSample]>,
}

impl<'a> Tracks<'a> {
    pub fn of(scene: &Scene<'a>) -> Self {
        Self { spans: scene.tracks.into(), samples: scene.samples.into() }
    }

    pub fn borrowed(&self) -> Tracks<'_> {
        Tracks { spans: (*self.spans).into(), samples: (*self.samples).into() }
    }

    pub fn into_owned(self) -> Tracks<'static> {
        Tracks { spans: self.spans.into_owned().into(), samples: self.samples.into_owned().into() }
    }
}

/// The rest of a scene.
#[derive(Serialize, Deserialize)]
pub struct SentScene<'a> {
    time: f64,
    dt: f64,
    targets: Cow<'a, [Target]>,
    members: Cow<'a, [Member]>,
    inputs: Cow<'a, [Input]>,
    buttons: Cow<'a, [Label]>,
    states: Cow<'a, [Label]>,
    tugs: Cow<'a, [Tug]>,
    tags: Cow<'a, [Label]>,
    impulses: Cow<'a, [Impulse]>,
    candidates: Cow<'a, [Candidate]>,
}

impl<'a> SentScene<'a> {
    pub fn of(scene: &Scene<'a>) -> Self {
        Self {
            time: scene.time,
            dt: scene.dt,
            targets: scene.targets.into(),
            members: scene.members.into(),
            inputs: scene.inputs.into(),
            buttons: scene.buttons.into(),
            states: scene.states.into(),
            tugs: scene.tugs.into(),
            tags: scene.tags.into(),
            impulses: scene.impulses.into(),
            candidates: scene.candidates.into(),
        }
    }

    pub fn with(&'a self, tracks: &'a Tracks) -> Scene<'a> {
        Scene {
            time: self.time,
            dt: self.dt,
            targets: &self.targets,
            members: &self.members,
            inputs: &self.inputs,
            buttons: &self.buttons,
            states: &self.states,
            tugs: &self.tugs,
            tags: &self.tags,
            impulses: &self.impulses,
            candidates: &self.candidates,
            tracks: &tracks.spans,
            samples: &tracks.samples,
            tracks_revision: 0,
            last_decay: Default::default(),
        }
    }
}
