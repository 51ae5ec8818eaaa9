//! Every call, as data. The protocol, recordings, the MCP tools and the protocol page's table all come from here.

use super::manager::Manager;
use super::params::{
    Base64, CameraName, CameraParams, Channel, Placing, SpaceParams, StageParam, Warp, WarpPlace, viewer,
};
use crate::base::json::{self, Table};
use crate::base::{At, ErrorKind, Result};
use crate::config::schema::each_key_or;
use crate::config::{LensDef, MemberDef, OnTrack, Up, schema};
use crate::world::{Impulse, InputChange};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A method and its params. A variant's doc is its help. With `x-tool` it is an MCP tool too, which `reads` or `acts`.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[allow(missing_docs, reason = "a param has a doc where a tool shows it")]
pub enum Command {
    /// Lets `dt` seconds pass (0 to 10⁶), `count` times (1 to 10⁶), and returns the last frame. At `dt` 0, reloads and
    /// cuts apply; motion and input wait. `real_dt`, which is `dt` unless given, passes for cameras with `clock = "real"`.
    Step { dt: f64, count: Option<u32>, real_dt: Option<f64> },
    /// Returns the latest frame: each view's pose and lens, and events such as `reload_failed`. On the control socket,
    /// those are all the events since this client last asked.
    #[schemars(extend("x-tool" = "reads"))]
    Frame {},
    /// Reads the config and the kits now. Returns `config_error`, which is null unless the config on disk is refused,
    /// and `kit_problems`, a message for each refused or faulted kit. The next frame's events tell what changed.
    #[schemars(extend("x-tool" = "acts"))]
    Reload {},
    /// Leaves the lobby.
    Start {},
    /// Despawns the rigs. It may name another config, relative to the running one.
    BeginLoadStage { config: Option<String> },
    /// Spawns the rigs afresh. It too may name another config.
    LoadStageComplete { config: Option<String> },
    /// Has the first `count` of the config's channels play, and spawns or despawns rigs to match.
    #[schemars(extend("x-tool" = "acts"))]
    SetActiveChannelCount { count: u32 },
    /// Joins a player: spawns the rig of a channel that the config lists, and gives it a view.
    #[schemars(extend("x-tool" = "acts"))]
    EnableChannel { channel: Channel },
    /// Drops a player: despawns the channel's rig, and the other views fill the screen.
    #[schemars(extend("x-tool" = "acts"))]
    DisableChannel { channel: Channel },
    /// Stamps a rig again, onto its own channel unless `to` says otherwise.
    Restamp { channel: Channel, to: Option<u32> },
    /// Points a channel's cameras at a target or a group, named without `world/`. No `target` takes theirs away.
    #[schemars(extend("x-tool" = "acts"))]
    SetChannelTarget { channel: Channel, target: Option<String> },

    /// Creates a target, or moves it over the next step in which time passes. Once given a `track`, it keeps a track
    /// position by projection.
    SetTarget(Placing),
    /// Moves many targets that exist, each with the params of `set_target`. If one is refused, none moves.
    SetTargets { targets: Vec<Placing> },
    /// Like `set_target`, by track position. `describe_entity` shows it at once.
    SetTrackPosition {
        name: String,
        track: String,
        along: Option<f64>,
        across: Option<f64>,
        above: Option<f64>,
    },
    /// Creates a target, or gives its place at one of the game's fixed ticks.
    AddTargetSample(Placing),
    /// Says how far the game is toward its next tick, from 0 to 1. A step shows each sampled target that far between
    /// its last two samples.
    SetSampleFraction { fraction: f64 },
    /// Puts calls, frames and casts in the game's own axes and units: a `preset`, or three axes such as `"+x"`. It comes
    /// before the first step.
    SetSpace(SpaceParams),
    /// Makes that point the origin of later calls, the places in their props, and frames. No camera moves, and the config keeps its coordinates.
    RebaseOrigin { to: [f64; 3] },
    /// Teleports a target with its cameras, to a `position` or to a place on a `track`.
    #[schemars(extend("x-tool" = "acts"))]
    WarpTarget(Warp),
    /// Removes a target or a group.
    RemoveTarget { name: String },
    /// Creates a group, or replaces its members.
    SetGroup { name: String, members: Vec<MemberDef> },
    /// Adds a member to a group, or replaces one.
    AddGroupMember { group: String, target: String, weight: Option<f64>, radius: Option<f64> },
    /// Takes a member out of a group.
    RemoveGroupMember { group: String, target: String },

