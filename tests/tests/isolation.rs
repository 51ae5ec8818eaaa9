//! Kits in processes of their own.

// These look into processes in ways that macOS lacks.
#![cfg(not(target_os = "macos"))]

use camkit::{Host, Options};
use camkit_tests::*;
use std::fs;

const DT: f64 = 1.0 / 60.0;
/// Only the test of the deadline may run into it, however busy the machine is.
const PATIENT: &str = "kits.deadline = 60\n";

const BUSY: &str = r#"
[manager]
enable_instanced_channels = true
channels = [{ target = "rider", rig = "sled" }, { target = "both", rig = "odd", arbiter.type = "nearest" }]

[rigs.sled.cameras.ride]
type = "ride"
stages = [{ type = "double" }, { type = "lift" }]

[rigs.odd.cameras]
perch = { type = "perch", props = { track = "hill", label = "é", nudges = [{ side = "far_right" }] } }
orbit = { type = "sampler:follow" }
long = { type = "telephoto" }

[world]
tracks.hill.points = [[0, 0, 0], [0, -20, -100], [60, -50, -300]]
targets.rider = { track = { name = "hill", along = 6 }, mover.type = "sled" }
targets.post.position = [5, 0, 0]
groups.both.members = ["rider", "post"]
"#;

const TRAILED: &str = r#"
manager = { primary_rig = "r", target = "p" }
rigs.r.cameras = { trailer = { type = "trailer", priority = 1 }, spare.type = "fixed" }
world.targets.p = {}
"#;

fn trailed(settings: &str, flags: &[&str]) -> Game {
    let project = Project::new(&format!("kits.isolate = ['faulty']\n{settings}{TRAILED}"));
    project.write(project.kit_path("faulty"), compile_c("tests/kits/faulty.c", flags));
    let mut game = project.serve(&["--no-watch"]);
    assert_eq!(game.step(0.5)["views"][0]["camera"], "ch0/trailer");
    game
}

#[test]
fn an_isolated_kit_gives_the_same_frames_through_input_edits_and_reloads() {
    let mut games = [false, true].map(|isolate| {
        Project::new(&format!("kits.isolate = {isolate}\n{PATIENT}{BUSY}"))
            .with_every_kit()
            .with_kit("sampler")
            .serve(&["--no-watch"])
    });
    games.iter_mut().for_each(|game| drop(game.step(0.0)));
    let kits = fs::read_dir(games[1].project.path("kits")).unwrap().count();
    assert_eq!(games.each_ref().map(|game| children(game.process()).len()), [0, kits]);
    let has_loaded_it =
        |game: &Game| loaded_files(game.process()).iter().any(|file| file.contains("camkit_ride"));
    assert_eq!(games.each_ref().map(has_loaded_it), [true, false]);

    let acts: [fn(&mut Game); 6] = [
        |game| drop(game.call("set_input", json!({ "move": [0.5, 1], "buttons": ["jump"] }))),
        |game| drop(game.call("set_input", json!({ "channel": 1, "look": [30, 10] }))),
        |game| game.project.edit("[60, -50, -300]", "[-60, -70, -300]"),
        |game| game.project.install("ride_wide", "camkit_ride"),
        // The new process starts with the tracks that this edit replaces.
        |game| {
            game.project.edit("[0, -20, -100]", "[20, -30, -100]");
            game.project.install("camkit_ride", "camkit_ride");
        },
        |game| drop(game.call("warp_target", json!({ "name": "rider", "track": "hill", "along": 150 }))),
    ];
    for act in acts {
        for game in &mut games {
            act(game);
            game.call("reload", json!({}));
        }
        for _ in 0..20 {
            let [here, isolated] = games.each_mut().map(|game| game.step(DT));
            assert_eq!(isolated, here);
        }
    }
}

#[test]
fn isolation_can_be_switched_during_play_with_no_jump() {
    let [mut game, mut control] = [(); 2].map(|()| {
        Project::new(&format!("{PATIENT}kits.isolate = []\n{BUSY}"))
            .with_every_kit()
            .with_kit("sampler")
            .serve(&["--no-watch"])
    });
    for (from, to) in [("isolate = []", "isolate = ['ride']"), ("isolate = ['ride']", "isolate = false")] {
        assert_eq!(game.steps(DT, 30)["views"], control.steps(DT, 30)["views"]);
        assert_eq!(names(&game.edit(from, to)), ["kit_reloaded", "stamped", "config_reloaded"]);
        assert_eq!(game.step(DT)["views"], control.step(DT)["views"]);
    }
    game.project.edit("\"telephoto\"", "\"typo\"");
    assert_eq!(names(&game.edit("isolate = false", "isolate = true")), ["reload_failed"]);
}

