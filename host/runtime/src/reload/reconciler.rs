//! Decides what a scan changes, and applies that to the manager whole or not at all.

use super::scanner::Found;
use super::{Edit, InForce, Scan, lock, merge_edits};
use crate::config::{Loaded, Reading};
use crate::kits::{Loader, is_sandboxed};
use crate::paths::shorten;
use crate::recording::{RecordedKit, announce, note_load};
use camkit_api::Kit;
use camkit_core::config::{Config, Isolate};
use camkit_core::json::same;
use camkit_core::{Catalog, Error, ErrorKind, Event, Hosting, Key, Manager, Reload, suggest};
use indexmap::IndexMap;
use serde_json::Value;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

#[derive(Default)]
pub struct Reconciler {
    /// The host's own kit sources, which every config has.
    extra_sources: Vec<PathBuf>,
    in_force: Arc<Mutex<InForce>>,
    loader: Loader,
    running: Arc<Loaded>,
    /// The document that plays in place of that one's, if it has edits that are in no file.
    unsaved: Option<Arc<Value>>,
    /// The file that each kit came from. A kit that is linked in has none.
    kits: IndexMap<String, Option<Found>>,
    serial: u64,
    // What has been reported and still stands, so that each problem is reported once.
    config_error: Option<(Reading, String)>,
    rejections: Vec<Rejection>,
}

#[derive(PartialEq)]
struct Rejection {
    kit: String,
    hash: Option<blake3::Hash>,
    message: String,
}

impl Rejection {
    fn of(found: &Found, cause: &str) -> Self {
        let file_name = || found.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let kit = found.build.as_ref().map_or_else(|_| file_name(), |build| build.name.clone());
        Self { kit, hash: found.hash, message: format!("{}: {cause}", shorten(&found.path)) }
    }
}

/// What a scan means for the kits, under one config.
#[derive(Default)]
struct Plan {
    /// Each kit's file afterward.
    kits: IndexMap<String, Option<Found>>,
    /// New kits and new builds.
    offers: Vec<(Found, Kit)>,
    rejections: Vec<Rejection>,
    /// The builds that the config does not fit, and why.
    waiting: Vec<(Found, Error)>,
}

impl Reconciler {
    pub fn new(extra_sources: Vec<PathBuf>, loader: Loader) -> Self {
        let in_force = InForce { kit_sources: extra_sources.clone(), ..InForce::default() };
        Self { in_force: Arc::new(Mutex::new(in_force)), extra_sources, loader, ..Self::default() }
    }

    pub fn in_force(&self) -> Arc<Mutex<InForce>> {
        self.in_force.clone()
    }

    pub fn running(&self) -> &Loaded {
        &self.running
    }

    /// The document that is playing.
    pub fn document(&self) -> &Arc<Value> {
        self.unsaved.as_ref().unwrap_or(&self.running.document)
    }

    /// Plays an edit of the running document, or says why not and changes nothing.
    pub fn edit(&mut self, manager: &mut Manager, document: Arc<Value>) -> Result<(), Error> {
        let config = self.vet(&document, &self.running, manager, &Plan::default())?;
        note_load(manager, Some((&document, &config)), Vec::new(), &[]);
        manager.apply(Reload { config: Some(config), ..Reload::default() });
        self.unsaved = Some(document).filter(|document| !same(document, &self.running.document));
        Ok(())
    }

    /// The config that an edit of `loaded` makes, if it can play with a plan's kits.
    fn vet(
        &self,
        edited: &Value,
        loaded: &Loaded,
        manager: &Manager,
        plan: &Plan,
    ) -> Result<Arc<Config>, Error> {
        let config = loaded.variant(edited)?;
        manager.check_room(&config)?;
        self.fit(&config, manager.catalog(), plan.offers.iter().map(|(found, _)| found))?;
        Ok(config.into())
    }

