//! What a C kit is told in its jobs and may ask with them: that it is waking, and bounds for its pose.

use camkit_tests::*;

fn play(config: &str, flags: &[&str], isolate: bool) -> Game {
    let project = Project::new(&format!("kits = {{ isolate = {isolate}, deadline = 60 }}\n{config}"));
    project.write(project.kit_path("fenced"), compile_c("tests/kits/fenced.c", flags));
    project.serve(&["--no-watch"])
}

#[test]
fn whatever_starts_with_no_state_is_told_that_it_is_waking() {
    let config = "
        manager = { enable_instanced_channels = true, channels = [{ rig = 'a' }, { rig = 'b' }], arbiter.type = 'fenced' }
        rigs.a.cameras.c.type = 'fenced'
        rigs.b.cameras.c = { type = 'fixed', stages = [] }
        world.targets.p.mover.type = 'fenced'";
    let mut game = play(config, &[], false);
    let mut frames =
        vec![game.step(0.1), game.edit("stages = []", "stages = [{ type = 'fenced' }]"), game.step(0.1)];
    game.project.write(game.project.kit_path("fenced"), compile_c("tests/kits/fenced.c", &["-DVERSION=2"]));
    frames.push(game.reload());
    assert_eq!(events(&frames[3], "warning").len(), 4, "each starts afresh: {}", frames[3]);
    game.call("set_priority", json!({ "camera": "ch0/c", "priority": 3 }));
    frames.push(game.step(0.1));
    assert!(frames.iter().all(|frame| events(frame, "kit_fault").is_empty()), "{frames:#?}");
}

const SHAKEN: &str = "
    manager.primary_rig = 'r'
    rigs.r.cameras.c = { type = 'fenced', stages = [{ type = 'noise', props.layers = [{ frequency = 3, shift = [9, 0, 0] }] }] }";

#[test]
fn a_kits_bounds_hold_its_pose_through_shake() {
    for isolate in [false, true] {
        let mut game = play(SHAKEN, &[], isolate);
        let furthest = (0..60).map(|_| position(&game.step(0.05), 0).x.abs()).fold(0.0, f64::max);
        assert!((furthest - 1.0).abs() < 1e-12, "{furthest}");
    }
}

#[test]
fn bounds_of_an_unknown_kind_are_a_fault() {
    let frame = play(SHAKEN, &["-DKIND=9"], false).step(0.1);
    assert!(events(&frame, "kit_fault")[0]["message"].as_str().unwrap().contains("bounds"), "{frame}");
}