    /// Plays as a channel's player. `move`, `look_rate` and `buttons` hold until set again, so send zeros to stop.
    /// `look` and `zoom` add up until a step uses them.
    #[schemars(extend("x-tool" = "acts"))]
    SetInput {
        channel: Channel,
        /// Right and forward, each from -1 to 1.
        r#move: Option<[f64; 2]>,
        /// Degrees a second, right and up.
        look_rate: Option<[f64; 2]>,
        /// Every button to hold. The built-in types know `sprint`, `aim`, `boost`, `up` and `down`.
        buttons: Option<Vec<String>>,
        /// Degrees to turn once, right and up.
        look: Option<[f64; 2]>,
        /// Notches to zoom once. Positive is closer.
        zoom: Option<f64>,
    },
    /// Says in a word, such as `swimming`, what a channel's player is doing. Arbiters and cameras can read it.
    #[schemars(extend("x-tool" = "acts"))]
    SetState { channel: Channel, state: String },
    /// Sets one of the config's `[values]`, which props, lenses, outputs and arbiters follow.
    #[schemars(extend("x-tool" = "acts"))]
    SetValue {
        name: String,
        value: f64,
        /// The one channel that it is for. Without this it is for all.
        channel: Option<u32>,
    },
    /// Says which way is up for a channel's cameras and its target's mover. With no `up`, the config decides again.
    #[schemars(extend("x-tool" = "acts"))]
    SetUp {
        channel: Channel,
        /// A direction, "target" for the target's own Y, or `{from}`, a point that up leads away from.
        up: Option<Up>,
    },
    /// Has a channel's following cameras work in the frame of a `target`, such as a train. With none they leave. Neither
    /// makes a jump.
    #[schemars(extend("x-tool" = "acts"))]
    SetAboard {
        channel: Channel,
        #[schemars(transform = schema::or(json!({ "type": "null" })))]
        target: Option<String>,
    },
    /// Adds an impulse, which shakes the cameras that have an `impulse` stage. With no params it is downward, of
    /// strength 1, and felt everywhere in every channel.
    #[schemars(extend("x-tool" = "acts"))]
    AddImpulse(Impulse),
    /// Overrides the config's `reduced_motion`, from 0 to 1.
    SetReducedMotion { channel: Channel, amount: f64 },

    /// Sets a camera's priority. The highest in a channel wins, and blends in as the config says.
    #[schemars(extend("x-tool" = "acts"))]
    SetPriority { camera: CameraName, priority: i32 },
    /// Lets a disabled camera take part in arbitration again.
    #[schemars(extend("x-tool" = "acts"))]
    EnableCamera { camera: CameraName },
    /// Takes a camera out of arbitration, so that the next best wins.
    #[schemars(extend("x-tool" = "acts"))]
    DisableCamera { camera: CameraName },
    /// Removes a camera.
    RemoveCamera { camera: CameraName },
    /// Changes some of a running camera's props or lens, or one of its stages. A null prop goes back to its default. `save_props` keeps them.
    #[schemars(extend("x-tool" = "acts"))]
    SetProps {
        camera: CameraName,
        /// The stage that `props` and `enabled` are for.
        #[serde(skip_serializing_if = "Option::is_none")]
        stage: Option<StageParam>,
        /// Switches that stage on or off.
        #[serde(skip_serializing_if = "Option::is_none")]
        enabled: Option<bool>,
        /// The props to change, as `list_types` declares them. A number or a vector may be `{by, curve}`, to follow a value.
        #[serde(default)]
        #[schemars(with = "Option<Table>")]
        props: Value,
        #[serde(default)]
        #[schemars(with = "Option<LensDef>", transform = let_keys_be_tables)]
        lens: Value,
    },
    /// Writes what `set_props` changed in a camera back to the config, keeping its comments. Returns `{file}`.
    #[schemars(extend("x-tool" = "acts"))]
    SaveProps { camera: CameraName },
    /// Has a camera drop its lag in the next step, as if it had just woken.
    SettleCamera { camera: CameraName },
    /// Adds a camera with those config keys, and returns `{camera}`. With no `parent` it goes in the level. A stale
    /// `token` is refused.
    AddCamera(CameraParams),
    /// Adds `amount`, which may be negative, to the priority of the cameras of one name until it is removed. It applies
    /// in the channels that have `target`, or without one in all.
    #[schemars(extend("x-tool" = "acts"))]
    AddInfluence {
        /// Any label. A second influence from the same source on the same target replaces the first.
        source: String,
        target: Option<String>,
        /// A camera's name without its channel, such as `follow`.
        camera: String,
        amount: i32,
    },
    /// Removes the influence that `add_influence` added with that `source` and `target`.
    #[schemars(extend("x-tool" = "acts"))]
    RemoveInfluence { source: String, target: Option<String> },

