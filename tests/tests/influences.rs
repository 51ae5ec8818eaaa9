//! What moves a winner besides its priority: influences, zones and arbiters. Also groups, and `explain`.

mod manager;

use camkit_tests::*;
use manager::*;

const PIT: &str = r#"
[world.zones.pit]
box = { center = [0, 0, -10], size = [4, 4, 4] }
camera = "far"
amount = 6
"#;
const PARTY: &str = r#"
[world.groups.party]
members = ["p1", { target = "p2", weight = 3, radius = 2 }]
"#;

fn influence(game: &mut Game, source: &str, target: Option<&str>, amount: i32) -> Value {
    let params = json!({ "source": source, "target": target, "camera": "far", "amount": amount });
    views(&game.after("add_influence", params), "winner")
}

fn walk(game: &mut Game, target: &str, to: [i32; 3]) -> Value {
    game.call("set_target", json!({ "name": target, "position": to }));
    game.step(0.1)
}

fn with_arbiter(config: &str, arbiter: &str) -> String {
    config.replace("[manager]", &format!("[manager]\narbiter = {arbiter}"))
}

#[test]
fn a_repeated_influence_replaces_itself_and_different_ones_add_up() {
    let mut game = playing(&[DUO]);
    influence(&mut game, "fog", Some("p1"), 3);
    assert_eq!(influence(&mut game, "fog", Some("p1"), 3), json!(["ch0/near", "ch1/near"]));
    assert_eq!(influence(&mut game, "boss", Some("p1"), 3), json!(["ch0/far", "ch1/near"]));
    assert_eq!(game.describe("ch0/far")["priority"], 5);

    let mut remove = |params| game.after("remove_influence", params)["views"][0]["winner"].take();
    assert_eq!(remove(json!({ "source": "fog", "target": "p2" })), "ch0/far");
    assert_eq!(remove(json!({ "source": "fog", "target": "p1" })), "ch0/near");
}

#[test]
fn an_influence_with_no_target_applies_in_every_channel() {
    assert_eq!(influence(&mut playing(&[DUO]), "fog", None, 6), json!(["ch0/far", "ch1/far"]));
}

#[test]
fn an_influence_goes_wherever_its_target_is_the_channels() {
    let mut game = playing(&[DUO]);
    influence(&mut game, "fog", Some("p1"), 6);
    let frame = game.after("set_channel_target", json!({ "channel": 1, "target": "p1" }));
    assert_eq!(views(&frame, "winner"), json!(["ch0/far", "ch1/far"]));
    let frame = game.after("set_channel_target", json!({ "target": "p2" }));
    assert_eq!(views(&frame, "winner"), json!(["ch0/near", "ch1/far"]));
}

#[test]
fn the_largest_influences_do_not_overflow() {
    let mut game = playing(&[DUO]);
    game.rank("ch0/near", i32::MAX);
    influence(&mut game, "one", None, i32::MAX);
    assert_eq!(influence(&mut game, "two", None, i32::MAX)[0], "ch0/far");
}

#[test]
fn a_zone_influences_the_channel_whose_target_is_in_it_in_that_same_step() {
    let mut game = playing(&[DUO, PIT]);
    assert_eq!(views(&walk(&mut game, "p2", [0, 0, -7]), "winner"), json!(["ch0/near", "ch1/near"]));
    assert_eq!(views(&walk(&mut game, "p2", [0, 0, -9]), "winner"), json!(["ch0/near", "ch1/far"]));
    let frame = game.after("remove_target", json!({ "name": "p2" }));
    assert_eq!(views(&frame, "winner"), json!(["ch0/near", "ch1/near"]));
}

#[test]
fn a_zone_that_lists_targets_ignores_the_others() {
    let mut game = playing(&[DUO, PIT, "targets = ['p1']"]);
    walk(&mut game, "p2", [0, 0, -10]);
    assert_eq!(views(&walk(&mut game, "p1", [0, 0, -10]), "winner"), json!(["ch0/far", "ch1/near"]));
}

#[test]
fn an_edit_to_a_zone_applies_to_whoever_stands_there() {
    let mut game = playing(&[DUO, PIT]);
    assert_eq!(game.edit("[0, 0, -10]", "[0, 0, 1]")["views"][0]["winner"], "ch0/far");
    assert_eq!(game.edit("amount = 6", "amount = 4")["views"][0]["winner"], "ch0/near");
}

#[test]
fn a_zone_that_was_left_between_two_steps_has_no_hold() {
    let mut game = playing(&[DUO, PIT]);
    game.call("warp_target", json!({ "name": "p1", "position": [0, 0, -10] }));
    game.call("begin_load_stage", json!({}));
    game.call("load_stage_complete", json!({}));
    let frame = game.after("warp_target", json!({ "name": "p1", "position": [0, 0, 0] }));
    assert_eq!(frame["views"][0]["winner"], "ch0/near");
}

