//! The blend table, curves, paths, interruptions and reversals.

mod manager;

use camkit_api::angle;
use camkit_tests::*;
use manager::*;

/// Cameras `a`, `b` and `c` at x = 0, 10 and −10. `a` wins at first.
const ROW: &str = r#"
[manager]
primary_rig = "row"

[rigs.row.cameras]
a = { type = "fixed", priority = 1, props = { position = [0, 0, 0] } }
b = { type = "fixed", props = { position = [10, 0, 0] } }
c = { type = "fixed", props = { position = [-10, 0, 0] } }
"#;

/// Cameras `a` and `b` with these keys, about a target at (100, 0, 0).
fn pair(a: &str, b: &str) -> String {
    format!(
        "manager = {{ primary_rig = 'pair', target = 'p1' }}
         world.targets.p1.position = [100, 0, 0]
         rigs.pair.cameras = {{ a = {{ priority = 1, {a} }}, b = {{ {b} }} }}"
    )
}

fn rigid_follow(offset: &str) -> String {
    format!("type = 'follow', props = {{ offset = {offset}, half_life = 0 }}")
}

/// Makes one camera the winner, in place of the last that was chosen.
fn choose(game: &mut Game, camera: &str) -> Value {
    game.after("add_influence", json!({ "source": "choice", "camera": camera, "amount": 9 }))
}

#[track_caller]
fn assert_x(frame: &Value, x: f64) {
    assert_near(position(frame, 0), [x, 0.0, 0.0], 1e-9);
}

#[test]
fn with_no_entry_a_switch_is_a_cut() {
    let frame = choose(&mut playing(&[ROW]), "b");
    assert_eq!(told(&frame, "blend"), NOTHING);
    assert_x(&frame, 10.0);
}

#[test]
fn a_cores_first_camera_is_a_cut() {
    let frame = Game::new(&[ROW, LINEAR].concat().replace("[0, 0, 0]", "[3, 0, 0]")).step(0.1);
    assert_eq!(told(&frame, "blend"), NOTHING);
    assert_x(&frame, 3.0);
}

#[test]
fn the_most_exact_entry_serves_wherever_it_is_in_the_file() {
    let entries = [("a", "b", 1.0), ("*", "b", 2.0), ("a", "*", 4.0), ("*", "*", 8.0)];
    for best in 0..entries.len() {
        let entry = |(from, to, seconds): &(&str, &str, f64)| {
            format!("[[blends]]\nfrom = '{from}'\nto = '{to}'\nseconds = {seconds}\ncurve = 'linear'\n")
        };
        let mut game = playing(&[ROW, &entries[best..].iter().map(entry).collect::<String>()]);
        choose(&mut game, "b");
        assert_x(&game.step(0.5), 10.0 * 0.5 / entries[best].2);
    }
}

#[test]
fn the_step_that_starts_a_blend_counts_toward_it() {
    let mut game = playing(&[ROW, LINEAR]);
    game.call("set_priority", json!({ "camera": "ch0/b", "priority": 9 }));
    let frame = game.steps(1.0 / 60.0, 59);
    assert_eq!(told(&frame, "blend"), ["blend_started 0 ch0/core ch0/a ch0/b"]);
    assert_x(&frame, 10.0 * 59.0 / 60.0);

    let frame = game.step(1.0 / 60.0);
    assert_eq!(told(&frame, ""), ["blend_finished 0 ch0/core ch0/a ch0/b"]);
    assert_eq!(frame["views"][0]["blending"], false);
}

#[test]
fn each_curve_has_its_own_weights_at_a_quarter_and_three_quarters() {
    let sine = (1.0 - 0.5_f64.sqrt()) / 2.0;
    let curves = [
        ("linear", 0.25, 0.75),
        ("ease_in", 1.0 / 16.0, 9.0 / 16.0),
        ("ease_out", 7.0 / 16.0, 15.0 / 16.0),
        ("ease_in_out", 5.0 / 32.0, 27.0 / 32.0),
        ("cubic_in", 1.0 / 64.0, 27.0 / 64.0),
        ("cubic_out", 37.0 / 64.0, 63.0 / 64.0),
        ("cubic_in_out", 1.0 / 16.0, 15.0 / 16.0),
        ("sine_in_out", sine, 1.0 - sine),
        ("smoother", 53.0 / 512.0, 459.0 / 512.0),
        ("cut", 1.0, 1.0),
    ];
    for (curve, early, late) in curves {
        let mut game = playing(&[ROW, &LINEAR.replace("linear", curve)]);
        choose(&mut game, "b");
        assert_x(&game.step(0.25), 10.0 * early);
        assert_x(&game.step(0.5), 10.0 * late);
    }
}

