//! Random configs, and random edits to them. Every config uses the same names, so any call may suit any of them.

use crate::dice::Dice;
use camkit_tests::{Value, json};

/// `walker` and `rider` have movers. The game moves `hero`, and samples `ghost`.
pub const TARGETS: &str = "walker walker hero hero rider ghost party";
/// The first three are in each rig, and the rest in the level.
pub const CAMERAS: &str = "a b c a b c shared clone bound";
pub const STATES: &str = "run swim";

const TYPES: &str =
    "default default classic shooter side chase chase fly fixed follow dolly two_shot ride perch";
const STAGES: &str =
    "collide collide deocclude noise noise impulse impulse compose compose lookahead tug frame_group
    clamped_look limit_aim confine lift";
const CURVES: &str =
    "linear ease_in ease_out ease_in_out cubic_in cubic_out cubic_in_out sine_in_out smoother";

pub fn config(dice: &Dice, tier: u8) -> Value {
    let rig = || json!({ "cameras": { "a": camera(dice), "b": camera(dice), "c": camera(dice) } });
    let mut config = json!({
        "manager": { "target": dice.word("walker hero"), "channels": [channel(dice), channel(dice), channel(dice)] },
        "rigs": { "one": rig(), "two": rig() },
        "level": {
            "cores": { "first": {}, "second": {} },
            "cameras": {
                "shared": merged(camera(dice), json!({ "scope": "true_unique", "all_channels_share": true })),
                "clone": merged(camera(dice), json!({ "scope": "all_channels", "clone_per_channel": true })),
                "bound": merged(camera(dice), json!({ "scope": "true_unique", "bound_channel": dice.below(3) })),
            },
        },
        "blends": blends(dice),
        "world": {
            "tracks": { "road": track(dice) },
            "targets": {
                "walker": walker(dice),
                "hero": {},
                "rider": { "track": { "name": "road" }, "mover": { "type": "sled" } },
            },
            "groups": { "party": { "members": ["walker", member(dice)] } },
            "triggers": { "gate": trigger(dice) },
            "zones": { "near": zone(dice), "far": zone(dice) },
            "tugs": { "sight": tug(dice) },
            "colliders": { "wall": volume(dice, 4.0), "rock": volume(dice, 3.0), "post": volume(dice, 2.0) },
        },
    });
    set_tier(&mut config, tier);
    config
}

/// Changes one thing. The outcome may be a config that is refused.
pub fn edit(dice: &Dice, config: &mut Value) {
    let (rig, name, channel_id) = (dice.word("one two"), dice.word("a b c"), dice.below(3));
    let camera_key = |key| format!("rigs/{rig}/cameras/{name}/{key}");
    let camera_type = config["rigs"][rig]["cameras"][name]["type"].as_str().unwrap_or("default");
    let (path, value) = match dice.below(21) {
        0 => (format!("rigs/{rig}/cameras/{name}"), if dice.one_in(3) { Value::Null } else { camera(dice) }),
        1 | 2 => (camera_key("props"), props(dice, camera_type)),
        3 => (camera_key("stages"), stages(dice)),
        4 => (camera_key("lens"), lens(dice)),
        5 => (camera_key("priority"), json!(dice.below(6))),
        6 => (format!("level/cameras/{}/stages", dice.word("shared clone bound")), stages(dice)),
        7 => ("level/cameras/bound/bound_channel".into(), json!(channel_id)),
        8 => (format!("manager/channels/{channel_id}/rig"), json!(rig)),
        9 => (format!("manager/channels/{channel_id}/arbiter"), arbiter(dice, dice.below(6))),
        10 => ("manager/channels/2/policy".into(), json!(dice.word("shared_view per_channel_instance"))),
        11 => ("manager/layout".into(), json!(dice.word("main split"))),
        12 => ("manager/reduced_motion".into(), json!(dice.number(0.0, 1.0))),
        13 => ("blends".into(), blends(dice)),
        14 => ("world/tracks/road".into(), track(dice)),
        15 => ("world/targets/walker".into(), walker(dice)),
        16 => (format!("world/zones/{}", dice.word("near far new")), zone(dice)),
        17 => ("world/colliders/wall".into(), volume(dice, 4.0)),
        18 => ("world/tugs/new".into(), tug(dice)),
        19 => ("world/triggers/gate".into(), trigger(dice)),
        _ => ("world/groups/party/members".into(), json!([member(dice), "rider"])),
    };
    put(config, &path, value);
}

