//! The table of targets and groups.

use super::goals::Goals;
use super::place::Place;
use crate::base::{Error, ErrorKind, Marks, Name, Result};
use crate::types::InstanceId;
use camkit_api::abi::{Span, TARGET_PRESENT};
use camkit_api::{Target, TargetRef, TrackPosition};
use compact_str::CompactString;
use foldhash::{HashMap, HashSet};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

pub(super) const ABSENT: Target = Target {
    position: DVec3::ZERO,
    rotation: DQuat::IDENTITY,
    velocity: DVec3::ZERO,
    radius: 0.0,
    track: TrackPosition::OFF_TRACK,
    members: Span { first: 0, count: 0 },
    flags: 0,
};

/// Stands for a target of one host, so that calls need not look up its name. It goes stale when the target is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetHandle {
    slot: u32,
    birth: u32,
}

#[doc(hidden)]
impl TargetHandle {
    /// It is never 0.
    pub fn to_bits(self) -> u64 {
        u64::from(self.birth) << 32 | u64::from(self.slot)
    }

    pub fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, birth: (bits >> 32) as u32 }
    }
}

/// A name that anything refers to keeps its slot for good, so a camera can never come to follow a stranger.
#[derive(Default)]
pub struct Targets {
    /// What kits see, by slot.
    pub(super) data: Vec<Target>,
    pub(super) slots: Vec<Slot>,
    pub(super) goals: Goals,
    /// A short name lies in the map itself, which spares each lookup a wait for memory.
    pub(super) by_name: HashMap<CompactString, TargetRef>,
    pub(super) free: Vec<TargetRef>,
    pub(super) existing: Marks,
    pub(super) count: usize,
    /// How many have ever been made.
    pub(super) births: u32,
    /// By birth: the slot of each that a snapshot has put in another than its handles name.
    pub(super) moved: HashMap<u32, TargetRef>,
    pub(super) jumped: Vec<TargetRef>,
    /// Those that are referred to, have never existed, and have not been reported missing.
    pub(super) awaited: HashSet<TargetRef>,
    /// Something has named a target since this was last cleared.
    pub(super) has_new_references: bool,
    /// The slots of those that have come, gone or jumped since this was last taken.
    pub(super) displaced: Marks,
}

/// What the host alone knows of a target.
#[derive(Default)]
pub(super) struct Slot {
    pub name: Name,
    pub(super) referred_to: bool,
    pub(super) exists: bool,
    /// It has come into being since cameras last caught up.
    pub(super) is_new: bool,
    pub(super) jump: Option<Jump>,
    pub rider: Rider,
}

/// What the triggers know of a target.
#[derive(Default)]
pub(super) struct Rider {
    /// Where its next sweep begins.
    pub swept_from: Option<TrackPosition>,
    /// The revision of the triggers among which it has been swept standing still there.
    pub rests_in: Option<u32>,
    /// The triggers that it is in, by the indices of their names, in the order in which it entered them.
    pub inside: Vec<u32>,
}

/// A change of place that took no time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Jump {
    /// Cameras glide to the new place.
    Shift,
    /// Cameras go along, and turn by this many degrees of yaw.
    Warp(f64),
}

/// Names and slots.
impl Targets {
    /// A target that is present.
    #[inline]
    pub fn get(&self, id: TargetRef) -> Option<&Target> {
        Some(&self.data[id.0 as usize]).filter(|target| target.is_present())
    }

    pub fn name(&self, id: TargetRef) -> &Name {
        &self.slots[id.0 as usize].name
    }

    pub fn exists(&self, id: TargetRef) -> bool {
        self.slots[id.0 as usize].exists
    }

    /// The slot of a name, whether or not anything bears it now.
    #[inline]
    pub fn lookup(&self, name: &str) -> Option<TargetRef> {
        self.by_name.get(name).copied()
    }

    pub fn existing(&self, name: &str) -> Option<TargetRef> {
        self.lookup(name).filter(|id| self.exists(*id))
    }

    pub fn find(&self, name: &str) -> Result<TargetRef> {
        let (known, is_known) =
            (self.ids().map(|id| self.name(id)), |name: &str| self.existing(name).is_some());
        self.existing(name).ok_or_else(|| Error::not_in_table("target", name, known, is_known))
    }

    /// Finds a target that is no group.
    #[inline]
    pub(super) fn single(&self, name: &str) -> Option<TargetRef> {
        self.lookup(name).filter(|id| self.goals.birth(*id) != 0)
    }

    pub(super) fn handle(&self, id: TargetRef) -> TargetHandle {
        TargetHandle { slot: id.0, birth: self.goals.birth(id) }
    }

    #[inline]
    pub fn slot_of(&self, TargetHandle { slot, birth }: TargetHandle) -> Result<TargetRef> {
        let is_current = |id: &TargetRef| birth != 0 && self.goals.birth(*id) == birth;
        let found = Some(TargetRef(slot))
            .filter(is_current)
            .or_else(|| self.moved.get(&birth).copied().filter(is_current));
        found.ok_or_else(|| ErrorKind::Stale.because("the handle's target has been removed"))
    }

