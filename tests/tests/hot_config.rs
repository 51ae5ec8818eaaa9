//! Editing the config during play, through the real watcher.

use camkit_tests::*;
use std::fs;

const GAME: &str = r#"
[manager]
enable_instanced_channels = false
primary_rig = "near"
target = "p1"
channels = [{ target = "p1" }, { target = "p2", rig = "far" }]

[rigs.near.cameras.eye]
type = "follow"
props = { offset = [0, 2, 5], half_life = 0.3 }

[rigs.far.cameras.eye]
type = "chase"
props = { distance = 12, half_life = 0.4 }

[level.cores.main]

[level.cameras.lobby]
type = "fixed"
priority = -1
props = { position = [9, 9, 9] }

[world.targets]
p1 = { mover = { type = "walk" } }
p2 = { mover = { type = "walk" } }
"#;

fn tier_three() -> String {
    GAME.replace("channels = false", "channels = true")
}

fn walk_both(game: &mut Game) {
    game.step(0.0);
    game.call("set_input", json!({ "channel": 0, "move": [0, 1] }));
    game.call("set_input", json!({ "channel": 1, "move": [0.6, 0.5] }));
}

fn fov(frame: &Value) -> f64 {
    frame["views"][0]["fov"].as_f64().unwrap()
}

fn with_fov(fov: u32) -> String {
    format!("manager.primary_rig = 'r'\nrigs.r.cameras.c = {{ type = 'fixed', lens = {{ fov = {fov} }} }}\n")
}

/// Serves `config`, and proves that the watcher is running and idle by way of one edit to `real`.
fn watching(project: Project, config: &str, real: &str) -> Game {
    let mut game = Game::start(project, config, &[]);
    game.step(0.0);
    game.project.write(real, with_fov(31));
    assert_eq!(fov(&game.wait_for("config_reloaded")), 31.0);
    game
}

#[test]
fn edits_take_a_game_from_tier_one_to_three_to_two() {
    let mut game = Project::new(GAME).serve(&[]);
    game.call("set_input", json!({ "move": [0, 1] }));
    let before = game.steps(1.0 / 60.0, 30);
    assert_eq!((&before["tier"], before["views"].as_array().unwrap().len()), (&json!(1), 1));

    game.project.edit("channels = false", "channels = true");
    let frame = game.wait_for("config_reloaded");
    assert_eq!(frame["tier"], 3);
    assert_eq!(
        names(&frame),
        ["stamped", "channel_spawned", "setting_new_cam_on_channel", "config_reloaded"]
    );
    assert_eq!(events(&frame, "channel_spawned")[0]["channel"], 1, "only the difference spawns");
    assert_eq!(position(&frame, 0), position(&before, 0));
    assert_eq!(frame["views"][1]["type"], "chase");

    game.project.write("camkit.toml", GAME.replace("primary_rig = \"near\"", ""));
    let frame = game.wait_for("config_reloaded");
    assert_eq!(frame["tier"], 2);
    assert_eq!(events(&frame, "channel_despawned").len(), 2);
    assert_eq!(events(&frame, "setting_new_cam")[0]["camera"], "level/lobby");
    assert_eq!((&frame["views"][0]["core"], position(&frame, 0)), (&json!("level/main"), DVec3::splat(9.0)));
    assert!(game.log().contains("from tier 1 to tier 3"), "{}", game.log());
}

#[test]
fn a_prop_edit_restamps_its_rig_and_glides_to_the_new_value() {
    let mut game = Project::new(&tier_three()).serve(&[]);
    game.step(0.0);
    game.project.edit("offset = [0, 2, 5]", "offset = [0, 2, 9]");
    let frame = game.wait_for("config_reloaded");
    assert_eq!(frame["events"][0], json!({ "event": "stamped", "entity": "ch0", "channel": 0, "token": 2 }));
    assert_eq!(names(&frame), ["stamped", "config_reloaded"]);
    assert_near(position(&frame, 0), [0.0, 2.0, 5.0], 1e-12);
    assert_near(position(&game.step(0.3), 0), [0.0, 2.0, 7.0], 1e-12);
    assert!(
        game.log().contains("rigs.near.cameras.eye.props.offset went from [0,2,5] to [0,2,9]"),
        "{}",
        game.log()
    );
}

#[test]
fn a_channel_that_edits_do_not_touch_gives_the_same_frames() {
    let (mut edited, mut control) = (Project::new(&tier_three()).serve(&[]), Game::new(&tier_three()));
    walk_both(&mut edited);
    walk_both(&mut control);
    let edits = [
        ("half_life = 0.3", "half_life = 0.05"),
        ("type = \"follow\"\nprops = { offset = [0, 2, 5],", "type = \"default\"\nprops = {"),
        ("p1 = { mover", "p1 = { position = [50, 0, 0], mover"),
        ("{ target = \"p1\" }", "{ target = \"p1\", rig = \"far\" }"),
    ];
    for (from, to) in edits {
        edited.project.edit(from, to);
        edited.wait_for("config_reloaded");
        for _ in 0..20 {
            assert_eq!(
                edited.step(1.0 / 60.0)["views"][1],
                control.step(1.0 / 60.0)["views"][1],
                "after {to}"
            );
        }
    }
    assert_eq!(edited.describe("ch1")["token"], 1);
    assert_eq!(edited.describe("ch0")["rig"], "far");
}