#[test]
fn a_group_stands_at_its_weighted_centre_and_reaches_its_furthest_member() {
    let mut game = playing(&[DUO, PARTY]);
    game.call("set_channel_target", json!({ "target": "party" }));
    assert_near(position(&game.step(0.1), 0), [75.0, 0.0, 5.0], 1e-9);
    assert_eq!(game.describe("world/party")["radius"], 75.5);
    assert_near(position(&walk(&mut game, "p1", [60, 0, 0]), 0), [90.0, 0.0, 5.0], 1e-9);
}

#[test]
fn calls_edit_a_group_and_an_empty_one_holds_the_view() {
    let mut game = playing(&[&DUO.replace("target = \"p1\"", "target = \"party\""), PARTY]);
    let mut x_after = |method, params| {
        game.call(method, params);
        position(&game.step(0.1), 0).x
    };
    assert_eq!(x_after("add_group_member", json!({ "group": "party", "target": "p1", "weight": 9 })), 25.0);
    assert_eq!(x_after("remove_group_member", json!({ "group": "party", "target": "p1" })), 100.0);
    assert_eq!(x_after("set_group", json!({ "name": "party", "members": [] })), 100.0);
    assert_eq!(x_after("set_group", json!({ "name": "party", "members": ["p1", "p2", "late"] })), 50.0);
    assert_eq!(x_after("remove_target", json!({ "name": "p2" })), 0.0);
    assert_eq!(x_after("set_target", json!({ "name": "late", "position": [8, 0, 0] })), 4.0);
}

#[test]
fn a_group_may_hold_a_group_but_never_itself() {
    let mut game = playing(&[DUO, PARTY]);
    game.after("set_group", json!({ "name": "all", "members": ["party", "p1"] }));
    walk(&mut game, "p2", [200, 0, 0]);
    assert_near(vector(&game.describe("world/all")["position"]), [75.0, 0.0, 0.0], 1e-9);
    assert!(
        game.refused("add_group_member", json!({ "group": "party", "target": "all" })).contains("each other")
    );
    assert!(game.refused("set_group", json!({ "name": "p1", "members": [] })).contains("not a group"));
    assert!(game.refused("set_target", json!({ "name": "all", "position": [0, 0, 0] })).contains("group"));
}

#[test]
fn a_zone_answers_to_a_groups_centre() {
    let mut game = playing(&[&DUO.replace("target = \"p1\"", "target = \"party\""), PARTY, PIT]);
    assert_eq!(views(&walk(&mut game, "p1", [-300, 0, -40]), "winner"), json!(["ch0/far", "ch1/near"]));
}

#[test]
fn the_managers_arbiter_serves_every_channel_and_can_fall_back_on_the_standard_one() {
    let mut game =
        playing_with_kit(&[&with_arbiter(DUO, "{ type = 'favourite', props.camera = 'far' }"), FINALE]);
    assert_eq!(views(&game.step(0.0), "winner"), json!(["ch0/far", "ch1/far"]));
    let frame = game.after("disable_camera", json!({ "camera": "ch1/far" }));
    assert_eq!(told(&frame, ""), ["setting_new_cam_on_channel 1 ch1/near"]);
    let frame = game.edit("props.camera = 'far'", "props.camera = 'finale'");
    assert_eq!(told(&frame, "shared_cam"), ["all_channels_activated_shared_cam level/finale"]);
}

#[test]
fn a_channels_arbiter_comes_before_the_managers() {
    let channels = with_channels("[{}, { arbiter = { type = 'favourite', props.camera = 'finale' } }]");
    let config = with_arbiter(&channels, "{ type = 'favourite', props.camera = 'far' }") + FINALE;
    let frame = Project::new(&config).with_kit("sampler").serve(&["--no-watch"]).step(0.0);
    let expected = ["setting_new_cam_on_channel 0 ch0/far", "setting_new_cam_on_channel 1 level/finale"];
    assert_eq!(told(&frame, "new_cam"), expected);
}

#[test]
fn an_arbiter_of_the_whole_judges_again_when_any_channel_changes_or_leaves() {
    let mut game = playing_with_kit(&[&with_arbiter(DUO, "{ type = 'lockstep' }")]);
    assert_eq!(views(&game.rank("ch0/far", 99), "winner"), json!(["ch0/far", "ch1/far"]));
    assert_eq!(views(&game.after("disable_channel", json!({})), "winner"), json!(["ch1/near"]));
}

