//! A camera's keys.

use super::lens::{LensDef, edit};
use super::limits::{MAX_CHANNELS, MAX_STAGES};
use super::schema::{is, name};
use crate::base::json::Table;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A stage, mover or arbiter, and its props.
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

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(extend(
    "if" = { "required": ["clone_per_channel"], "properties": { "clone_per_channel": { "const": true } } },
    "then" = { "required": ["scope"], "properties": { "scope": { "const": Scope::AllChannels } } },
))]
pub struct CameraDef {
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
    pub lens: LensDef,
    /// Adjustments to its pose.
    #[schemars(length(max = MAX_STAGES))]
    pub stages: Vec<Use>,
    /// Another camera here. It shapes the tree, and moves nothing.
    #[schemars(transform = is(name()))]
    pub parent: Option<String>,
    /// A target or group, in place of its channel's.
    #[schemars(transform = is(name()))]
    pub target: Option<String>,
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

impl Default for CameraDef {
    fn default() -> Self {
        Self {
            type_name: "default".to_owned(),
            priority: 0,
            enabled: true,
            props: Arc::default(),
            lens: LensDef::default(),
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
            let mut props = Table::clone(&self.props);
            props.retain(|key, _| new.props.contains_key(key) || !old.props.contains_key(key));
            let changed = new.props.iter().filter(|(key, value)| old.props.get(*key) != Some(value));
            props.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
            (live.lens, live.props) = (self.lens.edited(&old.lens, &new.lens), props.into());
        }
        live
    }
}
