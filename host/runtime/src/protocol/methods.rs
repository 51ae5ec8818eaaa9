//! Each method, as its params and the call that it makes.

use super::{INVALID_PARAMS, METHOD_NOT_FOUND, Refusal};
use crate::{Host, Impulse, InputChange, Manager, Member, OnTrack, Transform, Viewer};
use camkit_core::json::{self, Table};
use camkit_core::{Error, Result};
use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_STEPS: u32 = 1_000_000;

fn read<'a, T: Deserialize<'a>>(params: &'a Value) -> Result<T, Refusal> {
    json::read(params).map_err(|error| Refusal(INVALID_PARAMS, error.to_string()))
}

pub(super) fn take_no_params(params: &Value) -> Result<(), Refusal> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Nothing {}
    read(params).map(|Nothing {}| ())
}

/// Declares the methods. Each has its params, with any defaults. With `..rest`, any others
/// are gathered there instead of being refused.
macro_rules! methods {
    ($names:ident, $function:ident($host:ident: $owner:ty); $($method:ident($($name:ident: $ty:ty $(= $default:expr)?),* $(; ..$rest:ident)?) => $call:expr;)*) => {
        const $names: &[&str] = &[$(stringify!($method)),*];

        pub fn $function($host: &mut $owner, method: &str, params: &Value) -> Result<Value, Refusal> {
            let result = match method {
                $(stringify!($method) => {
                    #[derive(Deserialize)]
                    #[serde(deny_unknown_fields)]
                    struct Params { $($name: methods!(@type $ty $(, $default)?)),* }
                    let _keys: &[&str] = &[$(stringify!($name)),*];
                    $(let (params, $rest) = &split(params, _keys);)?
                    let Params { $($name),* } = read(params)?;
                    $($(let $name = $name.unwrap_or($default);)?)*
                    json!($call)
                })*
                _ => return Err(unknown(method, $names)),
            };
            Ok(if result.is_null() { json!({}) } else { result })
        }
    };
    (@type $ty:ty) => { $ty };
    (@type $ty:ty, $default:expr) => { Option<$ty> };
}

pub(super) fn call(host: &mut Host, method: &str, params: &Value) -> Result<Value, Refusal> {
    if HOST_METHODS.contains(&method) {
        call_host(host, method, params)
    } else if MANAGER_METHODS.contains(&method) {
        call_manager(host, method, params)
    } else {
        Err(unknown(method, IndexSet::<_>::from_iter(HOST_METHODS.iter().chain(MANAGER_METHODS))))
    }
}

fn unknown(method: &str, known: impl IntoIterator<Item: AsRef<str>>) -> Refusal {
    Refusal(METHOD_NOT_FOUND, Error::unknown("method", method, known).to_string())
}

/// Splits params into those with these keys, and the rest.
fn split(params: &Value, keys: &[&str]) -> (Value, Value) {
    let entries = params.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value.clone()));
    let (named, rest): (Table, Table) = entries.partition(|(key, _)| keys.contains(&key.as_str()));
    (named.into(), rest.into())
}

// These need the host: its clock, its files or its kits.
methods! { HOST_METHODS, call_host(host: Host);
    step(dt: f64, count: u32 = 1) => host.run(dt, check_count(count)?, None)?;
    reload() => reload(host);
    begin_load_stage(config: Option<String>) => match config {
        Some(config) => host.begin_load_stage_with(host.beside_config(&config))?,
        None => host.begin_load_stage()?,
    };
    load_stage_complete(config: Option<String>) => load_stage_complete(host, config)?;
    export_types() => host.export_types();
    save_props(camera: String) => Value::from_iter([("file", host.save_props(&camera)?.to_string_lossy())]);
}

