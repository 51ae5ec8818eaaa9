//! The inspector, the timeline and levels, in the window.

use super::*;

const SAVE: &str = "mousemove 930 41 click 1";
/// It comes before the rest of the inspector's props, so more props do not move it.
const SLIDE: [&str; 3] = ["mousemove 1110 225", "mousedown 1", "mouseup 1"];
const SCRUB_TO_START: [&str; 3] = ["mousemove 198 702", "mousedown 1", "mouseup 1"];

fn distance(desk: &Desk, camera: &str) -> f64 {
    desk.describe(camera)["props"]["distance"].as_f64().unwrap()
}

/// A floor, with a wall 1 m thick across it at each z.
fn corridor(walls: &[f64]) -> Vec<u8> {
    let mut file = Gltf::default();
    let cube = file.cube();
    file.node(json!({ "mesh": cube, "translation": [0, -0.5, 0], "scale": [40, 1, 40] }));
    for z in walls {
        file.node(json!({ "mesh": cube, "translation": [0, 10, z], "scale": [40, 20, 1] }));
    }
    file.glb()
}

#[test]
#[ignore = "needs a display"]
fn a_designer_walks_their_level_scrubs_back_mends_the_shot_and_saves() {
    let project = Project::new("");
    fs::remove_file(project.path("camkit.toml")).unwrap();
    printed(project.run(&["new", "."]));
    project.write("level.glb", corridor(&[-6.5, 3.5]));
    let starter = fs::read_to_string(project.path("camkit.toml")).unwrap();
    let named = format!("{}level = {{ mesh = \"level.glb\" }}\n", starter.split_once("# level =").unwrap().0);
    project.write("camkit.toml", &named);

    let desk = Desk::open(project, &["play", "camkit.toml"]);
    desk.xdotool("keydown w");
    wait_until("the player is at the far wall", || desk.target("player").z < -5.5);
    desk.slowly(&["keyup w", "key i"]);
    assert!(desk.target("player").z > -6.0);
    let report = desk.project.audit("camkit.toml --seconds 3 --max-inside 0 --max-hidden 0");
    assert_eq!(report["warnings"], json!([]));

    desk.slowly(&SCRUB_TO_START);
    wait_until("the player is back at the start", || desk.target("player").z == 0.0);
    let eye = || position(&desk.frame(), 0);
    assert!((2.0..3.0).contains(&eye().z), "the wall behind draws the camera in to {}", eye());

    desk.slowly(&["mousemove 1068 225", "mousedown 1", "mouseup 1"]);
    let mended = distance(&desk, "ch0/main");
    wait_until("the camera is clear of the wall", || {
        (eye().distance(DVec3::Y * 1.2) - mended).abs() < 1e-3 && mended < 2.5
    });
    assert_eq!(desk.target("player").z, 0.0);
    desk.xdotool("key ctrl+s");
    let saved = named.replace("distance = 6", &format!("distance = {mended}"));
    wait_until("the file has that, and nothing else that is new", || desk.config() == saved);
}

#[test]
#[ignore = "needs a display"]
fn a_level_is_drawn_and_its_next_export_takes_its_place() {
    let project = Project::new(&format!("{GAME}[world.colliders]\nlevel.mesh = 'level.glb'"));
    project.write("level.glb", corridor(&[]));
    let desk = Desk::open(project, &["play", "camkit.toml"]);
    let sky = || desk.grab().pixel(0.25, 0.1).to_vec();
    wait_until("the sky is drawn", || desk.grab().hue(0.25, 0.1) == "blue");
    let open = sky();
    desk.project.write("level.glb", corridor(&[-6.0]));
    wait_until("a wall hides it", || sky() != open);
    desk.project.write("level.glb", corridor(&[]));
    wait_until("it is back", || sky() == open);
}

#[test]
#[ignore = "needs a display"]
fn the_inspector_opens_on_every_example() {
    let files = fs::read_dir(repository().join("configs")).unwrap().map(|entry| entry.unwrap().path());
    for config in files.filter(|file| file.is_file()) {
        let project = Project::new("").with_every_kit();
        let desk = Desk::open(project, &["play", config.to_str().unwrap(), "--kits", "kits"]);
        desk.xdotool("key i");
        wait_until("its panel is drawn", || desk.grab().pixel(0.99, 0.025) == [27; 3]);
        desk.await_frames();
    }
}

