//! A host's part in recording, and in replay: finding the kits and levels that a recording names.

use super::Host;
use crate::config::Root;
use crate::kits::seal;
use crate::paths::shorten;
use crate::recording::{Casts, Load, MAX_LINE_BYTES, RecordedKit, RecordedMesh, Recorder};
use crate::reload::{Found, Scan, lock};
use camkit_core::config::{ColliderDef, Config};
use camkit_core::{Call, CallLog, Command, Error, ErrorKind, Event, Hosting, Result};
use std::collections::HashMap;
use std::io::ErrorKind::{QuotaExceeded, StorageFull};
use std::path::Path;
use std::sync::Arc;

impl Host {
    /// Records the game to a file for [`Replay`](crate::Replay) and `camkit replay`: its configs, calls and steps.
    /// Before the first step, the recording goes back to the moment that the host was made. In a game that is under way,
    /// it starts from a [snapshot](crate::Manager::save_state).
    ///
    /// It replaces an earlier recording, and refuses any other file. A full disk ends the recording with a
    /// [warning](Event::Warning), and the game goes on.
    pub fn record(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let refuse = |cause: &str| format!("cannot record to {}: {cause}", shorten(path));
        let held = Recorder::of(&mut self.manager);
        if held.as_ref().is_some_and(|recorder| recorder.has_file()) {
            return Err(ErrorKind::WrongState.because(refuse("this host is already recording")));
        } else if !held.is_some_and(|recorder| recorder.is_whole()) {
            self.note_present().map_err(|error| error.kind().because(refuse(&error.to_string())))?;
        }
        let recorder = Recorder::of(&mut self.manager).filter(|recorder| recorder.is_whole());
        let too_large =
            || format!("a config and its snapshot are limited to {} MiB of text", MAX_LINE_BYTES >> 20);
        match recorder.ok_or_else(|| ErrorKind::Limit.because(refuse(&too_large())))?.start(path) {
            Ok(()) => {}
            Err(error) if matches!(error.kind(), StorageFull | QuotaExceeded) => {
                self.manager.announce(Event::warning(refuse(&error.to_string())))
            }
            Err(error) => return Err(ErrorKind::File.because(refuse(&error.to_string()))),
        }
        Ok(())
    }

    /// Gives the manager a new recorder, whose first lines bring a replay to where the game is now.
    fn note_present(&mut self) -> Result<()> {
        let state = Command::SaveState {}.run(&mut self.manager)?;
        let mut recorder = Box::<Recorder>::default();
        let kits = self
            .manager
            .kit_manifests()
            .iter()
            .map(|kit| RecordedKit::new(kit, self.reconciler.file_of(&kit.name)))
            .collect();
        recorder.add_load(Some((self.reconciler.document(), self.manager.config())), kits, &[]);
        recorder.add_call("load_state".to_owned(), state);
        *self.manager.journal() = Some(recorder);
        Ok(())
    }

    /// The calls that have been accepted since this was last asked. None are kept until the first time.
    #[doc(hidden)]
    pub fn take_calls(&mut self) -> Vec<Call> {
        self.manager.take_calls()
    }

    /// Makes one of those again.
    #[doc(hidden)]
    pub fn repeat_call(&mut self, (method, params): &Call) -> Result<()> {
        Command::read(method, params)?.run(&mut self.manager).map(drop)
    }

    pub(super) fn record_frame(&mut self, dt: [f64; 2], count: u32, casts: Option<Casts>) {
        if self.manager.journal().is_some()
            && let Err(message) = Recorder::write_frame(&mut self.manager, dt, count, casts)
        {
            self.manager.announce(Event::warning(message));
            self.log_events();
        }
    }

    /// Applies a recorded config and kits, and returns how the kits and levels differ from the recorded ones.
    pub(crate) fn load_recorded(&mut self, load: Load) -> Result<Vec<String>> {
        let (has_config, recorded) = (load.config.is_some(), self.unlinked(&load.kits));
        if let Some(document) = load.config {
            let readable =
                load.meshes.iter().filter(|mesh| is_sealed(mesh) && Path::new(&mesh.file).is_file());
            let files = readable.map(|mesh| (mesh.collider.clone(), mesh.file.clone().into())).collect();
            // A recording has no folder of its own, so these count from the working one.
            let untrusted = serde_json::from_value::<Vec<_>>(document["kits"]["untrusted"].clone());
            lock(&self.scanner).untrusted.add(&untrusted.unwrap_or_default());
            lock(&self.scanner).switch_to(Root::Recorded(Arc::new(document), files));
        }
        let scan = self.scan_for(&recorded);
        let builds: Vec<_> = recorded.iter().filter_map(|kit| build_for(kit, &scan)).collect();
        let mut warnings = differences(&recorded, &scan);
        let config = has_config.then_some(scan.config.outcome.clone()).transpose();
        config
            .map_err(|cause| cause.to_string())
            .and_then(|config| self.reconciler.impose(&mut self.manager, config, &builds, &load.removed_kits))
            .map_err(|cause| with_notes(format!("the recorded config cannot run: {cause}"), &warnings))?;
        warnings.extend(
            has_config.then(|| mesh_differences(&load.meshes, self.manager.config())).into_iter().flatten(),
        );
        Ok(warnings)
    }

