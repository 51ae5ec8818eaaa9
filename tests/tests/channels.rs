//! Tiers, rigs, the lobby, joins and stage loads.

mod manager;

use camkit_tests::*;
use manager::*;

const FOUR: &str = r#"[{ target = "p1" }, { target = "p2" }, { target = "p1" }, { target = "p2" }]"#;
const HIGH_RIG: &str = r#"
[rigs.high.cameras]
top = { type = "follow", props = { offset = [0, 30, 1], half_life = 0 } }
"#;

fn tier_1() -> String {
    DUO.replace("enable_instanced_channels = true", "target = \"p2\"")
}

#[test]
fn tier_1_spawns_one_rig_and_uses_the_legacy_event() {
    let frame = Game::new(&tier_1()).step(0.0);
    assert_eq!((&frame["tier"], views(&frame, "core")), (&json!(1), json!(["ch0/core"])));
    assert_eq!(told(&frame, "setting_new_cam"), ["setting_new_cam ch0/near"]);
    assert_near(position(&frame, 0), [100.0, 0.0, 5.0], 1e-9);
}

#[test]
fn tier_2_spawns_nothing_and_draws_with_the_first_level_core() {
    let frame = Game::new("[level.cores.b]\n[level.cores.a]\n[level.cameras.eye]\ntype = 'fixed'").step(0.0);
    assert_eq!((&frame["tier"], views(&frame, "core")), (&json!(2), json!(["level/b"])));
    assert_eq!(told(&frame, ""), ["active_camera_changed 0 level/b", "setting_new_cam level/eye", "startup"]);
}

#[test]
fn below_tier_3_other_channels_are_refused() {
    let mut game = playing(&[&tier_1()]);
    for method in ["enable_channel", "disable_channel", "explain", "restamp", "set_main_view", "set_input"] {
        assert!(game.refused(method, json!({ "channel": 1 })).contains("tier 1"), "{method}");
    }
}

#[test]
fn channels_that_were_listed_in_tier_1_have_their_targets_in_tier_3() {
    let mut game = playing(&[&DUO.replace("= true", "= false")]);
    let frame = game.edit("= false", "= true");
    assert_near(position(&frame, 0), [0.0, 0.0, 5.0], 1e-9);
    assert_near(position(&frame, 1), [100.0, 0.0, 5.0], 1e-9);
}

#[test]
fn each_rig_is_stamped_announced_and_arbitrated_before_startup() {
    let expected = [
        "stamped ch0 0 1",
        "channel_spawned 0 ch0/core",
        "setting_new_cam_on_channel 0 ch0/near",
        "stamped ch1 1 1",
        "channel_spawned 1 ch1/core",
        "setting_new_cam_on_channel 1 ch1/near",
        "active_camera_changed 0 ch0/core",
        "startup",
    ];
    assert_eq!(told(&Game::new(DUO).step(0.0), ""), expected);
}

