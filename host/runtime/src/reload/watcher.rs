//! The thread that notices changes, waits for them to finish, and leaves a snapshot for the next step.

use super::trail::Trail;
use super::{Scanner, Snapshot, lock};
use crate::config::shorten;
use crate::platform::{REPORTS_CLOSE, without_signals};
use camkit_core::one_line;
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Changes have finished once there has been none for this long.
const QUIET: Duration = Duration::from_millis(8);
/// A file that has broken or vanished gets this long to come right before that is believed. An editor empties or
/// moves a file as it saves, and Cargo removes a library before it writes the new one.
const GRACE: Duration = Duration::from_millis(250);
/// The longest wait for changes to finish, so that a file that never rests is still read.
const PATIENCE: Duration = Duration::from_secs(2);

enum Signal {
    Changed,
    /// A file has been written to, and is still open.
    Writing(PathBuf),
    /// That file has been closed, moved or removed.
    Written(PathBuf),
    Stop,
}

/// The host has been dropped.
struct Stopped;

pub struct Watcher {
    mailbox: Arc<Mutex<Option<Snapshot>>>,
    signals: Sender<Signal>,
    thread: Option<JoinHandle<()>>,
}

impl Watcher {
    pub fn start(scanner: Arc<Mutex<Scanner>>, latest: Snapshot) -> notify::Result<Self> {
        let (signals, inbox) = mpsc::channel();
        let trail = Arc::new(Mutex::new(Trail::default()));
        let forward = {
            let (signals, trail) = (signals.clone(), trail.clone());
            move |event| {
                interpret(event, &lock(&trail)).into_iter().for_each(|signal| drop(signals.send(signal)))
            }
        };
        // Reads raise events too, so only changes are asked for.
        let kinds =
            notify::Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let mailbox = Arc::default();
        let worker = Worker {
            system: without_signals(|| RecommendedWatcher::new(forward, kinds))?,
            watched: BTreeSet::new(),
            writing: BTreeSet::new(),
            mailbox: Arc::clone(&mailbox),
            scanner,
            inbox,
            trail,
            latest,
        };
        let thread = thread::Builder::new().name("camkit-watch".to_owned());
        let thread = without_signals(|| thread.spawn(|| drop(worker.run())))?;
        Ok(Self { mailbox, signals, thread: Some(thread) })
    }

    /// The newest snapshot, if one has been taken since the last call.
    pub fn take(&self) -> Option<Snapshot> {
        lock(&self.mailbox).take()
    }

    /// Has the thread look again, as it must once the host has turned to other files.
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

fn interpret(event: notify::Result<notify::Event>, trail: &Trail) -> Vec<Signal> {
    // An error or an overflow may have hidden anything.
    let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return vec![Signal::Changed] };
    let signal = |path| match event.kind {
        EventKind::Modify(ModifyKind::Data(_)) if REPORTS_CLOSE => Signal::Writing(path),
        EventKind::Access(AccessKind::Close(AccessMode::Write))
        | EventKind::Remove(_)
        | EventKind::Modify(ModifyKind::Name(_)) => Signal::Written(path),
        _ => Signal::Changed,
    };
    event.paths.iter().filter(|path| trail.concerns(path)).cloned().map(signal).collect()
}

struct Worker {
    scanner: Arc<Mutex<Scanner>>,
    mailbox: Arc<Mutex<Option<Snapshot>>>,
    inbox: Receiver<Signal>,
    system: RecommendedWatcher,
    trail: Arc<Mutex<Trail>>,
    watched: BTreeSet<PathBuf>,
    writing: BTreeSet<PathBuf>,
    /// The last snapshot that the host was given.
    latest: Snapshot,
}

impl Worker {
    fn run(mut self) -> Result<(), Stopped> {
        *lock(&self.trail) = Trail::of(&self.latest);
        loop {
            let began = Instant::now();
            let mut snapshot = self.scan();
            while self.doubts(&snapshot, began) && self.hear(GRACE)? {
                self.wait_for_quiet()?;
                snapshot = self.scan();
            }
            let held = lock(&self.scanner).in_use().hold();
            self.latest = snapshot.clone();
            // Dropping a snapshot may unload a library, so that happens outside the lock that a step takes.
            let unread = lock(&self.mailbox).replace(snapshot);
            drop(unread);

            // A running game will have applied it by the end of this wait.
            let has_changed = self.hear(GRACE)?;
            drop(held);
            if !has_changed {
                self.hear(Duration::MAX)?;
            }
            self.wait_for_quiet()?;
        }
    }

    /// Whether a snapshot may have caught a save halfway. A broken file is only reported, so patience with one runs
    /// out. An empty one is a good config that would clear the game, so it is believed only once it rests.
    fn doubts(&self, snapshot: &Snapshot, since: Instant) -> bool {
        snapshot.config.has_emptied_since(&self.latest.config)
            || (snapshot.is_worse_than(&self.latest) && since.elapsed() < PATIENCE)
    }

    /// Scans with the watches already in place, so that any later change raises an event.
    fn scan(&mut self) -> Snapshot {
        loop {
            self.watch();
            let snapshot = lock(&self.scanner).scan(false);
            let trail = Trail::of(&snapshot);
            if std::mem::replace(&mut *lock(&self.trail), trail.clone()) == trail
                && trail.folders().is_subset(&self.watched)
            {
                return snapshot;
            }
        }
    }

    /// Watches every folder afresh, since one may have been replaced under the same name.
    fn watch(&mut self) {
        let folders = lock(&self.trail).folders();
        for folder in self.watched.difference(&folders) {
            // The watch on a folder that was removed has gone with it.
            self.system.unwatch(folder).ok();
        }
        for folder in &folders {
            let outcome = self.system.watch(folder, RecursiveMode::NonRecursive);
            let is_innermost = || folders.iter().all(|other| other.parent() != Some(folder));
            if let Some(error) =
                outcome.err().filter(|_| is_innermost() && folder.is_dir() && !self.watched.contains(folder))
            {
                tracing::warn!("Changes in {} will not be noticed: {}", shorten(folder), one_line(error));
            }
        }
        self.watched = folders;
    }

    fn wait_for_quiet(&mut self) -> Result<(), Stopped> {
        let began = Instant::now();
        while began.elapsed() < PATIENCE && (self.hear(QUIET)? || !self.writing.is_empty()) {}
        self.writing.clear();
        Ok(())
    }

    /// Waits for one signal, and says whether it came in time.
    fn hear(&mut self, timeout: Duration) -> Result<bool, Stopped> {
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
