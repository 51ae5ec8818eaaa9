//! `[watch] poll`, for folders that send no events.

use camkit_tests::*;
use std::fs;

const POLLING: &str = "watch = { poll = true, interval = 0.02 }\n";
const RIDE: &str = r#"
manager = { primary_rig = "r", target = "rider" }
rigs.r.cameras.c.type = "ride"
world.tracks.hill.points = [[0, 0, 0], [0, -50, -300]]
world.targets.rider.track.name = "hill"
"#;

/// Writes a file through another name for it, in a folder that nobody watches. Like a change that another machine
/// makes on a share, that raises no event where the file is.
fn write_unannounced(project: &Project, file: &str, contents: impl AsRef<[u8]>) {
    // It stays, since its going might raise one.
    let twin = project.path("twins/deep").join(file.replace(['/', '\\'], "-"));
    fs::hard_link(project.path(file), &twin).ok();
    fs::write(twin, contents).unwrap();
}

fn project(settings: &str) -> Project {
    let project = Project::new(&format!("{settings}{RIDE}")).with_kit("camkit_ride");
    fs::create_dir_all(project.path("twins/deep")).unwrap();
    project
}

#[track_caller]
fn await_lens(game: &mut Game, key: &str, value: f64) {
    wait_until(&format!("the {key} is {value}"), || game.step(0.0)["views"][0][key] == value);
}

/// Saves several times, so that the watcher's first look cannot be what finds them all.
fn assert_sees_saves(game: &mut Game) {
    for far in [100.0, 200.0, 300.0] {
        write_unannounced(
            &game.project,
            "camkit.toml",
            format!("{POLLING}{RIDE}rigs.r.cameras.c.lens.far = {far}"),
        );
        await_lens(game, "far", far);
    }
}

#[test]
fn a_save_and_a_build_that_raise_no_event_are_seen() {
    let mut game = project(POLLING).serve(&[]);
    assert_sees_saves(&mut game);
    for (build, fov) in [("ride_wide", 70.0), ("camkit_ride", 52.0)] {
        write_unannounced(
            &game.project,
            &native("kits/libcamkit_ride.so"),
            fs::read(library(build)).unwrap(),
        );
        await_lens(&mut game, "fov", fov);
    }
}

#[test]
fn a_reload_call_switches_it_on_where_the_edit_that_asks_for_it_raises_no_event() {
    let mut game = project("").serve(&[]);
    game.step(0.0);
    game.project.edit("-300", "-301");
    game.wait_for("config_reloaded");
    write_unannounced(&game.project, "camkit.toml", format!("{POLLING}{RIDE}"));
    game.reload();
    assert_sees_saves(&mut game);

    game.project.edit(POLLING, "");
    game.wait_for("config_reloaded");
    game.project.edit("far = 300", "far = 400");
    await_lens(&mut game, "far", 400.0);
}

#[test]
fn a_kit_folder_may_come_and_go() {
    let mut game = Project::new(&format!("{POLLING}kits.folders = ['build/out']")).serve(&[]);
    for _ in 0..2 {
        game.project.write(native("build/out/libride.so"), fs::read(library("camkit_ride")).unwrap());
        game.wait_for("kit_loaded");
        game.project.remove_folder("build");
        game.wait_for("kit_removed");
    }
}

#[test]
fn play_builds_a_kit_whose_source_is_saved_with_no_event() {
    let project = project("");
    printed(project.run(&["kit", "new", "kite", "--lang", "c"]));
    let [config, source] =
        ["kite/camkit.toml", "kite/kit.c"].map(|file| fs::read_to_string(project.path(file)).unwrap());
    project.write("kite/camkit.toml", format!("{POLLING}{config}"));
    let game = Playing::start(
        &project,
        &mut project.command(&["play", "kite/camkit.toml", "--headless", "--build", "kite"]),
    );
    write_unannounced(&project, "kite/kit.c", source.replace("LENS(55", "LENS(80"));
    wait_until("the new build plays", || game.call("frame", json!({}))["views"][0]["fov"] == 80.0);
}

#[test]
fn an_interval_out_of_range_is_an_error_at_its_line() {
    let said = complaint(Project::new("[watch]\npoll = true\ninterval = 0").run(&["check", "camkit.toml"]));
    assert!(said.contains("camkit.toml:3") && said.contains("from 0.01 to 60 seconds"), "{said}");
}
