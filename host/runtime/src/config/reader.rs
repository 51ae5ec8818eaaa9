//! Follows a config's includes, merges them, and fetches the meshes that they name.

use super::loaded::Loaded;
use super::source::Source;
use crate::files::{Contents, Files};
use crate::levels::{Level, MAX_TRIANGLES};
use crate::survey::Survey;
use camkit_core::config::{Config, FORMAT, MAX_INCLUDES, extends};
use camkit_core::json::{self, Table};
use camkit_core::{Error, check_memory, excerpt};
use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const MAX_TOTAL_BYTES: usize = 64 << 20;
const MAX_INCLUDE_DEPTH: usize = 32;

/// Where a config comes from.
#[derive(Clone)]
pub enum Root {
    File(PathBuf),
    /// A file that is read only for its kits and its document, whatever its mistakes.
    Unchecked(PathBuf),
    /// Text, whose paths are relative to the working directory. It has no kit folder unless it names one.
    Text(String),
    /// A merged document from a recording, and the files that may be read for its colliders. Those that it names
    /// itself are never opened.
    Recorded(Arc<Value>, HashMap<String, PathBuf>),
}

#[derive(Default)]
pub struct Reader {
    pub store: Files,
    loaded: Loaded,
    merged: Table,
    pub files: Vec<(PathBuf, Contents)>,
    /// Where each collider's `mesh` leads, and what has been read there.
    mesh_paths: HashMap<String, PathBuf>,
    pub levels: IndexMap<PathBuf, Arc<Level>>,
    /// The size of them all, and of their tree.
    bytes: usize,
    values: usize,
    tree_bytes: usize,
    /// The real paths of the files being read, outermost first, and of those that are done.
    open: Vec<PathBuf>,
    done: IndexSet<PathBuf>,
}

/// The keys that belong to each file alone.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Header {
    format: Option<u32>,
    include: Vec<String>,
    kits: KitsHeader,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct KitsHeader {
    folders: Option<Vec<String>>,
    untrusted: Vec<String>,
}

impl Reader {
    pub fn new(store: Files) -> Self {
        Self {
            loaded: Loaded { is_packed: store.is_packed(), ..Loaded::default() },
            store,
            ..Self::default()
        }
    }

    pub fn read(
        &mut self,
        root: &Root,
        read_level: impl FnMut(&Path) -> Arc<Level>,
    ) -> Result<Loaded, String> {
        let document = self.read_root(root)?;
        let mut loaded = std::mem::take(&mut self.loaded);
        loaded.real_paths = std::mem::take(&mut self.done);
        check_memory(self.tree_bytes, "checking this config").map_err(|error| error.to_string())?;
        if let Root::Unchecked(_) = root {
            let mut config = Config::default();
            config.kits = json::read(&document["kits"]).unwrap_or_default();
            return Ok(Loaded { config: config.into(), document, ..loaded });
        }
        match Config::read(&document).and_then(|config| self.with_meshes(config, read_level)) {
            Ok(config) => {
                let _levels = self.levels.values().cloned().collect();
                Ok(Loaded { config: config.into(), document, _levels, ..loaded })
            }
            Err(error) => {
                // Finding the line takes another tree, so this one goes unless the error may be inherited.
                let is_inherited = extends::origin(&document, error.path()).path != error.path();
                loaded.document = Some(document).filter(|_| is_inherited).unwrap_or_default();
                Err(loaded.explain(&error))
            }
        }
    }

    fn with_meshes(
        &mut self,
        mut config: Config,
        mut read_level: impl FnMut(&Path) -> Arc<Level>,
    ) -> Result<Config, Error> {
        let mut triangles = 0;
        for (name, collider) in config.world.colliders.iter_mut().filter(|(_, def)| def.mesh.is_some()) {
            let Some(path) = self.mesh_paths.get(name) else { continue };
            let refuse = |cause: String| Error::new(cause).at("mesh").at(name).at("colliders").at("world");
            let is_new = !self.levels.contains_key(path);
            let level = self.levels.entry(path.clone()).or_insert_with(|| read_level(path));
            let hint = || self.store.suggest(path, &[".glb", ".gltf"]);
            let mesh = level.mesh.clone().map_err(|cause| refuse(format!("{cause}.{}", hint())))?;
            triangles += if is_new { mesh.triangles().len() } else { 0 };
            if triangles > MAX_TRIANGLES {
                return Err(refuse(format!(
                    "a config's files are limited to {MAX_TRIANGLES} triangles in all"
                )));
            }
            collider.triangles = Some(mesh);
        }
        Ok(config)
    }

    /// Returns the merged document.
    fn read_root(&mut self, root: &Root) -> Result<Arc<Value>, String> {
        match root {
            Root::File(path) | Root::Unchecked(path) => {
                let (real, text) = self.fetch(path)?;
                self.loaded.folder = self.store.folder_of(&real);
                self.read_source(Source::new(self.store.name_of(path), &text), real, &["kits"])?;
            }
            Root::Text(text) => {
                self.loaded.folder = self.store.working_folder();
                let name = "(config text)";
                self.read_source(Source::new(name.to_owned(), text), self.loaded.folder.join(name), &[])?;
            }
            Root::Recorded(document, mesh_paths) => {
                self.mesh_paths.clone_from(mesh_paths);
                self.tree_bytes = Survey::of_json(document.to_string().as_bytes()).tree_bytes;
                return Ok(document.clone());
            }
        }
        Ok(Arc::new(std::mem::take(&mut self.merged).into()))
    }

