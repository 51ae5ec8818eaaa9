//! The manager's state as JSON, for people and tools. `docs/protocol.md` lists the fields.

use super::Manager;
use crate::base::names::Name;
use crate::channel::Binding;
use crate::config::{CameraDef, RigDef};
use crate::tree::EntityId;
use crate::types::props;
use crate::{Error, Result};
use camkit_api::Lens;
use camkit_api::abi::Label;
use serde_json::{Value, json};
use std::cmp::Reverse;

impl Manager {
    /// Describes a root, core, camera, target or group, such as `ch0`, `ch0/follow` or `world/p1`.
    pub fn describe_entity(&self, entity: &str) -> Result<Value> {
        let targets = &self.world.targets;
        if let Some(target) = entity.strip_prefix("world/").and_then(|name| targets.existing(name)) {
            return Ok(self.world.describe_target(target, &self.registry));
        }
        self.tree.lookup(entity).map(|id| self.describe(id)).ok_or_else(|| {
            let in_tree = self.tree.ids().map(|id| self.tree.name(id).to_string());
            Error::unknown(
                "entity",
                entity,
                in_tree.chain(targets.ids().map(|id| format!("world/{}", targets.name(id)))),
            )
        })
    }

    /// Says why a channel draws what it draws: each candidate's standing, and whatever hides the winner.
    pub fn explain(&self, channel: u32) -> Result<Value> {
        self.check_channel(channel)?;
        let (core, pick) = (self.core_of(channel), self.pick_of(Some(channel)));
        let (winner, dispatch) = (self.winner_of(channel), core.and_then(|core| self.dispatch_of(core)));
        let mut table = self.channels[channel].table().to_vec();
        table.sort_by_key(|id| {
            Reverse((self.cameras[*id].is_eligible(&self.registry), self.rank(channel, *id)))
        });
        let arbiter = self
            .arbiter_of(channel)
            .map(|arbiter| self.registry.catalog().label(self.registry.type_of(arbiter)));
        Ok(json!({
            "channel": channel,
            "name": self.config.channel(channel).and_then(|def| def.name.as_ref()),
            "active": self.channels[channel].is_active(),
            "rig": self.channels[channel].rig.as_ref().map(|rig| &rig.name),
            "core": self.name_of(core),
            "target": self.channels[channel].target.map(|target| self.world.targets.name(target)),
            "state": self.world.states.get(channel as usize).map_or("", Label::as_str),
            "reduced_motion": self.reduced_motion_of(Some(channel)),
            "arbiter": arbiter,
            "winner": self.name_of(winner),
            "dispatch": self.name_of(dispatch),
            "pick": self.name_of(pick),
            "camera": self.name_of(pick.or(dispatch).or(winner).filter(|_| core.is_some())),
            "blend": core.map(|core| self.describe_blend(core)),
            "reason": self.reason(channel, &table, arbiter),
            "candidates": table.iter().map(|id| self.describe_standing(channel, *id)).collect::<Value>(),
        }))
    }

    /// The whole state: every channel explained, every entity described, and the kits.
    pub fn dump(&self) -> Value {
        let targets = self.world.targets.ids().map(|id| self.world.describe_target(id, &self.registry));
        json!({
            "time": self.world.time,
            "tier": self.config.tier(),
            "phase": self.phase,
            "active_channel_count": self.channels.count(&self.config),
            "screen": self.screen.size,
            "origin": self.origin(),
            "main_view": self.name_of(self.main_core()),
            "collapsed": self.arbitration.collapsed().map(|camera| self.tree.recall(camera)),
            "channels": (0..self.config.channel_count()).flat_map(|channel| self.explain(channel)).collect::<Value>(),
            "entities": self.tree.ids().map(|id| self.describe(id)).chain(targets).collect::<Value>(),
            "rigs": self.config.rigs.iter().map(describe_rig).collect::<Value>(),
            "missing_targets": self.world.targets.missing().collect::<Vec<_>>(),
            "kits": self.registry.describe_kits(),
        })
    }

    fn name_of(&self, id: Option<EntityId>) -> Option<&Name> {
        id.map(|id| self.tree.name(id))
    }

    fn describe(&self, id: EntityId) -> Value {
        let mut described = if self.cameras.contains_key(id) {
            self.describe_camera(id)
        } else if let Some(core) = self.cores.get(id) {
            json!({
                "kind": "core",
                "channel": self.channel_of(id),
                "token": core.stamp.map(|stamp| stamp.token),
                "camera": self.name_of(core.drawn.filter(|drawn| self.cameras.contains_key(*drawn))),
                "dispatch": self.name_of(self.dispatch_of(id)),
                "blend": self.describe_blend(id),
                "cuts": core.cuts,
                "warps": core.warps,
            })
        } else {
            let stamp = self.tree.find_stamp(id).map(|(_, stamp)| stamp);
            json!({
                "kind": "root",
                "rig": stamp.and_then(|stamp| self.channels[stamp.channel].rig.as_ref()).map(|rig| &rig.name),
                "channel": stamp.map(|stamp| stamp.channel),
                "token": stamp.map(|stamp| stamp.token),
            })
        };
        described["entity"] = json!(self.tree.name(id));
        described["parent"] = json!(self.name_of(self.tree.parent(id)));
        described
    }

