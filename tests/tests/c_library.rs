//! The C library, from the programs in `tests/c`, its page in the docs and the raylib example.

// The linker's flags here are GNU's.
#![cfg(not(target_os = "macos"))]

use camkit_tests::*;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

const DRONE: &str = "host/cli/src/kit/templates/kit.c";

fn shared_library() -> PathBuf {
    library("camkit_host").to_owned()
}

fn static_library() -> PathBuf {
    shared_library().with_file_name("libcamkit_host.a")
}

#[derive(Clone, Copy)]
enum Linked {
    Static,
    Shared,
}

/// Compiles a game into the project, and returns the command that runs it there.
fn compile(project: &Project, source: &Path, linked: Linked) -> Command {
    let mut cc = cc();
    cc.args(["-std=c11", "-g", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I"]);
    cc.arg(repository().join("host/c/include"))
        .arg("-I")
        .arg(repository().join("kit-api/include"))
        .arg(source);
    if source.ends_with("linked.c") {
        cc.args(
            [("kits/telephoto/telephoto.c", "telephoto_kit"), (DRONE, "drone_kit")]
                .map(|(source, entry)| compile_kit_to_link(project, source, entry)),
        );
    }
    match linked {
        Linked::Static => cc.arg(static_library()).args(system_libraries()),
        Linked::Shared => cc.args(link_to_c_library(&project.path(""))),
    };
    cc.args(if cfg!(windows) { ["-Wl,-Bstatic", "-lpthread"] } else { ["-lm", "-lpthread"] });
    printed(cc.arg("-o").arg(project.program("game")).output().unwrap());
    let mut game = Command::new(project.program("game"));
    game.current_dir(project.path(""));
    game
}

/// What the docs say that the static library needs.
fn system_libraries() -> Vec<String> {
    let commands = code_after("docs/c.md", if cfg!(windows) { "## On Windows" } else { "# " }, "sh");
    let line = commands.lines().find(|line| line.ends_with("# static")).unwrap();
    line.split(' ').filter(|word| word.starts_with("-l")).map(str::to_owned).collect()
}

/// Runs one of the programs in `tests/c`, under any `wrapper`. Each ends by printing the library's version.
fn assert_passes(program: &str, linked: Linked, wrapper: &[&str]) -> Project {
    let project = Project::new("").with_kit("camkit_ride").with_kit("camkit_cinema");
    project.write(native("panicking/libride.so"), fs::read(library("ride_panicking")).unwrap());
    project.write(native("marking/libmarker.so"), fs::read(library("marker")).unwrap());
    let mut game = compile(&project, &repository().join("tests/c").join(program), linked);
    if let [wrapper, flags @ ..] = wrapper {
        game = Command::new(wrapper);
        game.args(flags).arg("./game").current_dir(project.path(""));
    }
    assert_eq!(printed(game.output().unwrap()).trim(), env!("CARGO_PKG_VERSION"));
    project
}

#[test]
#[cfg_attr(target_env = "msvc", ignore = "MinGW cannot link the static library of MSVC's toolchain")]
fn a_game_plays_with_the_static_library() {
    assert_passes("play.c", Linked::Static, &[]);
}

#[test]
fn a_game_plays_with_the_shared_library() {
    assert_passes("play.c", Linked::Shared, &[]);
}

#[test]
fn a_games_mistakes_are_errors() {
    assert_passes("mistakes.c", Linked::Shared, &[]);
}

#[test]
fn a_game_uses_handles_outputs_and_the_kinds_of_errors() {
    assert_passes("handles.c", Linked::Shared, &[]);
}

#[test]
fn a_game_steers_its_cameras_with_typed_calls() {
    assert_passes("calls.c", Linked::Shared, &[]);
}

#[test]
fn a_game_plays_and_casts_in_its_own_space() {
    assert_passes("space.c", Linked::Shared, &[]);
}

#[test]
fn hosts_on_several_threads_take_turns_in_the_code_that_they_share() {
    assert_passes("turns.c", Linked::Shared, &[]);
}

#[test]
#[cfg(unix)]
fn a_game_clears_the_temporary_folder_only_if_it_loads_a_library() {
    for (program, is_left) in [("linked.c", true), ("handles.c", false)] {
        let (project, leftover) = (Project::new(""), "tmp/camkit-scratch-abandoned.lock");
        project.write(native("marking/libmarker.so"), fs::read(library("marker")).unwrap());
        project.write(leftover, "");
        let mut game = compile(&project, &repository().join("tests/c").join(program), Linked::Shared);
        printed(game.env("TMPDIR", project.path("tmp")).output().unwrap());
        assert_eq!(project.path(leftover).exists(), is_left, "{program}");
    }
}

#[test]
fn a_game_with_linked_kits_and_packed_files_makes_a_recording_that_replays() {
    let project = assert_passes("linked.c", Linked::Shared, &[]).with_shipped_kit("telephoto");
    let include = format!("-I{}", repository().join("kit-api/include").display());
    project.write(project.kit_path("drone"), compile_c(DRONE, &[&include]));
    let frames = printed(project.run(&["replay", "run.jsonl", "--kits", "kits", "--check"]));
    let types =
        frames.lines().map(|frame| serde_json::from_str::<Value>(frame).unwrap()["views"][0]["type"].clone());
    assert_eq!(types.collect::<Vec<_>>(), ["KIT_NAME", "telephoto"]);
}

/// It counts calls to glibc's allocator.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_frame_that_moves_and_tunes_by_handle_allocates_nothing() {
    assert_passes("allocations.c", Linked::Shared, &[]);
}

/// Runs one scene of `tests/c/guest.c`, or of its like for Windows.
fn assert_is_a_good_guest(scene: &str) {
    let project = Project::new("");
    let tells_its_id =
        r#"-DON_SET_PROPS=FILE *id = fopen("id", "w"); fprintf(id, "%d", getpid()); fclose(id)"#;
    // A kit that was linked with `-ffast-math` also changes the floating-point mode as it loads.
    let rounds_down = "-DON_LOAD=fesetround(FE_DOWNWARD)";
    let sound = ["-include", "unistd.h", "-include", "fenv.h", tells_its_id, rounds_down];
    project.write(native("sound/libfaulty.so"), compile_c("tests/kits/faulty.c", &sound));
    project.write(native("crashing/libfaulty.so"), compile_c("tests/kits/faulty.c", &["-DON_LOAD=abort()"]));
    let source = repository().join(if cfg!(windows) { "tests/c/windows_guest.c" } else { "tests/c/guest.c" });
    let output =
        compile(&project, &source, Linked::Shared).arg(scene).arg(camkit().get_program()).output().unwrap();
    assert_eq!(output.status.code(), Some(0), "{output:?}");
}

#[test]
fn a_host_leaves_the_games_signals_umask_and_rounding_as_they_were() {
    assert_is_a_good_guest("settings");
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no such signals")]
fn kits_load_and_fault_in_a_game_that_ignores_or_reaps_its_children() {
    assert_is_a_good_guest("children");
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no such signals")]
fn kits_load_and_fault_in_a_game_whose_timer_interrupts_every_wait() {
    assert_is_a_good_guest("timer");
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no such signals")]
fn a_signal_that_the_game_blocks_waits_for_the_game() {
    assert_is_a_good_guest("blocked");
}

#[test]
fn a_kits_process_holds_none_of_the_games_files_and_misses_its_ctrl_c() {
    assert_is_a_good_guest("apart");
}

/// 1.0 was not built for Windows, which has no rpath.
#[cfg(unix)]
#[test]
fn a_game_that_is_linked_by_path_finds_the_library_by_the_name_that_it_had_in_1_0() {
    let project = Project::new("");
    project.write("game.c", "#include <camkit_host.h>\nint main(void) { return !camkit_host_version(); }\n");
    project.write("built/libcamkit_host.so", fs::read(shared_library()).unwrap());
    let mut cc = Command::new("cc");
    cc.arg("-I").arg(repository().join("host/c/include")).current_dir(project.path(""));
    printed(cc.args(["game.c", "built/libcamkit_host.so", "-Wl,-rpath,$ORIGIN/lib"]).output().unwrap());
    fs::rename(project.path("built"), project.path("lib")).unwrap();
    printed(Command::new(project.path("a.out")).output().unwrap());
}

/// It is about Unix's libm.
#[cfg(unix)]
#[test]
fn a_game_that_is_linked_statically_as_the_docs_say_keeps_libms_functions() {
    let project = Project::new("");
    project.write(
        "game.c",
        "#include <camkit_host.h>\n#include <errno.h>\n#include <math.h>
        int main(int count, char **words) { return !(camkit_host_version() && isnan(sqrt(-count)) && errno == EDOM); }",
    );
    std::os::unix::fs::symlink(repository().join("host/c/include"), project.path("include")).unwrap();
    std::os::unix::fs::symlink(static_library().parent().unwrap(), project.path("lib")).unwrap();
    let commands = code_after("docs/c.md", "# ", "sh");
    let script = format!("{}\n./a.out", commands.lines().next().unwrap());
    printed(Command::new("sh").args(["-ec", &script]).current_dir(project.path("")).output().unwrap());
}

#[test]
#[ignore = "needs valgrind"]
fn valgrind_finds_no_bad_access_and_no_leak() {
    let leaks = "--errors-for-leak-kinds=definite,indirect";
    let valgrind = ["valgrind", "--quiet", "--error-exitcode=1", "--leak-check=full", leaks];
    for program in ["play.c", "mistakes.c", "handles.c", "calls.c", "space.c", "linked.c"] {
        assert_passes(program, Linked::Shared, &valgrind);
    }
}

#[test]
fn the_shared_library_is_not_among_the_built_kits() {
    let kits = library("camkit_ride").parent().unwrap();
    let list = printed(camkit().args(["kit", "list", "--kits"]).arg(kits).output().unwrap());
    assert!(list.contains("camera ride") && !list.contains("camkit_host"), "{list}");
}

#[test]
fn the_programs_in_the_docs_play() {
    let project = Project::new(
        "manager = { primary_rig = 'main', target = 'hero' }
         rigs.main.cameras.eye = { type = 'follow', props = { offset = [0, 2, 5], half_life = 0 } }",
    );
    // A sample with no `main` goes on from the first one's last frame.
    let (programs, parts): (Vec<_>, Vec<_>) =
        samples_in("docs/c.md", "c").into_iter().partition(|code| code.contains("int main("));
    let [first, shipping] = &programs[..] else { panic!("the page has another program to test") };
    let close = "check(camkit_host_close(host));";
    let run = |file, code: String| {
        project.write(file, code);
        printed(compile(&project, &project.path(file), Linked::Shared).output().unwrap())
    };
    let output = run("game.c", first.replace(close, &(parts.concat() + close)));
    assert_eq!(output.lines().last(), Some("ch0/eye is at 6.0, 2.0, 5.0"));
    assert_eq!(run("linked.c", shipping.clone()).trim(), "The tower is at 2500, 1500, 1200");
}

#[test]
#[ignore = "fetches and builds raylib"]
fn the_raylib_example_draws_each_sled_where_its_players_camera_sees_it() {
    const SCREEN: [usize; 2] = [960, 540];
    const RED: [u8; 3] = [230, 40, 40];
    const BLUE: [u8; 3] = [30, 80, 230];
    const SKY: [u8; 3] = [150, 200, 240];
    const SNOW: [u8; 3] = [238, 241, 245];
    let example = repository().join("host/c/examples/raylib");
    let built = Path::new(env!("CARGO_TARGET_TMPDIR")).join("raylib");
    printed(Command::new(example.join("build")).arg(static_library()).arg(&built).output().unwrap());
    let project = Project::new(&fs::read_to_string(example.join("race.toml")).unwrap());
    let (kits, picture) = (library("camkit_ride").parent().unwrap(), built.join("race.png"));
    let mut race = Command::new(built.join("race"));
    printed(race.arg(project.path("camkit.toml")).args([kits, &picture]).output().unwrap());

    let mut png = png::Decoder::new(BufReader::new(File::open(picture).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; SCREEN[0] * SCREEN[1] * 4];
    assert_eq!(png.next_frame(&mut pixels).unwrap().buffer_size(), pixels.len());

    // The same ride over the protocol says where everything should be.
    let mut game = project.with_kit("camkit_ride").serve(&["--no-watch"]);
    game.call("set_screen", json!({ "width": SCREEN[0], "height": SCREEN[1] }));
    let frame = game.steps(1.0 / 60.0, 180);
    let assert_shows = |view: usize, point: DVec3, colour: [u8; 3]| {
        let seen = rotation(&frame, view).inverse() * (point - position(&frame, view));
        let half_fov = frame["views"][view]["fov"].as_f64().unwrap().to_radians() / 2.0;
        let [width, height] = SCREEN.map(|pixels| pixels as f64);
        let offset = seen / -seen.z / half_fov.tan() * height / 2.0;
        let (x, y) = (width * (0.25 + 0.5 * view as f64) + offset.x, height / 2.0 - offset.y);
        let pixel = &pixels[(y as usize * SCREEN[0] + x as usize) * 4..][..3];
        // Wide enough for either stripe of the snow.
        let is_close = pixel.iter().zip(colour).all(|(found, expected)| found.abs_diff(expected) < 16);
        assert!(is_close, "({x:.0}, {y:.0}) is {pixel:?}, and not {colour:?}");
    };
    let [red, blue] = ["world/red", "world/blue"].map(|sled| vector(&game.describe(sled)["position"]));
    assert_shows(0, red, RED);
    for view in 0..2 {
        let towards = |up| position(&frame, view) + rotation(&frame, view) * DVec3::new(0.0, up, -1.0);
        assert_shows(view, blue, BLUE);
        assert_shows(view, towards(0.45), SKY);
        assert_shows(view, towards(-0.45), SNOW);
    }
}
