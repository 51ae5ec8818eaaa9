//! Which camera wins each channel, and when they all agree.

use super::Manager;
use super::spawning::Phase;
use crate::base::At;
use crate::channel::Binding;
use crate::influence::Influence;
use crate::physics::StepServices;
use crate::table::Rank;
use crate::tree::{EntityId, Mention};
use crate::types::{Batch, InstanceId};
use crate::{Event, Result, names};
use camkit_api::abi::{self, Span};
use camkit_api::driver::Scene;
use camkit_api::{CameraRef, Candidate, Pose, TargetRef};
use serde_json::json;
use std::cmp::Reverse;

#[derive(Default)]
pub struct Arbitration {
    /// `manager.arbiter`.
    pub arbiter: Option<InstanceId>,
    /// The shared camera that has won every active channel.
    collapsed: Option<Mention>,
    /// A zone or an arbiter can change a winner with no call.
    pub is_watchful: bool,
    activations: u64,
    // Working memory for arbiters: their jobs, each job's candidates, and the camera behind each candidate.
    batch: Batch<(u32, Span)>,
    candidates: Vec<Candidate>,
    entrants: Vec<(Rank, EntityId)>,
    verdicts: Vec<(u32, Option<EntityId>)>,
}

impl Arbitration {
    pub fn next_activation(&mut self) -> u64 {
        self.activations += 1;
        self.activations
    }

    pub fn collapsed(&self) -> Option<&Mention> {
        self.collapsed.as_ref()
    }
}

impl Manager {
    /// Adds `amount` to the priority of every camera called `camera`, in each channel that has `target`, or
    /// with no target in all. It replaces any influence from the same source on the same target.
    pub fn add_influence(
        &mut self,
        source: &str,
        target: Option<&str>,
        camera: &str,
        amount: i32,
    ) -> Result<()> {
        target.map_or(Ok(()), names::check).at("target")?;
        names::check(camera).at("camera")?;
        let (on, toward) = (self.world.refer_to_target(target), self.world.refer_to_camera(camera));
        self.withdraw_influence(source, on);
        self.influences.add(on, Influence { source: source.to_owned(), camera: toward, amount })?;
        self.mark_influenced(on, toward);
        self.journal.note(
            "add_influence",
            || json!({ "source": source, "target": target, "camera": camera, "amount": amount }),
        );
        Ok(())
    }

    /// Removes the influence from that source on that target, if there is one.
    pub fn remove_influence(&mut self, source: &str, target: Option<&str>) {
        self.journal.note("remove_influence", || json!({ "source": source, "target": target }));
        if let Some(target) = target.map_or(Some(None), |name| self.world.targets.lookup(name).map(Some)) {
            self.withdraw_influence(source, target);
        }
    }

    fn withdraw_influence(&mut self, source: &str, target: Option<TargetRef>) {
        if let Some(influence) = self.influences.remove(target, source) {
            self.mark_influenced(target, influence.camera);
        }
    }

    fn mark_influenced(&mut self, target: Option<TargetRef>, camera: CameraRef) {
        for channel in self.channels.iter_mut().filter(|channel| target.is_none() || channel.target == target)
        {
            channel.reconsider(camera);
        }
    }

    /// Marks the channels whose target has gone into or out of a zone.
    fn watch_zones(&mut self) {
        if self.world.zones.is_empty() {
            return;
        }
        for channel in self.channels.iter_mut() {
            let around = || self.world.zones_around(channel.target).map(|(index, _)| index);
            if !around().eq(channel.zones.iter().copied()) {
                channel.zones.clear();
                channel.zones.extend(around());
                channel.mark_stale();
            }
        }
    }

    /// The influences on a camera in a channel, each with the target that it came through.
    pub(super) fn influences_on(
        &self,
        channel: u32,
        camera: EntityId,
    ) -> impl Iterator<Item = (Option<TargetRef>, &Influence)> {
        let (target, name) = (self.channels[channel].target, self.cameras[camera].name);
        let zones = self.world.zones_around(target).map(move |(_, influence)| (target, influence));
        self.influences.on(target).chain(zones).filter(move |(_, influence)| influence.camera == name)
    }

