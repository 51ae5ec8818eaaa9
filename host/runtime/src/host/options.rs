//! How a host is set up.

use crate::files::Files;
#[cfg(feature = "load-kits")]
use crate::kits::probe::Prober;
use crate::kits::{Loader, Native};
use crate::levels::Progress;
use crate::paths::absolute;
use std::io;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How a [`Host`](crate::Host) treats its files.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) kit_sources: Vec<PathBuf>,
    pub(super) no_watch: bool,
    pub(super) files: Files,
    pub(super) progress: Progress,
    #[cfg(feature = "load-kits")]
    prober: Option<Prober>,
}

impl Options {
    /// Adds a folder of kits, or a single library, to those that the config names.
    pub fn kits(mut self, path: impl AsRef<Path>) -> Self {
        self.kit_sources.push(absolute(path.as_ref()));
        self
    }

    /// Whether a thread watches the files, which is the default in a build with the `watch` feature. Without it,
    /// only [`Host::reload`](crate::Host::reload) looks at them.
    pub fn watch(self, watch: bool) -> Self {
        Self { no_watch: !watch, ..self }
    }

    /// Has the game read every config, include and mesh, as it must when they are packed among its assets. `read` gets the
    /// path that was given to [`Host::load`](crate::Host::load), and each include's joined to its file's folder unless it has
    /// a root such as `res://`. Each comes with `/` for `\`, and with `.` and `..` resolved. It is called only inside the
    /// game's own load or a [`Host::reload`](crate::Host::reload).
    ///
    /// Nothing on disk is then read or watched for a config, so its `kits.folders` are passed over, and
    /// [`Host::save_props`](crate::Host::save_props) is refused. The folders of [`kits`](Self::kits) are still searched.
    pub fn packed_files(self, read: impl Fn(&str) -> io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self { files: Files::packed(Box::new(read)), ..self }
    }

    /// `report` hears a level's name and the share of it that has loaded, from 0 to 1, on the thread that loads it.
    #[doc(hidden)]
    pub fn on_progress(self, report: impl Fn(&str, f64) + Send + Sync + 'static) -> Self {
        Self { progress: Progress(Some(Arc::new(AssertUnwindSafe(Box::new(report))))), ..self }
    }

    #[cfg(not(feature = "load-kits"))]
    pub(super) fn loader(&self) -> Loader {
        Loader::new(Native::default())
    }
}

#[cfg(feature = "load-kits")]
impl Options {
    /// Names a `camkit` binary of this version, in which each library is tried before it is loaded here, and in
    /// which isolated kits run. Without one, a library that crashes as it loads takes the game with it.
    pub fn prober(self, camkit: impl Into<PathBuf>) -> Self {
        let camkit = camkit.into();
        // A bare name is looked up on the path. Any other must outlast a change of working directory.
        let program = if camkit.components().count() > 1 { absolute(&camkit) } else { camkit };
        Self { prober: Some(Prober::Program(program)), ..self }
    }

    #[doc(hidden)]
    pub fn probe_with_this_program(self) -> Self {
        Self { prober: Some(Prober::ThisProgram), ..self }
    }

    pub(super) fn loader(&self) -> Loader {
        Loader::new(Native::new(self.prober.clone()))
    }
}
