//! `[manager]`.

use super::arbiters::Arbiters;
use super::camera::yes;
use super::limits::MAX_CHANNELS;
use super::schema::{is, name, word};
use super::up::Up;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ManagerDef {
    /// Tier 3: a rig for each listed channel.
    pub enable_instanced_channels: bool,
    /// The rig of every channel that names none.
    #[schemars(transform = is(word()))]
    pub primary_rig: Option<String>,
    /// How many of the listed channels play. The default is all.
    pub active_channel_count: Option<u32>,
    /// Channel 0's target, unless tier 3 gives it one.
    #[schemars(transform = is(name()))]
    pub target: Option<String>,
    /// Chooses the winners, in place of the standard rules.
    pub arbiter: Option<Arbiters>,
    /// Which way is up. The default is +Y.
    pub up: Option<Up>,
    /// Tile the screen, or show the main view alone.
    pub layout: Layout,
    /// The share of shake and roll to take out of every view.
    #[schemars(range(min = 0, max = 1))]
    pub reduced_motion: f64,
    /// One for each player. Its position is its id. The first cannot be a `shared_view`.
    #[schemars(length(max = MAX_CHANNELS))]
    #[schemars(extend("allOf" = [{ "items": [{ "properties": { "policy": { "const": Policy::default() } } }] }]))]
    pub channels: Vec<ChannelDef>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    #[default]
    Split,
    Main,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChannelDef {
    /// A label for tools.
    pub name: Option<String>,
    /// The target or group that its cameras follow.
    #[schemars(transform = is(name()))]
    pub target: Option<String>,
    /// Its rig, in place of `primary_rig`.
    #[schemars(transform = is(word()))]
    pub rig: Option<String>,
    /// Whether it plays from the start.
    #[serde(default = "yes")]
    pub enabled_by_default: bool,
    /// With `shared_view` it has no rig, and watches channel 0.
    #[serde(default)]
    pub policy: Policy,
    /// In place of the manager's.
    #[schemars(range(min = 0, max = 1))]
    pub reduced_motion: Option<f64>,
    /// Which way is up, in place of the manager's.
    pub up: Option<Up>,
    /// A target, such as a train, in whose frame its cameras work.
    #[schemars(transform = is(name()))]
    pub aboard: Option<String>,
    /// Chooses this channel's winner.
    pub arbiter: Option<Arbiters>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    #[default]
    PerChannelInstance,
    SharedView,
}
