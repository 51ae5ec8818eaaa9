//! Runs a kit in a process of its own. This contains accidents, not malice: the process has all the host's rights.
//!
//! Time for which a debugger holds either end does not count. So a wait is cut into slices: after each, this asks whether
//! the child is being debugged, and one that ends far too late shows that the host itself was held.

use super::copy::PrivateCopy;
use super::deadline::Deadline;
use super::library::Library;
use super::probe::Prober;
use super::remote::{Conversation, LastTracks, Link, Started, Stopwatch};
use super::tables;
use crate::platform::{self, Child, Stream};
use crate::scratch::Scratch;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// The longest single wait.
const SLICE: Duration = Duration::from_millis(50);
/// What it counts as when the host is held. It is something, so that even a kit which asks slow questions for ever runs out.
const HELD_COST: Duration = Duration::from_millis(1);
/// How long a process may take to close, and to flush what it has printed.
const CLOSE_LIMIT: Duration = Duration::from_millis(50);
/// How long one that has crashed may take to write its core.
const DUMP_LIMIT: Duration = Duration::from_secs(5);

/// The child's side: serves a library until the host goes. `channel` is what this process was given as its stdout.
pub fn host_kit(library: &Path, channel: File) -> io::Result<()> {
    platform::become_child();
    let kit = Library::load(library, None, Default::default()).and_then(|library| tables::open(&library));
    camkit_api::wire::serve(kit, &channel)
}

/// Starts a process for a library.
pub fn start(
    library: &PrivateCopy,
    program: &Prober,
    deadline: &Arc<Deadline>,
    tracks: &LastTracks,
) -> Result<Started, String> {
    let spawn = || {
        let (ours, theirs) = platform::link()?;
        io::Result::Ok((program.spawn("host-kit", &library.path, &[], Some(theirs), None)?, ours))
    };
    let (child, channel) = spawn().map_err(|error| format!("its process cannot be started: {error}"))?;
    let (copy, watch) = (library.keep(), Stopwatch::new(HELD_COST));
    let process = Process { child, channel, copy, deadline: deadline.clone(), watch, has_started: false };
    let Started(mut conversation, manifest, declarations) =
        Conversation::start(Box::new(process), deadline.clone())?;
    if !declarations.is_empty() {
        conversation.share_tracks(tracks);
    }
    Ok(Started(conversation, manifest, declarations))
}

struct Process {
    child: Child,
    channel: Stream,
    /// It is dropped after the child, which has let go of it by then.
    copy: Arc<Scratch>,
    deadline: Arc<Deadline>,
    watch: Stopwatch,
    has_started: bool,
}

impl Drop for Process {
    fn drop(&mut self) {
        // The end of its requests tells it to close the kit.
        self.channel.shutdown(std::net::Shutdown::Write).ok();
        self.child.wait(self.deadline.allowance().min(CLOSE_LIMIT));
    }
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WouldBlock)
}

impl Link for Process {
    fn begin(&mut self, allowance: Duration, _: Option<usize>) {
        self.watch.allow(allowance);
        // It loads on any core.
        if std::mem::replace(&mut self.has_started, true) {
            self.child.draw_to_this_core();
        }
    }

    fn spent(&mut self) -> Duration {
        self.watch.spent()
    }

    fn stop(&mut self, error: &io::Error, limit: Duration) -> String {
        // To kill it now would cut its core short.
        let is_dumping = self.child.is_dumping_core();
        let cause = if is_timeout(error) && !is_dumping {
            format!("it ran past its share of the deadline of {limit:?}, so its process was stopped")
        } else if matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::FileTooLarge) {
            "its process sent nonsense, and was stopped".to_owned()
        } else {
            let ending = self.child.wait(if is_dumping { DUMP_LIMIT } else { self.watch.left() });
            if ending.is_some_and(|ending| ending.left_a_core()) {
                self.copy.spare();
            }
            format!("its process died{}", ending.map(|ending| ending.to_string()).unwrap_or_default())
        };
        self.child.kill();
        cause
    }

    fn process(&self) -> Option<u32> {
        Some(self.child.id())
    }
}

impl Process {
    /// What is left, unless that is nothing.
    fn time_to_wait(&mut self, has_waited: bool) -> io::Result<Duration> {
        let mut left = self.watch.left();
        if (has_waited || left.is_zero()) && self.child.is_debugged() {
            self.watch.allow(self.watch.allowance);
            left = self.watch.allowance.max(HELD_COST);
        }
        if left.is_zero() { Err(ErrorKind::TimedOut.into()) } else { Ok(left) }
    }

    /// Tries for a slice at a time, until something comes of it or the time is up.
    fn in_slices(
        &mut self,
        mut act: impl FnMut(&mut Stream, Duration) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let mut has_waited = false;
        loop {
            let slice = self.time_to_wait(has_waited)?.min(SLICE);
            match act(&mut self.channel, slice) {
                Err(error) if is_timeout(&error) => has_waited = true,
                outcome => return outcome,
            }
        }
    }
}

impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.in_slices(|channel, limit| {
            channel.set_read_timeout(Some(limit)).and_then(|()| channel.read(buffer))
        })
    }
}

impl Write for Process {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let write = |channel: &mut Stream, limit| {
            channel.set_write_timeout(Some(limit)).and_then(|()| channel.write(bytes))
        };
        if platform::RESUMES_WRITES {
            return self.in_slices(write);
        }
        let left = self.time_to_wait(false)?;
        let outcome = write(&mut self.channel, left);
        // This wait was no slice, so its length shows nothing of the host.
        self.watch.count_wait();
        outcome
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
