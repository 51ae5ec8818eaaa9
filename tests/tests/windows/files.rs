//! Locks, and the forms that a path can take.

use crate::{NOTHING, READING, TRAILED, faulty, hold, trailed};
use camkit_tests::*;
use std::fs;
use std::io::Write;

#[test]
fn a_config_or_a_kit_that_is_still_locked_applies_once_it_is_let_go_though_no_event_says_so() {
    let mut game = trailed("").serve(&[]);
    game.step(0.0);
    let saves = [
        ("camkit.toml", TRAILED.replace("40", "50").into_bytes(), "reload_failed", "config_reloaded"),
        ("kits/faulty.dll", faulty(&["-g"]), "kit_rejected", "kit_reloaded"),
    ];
    for (file, contents, refused, applied) in saves {
        let mut held = hold(game.project.path(file), NOTHING);
        held.write_all(&contents).unwrap();
        held.sync_all().unwrap();
        let frame = game.wait_for(refused);
        assert!(frame["events"].to_string().contains("os error 32"), "{frame}");
        assert_eq!(frame["views"][0]["type"], "trailer");
        drop(held);
        assert_eq!(game.wait_for(applied)["views"][0]["fov"], 50.0);
    }
}

#[test]
fn a_save_that_a_lock_keeps_out_is_refused_and_can_be_made_again() {
    let mut game = trailed("").serve(&["--no-watch"]);
    game.call("set_props", json!({ "camera": "ch0/c", "props": { "height": 7 } }));
    let held = hold(game.project.path("camkit.toml"), READING);
    assert!(game.refused("save_props", json!({ "camera": "ch0/c" })).contains("cannot write camkit.toml"));
    drop(held);
    assert_eq!(fs::read_to_string(game.project.path("camkit.toml")).unwrap(), TRAILED);
    game.call("save_props", json!({ "camera": "ch0/c" }));
    assert!(fs::read_to_string(game.project.path("camkit.toml")).unwrap().contains("height = 7"));
    assert_eq!(game.project.list(""), ["camkit.toml", "kits", "log.txt"]);
}

#[test]
fn names_in_another_case_are_the_same_files_and_are_watched() {
    let project = trailed("");
    project.write("Rigs/Eye.toml", TRAILED);
    project.write(
        "camkit.toml",
        "include = ['rigs/eye.toml', 'RIGS\\EYE.TOML']\nkits.folders = ['KITS', 'Kits']",
    );
    let mut game = Game::start(project, "CAMKIT.TOML", &[]);
    assert_eq!(events(&game.step(0.0), "kit_loaded").len(), 1);
    for fov in [50, 60] {
        game.project.write("Rigs/Eye.toml", TRAILED.replace("40", &fov.to_string()));
        assert_eq!(game.wait_for("config_reloaded")["views"][0]["fov"], f64::from(fov));
    }
    game.project.edit("kits.folders", "level.cameras.tower = { priority = -1 }\nkits.folders");
    game.wait_for("config_reloaded");
    game.project.write("kits/SAMPLER.DLL", fs::read(library("sampler")).unwrap());
    assert_eq!(names(&game.wait_for("kit_loaded")), ["kit_loaded"]);
}

#[test]
fn the_kit_commands_and_a_socket_take_a_name_in_any_case() {
    let project = Project::new("");
    project.write("kits/FAULTY.DLL", faulty(&["-DKIT=\"other\""]));
    project.write("new.dll", faulty(&[]));
    assert!(complaint(project.run(&["kit", "install", "new.dll"])).contains("holds another kit, `other`"));
    printed(project.run(&["kit", "remove", "faulty.dll"]));
    assert_eq!(project.list("kits"), [""; 0]);

    let _game = project.play(&["--socket", "My.Sock"]);
    printed(project.run(&["call", "dump", "--socket", ".\\my.sock"]));
}

#[test]
fn messages_show_paths_as_people_write_them() {
    let project = Project::new("include = ['rigs/eye.toml']");
    project.write("rigs/eye.toml", "level.cameras.c.type = 'nonesuch'");
    project.write("kits/junk.dll", "");
    project.write("elsewhere/README", "");
    let verbatim = project.path("camkit.toml").canonicalize().unwrap();
    let mut check = project.command(&["check", verbatim.to_str().unwrap()]);
    let said = complaint(check.output().unwrap());
    assert!(said.contains(r"--> rigs\eye.toml:1") && said.contains(r"refused kits\junk.dll"), "{said}");
    let said = complaint(check.current_dir(project.path("elsewhere")).output().unwrap());
    assert!(said.contains(r":\") && said.contains(r"\rigs\eye.toml:1") && !said.contains(r"\\?\"), "{said}");

    printed(project.run(&["kit", "new", "kite", "--lang", "c"]));
    let built = printed(project.run(&["kit", "build", "kite"]));
    assert!(built[1..].starts_with(r":\") && built.ends_with("\\kite\\build\\kite.dll\n"), "{built}");
}

#[test]
fn no_scratch_file_outlives_the_next_run() {
    for settings in ["", "kits.isolate = true", "kits.unload = true"] {
        let project = trailed(settings);
        let mut command = project.command_with_tmp(&["serve", "camkit.toml", "--no-watch"]);
        let mut game = Game::spawn(project, &mut command);
        for level in ["-O0", "-O2", "-O3"] {
            game.project.write("kits/faulty.dll", faulty(&[level]));
            game.reload();
        }
        assert!(game.finish());
        // Only code that stays loaded to the end keeps its file.
        assert_eq!(game.project.list("tmp").is_empty(), !settings.is_empty(), "{settings}");
        game.project.write("other/empty.toml", "");
        printed(game.project.command_with_tmp(&["check", "other/empty.toml"]).output().unwrap());
        assert_eq!(game.project.list("tmp"), [""; 0]);
    }
}
