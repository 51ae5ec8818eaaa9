//! The table of targets and groups.

use super::samples::Samples;
use crate::base::names::Name;
use crate::types::InstanceId;
use crate::{Error, Result, prefetch};
use camkit_api::abi::{NONE, Span, TARGET_PRESENT};
use camkit_api::{Target, TargetRef, TrackPosition};
use glam::{DQuat, DVec3};
use std::collections::HashMap;

const ABSENT: Target = Target {
    position: DVec3::ZERO,
    rotation: DQuat::IDENTITY,
    velocity: DVec3::ZERO,
    radius: 0.0,
    track: TrackPosition::OFF_TRACK,
    members: Span { first: 0, count: 0 },
    flags: 0,
};

/// A name that anything refers to keeps its slot for good, so a camera can never come to follow a stranger.
#[derive(Default)]
pub struct Targets {
    /// What kits see, by slot.
    pub(super) data: Vec<Target>,
    pub(super) slots: Vec<Slot>,
    pub(super) feeds: Vec<Feed>,
    by_name: HashMap<Name, TargetRef>,
    free: Vec<TargetRef>,
    births: u64,
    /// How many exist now.
    pub(super) count: usize,
    has_newborns: bool,
    /// The slot that a call last moved.
    last_moved: u32,
    jumped: Vec<TargetRef>,
}

/// What the host alone knows of a target.
#[derive(Default)]
pub(super) struct Slot {
    pub name: Name,
    referred_to: bool,
    /// Counts up over all targets, so it tells a target from an earlier one of its name. 0 while there is none.
    birth: u64,
    /// Its absence has been reported, by a warning or by `target_lost`.
    missed: bool,
    jump: Option<Jump>,
    /// Where its next sweep through triggers begins.
    pub swept_from: Option<TrackPosition>,
    /// The triggers that it is in.
    pub inside: Vec<Name>,
}

/// What moves a target. Every step reads it, so it is kept apart from the slot.
#[derive(Default)]
pub(super) struct Feed {
    /// Its name, while it exists and is no group.
    pub name: Option<Name>,
    /// The slot that a call moved next after this one.
    successor: u32,
    /// Where it will be after the next step in which time passes.
    pub next: Option<Place>,
    pub samples: Option<Box<Samples>>,
    /// It was last placed by a track position, and not by a point in the world.
    pub by_track: bool,
    pub mover: Option<InstanceId>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub position: DVec3,
    pub rotation: DQuat,
    pub track: TrackPosition,
    /// The track position was given, and the rest worked out from it.
    pub by_track: bool,
}

impl Place {
    #[inline]
    pub fn put(&self, target: &mut Target) {
        target.position = self.position;
        target.rotation = self.rotation;
        target.track = self.track;
    }
}

/// A change of place that took no time.
#[derive(Clone, Copy, PartialEq)]
pub enum Jump {
    /// Cameras glide to the new place.
    Shift,
    /// Cameras go along, and turn by this many degrees of yaw.
    Warp(f64),
}

impl Targets {
    pub fn all(&self) -> &[Target] {
        &self.data
    }

    /// A target that is present.
    pub fn get(&self, id: TargetRef) -> Option<&Target> {
        Some(&self.data[id.0 as usize]).filter(|target| target.is_present())
    }

    pub fn name(&self, id: TargetRef) -> &Name {
        &self.slots[id.0 as usize].name
    }

    pub fn birth(&self, id: TargetRef) -> u64 {
        self.slots[id.0 as usize].birth
    }

    /// The slot of a name, whether or not anything bears it now.
    pub fn lookup(&self, name: &str) -> Option<TargetRef> {
        self.by_name.get(name).copied()
    }

    pub fn existing(&self, name: &str) -> Option<TargetRef> {
        self.lookup(name).filter(|id| self.birth(*id) != 0)
    }

    /// The target of that name, if it came next the last time round. Games tend to move theirs in the same order in
    /// every frame, and then no name is hashed.
    #[inline(always)]
    pub(super) fn next_in_turn(&self, name: &str) -> Option<TargetRef> {
        let expected = self.feeds.get(self.last_moved as usize)?.successor;
        (self.feeds[expected as usize].name.as_deref() == Some(name)).then_some(TargetRef(expected))
    }

    /// Finds a target that is no group, for a call that moves it.
    pub(super) fn movable(&mut self, name: &str) -> Option<TargetRef> {
        let by_name = || self.lookup(name).filter(|id| self.feeds[id.0 as usize].name.is_some());
        let id = self.next_in_turn(name).or_else(by_name)?;
        self.feeds[std::mem::replace(&mut self.last_moved, id.0) as usize].successor = id.0;
        Some(id)
    }

    /// Whether any has come into being since this was last asked.
    pub fn take_births(&mut self) -> bool {
        std::mem::take(&mut self.has_newborns)
    }

    pub fn find(&self, name: &str) -> Result<TargetRef> {
        self.existing(name).ok_or_else(|| Error::unknown("target", name, self.ids().map(|id| self.name(id))))
    }

    pub fn ids(&self) -> impl Iterator<Item = TargetRef> {
        (0..self.slots.len() as u32).map(TargetRef).filter(|id| self.birth(*id) != 0)
    }

