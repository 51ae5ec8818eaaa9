//! A config that has been read, and the way back from its keys to its files.

use super::source::Source;
use crate::levels::Level;
use camkit_core::config::Config;
use camkit_core::config::extends::{self, Origin};
use camkit_core::{Error, Key, Result, excerpt};
use indexmap::IndexSet;
use serde_json::Value;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// A config that is sound in itself. Whether it fits the registered types is a later question.
#[derive(Default)]
pub struct Loaded {
    pub config: Arc<Config>,
    /// The merged files.
    pub document: Arc<Value>,
    pub kit_folders: Vec<PathBuf>,
    /// Those of them from which only sandboxed kits load.
    pub untrusted_folders: Vec<PathBuf>,
    /// The root file's folder.
    pub folder: PathBuf,
    /// Each file, after those that it includes, with the index of its first blend.
    pub(super) sources: Vec<(Source, usize)>,
    /// Where each of those really is.
    pub(super) real_paths: IndexSet<PathBuf>,
    /// Whether the game read them, so that none is on disk.
    pub(super) is_packed: bool,
    /// The files of its meshes. While it is in use, none that stays the same is read again.
    pub(super) _levels: Vec<Arc<Level>>,
}

impl Loaded {
    /// The config that another document makes, with this one's meshes.
    pub fn variant(&self, document: &Value) -> Result<Config> {
        let mut config = Config::read(document)?;
        for (name, collider) in &mut config.world.colliders {
            let own = self.config.world.colliders.get(name).filter(|own| own.mesh == collider.mesh);
            collider.triangles = own.and_then(|own| own.triangles.clone());
        }
        Ok(config)
    }

    /// An error in the merged config, with the file and line that it concerns.
    pub fn explain(&self, error: &Error) -> String {
        let Origin { path, heir } = extends::origin(&self.document, error.path());
        let Some((source, span)) = self.locate(&path) else { return error.to_string() };
        let mut message = source.render(&error.to_string(), span);
        if let Some(heir) = heir {
            // A camera that a rig has only by extending another is written nowhere.
            let place =
                [&heir[..], &heir[..2]].into_iter().find_map(|keys| self.locate(keys)?.0.place_of(keys));
            let [setter, camera] =
                [&path[..if path[0] == "presets".into() { 2 } else { 4 }], &heir].map(dotted);
            let place = place.map(|place| format!(", at {place},")).unwrap_or_default();
            message +=
                &format!("\nnote: `{setter}` sets this, and the camera `{camera}`{place} gets it from there");
        }
        message
    }

    /// The file that has the most of some keys, and the place of the last of those.
    fn locate(&self, path: &[Key]) -> Option<(&Source, Range<usize>)> {
        let mut path = path.to_vec();
        let sources = match path.as_mut_slice() {
            [Key::Name(table), Key::Index(index), ..] if table == "blends" => {
                let holder = self.sources.iter().rfind(|(_, first)| first <= index);
                holder.inspect(|(_, first)| *index -= first).map_or(&[][..], std::slice::from_ref)
            }
            _ => &self.sources,
        };
        let places = sources.iter().map(|(source, _)| (source, source.locate(&path)));
        places.max_by_key(|(_, (depth, _))| *depth).map(|(source, (_, span))| (source, span))
    }
}

fn dotted(path: &[Key]) -> String {
    let names =
        path.iter().filter_map(|key| if let Key::Name(name) = key { Some(excerpt(name)) } else { None });
    Vec::from_iter(names).join(".")
}
