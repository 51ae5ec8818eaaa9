//! Applies a scan or an edit to the manager, whole or not at all, and reports what is refused.

use super::plan::{KitFiles, Plan, Planner, Rejection};
use super::scanner::Found;
use super::{Edit, InForce, Scan, lock, merge_edits};
use crate::config::{Loaded, Reading};
use crate::kits::Loader;
use crate::recording::{RecordedKit, announce, note_load};
use camkit_api::Kit;
use camkit_core::config::{Config, Isolate};
use camkit_core::json::same;
use camkit_core::{Error, ErrorKind, Event, Hosting, Manager, Reload, suggest};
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
    kits: KitFiles,
    serial: u64,
    // What has been reported and still stands, so that each problem is reported once.
    config_error: Option<(Reading, String)>,
    rejections: Vec<Rejection>,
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
        self.planner(manager).fit(&config, plan.offers.iter().map(|(found, _)| found))?;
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

        let plan = self.planner(manager).plan_running(&self.running, &self.sources_of(&self.running), scan);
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
        let played = &config.as_ref().unwrap_or(&self.running).config;
        (config.iter().try_for_each(|loaded| manager.check_room(&loaded.config)))
            .and_then(|()| self.planner(manager).fit(played, builds.iter().copied()))
            .map_err(|error| error.to_string())?;
        self.commit(manager, config, plan);
        Ok(())
    }

    fn planner<'a>(&'a self, manager: &'a Manager) -> Planner<'a> {
        Planner { kits: &self.kits, catalog: manager.catalog() }
    }

    fn plan_config(&self, manager: &Manager, scan: &Scan) -> Result<(Arc<Loaded>, Plan), String> {
        let loaded = scan.config.outcome.clone().map_err(|message| message.to_string())?;
        manager.check_room(&loaded.config).map_err(|error| loaded.explain(&error))?;
        let plan = self.planner(manager).plan_new(&loaded, &self.sources_of(&loaded), scan)?;
        Ok((loaded, plan))
    }

    fn sources_of(&self, loaded: &Loaded) -> Vec<PathBuf> {
        loaded.kit_folders.iter().chain(&self.extra_sources).cloned().collect()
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