/// Sets the key at the end of a path, if the table is there. A null removes it.
pub fn put(config: &mut Value, path: &str, value: Value) {
    let path = format!("/{path}");
    let (table, key) = path.rsplit_once('/').unwrap();
    let Some(table) = config.pointer_mut(table).and_then(Value::as_object_mut) else { return };
    table.insert(key.to_owned(), value);
    table.retain(|_, value| !value.is_null());
}

pub fn set_tier(config: &mut Value, tier: u8) {
    put(config, "manager/enable_instanced_channels", json!(tier == 3));
    put(config, "manager/primary_rig", json!((tier != 2).then_some("one")));
}

pub fn merged(mut table: Value, mut more: Value) -> Value {
    table.as_object_mut().unwrap().append(more.as_object_mut().unwrap());
    table
}

pub fn camera(dice: &Dice) -> Value {
    let camera_type = dice.word(TYPES);
    let mut camera = dice.some_of(json!({ "priority": dice.below(4), "lens": lens(dice) }));
    if dice.one_in(6) {
        camera["target"] = json!(dice.word(TARGETS));
    }
    merged(json!({ "type": camera_type, "props": props(dice, camera_type), "stages": stages(dice) }), camera)
}

pub fn lens(dice: &Dice) -> Value {
    match dice.below(6) {
        0 => json!({ "ortho_half_height": dice.number(3.0, 9.0) }),
        1 => json!({ "focal_length": dice.number(18.0, 80.0), "near": 0.4 }),
        2 => json!({ "fov": dice.number(30.0, 90.0) }),
        _ => json!({ "roll": dice.within(25.0) }),
    }
}

fn stages(dice: &Dice) -> Value {
    dice.list(3, || {
        let stage = dice.word(STAGES);
        json!({ "type": stage, "props": props(dice, stage) })
    })
}

/// Some of the props of a camera or stage.
pub fn props(dice: &Dice, type_name: &str) -> Value {
    let (distance, half_life) = (dice.number(3.0, 9.0), dice.number(0.0, 0.4));
    let (by, above) =
        (dice.word("turning moving"), [dice.within(9.0), dice.number(2.0, 7.0), dice.within(9.0)]);
    dice.some_of(match type_name {
        "default" => json!({ "distance": distance, "yaw": dice.within(180.0), "recenter_after": dice.seconds(0.1, 1.0) }),
        "classic" => json!({ "distance": distance, "leash": dice.number(1.0, 8.0) }),
        "shooter" => json!({ "shoulder": dice.within(1.0), "first_person": dice.one_in(3) }),
        "side" => json!({ "azimuth": dice.within(180.0), "dead_width": dice.number(0.0, 2.0) }),
        "chase" => json!({ "distance": distance, "half_life": half_life, "glance_time": dice.seconds(0.1, 1.0) }),
        "fly" | "fixed" => json!({ "position": above }),
        "follow" => json!({ "offset": above, "half_life": half_life }),
        "dolly" => json!({ "track": "road", "speed": dice.within(5.0), "above": 2 }),
        "two_shot" => json!({ "second": "rider", "angle": dice.number(20.0, 160.0) }),
        "ride" => json!({ "behind": distance, "sway": 0.5 }),
        "perch" => json!({ "on": dice.word(TARGETS), "doubled": true }),
        "collide" => json!({ "radius": dice.number(0.1, 0.6) }),
        "deocclude" => json!({ "threshold": dice.seconds(0.0, 0.3) }),
        "noise" => json!({ "preset": dice.word("running engine wind quake"), "seed": dice.below(9) }),
        "impulse" => json!({ "tags": ["blast"], "speed": 40 }),
        "compose" => json!({ "screen_x": dice.within(0.5), "by": by }),
        "lookahead" | "tug" => json!({ "half_life": half_life, "by": by }),
        "frame_group" => json!({ "group": "party", "by": dice.word("distance zoom") }),
        "clamped_look" | "limit_aim" => json!({ "max_yaw": dice.number(20.0, 90.0) }),
        "confine" => return json!({ "box": { "size": [16, 12, 16] } }),
        _ => json!({}),
    })
}

