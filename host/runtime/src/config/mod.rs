//! Reads a config and its includes, and merges them into one.

mod changes;
mod files;
mod packed_path;
mod save;
mod source;
mod survey;

pub use changes::changes;
pub use files::Files;
pub use survey::{MAX_VALUES, Survey};

use camkit_core::config::extends::{self, Origin};
use camkit_core::config::{Config, FORMAT, MAX_INCLUDES};
use camkit_core::json::{self, Table};
use camkit_core::{Error, Key, check_memory, excerpt};
use files::Contents;
use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::Value;
use source::Source;
use std::collections::HashSet;
use std::ops::Range;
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
    /// A merged document from a recording. The files and folders that it names are never opened.
    Recorded(Arc<Value>),
}

/// A config that is sound in itself. Whether it fits the registered types is a later question.
#[derive(Default)]
pub struct Loaded {
    pub config: Arc<Config>,
    /// The merged files.
    pub document: Arc<Value>,
    pub kit_folders: Vec<PathBuf>,
    /// The root file's folder.
    pub folder: PathBuf,
    /// Each file, after those that it includes, with the index of its first blend.
    sources: Vec<(Source, usize)>,
    /// Where each of those really is.
    real_paths: IndexSet<PathBuf>,
    /// Whether the game read them, so that none is on disk.
    is_packed: bool,
}

impl Loaded {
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

/// One reading of a config, and what each of its files then held.
#[derive(Clone)]
pub struct Reading {
    pub outcome: Result<Arc<Loaded>, Arc<str>>,
    files: Arc<[(PathBuf, Contents)]>,
    store: Files,
}

impl Reading {
    pub fn of(root: &Root, store: &Files) -> Self {
        let mut reader = Reader { store: store.clone(), ..Reader::default() };
        reader.loaded.is_packed = store.is_packed();
        let outcome = reader.read_root(root).and_then(|document| {
            let mut loaded = std::mem::take(&mut reader.loaded);
            loaded.real_paths = std::mem::take(&mut reader.done);
            check_memory(reader.tree_bytes, "checking this config").map_err(|error| error.to_string())?;
            if let Root::Unchecked(_) = root {
                let mut config = Config::default();
                config.kits = json::read(&document["kits"]).unwrap_or_default();
                return Ok(Arc::new(Loaded { config: config.into(), document, ..loaded }));
            }
            match Config::read(&document) {
                Ok(config) => Ok(Arc::new(Loaded { config: config.into(), document, ..loaded })),
                Err(error) => {
                    // Finding the line takes another tree, so this one goes unless the error may be inherited.
                    let is_inherited = extends::origin(&document, error.path()).path != error.path();
                    loaded.document = Some(document).filter(|_| is_inherited).unwrap_or_default();
                    Err(loaded.explain(&error))
                }
            }
        });
        Self { outcome: outcome.map_err(Arc::from), files: reader.files.into(), store: reader.store }
    }

    /// Whether reading again would give the same.
    pub fn is_current(&self) -> bool {
        self.files.iter().all(|(path, contents)| self.store.read(path) == *contents)
    }

    /// Whether it is the very reading that `other` is.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.files, &other.files)
    }

    /// Whether a file is empty that was not so in `earlier`, as one is for a moment while it is saved.
    pub fn has_emptied_since(&self, earlier: &Self) -> bool {
        let were_empty: HashSet<_> = earlier.empty_files().collect();
        self.empty_files().any(|path| !were_empty.contains(path))
    }

    fn empty_files(&self) -> impl Iterator<Item = &PathBuf> {
        let is_empty = |contents: &Contents| contents.as_ref().is_ok_and(|(_, text)| text.is_empty());
        self.files.iter().filter(move |(_, contents)| is_empty(contents)).map(|(path, _)| path)
    }

    pub fn has_locked_file(&self) -> bool {
        !self.store.is_packed()
            && self.files.iter().any(|(_, contents)| contents.as_ref().is_err_and(|unread| unread.is_locked))
    }

    /// Every file on disk that it tried to read.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().map(|(path, _)| path).filter(|_| !self.store.is_packed())
    }
}

#[derive(Default)]
struct Reader {
    store: Files,
    loaded: Loaded,
    merged: Table,
    files: Vec<(PathBuf, Contents)>,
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
struct KitsHeader {
    folders: Option<Vec<String>>,
}

impl Reader {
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
            Root::Recorded(document) => {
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
                .map_err(|cause| refuse(format!("{cause}.{}", self.store.suggest(&path))))?;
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
            self.loaded.kit_folders.extend(folders.iter().map(|name| folder.join(name)));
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
            (["blends" | "include"] | ["kits", "folders"], Value::Array(held), Value::Array(more)) => {
                held.extend(more)
            }
            ([_] | ["level" | "world", _], Value::Object(held), Value::Object(more)) => {
                merge(held, more, path).map_err(|error| error.at(&key))?;
            }
            _ => return Err(Error::new(format!("`{}` is defined twice", excerpt(&key))).at(&key)),
        }
        path.pop();
    }
    Ok(())
}
