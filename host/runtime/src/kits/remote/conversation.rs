//! The host's end of the wire.

use super::tracks::LastTracks;
use crate::kits::deadline::Deadline;
use camkit_api::abi::{Label, MAX_LAYERS};
use camkit_api::driver::{Declaration, Role, Scene, Services};
use camkit_api::wire::{self, Call, Reply, Request, Returned, SentScene, Tracks};
use camkit_api::{Lens, Manifest};
use std::io::{self, BufReader, Read, Write};
use std::sync::Arc;
use std::time::Duration;

/// How long a kit may take to start.
const START_LIMIT: Duration = Duration::from_secs(5);

const GARBLED: io::ErrorKind = io::ErrorKind::InvalidData;

/// A stream of bytes to where a kit runs.
pub trait Link: Read + Write + Send {
    /// Starts a call that may take so long, with so many jobs if it is an update.
    fn begin(&mut self, allowance: Duration, jobs: Option<usize>);

    /// How long the call has taken so far.
    fn spent(&mut self) -> Duration;

    /// Stops the kit after an error, and says why. `limit` is the deadline that it had a share of.
    fn stop(&mut self, error: &io::Error, limit: Duration) -> String;

    /// The most bytes that the kit's next message may hold.
    fn room(&self) -> usize {
        wire::MAX_MESSAGE_BYTES
    }

    /// What the host is to hear of a reply, if anything. An error stops the kit.
    fn vet<'a>(&mut self, reply: Reply<'a>) -> io::Result<Option<Reply<'a>>> {
        Ok(Some(reply))
    }

    /// The kit's process, if it has its own.
    fn process(&self) -> Option<u32> {
        None
    }
}

/// A kit that has just started, and what it says of itself.
pub struct Started(pub Conversation, pub Manifest, pub Vec<Declaration>);

pub struct Conversation {
    link: BufReader<Box<dyn Link>>,
    deadline: Arc<Deadline>,
    buffer: Vec<u8>,
    pub instances: usize,
    /// The revision of the tracks that the kit holds.
    tracks: Option<u64>,
    last_tracks: Option<LastTracks>,
    /// Why it no longer answers.
    pub death: Option<String>,
}

impl Conversation {
    /// Waits for a kit's greeting.
    pub fn start(mut link: Box<dyn Link>, deadline: Arc<Deadline>) -> Result<Started, String> {
        link.begin(START_LIMIT, None);
        let (mut link, mut buffer) = (BufReader::with_capacity(1 << 16, link), Vec::new());
        let (manifest, mut declarations) = match hear(&mut link, &mut buffer) {
            Ok(Some(Reply::Greeting { manifest, declarations })) => (manifest, declarations),
            Ok(Some(Reply::Abort { cause })) => return Err(cause.to_owned()),
            other => return Err(link.get_mut().stop(&other.err().unwrap_or(GARBLED.into()), START_LIMIT)),
        };
        declarations
            .iter_mut()
            .filter(|each| each.role != Role::Camera)
            .for_each(|each| each.lens = Lens::STANDARD);
        Ok(Started(
            Self { link, deadline, buffer, instances: 0, tracks: None, last_tracks: None, death: None },
            manifest,
            declarations,
        ))
    }

    /// Sends the tracks that the last process had, as part of this one's start. It leaves its own there for the next.
    pub fn share_tracks(&mut self, last: &LastTracks) {
        self.last_tracks = Some(last.clone());
        let Some(revision) = last.get() else { return };
        let (scene, new_tracks) = (SentScene::of(&Scene::default()), Some(revision.tracks.borrowed()));
        let call = Call::Update { scene, new_tracks, jobs: Default::default(), is_drawing: false };
        match self.converse(&Request { registration: 0, call }, None, |returned| returned.jobs(0)) {
            Ok(outcome) => self.tracks = outcome.ok().map(|_| revision.number),
            Err(error) => self.death = Some(self.link.get_mut().stop(&error, START_LIMIT)),
        }
    }

