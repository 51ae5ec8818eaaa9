//! What calls have changed in a camera, and the keys that a file must have to keep that.

use crate::base::json::{self, Table};
use crate::base::{Error, ErrorKind, Key, Result};
use crate::config::extends::{self, find_stage, merge_camera};
use crate::rigs::{EntityId, Origin, Rigs};
use crate::types::{InstanceId, Registry, props};
use serde_json::{Value, json};

/// How a live camera differs from its definition.
pub struct Tuning {
    /// The keys that lead to the camera in the config.
    pub path: Vec<Key>,
    /// In the order in which they are made.
    pub changes: Vec<Change>,
}

/// A new value for one of a camera's keys.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Change {
    /// The type of the stage that it is in, and how many of that type come first.
    pub stage: Option<(Value, usize)>,
    /// `props`, `lens` or `outputs`, unless it is a key of the camera or stage itself.
    pub table: Option<&'static str>,
    /// Its name.
    pub key: String,
    /// Null means that the key goes.
    pub value: Value,
    /// What it then comes to.
    pub default: Value,
}

/// The keys that lead to a camera in the config.
pub(super) fn path_of(id: EntityId, rigs: &Rigs) -> Result<Vec<Key>> {
    let rig = rigs.tree().find_stamp(id).and_then(|(_, stamp)| rigs.channels()[stamp.channel].rig.as_ref());
    let holder = match (rigs[id].origin, rig) {
        (Origin::Config, Some(rig)) => vec!["rigs", &rig.name],
        (Origin::Config | Origin::CopyOf(_), _) => vec!["level"],
        (Origin::Call | Origin::Pick, _) => Vec::new(),
    };
    let path =
        Vec::from_iter(holder.into_iter().chain(["cameras", rigs.tree().short_name(id)]).map(Key::from));
    let unwritten =
        || Error::new(format!("{} was made by a call, so it has no place in the config", rigs.name(id)));
    rigs.config().camera_at(&path).ok_or_else(unwritten)?;
    Ok(path)
}

impl Tuning {
    pub(super) fn of(id: EntityId, rigs: &Rigs, types: &Registry) -> Result<Self> {
        let (path, camera) = (path_of(id, rigs)?, &rigs[id]);
        let written = rigs.config().camera_at(&path).expect("a path leads to a camera");

        let mut changes = Vec::new();
        let mut compare =
            |stage: Option<(Value, usize)>, table, [was, now]: [&Table; 2], instance: Option<InstanceId>| {
                let defaults = instance
                    .map(|id| props::with_defaults(&types.declaration(id).props, &Table::new()))
                    .unwrap_or_default();
                let value_in = |table: &Table, key: &str| table.get(key).cloned().unwrap_or_default();
                for key in was.keys().filter(|key| !now.contains_key(*key)).chain(now.keys()) {
                    let [was, value, default] = [was, now, &defaults].map(|table| value_in(table, key));
                    changes.extend((!json::same(&was, &value)).then(|| Change {
                        stage: stage.clone(),
                        table,
                        key: key.clone(),
                        value,
                        default,
                    }));
                }
            };
        compare(None, Some("props"), [&written.props, &camera.def.props], Some(camera.instance));
        compare(None, Some("lens"), [&written.lens, &camera.def.lens], None);
        for (place, (was, now)) in written.stages.iter().zip(&camera.def.stages).enumerate() {
            let stage = Some((json!(now.type_name), written.rank_of_stage(place)));
            let [was_on, is_on] =
                [was, now].map(|stage| Table::from_iter([("enabled".to_owned(), stage.enabled.into())]));
            compare(stage.clone(), Some("props"), [&was.props, &now.props], Some(camera.stages[place]));
            compare(stage, None, [&was_on, &is_on], None);
        }
        // A key that comes may displace one that goes, as `fov` does a preset's `focal_length`.
        changes.sort_by_key(|change| change.value.is_null());
        Ok(Self { path, changes })
    }

    /// Whether there is nothing to save.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The keys that the camera must have of its own, in the config whose includes are merged as `document`.
    pub fn own_keys(&self, document: &Value) -> Result<Value> {
        let inherited = extends::inherited(document, &self.path);
        let mut own = json::at(document, &self.path).cloned().unwrap_or_else(|| json!({}));
        for change in &self.changes {
            // A key that goes may uncover one of a preset's, which the default must then be written over.
            let tries = [&change.value].into_iter().chain(change.value.is_null().then_some(&change.default));
            let holds = |value: &&Value| {
                let mut whole = inherited.clone();
                change.write(&mut own, value);
                merge_camera(&mut whole, &without_nulls(&own));
                json::same(&change.holder_in(&mut whole)[&change.key], value)
            };
            tries.into_iter().find(holds).ok_or_else(|| {
                let cause = format!(
                    "what the camera extends sets `{}` in a way that it cannot undo; change that in the file",
                    change.key
                );
                ErrorKind::WrongState.because(cause)
            })?;
        }
        Ok(own)
    }
}

impl Change {
    /// The table that holds its key, which is made if need be.
    fn holder_in<'a>(&self, camera: &'a mut Value) -> &'a mut Value {
        let mut holder = camera;
        if let Some((kind, rank)) = &self.stage {
            let mut stages = holder["stages"].as_array_mut().map(std::mem::take).unwrap_or_default();
            let place = loop {
                match find_stage(&stages, kind, *rank) {
                    Some(place) => break place,
                    None => stages.push(json!({ "type": kind })),
                }
            };
            holder["stages"] = stages.into();
            holder = &mut holder["stages"][place];
        }
        self.table.into_iter().fold(holder, |holder, table| &mut holder[table])
    }

    fn write(&self, camera: &mut Value, value: &Value) {
        match self.holder_in(camera) {
            Value::Object(table) if value.is_null() => drop(table.shift_remove(&self.key)),
            Value::Null if value.is_null() => {}
            holder => holder[&self.key] = value.clone(),
        }
    }
}

fn without_nulls(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(without_nulls).collect(),
        Value::Object(table) => table
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key.as_str(), without_nulls(value)))
            .collect(),
        _ => value.clone(),
    }
}
