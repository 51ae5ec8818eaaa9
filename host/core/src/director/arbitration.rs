//! Which camera wins each channel, and when they all agree.

use super::arbiters::{Ballots, Verdict};
use super::influences::{Influences, Ranking};
use super::shots::Shots;
use crate::base::{Event, Events, Marks, Result};
use crate::rigs::{Binding, EntityId, Mention, Phase, Rigs};
use crate::types::{Registry, Surroundings};
use crate::world::{Influence, World, ZoneWatch};
use camkit_api::{TargetRef, abi};

#[derive(Default)]
pub struct Arbitration {
    /// By channel: its winner, and how many `restarts` it had had then.
    pub(super) winners: Vec<(Option<EntityId>, u32)>,
    /// The shared camera that has won every active channel.
    pub(super) collapsed: Option<Mention>,
    pub(super) influences: Influences,
    /// By channel.
    pub(super) zones: Vec<ZoneWatch>,
    /// The channels that wait for a verdict.
    pub(super) due: Marks,
    /// The channels whose winner, or whose table, has changed since the views were last told.
    pub(super) changed: Marks,
    ballots: Ballots,
    /// The channels whose latest verdict fell due within the step, in order, and the seconds since.
    pub(super) backdates: Vec<(u32, f64)>,
}

impl Arbitration {
    /// A channel's winner, unless that has been removed since it won.
    pub fn winner_of(&self, channel: u32, rigs: &Rigs) -> Option<EntityId> {
        self.last_winner(channel, rigs).filter(|winner| rigs.camera(*winner).is_some())
    }

    pub(super) fn last_winner(&self, channel: u32, rigs: &Rigs) -> Option<EntityId> {
        let &(winner, restarts) = self.winners.get(channel as usize)?;
        winner.filter(|_| restarts == rigs.channels()[channel].restarts)
    }

    pub(super) fn backdate_of(&self, channel: u32) -> Option<f64> {
        let place = self.backdates.binary_search_by_key(&channel, |(channel, _)| *channel).ok()?;
        Some(self.backdates[place].1)
    }

    #[inline]
    pub fn collapsed(&self) -> Option<&Mention> {
        self.collapsed.as_ref()
    }

    pub fn ranking<'a>(&'a self, channel: u32, rigs: &Rigs, world: &'a World) -> Ranking<'a> {
        self.influences.ranking(rigs.channels()[channel].target, world)
    }

    pub fn influence(&self, target: Option<TargetRef>, source: &str) -> Option<&Influence> {
        self.influences.get(target, source)
    }

    /// It replaces any from the same source on the same target.
    pub fn add_influence(
        &mut self,
        target: Option<TargetRef>,
        influence: Influence,
        rigs: &mut Rigs,
    ) -> Result<()> {
        self.remove_influence(target, &influence.source, rigs);
        let camera = influence.camera;
        self.influences.add(target, influence).map(|()| rigs.reconsider(camera, target))
    }

    pub fn remove_influence(&mut self, target: Option<TargetRef>, source: &str, rigs: &mut Rigs) {
        if let Some(influence) = self.influences.remove(target, source) {
            rigs.reconsider(influence.camera, target);
        }
    }

    /// Takes note of the channels that have gone stale.
    #[inline]
    pub(super) fn take_stale(&mut self, rigs: &mut Rigs) {
        rigs.take_stale_channels(|channel| {
            self.due.mark(channel);
            self.changed.mark(channel);
        });
    }

    /// Gives a verdict to each channel that is due one. Outside of play, arbitration is locked, and they wait.
    #[inline]
    pub fn run(
        &mut self,
        rigs: &mut Rigs,
        types: &mut Registry,
        world: &World,
        around: &Surroundings,
        shots: &dyn Shots,
        events: &mut Events,
    ) {
        self.take_stale(rigs);
        if !self.due.is_empty() {
            self.judge_due(rigs, types, world, around, shots, events);
        }
    }

    #[inline(never)]
    fn judge_due(
        &mut self,
        rigs: &mut Rigs,
        types: &mut Registry,
        world: &World,
        around: &Surroundings,
        shots: &dyn Shots,
        events: &mut Events,
    ) {
        let mut due = std::mem::take(&mut self.due);
        due.retain(|channel| rigs.channels()[channel].is_active());
        if rigs.phase() == Phase::Playing {
            due.retain(|channel| !self.judge_by_priority(channel, rigs, types, world, events));
            self.add_ballots(&mut due, rigs, types, world, shots);
            self.ballots.run(rigs, types, around);
            while let Some(Verdict { channel, winner, backdate }) = self.ballots.next_verdict() {
                self.backdates.extend(backdate.map(|seconds| (channel, seconds)));
                self.set_winner(channel, winner, rigs, events);
            }
            due.retain(|channel| {
                rigs.arbiter_has(channel, abi::TYPE_EVERY_STEP | abi::TYPE_NEEDS_POSES, types)
            });
        } else {
            self.changed.extend(due.iter());
        }
        self.due = due;
        self.watch_collapse(rigs, events);
    }

