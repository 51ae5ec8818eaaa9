//! Random calls. Some are refused, and a recording leaves those out.

use crate::configs::{self, CAMERAS, STATES, TARGETS, merged};
use crate::dice::Dice;
use camkit_tests::{Value, json};

pub type Call = (&'static str, Value);

/// A change to a channel's input.
pub fn input(dice: &Dice, channel: usize) -> Call {
    let change = dice.some_of(json!({
        "look_rate": if dice.one_in(2) { [0.0; 2] } else { [dice.within(90.0), dice.within(20.0)] },
        "look": [dice.within(40.0), dice.within(15.0)],
        "zoom": dice.within(2.0),
        "buttons": [dice.word("jump sprint aim boost up")],
    }));
    ("set_input", merged(json!({ "channel": channel, "move": [dice.within(1.0), dice.within(1.0)] }), change))
}

/// A call about targets or the world that they are in.
pub fn on_the_world(dice: &Dice) -> Call {
    let (name, channel) = (dice.word("walker hero rider ghost"), dice.below(3));
    let placed = json!({ "name": name, "position": dice.place(), "rotation": dice.rotation() });
    let on_track =
        json!({ "name": name, "track": "road", "along": dice.number(0.0, 40.0), "across": dice.within(2.0) });
    let blow = json!({ "position": dice.place(), "strength": dice.number(0.5, 4.0), "tag": "blast", "channel": channel });
    match dice.below(17) {
        0..=2 => ("warp_target", placed),
        3 => ("warp_target", on_track),
        4 => ("set_track_position", on_track),
        5 => ("set_target", merged(placed, json!({ "track": "road" }))),
        6 => ("remove_target", json!({ "name": dice.word("hero ghost party") })),
        7 => ("set_group", json!({ "name": "party", "members": ["walker", configs::member(dice)] })),
        8 => ("add_group_member", merged(json!({ "group": "party" }), configs::member(dice))),
        9 => ("remove_group_member", json!({ "group": "party", "target": name })),
        10 => ("rebase_origin", json!({ "to": [dice.within(3.0), 0, dice.within(3.0)] })),
        11 | 12 => ("set_state", json!({ "channel": channel, "state": dice.word(STATES) })),
        _ => ("add_impulse", dice.some_of(blow)),
    }
}

/// A call about the camera that this describes.
pub fn on_a_camera(dice: &Dice, described: &Value) -> Call {
    let props = configs::props(dice, described["type"].as_str().unwrap_or_default());
    let (method, params) = match dice.below(9) {
        0 | 1 => ("set_priority", json!({ "priority": dice.below(12) })),
        2 => ("enable_camera", json!({})),
        3 => ("disable_camera", json!({})),
        4 => ("settle_camera", json!({})),
        5 => ("set_props", json!({ "lens": configs::lens(dice) })),
        6 => ("dispatch", viewer(dice)),
        _ => ("set_props", json!({ "props": props })),
    };
    (method, merged(json!({ "camera": described["entity"] }), params))
}

/// A call about who plays, and what they see.
pub fn on_a_channel(dice: &Dice) -> Call {
    let channel = dice.below(3);
    let with = |params| merged(json!({ "channel": channel }), params);
    let source =
        merged(json!({ "source": dice.word("mood boss") }), dice.some_of(json!({ "target": "walker" })));
    match dice.below(19) {
        0 | 1 => ("enable_channel", with(json!({}))),
        2 => ("disable_channel", with(json!({}))),
        3 => ("set_active_channel_count", json!({ "count": dice.pick(&[1, 2, 3, 3]) })),
        4 | 5 => ("restamp", with(json!({ "to": dice.below(3) }))),
        6 => {
            ("set_channel_target", with(json!({ "target": (!dice.one_in(6)).then_some(dice.word(TARGETS)) })))
        }
        7 => ("set_reduced_motion", with(json!({ "amount": dice.pick(&[0.0, 0.4, 1.0]) }))),
        8 => ("pick_camera", with(json!({ "type": dice.word("default fly chase shooter counter") }))),
        9 | 10 => ("pick_camera", with(json!({}))),
        11 => ("release_dispatch", viewer(dice)),
        12 | 13 => ("set_main_view", viewer(dice)),
        14 => (
            "set_screen",
            json!({ "width": dice.pick(&[800, 1920, 3440]), "height": dice.pick(&[600, 1080]) }),
        ),
        15 => (
            "add_influence",
            merged(source, json!({ "camera": dice.word(CAMERAS), "amount": dice.pick(&[-5, 4, 8]) })),
        ),
        16 => ("remove_influence", source),
        _ => {
            let parent = dice.some_of(json!({ "parent": format!("ch{channel}") }));
            (
                "add_camera",
                merged(merged(json!({ "name": dice.word("a b c d") }), parent), configs::camera(dice)),
            )
        }
    }
}

/// A channel, or one of the level's cores.
pub fn viewer(dice: &Dice) -> Value {
    match dice.one_in(2) {
        true => json!({ "channel": dice.below(3) }),
        false => json!({ "core": dice.word("level/first level/second") }),
    }
}
