//! A camera's keys.

use super::drive;
use super::lens::{ANGLES, LensDef};
use super::limits::{MAX_CHANNELS, MAX_STAGES};
use super::schema::{each_key_or, is, name, word};
use super::up::Up;
use crate::base::MAX_COLUMNS;
use crate::base::json::Table;
use schemars::{JsonSchema, Schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::sync::{Arc, LazyLock};

/// All tables with nothing in them are one.
fn empty() -> Arc<Table> {
    static EMPTY: LazyLock<Arc<Table>> = LazyLock::new(Arc::default);
    EMPTY.clone()
}

pub(super) fn yes() -> bool {
    true
}

/// A mover or an arbiter, and its props.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Use {
    /// Its type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Its type's settings.
    #[serde(default)]
    pub props: Arc<Table>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StageDef {
    /// Its type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Its type's settings.
    #[serde(default = "empty")]
    pub props: Arc<Table>,
    /// Whether it runs.
    #[serde(default = "yes")]
    pub enabled: bool,
}

/// The time that a camera goes by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    /// A step's `dt`.
    Game,
    /// A step's `real_dt`, which goes on through a pause.
    Real,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend(
    "if" = { "required": ["clone_per_channel"], "properties": { "clone_per_channel": { "const": true } } },
    "then" = { "required": ["scope"], "properties": { "scope": { "const": Scope::AllChannels } } },
))]
pub struct CameraDef {
    /// A preset, whose keys it starts from.
    #[schemars(transform = is(word()))]
    pub extends: Option<String>,
    /// What kind of camera it is.
    #[serde(rename = "type")]
    pub type_name: String,
    /// The highest wins.
    pub priority: i32,
    /// Whether it can win.
    pub enabled: bool,
    /// Its type's settings.
    pub props: Arc<Table>,
    /// Overrides its type's own lens.
    #[schemars(with = "LensDef", transform = drive_each_key)]
    pub lens: Arc<Table>,
    /// Numbers for the game, by name. They blend, and come back in each view.
    #[schemars(transform = is(outputs()))]
    pub outputs: Arc<Table>,
    /// Adjustments to its pose.
    #[schemars(length(max = MAX_STAGES))]
    pub stages: Vec<StageDef>,
    /// Another camera here. It shapes the tree, and moves nothing.
    #[schemars(transform = is(name()))]
    pub parent: Option<String>,
    /// A target or group, in place of its channel's.
    #[schemars(transform = is(name()))]
    pub target: Option<String>,
    /// Which way is up, in place of its channel's.
    pub up: Option<Up>,
    /// A target in whose frame it works, in place of its channel's. Its places are then that target's own.
    #[schemars(transform = is(name()))]
    pub aboard: Option<String>,
    /// The time that it goes by.
    pub clock: Clock,
    /// Which channels it stands in.
    pub scope: Scope,
    /// The one channel of a `true_unique` camera.
    #[schemars(range(max = MAX_CHANNELS - 1))]
    pub bound_channel: Option<u32>,
    /// Puts a `true_unique` camera in every channel.
    pub all_channels_share: bool,
    /// Gives each rig a copy of an `all_channels` level camera.
    pub clone_per_channel: bool,
}

fn drive_each_key(table: &mut Schema) {
    each_key_or(table, drive::reference());
}

fn outputs() -> Value {
    let mut name = word();
    name["maxLength"] = 63.into();
    let output = json!({ "anyOf": [drive::reference(), { "type": "number" }] });
    json!({ "additionalProperties": output, "propertyNames": name, "maxProperties": MAX_COLUMNS })
}

impl Default for CameraDef {
    fn default() -> Self {
        Self {
            type_name: "default".to_owned(),
            priority: 0,
            enabled: true,
            extends: None,
            props: empty(),
            lens: empty(),
            outputs: empty(),
            up: None,
            aboard: None,
            clock: Clock::Game,
            stages: Vec::new(),
            parent: None,
            target: None,
            scope: Scope::Local,
            bound_channel: None,
            all_channels_share: false,
            clone_per_channel: false,
        }
    }
}

