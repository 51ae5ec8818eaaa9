//! All that calls and steps have changed in the world, as a snapshot holds it.

use super::impulses::Impulses;
use super::input::SavedInputs;
use super::movers::SavedMovers;
use super::saved_targets::SavedTargets;
use super::state::World;
use super::tugs::Tugs;
use super::values::SavedValues;
use super::zones::Zones;
use crate::base::snapshot::{damaged, demand, demand_within};
use crate::base::{Axis, Result, Space, ensure};
use crate::config::Config;
use crate::types::Registry;
use camkit_api::Member;
use camkit_api::abi::Label;
use camkit_api::driver::Role;
use glam::DVec3;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct SavedWorld {
    /// Right, up and forward, and the units in a metre.
    space: ([Axis; 3], f64),
    has_stepped: bool,
    origin: DVec3,
    time: f64,
    real_time: f64,
    pace: f64,
    sample_fraction: f64,
    /// Kits keep indices into these two in their state.
    camera_names: IndexSet<String>,
    track_names: IndexSet<String>,
    targets: SavedTargets,
    groups: Vec<(u32, Vec<Member>)>,
    has_new_members: bool,
    movers: SavedMovers,
    values: SavedValues,
    inputs: SavedInputs,
    states: Vec<Label>,
    /// By the game's time, and by real time.
    impulses: [Impulses; 2],
}

impl SavedWorld {
    pub fn target_count(&self) -> usize {
        self.targets.slots.len()
    }

    pub fn camera_name_count(&self) -> usize {
        self.camera_names.len()
    }

    fn space(&self) -> Result<Space> {
        let ([right, up, forward], units_per_metre) = self.space;
        Space::new(right, up, forward, units_per_metre).map_err(damaged)
    }

    /// Once it has passed, it can be [restored](World::restore) in that world.
    pub fn check(&self, world: &World) -> Result<()> {
        let is_settled = world.has_own_space || world.has_stepped;
        let is_alike = self.space()? == world.space;
        ensure!(
            is_alike || !is_settled,
            WrongState,
            "the snapshot was saved in another space than this game's"
        )?;
        self.targets.check(self.track_names.len())?;
        let mut listed = Vec::from_iter(self.groups.iter().map(|(id, _)| *id));
        listed.sort_unstable();
        let slots = (0..).zip(&self.targets.slots);
        let groups = slots.filter(|(_, slot)| slot.body.as_ref().is_some_and(|body| body.is_group));
        demand(groups.map(|(id, _)| id).eq(listed), "its list of groups is wrong")?;
        let members = self.groups.iter().flat_map(|(_, members)| members);
        demand_within(members.map(|member| member.target.0), self.target_count(), "a target")?;
        demand(self.impulses.iter().all(Impulses::is_within_limit), "it has too many impulses")
    }
}

impl World {
    pub fn save(&self, config: &Config, types: &mut Registry) -> Result<SavedWorld> {
        Ok(SavedWorld {
            space: (self.space.axes(), self.space.units_per_metre()),
            has_stepped: self.has_stepped,
            origin: self.origin,
            time: self.time,
            real_time: self.real_time,
            pace: self.pace,
            sample_fraction: self.sample_fraction,
            camera_names: self.camera_names.clone(),
            track_names: self.tracks.names.clone(),
            targets: self.save_targets(types)?,
            groups: self.groups.save(),
            has_new_members: self.groups.is_outdated(),
            movers: self.movers.save(),
            values: self.values.save(&config.values),
            inputs: self.inputs.save(),
            states: self.states.clone(),
            impulses: [self.impulses.clone(), self.real_impulses.clone()],
        })
    }

    /// Puts it back as it was under the config `then`, among the scenery of the one that runs `now`. Returns whether
    /// names have other indices than they just had, so that all that refers to one must look it up again.
    pub fn restore(&mut self, saved: SavedWorld, [then, now]: [&Config; 2], types: &mut Registry) -> bool {
        self.space = saved.space().expect("a snapshot is checked before it is restored");
        self.has_stepped |= saved.has_stepped;
        (self.origin, self.time, self.real_time) = (saved.origin, saved.time, saved.real_time);
        (self.pace, self.sample_fraction, self.states) = (saved.pace, saved.sample_fraction, saved.states);
        [self.impulses, self.real_impulses] = saved.impulses;
        self.inputs.restore(saved.inputs);
        self.values.restore(saved.values, &then.values);
        self.movers.restore(saved.movers);

        let has_new_indices = !(saved.targets.keeps_references(&self.targets)
            && saved.camera_names.as_slice() == self.camera_names.as_slice()
            && saved.track_names.as_slice() == self.tracks.names.as_slice());
        let movers = self.restore_targets(saved.targets, types);
        self.groups.restore(saved.groups, saved.has_new_members, &mut self.targets);
        if has_new_indices {
            (self.camera_names, self.tracks.names) = (saved.camera_names, saved.track_names);
            self.tracks.replace(&now.world, false);
            self.triggers.replace(&now.world.triggers, &mut self.tracks);
            self.zones = Zones::new(&now.world.zones, &mut self.targets, &mut self.camera_names, &self.zones);
            self.tugs = Tugs::new(now.world.tugs.values(), &mut self.targets);
            self.colliders.carry(now.world.colliders.values(), &mut self.targets);
        }
        for (id, state) in movers {
            let used = then.world.targets.get(&**self.targets.name(id)).and_then(|def| def.mover.as_ref());
            let mut mover = self.targets.goals.extras(id).mover;
            types.assign_use(&mut mover, Role::Mover, used, &mut self.binder());
            self.targets.goals.extras_mut(id).mover = mover;
            if let Some(mover) = mover {
                types.restore_saved(mover, state, has_new_indices, &mut self.binder());
            }
        }
        has_new_indices
    }
}
