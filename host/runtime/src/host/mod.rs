//! The manager, together with its files.

mod declarations;
mod described;
mod editing;
mod linking;
mod options;
mod recordings;

pub use options::Options;

use crate::config::Root;
#[cfg(feature = "control")]
use crate::control::Server;
use crate::files::Files;
use crate::kits::Loader;
use crate::levels::Levels;
use crate::paths::absolute;
use crate::recording::{Casts, Recorder};
#[cfg(feature = "watch")]
use crate::reload::Watcher;
use crate::reload::{Reconciler, Scan, Scanner, lock};
use camkit_core::config::Config;
use camkit_core::{Event, Frame, Hosting, Manager, Physics, Result};
use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// A game's cameras. It dereferences to the [`Manager`], which has the calls that steer them.
pub struct Host {
    manager: Manager,
    reconciler: Reconciler,
    files: Files,
    scanner: Arc<Mutex<Scanner>>,
    #[cfg(feature = "watch")]
    watcher: Option<Watcher>,
    wants_watcher: bool,
    #[cfg(feature = "control")]
    control: Option<Server>,
    loader: Loader,
    /// Each kit's last fault, until it is back in play.
    faults: BTreeMap<String, String>,
}

impl Host {
    /// Loads a config and its kits, [watches](Options::watch) them and starts play.
    pub fn open(config: impl AsRef<Path>) -> Result<Self> {
        let mut host = Self::new(Options::default());
        host.load(config)?;
        host.start()?;
        Ok(host)
    }

    /// A host in its lobby, with no config. [Register](Manager::register) the game's types, [load](Self::load) a
    /// config, and then [start](Manager::start).
    pub fn new(options: Options) -> Self {
        let loader = options.loader();
        let reconciler = Reconciler::new(options.kit_sources, loader.clone());
        let scanner = Scanner::new(
            options.files.clone(),
            Levels::new(options.progress),
            loader.clone(),
            reconciler.in_force(),
        );
        let mut manager = Manager::empty();
        // Until the first step it may yet be asked to record, and can then begin at the beginning.
        *manager.journal() = Some(Box::<Recorder>::default());
        Self {
            manager,
            reconciler,
            files: options.files,
            scanner: Arc::new(Mutex::new(scanner)),
            #[cfg(feature = "watch")]
            watcher: None,
            #[cfg(feature = "control")]
            control: None,
            loader,
            faults: BTreeMap::new(),
            wants_watcher: !options.no_watch,
        }
    }

    /// Makes this file the config, and loads its kits. Only the difference from the running config is applied, and
    /// nothing if it is refused. The error names the file, line and cause.
    pub fn load(&mut self, config: impl AsRef<Path>) -> Result<()> {
        self.load_root(self.root_at(config.as_ref()), |_| Ok(()))
    }

    /// Like [`load`](Self::load), from TOML text. Its paths are relative to the working directory.
    pub fn load_str(&mut self, config: &str) -> Result<()> {
        self.load_root(Root::Text(config.to_owned()), |_| Ok(()))
    }

    /// [Begins a stage load](Manager::begin_load_stage), and makes this file the config. If the file is refused,
    /// the present stage plays on.
    pub fn begin_load_stage_with(&mut self, config: impl AsRef<Path>) -> Result<()> {
        self.load_root(self.root_at(config.as_ref()), Manager::begin_load_stage)
    }

    fn root_at(&self, config: &Path) -> Root {
        Root::File(self.files.pin(config))
    }

    fn load_root(&mut self, root: Root, prepare: fn(&mut Manager) -> Result<()>) -> Result<()> {
        let mut scanner = lock(&self.scanner);
        let last = scanner.switch_to(root);
        let scan = scanner.scan(true);
        if let Err(error) = self.reconciler.load(&mut self.manager, &scan, prepare) {
            scanner.switch_back(last);
            return Err(error);
        }
        drop(scanner);
        self.reconciler.running().clear_drafts();
        #[cfg(feature = "watch")]
        self.watch(scan);
        self.log_events();
        Ok(())
    }

