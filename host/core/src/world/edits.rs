//! Targets and groups coming and going, by call or by an edit to the config.

use super::targets::{Jump, Place};
use super::{Colliders, Spot, Transform, Tugs, World};
use crate::base::{check_count, ensure};
use crate::config::{MemberDef, OnTrack, TargetDef, WorldDef};
use crate::types::Registry;
use crate::{Event, Result, names};
use camkit_api::driver::Role;
use camkit_api::{TargetRef, TrackPosition};
use glam::{DQuat, DVec3};
use serde_json::{Value, json};
use std::sync::Arc;

/// Calls make none past this. A config's own are never refused on that account.
const MAX_TARGETS: usize = 250_000;

impl World {
    /// Creates a target for a call.
    pub(super) fn create_target(&mut self, name: &str, spot: Spot) -> Result<()> {
        self.refuse_group(name)?;
        self.check_newcomer(name)?;
        self.add_target(name, spot)
    }

    fn check_newcomer(&self, name: &str) -> Result<()> {
        names::check(name)?;
        check_count(self.targets.count + 1, MAX_TARGETS, "a game", "targets and groups")
    }

    fn add_target(&mut self, name: &str, spot: Spot) -> Result<()> {
        let place = self.resolve(Place::ORIGIN, spot, false)?;
        let id = self.targets.create(name);
        self.targets.land(id, place);
        self.groups.note_change(id, &mut self.targets);
        Ok(())
    }

    pub fn remove_target(&mut self, id: TargetRef, registry: &mut Registry, events: &mut Vec<Event>) {
        let was_group = self.groups.has(self.targets.name(id));
        self.end_target(id, registry, events);
        if was_group {
            self.groups.arrange(&mut self.targets);
        }
    }

    /// If it is a group, those that are left must then be arranged.
    fn end_target(&mut self, id: TargetRef, registry: &mut Registry, events: &mut Vec<Event>) {
        let target = self.targets.name(id).clone();
        self.targets.destroy(id).into_iter().for_each(|mover| registry.remove(mover));
        self.groups.note_change(id, &mut self.targets);
        self.groups.define(&target, None);
        events.push(Event::TargetLost { target });
    }

    pub fn group_members(&self, name: &str) -> Option<&Vec<MemberDef>> {
        self.groups.members_of(name)
    }

    pub fn set_group(&mut self, name: &str, members: Vec<MemberDef>) -> Result<()> {
        match self.targets.existing(name) {
            Some(_) => ensure!(self.groups.has(name), "`{name}` is a single target, not a group")?,
            None => self.check_newcomer(name)?,
        }
        self.groups.check(&name.to_owned(), &members)?;
        self.define_group(name, members);
        self.groups.arrange(&mut self.targets);
        Ok(())
    }

    fn define_group(&mut self, name: &str, members: Vec<MemberDef>) {
        let id = self.targets.existing(name).unwrap_or_else(|| self.targets.create(name));
        self.targets.feeds[id.0 as usize].name = None;
        self.groups.define(name, Some(members));
        self.targets.note_jump(id, Jump::Shift);
    }

    /// Applies the difference between two checked configs.
    pub fn apply(
        &mut self,
        old: &WorldDef,
        new: &WorldDef,
        registry: &mut Registry,
        events: &mut Vec<Event>,
    ) {
        if old.tracks != new.tracks {
            self.tracks.replace(&new.tracks);
            self.reseat_riders(|track| old.tracks.get(track) != new.tracks.get(track));
        }
        self.triggers.replace(&new.triggers, &mut self.tracks);

        let edited: Vec<_> =
            new.targets.iter().filter(|(name, def)| old.targets.get(*name) != Some(def)).collect();
        let groups: Vec<_> =
            new.groups.iter().filter(|(name, def)| old.groups.get(*name) != Some(def)).collect();

        // What the file dropped goes, and so does anything of the wrong kind under a name that it defines.
        let mut gone: Vec<_> = old.targets.keys().filter(|name| !new.targets.contains_key(*name)).collect();
        gone.extend(old.groups.keys().filter(|name| !new.groups.contains_key(*name)));
        gone.extend(edited.iter().map(|(name, _)| *name).filter(|name| self.groups.has(name)));
        gone.extend(groups.iter().map(|(name, _)| *name).filter(|name| !self.groups.has(name)));
        for name in gone {
            if let Some(id) = self.targets.existing(name) {
                self.end_target(id, registry, events);
            }
        }

        for (name, def) in &edited {
            self.place_from_config(name, old.targets.get(*name), def);
        }
        for (name, def) in edited {
            let slot = self.targets.refer(name).0 as usize;
            let mut mover = self.targets.feeds[slot].mover;
            registry.assign_use(&mut mover, Role::Mover, def.mover.as_ref(), &mut self.binder());
            self.targets.feeds[slot].mover = mover;
        }
        for (name, def) in groups {
            self.define_group(name, def.members.clone());
        }
        self.groups.arrange(&mut self.targets);
        self.replace_zones(&new.zones);
        self.tugs = Tugs::new(new.tugs.values(), &mut self.targets);
        if old.colliders != new.colliders {
            let volumes = new.colliders.values().flat_map(|collider| collider.volume());
            self.colliders = (!new.colliders.is_empty()).then(|| Arc::new(Colliders::new(volumes)));
        }
    }

