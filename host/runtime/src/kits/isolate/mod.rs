//! Runs a kit in a process of its own, behind the same `Driver` as any other. A crash or an endless loop there is
//! then just a failed call. This contains accidents, not malice: the process has all the host's rights.

mod child;
mod deadline;
mod wire;

pub use child::host_kit;
pub use deadline::Deadline;

use super::probe::Prober;
use crate::platform::{self, Channel};
use crate::reload::{InUse, lock};
use camkit_api::abi::Job;
use camkit_api::driver::{Declaration, Driver, Scene, Services};
use camkit_api::props::Value;
use camkit_api::{Kit, Manifest, Registration};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use wait_timeout::ChildExt;
use wire::{Wire, put_slice, tag};

/// How long a kit's process may take to start.
const START_LIMIT: Duration = Duration::from_secs(5);

/// How long it may take to close, and to flush what it has printed.
const CLOSE_LIMIT: Duration = Duration::from_millis(50);

/// Starts a process for a library, and returns the kit in it. The process ends when the kit is dropped.
pub fn open(
    library: &Path,
    program: &Prober,
    deadline: &Arc<Deadline>,
    in_use: &InUse,
) -> Result<Kit, String> {
    let spawn = || {
        let (ours, theirs) = platform::channel()?;
        let child = program.command("host-kit", library)?.stdout(theirs).stderr(Stdio::inherit()).spawn()?;
        io::Result::Ok((
            child,
            BufReader::with_capacity(1 << 16, Timed { channel: ours, until: Instant::now() + START_LIMIT }),
        ))
    };
    let (child, link) = spawn().map_err(|error| format!("its process cannot be started: {error}"))?;
    let mut process = Process {
        child,
        link,
        deadline: deadline.clone(),
        core: None,
        tracks: None,
        buffer: Vec::new(),
        death: None,
    };
    let greeting = process
        .await_reply(None, START_LIMIT, |body| Some((Wire::take(body)?, Vec::<Declaration>::take(body)?)));
    let (about, declarations) = greeting?;

    let process = Arc::new(Mutex::new(process));
    in_use.note(&process);
    let register = |(index, declaration)| Registration {
        declaration,
        driver: Box::new(Remote { process: process.clone(), index }),
    };
    Ok(Kit { manifest: Manifest::new(about), registrations: (0..).zip(declarations).map(register).collect() })
}

/// A channel on which no read or write waits past a moment.
struct Timed {
    channel: Channel,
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
    link: BufReader<Timed>,
    deadline: Arc<Deadline>,
    /// The processor core that it was last drawn to.
    core: Option<usize>,
    /// The revision of the tracks that it holds. They are large, so they cross only when they change.
    tracks: Option<u64>,
    buffer: Vec<u8>,
    /// Why it no longer answers.
    death: Option<String>,
}