#[test]
fn an_interrupted_blend_runs_on_under_the_next_and_never_finishes() {
    let mut game = playing(&[ROW, LINEAR]);
    choose(&mut game, "b");
    game.step(0.5);
    assert_x(&choose(&mut game, "c"), 5.0);
    assert_x(&game.step(0.25), 3.125);
    assert_eq!(told(&game.steps(0.25, 4), "blend"), ["blend_finished 0 ch0/core ch0/b ch0/c"]);
}

#[test]
fn a_thousand_interruptions_never_jump_and_keep_few_cameras_live() {
    let camera = |index| format!("n{index} = {{ type = 'fixed', props.position = [{index}, 0, 0] }}\n");
    let mut game = playing(&[ROW, &(0..20).map(camera).collect::<String>(), LINEAR]);
    let mut last = game.step(0.0);
    for switch in 0..1000 {
        assert_near(
            position(&choose(&mut game, &format!("n{}", switch * 7 % 20)), 0),
            position(&last, 0),
            1e-9,
        );
        last = game.step(0.01);
    }
    let live = each(&game.call("dump", json!({}))["entities"], "live");
    assert_eq!(live.as_array().unwrap().iter().filter(|live| **live == true).count(), 8);
    assert_x(&game.step(1.0), f64::from(999 * 7 % 20));
}

#[test]
fn a_switch_back_retraces_the_blend_from_the_weight_reached() {
    let mut game = playing(&[ROW, "[[blends]]\nto = 'b'\nseconds = 1\ncurve = 'ease_in'"]);
    choose(&mut game, "b");
    game.step(0.5);
    let frame = choose(&mut game, "a");
    assert_eq!(told(&frame, "blend"), ["blend_started 0 ch0/core ch0/b ch0/a"]);
    assert_x(&frame, 10.0 * 0.5 * 0.5);
    assert_x(&game.step(0.25), 10.0 * 0.25 * 0.25);

    choose(&mut game, "b");
    assert_x(&game.step(0.5), 10.0 * 0.75 * 0.75);
    choose(&mut game, "a");
    let frame = game.step(0.75);
    assert_eq!(told(&frame, "blend"), ["blend_finished 0 ch0/core ch0/b ch0/a"]);
    assert_x(&frame, 0.0);
}

#[test]
fn retracing_down_to_a_frozen_blend_still_ends_on_the_live_camera() {
    let camera = |index| format!("n{index} = {{ type = 'fixed', props.position = [0, {index}, 0] }}\n");
    let slow = LINEAR.replace("seconds = 1", "seconds = 100");
    let mut game = playing(&[ROW, &(0..7).map(camera).collect::<String>(), &slow]);
    // The oldest blend goes to `b`, and the next is on its way back there when the oldest freezes.
    for (camera, seconds) in [("b", 1.0), ("c", 10.0), ("b", 0.0)] {
        choose(&mut game, camera);
        game.step(seconds);
    }
    for index in (0..7).chain((0..6).rev()) {
        choose(&mut game, &format!("n{index}"));
    }
    choose(&mut game, "b");
    assert_x(&game.step(100.0), 10.0);
}

#[test]
fn a_blend_goes_on_from_the_last_pose_of_a_removed_camera() {
    let mut game = playing(&[ROW, LINEAR]);
    choose(&mut game, "b");
    game.step(0.25);
    game.call("remove_camera", json!({ "camera": "ch0/a" }));
    // This one takes the freed slot, and the name too.
    game.call(
        "add_camera",
        json!({ "name": "a", "parent": "ch0", "type": "fixed", "props": { "position": [0, 99, 0] } }),
    );
    assert_x(&game.step(0.25), 5.0);
    assert_eq!(told(&game.step(0.5), ""), ["blend_finished 0 ch0/core ch0/a ch0/b"]);
}

