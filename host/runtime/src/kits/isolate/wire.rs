//! What a host and an isolated kit say to each other. Both ends are of one version, so nothing here has its own.
//!
//! The kit starts with a [`Greeting`]. Then the host sends one [`Request`] at a time, and the kit sends [`Reply`]s
//! until one is the outcome. Each message is in postcard, after its length in four bytes.

use camkit_api::abi::{Job, Label, TrackSample, TrackSpan};
use camkit_api::driver::{Declaration, Scene};
use camkit_api::props::Value;
use camkit_api::{Candidate, DebugLine, Impulse, Input, Manifest, Member, Target, Tug};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::io::{self, Read, Write};

/// The most that one message may hold. A kit that has corrupted its memory may send any length.
const MAX_MESSAGE_BYTES: usize = 1 << 30;

/// What a kit declares, or why it could not start.
pub type Greeting = Result<(Manifest, Vec<Declaration>), String>;

/// A call of one registration's driver.
#[derive(Serialize, Deserialize)]
pub struct Request<'a> {
    /// Its place in the greeting.
    pub registration: usize,
    #[serde(borrow)]
    pub call: Call<'a>,
}

#[derive(Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time, and mostly the large one")]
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
        bounds: camkit_api::Bounds,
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

fn garbled(_: postcard::Error) -> io::Error {
    io::ErrorKind::InvalidData.into()
}

/// Writes one message, all at once. It is put together in `buffer`.
pub fn send(to: &mut impl Write, buffer: &mut Vec<u8>, message: &impl Serialize) -> io::Result<()> {
    buffer.clear();
    buffer.extend([0; 4]);
    *buffer = postcard::to_extend(message, std::mem::take(buffer)).map_err(garbled)?;
    let length = u32::try_from(buffer.len() - 4).unwrap_or(u32::MAX);
    buffer[..4].copy_from_slice(&length.to_le_bytes());
    to.write_all(buffer)
}

/// Reads one message, which may borrow from `buffer`. One that is garbled or too large is `InvalidData`.
pub fn receive<'a, T: Deserialize<'a>>(from: &mut impl Read, buffer: &'a mut Vec<u8>) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > MAX_MESSAGE_BYTES {
        return Err(io::ErrorKind::InvalidData.into());
    }
    // The buffer grows as bytes come, so a false length costs no memory.
    buffer.clear();
    if from.take(length as u64).read_to_end(buffer)? < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    match postcard::take_from_bytes(buffer).map_err(garbled)? {
        (message, []) => Ok(message),
        _ => Err(io::ErrorKind::InvalidData.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use io::ErrorKind::{InvalidData, UnexpectedEof};

    fn sent(message: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        send(&mut bytes, &mut Vec::new(), message).unwrap();
        bytes
    }

    #[test]
    fn every_bit_of_a_number_crosses() {
        for number in [f64::INFINITY, f64::NEG_INFINITY, -0.0, 5e-324, f64::from_bits(0xfff8_0000_0000_beef)]
        {
            let mut job = Job::BLANK;
            (job.turn, job.pose.position.y, job.pose.rotation.w) = (number, number, number);
            let Job { turn, pose, .. } = receive(&mut &sent(&job)[..], &mut Vec::new()).unwrap();
            assert_eq!([turn, pose.position.y, pose.rotation.w].map(f64::to_bits), [number.to_bits(); 3]);
        }
    }

    #[test]
    fn a_label_crosses_unless_it_is_too_long() {
        let read = |name: String| receive::<Label>(&mut &sent(&name)[..], &mut Vec::new()).ok();
        assert_eq!(read("é".repeat(31)).unwrap().as_str(), "é".repeat(31));
        assert_eq!(read("é".repeat(32)), None);
    }

    #[test]
    fn a_garbled_or_huge_message_is_an_error_and_takes_no_memory() {
        let no_end_of_jobs = sent(&(0u8, 0u8, 3u8, u64::MAX >> 1));
        for (bytes, error) in [
            (sent(&()), InvalidData),
            (sent(&99u8), InvalidData),
            (sent(&(Reply::Log { text: "and more" }, 0u8)), InvalidData),
            (no_end_of_jobs, InvalidData),
            (vec![0xff; 8], InvalidData),
            (vec![0, 0, 0, 0x40, 1, 2, 3], UnexpectedEof),
        ] {
            let mut buffer = Vec::new();
            let found = receive::<Reply>(&mut &bytes[..], &mut buffer).err().map(|error| error.kind());
            assert_eq!(found, Some(error), "{bytes:?}");
            assert!(buffer.capacity() < 1 << 16);
        }
    }
}
