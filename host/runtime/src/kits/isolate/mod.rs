//! Runs a kit in a process of its own, behind the same `Driver` as any other. A crash or an endless loop there is
//! then just a failed call. This contains accidents, not malice: the process has all the host's rights.

mod child;
mod deadline;
mod wire;

pub use child::host_kit;
pub use deadline::Deadline;

use super::copy::PrivateCopy;
use super::probe::Prober;
use crate::platform::{self, Child, Stream};
use crate::reload::{InUse, lock};
use crate::scratch::Scratch;
use camkit_api::abi::{Job, Label, MAX_LAYERS};
use camkit_api::driver::{Declaration, Driver, Scene, Services};
use camkit_api::props::Value;
use camkit_api::{Kit, Manifest, Registration};
use std::borrow::Cow;
use std::io::{self, BufReader, Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use wire::{Call, Greeting, Reply, Request, Returned, SentScene, Tracks};

/// How long a kit's process may take to start.
const START_LIMIT: Duration = Duration::from_secs(5);

/// How long it may take to close, and to flush what it has printed.
const CLOSE_LIMIT: Duration = Duration::from_millis(50);

const GARBLED: io::ErrorKind = io::ErrorKind::InvalidData;

/// A process that has just started, and what it says of its kit.
pub struct Started(Process, Manifest, Vec<Declaration>);

type Starter = dyn Fn() -> Result<Started, String> + Send + Sync;

/// Returns the kit in a new process, which ends when the kit is dropped. It starts another if the kit is revived.
pub fn open(starter: Arc<Starter>, in_use: &InUse) -> Result<Kit, String> {
    let Started(process, manifest, declarations) = starter()?;
    let process = Arc::new(Mutex::new(process));
    in_use.note(&process);
    let register = |(index, declaration)| Registration {
        declaration,
        driver: Box::new(Remote { process: process.clone(), starter: starter.clone(), index }),
    };
    Ok(Kit { manifest, registrations: (0..).zip(declarations).map(register).collect() })
}

/// Starts a process for a library.
pub fn start(library: &PrivateCopy, program: &Prober, deadline: &Arc<Deadline>) -> Result<Started, String> {
    let spawn = || {
        let (ours, theirs) = platform::link()?;
        let child = program.spawn("host-kit", &library.path, &[], Some(theirs), None)?;
        io::Result::Ok((
            child,
            BufReader::with_capacity(1 << 16, Timed { channel: ours, until: Instant::now() + START_LIMIT }),
        ))
    };
    let (child, link) = spawn().map_err(|error| format!("its process cannot be started: {error}"))?;
    let mut process = Process {
        child,
        _copy: library.keep(),
        link,
        deadline: deadline.clone(),
        tracks: None,
        buffer: Vec::new(),
        death: None,
    };
    let greeting = wire::receive::<Greeting>(&mut process.link, &mut process.buffer);
    let (manifest, declarations) = greeting.map_err(|error| process.die(&error, START_LIMIT))??;
    Ok(Started(process, manifest, declarations))
}

/// A channel on which no read or write waits past a moment.
struct Timed {
    channel: Stream,
    until: Instant,
}

impl Timed {
    fn left(&self) -> io::Result<Duration> {
        self.until
            .checked_duration_since(Instant::now())
            .filter(|left| !left.is_zero())
            .ok_or(io::ErrorKind::TimedOut.into())
    }
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.channel.set_read_timeout(Some(self.left()?))?;
        self.channel.read(buffer)
    }
}

impl Write for Timed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.channel.set_write_timeout(Some(self.left()?))?;
        self.channel.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Process {
    child: Child,
    /// It is dropped once the child has let go of it.
    _copy: Option<Arc<Scratch>>,
    link: BufReader<Timed>,
    deadline: Arc<Deadline>,
    /// The revision of the tracks that it holds.
    tracks: Option<u64>,
    buffer: Vec<u8>,
    /// Why it no longer answers.
    death: Option<String>,
}

impl Drop for Process {
    fn drop(&mut self) {
        // The end of its requests tells it to close the kit.
        self.link.get_ref().channel.shutdown(std::net::Shutdown::Write).ok();
        self.child.wait(self.deadline.allowance().min(CLOSE_LIMIT));
    }
}

