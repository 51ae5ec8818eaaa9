//! The manager's state as JSON, for people and tools. `docs/protocol.md` lists the fields.

use super::manager::Manager;
use crate::base::{Error, Name, Result};
use crate::config::RigDef;
use crate::director::Shots;
use crate::rigs::{Binding, EntityId};
use crate::types::props;
use serde_json::{Value, json};

impl Manager {
    /// Describes a root, core, camera, target or group, such as `ch0`, `ch0/follow` or `world/p1`.
    pub fn describe_entity(&self, entity: &str) -> Result<Value> {
        let targets = self.world.targets();
        let target = |entity: &str| entity.strip_prefix("world/").and_then(|name| targets.existing(name));
        if let Some(target) = target(entity) {
            return Ok(self.world.describe_target(target, &self.types));
        }
        self.rigs.tree().lookup(entity).map(|id| self.describe(id)).ok_or_else(|| {
            let in_tree = self.rigs.tree().ids().map(|id| self.rigs.name(id).to_string());
            let known = in_tree.chain(targets.ids().map(|id| format!("world/{}", targets.name(id))));
            let is_known =
                |entity: &str| target(entity).is_some() || self.rigs.tree().lookup(entity).is_some();
            Error::not_in_table("entity", entity, known, is_known)
        })
    }

    /// The whole state: every channel explained, every entity described, and the kits.
    pub fn dump(&self) -> Value {
        json!({
            "time": self.world.time(),
            "tier": self.rigs.config().tier(),
            "phase": self.rigs.phase(),
            "active_channel_count": self.rigs.channels().count(self.rigs.config()),
            "screen": self.director.screen_size(),
            "origin": self.origin(),
            "main_view": self.name_of(self.director.main_core(&self.rigs)),
            "collapsed": self.director.arbitration.collapsed().map(|camera| self.rigs.tree().recall(camera)),
            "channels": (0..self.rigs.config().channel_count()).flat_map(|channel| self.explain(channel)).collect::<Value>(),
            "entities": self.rigs.tree().ids().map(|id| self.describe(id)).chain(self.list_targets()).collect::<Value>(),
            "rigs": self.rigs.config().rigs.iter().map(describe_rig).collect::<Value>(),
            "missing_targets": self.world.targets().missing().collect::<Vec<_>>(),
            "kits": self.types.describe_kits(),
        })
    }

    pub(super) fn name_of(&self, id: Option<EntityId>) -> Option<&Name> {
        id.map(|id| self.rigs.name(id))
    }

    fn describe(&self, id: EntityId) -> Value {
        let mut described = if self.rigs.camera(id).is_some() {
            self.describe_camera(id)
        } else if self.rigs.is_core(id) {
            let route = self.director.route_of(id);
            json!({
                "kind": "core",
                "channel": self.rigs.channel_of(id),
                "token": self.rigs.stamp_of(id).map(|stamp| stamp.token),
                "camera": self.name_of(route.and_then(|route| route.drawn).filter(|drawn| self.rigs.camera(*drawn).is_some())),
                "dispatch": self.name_of(self.director.overrides.dispatch_of(id, &self.rigs, &self.types)),
                "blend": self.describe_blend(id),
                "cuts": route.map_or(0, |route| route.cuts),
                "warps": route.map_or(0, |route| route.warps),
            })
        } else {
            let stamp = self.rigs.tree().find_stamp(id).map(|(_, stamp)| stamp);
            json!({
                "kind": "root",
                "rig": stamp.and_then(|stamp| self.rigs.channels()[stamp.channel].rig.as_ref()).map(|rig| &rig.name),
                "channel": stamp.map(|stamp| stamp.channel),
                "token": stamp.map(|stamp| stamp.token),
            })
        };
        described["entity"] = json!(self.rigs.name(id));
        described["parent"] = json!(self.name_of(self.rigs.tree().parent(id)));
        described
    }

    fn describe_camera(&self, id: EntityId) -> Value {
        let camera = &self.rigs[id];
        let stage = |(place, stage): (usize, _)| {
            let props = props::with_defaults(&self.types.declaration(stage).props, self.types.props(stage));
            json!({ "type": self.types.label(stage), "props": props, "index": place, "enabled": camera.def.stages[place].enabled })
        };
        let wins = |channel| self.director.arbitration.winner_of(channel, &self.rigs) == Some(id);
        let (shot, aspect) = (self.evaluator.shot(camera), self.evaluator.aspect(camera));
        json!({
            "kind": "camera",
            "type": self.types.label(camera.instance),
            "props": props::with_defaults(&self.types.declaration(camera.instance).props, &camera.def.props),
            "lens": self.evaluator.driven_lens(camera).unwrap_or(camera.lens),
            "up": camera.def.up,
            "aboard": camera.def.aboard,
            "clock": camera.def.clock,
            "stages": camera.running_order(&self.types).map(stage).collect::<Value>(),
            "priority": camera.def.priority,
            "enabled": camera.def.enabled,
            "benched": !self.types.is_ready(camera.instance),
            "focused": camera.binding.channel().map_or_else(|| camera.binding == Binding::Shared && self.rigs.channels().ids().any(wins), wins),
            "live": aspect.is_some(),
            "position": shot.map(|shot| shot.drawn().position),
            "rotation": shot.map(|shot| shot.drawn().rolled()),
            "aspect": aspect,
            "target": self.rigs.target_of(camera).map(|target| self.world.targets().name(target)),
            "registration": camera.binding.name(),
            "channel": camera.binding.channel(),
            "token": if let Binding::StampAware(stamp) = camera.binding { Some(stamp.token) } else { None },
        })
    }

    pub(super) fn describe_blend(&self, core: EntityId) -> Value {
        let blend = self
            .director
            .route_of(core)
            .and_then(|route| route.announced.as_deref().zip(route.blends.progress()));
        blend.map_or(Value::Null, |([from, to], weight)| {
            json!({ "from": self.rigs.tree().recall(from), "to": self.rigs.tree().recall(to), "weight": weight })
        })
    }
}

fn describe_rig((name, rig): (&String, &RigDef)) -> Value {
    let cameras = rig
        .cameras
        .iter()
        .map(|(name, def)| json!({ "name": name, "type": def.type_name, "priority": def.priority }));
    json!({ "name": name, "core": rig.core, "cameras": cameras.collect::<Value>() })
}
