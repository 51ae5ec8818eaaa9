//! A camera's keys.

use super::{LensDef, Use, check_optional_name};
use crate::error::{At, check_count, ensure};
use crate::json::Table;
use crate::{CameraType, Result};
use serde::Deserialize;

const MAX_STAGES: usize = 64;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CameraDef {
    #[serde(rename = "type")]
    pub type_name: String,
    pub priority: i32,
    pub enabled: bool,
    pub props: Table,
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
            type_name: CameraType::Default.name().to_owned(),
            priority: 0,
            enabled: true,
            props: Table::new(),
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

/// Takes `new` only where an edit changed the value.
pub(super) fn edit<T: PartialEq + Clone>(live: &mut T, old: &T, new: &T) {
    if old != new {
        live.clone_from(new);
    }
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
            (live.lens, live.props) = (self.lens.edited(&old.lens, &new.lens), self.props.clone());
            live.props.retain(|key, _| new.props.contains_key(key) || !old.props.contains_key(key));
            let changed = new.props.iter().filter(|(key, value)| old.props.get(*key) != Some(value));
            live.props.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
        }
        live
    }

    /// Checks the keys that need no knowledge of its type or of other cameras.
    pub(crate) fn check(&self, in_rig: bool, config: &super::Config) -> Result<()> {
        check_optional_name(&self.target).at("target")?;
        check_count(self.stages.len(), MAX_STAGES, "a camera", "stages").at("stages")?;
        if let Some(bound) = self.bound_channel {
            // Below tier 3 the list is unused, so that switching tiers takes a single edit.
            let count = if config.tier() == 3 { config.channel_count() } else { super::MAX_CHANNELS as u32 };
            ensure!(bound < count, "there is no channel {bound}: the last is {}", count - 1)
                .at("bound_channel")?;
        }
        let can_clone = self.scope == Scope::AllChannels && !in_rig;
        ensure!(
            can_clone || !self.clone_per_channel,
            "only a level camera with `scope = \"all_channels\"` is cloned"
        )
        .at("clone_per_channel")
    }
}
