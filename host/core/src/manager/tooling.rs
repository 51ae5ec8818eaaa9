//! What editors and viewers ask for: the world's shapes, the config's schema, and tuning to save.

use super::Manager;
use crate::camera::{Camera, Cameras, Origin, Pipeline};
use crate::config::{CameraDef, TargetDef};
use crate::{Error, Result};
use camkit_api::Hit;
use camkit_api::driver::Services;
use glam::DVec3;
use serde_json::{Value, json};

/// How a live camera's props and lens differ from its definition.
pub struct Tuning {
    /// The keys that lead to the camera in the config.
    pub path: Vec<String>,
    /// Each as `props` or `lens`, a key, and its new value. Null means that the key goes.
    pub changes: Vec<(&'static str, String, Value)>,
}

impl Manager {
    /// The config's tracks, triggers, zones, tugs and colliders, as shapes to draw.
    pub fn describe_world(&self) -> Value {
        self.config.world.scenery()
    }

    /// [Describes](Self::describe_entity) every target and group.
    #[doc(hidden)]
    pub fn list_targets(&self) -> Vec<Value> {
        self.world.targets.ids().map(|id| self.world.describe_target(id, &self.registry)).collect()
    }

    /// The latest frame's `views`, the `cameras` that they draw, the `targets` and the `screen`: all that a picture
    /// needs beside the world, in the config's coordinates.
    pub fn describe_scene(&self) -> Value {
        let mut views = self.frame.views.clone();
        for eye in views.iter_mut().flat_map(|view| [&mut view.position, &mut view.stable_position]) {
            *eye = (DVec3::from(*eye) + self.world.origin).into();
        }
        let drawn =
            views.iter().map(|view| view.camera.as_ref().and_then(|name| self.describe_entity(name).ok()));
        let cameras: Vec<_> = drawn.collect();
        json!({ "views": views, "cameras": cameras, "targets": self.list_targets(), "screen": self.screen.size })
    }

    /// Sweeps a sphere through the config's colliders, in the config's coordinates.
    pub fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        self.world.services(None).cast(from, to, radius)
    }

    /// The JSON Schema of a config, with the props of every type that is registered now.
    pub fn config_schema(&self) -> Value {
        crate::types::config_schema(self.registry.catalog())
    }

    /// What the running config says of a target, such as where it starts.
    #[doc(hidden)]
    pub fn configured_target(&self, name: &str) -> Option<&TargetDef> {
        self.config.world.targets.get(name)
    }

    /// How often a channel's `move` has been set. It tells one source of input that another has spoken.
    #[doc(hidden)]
    pub fn move_count(&self, channel: u32) -> u64 {
        self.world.inputs.move_count(channel)
    }

    /// Where each enabled camera that is on standby would rest: its `entity`, `position`, `rotation`, `lens`
    /// and `aspect`. Short-lived stand-ins are posed, so the cameras themselves keep their state and take no input.
    #[doc(hidden)]
    pub fn preview_standby_cameras(&mut self) -> Vec<Value> {
        let (mut stand_ins, mut pipeline) = (Cameras::default(), Pipeline::default());
        for (id, camera) in &self.cameras {
            if camera.is_live() || !camera.is_eligible(&self.registry) {
                continue;
            }
            let (name, def) = (self.tree.short_name(id), camera.def.clone());
            let mut stand_in = Camera::new(name, def, camera.origin, &mut self.registry, &mut self.world);
            stand_in.home = camera.home;
            let pane = self.screen.panes.iter().find(|pane| pane.channel == Some(camera.home));
            let [width, height] = self.screen.size;
            pipeline.list(id, &mut stand_in, pane.map_or(width / height, |pane| pane.aspect));
            stand_ins.insert(id, stand_in);
        }

        let services = self.world.services(None);
        let scene = self.world.scene(0.0);
        pipeline.close_list(&mut stand_ins, &self.channels, &self.world.targets, &self.registry);
        pipeline.update(&mut stand_ins, &mut self.registry, &scene, &services, |_, _| {});
        stand_ins.values().flat_map(Camera::instances).for_each(|instance| self.registry.remove(instance));
        let previews = stand_ins.iter().filter_map(|(id, stand_in)| {
            let pose = pipeline.shot(stand_in.seat())?.stable;
            Some(json!({
                "entity": self.tree.name(id),
                "position": pose.position,
                "rotation": pose.rolled(),
                "lens": super::inspect::describe_lens(pose.lens),
                "aspect": pipeline.aspect(stand_in.seat()),
            }))
        });
        previews.collect()
    }

    pub(super) fn find_tuning(&self, entity: &str) -> Result<Tuning> {
        let id = self.find_camera(entity)?;
        let name = self.tree.short_name(id);
        let rig = self.tree.find_stamp(id).and_then(|(_, stamp)| self.channels[stamp.channel].rig.as_ref());
        let (path, cameras) = match (self.cameras[id].origin, rig) {
            (Origin::Config, Some(rig)) => {
                (vec!["rigs", &rig.name], self.config.rigs.get(&rig.name).map(|rig| &rig.cameras))
            }
            (Origin::Config | Origin::CopyOf(_), _) => (vec!["level"], Some(&self.config.level.cameras)),
            (Origin::Call | Origin::Pick, _) => (Vec::new(), None),
        };
        let written = cameras.and_then(|cameras| cameras.get(name));
        let written = written.ok_or_else(|| {
            Error::new(format!("{entity} was made by a call, so it has no place in the config"))
        })?;

        let (was, now) = (settings(written), settings(&self.cameras[id].def));
        let mut changes = Vec::new();
        for table in ["props", "lens"] {
            let values = now[table]
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(key, value)| !same(&was[table][key], value));
            changes.extend(values.map(|(key, value)| (table, key.clone(), value.clone())));
        }
        Ok(Tuning { path: path.into_iter().chain(["cameras", name]).map(str::to_owned).collect(), changes })
    }
}

fn settings(def: &CameraDef) -> Value {
    json!({ "props": def.props, "lens": def.lens })
}

/// Whether two values are alike, where 6 is the same as 6.0.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        _ => a == b,
    }
}