#[test]
fn an_arbiter_can_choose_by_the_poses_of_standby_cameras() {
    let post = "[rigs.main.cameras.post]\ntype = 'fixed'\nprops.position = [50, 0, 1]";
    let mut game = playing_with_kit(&[&with_arbiter(DUO, "{ type = 'nearest' }"), post]);
    assert_eq!(views(&game.step(0.1), "winner"), json!(["ch0/near", "ch1/near"]));
    walk(&mut game, "p2", [50, 0, 0]);
    assert_eq!(views(&game.step(0.1), "winner"), json!(["ch0/near", "ch1/post"]));
}

#[test]
fn the_standard_rules_serve_while_an_arbiters_kit_is_away() {
    let mut game = playing_with_kit(&[&with_arbiter(DUO, "{ type = 'favourite', props.camera = 'far' }")]);
    assert_eq!(told(&game.rebuild_kit(), "new_cam"), NOTHING);
    std::fs::remove_file(game.project.kit_path("sampler")).unwrap();
    assert_eq!(views(&game.reload(), "winner"), json!(["ch0/near", "ch1/near"]));
    game.project.install("sampler", "sampler");
    assert_eq!(views(&game.reload(), "winner"), json!(["ch0/far", "ch1/far"]));
}

#[test]
fn explain_gives_each_candidates_standing_and_whatever_hides_the_winner() {
    let mut game = playing(&[DUO, FINALE, &PIT.replace("[0, 0, -10]", "[0, 0, 0]")]);
    game.call("disable_camera", json!({ "camera": "level/finale" }));
    game.call("dispatch", json!({ "camera": "ch1/near" }));
    influence(&mut game, "fog", None, -1);

    let why = game.call("explain", json!({}));
    let column = |field| each(&why["candidates"], field);
    assert_eq!(column("camera"), json!(["ch0/far", "ch0/near", "level/finale"]));
    assert_eq!(column("priority"), json!([5, 10, 0]));
    assert_eq!(column("score"), json!([10, 10, 0]));
    assert_eq!(column("enabled"), json!([true, true, false]));
    assert!(column("tie_break")[0].as_u64() > column("tie_break")[1].as_u64());
    assert_eq!(each(&column("influences")[0], "source"), json!(["fog", "world/pit"]));
    assert_eq!([&why["winner"], &why["dispatch"], &why["camera"]], ["ch0/far", "ch1/near", "ch1/near"]);
    assert!(why["reason"].as_str().unwrap().contains("ties with ch0/near at 10"));

    game.after("pick_camera", json!({ "type": "fly" }));
    let why = game.call("explain", json!({}));
    assert_eq!([&why["winner"], &why["pick"], &why["camera"]], ["ch0/far", "ch0/pick", "ch0/pick"]);
}

fn coop() -> Game {
    let mut game = Game::start(Project::new(""), repository().join("configs/coop.toml"), &["--no-watch"]);
    assert_eq!(told(&game.step(0.0), "warning"), NOTHING);
    game
}

#[test]
fn in_coop_the_tower_changes_the_camera_of_p1_alone() {
    let mut game = coop();
    assert_eq!(told(&walk(&mut game, "p2", [-6, 0, -14]), ""), NOTHING);
    game.call("set_input", json!({ "move": [0, 1] }));
    let frames = (0..100).map(|_| game.step(0.1));
    let frame = frames.into_iter().find(|frame| !names(frame).is_empty()).expect("P1 reaches the tower");
    assert_eq!(views(&frame, "camera"), json!(["ch0/overlook", "ch1/orbit", "ch2/above", "ch3/above"]));
    assert_eq!(views(&frame, "blending"), json!([true, false, false, false]));
}

#[test]
fn in_coop_the_finale_takes_over_when_all_four_have_walked_to_the_altar() {
    let mut game = coop();
    let mut collapses = Vec::new();
    for (channel, player) in ["world/p1", "world/p2", "world/p3", "world/p4"].into_iter().enumerate() {
        assert_eq!(views(&game.step(0.0), "visible"), json!([true, true, true, true]));
        game.call("set_input", json!({ "channel": channel, "move": [0, 1] }));
        let arrived = (0..300).any(|_| {
            collapses.extend(told(&game.step(0.1), "shared_cam"));
            vector(&game.describe(player)["position"]).z < -34.0
        });
        assert!(arrived, "{player} never reaches the altar");
        game.call("set_input", json!({ "channel": channel, "move": [0, 0] }));
    }
    assert_eq!(collapses, ["all_channels_activated_shared_cam level/finale"]);

    let frame = game.steps(0.1, 200);
    assert_eq!(views(&frame, "visible"), json!([true, false, false, false]));
    let centre = vector(&game.describe("world/players")["position"]);
    assert_near(position(&frame, 0), centre + DVec3::new(0.0, 7.0, 13.0), 1e-6);
}
