//! `[manager]`.

use super::camera::Use;
use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ManagerDef {
    pub enable_instanced_channels: bool,
    pub primary_rig: Option<String>,
    pub active_channel_count: Option<u32>,
    pub target: Option<String>,
    pub arbiter: Option<Use>,
    pub layout: Layout,
    pub reduced_motion: f64,
    pub channels: Vec<ChannelDef>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    #[default]
    Split,
    Main,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChannelDef {
    pub name: Option<String>,
    pub target: Option<String>,
    pub rig: Option<String>,
    #[serde(default = "yes")]
    pub enabled_by_default: bool,
    #[serde(default)]
    pub policy: Policy,
    pub reduced_motion: Option<f64>,
    pub arbiter: Option<Use>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    #[default]
    PerChannelInstance,
    SharedView,
}

pub(super) fn yes() -> bool {
    true
}
