//! Builds a kit again each time that its source is saved. The host's own watcher then finds the new library.

use super::{Purpose, Target, build, c};
use anyhow::Result;
use camkit_viewer::Notices;
use notify::event::ModifyKind;
use notify::{EventKind, RecursiveMode, Watcher};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

/// An editor's save is over once there has been no change for this long.
const QUIET: Duration = Duration::from_millis(40);

/// Watches for the rest of the run, or polls at an interval. A build's errors go to the log and to `notices`.
pub fn rebuild_on_save(folder: &Path, poll: Option<Duration>, notices: Notices) -> Result<()> {
    let (folder, (changes, inbox)) = (camkit::real_path(folder)?, mpsc::channel());
    let forward = move |event: notify::Result<notify::Event>| {
        if event.map_or(poll.is_none(), |event| matters(&event)) {
            changes.send(()).ok();
        }
    };
    let mut watcher = camkit::new_watcher(poll, forward)?;
    watch(&mut *watcher, &folder)?;

    thread::spawn(move || {
        while inbox.recv().is_ok() {
            while inbox.recv_timeout(QUIET).is_ok() {}
            tracing::info!("Building {}", camkit::one_line(folder.display()));
            let built = watch(&mut *watcher, &folder)
                .and_then(|()| build(&folder, &Target::default(), Purpose::Reload));
            let error = built.err().map(|error| format!("{error:#}"));
            match &error {
                Some(error) => tracing::error!("The last build plays on, because {error}"),
                // A build that comes out the same is no reload, so nothing else would say that an error is over.
                None => tracing::info!("Built {}", camkit::one_line(folder.display())),
            }
            notices.set(&format!("The last build of {} plays on", folder.display()), error);
        }
    });
    Ok(())
}

fn matters(event: &notify::Event) -> bool {
    // A new folder may fill with sources. One that has only been written to has an event for the file as well.
    let is_written = matches!(event.kind, EventKind::Modify(ModifyKind::Any | ModifyKind::Metadata(_)));
    let matters = |path: &Path| is_source(path) || (path.is_dir() && holds_sources(path) && !is_written);
    event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(|path| matters(path)))
}

/// What the compilers write is large and always changing, so it is not watched at all.
fn watch(watcher: &mut dyn Watcher, folder: &Path) -> Result<()> {
    watcher.watch(folder, RecursiveMode::NonRecursive)?;
    let mut inner = fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_dir() && holds_sources(path));
    Ok(inner.try_for_each(|inner| watcher.watch(&inner, RecursiveMode::Recursive))?)
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn holds_sources(folder: &Path) -> bool {
    !matches!(name_of(folder), "target" | "build") && !name_of(folder).starts_with('.')
}

fn is_source(path: &Path) -> bool {
    let name = name_of(path);
    !name.starts_with('.') && (name == "Cargo.toml" || name.ends_with(".rs") || c::is_source(path))
}