    /// Loads a config file in place of a recorded one, whose kits stand in for any that it lacks.
    pub(crate) fn load_instead(&mut self, config: &Path, load: &Load, watches: bool) -> Result<Vec<String>> {
        let recorded = self.unlinked(&load.kits);
        lock(&self.scanner).switch_to(Root::File(config.to_owned()));
        let warnings = differences(&recorded, &self.scan_for(&recorded));
        // An edit in the middle of a replay would make it unrepeatable.
        self.wants_watcher &= watches;
        self.load(config).map_err(|error| with_notes(error.to_string(), &warnings))?;
        Ok(warnings)
    }

    fn unlinked<'a>(&self, kits: &'a [RecordedKit]) -> Vec<&'a RecordedKit> {
        kits.iter().filter(|kit| !self.reconciler.is_linked(&kit.name)).collect()
    }

    /// Looks where the host was told to, and for a kit that is not there, where this user had it.
    fn scan_for(&mut self, kits: &[&RecordedKit]) -> Scan {
        let scan = lock(&self.scanner).scan(false);
        for kit in kits.iter().filter(|kit| build_for(kit, &scan).is_none()) {
            if let Some(file) = sealed_file(kit) {
                self.reconciler.add_source(file.into());
            }
        }
        lock(&self.scanner).scan(false)
    }
}

fn sealed_file(kit: &RecordedKit) -> Option<&str> {
    let (file, seal) = kit.file.as_deref().zip(kit.seal.as_deref())?;
    seal::is_ours(file, seal).then_some(file)
}

fn is_same_build(kit: &RecordedKit, found: &Found) -> bool {
    found.hash.map(|hash| hash.to_string()) == kit.hash
}

/// The very build that was recorded, or else another of that kit.
fn build_for<'a>(kit: &RecordedKit, scan: &'a Scan) -> Option<&'a Found> {
    let is_named = |found: &&Found| found.build.as_ref().is_ok_and(|build| build.name == kit.name);
    scan.libraries.iter().filter(is_named).min_by_key(|found| !is_same_build(kit, found))
}

fn differences(kits: &[&RecordedKit], scan: &Scan) -> Vec<String> {
    let difference = |kit: &&RecordedKit| {
        let how = match (build_for(kit, scan), &kit.file) {
            (Some(found), _) if is_same_build(kit, found) => return None,
            (Some(found), _) => format!("in {} is not the build that was recorded", shorten(&found.path)),
            (None, None) => "was linked into the game; name a folder that has it with `--kits`".to_owned(),
            (None, Some(file)) if sealed_file(kit).is_some() => {
                format!("is no longer at {file:?}; name a folder that has it with `--kits`")
            }
            (None, Some(file)) => format!(
                "was at {file:?}, which is not loaded on a recording's word; name a copy that you trust with `--kits`"
            ),
        };
        Some(format!("the kit `{}` {how}", kit.name.escape_debug()))
    };
    let refusal =
        |found: &Found| Some(format!("refused {}: {}", shorten(&found.path), found.build.as_ref().err()?));
    let mut lines: Vec<_> = kits.iter().filter_map(difference).collect();
    if !lines.is_empty() {
        lines.extend(scan.libraries.iter().filter_map(refusal));
    }
    lines
}

fn is_sealed(mesh: &RecordedMesh) -> bool {
    mesh.seal.as_ref().is_some_and(|seal| seal::is_ours(&mesh.sealed_text(), seal))
}

fn mesh_differences(recorded: &[RecordedMesh], config: &Config) -> Vec<String> {
    let recorded = HashMap::<_, _>::from_iter(recorded.iter().map(|mesh| (&mesh.collider, mesh)));
    let difference = |(name, def): (&String, &ColliderDef)| {
        let (was, instead) =
            (recorded.get(name), "so nothing of it is in the way; name a config that has it with `--config`");
        let file = was.map(|was| &was.file).or(def.mesh.as_ref())?;
        let how = match &def.triangles {
            Some(mesh) if was?.hash == mesh.hash => return None,
            Some(_) => "has changed since it was recorded".to_owned(),
            None if was.is_some_and(|was| is_sealed(was)) => format!("is no longer there, {instead}"),
            None => format!("is not read on a recording's word, {instead}"),
        };
        Some(format!("the level {file:?} {how}"))
    };
    config.world.colliders.iter().filter_map(difference).collect()
}

fn with_notes(cause: String, notes: &[String]) -> Error {
    ErrorKind::Config.because(notes.iter().fold(cause, |message, note| format!("{message}\nnote: {note}")))
}