impl Process {
    /// Makes one call. Only an update has a `host`, which answers what the kit asks. `read` refuses what that call
    /// cannot return.
    fn call<T>(
        &mut self,
        request: &Request,
        host: Option<&dyn Services>,
        read: impl FnOnce(Returned) -> Option<T>,
    ) -> Result<T, String> {
        self.death.clone().map_or(Ok(()), Err)?;
        let (limit, began) = (self.deadline.limit(), Instant::now());
        self.link.get_mut().until = began + self.deadline.allowance();
        self.child.draw_to_this_core();

        let outcome = self.converse(request, host, read).unwrap_or_else(|error| Err(self.die(&error, limit)));
        self.deadline.charge(began.elapsed());
        outcome
    }

    /// The outer error is the process's, and the inner one a call that failed in it.
    fn converse<T>(
        &mut self,
        request: &Request,
        host: Option<&dyn Services>,
        read: impl FnOnce(Returned) -> Option<T>,
    ) -> io::Result<Result<T, String>> {
        let Self { link, buffer, .. } = self;
        wire::send(link.get_mut(), buffer, request)?;
        let host = host.ok_or(GARBLED);
        loop {
            match wire::receive(link, buffer)? {
                Reply::Outcome(Ok(returned)) => return Ok(Ok(read(returned).ok_or(GARBLED)?)),
                Reply::Outcome(Err(cause)) => return Ok(Err(cause)),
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
                        *layer = wire::receive(link, buffer)?;
                    }
                    host?.set_layers(job, layers);
                }
                Reply::Draw { job, line } => host?.draw(job, line),
            }
        }
    }

    /// Ends the process, and says why.
    fn die(&mut self, error: &io::Error, limit: Duration) -> String {
        let cause = match error.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => {
                format!("it ran past its share of the deadline of {limit:?}, so its process was stopped")
            }
            GARBLED => "its process sent nonsense, and was stopped".to_owned(),
            _ => match self.child.wait(self.link.get_ref().left().unwrap_or_default()) {
                Some(ending) => format!("its process died{ending}"),
                None => "its process died".to_owned(),
            },
        };
        self.child.kill();
        self.death.insert(cause).clone()
    }
}

/// One registration in a kit's process.
struct Remote {
    process: Arc<Mutex<Process>>,
    starter: Arc<Starter>,
    index: usize,
}

impl Remote {
    fn call<T>(&self, call: Call, read: impl FnOnce(Returned) -> Option<T>) -> Result<T, String> {
        lock(&self.process).call(&Request { registration: self.index, call }, None, read)
    }
}

impl Driver for Remote {
    fn is_remote(&self) -> bool {
        true
    }

    fn revive(&mut self) {
        let mut process = lock(&self.process);
        if process.death.is_some() {
            match (self.starter)() {
                Ok(Started(new, ..)) => *process = new,
                Err(cause) => process.death = Some(cause),
            }
        }
    }

    fn create(&mut self, props: &Value) -> Result<u64, String> {
        self.call(Call::Create { props: Cow::Borrowed(props) }, Returned::instance)
    }

    fn set_props(&mut self, instance: u64, props: &Value) -> Result<(), String> {
        self.call(Call::SetProps { instance, props: Cow::Borrowed(props) }, Returned::nothing)
    }

    fn destroy(&mut self, instance: u64) -> Result<(), String> {
        self.call(Call::Destroy { instance }, Returned::nothing)
    }

    fn save(&mut self, instance: u64) -> Result<Vec<u8>, String> {
        self.call(Call::Save { instance }, Returned::state)
    }

    fn restore(&mut self, instance: u64, state: &[u8]) -> Result<(), String> {
        self.call(Call::Restore { instance, state }, Returned::nothing)
    }

    fn update(&mut self, scene: &Scene, jobs: &mut [Job], host: &dyn Services) -> Result<(), String> {
        let mut process = lock(&self.process);
        let are_new = process.tracks.replace(scene.tracks_revision) != Some(scene.tracks_revision);
        let new_tracks = are_new.then(|| Tracks::of(scene));
        let call = Call::Update {
            scene: SentScene::of(scene),
            new_tracks,
            jobs: Cow::Borrowed(jobs),
            is_drawing: host.is_drawing(),
        };
        let request = Request { registration: self.index, call };
        let answers = process.call(&request, Some(host), |returned| returned.jobs(jobs.len()))?;
        jobs.copy_from_slice(&answers);
        Ok(())
    }
}