    /// Every error that can be found in a config file at once, each with its line. It is for a host that will not play.
    #[doc(hidden)]
    pub fn list_errors(&mut self, config: &Path) -> Vec<String> {
        let mut scanner = lock(&self.scanner);
        scanner.switch_to(Root::Unchecked(absolute(config)));
        let scan = scanner.scan(true);
        let builds = scan.libraries.iter().flat_map(|found| &found.build);
        let catalog = builds.fold(self.manager.catalog().clone(), |catalog, build| {
            catalog.with_kit(&build.name, &build.declarations)
        });
        let Ok(loaded) = &scan.config.outcome else { return Vec::new() };
        Config::errors(&loaded.document, &catalog).iter().map(|error| loaded.explain(error)).collect()
    }

    /// Looks at the files now, and returns once any change is applied or refused. The next frame's events tell which.
    pub fn reload(&mut self) {
        let scan = lock(&self.scanner).scan_for_game();
        self.apply_scan(&scan);
    }

    /// Writes what calls have changed in a camera's props, lens and stages back to the file that defines it, and returns
    /// that file. Comments and order are kept. It is refused if the file holds an edit that has not applied.
    pub fn save_props(&mut self, camera: &str) -> Result<PathBuf> {
        let file = self.reconciler.running().save(&self.manager.tuning(camera)?)?;
        // A watcher would do this too, but a second save might come before it.
        self.reload();
        Ok(file)
    }

    /// Opens the control socket, through which `camkit call` and other tools steer the game, and returns its path.
    /// Without a `socket` it uses `CAMKIT_SOCKET`, or else a private folder where clients look by themselves.
    /// Requests are answered at the start of each step.
    #[cfg(feature = "control")]
    pub fn listen(&mut self, socket: Option<&Path>) -> Result<&Path> {
        let server = match self.control.take_if(|server| server.is_at(socket)) {
            Some(server) => server,
            None => Server::start(socket, self.scanner.clone())
                .map_err(|cause| crate::ErrorKind::File.because(cause))?,
        };
        Ok(&self.control.insert(server).path)
    }

    /// The frame that the last step returned.
    pub fn frame(&self) -> &Frame {
        self.manager.frame()
    }

    /// Applies any reload that is ready, lets `dt` seconds pass, and returns what to draw. At `dt` 0, reloads and
    /// cuts apply while motion and input wait.
    pub fn step(&mut self, dt: f64) -> Result<&Frame> {
        self.run([dt; 2], 1, None)
    }

    /// Like [`step`](Self::step), with the game's physics to answer the cameras' casts.
    pub fn step_with(&mut self, dt: f64, physics: &dyn Physics) -> Result<&Frame> {
        self.run([dt; 2], 1, Some(physics))
    }

    /// Like those two, where `real_dt` seconds pass for the cameras that have `clock = "real"`. With a `dt` of 0, a photo
    /// mode then flies through a paused game, and look and zoom that no such camera uses are dropped.
    pub fn step_real(&mut self, dt: f64, real_dt: f64, physics: Option<&dyn Physics>) -> Result<&Frame> {
        self.run([dt, real_dt], 1, physics)
    }

    /// The events that the next frame will begin with.
    pub fn pending_events(&self) -> &[Event] {
        self.manager.pending_events()
    }

    /// Why the config on disk is not the one that is running, until it is mended.
    pub fn config_error(&self) -> Option<&str> {
        self.reconciler.config_error()
    }

    /// What is wrong with the kits now: why each refused library was, and each fault of a kit that has not come back or been rebuilt.
    pub fn kit_problems(&self) -> impl Iterator<Item = &str> {
        self.reconciler.rejections().chain(self.faults.values().map(String::as_str))
    }

    /// Applies any reload that is ready, and answers the control socket. Each step begins so.
    #[doc(hidden)]
    #[inline]
    pub fn attend(&mut self) {
        #[cfg(feature = "watch")]
        self.apply_finished_reloads();
        #[cfg(feature = "control")]
        if let Some(requests) = self.control.as_ref().map(Server::take_requests) {
            requests.into_iter().for_each(|request| crate::protocol::answer_client(self, request));
        }
    }