#[test]
#[ignore = "needs a display"]
fn a_slider_moves_a_damped_camera_during_a_pause() {
    let desk = Desk::new(&GAME.replace("half_life = 0", "half_life = 1"));
    desk.slowly(&["key p", "key i"]);
    desk.slowly(&SLIDE);
    wait_until("the slider has moved", || distance(&desk, "ch0/eye") != 4.0);
    wait_until("the camera is that far from its pivot", || {
        let boom = position(&desk.frame(), 0) - DVec3::Y * 0.85;
        (boom.length() - distance(&desk, "ch0/eye")).abs() < 1e-6
    });
}

#[test]
#[ignore = "needs a display"]
fn a_change_is_undone_redone_and_saved_without_what_a_tool_has_set() {
    let desk = Desk::new(GAME);
    desk.game.call("set_props", json!({ "camera": "ch0/eye", "props": { "height": 2 } }));
    desk.slowly(&["key i"]);
    desk.slowly(&SLIDE);
    wait_until("the slider has moved", || distance(&desk, "ch0/eye") != 4.0);
    let tuned = distance(&desk, "ch0/eye");
    for (keys, wanted) in [("key ctrl+z", 4.0), ("key ctrl+y", tuned)] {
        desk.xdotool(keys);
        wait_until(keys, || distance(&desk, "ch0/eye") == wanted && distance(&desk, "ch1/eye") == wanted);
    }
    desk.xdotool(SAVE);
    desk.slowly(&["keydown ctrl keydown s", "keyup ctrl", "keyup s"]);
    assert_eq!(desk.target("red"), DVec3::ZERO, "the S of Ctrl and S is no step back");
    wait_until("the file has it", || {
        desk.config() == GAME.replace("distance = 4", &format!("distance = {tuned}"))
    });
}

#[test]
#[ignore = "needs a display"]
fn opening_the_inspector_leaves_the_shape_of_each_view() {
    let desk = Desk::new(GAME);
    let aspect = || desk.frame()["views"][0]["aspect"].as_f64().unwrap();
    wait_until("the view has half of the window", || aspect() == 640.0 / 720.0);
    desk.xdotool("key i");
    wait_until("the picture has shrunk", || desk.grab().pixel(0.4, 0.05).iter().all(|part| *part < 30));
    assert_eq!(aspect(), 640.0 / 720.0);
}

#[test]
#[ignore = "needs a display"]
fn the_middle_of_a_composed_shot_is_dragged_on_the_picture() {
    let desk = Desk::new(
        &GAME
            .replace("# keep this", "\nstages = [{ type = 'compose' }]")
            .replace(r#", { target = "blue" }"#, ""),
    );
    desk.slowly(&[
        "key i",
        "mousemove 450 360",
        "mousedown 1",
        "mousemove 400 360",
        "mousemove 360 360",
        "mouseup 1",
    ]);
    let props = || desk.describe("ch0/eye")["stages"][0]["props"].take();
    wait_until("it is a tenth of the picture to the left", || props()["screen_x"] == -0.2);
    assert_eq!(props()["screen_y"], 0.0);
}

#[test]
#[ignore = "needs a display"]
fn a_restart_starts_a_sequence_again() {
    let project = Project::new(
        "world.targets.red = {}
        values.clock = 0
        rigs.r.cameras = { first = {}, last = {} }
        [manager]
        primary_rig = 'r'
        target = 'red'
        arbiter = { type = 'sequence', props = { by = 'clock', shots = [
            { camera = 'first', seconds = 1000 }, { camera = 'last', seconds = 100 }] } }",
    );
    let desk = Desk::open(project.with_kit("camkit_cinema"), &["play", "camkit.toml"]);
    desk.game.call("set_value", json!({ "name": "clock", "value": 1000.5 }));
    wait_until("the last shot plays", || desk.frame()["views"][0]["camera"] == "ch0/last");
    desk.xdotool("key r");
    wait_until("the first plays again", || desk.frame()["views"][0]["camera"] == "ch0/first");
}

#[test]
#[ignore = "needs a display"]
fn a_recording_plays_under_two_configs_side_by_side() {
    let one = GAME.replace(r#", { target = "blue" }"#, "");
    let project = Project::new(&one);
    printed(project.run(&["play", "camkit.toml", "--headless", "--seconds=0.2", "--record=run.jsonl"]));
    project.write("aside.toml", one.replace("height = 0.85", "height = 40"));
    let desk = Desk::open(project, &["play", "run.jsonl", "--config", "aside.toml"]);
    let has_player = |side| desk.grab().hue(side, 0.5) == "red";
    wait_until("the player is only in the view as it was", || has_player(0.25) && !has_player(0.75));
    desk.project.write("aside.toml", &one);
    wait_until("the config's side follows its file", || has_player(0.75));
}
