//! All that can happen to a game, and how each is drawn at random.

use super::plan::{CLONED, Def, Edit, FAVOURITES, LOOKS, Plan, Scope, Seat};
use camkit_tests::{Value, json};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::fmt;

/// A camera in a channel's rig, or with none in the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path(pub Option<usize>, pub &'static str);

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.0.map_or("level".to_owned(), |id| format!("ch{id}")), self.1)
    }
}

/// A call that can change a winner.
#[derive(Clone, Debug)]
pub enum Call {
    Start,
    BeginLoad,
    CompleteLoad,
    Count(usize),
    Play(usize, bool),
    Restamp(usize, usize),
    Follow(usize, Option<&'static str>),
    /// Into the zone, or out of it.
    Move(&'static str, bool),
    /// Two targets that must both exist, the first into the zone and the second out of it.
    MoveBoth(&'static str, &'static str),
    Warp(&'static str, bool),
    RemoveTarget(&'static str),
    Priority(Path, i32),
    Enable(Path, bool),
    Remove(Path),
    Add(Path, Def),
    /// A source and a target, with a camera and an amount unless it is a removal.
    Influence(&'static str, Option<&'static str>, Option<(&'static str, i32)>),
}

#[derive(Clone, Debug)]
pub enum Action {
    /// By the game's clock and the real one.
    Step(f64, f64),
    /// Takes a snapshot.
    Save,
    /// Goes back to one of those taken so far.
    Load(Index),
    Call(Call),
    /// A method and its params, which must change no winner whether or not they are accepted.
    Aside(&'static str, Value),
    Edit(Vec<Edit>),
    /// Installs a new build of the kit, or removes it.
    Kit(bool),
}

impl Call {
    pub fn request(&self) -> (&'static str, Value) {
        let place = |name, inside| json!({ "name": name, "position": [1, 0, if inside { -50 } else { 9 }] });
        let camera = |path: Path| json!({ "camera": path.to_string() });
        match *self {
            Self::Start => ("start", json!({})),
            Self::BeginLoad => ("begin_load_stage", json!({})),
            Self::CompleteLoad => ("load_stage_complete", json!({})),
            Self::Count(count) => ("set_active_channel_count", json!({ "count": count })),
            Self::Play(id, true) => ("enable_channel", json!({ "channel": id })),
            Self::Play(id, false) => ("disable_channel", json!({ "channel": id })),
            Self::Restamp(id, to) => ("restamp", json!({ "channel": id, "to": to })),
            Self::Follow(id, target) => ("set_channel_target", json!({ "channel": id, "target": target })),
            Self::Move(name, inside) => ("set_target", place(name, inside)),
            Self::MoveBoth(into, out) => {
                ("set_targets", json!({ "targets": [place(into, true), place(out, false)] }))
            }
            Self::Warp(name, inside) => ("warp_target", place(name, inside)),
            Self::RemoveTarget(name) => ("remove_target", json!({ "name": name })),
            Self::Priority(path, priority) => {
                ("set_priority", json!({ "camera": path.to_string(), "priority": priority }))
            }
            Self::Enable(path, true) => ("enable_camera", camera(path)),
            Self::Enable(path, false) => ("disable_camera", camera(path)),
            Self::Remove(path) => ("remove_camera", camera(path)),
            Self::Add(Path(rig, name), def) => {
                let mut params = def.keys();
                (params["name"], params["parent"]) = (name.into(), rig.map(|id| format!("ch{id}")).into());
                ("add_camera", params)
            }
            Self::Influence(source, target, Some((camera, amount))) => (
                "add_influence",
                json!({ "source": source, "target": target, "camera": camera, "amount": amount }),
            ),
            Self::Influence(source, target, None) => {
                ("remove_influence", json!({ "source": source, "target": target }))
            }
        }
    }
}

fn channel() -> impl Strategy<Value = usize> {
    select(&[0, 0, 0, 1, 1, 2, 2, 3][..])
}

fn target() -> impl Strategy<Value = &'static str> {
    select(&["p0", "p1", "p2"][..])
}

fn name() -> impl Strategy<Value = &'static str> {
    select(&["a", "b", "c"][..])
}

fn kind() -> impl Strategy<Value = &'static str> {
    let plain = ["default", "shooter", "classic", "side", "chase", "fly", "fixed", "follow"];
    select([&plain[..], &["lock_on", "strategy", "mix", "counter", "counter"]].concat())
}

fn path() -> impl Strategy<Value = Path> {
    (option::weighted(0.7, channel()), select(&["a", "b", "c", CLONED][..]))
        .prop_map(|(rig, name)| Path(rig, name))
}

fn def() -> impl Strategy<Value = Def> {
    let plain = select(
        &[Scope::Local, Scope::Local, Scope::AllChannels, Scope::Shared, Scope::Shared, Scope::Unbound][..],
    );
    let scope = prop_oneof![5 => plain, 1 => channel().prop_map(Scope::Bound)];
    (kind(), 0..3, scope, select(&LOOKS[..])).prop_map(|(kind, priority, scope, look)| Def {
        kind,
        priority,
        scope,
        look,
    })
}

fn call() -> impl Strategy<Value = Call> {
    let influence =
        (select(&["fog", "boss"][..]), option::of(target()), option::weighted(0.7, (name(), -2..4)));
    prop_oneof![
        1 => Just(Call::Start),
        1 => Just(Call::BeginLoad),
        4 => Just(Call::CompleteLoad),
        1 => (0..5_usize).prop_map(Call::Count),
        3 => (channel(), prop::bool::weighted(0.6)).prop_map(|(id, playing)| Call::Play(id, playing)),
        3 => (channel(), channel()).prop_map(|(id, to)| Call::Restamp(id, to)),
        1 => (channel(), option::weighted(0.8, target())).prop_map(|(id, target)| Call::Follow(id, target)),
        4 => (target(), any::<bool>()).prop_map(|(name, inside)| Call::Move(name, inside)),
        3 => (target(), any::<bool>()).prop_map(|(name, inside)| Call::Warp(name, inside)),
        2 => (target(), target()).prop_map(|(into, out)| Call::MoveBoth(into, out)),
        1 => target().prop_map(Call::RemoveTarget),
        4 => (path(), 0..4).prop_map(|(path, priority)| Call::Priority(path, priority)),
        4 => (path(), any::<bool>()).prop_map(|(path, enabled)| Call::Enable(path, enabled)),
        1 => path().prop_map(Call::Remove),
        3 => (option::of(channel()), name(), def()).prop_map(|(rig, name, def)| Call::Add(Path(rig, name), def)),
        3 => influence.prop_map(|(source, target, influence)| Call::Influence(source, target, influence)),
    ]
}

fn aside() -> impl Strategy<Value = Action> {
    (channel(), path(), kind(), target(), 0..2, 1..170).prop_flat_map(
        |(channel, path, kind, target, core, number)| {
            let (camera, core) = (path.to_string(), format!("level/screen{core}"));
            let asides = [
                ("dispatch", json!({ "channel": channel, "camera": camera })),
                ("dispatch", json!({ "core": core, "camera": camera })),
                ("dispatch", json!({ "core": core, "camera": format!("ch{channel}/pick") })),
                ("release_dispatch", json!({ "channel": channel })),
                ("release_dispatch", json!({ "core": core })),
                ("pick_camera", json!({ "channel": channel, "type": kind })),
                ("pick_camera", json!({ "channel": channel, "type": null })),
                ("remove_camera", json!({ "camera": format!("ch{channel}/pick") })),
                ("set_main_view", json!({ "channel": channel })),
                ("set_main_view", json!({ "core": core })),
                ("set_screen", json!({ "width": number, "height": 90 })),
                (
                    "set_props",
                    json!({ "camera": camera, "props": { "half_life": 0 }, "lens": { "fov": number } }),
                ),
                (
                    "set_input",
                    json!({ "channel": channel, "move": [0.5, 1], "look": [number, number], "zoom": 1 }),
                ),
                ("set_group", json!({ "name": "party", "members": [target, "stray"] })),
                ("add_group_member", json!({ "group": "party", "target": target, "weight": channel })),
                ("remove_group_member", json!({ "group": "party", "target": target })),
                ("set_track_position", json!({ "name": target, "track": "none" })),
                ("add_camera", json!({ "name": "late", "parent": camera, "token": 0 })),
                ("set_value", json!({ "name": "heat", "value": number })),
                ("set_value", json!({ "name": "heat", "value": number, "channel": channel })),
                ("set_up", json!({ "channel": channel, "up": [number, 9, 0] })),
                ("set_up", json!({ "channel": channel, "up": "target" })),
                ("set_up", json!({ "channel": channel, "up": null })),
                ("set_aboard", json!({ "channel": channel, "target": target })),
                ("set_aboard", json!({ "channel": channel, "target": null })),
                ("set_props", json!({ "camera": camera, "stage": "noise", "enabled": core.ends_with('0') })),
                (
                    "set_props",
                    json!({ "camera": camera, "stage": 0, "props": { "amplitude": { "by": "heat" } } }),
                ),
                ("set_space", json!({ "preset": "godot" })),
                ("set_state", json!({ "channel": channel, "state": target })),
                ("set_reduced_motion", json!({ "channel": channel, "amount": 0.5 })),
                ("set_sample_fraction", json!({ "fraction": 0.5 })),
                ("add_target_sample", json!({ "name": "stray", "position": [number, 0, 0] })),
                ("rebase_origin", json!({ "to": [0.01, 0.01, 0] })),
                ("settle_camera", json!({ "camera": camera })),
                ("add_impulse", json!({ "strength": number })),
                ("describe_scene", json!({})),
                ("describe_world", json!({})),
                ("describe_entity", json!({ "entity": camera })),
                ("explain", json!({ "channel": channel })),
                ("list_cameras", json!({})),
                ("reload", json!({})),
            ];
            select(asides.map(|(method, params)| Action::Aside(method, params)).to_vec())
        },
    )
}

fn edit() -> impl Strategy<Value = Edit> {
    let rig = || 0..2_usize;
    let seat = (option::of(rig()), target(), prop::bool::weighted(0.8), prop::bool::weighted(0.15))
        .prop_map(|(rig, target, enabled, shared_view)| Seat { rig, target, enabled, shared_view });
    let cloned = def().prop_map(|def| Def { scope: Scope::Cloned, ..def });
    prop_oneof![
        2 => prop::bool::weighted(0.7).prop_map(Edit::Instanced),
        2 => option::weighted(0.6, rig()).prop_map(Edit::Primary),
        1 => option::of(0..5_usize).prop_map(Edit::Count),
        3 => (channel(), seat).prop_map(|(id, seat)| Edit::Seat(id, seat)),
        1 => Just(Edit::DropSeat),
        5 => (option::of(rig()), name(), option::weighted(0.8, def())).prop_map(|(rig, name, def)| Edit::Camera(rig, name, def)),
        1 => option::weighted(0.7, cloned).prop_map(|def| Edit::Camera(None, CLONED, def)),
        2 => (0..3_usize).prop_map(Edit::LevelCores),
        1 => any::<bool>().prop_map(Edit::Zone),
        1 => (0..=FAVOURITES.len()).prop_map(Edit::Arbiters),
        1 => (40..90_u32).prop_map(Edit::Preset),
        1 => select(&["linear", "cylindrical", "spherical"][..]).prop_map(Edit::Shape),
    ]
}

/// The config that a game starts with.
pub fn plan() -> impl Strategy<Value = Plan> {
    let edited = |edits: Vec<Edit>| Plan::new().edited(&edits);
    prop::collection::vec(edit(), 0..12).prop_map(edited).prop_filter("it must load", Plan::is_valid)
}

pub fn action() -> impl Strategy<Value = Action> {
    prop_oneof![
        25 => select(&[0.0, 1.0 / 60.0, 0.3, 10.0][..]).prop_map(|dt| Action::Step(dt, dt)),
        3 => Just(Action::Step(0.0, 0.1)),
        4 => Just(Action::Save),
        4 => any::<Index>().prop_map(Action::Load),
        48 => call().prop_map(Action::Call),
        25 => aside(),
        10 => prop::collection::vec(edit(), 1..4).prop_map(Action::Edit),
        2 => prop::bool::weighted(0.6).prop_map(Action::Kit),
    ]
}