    /// Carries the unsaved edits over to new files or kits, and returns the config to play if that is to change.
    fn keep_edits(
        &mut self,
        manager: &mut Manager,
        new: Option<&Arc<Loaded>>,
        plan: &Plan,
    ) -> Option<Arc<Config>> {
        let Some(edited) = self.unsaved.take_if(|_| new.is_some() || !plan.offers.is_empty()) else {
            return new.map(|loaded| loaded.config.clone());
        };
        let loaded = new.unwrap_or(&self.running);
        let merged = merge_edits(&self.running.document, &edited, &loaded.document);
        match (!same(&merged, &loaded.document)).then(|| self.vet(&merged, loaded, manager, plan)) {
            Some(Ok(config)) => {
                self.unsaved = Some(merged.into());
                return Some(config);
            }
            Some(Err(error)) => announce(
                manager,
                Event::warning(format!("the unsaved edits no longer fit, and are set aside: {error}")),
            ),
            None => {}
        }
        Some(loaded.config.clone())
    }

    /// Why the config on disk is not the one that is running.
    pub fn config_error(&self) -> Option<&str> {
        self.config_error.as_ref().map(|(_, message)| message.as_str())
    }

    /// Why each library that is not running was refused.
    pub fn rejections(&self) -> impl Iterator<Item = &str> {
        self.rejections.iter().map(|rejection| rejection.message.as_str())
    }

    pub fn has_kit(&self, name: &str) -> bool {
        self.kits.contains_key(name)
    }

    /// Plays a kit that the game itself has given, and that no file stands for.
    pub fn link(&mut self, manager: &mut Manager, kit: Kit) {
        self.kits.insert(kit.manifest.name.clone(), None);
        note_load(manager, None, vec![RecordedKit::new(&kit.manifest, None)], &[]);
        manager.apply(Reload { kits: vec![kit], ..Reload::default() });
    }

    /// The file that a kit came from.
    pub fn file_of(&self, kit: &str) -> Option<&Found> {
        self.kits.get(kit)?.as_ref()
    }

    pub fn is_linked(&self, name: &str) -> bool {
        self.kits.get(name).is_some_and(Option::is_none)
    }

    /// Adds to the kit sources that every config has.
    pub fn add_source(&mut self, source: PathBuf) {
        lock(&self.in_force).kit_sources.push(source.clone());
        self.extra_sources.push(source);
    }

    /// Switches to a scan's config, or says why not and changes nothing. `prepare` runs first, once the config
    /// is known to be good.
    pub fn load(
        &mut self,
        manager: &mut Manager,
        scan: &Scan,
        prepare: fn(&mut Manager) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (loaded, plan) =
            self.plan_config(manager, scan).map_err(|cause| ErrorKind::Config.because(cause))?;
        prepare(manager)?;
        self.serial = scan.serial;
        self.apply(manager, Some(loaded), plan);
        Ok(())
    }

    /// Applies what it can of a scan taken during play, and reports the rest.
    pub fn reload(&mut self, manager: &mut Manager, scan: &Scan) {
        if scan.serial <= self.serial {
            return;
        }
        self.serial = scan.serial;
        let is_running = scan.config.outcome.as_ref().is_ok_and(|loaded| Arc::ptr_eq(loaded, &self.running));
        let refusal = match (!is_running).then(|| self.plan_config(manager, scan)) {
            Some(Ok((loaded, plan))) => {
                Edit::log(scan.edit.as_ref(), &self.running, &loaded);
                self.apply(manager, Some(loaded), plan);
                return announce(manager, Event::ConfigReloaded);
            }
            Some(Err(message)) => Some(message),
            None => None,
        };

        let mut plan = self.plan(&self.running, scan);
        if !plan.offers.iter().all(|(found, _)| self.changes_only_code(found, manager.catalog())) {
            // The running config may have lost a type that the game disposed of. That is no reason to hold kits back.
            self.hold_back(&self.running, manager.catalog(), &mut plan).ok();
        }
        self.apply(manager, None, plan);
        if let Some(message) = refusal {
            if !self
                .config_error
                .as_ref()
                .is_some_and(|(reading, told)| reading.is(&scan.config) && *told == message)
            {
                announce(manager, Event::reload_failed(message.clone()));
            }
            self.config_error = Some((scan.config.clone(), message));
        }
    }