// These reach only the manager, so they are safe to take from a recording.
methods! { MANAGER_METHODS, call_manager(host: Manager);
    start() => host.start()?;
    begin_load_stage() => host.begin_load_stage()?;
    load_stage_complete() => host.load_stage_complete()?;
    set_active_channel_count(count: u32) => host.set_active_channel_count(count);
    enable_channel(channel: u32 = 0) => host.enable_channel(channel)?;
    disable_channel(channel: u32 = 0) => host.disable_channel(channel)?;
    restamp(channel: u32 = 0, to: u32 = channel) => host.restamp(channel, to)?;

    set_channel_target(channel: u32 = 0, target: Option<String>) => host.set_channel_target(channel, target.as_deref())?;
    set_target(name: String, position: Option<[f64; 3]>, rotation: Option<[f64; 4]>, track: Option<String>) =>
        host.set_target(&name, transform(position, rotation, track.as_deref()))?;
    add_target_sample(name: String, position: Option<[f64; 3]>, rotation: Option<[f64; 4]>, track: Option<String>) =>
        host.add_target_sample(&name, transform(position, rotation, track.as_deref()))?;
    set_sample_fraction(fraction: f64) => host.set_sample_fraction(fraction)?;
    rebase_origin(to: [f64; 3]) => host.rebase_origin(to)?;
    set_track_position(name: String, track: String, along: f64 = 0.0, across: f64 = 0.0, above: f64 = 0.0) =>
        host.set_track_position(&name, &OnTrack::new(&track, [along, across, above]))?;
    warp_target(name: String; ..place) => warp_target(host, &name, read(place)?)?;
    remove_target(name: String) => host.remove_target(&name)?;
    set_group(name: String, members: Vec<Member>) => host.set_group(&name, members)?;
    add_group_member(group: String; ..member) => host.add_group_member(&group, read(member)?)?;
    remove_group_member(group: String, target: String) => host.remove_group_member(&group, &target)?;
    set_input(channel: u32 = 0; ..change) => host.set_input(channel, &read::<InputChange>(change)?)?;
    set_state(channel: u32 = 0, state: String) => host.set_state(channel, &state)?;
    add_impulse(; ..impulse) => host.add_impulse(&read::<Impulse>(impulse)?)?;
    set_reduced_motion(channel: u32 = 0, amount: f64) => host.set_reduced_motion(channel, amount)?;

    set_priority(camera: String, priority: i32) => host.set_priority(&camera, priority)?;
    enable_camera(camera: String) => host.enable_camera(&camera)?;
    disable_camera(camera: String) => host.disable_camera(&camera)?;
    remove_camera(camera: String) => host.remove_camera(&camera)?;
    set_props(camera: String, props: Value = Value::Null, lens: Value = Value::Null) => host.set_props_and_lens(&camera, &props, &lens)?;
    settle_camera(camera: String) => host.settle_camera(&camera)?;
    add_camera(name: String, parent: Option<String>, token: Option<u64>; ..keys) =>
        Value::from_iter([("camera", host.add_camera(&name, parent.as_deref(), keys, token)?)]);
    add_influence(source: String, target: Option<String>, camera: String, amount: i32) =>
        host.add_influence(&source, target.as_deref(), &camera, amount)?;
    remove_influence(source: String, target: Option<String>) => host.remove_influence(&source, target.as_deref());

    dispatch(channel: Option<u32>, core: Option<String>, camera: String) => host.dispatch(viewer(channel, &core)?, &camera)?;
    release_dispatch(channel: Option<u32>, core: Option<String>) => host.release_dispatch(viewer(channel, &core)?)?;
    set_main_view(channel: Option<u32>, core: Option<String>) => host.set_main_view(viewer(channel, &core)?)?;
    set_screen(width: f64 = 1920.0, height: f64 = 1080.0) => host.set_screen(width, height)?;

    list_cameras() => host.list_cameras();
    list_types() => host.list_types();
    pick_camera(r#type: Option<String>, channel: u32 = 0, props: Value = Value::Null) => match r#type {
        Some(camera_type) => host.pick_camera(channel, camera_type, &props)?,
        None => host.release_pick(channel)?,
    };
    describe_entity(entity: String) => host.describe_entity(&entity)?;
    explain(channel: u32 = 0) => host.explain(channel)?;
    dump() => host.dump();
    describe_scene() => host.describe_scene();
    describe_world() => host.describe_world();
}

fn reload(host: &mut Host) -> Value {
    host.reload();
    describe_problems(host)
}

/// What `reload` returns.
pub(super) fn describe_problems(host: &Host) -> Value {
    json!({ "config_error": host.config_error(), "kit_problems": host.kit_problems().collect::<Vec<_>>() })
}

pub fn check_count(count: u32) -> Result<u32> {
    let refuse =
        || Error::new(format!("{count} is out of range: it must be from 1 to {MAX_STEPS}")).at("count");
    Some(count).filter(|count| (1..=MAX_STEPS).contains(count)).ok_or_else(refuse)
}

fn viewer(channel: Option<u32>, core: &Option<String>) -> Result<Viewer<'_>> {
    match (channel, core) {
        (Some(_), Some(_)) => Err(Error::new("give a `channel` or a `core`, not both")),
        (_, Some(core)) => Ok(Viewer::Core(core)),
        (channel, None) => Ok(Viewer::Channel(channel.unwrap_or(0))),
    }
}

fn transform(position: Option<[f64; 3]>, rotation: Option<[f64; 4]>, track: Option<&str>) -> Transform<'_> {
    let mut transform = Transform::default();
    (transform.position, transform.rotation, transform.track) = (position, rotation, track);
    transform
}

/// A place in the world, or on a track.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WarpParams {
    position: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    /// A name, or a whole track position as a config writes it.
    track: Option<Value>,
    along: Option<f64>,
    across: Option<f64>,
    above: Option<f64>,
}

fn warp_target(host: &mut Manager, name: &str, place: WarpParams) -> Result<()> {
    let WarpParams { position, rotation, track, along, across, above } = place;
    let (in_world, on_track) =
        (position.is_some() || rotation.is_some(), along.or(across).or(above).is_some());
    let at_track = |error: Error| error.at("track");
    match (&track, in_world, on_track) {
        (_, true, false) => {
            let track = track.as_ref().map(json::read).transpose().map_err(at_track)?;
            host.warp_target(name, transform(position, rotation, track))
        }
        (Some(whole @ Value::Object(_)), false, false) => {
            host.warp_target_on_track(name, &json::read(whole).map_err(at_track)?)
        }
        (Some(track), false, _) => {
            let metres = [along, across, above].map(Option::unwrap_or_default);
            host.warp_target_on_track(name, &OnTrack::new(json::read(track).map_err(at_track)?, metres))
        }
        _ => Err(Error::new(
            "give either `position` and `rotation`, or `track` with `along`, `across` and `above`",
        )),
    }
}

fn load_stage_complete(host: &mut Host, config: Option<String>) -> Result<()> {
    if let Some(config) = config.filter(|_| host.is_loading_stage()) {
        host.load(host.beside_config(&config))?;
    }
    host.load_stage_complete()
}
