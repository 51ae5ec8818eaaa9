//! Reads the config and the kit folders as they are now. All the slow work of a reload is here.

use super::trust::{self, Untrusted};
use super::{Edit, InUse, lock};
use crate::config::{Loaded, Reading, Root};
use crate::files::Files;
use crate::fingerprint::Fingerprint;
use crate::kits::{Build, Loader, Place, is_sandboxed, libraries_in, library_names_in, read_library};
use crate::levels::Levels;
use camkit_core::config::Isolate;
use indexmap::IndexSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

/// What the scanner is told of the running config.
#[derive(Clone, Default)]
pub struct InForce {
    pub config: Weak<Loaded>,
    /// Its kit sources, and the host's own.
    pub kit_sources: Vec<PathBuf>,
}

/// The files at one moment.
#[derive(Clone)]
pub struct Scan {
    /// Later scans have higher numbers.
    pub serial: u64,
    pub config: Reading,
    /// How that differs from the config that was running, if the log would show it.
    pub edit: Option<Edit>,
    /// The folders, or single files, that were searched for kits.
    pub kit_sources: IndexSet<PathBuf>,
    /// In file-name order.
    pub libraries: Vec<Found>,
    /// Their paths, and those that lead to no file now, as a link does after a clean.
    pub library_paths: Vec<PathBuf>,
}

/// A file that is a library by its name.
#[derive(Clone)]
pub struct Found {
    /// Which of the kit sources it is in.
    pub source: PathBuf,
    pub path: PathBuf,
    /// Of its bytes, if they could be read.
    pub hash: Option<blake3::Hash>,
    pub build: Result<Arc<Build>, String>,
    pub is_untrusted: bool,
    /// It has none while another program keeps it from being read.
    fingerprint: Option<Fingerprint>,
}

impl Found {
    pub fn place(&self) -> Option<Place> {
        self.build.as_ref().ok().map(|build| build.place)
    }

    pub fn suits(&self, isolate: &Isolate) -> bool {
        self.build.as_ref().is_ok_and(|build| build.suits(isolate))
    }

    /// Whether it is native code in an untrusted folder.
    pub fn is_barred(&self) -> bool {
        self.is_untrusted && !is_sandboxed(&self.path)
    }
}

impl Scan {
    /// Whether another program kept a file from being read. Nothing tells when it lets go.
    pub fn has_locked_file(&self) -> bool {
        self.config.has_locked_file() || self.libraries.iter().any(|found| found.fingerprint.is_none())
    }

    /// Whether something has broken or vanished since `earlier`, as it briefly does during a save or a build.
    pub fn is_worse_than(&self, earlier: &Self) -> bool {
        let at = |scan: &Self, path: &Path| {
            scan.libraries.iter().find(|found| found.path == path).map(|found| found.hash)
        };
        (self.config.outcome.is_err() && !self.config.is(&earlier.config))
            || self.config.has_emptied_since(&earlier.config)
            || earlier.libraries.iter().any(|found| at(self, &found.path).is_none())
            || self
                .libraries
                .iter()
                .any(|found| found.build.is_err() && at(earlier, &found.path) != Some(found.hash))
    }
}

pub struct Scanner {
    root: Root,
    files: Files,
    levels: Levels,
    in_force: Arc<Mutex<InForce>>,
    loader: Loader,
    /// As the last config that could be read has it.
    isolate: Isolate,
    pub untrusted: Untrusted,
    config: Option<Reading>,
    libraries: Vec<Found>,
    serial: u64,
}

impl Scanner {
    pub fn new(files: Files, levels: Levels, loader: Loader, in_force: Arc<Mutex<InForce>>) -> Self {
        Self {
            root: Root::Text(String::new()),
            files,
            levels,
            in_force,
            loader,
            isolate: Isolate::default(),
            untrusted: Untrusted::default(),
            config: None,
            libraries: Vec::new(),
            serial: 0,
        }
    }

    /// Turns to another config, and returns what [`switch_back`](Self::switch_back) needs to undo that.
    pub fn switch_to(&mut self, root: Root) -> (Root, Option<Reading>) {
        (std::mem::replace(&mut self.root, root), self.config.take())
    }

    pub fn switch_back(&mut self, last: (Root, Option<Reading>)) {
        (self.root, self.config) = last;
    }

