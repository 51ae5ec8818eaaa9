//! Playing in the window.

use super::*;

#[test]
#[ignore = "needs a display"]
fn keys_move_the_chosen_player_while_the_other_is_on_autopilot() {
    let desk = Desk::new(GAME);
    wait_until("blue strolls", || desk.target("blue") != DVec3::X * 30.0);
    assert_eq!(desk.target("red"), DVec3::ZERO);
    desk.xdotool("keydown w");
    wait_until("red walks forward", || desk.target("red").z < -2.0);
    assert!(desk.target("red").x.abs() < 1e-9);

    desk.xdotool("keyup w key 2 keydown d");
    wait_until("blue walks right", || desk.target("blue").x > 36.0);
    desk.xdotool("keyup d key c");
    wait_until("a camera is picked", || desk.frame()["views"][1]["camera"] == "ch1/pick");
}

#[test]
#[ignore = "needs a display"]
fn an_edit_shows_in_the_window_and_a_bad_one_stays_on_screen_until_it_is_mended() {
    let desk = Desk::new(GAME);
    wait_until("each player is in their own view", || {
        let picture = desk.grab();
        [picture.hue(0.25, 0.5), picture.hue(0.75, 0.5)] == ["red", "blue"]
    });
    desk.project.edit("primary_rig", "active_channel_count = 1\nprimary_rig");
    wait_until("red has the whole window", || desk.grab().hue(0.5, 0.5) == "red");

    desk.project.edit("distance = 4", "distance = -4");
    wait_until("the error covers the sky", || desk.grab().hue(0.95, 0.1) == "red");
    desk.project.edit("distance = -4", "distance = 4");
    wait_until("the sky is back", || desk.grab().hue(0.95, 0.1) == "blue");
}

#[test]
#[ignore = "needs a display"]
fn a_pause_holds_time_and_a_single_step_passes_one_sixtieth() {
    let desk = Desk::new(GAME);
    let time = || desk.frame()["time"].as_f64().unwrap();
    desk.xdotool("key p");
    wait_until("time stands still", || time() == time());
    let paused = time();
    desk.xdotool("key n");
    wait_until("a step is taken", || time() != paused);
    desk.await_frames();
    assert_eq!(time(), paused + 1.0 / 60.0);
}

#[test]
#[ignore = "needs a display"]
fn a_shooter_turns_with_the_mouse_only_while_that_is_captured() {
    let desk = Desk::new(&GAME.replace("\"default\"", "\"shooter\"").replace(", half_life = 0", ""));
    desk.xdotool("mousemove_relative 100 0");
    desk.await_frames();
    assert_eq!(forward(&desk.frame(), 0), DVec3::NEG_Z);
    desk.xdotool("click 1");
    desk.await_frames();
    desk.xdotool("mousemove_relative 100 0");
    wait_until("the view turns right", || forward(&desk.frame(), 0).x > 0.1);
    desk.await_frames();
    let degrees = forward(&desk.frame(), 0).x.asin().to_degrees();
    assert!((degrees - 100.0 * 0.15).abs() < 0.01, "{degrees}");
}

#[test]
#[ignore = "needs a display"]
fn a_junk_library_stays_on_screen_until_it_is_deleted() {
    let desk = Desk::new(GAME);
    let junk = desk.project.kit_path("junk");
    desk.project.write(&junk, "not a library");
    wait_until("the error covers the sky", || desk.grab().hue(0.95, 0.1) == "red");
    fs::remove_file(junk).unwrap();
    wait_until("the sky is back", || desk.grab().hue(0.95, 0.1) == "blue");
}

#[test]
#[ignore = "needs a display"]
fn the_autopilot_leaves_a_channel_to_a_tool_until_it_is_told_to_take_it_back() {
    let desk = Desk::new(GAME);
    desk.game.call("set_input", json!({ "channel": 1, "move": [1, 0] }));
    wait_until("blue walks right", || desk.target("blue").x > 36.0);
    desk.xdotool("key o");
    wait_until("blue strolls back", || desk.target("blue").x < 33.0);
}

#[test]
#[ignore = "needs a display"]
fn a_restart_goes_to_the_start_that_the_config_has_now() {
    let desk = Desk::new(GAME);
    desk.project.edit("[0, 0, 0]", "[5, 0, 0]");
    wait_until("red is moved", || desk.target("red").x == 5.0);
    desk.game.call("warp_target", json!({ "name": "red", "position": [9, 0, 0] }));
    desk.xdotool("key r");
    wait_until("red is back", || desk.target("red") == DVec3::X * 5.0);
}

#[test]
fn previewing_standby_cameras_poses_them_and_changes_no_frame() {
    let config = format!("{GAME}[rigs.r.cameras.far]\npriority = -1\nprops = {{ distance = 9, height = 0 }}");
    let [plain, previewed] = [false, true].map(|previews| {
        let mut host = camkit::Host::new(camkit::Options::default());
        host.load_str(&config).unwrap();
        host.start().unwrap();
        host.set_input(0, &camkit::InputChange::default().look_rate(30.0, 0.0)).unwrap();
        let frames = (0..20).map(|step| {
            host.set_priority("ch0/far", if step < 10 { -1 } else { 99 }).unwrap();
            let frame = json!(host.step(0.1).unwrap());
            if previews && step < 10 {
                let standby = host.preview_standby_cameras();
                let far = standby.iter().find(|camera| camera["entity"] == "ch0/far").unwrap();
                let position = vector(&far["position"]);
                assert!((position.length() - 9.0).abs() < 1e-9 && position.x.abs() < 1e-9, "{far}");
            }
            frame
        });
        frames.collect::<Vec<_>>()
    });
    assert_eq!(plain, previewed);
}

#[test]
#[ignore = "needs a display"]
fn space_jumps_and_g_hides_the_guides() {
    let game = GAME
        .replace(r#"type = "walk""#, r#"type = "walk", props = { gravity = 1 }"#)
        .replace("# keep this", "\nstages = [{ type = 'compose' }]");
    let desk = Desk::new(&game);
    // Beyond the hard limit the ground is shaded.
    let green = || desk.grab().pixel(0.02, 0.85)[1];
    let shaded = green();
    desk.xdotool("key g");
    wait_until("the shade has gone", || green() > shaded + 8);
    desk.xdotool("keydown space");
    wait_until("red is in the air", || desk.target("red").y > 0.2);
}

#[test]
#[ignore = "needs a display"]
fn the_window_draws_a_kits_lines_until_l_is_pressed() {
    let desk = Desk::new(GAME);
    desk.project.install("feeler", "feeler");
    desk.project.write("camkit.toml", FEELING);
    let has_line = || desk.grab().rgb.chunks(3).any(is_magenta);
    wait_until("the line is drawn", has_line);
    desk.xdotool("key l");
    wait_until("it has gone", || !has_line());
    assert_eq!(desk.frame()["views"][0]["outputs"]["drawing"], 0.0);
}
