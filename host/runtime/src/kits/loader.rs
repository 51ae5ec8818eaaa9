//! From a library's bytes to a kit that the manager can run.
//!
//! The bytes are checked, written under a new name in a private folder, tried in a child process, and only then
//! loaded.

use super::copy::Original;
use super::headers;
use super::isolate::{self, Deadline};
use super::library::Library;
use super::probe::{self, Prober};
pub use super::read::read_library;
use super::tables;
use crate::platform;
use crate::reload::{InUse, lock};
use crate::scratch::Scratch;
use camkit_api::Kit;
use camkit_api::driver::Declaration;
use camkit_core::config::KitsDef;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

/// Whether a library is in a folder for the sake of hosts on another processor.
pub fn is_for_other_hosts(path: &Path) -> bool {
    headers::is_for_other_hosts(&path.file_name().unwrap_or_default().to_string_lossy(), || {
        read_library(path).ok()
    })
}

/// The child's side of a probe: loads a library, and answers with its kit's name or with why it is refused.
pub fn probe_here(library: &Path) -> std::io::Result<()> {
    platform::become_child();
    probe::answer(library, &serde_json::to_string(&Build::load_here(library).map(|build| build.name))?)
}

/// One build of a kit, loaded and checked.
pub struct Build {
    pub name: String,
    pub declarations: Vec<Arc<Declaration>>,
    code: Code,
    /// The kit as it was opened for its checks, so that no step waits for it to start.
    spare: Mutex<Option<Kit>>,
}

enum Code {
    Here(Arc<Library>),
    Isolated { original: Arc<Original>, program: Prober, loader: Loader },
}

/// How libraries are loaded.
#[derive(Clone, Default)]
pub struct Loader {
    prober: Option<Prober>,
    pub in_use: InUse,
    swept: Arc<OnceLock<()>>,
    // These two are as the running config has them.
    unload: Arc<AtomicBool>,
    deadline: Arc<Deadline>,
}

impl Loader {
    pub fn new(prober: Option<Prober>) -> Self {
        let loader = Self { prober, ..Self::default() };
        loader.follow(&KitsDef::default());
        // camkit's own commands always clear up. A game that loads no library has no business in that folder.
        if matches!(loader.prober, Some(Prober::ThisProgram)) {
            loader.sweep_once();
        }
        loader
    }

    /// Removes the copies that killed processes have left.
    fn sweep_once(&self) {
        self.swept.get_or_init(|| Scratch::sweep(&std::env::temp_dir()));
    }

    pub fn follow(&self, settings: &KitsDef) {
        self.unload.store(settings.unload, Ordering::Relaxed);
        self.deadline.set(settings.deadline);
    }

    /// Runs a step, in which isolated kits share one deadline.
    pub fn during_step<T>(&self, step: impl FnOnce() -> T) -> T {
        self.deadline.during(step)
    }

    /// Loads the bytes that were read from a path. `isolates` says whether the kit of a name is to run in a process of
    /// its own.
    pub fn load(
        &self,
        path: &Path,
        bytes: Vec<u8>,
        isolates: impl Fn(&str) -> bool,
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
            let (original, program, loader) = (Arc::new(original.clone()), program.clone(), self.clone());
            return Build::new(Code::Isolated { original, program, loader });
        }
        let library = Library::load(&copy.path, Some(copy.keep()), self.unload.clone()).map_err(explain)?;
        self.in_use.note(&library);
        let build = Build::new(Code::Here(library))?;
        if isolates(&build.name) {
            return Err(
                "`kits.isolate` needs a program to run it in: the game must name one with `Options::prober`"
                    .to_owned(),
            );
        }
        Ok(build)
    }
}

impl Code {
    fn open(&self) -> Result<Kit, String> {
        match self {
            Self::Here(library) => tables::open(library),
            Self::Isolated { original, program, loader } => {
                let (original, program, deadline) =
                    (original.clone(), program.clone(), loader.deadline.clone());
                let start = move || isolate::start(&original.copy()?, &program, &deadline);
                isolate::open(Arc::new(start), &loader.in_use)
            }
        }
    }
}

impl Build {
    /// Loads a library where it lies, with no precaution. It is for a child process.
    pub fn load_here(library: &Path) -> Result<Self, String> {
        Self::new(Code::Here(Library::load(library, None, Default::default())?))
    }

    fn new(code: Code) -> Result<Self, String> {
        let kit = code.open()?;
        let declarations: Vec<_> =
            kit.registrations.iter().map(|registration| Arc::new(registration.declaration.clone())).collect();
        let name = kit.manifest.name.clone();
        camkit_core::check_kit(&name, declarations.iter().map(Arc::as_ref))
            .map_err(|error| error.to_string())?;
        Ok(Self { name, declarations, code, spare: Mutex::new(Some(kit)) })
    }

    pub fn is_isolated(&self) -> bool {
        matches!(self.code, Code::Isolated { .. })
    }

    /// Starts the kit. It closes when its last registration is dropped.
    pub fn open(&self) -> Result<Kit, String> {
        if let Some(spare) = lock(&self.spare).take() {
            return Ok(spare);
        }
        let kit = self.code.open()?;
        let declared = kit.registrations.iter().map(|registration| &registration.declaration);
        let same = declared.eq(self.declarations.iter().map(Arc::as_ref));
        if same { Ok(kit) } else { Err("it declares other types each time that it is opened".to_owned()) }
    }
}