/// There are six kinds.
pub fn arbiter(dice: &Dice, kind: usize) -> Value {
    let shot = || json!({ "camera": dice.word(CAMERAS), "seconds": dice.seconds(0.3, 2.0) });
    let state =
        |state| json!({ "state": state, "camera": dice.word(CAMERAS), "delay": dice.seconds(0.0, 0.3) });
    let (arbiter, props) = match kind {
        0 => {
            ("clear_shot", json!({ "patience": dice.seconds(0.0, 0.2), "min_shot": dice.seconds(0.1, 0.6) }))
        }
        1 => ("sequence", json!({ "shots": [shot(), shot(), shot()], "then": dice.word("release repeat") })),
        2 => ("state", json!({ "states": [state("run"), state("swim")] })),
        3 => ("favourite", json!({ "camera": dice.word(CAMERAS) })),
        4 => ("lockstep", json!({})),
        _ => ("nearest", json!({})),
    };
    json!({ "type": arbiter, "props": props })
}

fn channel(dice: &Dice) -> Value {
    let more = dice.some_of(json!({ "rig": "two", "reduced_motion": dice.number(0.0, 1.0) }));
    merged(json!({ "target": dice.word(TARGETS) }), more)
}

/// The blend between any two cameras is long enough for others to stack on it.
fn blends(dice: &Dice) -> Value {
    let blend = |ends, seconds| {
        let shape = dice.word("linear cylindrical spherical");
        merged(
            ends,
            json!({ "seconds": seconds, "curve": dice.word(CURVES), "shape": shape, "inherit": dice.one_in(2) }),
        )
    };
    json!([
        blend(json!({}), dice.seconds(0.7, 1.5)),
        blend(json!({ "to": dice.word(CAMERAS) }), dice.seconds(0.2, 1.0)),
        { "from": dice.word(CAMERAS), "to": dice.word(CAMERAS), "curve": "cut" },
    ])
}

fn track(dice: &Dice) -> Value {
    let corner = |[x, z]: [f64; 2]| {
        [dice.number(x - 2.0, x + 2.0), dice.number(0.0, 4.0), dice.number(z - 2.0, z + 2.0)]
    };
    let points = [[-8.0, 8.0], [8.0, 8.0], [8.0, -8.0], [-8.0, -8.0]].map(corner);
    json!({ "points": points, "closed": !dice.one_in(3), "width": 4, "bank": dice.within(15.0) })
}

fn walker(dice: &Dice) -> Value {
    let props = dice.some_of(json!({ "gravity": 20, "relative_to": "world", "face": "forward" }));
    json!({ "position": dice.place(), "mover": { "type": "walk", "props": props } })
}

pub fn member(dice: &Dice) -> Value {
    json!({ "target": dice.word("hero ghost"), "weight": dice.number(0.2, 3.0), "radius": dice.number(0.2, 2.0) })
}

fn trigger(dice: &Dice) -> Value {
    json!({ "track": "road", "along": [dice.number(1.0, 10.0), dice.number(11.0, 25.0)] })
}

fn zone(dice: &Dice) -> Value {
    let effect = json!({ "camera": dice.word(CAMERAS), "amount": dice.pick(&[-7, 5, 9, 30]) });
    merged(merged(volume(dice, 7.0), effect), dice.some_of(json!({ "targets": ["walker", "hero"] })))
}

fn tug(dice: &Dice) -> Value {
    let carrier = dice.some_of(json!({ "target": dice.word(TARGETS) }));
    merged(json!({ "position": dice.place(), "radius": dice.number(6.0, 16.0) }), carrier)
}

fn volume(dice: &Dice, reach: f64) -> Value {
    let (center, side) = (dice.place(), || dice.number(reach / 2.0, reach * 2.0));
    match dice.one_in(2) {
        true => json!({ "sphere": { "center": center, "radius": dice.number(reach / 2.0, reach) } }),
        false => json!({ "box": { "center": center, "size": [side(), 12, side()] } }),
    }
}
