//! What only the owner of a manager's files and clock does.

use super::journal::{Call, CallLog};
use super::manager::Manager;
use super::reload::Reload;
use super::saving::{Tuning, path_of};
use crate::base::{Event, Key, Result, check_memory};
use crate::builtin;
use crate::config::{CameraCounts, Config};
use crate::output::Frame;
use crate::rigs::Rigs;
use crate::types::{Catalog, Owner, Registry};
use crate::world::Physics;
use camkit_api::Manifest;

/// Games reach it through `camkit::Host`.
#[doc(hidden)]
pub trait Hosting {
    /// A manager in its lobby, with an empty config and the built-in types.
    fn empty() -> Self;
    /// The types that a config may name.
    fn catalog(&self) -> &Catalog;
    /// The kits that are in play, or on the bench.
    fn kit_manifests(&self) -> Vec<Manifest>;
    /// Refuses a config that would pass a limit on cameras, together with those that calls have added, or for which
    /// there is no memory.
    fn check_room(&self, config: &Config) -> Result<()>;
    /// What calls have changed in a camera's props, lens and stages.
    fn tuning(&self, camera: &str) -> Result<Tuning>;
    /// The config that is running.
    fn config(&self) -> &Config;
    /// The keys that lead to a camera in the config.
    fn path_of(&self, camera: &str) -> Result<Vec<Key>>;
    /// Applies a config and kits that fit each other.
    fn apply(&mut self, reload: Reload);
    /// Adds to the events of the next frame.
    fn announce(&mut self, event: Event);
    /// The events since the last frame.
    fn pending_events(&self) -> &[Event];
    /// Those of them that this has not yet returned.
    fn take_unlogged_events(&mut self) -> &[Event];
    /// What takes each accepted call, if anything does. Steps and reloads are not among them.
    fn journal(&mut self) -> &mut Option<Box<dyn CallLog>>;
    /// The calls that it has accepted since this was last asked. It keeps none until the first time.
    fn take_calls(&mut self) -> Vec<Call>;
    /// Lets `dt` of the game's seconds pass, and `real_dt` real ones.
    fn advance(&mut self, dt: f64, real_dt: f64, physics: Option<&dyn Physics>) -> Result<()>;
    /// The latest step's views, with every event since this was last called.
    fn take_frame(&mut self) -> &Frame;
    /// What [`take_frame`](Self::take_frame) last returned.
    fn frame(&self) -> &Frame;
}

impl Hosting for Manager {
    fn empty() -> Self {
        let mut types = Registry::default();
        for registration in builtin::registrations() {
            types.register(Owner::BuiltIn, registration).expect("the built-in types are valid");
        }
        let (world, director, evaluator, output, events, journal, config_warnings) = Default::default();
        Self {
            types,
            world,
            rigs: Rigs::new(),
            director,
            evaluator,
            output,
            events,
            journal,
            config_warnings,
            slips: Default::default(),
        }
    }

    fn catalog(&self) -> &Catalog {
        self.types.catalog()
    }

    fn kit_manifests(&self) -> Vec<Manifest> {
        self.types.manifests().cloned().collect()
    }

    fn check_room(&self, config: &Config) -> Result<()> {
        self.rigs.check_room(config, CameraCounts::default())?;
        check_memory(config.memory.beyond(self.rigs.config().memory), "playing this config")
    }

    fn tuning(&self, camera: &str) -> Result<Tuning> {
        Tuning::of(self.rigs.find_camera(camera)?, &self.rigs, &self.types)
    }

    fn config(&self) -> &Config {
        self.rigs.config()
    }

    fn path_of(&self, camera: &str) -> Result<Vec<Key>> {
        path_of(self.rigs.find_camera(camera)?, &self.rigs)
    }

    fn apply(&mut self, reload: Reload) {
        self.reload(reload);
    }

    fn announce(&mut self, event: Event) {
        self.events.push(event);
    }

    #[inline]
    fn pending_events(&self) -> &[Event] {
        &self.events
    }

    #[inline]
    fn take_unlogged_events(&mut self) -> &[Event] {
        self.events.take_unlogged()
    }

    #[inline]
    fn journal(&mut self) -> &mut Option<Box<dyn CallLog>> {
        &mut self.journal.log
    }

    fn take_calls(&mut self) -> Vec<Call> {
        self.journal.kept.replace(Vec::new()).unwrap_or_default()
    }

    fn advance(&mut self, dt: f64, real_dt: f64, physics: Option<&dyn Physics>) -> Result<()> {
        self.step(dt, real_dt, physics)
    }

    #[inline]
    fn take_frame(&mut self) -> &Frame {
        self.output.finish(&mut self.events)
    }

    #[inline]
    fn frame(&self) -> &Frame {
        self.output.frame()
    }
}