    /// The names that something refers to, and that nothing bears.
    pub fn missing(&self) -> impl Iterator<Item = &Name> {
        self.slots.iter().filter(|slot| slot.referred_to && slot.birth == 0).map(|slot| &slot.name)
    }

    /// The slot that this name has, and always will.
    pub fn refer(&mut self, name: &str) -> TargetRef {
        let id = self.slot_for(name);
        self.slots[id.0 as usize].referred_to = true;
        id
    }

    fn slot_for(&mut self, name: &str) -> TargetRef {
        self.lookup(name).unwrap_or_else(|| {
            let id = self.free.pop().unwrap_or_else(|| {
                self.data.push(ABSENT);
                self.slots.push(Slot::default());
                self.feeds.push(Feed::default());
                TargetRef(self.slots.len() as u32 - 1)
            });
            self.slots[id.0 as usize].name = name.into();
            self.by_name.insert(self.name(id).clone(), id);
            id
        })
    }

    /// Brings a target into being at the origin.
    pub(super) fn create(&mut self, name: &str) -> TargetRef {
        let id = self.slot_for(name);
        (self.births, self.has_newborns) = (self.births + 1, true);
        self.slots[id.0 as usize].birth = self.births;
        self.count += 1;
        self.feeds[id.0 as usize].name = Some(self.name(id).clone());
        self.data[id.0 as usize].flags = TARGET_PRESENT;
        id
    }

    /// Where a target is now.
    #[inline]
    pub(super) fn place(&self, id: TargetRef) -> Place {
        let Target { position, rotation, track, .. } = self.data[id.0 as usize];
        Place { position, rotation, track, by_track: self.feeds[id.0 as usize].by_track }
    }

    /// Where a target was last put, which it may not have reached yet.
    #[inline]
    pub(super) fn latest(&self, id: TargetRef) -> Place {
        self.feeds[id.0 as usize].next.unwrap_or_else(|| self.place(id))
    }

    /// Whether it was last put on a track.
    #[inline(always)]
    pub(super) fn rides(&self, id: TargetRef) -> bool {
        let next = self.feeds[id.0 as usize].next.as_ref();
        next.map_or_else(|| self.data[id.0 as usize].track.track, |next| next.track.track).0 != NONE
    }

    /// Has a target go to a place over the next step in which time passes.
    #[inline(always)]
    pub(super) fn send(&mut self, id: TargetRef, place: Place) {
        prefetch::ahead_of(&self.feeds, id.0 as usize);
        let feed = &mut self.feeds[id.0 as usize];
        (feed.next, feed.samples, self.last_moved) = (Some(place), None, id.0);
    }

    /// Moves a target, through any triggers on the way.
    #[inline]
    pub(super) fn put(&mut self, id: TargetRef, place: Place) {
        place.put(&mut self.data[id.0 as usize]);
        self.feeds[id.0 as usize].by_track = place.by_track;
    }

    /// Sets a target down with no way there. What it crosses from here on counts.
    pub(super) fn land(&mut self, id: TargetRef, place: Place) {
        self.put(id, place);
        let feed = &mut self.feeds[id.0 as usize];
        (feed.next, feed.samples) = (None, None);
        self.slots[id.0 as usize].swept_from = Some(place.track);
    }

    /// Ends a target, and returns its mover for the caller to free.
    pub(super) fn destroy(&mut self, id: TargetRef) -> Option<InstanceId> {
        self.data[id.0 as usize] = ABSENT;
        self.count -= 1;
        let slot = &mut self.slots[id.0 as usize];
        let Slot { name, referred_to, .. } = std::mem::take(slot);
        if referred_to {
            *slot = Slot { name, referred_to, missed: true, ..Slot::default() };
        } else {
            self.by_name.remove(&name);
            self.free.push(id);
        }
        std::mem::take(&mut self.feeds[id.0 as usize]).mover
    }

    /// Whether this is the first time that a camera has needed a target that never came.
    pub fn newly_missed(&mut self, id: TargetRef) -> bool {
        let slot = &mut self.slots[id.0 as usize];
        slot.birth == 0 && !std::mem::replace(&mut slot.missed, true)
    }

    pub fn jump(&self, id: TargetRef) -> Option<Jump> {
        self.slots[id.0 as usize].jump
    }

    pub fn any_warped(&self) -> bool {
        self.jumped.iter().any(|id| matches!(self.jump(*id), Some(Jump::Warp(_))))
    }

    pub(super) fn note_jump(&mut self, id: TargetRef, jump: Jump) {
        let noted = &mut self.slots[id.0 as usize].jump;
        *noted = Some(match (*noted, jump) {
            (Some(Jump::Warp(earlier)), Jump::Warp(turn)) => Jump::Warp(earlier + turn),
            (Some(earlier), Jump::Shift) => earlier,
            (Some(Jump::Shift), _) => jump,
            (None, _) => {
                self.jumped.push(id);
                jump
            }
        });
    }

    pub fn forget_jumps(&mut self) {
        for id in self.jumped.drain(..) {
            self.slots[id.0 as usize].jump = None;
        }
    }
}