    pub(super) fn rank(&self, channel: u32, id: EntityId) -> Rank {
        let influenced: i64 =
            self.influences_on(channel, id).map(|(_, influence)| i64::from(influence.amount)).sum();
        (i64::from(self.cameras[id].def.priority) + influenced, self.cameras[id].activated)
    }

    pub(super) fn eligible(&self, channel: u32) -> impl Iterator<Item = EntityId> {
        self.channels[channel]
            .table()
            .iter()
            .copied()
            .filter(|id| self.cameras[*id].is_eligible(&self.registry))
    }

    /// The arbiter that serves a channel in place of the standard rules: its own, or else the manager's.
    pub(super) fn arbiter_of(&self, channel: u32) -> Option<InstanceId> {
        self.channels[channel]
            .arbiter
            .or(self.arbitration.arbiter)
            .filter(|arbiter| self.registry.is_ready(*arbiter))
    }

    /// A channel's winner, unless that has been removed since it won.
    pub(super) fn winner_of(&self, channel: u32) -> Option<EntityId> {
        self.channels[channel].winner.filter(|winner| self.cameras.contains_key(*winner))
    }

    /// Settles a channel by the standard rules, if those serve it.
    pub(super) fn arbitrate_by_priority(&mut self, channel: u32) {
        if self.arbiter_of(channel).is_none() {
            let mut shortlist = std::mem::take(&mut self.channels[channel].shortlist);
            let rank = |id| self.cameras[id].is_eligible(&self.registry).then(|| self.rank(channel, id));
            let winner = shortlist.best(self.channels[channel].table(), rank);
            self.channels[channel].shortlist = shortlist;
            self.crown(channel, winner);
        }
    }

    /// Settles every channel that has changed. Outside of play, arbitration is locked.
    pub(super) fn arbitrate(&mut self, dt: f64, services: &StepServices) {
        if self.phase == Phase::Playing {
            self.watch_zones();
            let mut arbiters_due = false;
            for id in self.channels.ids() {
                match (self.channels[id].is_active(), self.arbiter_of(id)) {
                    (true, None) if self.channels[id].is_stale() => self.arbitrate_by_priority(id),
                    (true, Some(arbiter)) => arbiters_due |= self.is_due(id, arbiter),
                    _ => {}
                }
            }
            self.arbitration.is_watchful = arbiters_due || !self.world.zones.is_empty();
            if arbiters_due {
                self.run_arbiters(dt, services);
            }
        }
        self.watch_collapse();
    }

    fn is_due(&self, channel: u32, arbiter: InstanceId) -> bool {
        self.channels[channel].is_stale()
            || self.registry.declaration(arbiter).flags & (abi::TYPE_EVERY_STEP | abi::TYPE_NEEDS_POSES) != 0
    }

    fn run_arbiters(&mut self, dt: f64, services: &StepServices) {
        // The manager's arbiter judges all its channels together, so their jobs go side by side.
        let overall = self.arbitration.arbiter;
        let served =
            |manager: &Self, id: u32| manager.arbiter_of(id).filter(|_| manager.channels[id].is_active());
        let overall_due = self.channels.ids().any(|id| {
            served(self, id).is_some_and(|arbiter| Some(arbiter) == overall && self.is_due(id, arbiter))
        });
        for id in self.channels.ids().filter(|_| overall_due) {
            if let Some(arbiter) = served(self, id).filter(|arbiter| Some(*arbiter) == overall) {
                self.draw_up_ballot(id, arbiter);
            }
        }
        for id in self.channels.ids() {
            if let Some(arbiter) =
                served(self, id).filter(|arbiter| Some(*arbiter) != overall && self.is_due(id, *arbiter))
            {
                self.draw_up_ballot(id, arbiter);
            }
        }

        let Arbitration { batch, candidates, entrants, verdicts, .. } = &mut self.arbitration;
        batch.run(
            &mut self.registry,
            &Scene { candidates, ..self.world.scene(dt) },
            services,
            |(channel, span), job| {
                let winner = span.of(entrants).get(job.winner as usize).map(|(_, camera)| *camera);
                if winner.is_none() && job.winner != abi::NONE {
                    return Err("it chose a candidate that is not on the ballot");
                }
                verdicts.push((channel, winner));
                Ok(())
            },
        );
        candidates.clear();
        entrants.clear();
        verdicts.sort_unstable_by_key(|(channel, _)| Reverse(*channel));
        while let Some((channel, winner)) = self.arbitration.verdicts.pop() {
            self.crown(channel, winner);
        }
    }