#[test]
fn with_no_camera_the_view_holds_and_the_next_one_blends_from_there() {
    let mut game = playing(&[ROW, LINEAR]);
    choose(&mut game, "b");
    game.step(0.5);
    for camera in ["ch0/a", "ch0/b", "ch0/c"] {
        game.call("disable_camera", json!({ "camera": camera }));
    }
    let frame = game.step(3.0);
    assert_eq!(views(&frame, "camera"), json!([null]));
    assert_x(&frame, 5.0);
    game.call("enable_camera", json!({ "camera": "ch0/c" }));
    assert_x(&game.step(0.2), 2.0);
}

#[test]
fn both_ends_of_a_blend_follow_their_target() {
    let mut game = playing(&[&pair(&rigid_follow("[0, 0, 4]"), &rigid_follow("[0, 0, 8]")), LINEAR]);
    choose(&mut game, "b");
    game.call("set_target", json!({ "name": "p1", "position": [120, 0, 0] }));
    assert_near(position(&game.step(0.5), 0), [120.0, 0.0, 6.0], 1e-9);
}

#[test]
fn a_dispatch_and_its_release_use_the_table() {
    let mut game = playing(&[ROW, LINEAR, "[[blends]]\nto = 'a'\nseconds = 2\ncurve = 'linear'"]);
    game.call("dispatch", json!({ "camera": "ch0/b" }));
    assert_x(&game.step(0.5), 5.0);
    game.step(0.5);
    game.call("release_dispatch", json!({}));
    assert_x(&game.step(0.5), 7.5);
}

#[test]
fn a_cylindrical_blend_between_opposite_sides_keeps_its_distance_and_its_aim() {
    let cameras = pair(&rigid_follow("[0, 3, 4]"), &rigid_follow("[0, 3, -4]"));
    let mut game = playing(&[&cameras, LINEAR, "shape = 'cylindrical'"]);
    choose(&mut game, "b");
    for tenth in 1..=10 {
        let frame = game.step(0.1);
        let arm = position(&frame, 0) - DVec3::X * 100.0;
        let (sin, cos) = (18.0 * f64::from(tenth)).to_radians().sin_cos();
        assert_near(arm.with_x(arm.x.abs()), [4.0 * sin, 3.0, 4.0 * cos], 1e-9);
        assert_near(forward(&frame, 0), -arm / 5.0, 1e-6);
        assert!((rotation(&frame, 0) * DVec3::X).y.abs() < 1e-6, "the horizon tilts");
    }
}

#[test]
fn a_blend_keeps_its_way_round_unless_a_warp_turns_one_camera_from_the_other() {
    let chase = "type = 'chase', props = { distance = 4, height = 3, half_life = 0 }";
    let mut game = playing(&[&pair(&rigid_follow("[0, 3, 4]"), chase), LINEAR, "shape = 'cylindrical'"]);
    choose(&mut game, "b");
    // The eye has come a tenth further round the target in each step.
    for (call, x, yaw, round) in [
        ("set_target", 100.0, 170.0, 0.1 * 170.0),
        ("set_target", 100.0, -170.0, 0.2 * 190.0),
        ("warp_target", 500.0, -170.0, 0.3 * 190.0),
        ("warp_target", 500.0, -60.0, 0.4 * -60.0),
    ] {
        game.call(
            call,
            json!({ "name": "p1", "position": [x, 0, 0], "rotation": angle::rotation(yaw, 0.0) }),
        );
        let expected = DVec3::new(x, 3.0, 0.0) - angle::direction(round) * 4.0;
        assert_near(position(&game.step(0.1), 0), expected, 1e-9);
    }
}

#[test]
fn each_shape_takes_its_own_way() {
    // From 2 m out and level, to 10 m out and 60° up, a quarter turn round.
    let (up, diagonal) = (75.0_f64.sqrt(), 0.5_f64.sqrt());
    let spherical_out = 6.0 * 30.0_f64.to_radians().cos();
    let halfway = [
        ("linear", [2.5, up / 2.0, 1.0]),
        ("cylindrical", [3.5 * diagonal, up / 2.0, 3.5 * diagonal]),
        ("spherical", [spherical_out * diagonal, 3.0, spherical_out * diagonal]),
    ];
    for (shape, arm) in halfway {
        let cameras = pair(&rigid_follow("[0, 0, 2]"), &rigid_follow(&format!("[5, {up}, 0]")));
        let mut game = playing(&[&cameras, LINEAR, &format!("shape = '{shape}'")]);
        choose(&mut game, "b");
        let frame = game.step(0.5);
        assert_near(position(&frame, 0) - DVec3::X * 100.0, arm, 1e-9);
        assert_near(forward(&frame, 0), -DVec3::from(arm).normalize(), 1e-6);
    }
}