    /// A thorough scan that looks at packed files too. Only the game's own call may ask for one, since the game's reader
    /// is promised that no thread of camkit's will call it.
    pub fn scan_for_game(&mut self) -> Scan {
        self.config.take_if(|reading| self.files.is_packed() && !reading.is_current(true));
        self.scan(true)
    }

    /// With `thorough`, it reads even the libraries and levels whose size and times are unchanged.
    pub fn scan(&mut self, thorough: bool) -> Scan {
        let is_current = |reading: &Reading| self.files.is_packed() || reading.is_current(thorough);
        let config = self.config.take().filter(is_current).unwrap_or_else(|| self.read_config(thorough));
        let running = lock(&self.in_force).clone();
        let edit = config.outcome.iter().find_map(|new| Edit::between(&running.config.upgrade()?, new));
        let mut kit_sources: IndexSet<_> =
            config.outcome.iter().flat_map(|loaded| loaded.kit_folders.clone()).collect();
        // These are searched even while the file names others, since that edit may be refused.
        kit_sources.extend(running.kit_sources);

        if let Some(isolate) =
            config.outcome.iter().map(|loaded| &loaded.config.kits.isolate).find(|new| **new != self.isolate)
        {
            self.isolate = isolate.clone();
            self.libraries.retain(|found| found.suits(isolate));
        }

        config.outcome.iter().for_each(|loaded| self.untrusted.add(&loaded.untrusted_folders));
        // Until some config has been read, nothing says which folders are untrusted.
        if config.outcome.is_err() && running.config.strong_count() == 0 {
            kit_sources.clear();
        }
        let (mut library_paths, mut libraries) = (Vec::new(), Vec::new());
        for source in &kit_sources {
            let is_untrusted = self.untrusted.has(source);
            let paths = if is_untrusted { library_names_in(source) } else { libraries_in(source) };
            libraries
                .extend(paths.iter().filter_map(|path| self.examine(source, path, is_untrusted, thorough)));
            library_paths.extend(paths);
        }
        libraries.sort_by(|a, b| a.path.file_name().cmp(&b.path.file_name()));

        self.serial += 1;
        self.config = Some(config.clone());
        self.libraries.clone_from(&libraries);
        Scan { serial: self.serial, config, edit, kit_sources, libraries, library_paths }
    }

    pub fn in_use(&self) -> &InUse {
        &self.loader.in_use
    }

    fn read_config(&mut self, thorough: bool) -> Reading {
        let read_level = |path: &Path| self.levels.read(path, &self.files, thorough);
        let reading = Reading::of(&self.root, &self.files, read_level);
        reading.outcome.iter().for_each(|loaded| self.in_use().note(loaded));
        reading
    }

    fn examine(&self, source: &Path, path: &Path, is_untrusted: bool, thorough: bool) -> Option<Found> {
        let (source, fingerprint) = (source.to_owned(), Some(Fingerprint::of(path)?));
        let build = Err(trust::REFUSAL.to_owned());
        let unread = Found { source, path: path.to_owned(), hash: None, build, is_untrusted, fingerprint };
        if unread.is_barred() {
            return Some(unread);
        }
        let is_alike = |known: &&Found| !known.is_barred() && is_sandboxed(&known.path) == is_sandboxed(path);
        let mut alike = self.libraries.iter().filter(is_alike);
        let is_untouched = |known: &Found| known.path == path && known.fingerprint == fingerprint;
        if let Some(known) = alike.clone().find(|known| is_untouched(known) && !thorough) {
            return Some(Found { hash: known.hash, build: known.build.clone(), ..unread });
        }
        let bytes = read_library(path);
        let hash = bytes.as_ref().ok().map(|bytes| blake3::hash(bytes));
        let is_locked = bytes.as_ref().is_err_and(|unread| unread.is_locked);
        // A refusal may be down to the moment, such as a full disk, so writing the same bytes again is a new try.
        let still_holds = |known: &&Found| known.hash == hash && (known.build.is_ok() || is_untouched(known));
        let build = bytes.map_err(String::from).and_then(|bytes| match alike.find(still_holds) {
            Some(known) => known.build.clone(),
            None => self.loader.load(path, bytes, |kit| self.isolate.covers(kit)).map(Arc::new),
        });
        Some(Found { hash, build, fingerprint: fingerprint.filter(|_| !is_locked), ..unread })
    }
}
