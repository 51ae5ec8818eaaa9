//! Reads each level once, for as long as it stays the same.

use super::sources::Sources;
use crate::files::Files;
use crate::unread::Unread;
use camkit_core::config::Mesh;
use camkit_core::{ErrorKind, one_line};
use std::collections::HashMap;
use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

/// One reading of a level.
pub struct Level {
    pub mesh: Result<Arc<Mesh>, Unread>,
    sources: Sources,
}

impl Level {
    fn read(path: &Path, store: &Files, report: &dyn Fn(f64)) -> Self {
        let mut sources = Sources::default();
        report(0.0);
        let mesh = read(path, &mut sources, store, report).map(Arc::new);
        report(1.0);
        Self { mesh, sources }
    }

    /// Every file that it tried to read.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources.paths()
    }

    pub fn is_current(&self, store: &Files, thorough: bool) -> bool {
        self.sources.are_current(store, thorough)
    }
}

#[cfg(feature = "gltf")]
use super::gltf::read;

#[cfg(not(feature = "gltf"))]
fn read(_: &Path, _: &mut Sources, _: &Files, _: &dyn Fn(f64)) -> Result<Mesh, Unread> {
    Err(Unread::because(
        "this build of camkit reads no meshes. Build it with the Cargo feature `gltf`, or name the level in a \
        config of its own that includes the game's",
    ))
}

/// Reads a level, for a tool that draws another process's game.
pub fn read_mesh(path: &Path) -> camkit_core::Result<Arc<Mesh>> {
    Level::read(path, &Files::Disk, &|_| {}).mesh.map_err(|cause| ErrorKind::File.because(cause.to_string()))
}

type Report = dyn Fn(&str, f64) + Send + Sync;

/// Who hears how far a level's loading has got.
#[derive(Clone, Default)]
pub struct Progress(pub Option<Arc<AssertUnwindSafe<Box<Report>>>>);

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Progress")
    }
}

/// The levels that any config still holds.
pub struct Levels {
    known: HashMap<PathBuf, Weak<Level>>,
    progress: Progress,
}

impl Levels {
    pub fn new(progress: Progress) -> Self {
        Self { known: HashMap::new(), progress }
    }

    pub fn read(&mut self, path: &Path, store: &Files, thorough: bool) -> Arc<Level> {
        let known = self.known.get(path).and_then(Weak::upgrade);
        // A refusal may be down to the moment, such as a lack of memory.
        if let Some(level) = known.filter(|level| level.mesh.is_ok() && level.is_current(store, thorough)) {
            return level;
        }
        let name = store.name_of(path);
        let report = |share| self.progress.0.iter().for_each(|report| report(&name, share));
        let level = Arc::new(Level::read(path, store, &report));
        if let Ok(mesh) = &level.mesh {
            tracing::info!("Loaded {} triangles from {}", mesh.triangles().len(), one_line(&name));
            self.known.retain(|_, level| level.strong_count() > 0);
            self.known.insert(path.to_owned(), Arc::downgrade(&level));
        }
        level
    }
}