/// Which channels a camera stands in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scope {
    /// That of its rig, or in the level channel 0.
    Local,
    /// Each that has its rig, or with `clone_per_channel` each that has any.
    AllChannels,
    /// Its `bound_channel`, or with `all_channels_share` all of them.
    TrueUnique,
}

impl CameraDef {
    /// The keys that decide how it registers.
    pub(crate) fn scoping(&self) -> (Scope, Option<u32>, bool) {
        (self.scope, self.bound_channel, self.all_channels_share)
    }

    /// What a live camera becomes when its definition is edited. What calls have set stays, unless the edit
    /// changed that very value. Props and lens belong to the type, so a new type starts from the file's.
    pub(crate) fn edited(&self, old: &Self, new: &Self, same_type: bool) -> Self {
        let mut live = Self { priority: self.priority, enabled: self.enabled, ..new.clone() };
        edit(&mut live.priority, &old.priority, &new.priority);
        edit(&mut live.enabled, &old.enabled, &new.enabled);
        if same_type {
            live.props = edited(&self.props, &old.props, &new.props);
            live.lens = edited(&self.lens, &old.lens, &new.lens);
            if ANGLES.iter().any(|key| old.lens.get(*key) != new.lens.get(*key)) {
                let lens = Arc::make_mut(&mut live.lens);
                lens.retain(|key, _| !ANGLES.contains(&key.as_str()) || new.lens.contains_key(key));
            }
        }
        for (place, stage) in live.stages.iter_mut().enumerate() {
            let rank = new.rank_of_stage(place);
            let [tuned, was] = [self, old]
                .map(|def| def.stages.iter().filter(|other| other.type_name == stage.type_name).nth(rank));
            if let Some((tuned, was)) = tuned.zip(was) {
                stage.props = edited(&tuned.props, &was.props, &stage.props);
                stage.enabled = if was.enabled == stage.enabled { tuned.enabled } else { stage.enabled };
            }
        }
        live
    }

    /// How many of the stages before one have its type. With that type, it is how the stage is known from file to file.
    pub(crate) fn rank_of_stage(&self, place: usize) -> usize {
        self.stages[..place].iter().filter(|other| other.type_name == self.stages[place].type_name).count()
    }

    /// Its lens's keys, with some changes laid over them. A null is no change.
    pub(crate) fn lens_with<'a>(
        &'a self,
        changes: &'a [(&str, &Value)],
    ) -> impl Iterator<Item = (&'a str, &'a Value)> {
        let kept = self.lens.iter().filter(|(key, _)| !replaces(changes, key));
        kept.map(|(key, value)| (key.as_str(), value)).chain(changes.iter().copied())
    }

    pub(crate) fn change_lens(&mut self, changes: &[(&str, &Value)]) {
        let lens = Arc::make_mut(&mut self.lens);
        for &(name, value) in changes.iter().filter(|(_, value)| !value.is_null()) {
            match lens.get_mut(name) {
                Some(held) => held.clone_from(value),
                None => drop(lens.insert(name.to_owned(), value.clone())),
            }
            lens.retain(|key, _| key == name || !replaces(&[(name, value)], key));
        }
    }
}

/// Whether any of some changes to a lens takes the place of a key.
fn replaces(changes: &[(&str, &Value)], key: &str) -> bool {
    let is_rival = |name: &str| name == key || (ANGLES.contains(&name) && ANGLES.contains(&key));
    changes.iter().any(|(name, value)| !value.is_null() && is_rival(name))
}

/// Takes `new` only where an edit changed the value.
fn edit<T: PartialEq + Copy>(live: &mut T, old: &T, new: &T) {
    if old != new {
        *live = *new;
    }
}

/// The same, for each key of a table.
fn edited(live: &Table, old: &Table, new: &Table) -> Arc<Table> {
    let mut table = live.clone();
    table.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
    table.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
    table.into()
}
