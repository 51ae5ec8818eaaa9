//! Channels, and how cameras register in them.

use super::table::{PriorityTable, Shortlist};
use super::tree::{EntityId, Stamp};
use crate::base::{Marks, Name};
use crate::config::{Config, Up};
use crate::types::InstanceId;
use camkit_api::{CameraRef, TargetRef};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

/// One player's place. It keeps its target and its highest token while it has no rig.
#[derive(Default)]
pub struct Channel {
    pub rig: Option<Rig>,
    /// The rig's core, once that has registered.
    pub core: Option<EntityId>,
    pub highest_token: u64,
    pub target: Option<TargetRef>,
    pub aboard: Option<TargetRef>,
    /// What a call has set, in place of the config's.
    pub(super) up: Option<Box<Up>>,
    pub(super) arbiters: Option<Box<[InstanceId]>>,
    pub(super) shortlist: Shortlist,
    /// It has been warned that it has no rig to spawn.
    pub(super) inert: bool,
    /// What a call has set, in place of the config's.
    pub reduced_motion: Option<f64>,
    active: bool,
    pub(super) table: PriorityTable,
    /// How often it has become active or inactive. A winner does not outlast that.
    pub restarts: u32,
}

impl Channel {
    pub fn is_active(&self) -> bool {
        self.active
    }
}

pub struct Rig {
    pub root: EntityId,
    pub name: Name,
}

/// How a camera is registered. It remembers this, so that it can unregister the same way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binding {
    StampAware(Stamp),
    LegacyChannel0,
    Direct(u32),
    Shared,
    None,
}

impl Binding {
    /// The one channel that it stands in.
    pub fn channel(self) -> Option<u32> {
        match self {
            Self::StampAware(Stamp { channel, .. }) | Self::Direct(channel) => Some(channel),
            Self::LegacyChannel0 => Some(0),
            Self::Shared | Self::None => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::StampAware(_) => "stamp_aware",
            Self::LegacyChannel0 => "legacy_channel_0",
            Self::Direct(_) => "direct",
            Self::Shared => "shared",
            Self::None => "none",
        }
    }
}

/// Every channel that has ever been named. The list never shrinks, so tokens never start again.
#[derive(Default)]
pub struct Channels {
    channels: Vec<Channel>,
    pub(super) shared: PriorityTable,
    active: Marks,
    /// The joins and drops that override the config.
    pub(super) joined: BTreeMap<u32, bool>,
    /// The lobby's count, if a call has set it.
    pub(super) count: Option<u32>,
    /// Those in which something has changed that could change the winner.
    pub(super) stale: Marks,
}

impl Index<u32> for Channels {
    type Output = Channel;

    fn index(&self, id: u32) -> &Channel {
        &self.channels[id as usize]
    }
}

impl IndexMut<u32> for Channels {
    fn index_mut(&mut self, id: u32) -> &mut Channel {
        &mut self.channels[id as usize]
    }
}

impl Channels {
    pub fn grow_to(&mut self, count: u32) {
        self.channels.resize_with(self.channels.len().max(count as usize), Channel::default);
    }

    pub fn ids(&self) -> std::ops::Range<u32> {
        0..self.channels.len() as u32
    }

    pub fn active(&self) -> impl Iterator<Item = u32> {
        self.active.iter()
    }

    /// An active channel has every shared camera in its table. An inactive one has none, and no winner.
    pub fn set_active(&mut self, id: u32, active: bool) {
        let channel = &mut self.channels[id as usize];
        match (std::mem::replace(&mut channel.active, active), active) {
            (false, true) => self.shared.entries().for_each(|(id, name)| channel.table.insert(id, name)),
            (true, false) => self.shared.entries().for_each(|(id, name)| channel.table.remove(id, name)),
            _ => return,
        }
        channel.restarts = channel.restarts.wrapping_add(1);
        if active {
            self.active.mark(id)
        } else {
            self.active.unmark(id)
        }
        self.mark_stale(id);
    }

    pub fn register(&mut self, camera: EntityId, name: CameraRef, binding: Binding) {
        self.grow_to(binding.channel().map_or(0, |channel| channel + 1));
        self.change_tables(binding, |table| table.insert(camera, name));
    }

    pub fn unregister(&mut self, camera: EntityId, name: CameraRef, binding: Binding) {
        self.change_tables(binding, |table| table.remove(camera, name));
    }

    /// Has a channel arbitrate again, after a change that may concern any of its cameras.
    pub fn mark_stale(&mut self, id: u32) {
        self.stale.mark(id);
        self[id].shortlist.forget();
    }

    pub fn mark_all_stale(&mut self) {
        self.ids().for_each(|id| self.mark_stale(id));
    }

    /// Has a channel arbitrate again, after a change in the rank of its cameras of one name.
    pub fn reconsider(&mut self, id: u32, name: CameraRef) {
        self.stale.mark(id);
        let Channel { table, shortlist, .. } = &mut self[id];
        table.named(name).iter().for_each(|camera| shortlist.add(*camera));
    }

    /// Visits the channels that a binding stands in.
    pub fn for_each_bound(&mut self, binding: Binding, mut visit: impl FnMut(&mut Self, u32)) {
        binding.channel().into_iter().for_each(|id| visit(self, id));
        for id in if binding == Binding::Shared { self.ids() } else { 0..0 } {
            if self[id].active {
                visit(self, id);
            }
        }
    }

    fn change_tables(&mut self, binding: Binding, change: impl Fn(&mut PriorityTable)) {
        self.for_each_bound(binding, |channels, id| {
            change(&mut channels[id].table);
            channels.mark_stale(id);
        });
        if binding == Binding::Shared {
            change(&mut self.shared);
        }
    }

    /// How many channels the lobby asks for.
    pub fn count(&self, config: &Config) -> u32 {
        self.count.or(config.manager.active_channel_count).unwrap_or(u32::MAX).min(config.channel_count())
    }

    /// Sets the lobby's count. It drops anyone beyond it, and invites those whom it newly reaches.
    /// Returns the channels that it may concern.
    pub fn set_count(&mut self, count: u32, config: &Config) -> BTreeSet<u32> {
        let was = self.count(config);
        self.count = Some(count);
        let now = self.count(config);
        let overruled = self.joined.extract_if(was.min(now).., |id, joined| !(*joined && *id < count));
        overruled.map(|(id, _)| id).chain(was.min(now)..was.max(now)).collect()
    }

    /// Goes back to the config's count.
    pub fn forget_count(&mut self) {
        self.count = None;
    }

    /// Whether a channel's player is in the game.
    pub fn is_playing(&self, id: u32, config: &Config) -> bool {
        id < config.channel_count()
            && self.joined.get(&id).copied().unwrap_or_else(|| self.plays_by_default(id, config))
    }

    fn plays_by_default(&self, id: u32, config: &Config) -> bool {
        config.channel(id).is_none_or(|channel| channel.enabled_by_default && id < self.count(config))
    }

    /// Joins or drops a player. With `None`, the config decides again.
    pub fn set_playing(&mut self, id: u32, playing: Option<bool>, config: &Config) {
        match playing.filter(|playing| *playing != self.plays_by_default(id, config)) {
            Some(playing) => self.joined.insert(id, playing),
            None => self.joined.remove(&id),
        };
    }
}