    /// A scene's tracks, unless the kit has them. The caller must send them.
    pub fn new_tracks<'a>(&mut self, scene: &Scene<'a>) -> Option<Tracks<'a>> {
        let are_new = self.tracks.replace(scene.tracks_revision) != Some(scene.tracks_revision);
        // Once is enough. A camera with an up of its own may have other tracks at every step.
        self.last_tracks.take_if(|_| are_new).iter().for_each(|last| last.set(scene));
        are_new.then(|| Tracks::of(scene))
    }

    pub fn process(&self) -> Option<u32> {
        self.link.get_ref().process()
    }

    /// Makes one call. Only an update has a `host`, which answers what the kit asks. `read` refuses what that call
    /// cannot return.
    pub fn call<T>(
        &mut self,
        request: &Request,
        host: Option<&dyn Services>,
        read: impl FnOnce(Returned) -> Option<T>,
    ) -> Result<T, String> {
        self.death.clone().map_or(Ok(()), Err)?;
        let jobs = if let Call::Update { jobs, .. } = &request.call { Some(jobs.len()) } else { None };
        self.link.get_mut().begin(self.deadline.allowance(), jobs);

        let outcome = self.converse(request, host, read).unwrap_or_else(|error| {
            Err(self.death.insert(self.link.get_mut().stop(&error, self.deadline.limit())).clone())
        });
        self.deadline.charge(self.link.get_mut().spent());
        outcome
    }

    /// The outer error is the link's, and the inner one a call that failed in the kit.
    fn converse<T>(
        &mut self,
        request: &Request,
        host: Option<&dyn Services>,
        read: impl FnOnce(Returned) -> Option<T>,
    ) -> io::Result<Result<T, String>> {
        let Self { link, buffer, death, .. } = self;
        wire::send(link.get_mut(), buffer, request)?;
        let host = host.ok_or(GARBLED);
        loop {
            let Some(reply) = hear(link, buffer)? else { continue };
            match reply {
                Reply::Outcome(Ok(returned)) => return Ok(Ok(read(returned).ok_or(GARBLED)?)),
                Reply::Outcome(Err(cause)) => return Ok(Err(cause)),
                Reply::Abort { cause } => return Ok(Err(death.insert(cause.to_owned()).clone())),
                Reply::Greeting { .. } => return Err(GARBLED.into()),
                Reply::Cast { from, to, radius } => {
                    wire::send(link.get_mut(), buffer, &host?.cast(from, to, radius))?
                }
                Reply::Log { text } => host?.log(text),
                Reply::Column { job, name } => {
                    let value = host?.column(job, name);
                    wire::send(link.get_mut(), buffer, &value)?;
                }
                Reply::Value { channel, name } => {
                    let value = host?.value(channel, name);
                    wire::send(link.get_mut(), buffer, &value)?;
                }
                Reply::SetColumn { job, name, value } => host?.set_column(job, name, value),
                Reply::SetBounds { job, bounds } => host?.set_bounds(job, bounds),
                Reply::CastFor { job, from, to, radius } => {
                    wire::send(link.get_mut(), buffer, &host?.cast_for(job, from, to, radius))?
                }
                Reply::SetLayers { job, count } => {
                    let mut layers = [Label::EMPTY; MAX_LAYERS];
                    let layers = layers.get_mut(..count).ok_or(GARBLED)?;
                    for layer in layers.iter_mut() {
                        *layer = wire::receive(link, buffer, size_of::<Label>())?;
                    }
                    host?.set_layers(job, layers);
                }
                Reply::Draw { job, line } => host?.draw(job, line),
            }
        }
    }
}

fn hear<'a>(link: &mut BufReader<Box<dyn Link>>, buffer: &'a mut Vec<u8>) -> io::Result<Option<Reply<'a>>> {
    let room = link.get_ref().room();
    let reply = wire::receive(link, buffer, room)?;
    link.get_mut().vet(reply)
}
