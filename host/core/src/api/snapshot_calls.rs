//! The calls that save all that play has changed, and put it back.

use super::command::Command;
use super::manager::Manager;
use super::params::Base64;
use super::reload::Reload;
use crate::base::{Event, Result, snapshot};
use crate::config::Outline;
use crate::director::{Director, SavedDirector};
use crate::evaluate::SavedEvaluator;
use crate::output::SavedFrame;
use crate::rigs::{Numbering, SavedRigs};
use crate::world::SavedWorld;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    config: Outline,
    world: SavedWorld,
    rigs: SavedRigs,
    director: SavedDirector,
    evaluator: SavedEvaluator,
    frame: SavedFrame,
    /// Those of the next frame.
    #[serde(with = "snapshot::as_json")]
    events: Vec<Event>,
}

impl Manager {
    /// All that calls and steps have changed, with every kit's state, for [`load_state`](Self::load_state). It is
    /// refused if that comes to more than 32 MiB, or if a kit fails to save.
    pub fn save_state(&mut self) -> Result<Vec<u8>> {
        let mut state = Vec::new();
        self.save_state_into(&mut state).map(|()| state)
    }

    /// The same, in place of what a buffer holds.
    pub fn save_state_into(&mut self, state: &mut Vec<u8>) -> Result<()> {
        let Self { types, world, rigs, director, evaluator, output, events, .. } = self;
        let numbering = Numbering::of(rigs);
        let snapshot = Snapshot {
            config: rigs.config().outline.clone(),
            world: world.save(rigs.config(), types)?,
            rigs: rigs.save(&numbering, types)?,
            director: director.save(rigs, &numbering),
            evaluator: evaluator.save(rigs, &numbering),
            frame: SavedFrame::of(output.frame()),
            events: events.save(),
        };
        snapshot::write(&snapshot, state)
    }

    /// Puts the game back as it was when that was saved. With the same build and config, later frames are the same bit
    /// for bit, in this process or another. A config or a kit that has changed since applies as a reload would.
    ///
    /// A handle stays good if the snapshot has a target or a camera of that name, and otherwise goes stale.
    pub fn load_state(&mut self, state: &[u8]) -> Result<()> {
        let Snapshot { config, world, rigs, director, evaluator, frame, events } = snapshot::read(state)?;
        let now = self.rigs.shared_config();
        let then = if config == now.outline { now.clone() } else { now.earlier(&config)?.into() };
        world.check(&self.world)?;
        let rigs = rigs.check([&then, &now], world.target_count())?;
        director.check(rigs.channel_count(), &world)?;
        evaluator.check(rigs.channel_count(), world.target_count())?;

        // Nothing can fail from here on.
        self.types.allow_missing_types();
        self.events.restore(events);
        let has_new_indices = self.world.restore(world, [&then, &now], &mut self.types);
        let numbering = self.edit().restore(rigs, then.clone(), has_new_indices);
        self.director = Director::restored(director, &self.rigs, &numbering);
        self.evaluator.restore(evaluator, &self.director, &self.rigs, &numbering, &mut self.types);
        self.output.restore(frame, *self.world.space());
        if self.types.take_other_code() {
            self.rigs.note_new_code();
            self.blend_from_fresh_starts();
        }
        if !Arc::ptr_eq(&then, &now) {
            self.reload(Reload { config: Some(now), ..Reload::default() });
        }
        self.report_missing_types();
        self.journal.accept(|| Command::LoadState { state: Base64(state.to_vec()) })
    }

    fn report_missing_types(&mut self) {
        for (id, camera) in self.rigs.cameras() {
            let names = [&camera.def.type_name]
                .into_iter()
                .chain(camera.def.stages.iter().map(|stage| &stage.type_name));
            for (instance, name) in camera.instances().zip(names) {
                if self.types.catalog().is_missing(self.types.type_of(instance)) {
                    let camera = self.rigs.name(id);
                    self.events.push(Event::warning(format!(
                        "{camera} came from a snapshot, and waits for its type `{name}`"
                    )));
                }
            }
        }
    }
}
