//! Cameras, presets and rigs that extend others.

use crate::*;
use std::fs;

const PRESETS: &str = "
values.v = 0
presets.base = { type = 'follow', props = { offset = [0, 2, 5], half_life = 0 }, lens = { fov = 40, far = 900 } }
[presets.shaky]
extends = 'base'
lens.fov = 50
outputs.dirt = { by = 'v', curve = [[-1, 0], [1, 8]], half_life = 3 }
stages = [{ type = 'noise', props = { amplitude = 0, frequency = 3 } }, { type = 'collide' }]
";

fn stages(game: &mut Game, camera: &str) -> Vec<Value> {
    let mut stages = game.describe(camera)["stages"].as_array().unwrap().clone();
    stages.sort_by_key(|stage| stage["index"].as_u64());
    stages
}

#[test]
fn tables_merge_by_key_stages_by_type_and_curves_are_replaced() {
    let keys = "extends = 'shaky', props.offset = [0, 0, 7], outputs.dirt = { by = 'v', curve = [[0, 1]] }, \
                stages = [{ type = 'impulse' }, { type = 'noise', props.frequency = 9 }]";
    let mut game = game(keys, PRESETS);
    let view = game.step(0.0)["views"][0].take();
    assert_eq!(
        json!([view["type"], view["fov"], view["far"], view["outputs"]]),
        json!(["follow", 50.0, 900.0, { "dirt": 1.0 }])
    );
    assert_near(vector(&view["position"]), [0.0, 0.0, 7.0], 1e-9);
    let stages = stages(&mut game, "ch0/cam");
    assert_eq!(
        stages.iter().map(|stage| &stage["type"]).collect::<Vec<_>>(),
        ["noise", "collide", "impulse"]
    );
    assert_about(&stages[0]["props"]["amplitude"], 0.0, 0.0);
    assert_about(&stages[0]["props"]["frequency"], 9.0, 0.0);
}

#[test]
fn an_edit_of_a_preset_reaches_every_camera_and_rig_that_has_it() {
    let mut game = started(Game::new(&format!(
        "manager = {{ enable_instanced_channels = true, channels = [{{ rig = 'a', target = 't' }}, {{ rig = 'b', target = 't' }}] }}
         world.targets.t = {{}}
         rigs.a.cameras.cam.extends = 'base'
         rigs.b = {{ extends = 'a', cameras.cam.lens.fov = 70 }}
         {PRESETS}"
    )));
    let frame = game.edit("[0, 2, 5]", "[0, 2, 8]");
    for (view, fov) in [(0, 40.0), (1, 70.0)] {
        assert_near(position(&frame, view), [0.0, 2.0, 8.0], 1e-9);
        assert_about(&frame["views"][view]["fov"], fov, 0.0);
    }
}

#[test]
fn a_camera_that_a_call_adds_may_extend_a_preset() {
    let mut game = game("", PRESETS);
    game.call("add_camera", json!({ "name": "late", "parent": "ch0", "extends": "shaky", "priority": 1 }));
    assert_about(&game.step(0.0)["views"][0]["fov"], 50.0, 0.0);
}

#[test]
fn a_save_writes_to_the_camera_and_never_to_its_preset() {
    let mut game = game(
        "extends = 'shaky'",
        &format!("rigs.r.cameras.twin = {{ extends = 'shaky', priority = -1 }}{PRESETS}"),
    );
    game.call(
        "set_props",
        json!({ "camera": "ch0/cam", "props": { "half_life": null }, "lens": { "fov": 33 } }),
    );
    game.call("set_props", json!({ "camera": "ch0/cam", "stage": "collide", "props": { "radius": 0.75 } }));
    game.call("save_props", json!({ "camera": "ch0/cam" }));

    let saved = fs::read_to_string(game.project.path("camkit.toml")).unwrap();
    assert!(saved.contains(PRESETS), "{saved}");
    let mut again = started(Game::new(&saved));
    assert_about(&again.step(0.0)["views"][0]["fov"], 33.0, 0.0);
    assert_about(&stages(&mut again, "ch0/cam")[1]["props"]["radius"], 0.75, 0.0);
    assert!(again.describe("ch0/cam")["props"]["half_life"] != json!(0));
    assert_eq!(again.describe("ch0/twin")["props"], game.describe("ch0/twin")["props"]);
}

#[test]
fn a_field_of_view_is_saved_over_a_presets_focal_length() {
    let mut game = game("extends = 'film'", "presets.film.lens.focal_length = 35");
    game.call("set_props", json!({ "camera": "ch0/cam", "lens": { "fov": 40 } }));
    game.call("save_props", json!({ "camera": "ch0/cam" }));
    let saved = fs::read_to_string(game.project.path("camkit.toml")).unwrap();
    assert_about(&Game::new(&saved).step(0.0)["views"][0]["fov"], 40.0, 0.0);
}
