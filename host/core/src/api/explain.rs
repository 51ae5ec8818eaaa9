//! Why a channel draws what it draws.

use super::manager::Manager;
use crate::base::{Result, check_memory};
use crate::director::Ranking;
use crate::rigs::{Camera, EntityId};
use serde_json::{Value, json};
use std::cmp::Reverse;

/// The most memory that it takes to describe a candidate.
const CANDIDATE_BYTES: usize = 2500;
/// The same for an influence, and for each byte of its source's name.
const INFLUENCE_BYTES: [usize; 2] = [1200, 4];

impl Manager {
    /// Says why a channel draws what it draws: each candidate's standing, and whatever hides the winner.
    pub fn explain(&self, channel: u32) -> Result<Value> {
        let Self { types, world, rigs, director, .. } = self;
        rigs.config().check_channel(channel)?;
        let (state, core) = (&rigs.channels()[channel], rigs.core_of(channel));
        let (winner, pick) =
            (director.arbitration.winner_of(channel, rigs), director.overrides.pick_of(channel, rigs, types));
        let dispatch = core.and_then(|core| director.overrides.dispatch_of(core, rigs, types));
        let (ranking, mut table) =
            (director.arbitration.ranking(channel, rigs, world), Vec::from_iter(rigs.table(channel)));
        check_memory(self.size_of_explanation(channel), "this explanation")?;
        table.sort_by_cached_key(|(_, camera)| Reverse((camera.is_eligible(types), ranking.rank(camera))));

        let eligible = table.iter().filter(|(_, camera)| camera.is_eligible(types));
        let mut reason = self.reason(
            channel,
            winner,
            &Vec::from_iter(eligible.map(|(id, camera)| (*id, ranking.rank(camera).0))),
        );
        match (pick, dispatch) {
            _ if !state.is_active() => {}
            (Some(_), _) => reason += " A pick is drawn in its place.",
            (_, Some(camera)) => reason += &format!(" A dispatch draws {} in its place.", rigs.name(camera)),
            _ if core.is_none() => reason += " The channel has no core to draw it.",
            _ => {}
        }
        Ok(json!({
            "channel": channel,
            "name": rigs.config().channel(channel).and_then(|def| def.name.as_ref()),
            "active": state.is_active(),
            "rig": state.rig.as_ref().map(|rig| &rig.name),
            "core": self.name_of(core),
            "target": state.target.map(|target| world.targets().name(target)),
            "state": world.state(channel),
            "values": rigs.config().values.keys().map(|name| (name.as_str(), self.value(name, channel))).collect::<Value>(),
            "up": rigs.up_of(channel),
            "aboard": state.aboard.map(|target| world.targets().name(target)),
            "reduced_motion": rigs.reduced_motion_of(Some(channel)),
            "arbiter": rigs.arbiter_of(channel, types).map(|arbiter| types.label(arbiter)),
            "winner": self.name_of(winner),
            "dispatch": self.name_of(dispatch),
            "pick": self.name_of(pick),
            "camera": self.name_of(pick.or(dispatch).or(winner).filter(|_| core.is_some())),
            "blend": core.map(|core| self.describe_blend(core)),
            "reason": reason,
            "candidates": table.iter().map(|(id, camera)| self.describe_standing(*id, camera, &ranking)).collect::<Value>(),
        }))
    }

    /// The most memory that it takes to explain a channel.
    pub(super) fn size_of_explanation(&self, channel: u32) -> usize {
        let ranking = self.director.arbitration.ranking(channel, &self.rigs, &self.world);
        let [each, per_byte] = INFLUENCE_BYTES;
        let of_influences =
            |camera| ranking.on(camera).map(|(_, on)| each + per_byte * on.source.len()).sum::<usize>();
        self.rigs.table(channel).map(|(_, camera)| CANDIDATE_BYTES + of_influences(camera)).sum()
    }

    fn describe_standing(&self, id: EntityId, camera: &Camera, ranking: &Ranking) -> Value {
        let (score, activated) = ranking.rank(camera);
        let influences = ranking.on(camera).map(|(target, influence)| {
            let target = target.map(|target| self.world.targets().name(target));
            json!({ "source": influence.source, "target": target, "amount": influence.amount })
        });
        json!({
            "camera": self.rigs.name(id),
            "priority": camera.def.priority,
            "influences": influences.collect::<Value>(),
            "score": score,
            "tie_break": activated,
            "enabled": camera.def.enabled,
            "benched": !self.types.is_ready(camera.instance),
        })
    }

    /// Why it has that winner. `eligible` is in order of standing, with each camera's score.
    fn reason(&self, channel: u32, winner: Option<EntityId>, eligible: &[(EntityId, i64)]) -> String {
        let (name, arbiter) =
            (|id: &EntityId| self.rigs.name(*id), self.rigs.arbiter_of(channel, &self.types));
        let (is_active, spawns_rig) =
            (self.rigs.channels()[channel].is_active(), self.rigs.config().spawns_rig(channel));
        match (winner, arbiter.map(|arbiter| self.types.label(arbiter)), eligible) {
            _ if !is_active && spawns_rig => "The channel has no rig now.".to_owned(),
            _ if !is_active => "The channel has no view of its own.".to_owned(),
            _ if !self.is_playing() => "Arbitration is locked until startup.".to_owned(),
            (Some(winner), Some(arbiter), _) => format!("The arbiter `{arbiter}` chose {}.", name(&winner)),
            (None, Some(arbiter), _) => {
                format!("The arbiter `{arbiter}` chose no camera, so the view holds.")
            }
            (_, None, []) => "No camera is enabled, so the view holds.".to_owned(),
            (winner, None, [(best, _), ..]) if winner != Some(*best) => {
                format!("{} will win at the next step.", name(best))
            }
            (_, None, [(only, _)]) => format!("{} is the only candidate.", name(only)),
            (_, None, [(best, score), (next, behind), ..]) => match score == behind {
                true => {
                    format!("{} ties with {} at {score}, and was activated later.", name(best), name(next))
                }
                false => format!("{} scores {score}, against {behind} for {}.", name(best), name(next)),
            },
        }
    }
}
