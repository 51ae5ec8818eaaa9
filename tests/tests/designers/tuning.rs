//! Tuning a stage by call, and saving that.

use crate::*;
use std::fs;

const FENCED: &str = "type = 'fixed', props.position = [0, 0, 9], \
    stages = [{ type = 'noise', enabled = false }, { type = 'confine', props.sphere.radius = 5 }, { type = 'noise', enabled = false }]";

fn tune(game: &mut Game, mut params: Value) -> DVec3 {
    params["camera"] = "ch0/cam".into();
    game.call("set_props", params);
    position(&game.step(FRAME), 0)
}

#[test]
fn a_stage_is_tuned_by_its_place_or_its_type_and_switched() {
    let mut game = game(FENCED, "");
    assert_near(position(&game.step(FRAME), 0), [0.0, 0.0, 5.0], 1e-9);
    for (params, z) in [
        (json!({ "stage": 1, "props": { "sphere": { "radius": 4 } } }), 4.0),
        (json!({ "stage": "confine", "props": { "sphere": { "radius": 3 } } }), 3.0),
        (json!({ "stage": "confine", "enabled": false }), 9.0),
        (json!({ "stage": 1, "enabled": true }), 3.0),
    ] {
        assert_near(tune(&mut game, params), [0.0, 0.0, z], 1e-9);
    }
}

#[test]
fn a_stage_that_is_missing_or_not_one_alone_is_refused() {
    let mut game = game(FENCED, "");
    for (stage, props, cause) in [
        (json!(3), json!({}), "3"),
        (json!("noise"), json!({}), "noise"),
        (json!("confin"), json!({}), "`confine`"),
        (json!(0), json!({ "amplitud": 1 }), "`amplitude`"),
    ] {
        let refusal =
            game.refused("set_props", json!({ "camera": "ch0/cam", "stage": stage, "props": props }));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_save_keeps_stages_and_drives_and_the_rest_of_the_file() {
    let mut game = game(FENCED, "values.zoom = 0.5 # Half.");
    tune(&mut game, json!({ "stage": 1, "props": { "sphere": { "radius": 2 } } }));
    tune(&mut game, json!({ "stage": 2, "enabled": true, "props": { "amplitude": 0 } }));
    tune(&mut game, json!({ "lens": { "fov": { "by": "zoom", "curve": [[0, 20], [1, 40]] } } }));
    game.call("save_props", json!({ "camera": "ch0/cam" }));

    let saved = fs::read_to_string(game.project.path("camkit.toml")).unwrap();
    assert!(saved.contains("values.zoom = 0.5 # Half."), "{saved}");
    let mut again = Game::new(&saved);
    let frame = again.step(0.0);
    assert_near(position(&frame, 0), [0.0, 0.0, 2.0], 1e-9);
    assert_about(&frame["views"][0]["fov"], 30.0, 0.0);
    assert_eq!(again.describe("ch0/cam")["stages"], game.describe("ch0/cam")["stages"]);
}