    /// Riders placed by a track position keep that when their track is edited, and their cameras go with them.
    /// Those placed in the world stay where they are.
    fn reseat_riders(&mut self, edited: impl Fn(&str) -> bool) {
        for id in self.targets.ids().collect::<Vec<_>>() {
            let reseated = |place: Place| {
                let Place { position, rotation, track: last, by_track } = place;
                let moved = last != TrackPosition::OFF_TRACK && edited(self.tracks.name(last.track));
                moved.then(|| match self.tracks.get(last.track) {
                    Some(track) if by_track => Place::on(&track, last),
                    _ => Place::projected(&self.tracks, position, rotation, last.track, last),
                })
            };
            let next = self.targets.feeds[id.0 as usize].next.map(|next| reseated(next).unwrap_or(next));
            if let Some(place) = reseated(self.targets.place(id)) {
                self.warp(id, place);
            }
            self.targets.feeds[id.0 as usize].next = next;
        }
    }

    /// Creates a target, or warps it by just those of its keys that changed.
    fn place_from_config(&mut self, name: &str, old: Option<&TargetDef>, new: &TargetDef) {
        let whole = Transform { position: new.position, rotation: new.rotation, track: None };
        let spot = new.track.as_ref().map_or(Spot::World(whole), Spot::Track);
        let placed = match (self.targets.existing(name), old, &new.track) {
            (None, ..) => self.add_target(name, spot),
            (Some(id), Some(old), None) => self.edit_transform(id, old, new),
            (Some(id), Some(TargetDef { track: Some(old), .. }), Some(new)) => {
                self.edit_track_position(id, old, new)
            }
            (Some(_), ..) => self.warp_target(name, spot),
        };
        placed.expect("the config's targets are checked when it is read");
    }

    fn edit_transform(&mut self, id: TargetRef, old: &TargetDef, new: &TargetDef) -> Result<()> {
        if old.track.is_some() {
            self.warp(
                id,
                Place { track: TrackPosition::OFF_TRACK, by_track: false, ..self.targets.place(id) },
            );
        }
        let position = (old.position != new.position).then(|| new.position.unwrap_or(DVec3::ZERO.into()));
        let rotation = (old.rotation != new.rotation).then(|| new.rotation.unwrap_or(DQuat::IDENTITY.into()));
        if position.is_none() && rotation.is_none() {
            return Ok(());
        }
        self.warp_target(
            &self.targets.name(id).clone(),
            Spot::World(Transform { position, rotation, track: None }),
        )
    }

    fn edit_track_position(&mut self, id: TargetRef, old: &OnTrack, new: &OnTrack) -> Result<()> {
        if old == new {
            return Ok(());
        }
        let (riding, now) = (self.tracks.find(&new.name)?, self.targets.place(id).track);
        let stays = old.name == new.name && now.track == riding;
        let edit = |now: f64, old: f64, new: f64| if stays && old == new { now } else { new };
        let position = TrackPosition {
            track: riding,
            lap: if stays && old.along == new.along { now.lap } else { 0 },
            along: edit(now.along, old.along, new.along),
            across: edit(now.across, old.across, new.across),
            above: edit(now.above, old.above, new.above),
        };
        self.warp(id, Place::on(&self.tracks.get(riding).expect("a track that was found exists"), position));
        Ok(())
    }

    pub fn describe_target(&self, id: TargetRef, registry: &Registry) -> Value {
        let (target, slot) = (&self.targets.data[id.0 as usize], &self.targets.slots[id.0 as usize]);
        let feed = &self.targets.feeds[id.0 as usize];
        // A track position reads back as soon as it is set.
        let Place { position, rotation, track, .. } =
            feed.next.filter(|next| next.by_track).unwrap_or(self.targets.place(id));
        let on_track = (track != TrackPosition::OFF_TRACK)
            .then(|| OnTrack::new(self.tracks.name(track.track), [track.along, track.across, track.above]));
        let members = self.groups.members_of(&slot.name);
        json!({
            "entity": format!("world/{}", slot.name),
            "kind": if members.is_some() { "group" } else { "target" },
            "parent": null,
            "position": target.is_present().then_some(position),
            "rotation": rotation,
            "velocity": target.velocity,
            "radius": target.radius,
            "track": on_track,
            "lap": track.lap,
            "triggers": slot.inside,
            "mover": feed.mover.map(|mover| registry.catalog().label(registry.type_of(mover))),
            "members": members,
        })
    }
}
