//! The world's parts together.

use super::colliders::Colliders;
use super::drawing::Drawing;
use super::groups::{Foreseen, Groups};
use super::impulses::{Impulse, Impulses};
use super::input::{InputChange, Inputs};
use super::movers::Movers;
use super::targets::Targets;
use super::tracks::Tracks;
use super::triggers::Triggers;
use super::tugs::Tugs;
use super::values::Values;
use super::zones::{Influence, Zones};
use crate::base::{Allowance, Events, Result, Space};
use crate::config::memory;
use crate::types::InstanceId;
use camkit_api::abi::Label;
use camkit_api::props::Kind;
use camkit_api::{CameraRef, Member, TargetRef};
use glam::DVec3;
use indexmap::IndexSet;

#[derive(Default)]
pub struct World {
    allowance: Allowance,
    pub(super) time: f64,
    pub(super) real_time: f64,
    /// Game seconds in a real one, as of the last step in which any of those passed.
    pub(super) pace: f64,
    pub values: Values,
    pub drawing: Drawing,
    /// The game's.
    pub(super) space: Space,
    /// The game has said what that is.
    pub(super) has_own_space: bool,
    pub(super) has_stepped: bool,
    /// Where the game's origin is. Everything here stays in the config's coordinates.
    pub(super) origin: DVec3,
    /// How far the game is from its last fixed tick to its next.
    pub(super) sample_fraction: f64,
    pub(super) targets: Targets,
    pub(super) groups: Groups,
    pub(super) tracks: Tracks,
    pub(super) triggers: Triggers,
    pub(super) zones: Zones,
    pub(super) colliders: Colliders,
    pub(super) tugs: Tugs,
    pub(super) impulses: Impulses,
    /// The same, by the real time at which they struck.
    pub(super) real_impulses: Impulses,
    pub(super) inputs: Inputs,
    pub(super) movers: Movers,
    /// The game's state, by channel.
    pub(super) states: Vec<Label>,
    /// A name's index is its `CameraRef`.
    pub(super) camera_names: IndexSet<String>,
}

impl World {
    #[inline]
    pub fn time(&self) -> f64 {
        self.time
    }

    #[inline]
    pub fn origin(&self) -> DVec3 {
        self.origin
    }

    #[inline]
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// Returns whether that is now the game's space. It can change only until the first step.
    pub fn set_space(&mut self, space: Space) -> bool {
        if !self.has_stepped {
            (self.space, self.has_own_space) = (space, true);
        }
        self.space == space
    }

    #[inline]
    pub fn targets(&self) -> &Targets {
        &self.targets
    }

    #[inline]
    pub fn zones(&self) -> &Zones {
        &self.zones
    }

    /// The influence of each zone that a target is in, in the config's order.
    pub fn influences_on(&self, target: Option<TargetRef>) -> impl Iterator<Item = &Influence> {
        let found = target
            .filter(|_| !self.zones.is_empty())
            .map(|id| (id, self.groups.foresee(id, &self.targets, &mut Foreseen::default())));
        self.zones.influences_at(
            found.and_then(|(id, target)| target.is_present().then_some((id, target.position))),
        )
    }

    /// Refuses a call that would keep so many more bytes, if memory is short. Its table of names may have to double.
    pub fn make_room(&mut self, bytes: usize) -> Result<()> {
        self.allowance.spend(bytes, (self.targets.slots.len() + self.camera_names.len()) * memory::PER_SLOT)
    }

    pub fn set_sample_fraction(&mut self, fraction: f64) {
        self.sample_fraction = fraction;
    }

    #[inline]
    pub fn set_input(&mut self, channel: u32, change: &InputChange) -> Result<()> {
        self.inputs.change(channel, change)
    }

    pub fn move_count(&self, channel: u32) -> u64 {
        self.inputs.move_count(channel)
    }

    pub fn state(&self, channel: u32) -> &str {
        self.states.get(channel as usize).map_or("", Label::as_str)
    }

    /// Says whether that was a change.
    pub fn set_state(&mut self, channel: u32, state: Label) -> bool {
        self.states.resize(self.states.len().max(channel as usize + 1), Label::EMPTY);
        std::mem::replace(&mut self.states[channel as usize], state) != state
    }

    pub fn add_impulse(&mut self, impulse: &Impulse) -> Result<()> {
        self.impulses.add(impulse, self.time, &self.space, self.origin)?;
        self.real_impulses.add(impulse, self.real_time, &self.space, self.origin)
    }

    pub fn clear_impulses(&mut self) {
        self.impulses.clear();
        self.real_impulses.clear();
    }

    /// Gives props the index of each name that they refer to.
    pub fn binder(&mut self) -> impl FnMut(&Kind, &str) -> Result<u32> {
        |kind, name| {
            Ok(match kind {
                Kind::Target => self.targets.refer(name).0,
                Kind::Track => self.tracks.refer(name).0,
                Kind::Float => self.values.refer(name),
                _ => self.refer_to_camera(name).0,
            })
        }
    }

    pub fn refer_to_camera(&mut self, name: &str) -> CameraRef {
        let known = self.camera_names.get_index_of(name);
        CameraRef(known.unwrap_or_else(|| self.camera_names.insert_full(name.to_owned()).0) as u32)
    }

    pub fn camera_name(&self, name: CameraRef) -> &str {
        &self.camera_names[name.0 as usize]
    }

    pub fn refer_to_target(&mut self, name: Option<&str>) -> Option<TargetRef> {
        name.map(|name| self.targets.refer(name))
    }

    /// Says that a target's absence is being reported, and returns whether that is the first time.
    pub fn stop_awaiting(&mut self, target: TargetRef) -> bool {
        self.targets.stop_awaiting(target)
    }

    /// Whether anything has named a target since this was last asked.
    pub fn take_new_references(&mut self) -> bool {
        std::mem::take(&mut self.targets.has_new_references)
    }

    /// A group's members. A single target has none, and nor has a group that is caught in a cycle.
    pub fn members_in(&self, target: TargetRef) -> &[Member] {
        let span = self.targets.data[target.0 as usize].members;
        if self.groups.membership().is_sound_group(target) { span.of(self.groups.members()) } else { &[] }
    }

    /// Each target that has a mover, with that.
    pub fn movers(&self) -> impl Iterator<Item = (TargetRef, InstanceId)> {
        self.targets.ids().filter_map(|id| Some((id, self.targets.goals.extras(id).mover?)))
    }

    /// Puts the groups where their members are, and passes on their members' jumps.
    #[inline]
    pub fn update_groups(&mut self) {
        if !self.groups.is_idle() {
            self.groups.update(&mut self.targets);
        }
    }

    /// Hands over each target that has come, gone or jumped since this was last called.
    pub fn take_displaced(&mut self, mut visit: impl FnMut(TargetRef)) {
        self.targets.displaced.take(|slot| visit(TargetRef(slot)));
    }

    /// Updates the groups if calls have changed any, for work that cannot wait for the step.
    pub fn apply_group_changes(&mut self) {
        if self.groups.is_outdated() {
            self.update_groups();
        }
    }

    #[inline]
    pub fn sweep_triggers(&mut self, events: &mut Events) {
        if !self.tracks.never_had_any() {
            self.triggers.sweep(&mut self.targets, &self.tracks, events);
        }
    }

    /// Says that cameras have caught up with every jump.
    pub fn forget_jumps(&mut self) {
        self.targets.forget_jumps();
    }
}
