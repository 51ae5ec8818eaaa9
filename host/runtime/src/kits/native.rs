//! From a native library's bytes to a build.
//!
//! The bytes are checked, written under a new name in a private folder, tried in a child process, and only then
//! loaded.

use super::build::{Build, Place};
use super::copy::Original;
use super::deadline::Deadline;
use super::library::Library;
use super::probe::{self, Prober};
use super::read::read_library;
use super::remote::{self, LastTracks, Starter};
use super::{headers, isolate, tables};
use crate::platform;
use crate::reload::InUse;
use crate::scratch::Scratch;
use camkit_core::config::KitsDef;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// Whether a library is in a folder for the sake of hosts on another processor.
pub fn is_for_other_hosts(path: &Path) -> bool {
    headers::is_for_other_hosts(&path.file_name().unwrap_or_default().to_string_lossy(), || {
        read_library(path).ok()
    })
}

/// The child's side of a probe: loads a library, and answers with its kit's name or with why it is refused.
pub fn probe_here(library: &Path) -> std::io::Result<()> {
    platform::become_child();
    probe::answer(library, &serde_json::to_string(&load_here(library).map(|build| build.name))?)
}

/// Loads a library where it lies, with no precaution. It is for a child process.
pub fn load_here(path: &Path) -> Result<Build, String> {
    let library = Library::load(path, None, Default::default())?;
    Build::new(Place::Here, move || tables::open(&library))
}

/// How native libraries are loaded.
#[derive(Clone, Default)]
pub struct Native {
    prober: Option<Prober>,
    swept: Arc<OnceLock<()>>,
    /// As the running config has it.
    unload: Arc<AtomicBool>,
    tracks: LastTracks,
}

impl Native {
    pub fn new(prober: Option<Prober>) -> Self {
        let native = Self { prober, ..Self::default() };
        // camkit's own commands always clear up. A game that loads no library has no business in that folder.
        if matches!(native.prober, Some(Prober::ThisProgram)) {
            native.sweep_once();
        }
        native
    }

    /// Removes the copies that killed processes have left.
    fn sweep_once(&self) {
        self.swept.get_or_init(|| Scratch::sweep(&std::env::temp_dir()));
    }

    pub fn follow(&self, settings: &KitsDef) {
        self.unload.store(settings.unload, Ordering::Relaxed);
    }

    pub fn load(
        &self,
        path: &Path,
        bytes: Vec<u8>,
        isolates: impl Fn(&str) -> bool,
        deadline: &Arc<Deadline>,
        in_use: &InUse,
    ) -> Result<Build, String> {
        self.sweep_once();
        headers::check(&bytes)?;
        let original = Original::at(path, bytes);
        let copy = original.copy()?;
        let explain = |cause: String| original.explain(&copy, &cause);
        if let Some(program) = &self.prober
            && isolates(&program.probe(&copy.path).map_err(explain)?)
        {
            // A clone has none of the room that was set aside for reading.
            let (original, program) = (original.clone(), program.clone());
            let (deadline, in_use, tracks) = (deadline.clone(), in_use.clone(), self.tracks.clone());
            let start: Arc<Starter> =
                Arc::new(move || isolate::start(&original.copy()?, &program, &deadline, &tracks));
            return Build::new(Place::OwnProcess, move || remote::open(start.clone(), &in_use));
        }
        let library = Library::load(&copy.path, Some(copy.keep()), self.unload.clone()).map_err(explain)?;
        in_use.note(&library);
        let build = Build::new(Place::Here, move || tables::open(&library))?;
        if isolates(&build.name) {
            return Err(
                "`kits.isolate` needs a program to run it in: the game must name one with `Options::prober`"
                    .to_owned(),
            );
        }
        Ok(build)
    }
}
