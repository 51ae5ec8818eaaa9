//! Decides what a scan means for the kits: which file each comes from, and which builds must wait. It applies nothing.

use super::{Found, Scan};
use crate::config::Loaded;
use crate::kits::is_sandboxed;
use crate::paths::shorten;
use camkit_api::Kit;
use camkit_core::config::Config;
use camkit_core::{Catalog, Error, Key};
use indexmap::IndexMap;
use std::path::PathBuf;

/// The file that each kit came from. A kit that is linked in has none.
pub type KitFiles = IndexMap<String, Option<Found>>;

#[derive(PartialEq)]
pub struct Rejection {
    pub kit: String,
    hash: Option<blake3::Hash>,
    pub message: String,
}

impl Rejection {
    pub fn of(found: &Found, cause: &str) -> Self {
        let file_name = || found.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let kit = found.build.as_ref().map_or_else(|_| file_name(), |build| build.name.clone());
        Self { kit, hash: found.hash, message: format!("{}: {cause}", shorten(&found.path)) }
    }
}

/// What a scan means for the kits, under one config.
#[derive(Default)]
pub struct Plan {
    /// Each kit's file afterward.
    pub kits: KitFiles,
    /// New kits and new builds.
    pub offers: Vec<(Found, Kit)>,
    pub rejections: Vec<Rejection>,
    /// The builds that the config does not fit, and why.
    pub waiting: Vec<(Found, Error)>,
}

/// What is running now, from which a plan starts.
pub struct Planner<'a> {
    pub kits: &'a KitFiles,
    pub catalog: &'a Catalog,
}

impl Planner<'_> {
    /// After a fault an earlier build stands in for the one that was accepted. A config may be written for either.
    pub fn fit<'a>(
        &self,
        config: &Config,
        offers: impl Iterator<Item = &'a Found> + Clone,
    ) -> Result<(), Error> {
        let fit = |catalog| config.fit(&with_builds(catalog, offers.clone()));
        let accepted = with_builds(self.catalog, self.kits.values().flatten());
        fit(&accepted).or_else(|error| fit(self.catalog).map_err(|_| error))
    }

    /// Plans the kits for a new config, or says why it fits none that there are.
    pub fn plan_new(&self, loaded: &Loaded, sources: &[PathBuf], scan: &Scan) -> Result<Plan, String> {
        let mut plan = self.plan(loaded, sources, scan);
        let Err(error) = self.hold_back(loaded, &mut plan) else { return Ok(plan) };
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
            let searched: Vec<_> = sources.iter().map(|source| shorten(source)).collect();
            if !searched.is_empty() {
                message += &format!("\nnote: kits are looked for in {}", searched.join(", "));
            }
            message.extend(
                plan.rejections.iter().map(|rejection| format!("\nnote: refused {}", rejection.message)),
            );
        }
        Err(message)
    }

    /// Plans the kits for the config that is running.
    pub fn plan_running(&self, running: &Loaded, sources: &[PathBuf], scan: &Scan) -> Plan {
        let mut plan = self.plan(running, sources, scan);
        if !plan.offers.iter().all(|(found, _)| self.changes_only_code(found)) {
            // The running config may have lost a type that the game disposed of. That is no reason to hold kits back.
            self.hold_back(running, &mut plan).ok();
        }
        plan
    }

    /// Plans the kits for a config, which may not fit them.
    fn plan(&self, loaded: &Loaded, sources: &[PathBuf], scan: &Scan) -> Plan {
        let mut plan = self.choose_files(sources, scan);
        // A build that was loaded for another `kits.isolate` belongs to an edit that has been refused.
        let is_misplaced = |(found, _): &mut (Found, Kit)| !found.suits(&loaded.config.kits.isolate);
        for (_, kit) in plan.offers.extract_if(.., is_misplaced).collect::<Vec<_>>() {
            self.keep_as_is(&kit.manifest.name, &mut plan);
        }
        plan
    }

    /// Whether a build declares just what its kit's accepted build and its running one do, as most rebuilds will.
    fn changes_only_code(&self, found: &Found) -> bool {
        found.build.iter().all(|new| {
            let accepted = self.kits.get(&new.name).and_then(|file| file.as_ref()?.build.as_ref().ok());
            accepted.is_some_and(|old| old.declarations == new.declarations)
                && self.catalog.has_kit(&new.name, &new.declarations)
        })
    }

    /// Has each build wait that alone keeps a config from fitting, and says whether the config then fits.
    fn hold_back(&self, loaded: &Loaded, plan: &mut Plan) -> Result<(), Error> {
        loop {
            let fit_without = |skipped: Option<usize>| {
                let offers = plan.offers.iter().enumerate().filter(|(index, _)| Some(*index) != skipped);
                self.fit(&loaded.config, offers.map(|(_, (found, _))| found))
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
        for (name, from) in self.kits {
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
