//! Tokens, scopes, and how a rig's entities answer a new stamp.

mod manager;

use camkit_tests::*;
use manager::*;

const CLONED: &str = r#"
[level.cameras.drone]
type = "follow"
priority = 50
props = { offset = [0, 9, 1], half_life = 0 }
scope = "all_channels"
clone_per_channel = true
"#;

/// [`DUO`], where channel 1 has a rig of its own with the camera `own` and any others given.
fn two_rigs(cameras: &str) -> String {
    with_channels(r#"[{ target = "p1" }, { target = "p2", rig = "other" }]"#)
        + "[rigs.other.cameras]\nown = { type = 'follow', props = { offset = [0, 3, 1] } }\n"
        + cameras
}

/// How a camera is registered, in which channel, and under which token.
fn registration(game: &mut Game, camera: &str) -> Value {
    let described = game.describe(camera);
    json!([described["registration"], described["channel"], described["token"]])
}

#[test]
fn every_stamp_raises_the_token_of_its_own_channel() {
    let mut game = playing(&[DUO]);
    game.call("restamp", json!({ "channel": 1 }));
    let frame = game.after("restamp", json!({ "channel": 1 }));
    assert_eq!(told(&frame, ""), ["stamped ch1 1 2", "stamped ch1 1 3"]);
    assert_eq!(registration(&mut game, "ch1/far"), json!(["stamp_aware", 1, 3]));
    assert_eq!(game.describe("ch1/core")["token"], 3);
    assert_eq!(game.describe("ch0")["token"], 1);
}

#[test]
fn a_camera_finds_its_stamp_however_deep_it_is() {
    let mut game = playing(&[
        DUO,
        "[rigs.main.cameras.leaf]\nparent = 'twig'\n[rigs.main.cameras.twig]\nparent = 'far'",
    ]);
    game.call("add_camera", json!({ "name": "bud", "parent": "ch1/leaf" }));
    game.call("restamp", json!({ "channel": 1 }));
    assert_eq!(game.describe("ch1/leaf")["parent"], "ch1/twig");
    assert_eq!(registration(&mut game, "ch1/bud"), json!(["stamp_aware", 1, 2]));

    game.call("remove_camera", json!({ "camera": "ch1/twig" }));
    assert_eq!(game.describe("ch1/leaf")["parent"], "ch1/far");
}

#[test]
fn only_the_live_token_adds_a_camera() {
    let mut game = playing(&[DUO]);
    let request = |token: u64| json!({ "name": "extra", "parent": "ch0/near", "token": token });
    game.call("restamp", json!({}));
    for token in [1, 3] {
        assert!(game.refused("add_camera", request(token)).contains("stale"));
    }
    assert_eq!(game.call("add_camera", request(2))["camera"], "ch0/extra");

    game.call("begin_load_stage", json!({}));
    game.call("load_stage_complete", json!({}));
    assert!(game.refused("add_camera", request(2)).contains("stale"));
    assert_eq!(game.call("add_camera", request(3))["camera"], "ch0/extra");
}

#[test]
fn tokens_go_on_rising_after_a_channel_leaves_the_config() {
    let mut game = playing(&[DUO]);
    game.edit(r#", { target = "p2" }]"#, "] #");
    assert_eq!(told(&game.edit("] #", ", {}]"), "stamped"), ["stamped ch1 1 2"]);
}

#[test]
fn each_scope_registers_its_own_way_and_unregisters_without_a_trace() {
    let unique = |bound: Value, share| json!({ "scope": "true_unique", "bound_channel": bound, "all_channels_share": share });
    // The parent, the keys, the registration, the tables that it is in, and whether it warns.
    let branches = [
        (json!("ch1"), json!({ "scope": "local" }), json!(["stamp_aware", 1, 1]), [false, true], false),
        (
            json!(null),
            json!({ "scope": "local" }),
            json!(["legacy_channel_0", 0, null]),
            [true, false],
            false,
        ),
        (
            json!("ch1"),
            json!({ "scope": "all_channels" }),
            json!(["stamp_aware", 1, 1]),
            [false, true],
            false,
        ),
        (
            json!(null),
            json!({ "scope": "all_channels" }),
            json!(["legacy_channel_0", 0, null]),
            [true, false],
            true,
        ),
        (json!(null), unique(json!(1), false), json!(["direct", 1, null]), [false, true], false),
        (json!("ch1"), unique(json!(0), false), json!(["direct", 0, null]), [true, false], false),
        (json!(null), unique(json!(null), true), json!(["shared", null, null]), [true, true], false),
        (json!(null), unique(json!(null), false), json!(["none", null, null]), [false, false], true),
        (json!(null), unique(json!(1), true), json!(["none", null, null]), [false, false], true),
    ];
    let mut game = playing(&[DUO]);
    let before = [game.table(0), game.table(1)];
    for (parent, mut keys, expected, tables, warns) in branches {
        (keys["name"], keys["parent"], keys["priority"]) = (json!("probe"), parent, json!(99));
        let camera = game.call("add_camera", keys.clone())["camera"].take();
        let frame = game.step(0.0);
        assert_eq!(registration(&mut game, camera.as_str().unwrap()), expected, "{keys}");
        assert_eq!([0, 1].map(|view| frame["views"][view]["winner"] == camera), tables, "{keys}");
        assert_eq!(events(&frame, "warning").len(), usize::from(warns), "{keys}");

        game.after("remove_camera", json!({ "camera": camera }));
        assert_eq!([game.table(0), game.table(1)], before, "{keys}");
    }
}

#[test]
fn an_edit_of_scope_moves_a_camera_between_tables() {
    let mut game = playing(&[DUO, FINALE]);
    game.edit("all_channels_share = true", "bound_channel = 1");
    assert_eq!(game.table(0), json!(["ch0/near", "ch0/far"]));
    assert_eq!(game.table(1), json!(["ch1/near", "ch1/far", "level/finale"]));
}

#[test]
fn true_unique_in_a_rig_that_two_channels_use_is_refused() {
    let mut game = playing(&[DUO]);
    let frame = game.edit("priority = 5", "scope = 'true_unique', bound_channel = 0");
    assert!(told(&frame, "reload_failed")[0].contains("2 channels use this rig"));
}

#[test]
fn a_restamp_onto_the_same_channel_cannot_be_seen() {
    let run = |restamp: bool| {
        let mut game = playing(&[&DUO.replace("half_life = 0", "half_life = 0.3"), LINEAR]);
        game.call("add_influence", json!({ "source": "s", "camera": "far", "amount": 5 }));
        game.call("set_target", json!({ "name": "p1", "position": [4, 0, 0] }));
        assert_eq!(game.step(0.25)["views"][0]["blending"], true);
        if restamp {
            game.call("restamp", json!({}));
        }
        let frames = [game.step(0.25), game.step(0.5)];
        frames.map(|frame| (frame["views"].clone(), told(&frame, "blend"), told(&frame, "new_cam")))
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn two_rigs_swap_and_each_token_passes_both_histories() {
    let mut game = playing(&[&two_rigs("")]);
    game.call("restamp", json!({}));
    game.after("restamp", json!({}));

    let frame = game.after("restamp", json!({ "channel": 0, "to": 1 }));
    assert_eq!(told(&frame, "stamped"), ["stamped ch1 1 4", "stamped ch0 0 4"]);
    assert_eq!([game.table(0), game.table(1)], [json!(["ch0/own"]), json!(["ch1/near", "ch1/far"])]);
    assert_eq!(game.describe("ch1")["rig"], "main");
    assert_near(position(&frame, 0), [0.0, 3.0, 1.0], 1e-9);
    assert_near(position(&frame, 1), [100.0, 0.0, 5.0], 1e-9);
}

#[test]
fn influences_picks_and_the_main_view_stay_with_the_channel_in_a_swap() {
    let mut game = playing(&[&two_rigs("")]);
    game.call("add_influence", json!({ "source": "s", "target": "p2", "camera": "far", "amount": 9 }));
    game.call("pick_camera", json!({ "type": "fixed" }));
    game.after("set_main_view", json!({ "channel": 1 }));
    let frame = game.after("restamp", json!({ "to": 1 }));
    assert_eq!(views(&frame, "camera"), json!(["ch0/pick", "ch1/far"]));
    assert_eq!(frame["main_view"], "ch1/core");
}

#[test]
fn a_blend_that_a_swap_renames_finishes_under_its_new_names() {
    let mut game = playing(&[&two_rigs(""), LINEAR]);
    game.rank("ch0/far", 99);
    game.step(0.5);
    game.after("restamp", json!({ "to": 1 }));
    assert_eq!(told(&game.step(0.5), "blend"), ["blend_finished 1 ch1/core ch1/near ch1/far"]);
}

#[test]
fn a_restamp_onto_an_empty_channel_moves_the_rig_there() {
    let mut game = playing(&[
        &with_channels(r#"[{ target = "p1" }, { target = "p2", enabled_by_default = false }]"#),
        FINALE,
    ]);
    game.rank("ch0/far", 99);
    let frame = game.after("restamp", json!({ "to": 1 }));
    assert_eq!(told(&frame, "spawned"), ["channel_despawned 0", "channel_spawned 1 ch1/core"]);
    assert_eq!([game.table(0), game.table(1)], [json!([]), json!(["ch1/far", "ch1/near", "level/finale"])]);
    assert!(game.refused("restamp", json!({})).contains("no rig"));
    assert_eq!(views(&game.edit("[0, 0, 5]", "[0, 0, 6]"), "camera"), json!(["ch1/far"]));
}

#[test]
fn direct_and_shared_cameras_ignore_a_stamp_and_an_unregistered_one_tries_again() {
    let mut game = playing(&[&two_rigs(
        "bound = { scope = 'true_unique', bound_channel = 1 }
         common = { scope = 'true_unique', all_channels_share = true }
         loose = { scope = 'true_unique' }",
    )]);
    let frame = game.after("restamp", json!({ "channel": 1, "to": 0 }));
    assert_eq!(registration(&mut game, "ch0/own"), json!(["stamp_aware", 0, 2]));
    assert_eq!(registration(&mut game, "ch0/bound"), json!(["direct", 1, null]));
    assert_eq!(game.table(1), json!(["ch1/near", "ch1/far", "ch0/common", "ch0/bound"]));
    assert!(matches!(&told(&frame, "warning")[..], [only] if only.contains("ch0/loose")));
}

#[test]
fn an_edit_restamps_only_the_rigs_that_it_changed_and_keeps_what_calls_set() {
    let mut game = playing(&[&two_rigs("")]);
    game.rank("ch0/far", 99);
    let frame = game.edit("[0, 0, 20]", "[0, 0, 30]");
    assert_eq!(told(&frame, ""), ["stamped ch0 0 2", "config_reloaded"]);
    assert_near(position(&game.step(0.1), 0), [0.0, 0.0, 30.0], 1e-9);
    assert_eq!(game.edit("priority = 5", "priority = 6")["views"][0]["winner"], "ch0/near");
}

#[test]
fn a_kit_reload_restamps_only_the_rigs_that_use_the_kit_and_keeps_their_state() {
    let mut game = playing_with_kit(&[&two_rigs("tally = { type = 'counter' }")]);
    game.steps(0.1, 4);
    assert_eq!(told(&game.rebuild_kit(), ""), ["kit_reloaded sampler", "stamped ch1 1 2"]);
    assert_near(position(&game.step(0.1), 1), [5.0, 0.0, 0.0], 0.0);
}

#[test]
fn clone_per_channel_gives_each_rig_a_copy_on_its_own_target() {
    let config = with_channels(r#"[{ target = "p1" }, { target = "p2", enabled_by_default = false }]"#);
    let mut game = Game::new(&(config + CLONED));
    let frame = game.after("enable_channel", json!({ "channel": 1 }));
    assert_eq!(told(&frame, "warning"), NOTHING);
    assert_eq!(game.table(0), json!(["ch0/drone", "ch0/near", "ch0/far"]));
    assert_near(position(&frame, 0), [0.0, 9.0, 1.0], 1e-9);
    assert_near(position(&frame, 1), [100.0, 9.0, 1.0], 1e-9);
}

#[test]
fn a_change_to_a_cloned_camera_reaches_every_copy_and_one_to_a_copy_does_not() {
    let mut game = playing(&[DUO, CLONED]);
    assert_eq!(views(&game.rank("ch1/drone", 0), "winner"), json!(["ch0/drone", "ch1/near"]));
    assert_eq!(views(&game.rank("level/drone", 60), "winner"), json!(["ch0/drone", "ch1/drone"]));
    game.edit("[0, 9, 1]", "[0, 7, 1]");
    assert_near(position(&game.step(0.1), 1), [100.0, 7.0, 1.0], 1e-9);
    game.call("remove_camera", json!({ "camera": "level/drone" }));
    assert_eq!(game.table(1), json!(["ch1/near", "ch1/far"]));
}

#[test]
fn in_tier_2_a_cloned_camera_serves_channel_0_itself() {
    let mut game = playing(&[DUO, CLONED, MONITOR]);
    let rigs = "enable_instanced_channels = true\nprimary_rig = \"main\"";
    game.edit(rigs, "# no rigs");
    assert_eq!(game.table(0), json!(["level/drone"]));
    game.edit("# no rigs", rigs);
    assert_eq!(game.table(0), json!(["ch0/drone", "ch0/near", "ch0/far"]));
}