    /// Has a `channel`'s core, or the `core` of that name, draw any camera in place of its winner.
    Dispatch { channel: Channel, core: Option<String>, camera: CameraName },
    /// Ends the dispatch of a `channel` or a `core`.
    ReleaseDispatch { channel: Channel, core: Option<String> },
    /// Cuts a channel to a camera of any type, to try it. No file changes; to keep it, edit the camera's `type` in
    /// the config. With a null `type` it releases the pick.
    #[schemars(extend("x-tool" = "acts"))]
    PickCamera {
        /// A name from `list_cameras`, or null to release the pick.
        #[schemars(transform = schema::or(json!({ "type": "null" })))]
        r#type: Option<String>,
        channel: Channel,
        /// Props of that type, as `list_cameras` declares them.
        #[serde(default)]
        #[schemars(with = "Option<Table>")]
        props: Value,
    },
    /// Makes the view of a `channel` or a `core` the main one.
    SetMainView { channel: Channel, core: Option<String> },
    /// Sets the screen's size in pixels. The default is 1920 × 1080.
    SetScreen { width: Option<f64>, height: Option<f64> },

    /// Returns `{state}`, a snapshot of all that calls and steps have changed, as base64.
    SaveState {},
    /// Puts the game's cameras and targets back as they were in a `state` from `save_state`.
    LoadState { state: Base64 },

    /// Lists the camera types that the game can use: each one's `name`, `description`, `kit`, `follows_target`,
    /// `aims_at_target` and `props`.
    #[schemars(extend("x-tool" = "reads"))]
    ListCameras {},
    /// Lists every camera, stage, mover and arbiter that a config can name: its `role`, `name`, `description`, `kit`,
    /// `built_in` and `props`.
    #[schemars(extend("x-tool" = "reads"))]
    ListTypes {},
    /// Returns the game's own types and linked kits, for `camkit check --types`.
    ExportTypes {},
    /// Describes one rig root, core, camera, target or group, such as `ch0`, `ch0/core`, `ch0/follow`, `level/finale`
    /// or `world/p1`: a camera's type, props and priority, or a target's position.
    #[schemars(extend("x-tool" = "reads"))]
    DescribeEntity { entity: String },
    /// Says why a channel draws what it does: its `candidates` with their priorities and influences, its `winner`,
    /// `dispatch`, `pick`, `camera` and `blend`, and a `reason` in words.
    #[schemars(extend("x-tool" = "reads"))]
    Explain { channel: Channel },
    /// Returns the config's `tracks` (as slices), `triggers`, `zones`, `tugs`, `colliders`, `meshes`, `planes` and `movers`, to draw.
    DescribeWorld {},
    /// Returns the latest frame's `views`, with all `targets` and the `floor` under each, the `cameras` that the views draw, and the `screen`.
    DescribeScene {},
    /// Returns the whole state: the tier, every channel explained, every entity described, the rigs and the kits.
    #[schemars(extend("x-tool" = "reads"))]
    Dump {},
}

/// A tool's schema has no definitions to refer to, so a drive is any table there.
fn let_keys_be_tables(table: &mut schemars::Schema) {
    each_key_or(table, json!({ "type": "object" }));
}

impl Command {
    /// Each command is one of its `oneOf`, and may refer to its `definitions`.
    pub fn schema() -> Value {
        let mut all = Value::from(schema::of::<Self>());
        all["definitions"]["drive"] = schema::of::<crate::config::drive::DriveDef>().into();
        all
    }

    /// Reads a method's params.
    pub fn read(method: &str, params: &Value) -> Result<Self> {
        json::read_variant(method, params)
    }