    fn draw_up_ballot(&mut self, channel: u32, arbiter: InstanceId) {
        let mut entrants = std::mem::take(&mut self.arbitration.entrants);
        let first = entrants.len();
        entrants.extend(self.eligible(channel).map(|id| (self.rank(channel, id), id)));
        let ballot = &mut entrants[first..];
        ballot.sort_unstable_by_key(|(rank, _)| Reverse(*rank));

        for &((score, _), id) in ballot.iter() {
            let camera = &self.cameras[id];
            let pose = self.pipeline.shot(camera.seat()).map(|shot| shot.stable);
            let shared = if camera.binding == Binding::Shared { abi::CANDIDATE_SHARED } else { 0 };
            self.arbitration.candidates.push(Candidate {
                name: camera.name,
                target: camera.target(&self.channels).unwrap_or(TargetRef(abi::NONE)),
                score,
                pose: pose.unwrap_or(Pose::ORIGIN),
                aspect: self.pipeline.aspect(camera.seat()).unwrap_or(1.0),
                flags: shared | pose.map_or(0, |_| abi::CANDIDATE_POSED),
            });
        }
        let span = Span { first: first as u32, count: ballot.len() as u32 };
        if let Some(arbiter) = self.registry.running(arbiter) {
            let job = self.arbitration.batch.add(arbiter, (channel, span));
            let incumbent = ballot.iter().position(|(_, id)| Some(*id) == self.channels[channel].winner);
            (job.channel, job.candidates) = (channel, span);
            job.target = self.channels[channel].target.map_or(abi::NONE, |target| target.0);
            job.flags = if self.channels[channel].winner.is_none() { abi::JOB_WAKING } else { 0 };
            job.incumbent = incumbent.map_or(abi::NONE, |index| index as u32);
            job.winner = if ballot.is_empty() { abi::NONE } else { 0 };
        }
        self.arbitration.entrants = entrants;
    }

    fn crown(&mut self, channel: u32, winner: Option<EntityId>) {
        let last = self.channels[channel].crown(winner);
        if winner != last {
            self.disturb();
        }
        if let Some(camera) = winner.filter(|_| winner != last).map(|winner| self.tree.name(winner).clone()) {
            self.events.push(match self.config.tier() {
                3 => Event::SettingNewCamOnChannel { channel, camera },
                _ => Event::SettingNewCam { camera },
            });
        }
    }

    fn watch_collapse(&mut self) {
        let mut winners = self.channels.active().map(|(id, _)| self.winner_of(id));
        let shared = winners.next().flatten().filter(|first| self.cameras[*first].binding == Binding::Shared);
        let agreed = shared.filter(|first| winners.all(|winner| winner == Some(*first)));
        drop(winners);
        // While arbitration is locked a collapse can end, but the channels that are left do not begin one.
        let collapsed = self.arbitration.collapsed().map(|camera| camera.id);
        let agreed = agreed.filter(|_| self.phase == Phase::Playing || agreed == collapsed);
        if agreed == collapsed {
            return;
        }
        let last = std::mem::replace(&mut self.arbitration.collapsed, agreed.map(|id| self.tree.mention(id)));
        self.events.extend(match agreed {
            Some(id) => Some(Event::AllChannelsActivatedSharedCam { camera: self.tree.name(id).clone() }),
            None => last.map(|last| Event::SharedCamReleased { camera: self.tree.recall(&last).clone() }),
        });
    }
}
