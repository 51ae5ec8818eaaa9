//! New configs and new code, and code that has faulted. Each layer takes the difference, so nothing here can fail.

use super::manager::Manager;
use crate::base::{Event, one_line};
use crate::builtin;
use crate::config::Config;
use crate::rigs::CatchUp;
use crate::types::{Owner, Recovery};
use camkit_api::Kit;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Changes that apply together. The config that runs afterward must fit the kits that run afterward.
#[derive(Default)]
pub struct Reload {
    /// A new config.
    pub config: Option<Arc<Config>>,
    /// New kits and new builds, which have passed [`check_kit`](crate::check_kit).
    pub kits: Vec<Kit>,
    /// The names of kits that have gone.
    pub removed_kits: Vec<String>,
}

impl Manager {
    pub(super) fn reload(&mut self, Reload { config, kits, removed_kits }: Reload) {
        for kit in removed_kits {
            self.types.remove_kit(&kit);
            self.rigs.note_new_code();
            self.events.push(Event::KitRemoved { kit });
        }
        let mut owners = Vec::new();
        for build in kits {
            let kit = build.manifest.name.clone();
            owners.push(Owner::Kit(kit.clone()));
            self.events.push(if self.types.install(build) {
                Event::KitReloaded { kit }
            } else {
                Event::KitLoaded { kit }
            });
        }

        // The config comes first, so that new code starts with the props that were written for it.
        let dispatches = self.director.overrides.by_channel(&self.rigs);
        let mut edited = config.map(|config| self.apply_config(config)).unwrap_or_default();
        if !owners.is_empty() {
            edited.extend(self.adopt_code(&owners, CatchUp::Glide));
        }
        self.edit().restamp_rigs(edited);
        self.sync_channels(self.rigs.channels().ids());
        self.director.overrides.restore(dispatches, &self.rigs);
        self.report_type_warnings();
        self.finish_rig_changes();
    }

    /// Does all but spawn. Returns the channels whose rigs were edited in place.
    fn apply_config(&mut self, new: Arc<Config>) -> BTreeSet<u32> {
        let warnings = new.warnings(self.types.catalog(), builtin::find_slip);
        self.events.extend(warnings.difference(&self.config_warnings).cloned().map(Event::warning));
        self.config_warnings = warnings;
        self.types.forgive_faults();

        self.world.values.apply(&self.rigs.config().values, &new.values);
        self.world.apply(&self.rigs.config().world, &new.world, &mut self.types, &mut self.events);
        let edited = self.edit().apply(new);
        self.director.overrides.release_lapsed(&self.rigs);
        edited
    }

    /// Starts every instance on its owner's new code. Returns the channels whose rigs use any of it.
    pub(super) fn adopt_code(&mut self, owners: &[Owner], how: CatchUp) -> BTreeSet<u32> {
        let channels = self.edit().adopt_code(owners, how);
        self.blend_from_fresh_starts();
        channels
    }

    /// Has each view whose camera could not take its state blend from where it is.
    pub(super) fn blend_from_fresh_starts(&mut self) {
        let fresh = BTreeSet::from_iter(self.types.take_fresh_starts());
        self.director.blend_from_frozen(|id| {
            self.rigs
                .camera(id)
                .is_some_and(|camera| camera.instances().any(|instance| fresh.contains(&instance)))
        });
    }

    /// Gives benched code another try, if the type that faulted has had new props.
    #[cold]
    pub(super) fn resume_benched_code(&mut self) {
        let owners = self.types.resume();
        if !owners.is_empty() {
            self.events
                .extend(owners.iter().map(|owner| Event::KitResumed { kit: owner.prefix().to_owned() }));
            self.adopt_code(&owners, CatchUp::Glide);
        }
    }

    /// Deals with the faults that have been caught. Returns whether any code was benched or replaced.
    #[inline]
    pub(super) fn recover_from_faults(&mut self) -> bool {
        self.types.has_faults_or_warnings() && self.recover()
    }

    #[cold]
    fn recover(&mut self) -> bool {
        let mut changed = false;
        while let Some(Recovery { owner, message, rolled_back }) = self.types.recover() {
            if owner == Owner::BuiltIn {
                self.events.push(Event::warning(message));
                continue;
            }
            self.events.push(Event::KitFault {
                kit: owner.prefix().to_owned(),
                message: one_line(message).to_string(),
            });
            self.rigs.note_new_code();
            changed = true;
            if rolled_back {
                let channels = self.adopt_code(&[owner], CatchUp::KeepLag);
                self.edit().restamp_rigs(channels);
            }
        }
        self.report_type_warnings();
        changed
    }

    /// Gives each warning once, however many instances raised it.
    fn report_type_warnings(&mut self) {
        self.events.extend(BTreeSet::from_iter(self.types.take_warnings()).into_iter().map(Event::warning));
    }

    /// Spawns or despawns rigs, to be as they should. A new one has its winner before the next is spawned.
    pub(super) fn sync_channels(&mut self, channels: impl IntoIterator<Item = u32>) {
        for channel in channels {
            if self.edit().sync_channel(channel) {
                self.judge_new_rig(channel);
            }
        }
    }

    pub(super) fn judge_new_rig(&mut self, channel: u32) {
        self.world.apply_group_changes();
        self.director.arbitration.judge_by_priority(
            channel,
            &mut self.rigs,
            &self.types,
            &self.world,
            &mut self.events,
        );
    }

    /// Arbitrates at once, and tidies up after any core that has gone.
    pub(super) fn finish_rig_changes(&mut self) {
        let Self { types, world, rigs, director, evaluator, events, .. } = self;
        world.apply_group_changes();
        // The manager's arbiter judges the channels together, so one that leaves can change the rest.
        if rigs.has_overall_arbiter() {
            rigs.mark_all_stale();
        }
        director.arbitration.watch_zones_between_steps(rigs, world);
        director.arbitration.run(
            rigs,
            types,
            world,
            &world.queries(None).surroundings(0.0),
            evaluator,
            events,
        );
        director.arbitration.watch_collapse(rigs, events);
        events.extend(director.watch_main_view(rigs));
        director.overrides.release_lapsed(rigs);
        let picks = director.overrides.take_picks(.., |channel| rigs.core_of(channel).is_none());
        picks.into_iter().for_each(|pick| self.edit().remove_camera(pick));
    }
}