    fn describe_camera(&self, id: EntityId) -> Value {
        let camera = &self.cameras[id];
        let (lens, label) =
            (camera.lens(), |instance| self.registry.catalog().label(self.registry.type_of(instance)));
        let stage = |stage| {
            let props =
                props::with_defaults(&self.registry.declaration(stage).props, self.registry.props(stage));
            json!({ "type": label(stage), "props": props })
        };
        let wins = |channel| self.winner_of(channel) == Some(id);
        let shot = self.pipeline.shot(camera.seat());
        json!({
            "kind": "camera",
            "type": label(camera.instance),
            "props": props::with_defaults(&self.registry.declaration(camera.instance).props, &camera.def.props),
            "lens": describe_lens(lens),
            "stages": camera.instances().skip(1).map(stage).collect::<Value>(),
            "priority": camera.def.priority,
            "enabled": camera.def.enabled,
            "benched": !self.registry.is_ready(camera.instance),
            "focused": camera.binding.channel().map_or_else(|| camera.binding == Binding::Shared && self.channels.ids().any(wins), wins),
            "live": camera.is_live(),
            "position": shot.map(|shot| shot.drawn().position),
            "rotation": shot.map(|shot| shot.drawn().rolled()),
            "aspect": self.pipeline.aspect(camera.seat()),
            "target": camera.target(&self.channels).map(|target| self.world.targets.name(target)),
            "registration": camera.binding.name(),
            "channel": camera.binding.channel(),
            "token": if let Binding::StampAware(stamp) = camera.binding { Some(stamp.token) } else { None },
        })
    }

    fn describe_blend(&self, core: EntityId) -> Value {
        let blend = self.cores[core].announced.as_ref().zip(self.cores[core].mix.progress());
        blend.map_or(Value::Null, |([from, to], weight)| {
            json!({ "from": self.tree.recall(from), "to": self.tree.recall(to), "weight": weight })
        })
    }

    fn describe_standing(&self, channel: u32, id: EntityId) -> Value {
        let (camera, (score, activated)) = (&self.cameras[id], self.rank(channel, id));
        let influences = self.influences_on(channel, id).map(|(target, influence)| {
            let target = target.map(|target| self.world.targets.name(target));
            json!({ "source": influence.source, "target": target, "amount": influence.amount })
        });
        json!({
            "camera": self.tree.name(id),
            "priority": camera.def.priority,
            "influences": influences.collect::<Value>(),
            "score": score,
            "tie_break": activated,
            "enabled": camera.def.enabled,
            "benched": !self.registry.is_ready(camera.instance),
        })
    }

    /// The explanation in a sentence or two. `table` is in order of standing.
    fn reason(&self, channel: u32, table: &[EntityId], arbiter: Option<&Name>) -> String {
        if !self.channels[channel].is_active() {
            return match self.config.spawns_rig(channel) {
                true => "The channel has no rig now.".to_owned(),
                false => "The channel has no view of its own.".to_owned(),
            };
        }
        let eligible: Vec<_> =
            table.iter().copied().filter(|id| self.cameras[*id].is_eligible(&self.registry)).collect();
        let (name, score) = (|id| self.tree.name(id), |id| self.rank(channel, id).0);
        let mut reason = match (self.winner_of(channel), arbiter, eligible.as_slice()) {
            _ if !self.is_playing() => "Arbitration is locked until startup.".to_owned(),
            (Some(winner), Some(arbiter), _) => format!("The arbiter `{arbiter}` chose {}.", name(winner)),
            (None, Some(arbiter), _) => {
                format!("The arbiter `{arbiter}` chose no camera, so the view holds.")
            }
            (_, None, []) => "No camera is enabled, so the view holds.".to_owned(),
            (winner, None, [best, ..]) if winner != Some(*best) => {
                format!("{} will win at the next step.", name(*best))
            }
            (_, None, [only]) => format!("{} is the only candidate.", name(*only)),
            (_, None, [best, next, ..]) if score(*best) == score(*next) => {
                format!(
                    "{} ties with {} at {}, and was activated later.",
                    name(*best),
                    name(*next),
                    score(*best)
                )
            }
            (_, None, [best, next, ..]) => format!(
                "{} scores {}, against {} for {}.",
                name(*best),
                score(*best),
                score(*next),
                name(*next)
            ),
        };
        let core = self.core_of(channel);
        match (self.pick_of(Some(channel)), core.and_then(|core| self.dispatch_of(core))) {
            (Some(_), _) => reason += " A pick is drawn in its place.",
            (_, Some(camera)) => reason += &format!(" A dispatch draws {} in its place.", name(camera)),
            _ if core.is_none() => reason += " The channel has no core to draw it.",
            _ => {}
        }
        reason
    }
}

pub(super) fn describe_lens(Lens { fov, near, far, ortho_half_height, roll }: Lens) -> Value {
    json!({ "fov": fov, "near": near, "far": far, "ortho_half_height": ortho_half_height, "roll": roll })
}

fn describe_rig((name, rig): (&String, &RigDef)) -> Value {
    let camera = |(name, def): (&String, &std::sync::Arc<CameraDef>)| json!({ "name": name, "type": def.type_name, "priority": def.priority });
    json!({ "name": name, "core": rig.core, "cameras": rig.cameras.iter().map(camera).collect::<Value>() })
}
