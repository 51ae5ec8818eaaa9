//! Only the thread that runs a kit's update may call the host, and only during that call.

use camkit::{Cast, Hit, Host, Options, Physics};
use camkit_tests::*;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const CONFIG: &str = r#"
kits.deadline = 60
manager = { primary_rig = "r", target = "p" }
rigs.r.cameras = { trailer = { type = "trailer", priority = 1 }, spare.type = "fixed" }
world.targets.p = {}
"#;

fn project(isolate: bool, flags: &[&str]) -> Project {
    let project = Project::new(&format!("kits.isolate = {isolate}{CONFIG}"));
    let kit = compile_c("tests/kits/threaded.c", &[&["-pthread"], flags].concat());
    project.write(project.kit_path("faulty"), kit);
    project
}

/// Physics that every cast hits, and that counts them.
#[derive(Default)]
struct Counted(AtomicU32);

impl Physics for Counted {
    fn cast(&self, _: &Cast) -> Option<Hit> {
        self.0.fetch_add(1, Relaxed);
        Some(Hit { distance: 1.0, normal: [0.0, -1.0, 0.0] })
    }
}

/// The frame in which the kit first casts, and how many casts reached the game.
fn cast_in(project: &Project) -> (Value, u32) {
    let (mut host, physics) =
        (Host::new(Options::default().prober(camkit().get_program())), Counted::default());
    host.load(project.path("camkit.toml")).unwrap();
    host.start().unwrap();
    host.step_with(0.75, &physics).unwrap();
    (json!(host.step_with(0.75, &physics).unwrap()), physics.0.into_inner())
}

#[track_caller]
fn assert_refused(frame: &Value) {
    let faults = events(frame, "kit_fault");
    let cause = "it called the host from another thread, or outside an update";
    assert!(faults.len() == 1 && faults[0]["message"].as_str().unwrap().contains(cause), "{frame}");
    assert_eq!(frame["views"][0]["camera"], "ch0/spare");
}

#[test]
fn a_cast_reaches_the_games_physics_from_the_updates_thread_and_from_no_other() {
    for isolate in [false, true] {
        let (frame, casts) = cast_in(&project(isolate, &["-DASK=cast"]));
        assert_eq!((names(&frame), casts), (vec![], 1));

        let (frame, casts) = cast_in(&project(isolate, &["-DASK=cast", "-DON_A_THREAD"]));
        assert_refused(&frame);
        assert_eq!(casts, 0);
    }
}

#[test]
fn another_thread_cannot_look_up_an_extension() {
    assert_refused(&project(false, &["-DASK=look_up", "-DON_A_THREAD"]).serve(&["--no-watch"]).step(2.0));
}

#[test]
fn a_line_that_another_thread_logs_is_dropped_and_is_no_fault() {
    let mut game = project(false, &["-DASK=speak", "-DON_A_THREAD"]).serve(&["--no-watch"]);
    assert_eq!(game.step(2.0)["views"][0]["camera"], "ch0/trailer");
    assert!(!game.log().contains("out of turn"), "{}", game.log());
}

#[test]
fn a_call_after_the_update_has_returned_fails_the_next() {
    let mut game = project(false, &["-DASK=cast", "-DLATE"]).serve(&["--no-watch"]);
    assert_eq!(game.step(2.0)["views"][0]["camera"], "ch0/trailer");
    game.call("set_props", json!({ "camera": "ch0/trailer", "props": { "height": 4 } }));
    assert_refused(&game.step(0.5));
}