#[test]
fn a_segfault_an_abort_an_exit_or_an_endless_loop_is_a_fault_and_the_host_goes_on() {
    let misdeeds = [
        ("*(volatile int *)0 = 1", SEGFAULT, PATIENT),
        ("abort()", ABORT, PATIENT),
        ("exit(0)", "died", PATIENT),
        ("for (volatile int i = 0;; i++) {}", "deadline of 2s", "kits.deadline = 2\n"),
    ];
    for (misdeed, cause, settings) in misdeeds {
        let mut game = trailed(settings, &[&format!("-DAFTER_A_SECOND={misdeed}")]);
        let frame = game.step(1.0);
        let faults = events(&frame, "kit_fault");
        assert!(faults.len() == 1 && faults[0]["message"].as_str().unwrap().contains(cause), "{frame}");
        assert_eq!(frame["views"][0]["camera"], "ch0/spare");
        assert_eq!(children(game.process()), [0; 0]);

        game.project.write(game.project.kit_path("faulty"), compile_c("tests/kits/faulty.c", &[]));
        assert_eq!(game.reload()["views"][0]["camera"], "ch0/trailer");
    }
}

#[test]
fn a_garbled_or_huge_message_or_a_pose_that_is_not_finite_is_a_fault() {
    // The channel is the socket whose other end the host made, or the one pipe.
    let (headers, write) = match cfg!(windows) {
        true => (
            ["--include=windows.h"; 2],
            "size_t pipe = 4; while (GetFileType((HANDLE)pipe) != FILE_TYPE_PIPE) pipe += 4; \
            WriteFile((HANDLE)pipe, bytes, 5, &(DWORD){0}, NULL)",
        ),
        false => (
            ["--include=sys/socket.h", "--include=unistd.h"],
            "int fd = 2, peer[3] = {0}; while (peer[0] != getppid()) \
            getsockopt(++fd, SOL_SOCKET, SO_PEERCRED, peer, &(socklen_t){sizeof peer}); send(fd, bytes, 5, 0)",
        ),
    };
    let scribble = |bytes| format!(r#"const char *bytes = "{bytes}"; {write}"#);
    for (misdeed, cause) in [
        (scribble(r"\1\0\0\0\77"), "sent nonsense"),
        (scribble(r"\377\377\377\377\0"), "sent nonsense"),
        ("eye.x = NAN".to_owned(), "not finite"),
    ] {
        let flags = [headers[0], headers[1], &format!("-DAFTER_A_SECOND={misdeed}")];
        let frame = trailed(PATIENT, &flags).step(1.0);
        assert!(events(&frame, "kit_fault")[0]["message"].as_str().unwrap().contains(cause), "{frame}");
        assert_eq!(frame["views"][0]["camera"], "ch0/spare");
    }
}

#[test]
fn a_build_that_crashes_goes_back_to_the_last_one_and_its_state() {
    let [mut game, mut control] = [(); 2].map(|()| trailed(PATIENT, &[]));
    for game in [&mut game, &mut control] {
        game.call("set_target", json!({ "name": "p", "position": [50, 0, 0] }));
        game.step(1.0);
    }
    game.project.write(
        game.project.kit_path("faulty"),
        compile_c("tests/kits/faulty.c", &["-DAFTER_A_SECOND=abort()"]),
    );
    game.call("reload", json!({}));
    let frame = game.step(DT);
    assert!(
        events(&frame, "kit_fault")[0]["message"].as_str().unwrap().contains("previous build"),
        "{frame}"
    );
    assert_eq!(frame["views"], control.step(DT)["views"]);
}

#[test]
fn a_kits_printing_and_log_reach_stderr_and_an_unknown_host_extension_is_null() {
    let speak = r#"puts("printed"); fflush(stdout); const CamkitHostTable *host = scene->host;
        host->log(host->context, host->extension(host->context, "future/1") ? "offered" : "not offered")"#;
    let mut game = trailed(PATIENT, &[&format!("-DAFTER_A_SECOND={}", speak.replace('\n', " "))]);
    assert_eq!(names(&game.step(1.0)), [""; 0]);
    assert!(game.log().contains("printed") && game.log().contains("not offered"), "{}", game.log());
}

#[test]
fn no_child_outlives_a_host_that_is_killed_while_the_child_is_stuck() {
    let mut game = trailed(
        PATIENT,
        &[r#"-DAFTER_A_SECOND=fputs("stuck", stderr); fflush(stderr); for (volatile int i = 0;; i++) {}"#],
    );
    let [child] = children(game.process())[..] else { panic!("there is not one child") };
    game.send(b"{\"jsonrpc\": \"2.0\", \"method\": \"step\", \"params\": {\"dt\": 1}}\n");
    wait_until("the child is stuck", || game.log().contains("stuck"));
    assert!(is_running(child));
    drop(game);
    wait_until("the child has ended", || !is_running(child));
}

#[test]
fn an_isolated_kits_casts_reach_the_games_physics_and_a_game_must_name_a_program() {
    let rig =
        "manager.primary_rig = 'r'\nrigs.r.cameras.c = { type = 'fixed', stages = [{ type = 'lift' }] }";
    let project = Project::new(&format!("kits.isolate = true\n{PATIENT}{rig}")).with_kit("sampler");
    let refusal = Host::new(Options::default()).load(project.path("camkit.toml")).unwrap_err();
    assert!(refusal.to_string().contains("Options::prober"), "{refusal}");

    let mut host = Host::new(Options::default().prober(camkit().get_program()));
    host.load(project.path("camkit.toml")).unwrap();
    host.start().unwrap();
    assert_eq!(host.step(DT).unwrap().views[0].position[1], 6.0);
    assert_eq!(host.step_with(DT, &Ceiling(5.25)).unwrap().views[0].position[1], 5.25);
}

#[test]
fn kits_that_hang_in_one_step_share_its_deadline_and_leave_time_for_a_sound_one() {
    let rigs: String =
        ["a", "b", "c"].map(|kit| format!("rigs.{kit}.cameras.eye.type = '{kit}:trailer'\n")).concat();
    let channels = ["a", "b", "c"].map(|kit| format!("{{ rig = '{kit}', target = 'p' }}")).join(", ");
    let manager = format!("manager = {{ enable_instanced_channels = true, channels = [{channels}] }}");
    let project = Project::new(&format!(
        "kits = {{ isolate = true, deadline = 4 }}\n{manager}\n{rigs}world.targets.p = {{}}"
    ));
    // With a deadline each, `b` would finish its nap. It gets half of what `a` has left, which is one second.
    for (kit, delay) in [
        ("a", "for (volatile int i = 0;; i++) {}"),
        ("b", "nanosleep(&(struct timespec){1, 900000000}, 0)"),
        ("c", ""),
    ] {
        let flags = [format!("-DKIT={kit:?}"), format!("-DAFTER_A_SECOND={delay}")];
        project.write(project.kit_path(kit), compile_c("tests/kits/faulty.c", &[&flags[0], &flags[1]]));
    }
    let frame = project.serve(&["--no-watch"]).step(2.0);
    assert_eq!(events(&frame, "kit_fault").iter().map(|fault| &fault["kit"]).collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(frame["views"][2]["camera"], "ch2/eye");
}

#[test]
fn time_for_which_the_host_is_held_does_not_count_against_a_kit() {
    let wait = r#"fputs("waiting", stderr); fflush(stderr); while (!fopen("go", "r")) nanosleep(&(struct timespec){0, 1000000}, 0)"#;
    let mut game = trailed("kits.deadline = 4\n", &[&format!("-DAFTER_A_SECOND={wait}")]);
    game.send(b"{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"step\", \"params\": {\"dt\": 1}}\n");
    wait_until("the kit is in its update", || game.log().contains("waiting"));
    suspend(game.process());
    // The call may take half of the deadline.
    std::thread::sleep(std::time::Duration::from_millis(2500));
    resume(game.process());
    game.project.write("go", "");
    let frame = game.reply()["result"].take();
    assert_eq!((names(&frame), &frame["views"][0]["camera"]), (vec![], &json!("ch0/trailer")));
}

#[test]
fn a_mistyped_name_in_the_list_is_warned_of() {
    let frame = trailed(PATIENT, &[]).edit("['faulty']", "['faulty', 'fualty']");
    assert!(
        events(&frame, "warning")[0]["message"].as_str().unwrap().contains("Did you mean `faulty`?"),
        "{frame}"
    );
}
