//! The calls that move targets and make groups.

use super::command::Command;
use super::manager::Manager;
use super::params::{Placing, Warp};
use crate::base::{At, Result, check_share};
use crate::config::{MemberDef, OnTrack};
use crate::world::{Destination, TargetHandle, Transform};

impl Manager {
    /// Creates a target, or moves it evenly over the next step in which time passes.
    #[inline]
    pub fn set_target(&mut self, name: &str, to: Transform) -> Result<()> {
        self.world.move_target(name, &to)?;
        self.journal.accept(|| Command::SetTarget(Placing::new(name, to)))
    }

    /// A handle for a target that exists, for [`set_targets`](Self::set_targets).
    pub fn target_handle(&self, name: &str) -> Result<TargetHandle> {
        self.world.handle_of(name)
    }

    /// Like [`set_target`](Self::set_target) for each of any number, with no name to look up. If one is refused, none
    /// moves.
    pub fn set_targets(&mut self, moves: &[(TargetHandle, Transform)]) -> Result<()> {
        self.world.move_targets(moves).at("targets")?;
        self.journal.accept(|| {
            let targets = self.world.targets();
            let placing = |(target, to): &(TargetHandle, _)| {
                Some(Placing::new(targets.name(targets.slot_of(*target).ok()?), *to))
            };
            Command::SetTargets { targets: moves.iter().filter_map(placing).collect() }
        })
    }

    /// Creates a target, or gives it its place at one of the game's fixed ticks. Steps then show it between its last
    /// two samples, at the [fraction](Self::set_sample_fraction) of a tick that has gone by.
    pub fn add_target_sample(&mut self, name: &str, at: Transform) -> Result<()> {
        self.world.add_sample(name, self.world.destination(at))?;
        self.journal.accept(|| Command::AddTargetSample(Placing::new(name, at)))
    }

    /// Says how far the game is from its last fixed tick to its next, from 0 to 1. Give the fraction that it draws with.
    pub fn set_sample_fraction(&mut self, fraction: f64) -> Result<()> {
        check_share(fraction).at("fraction")?;
        self.world.set_sample_fraction(fraction);
        self.journal.accept(|| Command::SetSampleFraction { fraction })
    }

    /// Like [`set_target`](Self::set_target), to a place on a track. On a closed one it goes the short way round.
    pub fn set_track_position(&mut self, name: &str, to: &OnTrack) -> Result<()> {
        self.world.send_target(name, Destination::on(to, &self.space()))?;
        let [along, across, above] = [to.along, to.across, to.above].map(Some);
        self.journal.accept(|| Command::SetTrackPosition {
            name: name.into(),
            track: to.name.clone(),
            along,
            across,
            above,
        })
    }

    /// Teleports a target. The cameras that follow it go along with their lag, and it crosses no trigger.
    pub fn warp_target(&mut self, name: &str, to: Transform) -> Result<()> {
        self.world.warp_target(name, self.world.destination(to))?;
        self.journal.accept(|| Command::WarpTarget(Warp::in_world(name, to)))
    }

    /// Like [`warp_target`](Self::warp_target), to a place on a track.
    pub fn warp_target_on_track(&mut self, name: &str, to: &OnTrack) -> Result<()> {
        self.world.warp_target(name, Destination::on(to, &self.space()))?;
        self.journal.accept(|| Command::WarpTarget(Warp::on_track(name, to)))
    }

    /// Removes a target or a group. Its cameras hold their pose until it is back.
    pub fn remove_target(&mut self, name: &str) -> Result<()> {
        let id = self.world.targets().find(name)?;
        self.world.remove_target(id, &mut self.types, &mut self.events);
        self.journal.accept(|| Command::RemoveTarget { name: name.into() })
    }

    /// Creates a group, or replaces its members.
    pub fn set_group(&mut self, name: &str, members: impl IntoIterator<Item = MemberDef>) -> Result<()> {
        let mut members = Vec::from_iter(members);
        let given = if self.journal.is_wanted() { members.clone() } else { Vec::new() };
        members.iter_mut().for_each(|member| member.radius = self.space().length_in(member.radius));
        self.world.set_group(name, &members)?;
        self.journal.accept(|| Command::SetGroup { name: name.into(), members: given })
    }

    /// Adds a member to a group, or replaces its weight and radius.
    pub fn add_group_member(&mut self, group: &str, mut member: MemberDef) -> Result<()> {
        let (weight, radius) = (Some(member.weight), Some(member.radius));
        member.radius = self.space().length_in(member.radius);
        self.world.add_group_member(group, &member)?;
        self.journal.accept(|| Command::AddGroupMember {
            group: group.into(),
            target: member.target,
            weight,
            radius,
        })
    }

    /// Takes a member out of a group.
    pub fn remove_group_member(&mut self, group: &str, target: &str) -> Result<()> {
        self.world.remove_group_member(group, target)?;
        self.journal.accept(|| Command::RemoveGroupMember { group: group.into(), target: target.into() })
    }
}