    /// Applies just this config and these builds, changed or not, as a recording has them. Whatever the files
    /// gave rise to then is in the recording too, so nothing is reported here.
    pub fn impose(
        &mut self,
        manager: &mut Manager,
        config: Option<Arc<Loaded>>,
        builds: &[&Found],
        removed: &[String],
    ) -> Result<(), String> {
        let mut plan = Plan { kits: self.kits.clone(), ..Plan::default() };
        plan.kits.retain(|name, from| from.is_none() || !removed.contains(name));
        for &found in builds {
            let kit = found.build.clone()?.open()?;
            plan.kits.insert(kit.manifest.name.clone(), Some(found.clone()));
            plan.offers.push((found.clone(), kit));
        }
        (config.iter().try_for_each(|loaded| manager.check_room(&loaded.config)))
            .and_then(|()| {
                self.fit(
                    &config.as_ref().unwrap_or(&self.running).config,
                    manager.catalog(),
                    builds.iter().copied(),
                )
            })
            .map_err(|error| error.to_string())?;
        self.commit(manager, config, plan);
        Ok(())
    }

    /// After a fault an earlier build stands in for the one that was accepted. A config may be written for either.
    fn fit<'a>(
        &self,
        config: &Config,
        catalog: &Catalog,
        offers: impl Iterator<Item = &'a Found> + Clone,
    ) -> Result<(), Error> {
        let fit = |catalog| config.fit(&with_builds(catalog, offers.clone()));
        let accepted = with_builds(catalog, self.kits.values().flatten());
        fit(&accepted).or_else(|error| fit(catalog).map_err(|_| error))
    }

    fn plan_config(&self, manager: &Manager, scan: &Scan) -> Result<(Arc<Loaded>, Plan), String> {
        let loaded = scan.config.outcome.clone().map_err(|message| message.to_string())?;
        manager.check_room(&loaded.config).map_err(|error| loaded.explain(&error))?;
        let mut plan = self.plan(&loaded, scan);
        let Err(error) = self.hold_back(&loaded, manager.catalog(), &mut plan) else {
            return Ok((loaded, plan));
        };
        // Holding builds back did not help, so the error to show is the one with all of them in place.
        let first = plan.waiting.first().map_or(&error, |(_, first)| first);
        let mut message = loaded.explain(first);
        if plan
            .waiting
            .iter()
            .flat_map(|(found, _)| &found.build)
            .any(|build| self.kits.contains_key(&build.name))
        {
            message += &format!("\nnote: that is with the newest kits; with those now running, {error}");
        }
        if first.path().last() == Some(&Key::from("type")) {
            let searched: Vec<_> = self.sources_of(&loaded).iter().map(|source| shorten(source)).collect();
            if !searched.is_empty() {
                message += &format!("\nnote: kits are looked for in {}", searched.join(", "));
            }
            message.extend(
                plan.rejections.iter().map(|rejection| format!("\nnote: refused {}", rejection.message)),
            );
        }
        Err(message)
    }

    fn sources_of(&self, loaded: &Loaded) -> Vec<PathBuf> {
        loaded.kit_folders.iter().chain(&self.extra_sources).cloned().collect()
    }

    /// Plans the kits for a config, which may not fit them.
    fn plan(&self, loaded: &Loaded, scan: &Scan) -> Plan {
        let mut plan = self.choose_files(&self.sources_of(loaded), scan);
        // A build that was loaded for another `kits.isolate` belongs to an edit that has been refused.
        let is_misplaced = |(found, _): &mut (Found, Kit)| !found.suits(&loaded.config.kits.isolate);
        for (_, kit) in plan.offers.extract_if(.., is_misplaced).collect::<Vec<_>>() {
            self.keep_as_is(&kit.manifest.name, &mut plan);
        }
        plan
    }

    /// Whether a build declares just what its kit's accepted build and its running one do, as most rebuilds will.
    fn changes_only_code(&self, found: &Found, catalog: &Catalog) -> bool {
        found.build.iter().all(|new| {
            let accepted = self.file_of(&new.name).and_then(|file| file.build.as_ref().ok());
            accepted.is_some_and(|old| old.declarations == new.declarations)
                && catalog.has_kit(&new.name, &new.declarations)
        })
    }

    /// Has each build wait that alone keeps a config from fitting, and says whether the config then fits.
    fn hold_back(&self, loaded: &Loaded, catalog: &Catalog, plan: &mut Plan) -> Result<(), Error> {
        loop {
            let fit_without = |skipped: Option<usize>| {
                let offers = plan.offers.iter().enumerate().filter(|(index, _)| Some(*index) != skipped);
                self.fit(&loaded.config, catalog, offers.map(|(_, (found, _))| found))
            };
            let Err(error) = fit_without(None) else { return Ok(()) };
            let to_blame = |index: &usize| {
                fit_without(Some(*index)).err().is_none_or(|other| site(&other) != site(&error))
            };
            let Some(culprit) = (0..plan.offers.len()).find(to_blame) else { return Err(error) };

            let (found, kit) = plan.offers.remove(culprit);
            plan.waiting.push((found, error));
            self.keep_as_is(&kit.manifest.name, plan);
        }
    }

    /// Settles which file each kit comes from. A running kit's file keeps its name. Other names go to the libraries
    /// that were asked for singly, then to those in trusted folders, then to native ones, and then in file-name order.
    fn choose_files(&self, sources: &[PathBuf], scan: &Scan) -> Plan {
        let mut plan = Plan::default();
        let mut files: Vec<_> =
            scan.libraries.iter().filter(|found| sources.contains(&found.source)).collect();
        files
            .sort_by_key(|found| (found.source != found.path, found.is_untrusted, is_sandboxed(&found.path)));
        // The scan may have been taken before the config that names a folder was applied.
        let was_missed =
            |from: &Found| sources.contains(&from.source) && !scan.kit_sources.contains(&from.source);
        for (name, from) in &self.kits {
            let now = from.as_ref().map(|from| files.iter().find(|found| found.path == from.path));
            match now.map(|found| found.map(|found| (found, &found.build))) {
                Some(None) if from.as_ref().is_some_and(was_missed) => self.keep_as_is(name, &mut plan),
                Some(None) => {}
                Some(Some((found, Ok(build)))) if build.name == *name => {
                    self.take_file(found, name, &mut plan)
                }
                Some(Some((_, Ok(_)))) => {}
                Some(Some((found, _))) if found.is_barred() => {}
                // A bad library never displaces a good one.
                Some(Some((_, Err(_)))) | None => self.keep_as_is(name, &mut plan),
            }
        }
        for found in files {
            match found.build.as_ref().map(|build| (&build.name, plan.kits.get(&build.name))) {
                Err(cause) => plan.rejections.push(Rejection::of(found, cause)),
                Ok((name, None)) => self.take_file(found, name, &mut plan),
                Ok((_, Some(Some(holder)))) if holder.path == found.path || holder.hash == found.hash => {}
                Ok((name, Some(holder))) => {
                    let holder =
                        holder.as_ref().map_or("the game itself".to_owned(), |holder| shorten(&holder.path));
                    plan.rejections
                        .push(Rejection::of(found, &format!("the kit `{name}` already comes from {holder}")));
                }
            }
        }
        // The first kit to declare a type gets its bare name.
        plan.offers.sort_by_cached_key(|(found, _)| {
            (found.is_untrusted, found.path.file_name().map(ToOwned::to_owned))
        });
        plan
    }

    fn take_file(&self, found: &Found, name: &str, plan: &mut Plan) {
        plan.kits.insert(name.to_owned(), Some(found.clone()));
        let unchanged = self
            .kits
            .get(name)
            .and_then(Option::as_ref)
            .is_some_and(|from| from.hash == found.hash && from.place() == found.place());
        match found.build.iter().find(|_| !unchanged).map(|build| build.open()) {
            None => {}
            Some(Ok(kit)) => plan.offers.push((found.clone(), kit)),
            Some(Err(cause)) => {
                plan.rejections.push(Rejection::of(found, &cause));
                self.keep_as_is(name, plan);
            }
        }
    }

    fn keep_as_is(&self, name: &str, plan: &mut Plan) {
        match self.kits.get(name) {
            Some(from) => plan.kits.insert(name.to_owned(), from.clone()),
            None => plan.kits.shift_remove(name),
        };
    }

    fn apply(&mut self, manager: &mut Manager, config: Option<Arc<Loaded>>, mut plan: Plan) {
        for (found, error) in &plan.waiting {
            let cause = config.as_ref().unwrap_or(&self.running).explain(error);
            plan.rejections
                .push(Rejection::of(found, &format!("this build waits for a config that fits it: {cause}")));
        }
        for rejection in plan.rejections.iter().filter(|rejection| !self.rejections.contains(rejection)) {
            announce(manager, Event::kit_rejected(rejection.kit.clone(), rejection.message.clone()));
        }
        self.rejections = std::mem::take(&mut plan.rejections);
        if let Some(isolate @ Isolate::Named(names)) =
            config.as_ref().map(|loaded| &loaded.config.kits.isolate)
            && *isolate != self.running.config.kits.isolate
        {
            for name in names.iter().filter(|name| !plan.kits.contains_key(*name)) {
                let hint = suggest(name, plan.kits.keys());
                let message = format!("`kits.isolate` names `{name}`, and no such kit is loaded.{hint}");
                announce(manager, Event::warning(message));
            }
        }
        self.commit(manager, config, plan);
    }

    fn commit(&mut self, manager: &mut Manager, config: Option<Arc<Loaded>>, plan: Plan) {
        let played = self.keep_edits(manager, config.as_ref(), &plan);
        if let Some(loaded) = &config {
            *lock(&self.in_force) =
                InForce { config: Arc::downgrade(loaded), kit_sources: self.sources_of(loaded) };
            self.loader.follow(&loaded.config.kits);
            (self.running, self.config_error) = (loaded.clone(), None);
        }

        let removed_kits: Vec<_> =
            self.kits.keys().filter(|name| !plan.kits.contains_key(*name)).cloned().collect();
        self.kits = plan.kits;
        if played.is_some() || !plan.offers.is_empty() || !removed_kits.is_empty() {
            let recorded =
                plan.offers.iter().map(|(found, kit)| RecordedKit::new(&kit.manifest, Some(found))).collect();
            note_load(
                manager,
                played.as_deref().map(|config| (&**self.document(), config)),
                recorded,
                &removed_kits,
            );
            let kits = plan.offers.into_iter().map(|(_, kit)| kit).collect();
            manager.apply(Reload { config: played, kits, removed_kits });
        }
    }
}

/// The catalog as it would be with these files' builds in place.
fn with_builds<'a>(catalog: &Catalog, files: impl Iterator<Item = &'a Found>) -> Catalog {
    let builds = files.flat_map(|found| &found.build);
    builds.fold(catalog.clone(), |catalog, build| catalog.with_kit(&build.name, &build.declarations))
}

/// The camera, stage, mover or arbiter that an error of fit is about.
fn site(error: &Error) -> &[Key] {
    let inner = ["type", "props", "lens"].map(Key::from);
    let end = error.path().iter().position(|key| inner.contains(key));
    &error.path()[..end.unwrap_or(error.path().len())]
}
