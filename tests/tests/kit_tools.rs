//! `camkit kit`, C kits, and `play --build`.

#[cfg(target_os = "linux")]
#[path = "kit_tools/debuggers.rs"]
mod debuggers;

use camkit_tests::*;
use std::fs;
use std::path::Path;

const FOLLOWING: &str =
    "manager = { primary_rig = 'r', target = 'p' }\nworld.targets.p.mover.type = 'walk'\n";

fn faulty(project: &Project, file: &str, flags: &[&str]) {
    project.write(file, compile_c("tests/kits/faulty.c", flags));
}

/// The checks that a library fails.
fn failures(project: &Project, library: &Path) -> Vec<String> {
    let output = project.run(&["kit", "check", "--json", library.to_str().unwrap()]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let checks = report["checks"].as_array().unwrap();
    assert!(checks.iter().all(|check| check["reason"] != ""), "{report}");
    let failed: Vec<_> = checks.iter().filter(|check| check["verdict"] == "fail").collect();
    assert_eq!(
        (output.status.code(), &report["passed"]),
        (Some(i32::from(!failed.is_empty())), &json!(failed.is_empty()))
    );
    eprintln!("{}: {failed:?}", library.display());
    failed.iter().map(|check| check["check"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_kit_in_the_repository_passes_its_check() {
    let project = Project::new("").with_every_kit();
    let libraries: Vec<_> =
        fs::read_dir(project.path("kits")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(libraries.len() >= 2);
    for library in libraries {
        assert_eq!(failures(&project, &library), [""; 0]);
    }
}

#[test]
fn each_check_fails_the_kit_that_has_its_fault_and_no_other_check_does() {
    let project = Project::new("");
    faulty(&project, "sound.so", &[]);
    assert_eq!(failures(&project, Path::new("sound.so")), [""; 0]);
    let checks = [
        "layout",
        "props",
        "instances",
        "focus",
        "frame_rate",
        "pause",
        "long_step",
        "warp",
        "missing_target",
        "state",
        "bad_state",
        "speed",
    ];
    for check in checks {
        faulty(
            &project,
            "faulty.so",
            &[&format!("-D{}", check.to_uppercase().replace("PROPS", "PROPS_FAULT"))],
        );
        assert_eq!(failures(&project, Path::new("faulty.so")), [check]);
    }
}

#[test]
fn a_camera_that_needs_more_than_its_target_passes_and_is_still_held_to_each_check() {
    let project = Project::new("");
    project.write("sound.so", compile_c("tests/kits/lock_on.c", &[]));
    assert_eq!(failures(&project, Path::new("sound.so")), [""; 0]);
    project.write("askew.so", compile_c("tests/kits/lock_on.c", &["-DASKEW=100"]));
    assert_eq!(failures(&project, Path::new("askew.so")), ["focus"; 4]);
}

#[test]
fn a_kit_that_casts_and_reads_values_is_tried_among_colliders_and_with_them() {
    let project = Project::new("");
    assert_eq!(failures(&project, library("feeler")), [""; 0]);
    let faults: [(&str, &[&str]); 7] = [
        ("-DSOUND", &[]),
        // The config's roof has no id, and the hero starts a cast inside the game's wall.
        ("-DON_HIT=if (!met.has_id) top.y = NAN", &["colliders"]),
        ("-DON_HIT=if (met.id == UINT64_MAX) top.y /= met.hit.distance", &["colliders"]),
        ("-DON_HIT=camera->lift += scene->dt", &["state"]),
        ("-DON_HIT=camera->lift += scene->dt == 0", &["pause", "state"]),
        (r#"-DFIRST=top.y += 1 / (1 + camkit_value(scene, jobs + job, "zoom", 0))"#, &["values"]),
        (
            r#"-DFIRST=if (!camkit_is_drawing(scene) && !camkit_cast(scene, job, at, (CamkitVec3){at.x, at.y - 1, at.z}, 0, &met)) return "no ground""#,
            &["frame_rate"],
        ),
    ];
    for (fault, failed) in faults {
        project.write("feeler.so", compile_c("tests/kits/feeler.c", &[fault]));
        assert_eq!(failures(&project, Path::new("feeler.so")), failed, "{fault}");
    }

    let report = printed(project.run(&["kit", "check", library("feeler").to_str().unwrap()]));
    assert!(report.contains("pass  colliders") && report.contains("it reads no values"), "{report}");
}

#[test]
fn a_crash_in_a_check_is_a_verdict_with_its_reason() {
    let project = Project::new("");
    faulty(&project, "faulty.so", &["-DMISSING_TARGET"]);
    let report = String::from_utf8(project.run(&["kit", "check", "faulty.so"]).stdout).unwrap();
    assert!(
        report.lines().any(|line| line.contains("FAIL  missing_target") && line.contains("crashed")),
        "{report}"
    );
    assert!(report.contains("camera trailer") && report.contains("pass  speed"), "{report}");
}

#[test]
fn a_running_game_picks_up_what_is_installed_and_loses_what_is_removed() {
    let mut game = Project::new(&format!("{FOLLOWING}rigs.r.cameras.c = {{}}")).serve(&[]);
    faulty(&game.project, "download.bin", &[]);
    assert!(
        printed(game.project.run(&["kit", "install", "download.bin"]))
            .contains(&format!("faulty 2.1 as {}", native("kits/libfaulty.so")))
    );
    assert!(!names(&game.wait_for("kit_loaded")).contains(&"kit_rejected"));

    // A new version replaces the old one, whatever that file is called by then.
    fs::rename(game.project.kit_path("faulty"), game.project.kit_path("mine")).unwrap();
    faulty(&game.project, "download.bin", &["-O0"]);
    assert!(
        printed(game.project.run(&["kit", "install", "download.bin"])).contains(&native("kits/libmine.so"))
    );
    game.wait_for("kit_reloaded");

    let installed = fs::read(game.project.kit_path("mine")).unwrap();
    faulty(&game.project, "download.bin", &["-DFOCUS"]);
    assert!(complaint(game.project.run(&["kit", "install", "download.bin"])).contains("FAIL  focus"));
    assert!(fs::read(game.project.kit_path("mine")).unwrap() == installed);
    assert_eq!(fs::read_dir(game.project.path("kits")).unwrap().count(), 1);

    printed(game.project.run(&["kit", "remove", "faulty"]));
    game.wait_for("kit_removed");
    assert!(complaint(game.project.run(&["kit", "remove", "faulty"])).contains("no kit `faulty`"));
}

#[test]
fn install_never_writes_over_another_kit_or_outside_the_folder() {
    let project = Project::new("");
    faulty(&project, &native("kits/libfaulty.so"), &["-DKIT=\"other\""]);
    faulty(&project, "new.so", &[]);
    assert!(complaint(project.run(&["kit", "install", "new.so"])).contains("holds another kit, `other`"));
    faulty(&project, "new.so", &["-DKIT=\"../../escape\""]);
    assert!(complaint(project.run(&["kit", "install", "new.so"])).contains("a kit's name"));
    assert_eq!(fs::read_dir(project.path("kits")).unwrap().count(), 1);
}

#[test]
fn list_shows_what_each_kit_registers_and_why_any_is_refused() {
    let project = Project::new("").with_kit("camkit_ride").with_kit("ride_wide");
    project.write(project.kit_path("junk"), "");
    let list = printed(project.run(&["kit", "list"]));
    for expected in [
        concat!("ride ", env!("CARGO_PKG_VERSION"), " (MIT OR Apache-2.0)"),
        "  mover sled: Slides",
        &format!("{} is refused: the file is empty", native("libjunk.so")),
        "already comes from",
    ] {
        assert!(list.contains(expected), "{expected} is not in {list}");
    }
    printed(project.run(&["kit", "remove", &native("libjunk.so")]));
    let list: Value = serde_json::from_str(&printed(project.run(&["kit", "list", "--json"]))).unwrap();
    assert_eq!((&list[0]["registrations"][0]["name"], &list[0]["refused"]), (&json!("ride"), &Value::Null));
    assert_eq!(list.as_array().unwrap().len(), 2);
}

#[test]
fn the_c_camera_zooms_to_frame_its_target_and_its_state_survives_a_reload() {
    let config = format!(
        "{FOLLOWING}rigs.r.cameras.c = {{ type = 'telephoto', props = {{ position = [0, 0, 45], aim_height = 0 }} }}"
    );
    let [mut game, mut control] =
        [(); 2].map(|()| Project::new(&config).with_every_kit().serve(&["--no-watch"]));
    for game in [&mut game, &mut control] {
        let fov = game.step(0.0)["views"][0]["fov"].as_f64().unwrap();
        assert!((fov - 2.0 * (4.5f64 / 45.0).atan().to_degrees()).abs() < 1e-12);
        game.call("set_input", json!({ "move": [1, 0] }));
        game.steps(0.1, 5);
    }
    game.project.write(game.project.kit_path("telephoto"), compile_c("kits/telephoto/telephoto.c", &["-g"]));
    assert_eq!(names(&game.reload()), ["kit_reloaded", "stamped"]);
    assert_eq!(game.step(0.01)["views"], control.step(0.01)["views"]);
}

#[test]
fn play_builds_at_each_save_and_shows_errors_while_the_old_code_plays_on() {
    let project = Project::new("");
    printed(project.run(&["kit", "new", "My Kite", "--lang", "c"]));
    assert!(complaint(project.run(&["kit", "new", "My Kite"])).contains("already exists"));
    let game = Playing::start(
        &project,
        &mut project.command(&["play", "My Kite/camkit.toml", "--headless", "--build", "My Kite"]),
    );
    let view = || game.call("frame", json!({}))["views"][0].take();
    wait_until("it plays", || view()["type"] == "my_kite");

    let source = fs::read_to_string(project.path("My Kite/kit.c")).unwrap();
    project.write("My Kite/kit.c", source.replace("LENS(55", "LENS(wide"));
    wait_until("the error is shown", || game.log().contains("wide") && game.log().contains("kit.c:"));
    assert_eq!(view()["fov"], 55.0);
    project.write("My Kite/kit.c", source.replace("goal.z +=", "abort(); goal.z +="));
    wait_until("the crash is rolled back", || game.log().contains("previous build"));
    assert_eq!(view()["type"], "my_kite");
    project.write("My Kite/kit.c", source.replace("LENS(55", "LENS(80"));
    wait_until("the new build plays", || view()["fov"] == 80.0);
}

/// The guide's commands are for a Unix shell.
#[cfg(unix)]
#[test]
#[ignore = "builds a Rust kit and its dependencies from nothing"]
fn the_guides_commands_work() {
    let guide = fs::read_to_string(repository().join("docs/first-kit.md")).unwrap();
    let script: String =
        guide.split("```sh\n").skip(1).filter_map(|block| Some(block.split_once("```")?.0)).collect();
    // The binary stands alone, as an installed one does.
    let project = Project::new("");
    fs::create_dir(project.path("bin")).unwrap();
    fs::copy(camkit().get_program(), project.path("bin/camkit")).unwrap();
    let mut shell = std::process::Command::new("bash");
    shell
        .args(["-euo", "pipefail", "-c", &script])
        .current_dir(project.path(""))
        .env("XDG_RUNTIME_DIR", project.path(""));
    shell
        .env("PATH", format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap()))
        .env_remove("CARGO_TARGET_DIR");
    let output = printed(shell.output().unwrap());
    for expected in ["ch0/eye (kite)", "ch0/eye (drone)", "  camera kite: ", "  camera drone: ", "Removed"] {
        assert!(output.contains(expected), "{expected} is not in {output}");
    }
}