impl Drop for Process {
    fn drop(&mut self) {
        // The end of its requests tells it to close the kit. Closing its stdin would kill it.
        let _lifeline = self.child.stdin.take();
        self.link.get_ref().channel.shutdown(std::net::Shutdown::Write).ok();
        self.child.wait_timeout(self.deadline.allowance().min(CLOSE_LIMIT)).ok();
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Process {
    /// Makes one call. Only an update has a `host`, through which the kit's own requests are answered.
    fn call<T>(
        &mut self,
        request: u8,
        host: Option<&dyn Services>,
        fill: impl FnOnce(&mut Vec<u8>),
        read: impl FnOnce(&mut &[u8]) -> Option<T>,
    ) -> Result<T, String> {
        self.death.clone().map_or(Ok(()), Err)?;
        let (limit, began) = (self.deadline.limit(), Instant::now());
        self.link.get_mut().until = began + self.deadline.allowance();
        platform::draw_to_this_core(&self.child, &mut self.core);

        wire::compose(&mut self.buffer, request, fill);
        let sent = self.link.get_mut().write_all(&self.buffer).map_err(|error| self.die(&error, limit));
        let outcome = sent.and_then(|()| self.await_reply(host, limit, read));
        self.deadline.charge(began.elapsed());
        outcome
    }

    fn await_reply<T>(
        &mut self,
        host: Option<&dyn Services>,
        limit: Duration,
        read: impl FnOnce(&mut &[u8]) -> Option<T>,
    ) -> Result<T, String> {
        self.converse(host, read).unwrap_or_else(|error| Err(self.die(&error, limit)))
    }

    /// The outer error is the process's, and the inner one a call that failed in it.
    fn converse<T>(
        &mut self,
        host: Option<&dyn Services>,
        read: impl FnOnce(&mut &[u8]) -> Option<T>,
    ) -> io::Result<Result<T, String>> {
        const GARBLED: io::ErrorKind = io::ErrorKind::InvalidData;
        loop {
            let (kind, mut body) = wire::receive(&mut self.link, &mut self.buffer)?;
            match (kind, host) {
                (tag::DONE, _) => return Ok(Ok(read(&mut body).ok_or(GARBLED)?)),
                (tag::FAILED, _) => return Ok(Err(Wire::take(&mut body).ok_or(GARBLED)?)),
                (tag::LOG, Some(host)) => host.log(&String::take(&mut body).ok_or(GARBLED)?),
                (tag::CAST, Some(host)) => {
                    let ([from, to], radius) =
                        Wire::take(&mut body).zip(Wire::take(&mut body)).ok_or(GARBLED)?;
                    let hit = host.cast(from, to, radius);
                    wire::compose(&mut self.buffer, tag::DONE, |out| put_slice(hit.as_slice(), out));
                    self.link.get_mut().write_all(&self.buffer)?;
                }
                _ => return Err(GARBLED.into()),
            }
        }
    }

    /// Ends the process, and says why.
    fn die(&mut self, error: &io::Error, limit: Duration) -> String {
        let cause = match error.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => {
                format!("it ran past its share of the deadline of {limit:?}, so its process was stopped")
            }
            io::ErrorKind::InvalidData => "its process sent nonsense, and was stopped".to_owned(),
            _ => match self.child.wait_timeout(self.link.get_ref().left().unwrap_or_default()) {
                Ok(Some(status)) => format!("its process died ({status})"),
                _ => "its process died".to_owned(),
            },
        };
        self.child.kill().ok();
        self.child.wait().ok();
        self.death.insert(cause).clone()
    }
}

/// One registration in a kit's process.
struct Remote {
    process: Arc<Mutex<Process>>,
    index: u32,
}

impl Remote {
    /// A call about one instance.
    fn call<T>(
        &self,
        request: u8,
        instance: u64,
        fill: impl FnOnce(&mut Vec<u8>),
        read: impl FnOnce(&mut &[u8]) -> Option<T>,
    ) -> Result<T, String> {
        let fill = |out: &mut Vec<u8>| {
            self.index.put(out);
            instance.put(out);
            fill(out);
        };
        lock(&self.process).call(request, None, fill, read)
    }
}

impl Driver for Remote {
    fn is_remote(&self) -> bool {
        true
    }

    fn create(&mut self, props: &Value) -> Result<u64, String> {
        self.call(tag::CREATE, 0, |out| props.put(out), u64::take)
    }

    fn set_props(&mut self, instance: u64, props: &Value) -> Result<(), String> {
        self.call(tag::SET_PROPS, instance, |out| props.put(out), |_| Some(()))
    }

    fn destroy(&mut self, instance: u64) -> Result<(), String> {
        self.call(tag::DESTROY, instance, |_| {}, |_| Some(()))
    }

    fn save(&mut self, instance: u64) -> Result<Vec<u8>, String> {
        self.call(tag::SAVE, instance, |_| {}, Wire::take)
    }

    fn restore(&mut self, instance: u64, state: &[u8]) -> Result<(), String> {
        self.call(tag::RESTORE, instance, |out| put_slice(state, out), |_| Some(()))
    }

    fn update(&mut self, scene: &Scene, jobs: &mut [Job], host: &dyn Services) -> Result<(), String> {
        let mut process = lock(&self.process);
        let new_tracks = process.tracks.replace(scene.tracks_revision) != Some(scene.tracks_revision);
        let fill = |out: &mut Vec<u8>| {
            self.index.put(out);
            0u64.put(out);
            new_tracks.put(out);
            if new_tracks {
                put_slice(scene.tracks, out);
                put_slice(scene.samples, out);
            }
            [scene.time, scene.dt].put(out);
            put_slice(scene.targets, out);
            put_slice(scene.members, out);
            put_slice(scene.inputs, out);
            put_slice(scene.buttons, out);
            put_slice(scene.states, out);
            put_slice(scene.tugs, out);
            put_slice(scene.tags, out);
            put_slice(scene.impulses, out);
            put_slice(scene.candidates, out);
            put_slice(jobs, out);
        };
        let answers = process.call(tag::UPDATE, Some(host), fill, |body| {
            Vec::take(body).filter(|answers| answers.len() == jobs.len())
        })?;
        jobs.copy_from_slice(&answers);
        Ok(())
    }
}