    /// Like [`watch_zones`](Self::watch_zones), for just the channels that calls can have changed since the last step.
    pub fn watch_zones_between_steps(&mut self, rigs: &mut Rigs, world: &mut World) {
        let mut changed = Marks::default();
        self.take_stale(rigs);
        changed.extend(self.due.iter());
        world.take_displaced(|target| changed.extend(rigs.followers(target)));
        self.watch_zones(changed.iter(), rigs, world);
    }

    /// Marks those of the channels whose target has gone into or out of a zone.
    #[inline]
    pub fn watch_zones(&mut self, channels: impl Iterator<Item = u32>, rigs: &mut Rigs, world: &World) {
        if world.zones().is_empty() || rigs.phase() != Phase::Playing {
            return;
        }
        self.zones.resize_with(rigs.channels().ids().len(), ZoneWatch::default);
        for channel in channels {
            let watch = &mut self.zones[channel as usize];
            if world.zones().has_crossed(watch, rigs.channels()[channel].target, world.targets()) {
                rigs.mark_stale(channel);
            }
        }
    }

    /// Gives a channel its verdict by the standard rules, and says whether those serve it.
    pub fn judge_by_priority(
        &mut self,
        channel: u32,
        rigs: &mut Rigs,
        types: &Registry,
        world: &World,
        events: &mut Events,
    ) -> bool {
        if rigs.arbiter_of(channel, types).is_some() {
            return false;
        }
        let ranking = self.ranking(channel, rigs, world);
        let winner =
            rigs.best(channel, move |camera| camera.is_eligible(types).then(|| ranking.rank(camera)));
        self.set_winner(channel, winner, rigs, events);
        true
    }

    /// The manager's arbiter judges all its channels together, so one that is due brings the rest, side by side.
    fn add_ballots(
        &mut self,
        due: &mut Marks,
        rigs: &Rigs,
        types: &Registry,
        world: &World,
        shots: &dyn Shots,
    ) {
        let is_overall = |channel: &u32| rigs.shares_arbiters(*channel);
        if due.iter().any(|channel| is_overall(&channel)) {
            due.extend(rigs.channels().active().filter(is_overall));
        }
        for channel in due.iter().filter(is_overall).chain(due.iter().filter(|channel| !is_overall(channel)))
        {
            let ranking = self.influences.ranking(rigs.channels()[channel].target, world);
            self.ballots.add(channel, self.last_winner(channel, rigs), &ranking, rigs, types, shots);
        }
    }

    fn set_winner(&mut self, channel: u32, winner: Option<EntityId>, rigs: &Rigs, events: &mut Events) {
        if winner == self.last_winner(channel, rigs) {
            return;
        }
        self.winners.resize(rigs.channels().ids().len(), (None, 0));
        self.winners[channel as usize] = (winner, rigs.channels()[channel].restarts);
        self.changed.mark(channel);
        events.extend(winner.map(|winner| rigs.name(winner).clone()).map(
            |camera| match rigs.config().tier() {
                3 => Event::SettingNewCamOnChannel { channel, camera },
                _ => Event::SettingNewCam { camera },
            },
        ));
    }

    pub fn watch_collapse(&mut self, rigs: &Rigs, events: &mut Events) {
        let mut winners = rigs.channels().active().map(|channel| self.winner_of(channel, rigs));
        let shared = winners.next().flatten().filter(|first| rigs[*first].binding == Binding::Shared);
        let agreed = shared.filter(|first| winners.all(|winner| winner == Some(*first)));
        drop(winners);
        // While arbitration is locked a collapse can end, but the channels that are left do not begin one.
        let collapsed = self.collapsed().map(|camera| camera.id);
        let agreed = agreed.filter(|_| rigs.phase() == Phase::Playing || agreed == collapsed);
        if agreed == collapsed {
            return;
        }
        let last = std::mem::replace(&mut self.collapsed, agreed.map(|id| rigs.tree().mention(id)));
        events.extend(match agreed {
            Some(id) => Some(Event::AllChannelsActivatedSharedCam { camera: rigs.name(id).clone() }),
            None => last.map(|last| Event::SharedCamReleased { camera: rigs.tree().recall(&last).clone() }),
        });
    }
}