#[test]
fn the_channel_count_applies_during_play() {
    let mut game = Project::new(&tier_three()).serve(&[]);
    game.step(0.0);
    game.project.edit("[manager]", "[manager]\nactive_channel_count = 1");
    assert_eq!(names(&game.wait_for("config_reloaded")), ["channel_despawned", "config_reloaded"]);
    game.project.edit("count = 1", "count = 2");
    assert_eq!(events(&game.wait_for("config_reloaded"), "stamped")[0]["token"], 2);
}

#[test]
fn what_calls_set_stays_unless_the_edit_changed_that_value() {
    let mut game = Game::new(GAME);
    game.call("set_priority", json!({ "camera": "ch0/eye", "priority": 7 }));
    game.call("set_props", json!({ "camera": "ch0/eye", "props": { "offset": [1, 1, 1], "half_life": 2 } }));
    game.edit("half_life = 0.3", "half_life = 0.5");
    let camera = game.describe("ch0/eye");
    assert_eq!(
        (&camera["priority"], &camera["props"]),
        (&json!(7), &json!({ "offset": [1, 1, 1], "half_life": 0.5 }))
    );
}

#[test]
fn a_bad_edit_is_reported_once_and_the_last_good_config_goes_on() {
    let mut game = Project::new(GAME).serve(&[]);
    let before = game.steps(0.0, 2);
    game.project
        .write("camkit.toml", GAME.replace("half_life = 0.3", "halflife = 0.3").replace("= false", "= true"));
    let frame = game.wait_for("reload_failed");
    let message = frame["events"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("camkit.toml:10:") && message.contains("Did you mean `half_life`?"),
        "{message}"
    );
    assert_eq!((&frame["tier"], &frame["views"]), (&before["tier"], &before["views"]));
    assert_eq!(names(&game.reload()), [""; 0]);

    game.project.edit("halflife", "half_life");
    assert_eq!(game.wait_for("config_reloaded")["tier"], 3);
}

#[test]
fn saving_by_rename_is_noticed_every_time() {
    let mut game = watching(Project::new(&with_fov(30)), "camkit.toml", "camkit.toml");
    for wanted in 40..43 {
        game.project.write("camkit.toml.tmp", with_fov(wanted));
        fs::rename(game.project.path("camkit.toml.tmp"), game.project.path("camkit.toml")).unwrap();
        assert_eq!(fov(&game.wait_for("config_reloaded")), f64::from(wanted));
    }
}

#[test]
fn the_last_of_many_saves_wins_and_none_is_read_half_written() {
    let mut game = watching(Project::new(&with_fov(30)), "camkit.toml", "camkit.toml");
    for wanted in 40..=140 {
        game.project.write("camkit.toml", with_fov(wanted));
    }
    loop {
        let frame = game.wait_for("config_reloaded");
        assert!(names(&frame).iter().all(|name| ["stamped", "config_reloaded"].contains(name)), "{frame}");
        if fov(&frame) == 140.0 {
            break;
        }
    }
}

#[test]
fn an_include_is_watched_even_before_it_exists() {
    let mut game = watching(Project::new(&with_fov(30)), "camkit.toml", "camkit.toml");
    game.project.write("camkit.toml", "include = ['rigs/deep/r.toml']");
    assert!(game.wait_for("reload_failed")["events"][0]["message"].as_str().unwrap().contains("r.toml"));
    for wanted in [50, 51] {
        game.project.write("rigs/deep/r.toml", with_fov(wanted));
        assert_eq!(fov(&game.wait_for("config_reloaded")), f64::from(wanted));
    }
}

#[test]
fn a_swapped_folder_is_followed() {
    let project = Project::new("");
    project.write("conf/game.toml", with_fov(30));
    let mut game = watching(project, "conf/game.toml", "conf/game.toml");
    game.project.write("next/game.toml", with_fov(60));
    fs::rename(game.project.path("conf"), game.project.path("old")).unwrap();
    fs::rename(game.project.path("next"), game.project.path("conf")).unwrap();
    assert_eq!(fov(&game.wait_for("config_reloaded")), 60.0);
    game.project.write("conf/game.toml", with_fov(61));
    assert_eq!(fov(&game.wait_for("config_reloaded")), 61.0);
}

/// Wine makes no symlinks, and Windows does only for some users.
#[cfg(unix)]
#[test]
fn a_symlink_is_followed_to_its_file_and_when_it_is_pointed_elsewhere() {
    use std::os::unix::fs::symlink;
    let project = Project::new("");
    project.write("real/a.toml", with_fov(30));
    project.write("other/b.toml", with_fov(80));
    symlink("real/a.toml", project.path("link.toml")).unwrap();
    let mut game = watching(project, "link.toml", "real/a.toml");

    symlink("other/b.toml", game.project.path("link.new")).unwrap();
    fs::rename(game.project.path("link.new"), game.project.path("link.toml")).unwrap();
    assert_eq!(fov(&game.wait_for("config_reloaded")), 80.0);
    game.project.write("other/b.toml", with_fov(81));
    assert_eq!(fov(&game.wait_for("config_reloaded")), 81.0);

    game.project.remove_folder("other");
    game.wait_for("reload_failed");
    game.project.write("other/b.toml", with_fov(82));
    assert_eq!(fov(&game.wait_for("config_reloaded")), 82.0);
}

#[test]
fn a_deleted_config_leaves_the_game_running() {
    let mut game = watching(Project::new(&with_fov(30)), "camkit.toml", "camkit.toml");
    fs::remove_file(game.project.path("camkit.toml")).unwrap();
    assert_eq!(fov(&game.wait_for("reload_failed")), 31.0);
    game.project.write("camkit.toml", with_fov(32));
    assert_eq!(fov(&game.wait_for("config_reloaded")), 32.0);
}
