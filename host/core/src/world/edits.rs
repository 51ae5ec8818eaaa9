//! Targets and groups coming and going, by call or by an edit to the config.

use super::colliders::Colliders;
use super::groups::Foreseen;
use super::place::{Destination, Place, Transform};
use super::state::World;
use super::tugs::Tugs;
use super::zones::Zones;
use crate::base::{Event, Events, Result, Space};
use crate::config::{OnTrack, TargetDef, WorldDef};
use crate::types::Registry;
use camkit_api::driver::Role;
use camkit_api::{TargetRef, TrackPosition};
use foldhash::HashSet;
use glam::{DQuat, DVec3};
use serde_json::{Value, json};

impl World {
    pub fn remove_target(&mut self, id: TargetRef, types: &mut Registry, events: &mut Events) {
        let target = self.targets.name(id).clone();
        self.targets.destroy(id).into_iter().for_each(|mover| types.remove(mover));
        self.groups.note_change(id, &mut self.targets);
        if self.groups.membership().is_group(id) {
            self.groups.edit().dissolve(id);
        }
        events.push(Event::TargetLost { target });
    }

    /// Applies the difference between two checked configs.
    pub fn apply(&mut self, old: &WorldDef, new: &WorldDef, types: &mut Registry, events: &mut Events) {
        let names = old.tracks.keys().chain(new.tracks.keys()).map(String::as_str);
        let reshaped: HashSet<_> =
            names.filter(|name| old.tracks.get(*name) != new.tracks.get(*name)).collect();
        self.tracks.replace(new, !reshaped.is_empty());
        if !reshaped.is_empty() {
            self.move_riders(|track| reshaped.contains(track));
        }
        self.triggers.replace(&new.triggers, &mut self.tracks);

        let edited: Vec<_> =
            new.targets.iter().filter(|(name, def)| old.targets.get(*name) != Some(def)).collect();
        let mut groups: Vec<_> =
            new.groups.iter().filter(|(name, def)| old.groups.get(*name) != Some(def)).collect();

        // What the file dropped goes, and so does anything of the wrong kind under a name that it defines.
        let mut gone: Vec<_> = old.targets.keys().filter(|name| !new.targets.contains_key(*name)).collect();
        gone.extend(old.groups.keys().filter(|name| !new.groups.contains_key(*name)));
        gone.extend(edited.iter().map(|(name, _)| *name).filter(|name| self.group(name).is_some()));
        gone.extend(groups.iter().map(|(name, _)| *name).filter(|name| self.group(name).is_none()));
        for name in gone {
            if let Some(id) = self.targets.existing(name) {
                self.remove_target(id, types, events);
            }
        }

        for (name, def) in &edited {
            self.place_from_config(name, old.targets.get(*name), def);
        }
        for (name, def) in edited {
            let id = self.targets.refer(name);
            let mut mover = self.targets.goals.extras(id).mover;
            types.assign_use(&mut mover, Role::Mover, def.mover.as_ref(), &mut self.binder());
            if mover != self.targets.goals.extras(id).mover {
                self.targets.goals.extras_mut(id).mover = mover;
            }
        }
        groups.iter().for_each(|(name, _)| self.create_group(name));
        // Members take their slots, and so their turn at triggers, from the innermost group outward.
        let depths = new.group_depths().expect("the config's groups are checked when it is read");
        groups.sort_by_cached_key(|(name, _)| new.groups.get_index_of(*name).map(|index| depths[index]));
        groups.iter().for_each(|(name, def)| self.define_group(name, &def.members));
        self.update_groups();
        self.zones = Zones::new(&new.zones, &mut self.targets, &mut self.camera_names, &self.zones);
        self.tugs = Tugs::new(new.tugs.values(), &mut self.targets);
        if old.colliders != new.colliders {
            self.colliders = Colliders::new(new.colliders.values());
        }
        self.colliders.carry(new.colliders.values(), &mut self.targets);
    }

    /// Riders placed by a track position keep that when their track is edited, and their cameras go with them.
    /// Those placed in the world stay where they are.
    fn move_riders(&mut self, edited: impl Fn(&str) -> bool) {
        for id in self.targets.ids().collect::<Vec<_>>() {
            let moved_with = |place: Place| {
                let Place { position, rotation, track: last, by_track } = place;
                let moved = last != TrackPosition::OFF_TRACK && edited(self.tracks.name(last.track));
                moved.then(|| match self.tracks.get(last.track) {
                    Some(track) if by_track => Place::on(&track, last),
                    _ => Place::projected(&self.tracks, position, rotation, last.track, last),
                })
            };
            let goal = self.targets.goals.get(id);
            let goal = moved_with(goal).unwrap_or(goal);
            if let Some(place) = moved_with(self.targets.place(id)) {
                self.warp(id, place);
            }
            self.targets.goals.set(id, goal);
        }
    }

    /// Creates a target, or warps it by just those of its keys that changed.
    fn place_from_config(&mut self, name: &str, old: Option<&TargetDef>, new: &TargetDef) {
        let whole = Transform { position: new.position, rotation: new.rotation, track: None };
        let to = new
            .track
            .as_ref()
            .map_or(Destination::World(whole), |place| Destination::on(place, &Space::CAMKIT));
        let placed = match (self.targets.existing(name), old, &new.track) {
            (None, ..) => self.add_target(name, to),
            (Some(id), Some(old), None) => self.edit_transform(id, old, new),
            (Some(id), Some(TargetDef { track: Some(old), .. }), Some(new)) => {
                self.edit_track_position(id, old, new)
            }
            (Some(_), ..) => self.warp_target(name, to),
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
            Destination::World(Transform { position, rotation, track: None }),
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

    pub fn describe_target(&self, id: TargetRef, types: &Registry) -> Value {
        self.describe(id, types, &mut Foreseen::default())
    }

    pub fn describe_targets(&self, types: &Registry) -> Vec<Value> {
        let mut foreseen = Foreseen::default();
        self.targets.ids().map(|id| self.describe(id, types, &mut foreseen)).collect()
    }

    fn describe(&self, id: TargetRef, types: &Registry, foreseen: &mut Foreseen) -> Value {
        let (target, slot) =
            (self.groups.foresee(id, &self.targets, foreseen), &self.targets.slots[id.0 as usize]);
        // A track position reads back as soon as it is set.
        let Place { position, rotation, track, .. } = Some(self.targets.goals.get(id))
            .filter(|goal| goal.by_track)
            .unwrap_or(self.targets.goals.reached(id, &target));
        let on_track = (track != TrackPosition::OFF_TRACK)
            .then(|| OnTrack::new(self.tracks.name(track.track), [track.along, track.across, track.above]));
        let members = self.members_of(&slot.name);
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
            "triggers": self.triggers.names_of(&slot.rider).collect::<Vec<_>>(),
            "mover": self.targets.goals.extras(id).mover.map(|mover| types.label(mover)),
            "members": members,
        })
    }
}
