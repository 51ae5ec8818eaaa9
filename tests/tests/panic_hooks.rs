//! A kit leaves a game's panic hook as it found it. `tests/kits/hooked_game.rs` is the game, and makes the checks.

// These look into processes in ways that macOS lacks.
#![cfg(not(target_os = "macos"))]

use camkit_tests::{cc, printed, repository, rustc};
use std::process::Command;

fn play(own_std: bool) {
    // MinGW's `dlltool` fails in a folder with a space in its name, as a project's has.
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let build = |source: &str, kind: &str, output: &str| {
        let mut rustc = rustc(&["camkit-api@1.", "libloading@0.9.", "serde@1."]);
        rustc.envs(["VERSION", "LICENSE", "DESCRIPTION"].map(|key| (format!("CARGO_PKG_{key}"), "")));
        rustc.args((!own_std).then_some("-Cprefer-dynamic")).args([
            "-Cstrip=debuginfo",
            "--crate-type",
            kind,
        ]);
        rustc.arg(repository().join("tests/kits").join(source)).arg("-o").arg(path(output));
        printed(rustc.output().unwrap());
    };
    build("hooked_game.rs", "bin", "game.exe");
    build("touchy.rs", "cdylib", "old.so");
    std::fs::copy(path("old.so"), path("new.so")).unwrap();

    let std_folder = printed(rustc(&[]).arg("--print=target-libdir").output().unwrap());
    // Windows looks for a DLL beside the program.
    let files = std::fs::read_dir(std_folder.trim()).unwrap().flatten();
    for dll in files.filter(|file| file.path().extension().is_some_and(|kind| kind == "dll")) {
        std::fs::copy(dll.path(), folder.path().join(dll.file_name())).unwrap();
    }
    if cfg!(all(windows, target_env = "gnu")) {
        let unwinder = printed(cc().arg("-print-file-name=libgcc_s_seh-1.dll").output().unwrap());
        std::fs::copy(unwinder.trim(), path("libgcc_s_seh-1.dll")).unwrap();
    }

    let mut game = Command::new(path("game.exe"));
    game.arg(own_std.to_string()).args([path("old.so"), path("new.so")]);
    let output = game.env("LD_LIBRARY_PATH", std_folder.trim()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_kit_with_its_own_std_has_a_hook_until_its_last_close() {
    play(true);
}

#[test]
fn a_kit_that_shares_std_with_the_game_never_touches_the_hook() {
    play(false);
}