    /// Makes the call and returns its result. One that needs files or a clock is refused, so any is safe to take from a
    /// recording.
    pub fn run(self, game: &mut Manager) -> Result<Value> {
        match self {
            Self::Start {} => game.start()?,
            Self::BeginLoadStage { config: None } => game.begin_load_stage()?,
            Self::LoadStageComplete { config: None } => game.load_stage_complete()?,
            Self::SetActiveChannelCount { count } => game.set_active_channel_count(count),
            Self::EnableChannel { channel } => game.enable_channel(channel.id())?,
            Self::DisableChannel { channel } => game.disable_channel(channel.id())?,
            Self::Restamp { channel, to } => game.restamp(channel.id(), to.unwrap_or(channel.id()))?,
            Self::SetChannelTarget { channel, target } => {
                game.set_channel_target(channel.id(), target.as_deref())?
            }

            Self::SetTarget(to) => game.set_target(&to.name, to.transform())?,
            Self::SetTargets { targets } => {
                let moves = (0..).zip(&targets).map(|(index, to): (usize, _)| {
                    Ok((game.target_handle(&to.name).at(index)?, to.transform()))
                });
                game.set_targets(&moves.collect::<Result<Vec<_>>>().at("targets")?)?
            }
            Self::SetTrackPosition { name, track, along, across, above } => {
                let metres = [along, across, above].map(Option::unwrap_or_default);
                game.set_track_position(&name, &OnTrack::new(&track, metres))?
            }
            Self::AddTargetSample(at) => game.add_target_sample(&at.name, at.transform())?,
            Self::SetSampleFraction { fraction } => game.set_sample_fraction(fraction)?,
            Self::SetSpace(params) => game.set_space(params.space()?)?,
            Self::RebaseOrigin { to } => game.rebase_origin(to)?,
            Self::WarpTarget(warp) => match warp.place()? {
                WarpPlace::World(to) => game.warp_target(&warp.name, to)?,
                WarpPlace::Track(to) => game.warp_target_on_track(&warp.name, &to)?,
            },
            Self::RemoveTarget { name } => game.remove_target(&name)?,
            Self::SetGroup { name, members } => game.set_group(&name, members)?,
            Self::AddGroupMember { group, target, weight, radius } => {
                game.add_group_member(&group, MemberDef::given(&target, weight, radius))?
            }
            Self::RemoveGroupMember { group, target } => game.remove_group_member(&group, &target)?,

            Self::SetInput { channel, r#move, look_rate, buttons, look, zoom } => game
                .set_input(channel.id(), &InputChange { movement: r#move, look_rate, buttons, look, zoom })?,
            Self::SetState { channel, state } => game.set_state(channel.id(), &state)?,
            Self::AddImpulse(impulse) => game.add_impulse(&impulse)?,
            Self::SetReducedMotion { channel, amount } => game.set_reduced_motion(channel.id(), amount)?,

            Self::SetPriority { camera, priority } => game.set_priority(&camera.0, priority)?,
            Self::EnableCamera { camera } => game.enable_camera(&camera.0)?,
            Self::DisableCamera { camera } => game.disable_camera(&camera.0)?,
            Self::RemoveCamera { camera } => game.remove_camera(&camera.0)?,
            Self::SetProps { camera, stage, enabled, props, lens } => {
                game.set_any(&camera.0, stage.as_ref().map(StageParam::key), &props, enabled, &lens)?
            }
            Self::SetValue { name, value, channel } => game.set_value(&name, value, channel)?,
            Self::SetUp { channel, up } => game.set_up(channel.id(), up)?,
            Self::SetAboard { channel, target } => game.set_aboard(channel.id(), target.as_deref())?,
            Self::SettleCamera { camera } => game.settle_camera(&camera.0)?,
            Self::AddCamera(CameraParams { name, parent, token, keys }) => {
                return Ok(
                    json!({ "camera": game.add_camera(&name, parent.as_deref(), &keys.into(), token)? }),
                );
            }
            Self::AddInfluence { source, target, camera, amount } => {
                game.add_influence(&source, target.as_deref(), &camera, amount)?
            }
            Self::RemoveInfluence { source, target } => game.remove_influence(&source, target.as_deref()),

            Self::Dispatch { channel, core, camera } => game.dispatch(viewer(&channel, &core)?, &camera.0)?,
            Self::ReleaseDispatch { channel, core } => game.release_dispatch(viewer(&channel, &core)?)?,
            Self::PickCamera { r#type: Some(name), channel, props } => {
                game.pick_camera(channel.id(), name, &props)?
            }
            Self::PickCamera { r#type: None, channel, .. } => game.release_pick(channel.id())?,
            Self::SetMainView { channel, core } => game.set_main_view(viewer(&channel, &core)?)?,
            Self::SetScreen { width, height } => {
                game.set_screen(width.unwrap_or(1920.0), height.unwrap_or(1080.0))?
            }

            Self::SaveState {} => return Ok(json!({ "state": Base64(game.save_state()?) })),
            Self::LoadState { state } => game.load_state(&state.0).at("state")?,

            Self::ListCameras {} => return Ok(json!(game.list_cameras())),
            Self::ListTypes {} => return Ok(game.list_types().into()),
            Self::DescribeEntity { entity } => return game.describe_entity(&entity),
            Self::Explain { channel } => return game.explain(channel.id()),
            Self::DescribeWorld {} => {
                return game.check_room_to_describe_world().map(|()| game.describe_world());
            }
            Self::DescribeScene {} => {
                return game.check_room_to_describe_scene().map(|()| game.describe_scene());
            }
            Self::Dump {} => return game.check_room_to_dump().map(|()| game.dump()),

            Self::Step { .. }
            | Self::Frame {}
            | Self::Reload {}
            | Self::SaveProps { .. }
            | Self::ExportTypes {}
            | Self::BeginLoadStage { .. }
            | Self::LoadStageComplete { .. } => {
                return Err(ErrorKind::WrongState.because("it needs the host's files or clock"));
            }
        }
        Ok(json!({}))
    }
}