    fn fetch(&mut self, path: &Path) -> Result<(PathBuf, String), String> {
        let contents = self.store.read(path);
        self.files.push((path.to_owned(), contents.clone()));
        self.bytes += contents.as_ref().map_or(0, |(_, text)| text.len());
        if self.bytes > MAX_TOTAL_BYTES {
            return Err(format!(
                "a config and its includes are limited to {} MiB in all",
                MAX_TOTAL_BYTES >> 20
            ));
        }
        Ok(contents?)
    }

    fn read_source(&mut self, source: Source, real: PathBuf, default_folders: &[&str]) -> Result<(), String> {
        let survey = source.survey(self.values)?;
        (self.values, self.tree_bytes) = (self.values + survey.values, self.tree_bytes + survey.tree_bytes);
        let mut document = source.parse_surveyed(survey)?;
        let Header { format, include, kits } =
            json::read(&document).map_err(|error| source.explain(&error))?;
        if let Some(format) = format.filter(|format| *format != FORMAT) {
            return Err(source.explain(
                &Error::new(format!("this camkit reads format {FORMAT}, not {format}")).at("format"),
            ));
        }

        let folder = self.store.folder_of(&real);
        self.open.push(real);
        for (index, name) in include.iter().enumerate() {
            let refuse = |cause: String| source.explain(&Error::new(cause).at(index).at("include"));
            if self.files.len() > MAX_INCLUDES {
                return Err(refuse(format!("a config is limited to {MAX_INCLUDES} includes in all")));
            }
            let path = self.store.join(&folder, name);
            let (real, text) = self
                .fetch(&path)
                .map_err(|cause| refuse(format!("{cause}.{}", self.store.suggest(&path, &[".toml"]))))?;
            if self.open.contains(&real) {
                return Err(refuse(format!(
                    "the includes form a cycle: {} is already being read",
                    self.store.name_of(&real)
                )));
            } else if self.open.len() > MAX_INCLUDE_DEPTH {
                return Err(refuse(format!("includes are limited to {MAX_INCLUDE_DEPTH} deep")));
            } else if !self.done.contains(&real) {
                self.read_source(Source::new(self.store.name_of(&path), &text), real, &[])?;
            }
        }
        self.done.extend(self.open.pop());

        let folders =
            kits.folders.unwrap_or_else(|| default_folders.iter().map(ToString::to_string).collect());
        // No library can be loaded from a pack.
        if !self.store.is_packed() {
            self.loaded
                .kit_folders
                .extend(folders.iter().chain(&kits.untrusted).map(|name| folder.join(name)));
            self.loaded.untrusted_folders.extend(kits.untrusted.iter().map(|name| folder.join(name)));
        }
        for (name, collider) in document["world"]["colliders"].as_object().into_iter().flatten() {
            self.mesh_paths
                .extend(collider["mesh"].as_str().map(|mesh| (name.clone(), self.store.join(&folder, mesh))));
        }
        let first_blend = self.merged.get("blends").and_then(Value::as_array).map_or(0, Vec::len);
        let table = document.as_object_mut().map(std::mem::take).unwrap_or_default();
        merge(&mut self.merged, table, &mut Vec::new())
            .map_err(|error| self.explain_clash(&source, &error))?;
        self.loaded.sources.push((source, first_blend));
        Ok(())
    }

    /// Shows a second definition, and says where the first one is.
    fn explain_clash(&self, source: &Source, error: &Error) -> String {
        let first = self.loaded.sources.iter().find_map(|(earlier, _)| earlier.place_of(error.path()));
        let cause = first.map_or_else(|| error.to_string(), |first| format!("{error}: here, and in {first}"));
        source.render(&cause, source.locate(error.path()).1)
    }
}

/// Merges a file into those before it. The tables that hold definitions merge, and a definition never does.
fn merge(into: &mut Table, from: Table, path: &mut Vec<String>) -> Result<(), Error> {
    for (key, value) in from {
        let Some(held) = into.get_mut(&key) else {
            into.insert(key, value);
            continue;
        };
        path.push(key.clone());
        match (path.iter().map(String::as_str).collect::<Vec<_>>().as_slice(), held, value) {
            (["format"], ..) => {}
            (
                ["blends" | "include"] | ["kits", "folders" | "untrusted"],
                Value::Array(held),
                Value::Array(more),
            ) => held.extend(more),
            ([_] | ["level" | "world", _], Value::Object(held), Value::Object(more)) => {
                merge(held, more, path).map_err(|error| error.at(&key))?;
            }
            _ => return Err(Error::new(format!("`{}` is defined twice", excerpt(&key))).at(&key)),
        }
        path.pop();
    }
    Ok(())
}
