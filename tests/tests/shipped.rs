//! A game that is built without camkit's features. These build it from nothing, so they are run only when asked for.

use camkit_tests::{Project, Value, cc, compile_kit_to_link, printed, repository};
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Once;

/// Runs Cargo on `tests/shipped`, with the workspace's versions, and returns what it printed.
fn cargo(args: &[&str]) -> String {
    static LOCK: Once = Once::new();
    let folder = repository().join("tests/shipped");
    LOCK.call_once(|| {
        fs::copy(repository().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    });
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(args).current_dir(&folder).env("CARGO_TARGET_DIR", repository().join("target/shipped"));
    let output = cargo.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(!said.contains("warning"), "{said}");
    printed(output)
}

#[track_caller]
fn assert_lacks(features: &str, unwanted: &[&str]) {
    let tree = cargo(&["tree", "--edges", "normal", "--prefix", "none", "--features", features]);
    let crates: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"camkit-core"), "{tree}");
    unwanted.iter().for_each(|name| assert!(!crates.contains(name), "{name} is pulled in:\n{tree}"));
}

#[test]
#[ignore = "it resolves a second workspace"]
fn no_feature_pulls_in_a_window_a_command_line_or_an_async_runtime() {
    assert_lacks(
        "camkit/default",
        &["eframe", "winit", "glow", "clap", "tokio", "async-std", "smol", "rayon"],
    );
}

#[test]
#[ignore = "it resolves a second workspace"]
fn a_shipped_game_has_no_crate_that_watches_loads_or_listens() {
    assert_lacks("", &["notify", "libloading", "abi_stable", "object", "interprocess"]);
}

#[test]
#[ignore = "it builds a game from nothing"]
fn linked_kits_give_the_frames_of_loaded_ones_in_a_game_that_cannot_start_a_thread() {
    let frame: Value = serde_json::from_str(&cargo(&["run", "--quiet"])).unwrap();
    let config = fs::read_to_string(repository().join("tests/shipped/camkit.toml")).unwrap();
    let mut loaded = Project::new(&config).with_kit("camkit_ride").with_kit("camkit_cinema").serve(&[]);
    assert_eq!(frame["views"], loaded.steps(1.0 / 60.0, 120)["views"]);
    assert_eq!([&frame["views"][0]["type"], &frame["views"][1]["type"]], ["ride", "two_shot"]);

    assert_cannot_start_load_or_listen(&repository().join("target/shipped/debug/shipped"));
}

#[test]
#[ignore = "it builds the C library from nothing"]
fn a_c_game_links_its_kits_in_with_a_library_that_can_load_none() {
    let manifest = repository().join("host/c/library/Cargo.toml");
    let lean = ["build", "--no-default-features", "--example=camkit_host", "--locked", "--manifest-path"];
    let profile = ["--config=profile.dev.debug=false", "--config=profile.dev.incremental=false"];
    cargo(&[&lean[..], &[manifest.to_str().unwrap()], &profile].concat());
    let library = repository().join("target/shipped/debug/examples/libcamkit_host.so");
    assert_cannot_start_load_or_listen(&library);

    let project = Project::new("");
    let kits =
        [("kits/telephoto/telephoto.c", "telephoto_kit"), ("host/cli/src/kit/templates/kit.c", "drone_kit")];
    let mut cc = cc();
    cc.args(["-DLEAN", "-Ihost/c/include", "-Ikit-api/include", "tests/c/linked.c"])
        .current_dir(repository());
    cc.args(kits.map(|(source, entry)| compile_kit_to_link(&project, source, entry))).arg(&library);
    printed(cc.args(["-lm", "-o"]).arg(project.path("game")).output().unwrap());
    let mut game = Command::new(project.path("game"));
    printed(
        game.env("LD_LIBRARY_PATH", library.parent().unwrap())
            .current_dir(project.path(""))
            .output()
            .unwrap(),
    );
}

#[track_caller]
fn assert_cannot_start_load_or_listen(game: &Path) {
    let imports = printed(Command::new("nm").args(["-D", "--undefined-only"]).arg(game).output().unwrap());
    let imports = |function| imports.split([' ', '@', '\n']).any(|word| word == function);
    assert!(imports("malloc"));
    for function in ["pthread_create", "dlopen", "inotify_init1", "socket", "fork", "posix_spawnp"] {
        assert!(!imports(function), "it can call {function}");
    }
}
