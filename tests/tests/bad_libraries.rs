//! Files in the kit folder that must not load. Each is refused by name, and the good kit rides on.

// Some of these damage a library in a way that depends on its format.
#![cfg(not(target_os = "macos"))]

use camkit_tests::*;
use std::fs;

const RIDE: &str = r#"
manager = { primary_rig = "r", target = "rider" }
rigs.r.cameras.ride.type = "ride"
world.tracks.hill.points = [[0, 0, 0], [0, -50, -300]]
world.targets.rider = { track = { name = "hill" }, mover = { type = "sled" } }
"#;

/// A kit with no types, in C.
const C_KIT: &str = r#"
#include <stdlib.h>
#include <unistd.h>
static const void *extension(void *context, const char *name) { return 0; }
#ifdef _WIN32
__declspec(dllexport)
#endif
const struct { unsigned major, size; const void *layout; const char *name, *about[3]; void *open, *close, *extension; }
    camkit_kit = { 1, sizeof camkit_kit, 0, "plain", {0}, 0, 0, extension };
"#;

fn compile(source: &str) -> Vec<u8> {
    let project = Project::new("");
    project.write("kit.c", source);
    compile_c(project.path("kit.c"), &[])
}

fn on_load(statement: &str) -> Vec<u8> {
    compile(&format!("{C_KIT}\n__attribute__((constructor)) static void start(void) {{ {statement}; }}"))
}

/// A library that claims to be for another processor, and the name of that.
fn for_another_processor(library: &[u8]) -> (Vec<u8>, &'static str) {
    let (at, arm, intel) =
        if cfg!(windows) { (library[0x3c] as usize + 4, 0xAA64, 0x8664) } else { (18, 183, 62) };
    let (number, name): (u16, _) =
        if cfg!(target_arch = "aarch64") { (intel, "X86_64") } else { (arm, "Aarch64") };
    ([&library[..at], &number.to_le_bytes(), &library[at + 2..]].concat(), name)
}

fn riding() -> Game {
    let mut game = Project::new(RIDE).with_kit("camkit_ride").serve(&["--no-watch"]);
    game.step(0.1);
    game
}

/// Writes the bytes as the library `stem`, and checks that they are refused once, for that cause.
#[track_caller]
fn assert_refused(game: &mut Game, stem: &str, bytes: &[u8], cause: &str) {
    game.project.write(game.project.kit_path(stem), bytes);
    let before = game.reload();
    assert_eq!(names(&before), ["kit_rejected"], "{cause}");
    let message = before["events"][0]["message"].as_str().unwrap();
    assert!(message.contains(&native(&format!("lib{stem}.so"))) && message.contains(cause), "{message}");
    assert!(message.len() < 400, "{message}");

    assert_eq!(names(&game.reload()), [""; 0]);
    let after = game.step(0.1);
    assert!(after["views"][0]["type"] == "ride" && position(&after, 0).z < position(&before, 0).z);
}

#[test]
fn a_damaged_library_is_refused_beside_or_over_a_good_one() {
    let good = fs::read(library("ride_wide")).unwrap();
    let half_copied = [&good[..good.len() / 2], &vec![0; good.len() / 2]].concat();
    let (other_processor, processor) = for_another_processor(&good);
    let mut game = riding();
    for stem in ["broken", "camkit_ride"] {
        assert_refused(&mut game, stem, b"", "empty");
        assert_refused(&mut game, stem, b"just some text, and a little more of it", "no library");
        assert_refused(&mut game, stem, &[0; 4096], "no library");
        assert_refused(&mut game, stem, &good[..good.len() / 3], "truncated");
        assert_refused(&mut game, stem, &half_copied, "");
        assert_refused(&mut game, stem, &other_processor, &format!("built for {processor}"));
    }
    game.project.install("ride_wide", "camkit_ride");
    assert_eq!(game.reload()["views"][0]["fov"], 70.0);
}

