//! From a library's bytes to a kit that the manager can run.
//!
//! The bytes are checked, written under a new name in a private folder, tried in a child process, and only then
//! loaded. A library that is overwritten while mapped kills the process, and one opened again under its old name
//! silently runs the old code; the private copy avoids both.

mod driver;
mod headers;
mod layout;
mod library;
pub mod probe;

use crate::platform;
use camkit_api::Kit;
use camkit_api::driver::Declaration;
use library::Library;
use probe::Prober;
use std::ffi::OsStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// One build of a kit, loaded and checked.
pub struct Build {
    pub name: String,
    pub declarations: Vec<Declaration>,
    library: Arc<Library>,
}

/// How libraries are loaded.
#[derive(Clone, Default)]
pub struct Loader {
    pub prober: Option<Prober>,
    /// `kits.unload`, as the running config has it.
    pub unload: Arc<AtomicBool>,
}

impl Loader {
    pub fn load(&self, file_name: &OsStr, bytes: &[u8]) -> Result<Build, String> {
        headers::check(bytes)?;
        let no_copy = |error| format!("it cannot be copied to a temporary folder: {error}");
        let folder = tempfile::Builder::new().prefix("camkit-").rand_bytes(12).tempdir().map_err(no_copy)?;
        let copy = folder.path().join(file_name);
        std::fs::write(&copy, bytes).map_err(no_copy)?;
        // The system's messages name the copy, which means nothing to the reader.
        let hide_copy = |cause: String| cause.replace(&format!("{}: ", copy.display()), "");
        if let Some(prober) = &self.prober {
            prober.probe(&copy).map_err(hide_copy)?;
        }
        let folder = Some(folder);
        let (kept, _deleted) = if platform::DELETES_LOADED_FILES { (None, folder) } else { (folder, None) };
        Build::new(Library::load(&copy, kept, self.unload.clone()).map_err(hide_copy)?)
    }
}

impl Build {
    fn new(library: Arc<Library>) -> Result<Self, String> {
        let kit = library.open()?;
        let declarations: Vec<_> =
            kit.registrations.into_iter().map(|registration| registration.declaration).collect();
        camkit_core::check_kit(&kit.manifest.name, &declarations).map_err(|error| error.to_string())?;
        Ok(Self { name: kit.manifest.name, declarations, library })
    }

    /// Starts the kit. It closes when its last registration is dropped.
    pub fn open(&self) -> Result<Kit, String> {
        let kit = self.library.open()?;
        let same =
            kit.registrations.iter().map(|registration| &registration.declaration).eq(&self.declarations);
        if same { Ok(kit) } else { Err("it declares other types each time that it is opened".to_owned()) }
    }
}
