//! The calls that feed the world: targets and groups.

use super::Manager;
use crate::base::{At, check_numbers, check_share, ensure};
use crate::config::MemberDef;
use crate::physics::StepServices;
use crate::world::Spot;
use crate::{Error, OnTrack, Result, Transform, names};
use camkit_api::TargetRef;
use glam::DVec3;
use serde_json::{Value, json};
use std::collections::HashMap;

/// The lowest channel that has each target. It is worked out again after any change.
pub type Steering = Option<HashMap<TargetRef, u32>>;

impl Manager {
    /// Creates a target, or moves it evenly over the next step in which time passes.
    #[inline]
    pub fn set_target(&mut self, name: &str, to: Transform) -> Result<()> {
        if self.journal.calls.is_none() && self.world.try_plain_move(name, &to).is_some() {
            return Ok(());
        }
        self.set_any_target(name, to)
    }

    fn set_any_target(&mut self, name: &str, to: Transform) -> Result<()> {
        self.world.move_target(name, Spot::World(to.moved_by(self.world.origin)))?;
        self.journal.note_feed("set_target", || placing(name, to));
        Ok(())
    }

    /// Creates a target, or gives it its place at one of the game's fixed ticks. Steps then show it between its last
    /// two samples, at the [fraction](Self::set_sample_fraction) of a tick that has gone by.
    pub fn add_target_sample(&mut self, name: &str, at: Transform) -> Result<()> {
        self.world.add_sample(name, at.moved_by(self.world.origin))?;
        self.journal.note_feed("add_target_sample", || placing(name, at));
        Ok(())
    }

    /// Says how far the game is from its last fixed tick to its next, from 0 to 1. Give the fraction that it draws with.
    pub fn set_sample_fraction(&mut self, fraction: f64) -> Result<()> {
        check_share(fraction).at("fraction")?;
        self.world.sample_fraction = fraction;
        self.journal.note_feed("set_sample_fraction", || json!({ "fraction": fraction }));
        Ok(())
    }

    /// Makes the point `to` the game's origin. Calls, frames and the game's physics count from there afterward, while
    /// the config and descriptions keep their coordinates. No camera moves.
    pub fn rebase_origin(&mut self, to: impl Into<[f64; 3]>) -> Result<()> {
        let to = to.into();
        let origin = self.world.origin + DVec3::from(to);
        check_numbers(&origin.to_array()).at("to")?;
        self.world.origin = origin;
        for eye in
            self.frame.views.iter_mut().flat_map(|view| [&mut view.position, &mut view.stable_position])
        {
            *eye = (DVec3::from(*eye) - DVec3::from(to)).into();
        }
        self.journal.note("rebase_origin", || json!({ "to": to }));
        Ok(())
    }

    /// Where the game's origin is, in the config's coordinates.
    pub fn origin(&self) -> [f64; 3] {
        self.world.origin.into()
    }

    /// Like [`set_target`](Self::set_target), to a place on a track. On a closed one it goes the short way round.
    pub fn set_track_position(&mut self, name: &str, to: &OnTrack) -> Result<()> {
        self.world.move_target(name, Spot::Track(to))?;
        self.journal.note_feed("set_track_position", || seating(name, to));
        Ok(())
    }

    /// Teleports a target. The cameras that follow it go along with their lag, and it crosses no trigger.
    pub fn warp_target(&mut self, name: &str, to: Transform) -> Result<()> {
        self.world.warp_target(name, Spot::World(to.moved_by(self.world.origin)))?;
        self.journal.note("warp_target", || placing(name, to));
        Ok(())
    }

    /// Like [`warp_target`](Self::warp_target), to a place on a track.
    pub fn warp_target_on_track(&mut self, name: &str, to: &OnTrack) -> Result<()> {
        self.world.warp_target(name, Spot::Track(to))?;
        self.journal.note("warp_target", || seating(name, to));
        Ok(())
    }

    /// Removes a target or a group. Its cameras hold their pose until it is back.
    pub fn remove_target(&mut self, name: &str) -> Result<()> {
        let id = self.world.targets.find(name)?;
        self.world.remove_target(id, &mut self.registry, &mut self.events);
        self.journal.note("remove_target", || json!({ "name": name }));
        Ok(())
    }

    /// Creates a group, or replaces its members.
    pub fn set_group(&mut self, name: &str, members: impl IntoIterator<Item = MemberDef>) -> Result<()> {
        self.world.set_group(name, members.into_iter().collect())?;
        self.journal.note("set_group", || json!({ "name": name, "members": self.world.group_members(name) }));
        Ok(())
    }

    /// Adds a member to a group, or replaces its weight and radius.
    pub fn add_group_member(&mut self, group: &str, member: MemberDef) -> Result<()> {
        let mut members = self.members_of(group)?;
        match members.iter_mut().find(|held| held.target == member.target) {
            Some(held) => *held = member,
            None => members.push(member),
        }
        self.set_group(group, members)
    }

    /// Takes a member out of a group.
    pub fn remove_group_member(&mut self, group: &str, target: &str) -> Result<()> {
        let mut members = self.members_of(group)?;
        ensure!(
            members.iter().any(|held| held.target == target),
            "`{target}` is not in the group `{group}`"
        )?;
        members.retain(|held| held.target != target);
        self.set_group(group, members)
    }

    fn members_of(&self, group: &str) -> Result<Vec<MemberDef>> {
        let names = self.world.targets.ids().map(|id| self.world.targets.name(id));
        let groups = names.filter(|name| self.world.group_members(name).is_some());
        self.world.group_members(group).cloned().ok_or_else(|| Error::unknown("group", group, groups))
    }

    /// Gives a channel a target or a group, which need not exist yet, or takes its target away.
    pub fn set_channel_target(&mut self, channel: u32, target: Option<&str>) -> Result<()> {
        self.check_channel(channel)?;
        target.map_or(Ok(()), names::check).at("target")?;
        self.retarget(channel, target);
        self.journal.note("set_channel_target", || json!({ "channel": channel, "target": target }));
        Ok(())
    }

    pub(super) fn retarget(&mut self, channel: u32, target: Option<&str>) {
        let channel = &mut self.channels[channel];
        channel.target = self.world.refer_to_target(target);
        channel.mark_stale();
        self.steering = None;
    }

    pub(super) fn move_targets(&mut self, dt: f64, services: &StepServices) {
        let steering = self.steering.get_or_insert_with(|| {
            let channels = (0..self.config.channel_count()).rev();
            channels.filter_map(|id| Some((self.channels[id].target?, id))).collect()
        });
        // A player with no view of their own watches channel 0.
        let view_of = |channel: u32| {
            let core = self.channels[channel]
                .core
                .or(self.channels[0].core)
                .or(self.level_cores.first().copied())?;
            Some(self.steadiness.outcome(&self.cores[core].mix, &self.cameras, &self.pipeline)?.stable)
        };
        let steer = |target| steering.get(&target).map(|&channel| (channel, view_of(channel)));
        self.world.advance(dt, services, &mut self.registry, &mut self.movers, steer);
    }
}

fn placing(name: &str, Transform { position, rotation, track }: Transform) -> Value {
    json!({ "name": name, "position": position, "rotation": rotation, "track": track })
}

fn seating(name: &str, on: &OnTrack) -> Value {
    json!({ "name": name, "track": on.name, "along": on.along, "across": on.across, "above": on.above })
}
