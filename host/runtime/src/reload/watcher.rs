//! The thread that notices changes, waits for them to finish, and leaves a scan for the next step.

use super::events::{Events, Signal};
use super::trail::Trail;
use super::{Scan, Scanner, lock};
use crate::platform::{TELLS_OF_WRITERS, is_still_open, without_signals};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Changes have finished once there has been none for this long. Where the system cannot say that a file is still
/// being written, this wait has to outlast the writer's pauses too.
const QUIET: Duration = Duration::from_millis(if TELLS_OF_WRITERS { 3 } else { 8 });
/// A file that has broken or vanished gets this long to come right before that is believed. An editor empties or
/// moves a file as it saves, and Cargo removes a library before it writes the new one.
const GRACE: Duration = Duration::from_millis(250);
/// The longest wait for changes to finish, so that a file that never rests is still read.
const PATIENCE: Duration = Duration::from_secs(2);

/// The host has been dropped.
struct Stopped;

pub struct Watcher {
    mailbox: Arc<Mutex<Option<Scan>>>,
    signals: Sender<Signal>,
    thread: Option<JoinHandle<()>>,
}

impl Watcher {
    pub fn start(scanner: Arc<Mutex<Scanner>>, latest: Scan) -> notify::Result<Self> {
        let ((signals, inbox), mailbox) = (mpsc::channel(), Arc::default());
        let poll = latest.config.outcome.iter().find_map(|loaded| loaded.config.watch.poll_interval());
        let worker = Worker {
            events: Events::new(poll, signals.clone())?,
            writing: BTreeSet::new(),
            mailbox: Arc::clone(&mailbox),
            signals: signals.clone(),
            scanner,
            inbox,
            latest,
        };
        let thread = thread::Builder::new().name("camkit-watch".to_owned());
        let thread = without_signals(|| thread.spawn(|| drop(worker.run())))?;
        Ok(Self { mailbox, signals, thread: Some(thread) })
    }

    /// The newest scan, if one has been taken since the last call.
    pub fn take(&self) -> Option<Scan> {
        lock(&self.mailbox).take()
    }

    /// Has the thread look again, as it must once the host has taken up another config.
    pub fn refresh(&self) {
        self.signals.send(Signal::Changed).ok();
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.signals.send(Signal::Stop).ok();
        self.thread.take().map(JoinHandle::join);
    }
}

struct Worker {
    scanner: Arc<Mutex<Scanner>>,
    mailbox: Arc<Mutex<Option<Scan>>>,
    signals: Sender<Signal>,
    inbox: Receiver<Signal>,
    events: Events,
    writing: BTreeSet<PathBuf>,
    /// The last scan that the host was given.
    latest: Scan,
}

impl Worker {
    fn run(mut self) -> Result<(), Stopped> {
        self.events.follow(Trail::of(&self.latest));
        loop {
            let began = Instant::now();
            let mut scan = self.scan();
            while self.was_overtaken(began)?
                || (self.doubts(&scan, began) && (self.hear(GRACE)? || scan.has_locked_file()))
            {
                self.wait_for_quiet()?;
                scan = self.scan();
            }
            let held = lock(&self.scanner).in_use().hold();
            self.latest = scan.clone();
            // Dropping a scan may unload a library, so that happens outside the lock that a step takes.
            let unread = lock(&self.mailbox).replace(scan);
            drop(unread);

            // A running game will have applied it by the end of this wait.
            let has_changed = self.hear(GRACE)?;
            drop(held);
            if !has_changed && !self.latest.has_locked_file() {
                self.hear(Duration::MAX)?;
            }
            self.wait_for_quiet()?;
        }
    }

    /// Whether another change began during a scan, which may then have read the first half of a file as a whole one.
    fn was_overtaken(&mut self, since: Instant) -> Result<bool, Stopped> {
        self.events.flush();
        Ok(since.elapsed() < PATIENCE && self.receive(Duration::ZERO)?)
    }

    /// Whether a scan may have caught a save halfway. A broken file is only reported, so patience with one runs
    /// out. An empty one is a good config that would clear the game, so it is believed only once it rests.
    fn doubts(&self, scan: &Scan, since: Instant) -> bool {
        scan.config.has_emptied_since(&self.latest.config)
            || (scan.is_worse_than(&self.latest) && since.elapsed() < PATIENCE)
    }

    /// Scans with the watches already in place, so that any later change raises an event.
    fn scan(&mut self) -> Scan {
        loop {
            self.events.renew();
            let scan = lock(&self.scanner).scan(false);
            // A file that is empty for a moment has not stopped asking to be polled.
            if let Ok(loaded) = &scan.config.outcome
                && !scan.config.has_emptied_since(&self.latest.config)
            {
                self.poll_at(loaded.config.watch.poll_interval());
            }
            if self.events.follow(Trail::of(&scan)) {
                return scan;
            }
        }
    }

    fn poll_at(&mut self, poll: Option<Duration>) {
        if poll != self.events.poll {
            match Events::new(poll, self.signals.clone()) {
                Ok(events) => self.events = events,
                Err(error) => {
                    tracing::warn!("Files are watched as they were, since the other way fails: {error}")
                }
            }
        }
    }

    fn wait_for_quiet(&mut self) -> Result<(), Stopped> {
        let began = Instant::now();
        while began.elapsed() < PATIENCE
            && (self.hear(QUIET)? || self.writing.iter().any(|file| is_still_open(file)))
        {}
        self.writing.clear();
        Ok(())
    }

    /// Waits for one signal, and says whether it came in time. When files are polled, that includes one more look.
    fn hear(&mut self, timeout: Duration) -> Result<bool, Stopped> {
        self.receive(timeout.saturating_add(self.events.poll.unwrap_or_default()))
    }

    fn receive(&mut self, timeout: Duration) -> Result<bool, Stopped> {
        match self.inbox.recv_timeout(timeout) {
            Ok(Signal::Changed) => {}
            Ok(Signal::Writing(path)) => drop(self.writing.insert(path)),
            Ok(Signal::Written(path)) => drop(self.writing.remove(&path)),
            Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return Err(Stopped),
            Err(RecvTimeoutError::Timeout) => return Ok(false),
        }
        Ok(true)
    }
}
