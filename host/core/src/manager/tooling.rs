//! What editors and viewers ask for: the world's shapes, the config's schema, and tuning to save.

use super::Manager;
use crate::camera::Origin;
use crate::config::{CameraDef, schema};
use crate::{Error, Result};
use serde_json::{Value, json};

/// How a live camera's props and lens differ from its definition.
pub struct Tuning {
    /// The keys that lead to the camera in the config.
    pub path: Vec<String>,
    /// Each as `props` or `lens`, a key, and its new value. Null means that the key goes.
    pub changes: Vec<(&'static str, String, Value)>,
}

impl Manager {
    /// The config's tracks, triggers, zones and colliders, as shapes to draw.
    pub fn describe_world(&self) -> Value {
        self.config.world.scenery()
    }

    /// [Describes](Self::describe_entity) every target and group.
    pub fn list_targets(&self) -> Vec<Value> {
        self.world.targets.ids().map(|id| self.world.describe_target(id, &self.registry)).collect()
    }

    /// The latest frame's `views`, with the `targets` and the `screen`: all that a picture needs beside the world.
    pub fn describe_scene(&self) -> Value {
        json!({ "views": self.frame.views, "targets": self.list_targets(), "screen": self.screen.size })
    }

    /// The JSON Schema of a config, with the props of every type that is registered now.
    pub fn config_schema(&self) -> Value {
        schema::schema(self.registry.catalog())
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
    json!({ "props": def.props, "lens": { "fov": def.lens.fov, "near": def.lens.near, "far": def.lens.far } })
}

/// Whether two values are alike, where 6 is the same as 6.0.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        _ => a == b,
    }
}