    pub(crate) fn run(
        &mut self,
        [dt, real_dt]: [f64; 2],
        steps: u32,
        physics: Option<&dyn Physics>,
    ) -> Result<&Frame> {
        self.attend();
        let hits = physics
            .and_then(|_| Recorder::of(&mut self.manager))
            .filter(|recorder| recorder.has_file())
            .map(|_| Casts::default());
        let overheard = hits.as_ref().zip(physics).map(|(hits, physics)| hits.overhear(physics));
        let physics = overheard.as_ref().map_or(physics, |overheard| Some(overheard));
        for _ in 0..steps {
            self.loader.during_step(|| self.manager.advance(dt, real_dt, physics))?;
        }
        self.log_events();
        self.manager.take_frame();
        #[cfg(feature = "control")]
        self.control.iter().for_each(|control| control.broadcast(&self.frame().events));
        self.record_frame([dt, real_dt], steps, hits);
        Ok(self.frame())
    }

    pub(crate) fn apply_scan(&mut self, scan: &Scan) {
        self.log_events();
        #[cfg(feature = "watch")]
        let poll = self.poll_interval();
        self.reconciler.reload(&mut self.manager, scan);
        // In a folder that sends no events, the watcher has not seen the edit that asks it to poll.
        #[cfg(feature = "watch")]
        self.watcher.iter().filter(|_| self.poll_interval() != poll).for_each(Watcher::refresh);
        self.log_events();
    }

    /// Where a path that is relative to the running config leads.
    pub(crate) fn beside_config(&self, path: &str) -> PathBuf {
        self.files.join(&self.reconciler.running().folder, path)
    }

    #[cfg(feature = "control")]
    pub(crate) fn has_packed_files(&self) -> bool {
        self.files.is_packed()
    }

    #[inline]
    pub(crate) fn log_events(&mut self) {
        if !self.pending_events().is_empty() {
            self.log_new_events();
        }
    }

    fn log_new_events(&mut self) {
        for event in self.manager.take_unlogged_events() {
            crate::log::log(event);
            match event {
                Event::KitFault { kit, message, .. } => {
                    drop(self.faults.insert(kit.clone(), format!("in `{kit}`, {message}")))
                }
                Event::KitReloaded { kit, .. }
                | Event::KitRemoved { kit, .. }
                | Event::KitResumed { kit, .. } => drop(self.faults.remove(kit)),
                _ => {}
            }
        }
    }
}

#[cfg(feature = "watch")]
impl Host {
    /// The time between two looks at the files, if the running config has them polled.
    #[doc(hidden)]
    pub fn poll_interval(&self) -> Option<std::time::Duration> {
        self.reconciler.running().config.watch.poll_interval()
    }

    /// Watches the files of a config that has just loaded, if it has any.
    fn watch(&mut self, scan: Scan) {
        let has_files = scan.config.paths().next().is_some() || !scan.kit_sources.is_empty();
        match &self.watcher {
            Some(watcher) => watcher.refresh(),
            None if self.wants_watcher && has_files => match Watcher::start(self.scanner.clone(), scan) {
                Ok(watcher) => self.watcher = Some(watcher),
                Err(error) => crate::recording::announce(
                    &mut self.manager,
                    Event::warning(format!("changes to files will not be noticed: {error}")),
                ),
            },
            None => {}
        }
    }

    pub(crate) fn apply_finished_reloads(&mut self) {
        if let Some(scan) = self.watcher.as_ref().and_then(Watcher::take) {
            self.apply_scan(&scan);
        }
    }
}

impl Deref for Host {
    type Target = Manager;

    fn deref(&self) -> &Manager {
        &self.manager
    }
}

impl DerefMut for Host {
    fn deref_mut(&mut self) -> &mut Manager {
        &mut self.manager
    }
}
