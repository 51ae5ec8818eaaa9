//! News of changes to files: from the system, or from looking at them in turn.

use super::lock;
use super::trail::Trail;
use crate::paths::shorten;
use crate::platform::without_signals;
use camkit_core::one_line;
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{
    EventHandler, EventKind, EventKindMask, PollWatcher, RecommendedWatcher, RecursiveMode, Watcher,
};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub enum Signal {
    Changed,
    /// A file has been written to, and may still be open.
    Writing(PathBuf),
    /// That file has been closed, moved or removed.
    Written(PathBuf),
    Stop,
}

/// A watcher that takes the system's events, or that polls at an interval.
pub fn new_watcher(
    poll: Option<Duration>,
    handler: impl EventHandler,
) -> notify::Result<Box<dyn Watcher + Send>> {
    // Reads raise events too, so only changes are asked for.
    let config =
        notify::Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
    without_signals(|| match poll {
        // A link that leads nowhere would be an error at every look.
        Some(interval) => {
            PollWatcher::new(handler, config.with_poll_interval(interval).with_follow_symlinks(false))
                .map(|watcher| Box::new(watcher) as _)
        }
        None => RecommendedWatcher::new(handler, config).map(|watcher| Box::new(watcher) as _),
    })
}

/// Sends a signal for each change on a trail.
pub struct Events {
    pub poll: Option<Duration>,
    watcher: Box<dyn Watcher + Send>,
    trail: Arc<Mutex<Trail>>,
    watched: BTreeSet<PathBuf>,
}

impl Events {
    pub fn new(poll: Option<Duration>, signals: Sender<Signal>) -> notify::Result<Self> {
        let trail = Arc::<Mutex<Trail>>::default();
        let followed = trail.clone();
        let forward = move |event| {
            let news = interpret(event, &lock(&followed), poll.is_some());
            news.into_iter().for_each(|signal| drop(signals.send(signal)));
        };
        Ok(Self { poll, watcher: new_watcher(poll, forward)?, trail, watched: BTreeSet::new() })
    }

    /// Turns to this trail, and returns whether it was all being watched already.
    pub fn follow(&mut self, trail: Trail) -> bool {
        let was_watched = trail.folders(self.poll.is_some()).is_subset(&self.watched);
        std::mem::replace(&mut *lock(&self.trail), trail.clone()) == trail && was_watched
    }

    /// Has the signals sent for all that has happened so far. Only notify's inotify thread can be made to: it hands on
    /// its events before it adds a watch.
    pub fn flush(&mut self) {
        if let Some(folder) =
            self.watched.first().filter(|_| cfg!(target_os = "linux") && self.poll.is_none())
        {
            self.watcher.watch(folder, RecursiveMode::NonRecursive).ok();
        }
    }

    /// Watches every folder afresh, since one may have been replaced under the same name.
    pub fn renew(&mut self) {
        let folders = lock(&self.trail).folders(self.poll.is_some());
        for folder in self.watched.difference(&folders) {
            // The watch on a folder that was removed has gone with it.
            self.watcher.unwatch(folder).ok();
        }
        for folder in &folders {
            let outcome = self.watcher.watch(folder, RecursiveMode::NonRecursive);
            let is_innermost = || folders.iter().all(|other| other.parent() != Some(folder));
            if let Some(error) =
                outcome.err().filter(|_| is_innermost() && folder.is_dir() && !self.watched.contains(folder))
            {
                let (folder, error) = (shorten(folder), one_line(error));
                tracing::warn!("Changes in {folder} will not be noticed: {error}. `watch.poll` may serve");
            }
        }
        self.watched = folders;
    }
}

fn interpret(event: notify::Result<notify::Event>, trail: &Trail, polls: bool) -> Vec<Signal> {
    let event = match event {
        Ok(event) if !event.need_rescan() => event,
        // Each look meets any file that it may not ask about again.
        Err(error) if polls && !error.paths.iter().any(|path| trail.concerns(path)) => return Vec::new(),
        // An error or an overflow may have hidden anything.
        _ => return vec![Signal::Changed],
    };
    let signal = |path: &PathBuf| match event.kind {
        // Windows reports this of a folder whenever anything comes or goes in it.
        EventKind::Modify(ModifyKind::Any) if path.is_dir() => None,
        EventKind::Modify(ModifyKind::Data(_) | ModifyKind::Any) if !polls => {
            Some(Signal::Writing(path.clone()))
        }
        EventKind::Access(AccessKind::Close(AccessMode::Write))
        | EventKind::Remove(_)
        | EventKind::Modify(ModifyKind::Name(_)) => Some(Signal::Written(path.clone())),
        _ => Some(Signal::Changed),
    };
    event.paths.iter().filter(|path| trail.concerns(path)).filter_map(signal).collect()
}