#[test]
fn a_foreign_or_incompatible_library_is_refused() {
    let mut game = riding();
    assert_refused(&mut game, "other", &compile("int answer(void) { return 42; }"), "not a camkit kit");
    assert_refused(&mut game, "other", &compile(&C_KIT.replace("{ 1, ", "{ 2, ")), "version 2");
    assert_refused(
        &mut game,
        "other",
        &compile(&C_KIT.replace("*extension; }", "*extension, *more; }")),
        "incompatible",
    );
    assert_refused(
        &mut game,
        "other",
        &fs::read(library("changed_layout")).unwrap(),
        "incompatible camkit-api: its `Entry.size` is f32, and this host's is u32",
    );
    assert_refused(&mut game, "other", &compile(&C_KIT.replace("plain", "../plain")), "a kit's name");
    // No DLL can be linked with a symbol left undefined.
    if cfg!(unix) {
        let undefined = format!("{C_KIT}\nvoid nowhere(void); void call(void) {{ nowhere(); }}");
        assert_refused(&mut game, "other", &compile(&undefined), "undefined symbol: nowhere");
    }

    game.project.write(game.project.kit_path("other"), compile(C_KIT));
    assert_eq!(game.reload()["events"], json!([{ "event": "kit_loaded", "kit": "plain" }]));
}

#[test]
fn a_field_renamed_deep_in_the_abi_is_refused_by_name() {
    let mut bytes = fs::read(library("ride_wide")).unwrap();
    let (old, new) = (b"incumbent;winner", b"incumbent;victor");
    let at = bytes.windows(old.len()).position(|window| window == old).expect("the layout's field names");
    bytes[at..][..new.len()].copy_from_slice(new);
    assert_refused(
        &mut riding(),
        "camkit_ride",
        &bytes,
        "its `Job` has `victor` where this host's has `winner`",
    );
}

#[test]
fn a_library_refused_for_a_passing_cause_is_tried_again_when_it_is_written_again() {
    let mut game = riding();
    let bytes = on_load(r#"if (access("ready", F_OK)) exit(1)"#);
    assert_refused(&mut game, "fussy", &bytes, "exited");
    game.project.write("ready", "");
    game.project.write("fresh", &bytes);
    fs::rename(game.project.path("fresh"), game.project.kit_path("fussy")).unwrap();
    assert_eq!(names(&game.reload()), ["kit_loaded"]);
}

#[test]
fn a_library_that_crashes_exits_or_hangs_as_it_loads_is_refused() {
    let mut game = riding();
    // The loader of Windows catches this itself.
    assert_refused(
        &mut game,
        "wild",
        &on_load("static int *volatile nowhere; *nowhere = 1"),
        if cfg!(unix) { SEGFAULT } else { "cannot be loaded" },
    );
    assert_refused(&mut game, "wild", &on_load("exit(0)"), "exited");
    assert_refused(&mut game, "wild", &on_load("for (;;) sleep(1)"), "hung");
}

#[test]
fn a_second_file_cannot_take_a_running_kits_name() {
    let mut game = riding();
    assert_refused(&mut game, "aaa_first", &fs::read(library("ride_wide")).unwrap(), "already comes from");
    fs::remove_file(game.project.kit_path("camkit_ride")).unwrap();
    let frame = game.reload();
    assert_eq!((names(&frame)[0], &frame["views"][0]["fov"]), ("kit_reloaded", &json!(70.0)));
}

#[test]
fn files_that_are_no_libraries_by_name_are_ignored() {
    let mut game = riding();
    for name in ["README.md", "libride.so.part", "._libride.so", "libride.d", "folder.so/inside.txt"] {
        game.project
            .write(format!("kits/{}", name.replace(".so", std::env::consts::DLL_SUFFIX)), "not a library");
    }
    assert_eq!(names(&game.reload()), [""; 0]);
}

#[test]
fn an_unknown_type_at_startup_mentions_the_library_that_was_refused() {
    let project = Project::new(RIDE);
    project.write(project.kit_path("ride"), "");
    let output = project.run(&["check", "camkit.toml"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr)
            .contains(&format!("{}: the file is empty", native("libride.so")))
    );
}

#[test]
fn builds_for_other_systems_and_processors_are_passed_over_in_silence() {
    let mut game = riding();
    let (build, processor) = for_another_processor(&fs::read(library("ride_wide")).unwrap());
    let label = if processor == "Aarch64" { "arm64" } else { "x64" };
    game.project.write(game.project.kit_path(&format!("ride.{label}")), &build);
    for name in ["ride.dll", "libride.so", "libride.dylib", "ride.pdb"] {
        if !name.ends_with(std::env::consts::DLL_SUFFIX) {
            game.project.write(format!("kits/{name}"), &build);
        }
    }
    assert_eq!(names(&game.reload()), [""; 0]);
    assert_eq!(printed(game.project.run(&["kit", "list"])).matches("kits").count(), 1);

    // A name alone keeps no kit out.
    game.project.install("sampler", &format!("sampler.{label}"));
    assert_eq!(names(&game.reload()), ["kit_loaded"]);
}