#[test]
fn a_channels_own_rig_comes_before_the_primary_one() {
    let mut game =
        playing(&[&with_channels(r#"[{ target = "p1" }, { target = "p2", rig = "high" }]"#), HIGH_RIG]);
    let frame = game.step(0.0);
    assert_eq!(views(&frame, "camera"), json!(["ch0/near", "ch1/top"]));
    assert_near(position(&frame, 1), [100.0, 30.0, 1.0], 1e-9);
}

#[test]
fn a_channel_with_no_rig_warns_once_and_stays_inert_until_it_gets_one() {
    let config = with_channels(r#"[{ rig = "main" }, {}]"#).replace("primary_rig", "#primary_rig");
    let mut game = Game::new(&config);
    let frame = game.step(0.0);
    assert_eq!(views(&frame, "channel"), json!([0]));
    assert!(matches!(&told(&frame, "warning")[..], [only] if only.contains("channel 1 has no rig")));
    assert_eq!(told(&game.edit("priority = 5", "priority = 6"), "warning"), NOTHING);
    assert_eq!(views(&game.edit("#primary_rig", "primary_rig"), "channel"), json!([0, 1]));
}

#[test]
fn a_rig_with_no_core_warns_before_it_is_announced_and_still_arbitrates() {
    let frame = Game::new(&(tier_1() + "[rigs.main]\ncore = false")).step(0.0);
    assert_eq!(names(&frame), ["stamped", "warning", "channel_spawned", "setting_new_cam", "startup"]);
    assert_eq!(frame["views"], json!([]));
}

#[test]
fn a_tie_goes_to_the_camera_activated_or_enabled_last() {
    let level = "[level.cameras]\nfirst = { priority = 10 }\nsecond = { priority = 10 }";
    let mut game = playing(&[&DUO.replace("priority = 5", "priority = 10"), level]);
    assert_eq!(game.table(0), json!(["ch0/far", "ch0/near", "level/second", "level/first"]));

    let camera = json!({ "camera": "level/first" });
    assert_eq!(game.after("enable_camera", camera.clone())["views"][0]["winner"], "ch0/far");
    game.call("disable_camera", camera.clone());
    assert_eq!(game.after("enable_camera", camera)["views"][0]["winner"], "level/first");
}

#[test]
fn the_lobby_holds_startup_and_then_spawns_its_count() {
    let mut game = Project::new(&with_channels(FOUR)).serve(&["--no-watch", "--lobby"]);
    let frame = game.after("set_active_channel_count", json!({ "count": 3 }));
    assert_eq!((&frame["views"], &frame["events"]), (&json!([]), &json!([])));
    assert!(game.refused("begin_load_stage", json!({})).contains("not started"));

    game.call("disable_channel", json!({ "channel": 1 }));
    assert_eq!(views(&game.after("start", json!({})), "channel"), json!([0, 2]));
    assert!(game.refused("start", json!({})).contains("already"));
}

#[test]
fn a_new_count_applies_at_once_and_stops_at_the_listed_channels() {
    let mut game = playing(&[&with_channels(FOUR)]);
    let frame = game.after("set_active_channel_count", json!({ "count": 2 }));
    assert_eq!(told(&frame, ""), ["channel_despawned 2", "channel_despawned 3"]);
    let frame = game.after("set_active_channel_count", json!({ "count": 99 }));
    assert_eq!(views(&frame, "channel"), json!([0, 1, 2, 3]));
}

#[test]
fn a_join_may_pass_the_count_but_not_the_list() {
    let mut game =
        playing(&[&with_channels(FOUR).replace("[manager]", "[manager]\nactive_channel_count = 1")]);
    assert_eq!(views(&game.after("enable_channel", json!({ "channel": 3 })), "channel"), json!([0, 3]));
    assert!(game.refused("enable_channel", json!({ "channel": 4 })).contains("no channel 4"));
}

#[test]
fn repeating_a_join_or_a_drop_does_nothing() {
    let mut game = playing(&[&with_channels("[{}, { enabled_by_default = false }]")]);
    game.call("set_priority", json!({ "camera": "ch0/far", "priority": 99 }));
    game.call("enable_channel", json!({ "channel": 0 }));
    game.call("disable_channel", json!({ "channel": 1 }));
    assert_eq!(told(&game.rank("ch0/far", 5), ""), NOTHING);
}

#[test]
fn a_player_who_drops_and_rejoins_keeps_the_target_and_gets_a_fresh_rig() {
    let mut game = playing(&[DUO]);
    game.call("set_channel_target", json!({ "channel": 1, "target": "p1" }));
    game.rank("ch1/far", 99);
    assert_eq!(told(&game.after("disable_channel", json!({ "channel": 1 })), ""), ["channel_despawned 1"]);
    assert_eq!(game.table(1), json!([]));

    let frame = game.after("enable_channel", json!({ "channel": 1 }));
    assert_eq!(told(&frame, "stamped"), ["stamped ch1 1 2"]);
    assert_near(position(&frame, 1), [0.0, 0.0, 5.0], 1e-9);
}

#[test]
fn the_level_core_serves_channel_0_only_while_no_rig_does() {
    let mut game = playing(&[DUO, MONITOR, FINALE]);
    let frame = game.after("disable_channel", json!({}));
    assert_eq!(views(&frame, "core"), json!(["level/monitor", "ch1/core"]));
    assert_eq!(views(&frame, "camera"), json!(["level/finale", "ch1/near"]));
    assert_eq!(views(&game.after("enable_channel", json!({})), "core"), json!(["ch0/core", "ch1/core"]));
}

#[test]
fn joins_and_drops_outlast_an_edit_unless_it_changes_that_key() {
    let mut game = playing(&[&with_channels("[{}, { enabled_by_default = true }]")]);
    game.call("disable_channel", json!({ "channel": 1 }));
    assert_eq!(views(&game.edit("priority = 5", "priority = 6"), "channel"), json!([0]));
    game.edit("enabled_by_default = true", "enabled_by_default = false");
    let frame = game.edit("enabled_by_default = false", "enabled_by_default = true");
    assert_eq!(views(&frame, "channel"), json!([0, 1]));
}

#[test]
fn a_channel_given_another_rig_respawns_alone() {
    let mut game = playing(&[DUO, HIGH_RIG]);
    let expected = [
        "channel_despawned 1",
        "stamped ch1 1 2",
        "channel_spawned 1 ch1/core",
        "setting_new_cam_on_channel 1 ch1/top",
        "config_reloaded",
    ];
    assert_eq!(told(&game.edit(r#"target = "p2""#, r#"target = "p2", rig = "high""#), ""), expected);
}

#[test]
fn a_stage_load_despawns_every_rig_and_respawns_them_before_startup() {
    let mut game = playing(&[DUO]);
    assert!(game.refused("load_stage_complete", json!({})).contains("no stage"));
    let frame = game.after("begin_load_stage", json!({}));
    assert_eq!(told(&frame, ""), ["channel_despawned 0", "channel_despawned 1"]);
    assert_eq!(frame["views"], json!([]));
    assert!(game.refused("begin_load_stage", json!({})).contains("already"));

    let frame = game.after("load_stage_complete", json!({}));
    assert_eq!(told(&frame, "stamped"), ["stamped ch0 0 2", "stamped ch1 1 2"]);
    assert_eq!(names(&frame).last(), Some(&"startup"));
}

#[test]
fn arbitration_is_locked_while_a_stage_loads() {
    let mut game = playing(&[DUO, MONITOR, FINALE]);
    assert_eq!(told(&game.after("begin_load_stage", json!({})), "cam_"), NOTHING);
    assert_eq!(told(&game.rank("level/finale", 99), ""), NOTHING);
    assert_eq!(
        views(&game.after("load_stage_complete", json!({})), "winner"),
        json!(["level/finale", "level/finale"])
    );
}

#[test]
fn the_despawns_of_a_stage_load_begin_no_collapse() {
    let mut game = playing(&[DUO, MONITOR, FINALE]);
    game.after("add_influence", json!({ "source": "s", "target": "p1", "camera": "finale", "amount": 99 }));
    assert_eq!(told(&game.after("begin_load_stage", json!({})), "shared_cam"), NOTHING);
}

#[test]
fn a_stage_load_keeps_the_players_and_clears_what_the_rigs_held() {
    let mut game = playing(&[&with_channels(FOUR), FINALE]);
    game.call("set_active_channel_count", json!({ "count": 2 }));
    game.call("enable_channel", json!({ "channel": 3 }));
    game.call("disable_channel", json!({ "channel": 0 }));
    game.call("set_channel_target", json!({ "channel": 3, "target": "p1" }));
    game.call("add_influence", json!({ "source": "s", "target": "p1", "camera": "far", "amount": 6 }));
    game.call("set_main_view", json!({ "channel": 3 }));
    game.call("set_priority", json!({ "camera": "ch1/far", "priority": 99 }));
    game.call("pick_camera", json!({ "channel": 1, "type": "fly" }));
    game.call("dispatch", json!({ "channel": 3, "camera": "level/finale" }));

    game.after("begin_load_stage", json!({}));
    let frame = game.after("load_stage_complete", json!({}));
    assert_eq!(views(&frame, "camera"), json!(["ch1/near", "ch3/far"]));
    assert_eq!(frame["main_view"], "ch3/core");
    assert_near(position(&frame, 1), [0.0, 0.0, 20.0], 1e-9);
}

#[test]
fn a_join_during_a_stage_load_waits_for_its_end() {
    let mut game = playing(&[&with_channels("[{}, { enabled_by_default = false }]")]);
    game.after("begin_load_stage", json!({}));
    assert_eq!(told(&game.after("enable_channel", json!({ "channel": 1 })), ""), NOTHING);
    assert_eq!(views(&game.after("load_stage_complete", json!({})), "channel"), json!([0, 1]));
}

#[test]
fn either_end_of_a_stage_load_may_name_another_config() {
    let (none, cave) = (json!({}), json!({ "config": "stages/cave.toml" }));
    for (begin, complete) in [(&cave, &none), (&none, &cave)] {
        let mut game = playing(&[DUO, FINALE]);
        game.project.write("stages/cave.toml", DUO.replace("rig = \"main\"", "rig = \"high\"") + HIGH_RIG);
        assert_eq!(told(&game.after("begin_load_stage", begin.clone()), "stamped"), NOTHING);
        let frame = game.after("load_stage_complete", complete.clone());
        assert_eq!(told(&frame, "stamped"), ["stamped ch0 0 2", "stamped ch1 1 2"]);
        assert_eq!(game.table(0), json!(["ch0/top"]));

        // From now on, edits to the new file count, and those to the old one do not.
        game.project.write("stages/cave.toml", DUO);
        game.project.write("camkit.toml", "");
        assert_eq!(views(&game.reload(), "camera"), json!(["ch0/near", "ch1/near"]));
    }
}

#[test]
fn a_stage_load_that_names_a_bad_config_is_refused_whole() {
    let mut game = playing(&[DUO]);
    game.project.write("bad.toml", "[manager]\nprimary_rig = \"none\"");
    let bad = json!({ "config": "bad.toml" });
    assert!(game.refused("begin_load_stage", bad.clone()).contains("bad.toml"));
    game.call("begin_load_stage", json!({}));
    assert!(game.refused("load_stage_complete", bad).contains("bad.toml"));
    assert_eq!(views(&game.after("load_stage_complete", json!({})), "channel"), json!([0, 1]));
}

#[test]
fn reloads_during_a_stage_load_spawn_nothing_and_show_at_its_end() {
    let mut game = playing_with_kit(&[DUO, "[rigs.main.cameras.tally]\ntype = 'counter'\npriority = 1"]);
    game.after("begin_load_stage", json!({}));
    assert_eq!(names(&game.edit("'counter'\npriority = 1", "'counter'\npriority = 99")), ["config_reloaded"]);
    assert_eq!(names(&game.rebuild_kit()), ["kit_reloaded"]);

    game.call("load_stage_complete", json!({}));
    let frame = game.steps(0.1, 3);
    assert_eq!(told(&frame, "stamped"), ["stamped ch0 0 2", "stamped ch1 1 2"]);
    assert_near(position(&frame, 1), [3.0, 0.0, 0.0], 0.0);
}
