//! Shared cameras, collapse, dispatch, picks, the main view and viewports.

mod manager;

use camkit_tests::*;
use manager::*;

const TALLY: &str = r#"
[level.cameras.tally]
type = "counter"
scope = "true_unique"
all_channels_share = true
"#;
const COLLAPSE: &str = "all_channels_activated_shared_cam level/finale";
const RELEASE: &str = "shared_cam_released level/finale";

fn players(count: usize) -> String {
    with_channels(&format!("[{}]", r#"{ target = "p1" },"#.repeat(count)))
}

fn call_finale(game: &mut Game, target: &str, amount: i32) -> Value {
    game.after(
        "add_influence",
        json!({ "source": "s", "target": target, "camera": "finale", "amount": amount }),
    )
}

#[test]
fn a_shared_camera_is_in_the_table_of_each_active_channel_however_late_it_joins() {
    let mut game = playing(&[&with_channels("[{}, { enabled_by_default = false }]"), FINALE]);
    game.rank("level/finale", 99);
    assert_eq!(game.table(1), json!([]));
    let frame = game.after("enable_channel", json!({ "channel": 1 }));
    assert_eq!(told(&frame, "cam"), ["setting_new_cam_on_channel 1 level/finale"]);
    assert_eq!(game.table(1), json!(["level/finale", "ch1/near", "ch1/far"]));
}

#[test]
fn a_shared_camera_updates_once_a_step_and_only_while_it_is_drawn() {
    let mut game = playing_with_kit(&[DUO, TALLY]);
    game.steps(0.1, 5);
    game.rank("level/tally", 99);
    assert_eq!(views(&game.steps(0.1, 3), "position"), json!([[3.0, 0.0, 0.0], [3.0, 0.0, 0.0]]));
}

#[test]
fn a_shared_camera_keeps_its_focus_while_any_channel_has_it() {
    let mut game = playing(&[DUO, FINALE]);
    for (target, amount, focused) in [("p1", 99, true), ("p2", 99, true), ("p1", 0, true), ("p2", 0, false)] {
        call_finale(&mut game, target, amount);
        assert_eq!(game.describe("level/finale")["focused"], focused);
    }
}

#[test]
fn a_shared_camera_with_no_target_follows_channel_0s() {
    let mut game = playing(&[
        DUO,
        "[level.cameras.finale]\ntype = 'follow'\nprops.offset = [0, 1, 2]\nscope = 'true_unique'\nall_channels_share = true",
    ]);
    assert_near(position(&call_finale(&mut game, "p2", 99), 1), [0.0, 1.0, 2.0], 1e-9);
}

#[test]
fn a_collapse_fires_on_entry_and_on_a_handover_and_is_released_on_the_way_out() {
    let mut game = playing(&[DUO, FINALE, &FINALE.replace("finale", "credits")]);
    assert_eq!(told(&call_finale(&mut game, "p1", 50), "shared_cam"), NOTHING);
    assert_eq!(told(&call_finale(&mut game, "p2", 50), "shared_cam"), [COLLAPSE]);
    assert_eq!(told(&game.rank("ch0/far", 11), ""), NOTHING);
    let handover = game.rank("level/credits", 99);
    assert_eq!(told(&handover, "shared_cam"), ["all_channels_activated_shared_cam level/credits"]);
    assert_eq!(told(&game.rank("ch1/far", 100), "shared_cam"), ["shared_cam_released level/credits"]);
}

#[test]
fn a_drop_can_complete_a_collapse_and_the_last_drop_ends_it() {
    let mut game = playing(&[DUO, FINALE]);
    call_finale(&mut game, "p1", 50);
    assert_eq!(told(&game.after("disable_channel", json!({ "channel": 1 })), "shared_cam"), [COLLAPSE]);
    assert_eq!(told(&game.after("disable_channel", json!({})), "shared_cam"), [RELEASE]);
    assert_eq!(told(&game.rank("level/finale", 99), ""), NOTHING);
}

#[test]
fn a_collapse_outlasts_an_edit_and_ends_when_its_camera_goes() {
    let mut game = playing(&[DUO, FINALE]);
    game.rank("level/finale", 99);
    assert_eq!(told(&game.edit("[0, 0, 5]", "[0, 0, 6]"), "cam"), NOTHING);
    assert_eq!(told(&game.edit(FINALE, ""), "shared_cam"), [RELEASE]);
}

#[test]
fn a_collapse_merges_the_views_once_nothing_is_blending_picked_or_dispatched() {
    let mut game = playing(&[DUO, FINALE, LINEAR]);
    let (split, merged) = (json!([true, true]), json!([false, true]));
    game.call("set_main_view", json!({ "channel": 1 }));
    game.rank("level/finale", 99);
    assert_eq!(views(&game.step(0.5), "visible"), split);
    let frame = game.step(0.5);
    assert_eq!(views(&frame, "visible"), merged);
    assert_eq!(frame["views"][1]["viewport"], json!([0.0, 0.0, 1.0, 1.0]));
    assert_eq!(game.describe("level/finale")["aspect"], 16.0 / 9.0);

    assert_eq!(views(&game.after("pick_camera", json!({ "type": "fly" })), "visible"), split);
    assert_eq!(views(&game.after("pick_camera", json!({ "type": null })), "visible"), merged);
    game.call("dispatch", json!({ "camera": "ch1/far" }));
    assert_eq!(views(&game.step(2.0), "visible"), split);
}

#[test]
fn a_dispatch_draws_another_channels_camera_while_arbitration_goes_on() {
    let mut game = playing(&[DUO]);
    let frame = game.after("dispatch", json!({ "camera": "ch1/far" }));
    assert_eq!(told(&frame, ""), NOTHING);
    assert_near(position(&frame, 0), [100.0, 0.0, 20.0], 1e-9);

    let frame = game.rank("ch0/far", 99);
    assert_eq!(told(&frame, ""), ["setting_new_cam_on_channel 0 ch0/far"]);
    assert_eq!(views(&frame, "winner"), json!(["ch0/far", "ch1/near"]));
    assert_eq!(views(&frame, "camera"), json!(["ch1/far", "ch1/near"]));
    assert_near(position(&game.after("release_dispatch", json!({})), 0), [0.0, 0.0, 20.0], 1e-9);
}

#[test]
fn a_dispatch_ends_for_good_when_its_camera_is_disabled_or_goes() {
    let (camera, channel) = (json!({ "camera": "ch1/far" }), json!({ "channel": 1 }));
    for (away, back, params) in
        [("disable_camera", "enable_camera", &camera), ("disable_channel", "enable_channel", &channel)]
    {
        let mut game = playing(&[DUO]);
        game.after("dispatch", camera.clone());
        assert_eq!(game.after(away, params.clone())["views"][0]["camera"], "ch0/near");
        assert!(game.refused("dispatch", camera.clone()).contains("ch1/far"));
        assert_eq!(game.after(back, params.clone())["views"][0]["camera"], "ch0/near");
    }
}

#[test]
fn a_dispatch_outlasts_an_edit_a_kit_reload_and_a_new_rig() {
    let mut game = playing_with_kit(&[DUO, TALLY, "[rigs.spare.cameras.eye]"]);
    game.call("dispatch", json!({ "channel": 1, "camera": "level/tally" }));
    game.step(0.1);
    game.edit("[0, 0, 5]", "[0, 0, 6]");
    game.step(0.1);
    game.rebuild_kit();
    game.step(0.1);
    assert_eq!(game.edit("rig = \"main\"", "rig = \"spare\"")["views"][1]["winner"], "ch1/eye");
    assert_near(position(&game.step(0.1), 1), [4.0, 0.0, 0.0], 0.0);
}

#[test]
fn a_level_core_keeps_its_dispatch_when_it_takes_over_from_a_rig() {
    let mut game = playing(&[DUO, FINALE, MONITOR, "[level.cameras.top]\npriority = 99"]);
    game.call("dispatch", json!({ "core": "level/monitor", "camera": "level/finale" }));
    game.call("dispatch", json!({ "camera": "ch0/far" }));
    let frame = game.edit("enable_instanced_channels = true\nprimary_rig = \"main\"", "");
    assert_eq!(views(&frame, "camera"), json!(["level/finale"]));
}

#[test]
fn a_free_core_has_a_view_only_while_it_has_a_dispatch_or_the_main_view() {
    let mut game = playing(&[DUO, MONITOR]);
    let core = json!({ "core": "level/monitor" });
    let frame = game.after("dispatch", json!({ "core": "level/monitor", "camera": "ch1/far" }));
    assert_eq!(views(&frame, "channel"), json!([0, 1, null]));
    assert_near(position(&frame, 2), [100.0, 0.0, 20.0], 1e-9);
    assert_eq!(views(&game.after("release_dispatch", core.clone()), "channel"), json!([0, 1]));

    let frame = game.after("set_main_view", core);
    assert_eq!(told(&frame, ""), ["active_camera_changed null level/monitor"]);
    assert_eq!(views(&frame, "camera"), json!(["ch0/near", "ch1/near", null]));
}

#[test]
fn a_pick_hides_a_dispatch_and_cuts_both_ways() {
    let mut game = playing(&[DUO, LINEAR]);
    game.call("dispatch", json!({ "camera": "ch1/far" }));
    game.step(0.5);
    let frame = game.after("pick_camera", json!({ "type": "fixed", "props": { "position": [1, 2, 3] } }));
    assert_eq!(
        (&frame["views"][0]["camera"], &frame["views"][0]["type"]),
        (&json!("ch0/pick"), &json!("fixed"))
    );
    assert_near(position(&frame, 0), [1.0, 2.0, 3.0], 0.0);
    assert!(game.refused("pick_camera", json!({ "type": "chaze" })).contains("chase"));

    let frame = game.after("pick_camera", json!({ "type": null }));
    assert_eq!(told(&frame, ""), NOTHING);
    assert_near(position(&frame, 0), [100.0, 0.0, 20.0], 1e-9);
}

#[test]
fn a_pick_ends_when_its_player_drops() {
    let mut game = playing(&[DUO]);
    game.call("pick_camera", json!({ "type": "fly" }));
    game.call("disable_channel", json!({}));
    assert!(game.refused("pick_camera", json!({ "type": "fly" })).contains("no core"));
    assert_eq!(game.after("enable_channel", json!({}))["views"][0]["camera"], "ch0/near");
}

#[test]
fn the_main_view_falls_back_only_when_its_core_goes() {
    let mut game = playing(&[&players(3)]);
    let mut changes =
        |method, channel: u32| told(&game.after(method, json!({ "channel": channel })), "active_camera");
    assert_eq!(changes("set_main_view", 2), ["active_camera_changed 2 ch2/core"]);
    assert_eq!(changes("set_main_view", 2), NOTHING);
    assert_eq!(changes("disable_channel", 0), NOTHING);
    assert_eq!(changes("disable_channel", 2), ["active_camera_changed 1 ch1/core"]);
    assert_eq!(changes("enable_channel", 0), NOTHING);
    assert!(game.refused("set_main_view", json!({ "channel": 2 })).contains("no core"));
}

#[test]
fn viewports_fill_a_grid_and_a_short_last_row_stretches() {
    let third = 1.0 / 3.0;
    let grids = [
        json!([[0.0, 0.0, 1.0, 1.0]]),
        json!([[0.0, 0.0, 0.5, 1.0], [0.5, 0.0, 0.5, 1.0]]),
        json!([[0.0, 0.0, 0.5, 0.5], [0.5, 0.0, 0.5, 0.5], [0.0, 0.5, 1.0, 0.5]]),
        json!([[0.0, 0.0, 0.5, 0.5], [0.5, 0.0, 0.5, 0.5], [0.0, 0.5, 0.5, 0.5], [0.5, 0.5, 0.5, 0.5]]),
        json!([
            [0.0, 0.0, third, 0.5],
            [third, 0.0, third, 0.5],
            [2.0 * third, 0.0, third, 0.5],
            [0.0, 0.5, 0.5, 0.5],
            [0.5, 0.5, 0.5, 0.5]
        ]),
    ];
    let mut game = playing(&[&players(5)]);
    for (count, grid) in (1..).zip(grids) {
        assert_eq!(
            views(&game.after("set_active_channel_count", json!({ "count": count })), "viewport"),
            grid
        );
    }
}

#[test]
fn a_camera_frames_for_the_narrowest_view_that_draws_it() {
    let mut game = playing(&[&players(3)]);
    let frame = game.after("set_screen", json!({ "width": 1000, "height": 500 }));
    assert_eq!(views(&frame, "aspect"), json!([2.0, 2.0, 4.0]));
    assert_eq!(game.describe("ch2/near")["aspect"], 4.0);
    game.after("dispatch", json!({ "camera": "ch2/near" }));
    assert_eq!(game.describe("ch2/near")["aspect"], 2.0);
}

#[test]
fn the_main_layout_shows_the_main_view_alone() {
    let mut game = playing(&[DUO]);
    assert_eq!(views(&game.edit("[manager]", "[manager]\nlayout = 'main'"), "visible"), json!([true, false]));
    let frame = game.after("set_main_view", json!({ "channel": 1 }));
    assert_eq!(views(&frame, "visible"), json!([false, true]));
    assert_eq!(frame["views"][1]["viewport"], json!([0.0, 0.0, 1.0, 1.0]));
}

#[test]
fn a_shared_view_channel_has_no_view_and_no_part_in_a_collapse() {
    let mut game = playing(&[
        &with_channels(r#"[{ target = "p1" }, { target = "p2", policy = "shared_view" }]"#),
        FINALE,
    ]);
    let frame = call_finale(&mut game, "p1", 99);
    assert_eq!(views(&frame, "channel"), json!([0]));
    assert_eq!(told(&frame, "shared_cam"), [COLLAPSE]);
    assert!(game.refused("restamp", json!({ "to": 1 })).contains("shared_view"));

    let frame = game.edit("shared_view", "per_channel_instance");
    assert_eq!(views(&frame, "camera"), json!(["level/finale", "ch1/near"]));
    assert_eq!(told(&frame, "shared_cam"), [RELEASE]);
}
