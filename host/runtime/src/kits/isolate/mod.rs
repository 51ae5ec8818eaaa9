//! Runs a kit in a process of its own, behind the same `Driver` as any other. A crash or an endless loop there is
//! then just a failed call. This contains accidents, not malice: the process has all the host's rights.

mod child;
mod deadline;
mod timed;
mod wire;

pub use child::host_kit;
pub use deadline::Deadline;

use super::copy::PrivateCopy;
use super::probe::Prober;
use crate::platform;
use crate::reload::{InUse, lock};
use crate::scratch::Scratch;
use camkit_api::abi::{Job, Label, MAX_LAYERS};
use camkit_api::driver::{Declaration, Driver, Scene, Services};
use camkit_api::props::Value;
use camkit_api::{Kit, Manifest, Registration};
use camkit_core::one_line;
use std::borrow::Cow;
use std::io::{self, BufReader};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use timed::{Timed, is_timeout};
use wire::{Call, Greeting, Reply, Request, Returned, SentScene, Tracks};

/// How long a kit's process may take to start.
const START_LIMIT: Duration = Duration::from_secs(5);

/// How long it may take to close, and to flush what it has printed.
const CLOSE_LIMIT: Duration = Duration::from_millis(50);

/// How long one that has crashed may take to write its core.
const DUMP_LIMIT: Duration = Duration::from_secs(5);

const GARBLED: io::ErrorKind = io::ErrorKind::InvalidData;

/// A process that has just started, and what it says of its kit.
pub struct Started(Process, Manifest, Vec<Declaration>);

type Starter = dyn Fn() -> Result<Started, String> + Send + Sync;

/// Returns the kit in a new process, which ends when the kit is dropped. It starts another if the kit is revived.
pub fn open(starter: Arc<Starter>, in_use: &InUse) -> Result<Kit, String> {
    let Started(process, manifest, declarations) = starter()?;
    let process = Arc::new(Mutex::new(process));
    in_use.note(&process);
    let kit: Arc<str> = manifest.name.as_str().into();
    let register = |(index, declaration)| Registration {
        declaration,
        driver: Box::new(Remote {
            process: process.clone(),
            starter: starter.clone(),
            kit: kit.clone(),
            index,
        }),
    };
    Ok(Kit { manifest, registrations: (0..).zip(declarations).map(register).collect() })
}

/// Starts a process for a library.
pub fn start(library: &PrivateCopy, program: &Prober, deadline: &Arc<Deadline>) -> Result<Started, String> {
    let spawn = || {
        let (ours, theirs) = platform::link()?;
        let child = program.spawn("host-kit", &library.path, &[], Some(theirs), None)?;
        io::Result::Ok(BufReader::with_capacity(1 << 16, Timed::new(child, ours, START_LIMIT)))
    };
    let link = spawn().map_err(|error| format!("its process cannot be started: {error}"))?;
    let mut process = Process {
        link,
        copy: library.keep(),
        deadline: deadline.clone(),
        instances: 0,
        tracks: None,
        buffer: Vec::new(),
        death: None,
    };
    let greeting = wire::receive::<Greeting>(&mut process.link, &mut process.buffer);
    let (manifest, declarations) = greeting.map_err(|error| process.die(&error, START_LIMIT))??;
    Ok(Started(process, manifest, declarations))
}

struct Process {
    link: BufReader<Timed>,
    /// It is dropped after the child, which has let go of it by then.
    copy: Arc<Scratch>,
    deadline: Arc<Deadline>,
    instances: usize,
    /// The revision of the tracks that it holds.
    tracks: Option<u64>,
    buffer: Vec<u8>,
    /// Why it no longer answers.
    death: Option<String>,
}

impl Drop for Process {
    fn drop(&mut self) {
        // The end of its requests tells it to close the kit.
        let link = self.link.get_mut();
        link.channel.shutdown(std::net::Shutdown::Write).ok();
        link.child.wait(self.deadline.allowance().min(CLOSE_LIMIT));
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
        let limit = self.deadline.limit();
        self.link.get_mut().allow(self.deadline.allowance());
        self.link.get_mut().child.draw_to_this_core();

        let outcome = self.converse(request, host, read).unwrap_or_else(|error| Err(self.die(&error, limit)));
        self.deadline.charge(self.link.get_mut().spent());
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
        let link = self.link.get_mut();
        // To kill it now would cut its core short.
        let is_dumping = link.child.is_dumping_core();
        let cause = if is_timeout(error) && !is_dumping {
            format!("it ran past its share of the deadline of {limit:?}, so its process was stopped")
        } else if error.kind() == GARBLED {
            "its process sent nonsense, and was stopped".to_owned()
        } else {
            let left = if is_dumping { DUMP_LIMIT } else { link.left() };
            let ending = link.child.wait(left);
            if ending.is_some_and(|ending| ending.left_a_core()) {
                self.copy.spare();
            }
            format!("its process died{}", ending.map(|ending| ending.to_string()).unwrap_or_default())
        };
        link.child.kill();
        self.death.insert(cause).clone()
    }
}

/// One registration in a kit's process.
struct Remote {
    process: Arc<Mutex<Process>>,
    starter: Arc<Starter>,
    kit: Arc<str>,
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
        let instance = self.call(Call::Create { props: Cow::Borrowed(props) }, Returned::instance)?;
        let mut process = lock(&self.process);
        // The previous build has a process too, so a debugger needs to be told which is in use.
        if process.instances == 0 {
            let id = process.link.get_ref().child.id();
            tracing::info!("The kit `{}` runs in process {id}", one_line(&self.kit));
        }
        process.instances += 1;
        Ok(instance)
    }

    fn set_props(&mut self, instance: u64, props: &Value) -> Result<(), String> {
        self.call(Call::SetProps { instance, props: Cow::Borrowed(props) }, Returned::nothing)
    }

    fn destroy(&mut self, instance: u64) -> Result<(), String> {
        self.call(Call::Destroy { instance }, Returned::nothing)?;
        let instances = &mut lock(&self.process).instances;
        *instances = instances.saturating_sub(1);
        Ok(())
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