#[test]
fn a_zoom_changes_the_framed_height_evenly() {
    let lens = |fov| format!("{}, lens.fov = {fov}", rigid_follow("[0, 0, 5]"));
    let mut game = playing(&[&pair(&lens(30), &lens(90)), LINEAR]);
    choose(&mut game, "b");
    let fov = game.step(0.5)["views"][0]["fov"].as_f64().unwrap();
    assert!((fov - 64.747).abs() < 1e-3, "{fov}");
}

#[test]
fn with_inherit_an_incoming_orbit_takes_the_outgoing_angles() {
    let cameras = pair(&rigid_follow("[4, 3, 0]"), "props = { distance = 10, height = 0, elevation = 0 }");
    for (inherit, rest) in [(true, [108.0, 6.0, 0.0]), (false, [100.0, 0.0, 10.0])] {
        let mut game = playing(&[&cameras, LINEAR, &format!("inherit = {inherit}")]);
        choose(&mut game, "b");
        assert_near(position(&game.steps(0.5, 3), 0), rest, 1e-9);
    }
}

#[test]
fn an_orbit_that_an_arbiter_keeps_on_standby_inherits_too() {
    let cameras = pair(&rigid_follow("[4, 3, 0]"), "props = { distance = 10, height = 0, elevation = 0 }");
    let cameras = cameras.replace("target = 'p1'", "target = 'p1', arbiter.type = 'nearest'");
    let mut game = playing_with_kit(&[&cameras, LINEAR, "inherit = true"]);
    game.step(0.1);
    game.call("disable_camera", json!({ "camera": "ch0/a" }));
    assert_near(position(&game.steps(0.5, 3), 0), [108.0, 6.0, 0.0], 1e-9);
}

#[test]
fn a_camera_that_a_blend_turns_back_to_inherits_if_its_type_has_just_changed() {
    let (before, after) = (rigid_follow("[8, 6, 0]"), "props = { distance = 10, height = 0, elevation = 0 }");
    let mut game = playing(&[&pair(&before, &rigid_follow("[4, 3, 0]")), LINEAR, "inherit = true"]);
    choose(&mut game, "b");
    game.step(0.5);
    game.call("add_influence", json!({ "source": "choice", "camera": "a", "amount": 9 }));
    game.edit(&before, after);
    assert_near(position(&game.steps(0.5, 3), 0), [108.0, 6.0, 0.0], 1e-9);
}

#[test]
fn a_running_blend_keeps_its_timing_through_an_edit_and_takes_the_new_props() {
    let mut game = playing(&[ROW, LINEAR]);
    choose(&mut game, "b");
    game.step(0.25);
    game.project.edit("seconds = 1", "seconds = 50");
    assert_eq!(told(&game.edit("[10, 0, 0]", "[20, 0, 0]"), ""), ["stamped ch0 0 2", "config_reloaded"]);
    assert_x(&game.step(0.25), 10.0);
    assert_eq!(names(&game.step(0.5)), ["blend_finished"]);
}

#[test]
fn a_running_blend_goes_on_through_a_kit_reload() {
    let mut game = playing_with_kit(&[ROW, "tally = { type = 'counter' }", LINEAR]);
    choose(&mut game, "tally");
    assert_x(&game.steps(0.25, 2), 2.0 * 0.5);
    let frame = game.rebuild_kit();
    assert_eq!(names(&frame), ["kit_reloaded", "stamped"]);
    assert_x(&frame, 2.0 * 0.5);
    assert_x(&game.step(0.25), 3.0 * 0.75);
}

#[test]
fn a_blend_toward_a_camera_whose_kit_is_removed_turns_back() {
    let mut game = playing_with_kit(&[ROW, "tally = { type = 'counter' }", LINEAR]);
    choose(&mut game, "tally");
    game.steps(0.25, 2);
    std::fs::remove_file(game.project.kit_path("sampler")).unwrap();
    assert_x(&game.reload(), 2.0 * 0.5);
    assert_x(&game.step(0.25), 2.0 * 0.25);
}
