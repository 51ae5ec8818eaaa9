//! The `mix` camera.

use crate::*;

const PARTS: &str = "
values = { left = 3, right = 1 }
rigs.r.cameras.a = { type = 'fixed', enabled = false, props.position = [0, 0, 0], outputs.glow = 4 }
level.cameras.b = { type = 'fixed', props.position = [12, 0, 0] }
";
const MIX: &str = "type = 'mix', priority = 1, \
    props.cameras = [{ camera = 'a', weight.by = 'left' }, { camera = 'b', weight.by = 'right' }]";

#[test]
fn it_is_the_weighted_mean_and_holds_with_no_weight() {
    let mut game = game(MIX, PARTS);
    let frame = game.step(FRAME);
    assert_near(position(&frame, 0), [3.0, 0.0, 0.0], 1e-9);
    assert_about(&frame["views"][0]["outputs"]["glow"], 3.0, 0.0);
    set(&mut game, "left", 0.0);
    set(&mut game, "right", 0.0);
    assert_near(position(&game.steps(FRAME, 3), 0), [3.0, 0.0, 0.0], 1e-9);
    set(&mut game, "right", 0.1);
    assert_near(position(&game.step(FRAME), 0), [12.0, 0.0, 0.0], 1e-9);
}

#[test]
fn it_takes_stages_and_other_mixes() {
    let outer = "rigs.r.cameras.outer = { type = 'mix', priority = 2, props.cameras = [{ camera = 'cam' }, { camera = 'b' }] }";
    let mut game = game(
        &format!("{MIX}, stages = [{{ type = 'confine', props.sphere.radius = 2 }}]"),
        &format!("{PARTS}{outer}"),
    );
    assert_near(position(&game.step(FRAME), 0), [7.0, 0.0, 0.0], 1e-9);
}

#[test]
fn a_part_moves_as_it_would_alone() {
    let follow = "type = 'follow', props.half_life = 0.4";
    let mixed = game(
        "type = 'mix', priority = 1, props.cameras = [{ camera = 'part' }]",
        &format!("rigs.r.cameras.part = {{ {follow} }}"),
    );
    let [alone, mixed] = [game(follow, ""), mixed].map(|mut game| {
        put(&mut game, "hero", [9.0, 0.0, 0.0]);
        position(&game.steps(FRAME, 20), 0)
    });
    assert_near(mixed, alone, 1e-9);
}