    pub fn ids(&self) -> impl Iterator<Item = TargetRef> {
        self.existing.iter().map(TargetRef)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The names that something refers to, and that nothing bears.
    pub fn missing(&self) -> impl Iterator<Item = &Name> {
        self.slots.iter().filter(|slot| slot.referred_to && !slot.exists).map(|slot| &slot.name)
    }

    #[inline]
    pub fn awaits_any(&self) -> bool {
        !self.awaited.is_empty()
    }

    /// Whether it has never existed, and nobody has been told.
    pub fn is_awaited(&self, id: TargetRef) -> bool {
        self.awaited.contains(&id)
    }

    pub(super) fn stop_awaiting(&mut self, id: TargetRef) -> bool {
        self.awaited.remove(&id)
    }

    /// The slot that this name has, and always will.
    pub(super) fn refer(&mut self, name: &str) -> TargetRef {
        let id = self.slot_for(name);
        self.has_new_references = true;
        let slot = &mut self.slots[id.0 as usize];
        if !std::mem::replace(&mut slot.referred_to, true) && !slot.exists {
            self.awaited.insert(id);
        }
        id
    }

    fn slot_for(&mut self, name: &str) -> TargetRef {
        self.lookup(name).unwrap_or_else(|| {
            let id = self.free.pop().unwrap_or_else(|| {
                self.data.push(ABSENT);
                self.slots.push(Slot::default());
                self.goals.add_slot();
                TargetRef(self.slots.len() as u32 - 1)
            });
            self.slots[id.0 as usize].name = name.into();
            self.by_name.insert(name.into(), id);
            id
        })
    }

    /// Brings a single target or a group into being, at the origin.
    pub(super) fn create(&mut self, name: &str, is_single: bool) -> TargetRef {
        let id = self.slot_for(name);
        let slot = &mut self.slots[id.0 as usize];
        (slot.exists, slot.is_new) = (true, slot.referred_to);
        self.jumped.extend(slot.is_new.then_some(id));
        self.awaited.remove(&id);
        let birth = self.next_birth();
        self.goals.reset(id, if is_single { birth } else { 0 });
        self.data[id.0 as usize].flags = TARGET_PRESENT;
        self.count += 1;
        self.existing.mark(id.0);
        self.displaced.mark(id.0);
        id
    }

    pub(super) fn next_birth(&mut self) -> u32 {
        self.births = self.births.checked_add(1).unwrap_or(1);
        self.births
    }

    /// Ends a target, and returns its mover for the caller to free.
    pub(super) fn destroy(&mut self, id: TargetRef) -> Option<InstanceId> {
        self.data[id.0 as usize] = ABSENT;
        self.count -= 1;
        self.existing.unmark(id.0);
        self.displaced.mark(id.0);
        let slot = &mut self.slots[id.0 as usize];
        let Slot { name, referred_to, .. } = std::mem::take(slot);
        if referred_to {
            *slot = Slot { name, referred_to, ..Slot::default() };
        } else {
            self.by_name.remove(&*name);
            self.free.push(id);
        }
        self.goals.reset(id, 0)
    }

    /// Where a target is now.
    pub(super) fn place(&self, id: TargetRef) -> Place {
        self.goals.reached(id, &self.data[id.0 as usize])
    }

    /// Sets a target down with no way there. What it crosses from here on counts.
    pub(super) fn land(&mut self, id: TargetRef, place: Place) {
        self.goals.send(id, place);
        self.goals.put(id, place, &mut self.data[id.0 as usize]);
        let rider = &mut self.slots[id.0 as usize].rider;
        (rider.swept_from, rider.rests_in) = (Some(place.track), None);
    }
}

/// What cameras have yet to catch up with.
impl Targets {
    #[inline]
    pub fn any_jumped(&self) -> bool {
        !self.jumped.is_empty()
    }

    pub fn any_warped(&self) -> bool {
        self.jumped.iter().any(|id| matches!(self.jump(*id), Some(Jump::Warp(_))))
    }

    pub fn jump(&self, id: TargetRef) -> Option<Jump> {
        self.slots[id.0 as usize].jump
    }

    pub fn is_new(&self, id: TargetRef) -> bool {
        self.slots[id.0 as usize].is_new
    }

    pub(super) fn note_jump(&mut self, id: TargetRef, jump: Jump) {
        self.displaced.mark(id.0);
        let noted = &mut self.slots[id.0 as usize].jump;
        self.jumped.extend(noted.is_none().then_some(id));
        *noted = Some(match (*noted, jump) {
            (Some(Jump::Warp(earlier)), Jump::Warp(turn)) => Jump::Warp(earlier + turn),
            (Some(earlier), Jump::Shift) => earlier,
            _ => jump,
        });
    }

    pub(super) fn forget_jumps(&mut self) {
        for id in self.jumped.drain(..) {
            let slot = &mut self.slots[id.0 as usize];
            (slot.jump, slot.is_new) = (None, false);
        }
    }
}
