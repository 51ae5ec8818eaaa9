//! Mistakes that are legal, and so must not be silent: crossed limits, missing targets, and places after a rebase.

use camkit_tests::*;

const HEAD: &str = "[manager]\nprimary_rig = 'r'\ntarget = 'p1'\n[world.targets.p1]\n[rigs.r.cameras.cam]\n";

fn project(keys: &str) -> Project {
    Project::new(&format!("{HEAD}{keys}"))
}

fn warnings(frame: &Value) -> Vec<&str> {
    events(frame, "warning").iter().map(|event| event["message"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_one_warning(frame: &Value, words: &str) {
    assert!(
        matches!(warnings(frame)[..], [only] if only.contains(words)),
        "{:?} for {words}",
        warnings(frame)
    );
}

fn set_props(game: &mut Game, props: Value) {
    game.call("set_props", json!({ "camera": "ch0/cam", "props": props }));
}

#[test]
fn check_names_each_pair_of_crossed_limits_and_passes_a_pair_that_is_equal() {
    let pairs = [
        ("default", "min_elevation", "max_elevation", 30.0),
        ("classic", "min_elevation", "max_elevation", 30.0),
        ("shooter", "min_pitch", "max_pitch", 30.0),
        ("limit_aim", "min_pitch", "max_pitch", 30.0),
        ("frame_group", "min_distance", "max_distance", 30.0),
        ("frame_group", "min_fov", "max_fov", 30.0),
        ("frame_group", "min_half_height", "max_half_height", 30.0),
        ("compose", "dead_width", "soft_width", 0.5),
        ("compose", "dead_height", "soft_height", 0.5),
        ("impulse", "inner_radius", "radius", 30.0),
    ];
    for (index, (kind, lower, upper, high)) in pairs.into_iter().enumerate() {
        let check = |low: f64| {
            let used = format!("type = '{kind}'\nprops = {{ {lower} = {low}, {upper} = {high} }}");
            let header = if index < 3 { "" } else { "[[rigs.r.cameras.cam.stages]]\n" };
            printed(project(&format!("{header}{used}")).run(&["check", "camkit.toml"]))
        };
        assert!(!check(high).contains("warning"), "{kind}");
        let words = format!("`{lower}` is {}, which is above `{upper}`, {high}", high * 2.0);
        assert!(check(high * 2.0).contains(&words), "{kind}: {words}");
    }
}

#[test]
fn a_limit_that_crosses_its_partners_default_is_named() {
    assert_one_warning(
        &project("props.min_elevation = 88").serve(&[]).step(0.0),
        "above `max_elevation`, 85",
    );
}

#[test]
fn limits_that_calls_cross_are_named_once_and_not_if_they_are_uncrossed_within_the_frame() {
    let mut game = project("").serve(&["--no-watch"]);
    set_props(&mut game, json!({ "min_elevation": 86 }));
    set_props(&mut game, json!({ "max_elevation": 87 }));
    assert_eq!(warnings(&game.step(0.1)), [""; 0]);

    set_props(&mut game, json!({ "max_elevation": 10 }));
    assert_one_warning(&game.step(0.1), "ch0/cam has crossed limits");
    set_props(&mut game, json!({ "max_elevation": 11 }));
    assert_eq!(warnings(&game.step(0.1)), [""; 0]);

    let stage = json!({ "type": "frame_group", "props": { "min_fov": 120 } });
    game.call("add_camera", json!({ "name": "new", "parent": "ch0", "stages": [stage] }));
    assert_one_warning(&game.step(0.1), "the `frame_group` stage of ch0/new has crossed limits");
    game.call("pick_camera", json!({ "type": "default", "props": { "min_elevation": 88 } }));
    assert_one_warning(&game.step(0.1), "ch0/pick has crossed limits");
}

#[test]
fn whatever_needs_a_target_that_has_never_existed_names_it_once() {
    let users = [
        "type = 'fixed'\ntarget = '@'",
        "type = 'fixed'\ntarget = '@'\nprops.look_at = [0, 0, 0]",
        "type = 'fly'\ntarget = '@'",
        "type = 'follow'\ntarget = '@'",
        "type = 'dolly'\ntarget = '@'\nprops = { track = 't', speed = 1 }\n[world.tracks.t]\npoints = [[0, 2, 8], [9, 2, 8]]",
        "type = 'two_shot'\nprops.second = '@'",
        "[world.tugs.t]\ntarget = '@'\nradius = 1",
        "target = 'all'\n[world.groups.all]\nmembers = [{ target = 'p1' }, { target = '@' }]",
    ];
    for keys in users {
        let play = |target| {
            let project = project(&keys.replace('@', target));
            let project = if keys.contains("two_shot") { project.with_kit("camkit_cinema") } else { project };
            project.serve(&["--no-watch"]).steps(0.1, 10)
        };
        assert_one_warning(&play("pl"), "needs the target `pl`, which does not exist");
        if !keys.contains("groups") {
            assert_eq!(warnings(&play("p1")), [""; 0], "{keys}");
        }
    }
}

#[test]
fn a_target_that_a_call_misspells_is_named_and_one_that_comes_in_time_is_not() {
    let mut game = project("type = 'two_shot'").with_kit("camkit_cinema").serve(&["--no-watch"]);
    game.step(0.1);
    set_props(&mut game, json!({ "second": "friend" }));
    game.call("set_target", json!({ "name": "friend", "position": [2, 0, 0] }));
    assert_eq!(warnings(&game.step(0.1)), [""; 0]);
    set_props(&mut game, json!({ "second": "freind" }));
    assert_one_warning(&game.steps(0.1, 5), "`freind`, which does not exist. Did you mean `friend`?");
}

#[test]
fn a_camera_on_standby_names_its_missing_target_only_when_it_is_drawn() {
    let mut game = project("priority = 1\n[rigs.r.cameras.late]\ntype = 'fixed'\ntarget = 'boss'").serve(&[]);
    assert_eq!(warnings(&game.steps(0.1, 5)), [""; 0]);
    game.call("set_priority", json!({ "camera": "ch0/late", "priority": 2 }));
    assert_one_warning(&game.step(0.1), "ch0/late needs the target `boss`");
}

/// A game whose origin has moved to (1000, 200, −30), with its target there.
fn rebased(project: Project) -> Game {
    let mut game = project.serve(&["--no-watch"]);
    game.step(0.1);
    game.call("rebase_origin", json!({ "to": [1000, 200, -30] }));
    game.call("warp_target", json!({ "name": "p1", "position": [0, 0, 0] }));
    game
}

#[test]
fn after_a_rebase_a_call_gives_the_shot_that_it_would_have_given_before() {
    let confine = |props| json!({ "type": "follow", "stages": [{ "type": "confine", "props": props }] });
    let cameras = [
        json!({ "type": "fixed", "props": { "position": [4, 5, 6], "look_at": [1, 0, 0] } }),
        json!({ "type": "fly", "props": { "position": [4, 5, 6] } }),
        json!({ "type": "follow", "props": { "offset": [4, 5, 6] } }),
        json!({ "type": "side", "props": { "lock_x": 4, "lock_y": 5, "lock_z": 6 } }),
        json!({ "type": "telephoto", "props": { "position": [4, 5, 6] } }),
        confine(json!({ "box": { "center": [9, 0, 0], "size": [2, 2, 2] } })),
        confine(json!({ "sphere": { "center": [9, 0, 0], "radius": 1 } })),
        confine(json!({ "regions": [{ "center": [9, 0, 0], "size": [30, 30, 0] }] })),
    ];
    let with_kit = || project("").with_shipped_kit("telephoto");
    let mut games = [with_kit().serve(&["--no-watch"]), rebased(with_kit())];
    for (priority, mut camera) in (1..).zip(cameras) {
        (camera["name"], camera["parent"]) = (json!(format!("c{priority}")), json!("ch0"));
        camera["priority"] = json!(priority);
        let [plain, moved] = games.each_mut().map(|game| {
            game.call("add_camera", camera.clone());
            game.steps(1.0, 20)
        });
        assert_near(position(&moved, 0), position(&plain, 0), 1e-6);
        assert_near(forward(&moved, 0), forward(&plain, 0), 1e-6);
    }
}

#[test]
fn a_place_that_is_set_or_picked_after_a_rebase_is_saved_in_the_configs_coordinates() {
    let mut game = rebased(project("type = 'fixed'\n"));
    set_props(&mut game, json!({ "position": [1, 2, 3] }));
    assert_near(position(&game.step(0.1), 0), [1.0, 2.0, 3.0], 1e-9);
    game.call("save_props", json!({ "camera": "ch0/cam" }));
    let saved = Game::start(Project::new(""), game.project.path("camkit.toml"), &["--no-watch"]).step(0.0);
    assert_near(position(&saved, 0), [1001.0, 202.0, -27.0], 1e-9);

    game.call("pick_camera", json!({ "type": "fixed", "props": { "position": [4, 5, 6] } }));
    assert_near(position(&game.step(0.1), 0), [4.0, 5.0, 6.0], 1e-9);
    assert!(
        game.refused("set_props", json!({ "camera": "ch0/cam", "props": { "position": "here" } }))
            .contains("position")
    );
}
