//! A camera's keys.

use super::lens::{LensDef, edit};
use crate::base::json::Table;
use serde::Deserialize;
use std::sync::Arc;

/// A stage, mover or arbiter, and its props.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Use {
    #[serde(rename = "type")]
    pub type_name: String,
    #[serde(default)]
    pub props: Arc<Table>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CameraDef {
    #[serde(rename = "type")]
    pub type_name: String,
    pub priority: i32,
    pub enabled: bool,
    pub props: Arc<Table>,
    pub lens: LensDef,
    pub stages: Vec<Use>,
    pub parent: Option<String>,
    pub target: Option<String>,
    pub scope: Scope,
    pub bound_channel: Option<u32>,
    pub all_channels_share: bool,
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

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Local,
    AllChannels,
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
