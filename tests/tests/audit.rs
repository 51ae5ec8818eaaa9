//! `camkit audit` with the autopilot, which walks a target along a route at a known speed.

use camkit_tests::*;
use std::fs;

/// The walker goes along +X at 4 m/s, so it is at x = 4t.
fn walk_past(camera: &str, rest: &str) -> Project {
    Project::new(&format!(
        "manager = {{ primary_rig = 'r', target = 'p' }}
        rigs.r.cameras.c = {{ {camera} }}
        world.targets.p = {{ mover = {{ type = 'walk', props = {{ relative_to = 'world' }} }}, route = [[1000, 0, 0]] }}
        {rest}"
    ))
}

const RIGID: &str = "type = 'follow', props = { offset = [0, 0, 10], half_life = 0 }";
const STILL: &str = "type = 'fixed', props = { position = [0, 0, 10], look_at = [0, 0, 0] }";
const STEP: f64 = 1.0 / 60.0;
/// Where the eye of `RIGID` is from 2 s to 3 s, a wall is between it and the walker.
const SCREEN: &str = "world.colliders.screen.box = { center = [10, 0, 5], size = [4, 20, 1] }";

#[test]
fn time_hidden_adds_up_and_the_longest_spell_is_the_worst() {
    let post = "world.colliders.post.box = { center = [3, 0, 5], size = [1, 20, 1] }";
    let view = &walk_past(RIGID, &format!("{SCREEN}\n{post}")).audit("camkit.toml --seconds 4")["views"][0];
    assert_about(&view["hidden"]["value"], 1.25, 2.0 * STEP);
    assert_about(&view["hidden"]["worst"]["time"], 2.0, STEP);
    assert_about(&view["hidden"]["worst"]["value"], 1.0, STEP);
    assert_eq!(view["hidden"]["worst"]["camera"], "ch0/c");
    for clean in ["off_screen", "inside", "cuts", "acceleration", "turn_rate"] {
        assert_eq!((&view[clean]["value"], &view[clean]["worst"]), (&json!(0.0), &Value::Null), "{clean}");
    }
}

#[test]
fn a_floor_hides_nobody_and_a_low_wall_only_a_short_target() {
    let project = walk_past(
        "type = 'follow', props = { offset = [0, 1, 10], half_life = 0 }",
        "world.colliders.floor.box = { center = [0, -1, 0], size = [99, 2, 99] }
        world.colliders.hedge.box = { center = [10, 0.5, 1], size = [4, 1, 0.2] }",
    );
    assert_eq!(project.audit("camkit.toml --seconds 4")["views"][0]["hidden"]["value"], 0.0);
    let short = project.audit("camkit.toml --seconds 4 --target-height 0");
    assert_about(&short["views"][0]["hidden"]["value"], 1.0, STEP);
}

#[test]
fn a_target_leaves_the_screen_where_the_lens_and_the_screen_say() {
    let half_height = 10.0 * 30f64.to_radians().tan();
    let cases = [
        ("fov = 60", "1920x1080", half_height * 16.0 / 9.0),
        ("fov = 60", "1000x1000", half_height),
        ("fov = 60, roll = 90", "1920x1080", half_height),
        ("ortho_half_height = 3", "2000x1000", 6.0),
    ];
    for (lens, size, edge) in cases {
        let project = walk_past(&format!("{STILL}, lens = {{ {lens} }}"), "");
        let report = project.audit(&format!("camkit.toml --seconds 5 --size {size}"));
        assert_about(&report["views"][0]["off_screen"]["worst"]["time"], edge / 4.0, STEP);
        assert_about(&report["views"][0]["off_screen"]["value"], 5.0 - edge / 4.0, STEP);
    }
}

#[test]
fn an_orthographic_view_sees_along_parallel_lines() {
    // From the eye itself the wall would hide x = 16 to 24.
    let project = walk_past(&format!("{STILL}, lens = {{ ortho_half_height = 20 }}"), SCREEN);
    let hidden = &project.audit("camkit.toml --seconds 7")["views"][0]["hidden"];
    assert_about(&hidden["value"], 1.0, STEP);
    assert_about(&hidden["worst"]["time"], 2.0, STEP);
}

#[test]
fn time_inside_a_collider_counts_the_near_plane() {
    // The near plane reaches 0.5 m to each side.
    let project = walk_past(
        &format!("{RIGID}, lens = {{ fov = 90, near = 0.5 }}"),
        "world.colliders.block.box = { center = [10, 0, 10], size = [4, 4, 4] }",
    );
    let inside = &project.audit("camkit.toml --seconds 4 --size 500x500")["views"][0]["inside"];
    assert_about(&inside["value"], 5.0 / 4.0, STEP);
    assert_about(&inside["worst"]["time"], 7.5 / 4.0, STEP);
}

#[test]
fn every_member_of_a_group_must_be_in_view() {
    let rest = "world.targets.q = {}\nworld.groups.both.members = ['p', 'q']
        world.groups.faded.members = ['p', { target = 'q', weight = 0 }]";
    let project = walk_past(&format!("{RIGID}, lens = {{ ortho_half_height = 4 }}"), rest);
    let lost = |flags: &str| {
        project.audit(&format!("camkit.toml --seconds 3 --size 9x9{flags}"))["views"][0]["off_screen"]["value"].take()
    };
    assert_eq!([lost(""), lost(" --target faded")], [0.0; 2]);
    assert_about(&lost(" --target both"), 2.0, STEP);
    assert!(
        complaint(project.run(&["audit", "camkit.toml", "--seconds=1", "--target=bth"]))
            .contains("world/both")
    );
}

#[test]
fn a_first_person_view_never_loses_its_own_target() {
    let project = walk_past(
        "type = 'chase', props = { distance = 0, height = 1.6, aim_height = 9, half_life = 0 }",
        "",
    );
    assert_eq!(project.audit("camkit.toml --seconds 1")["views"][0]["off_screen"]["value"], 0.0);
}

#[test]
fn peak_acceleration_is_that_of_the_damping() {
    // From rest, a damped follower accelerates by v·k·exp(−k·t). The first that can be measured is at one step.
    let project = walk_past("type = 'follow', props = { half_life = 0.5 }", "");
    let k = 2f64.ln() / 0.5;
    for rate in [30.0, 144.0] {
        let view = &project.audit(&format!("camkit.toml --seconds 2 --rate {rate}"))["views"][0];
        assert_about(&view["acceleration"]["value"], 4.0 * k * (-k / rate).exp(), 0.01);
        assert_about(&view["acceleration"]["worst"]["time"], 2.0 / rate, 1e-9);
    }
}

#[test]
fn the_turn_rate_peaks_as_the_target_passes() {
    let project = walk_past("type = 'fixed', props = { position = [8, 0, 2] }", "");
    let turn = &project.audit("camkit.toml --seconds 4")["views"][0]["turn_rate"];
    assert_about(&turn["value"], (4.0f64 / 2.0).to_degrees(), 0.1);
    assert_about(&turn["worst"]["time"], 2.0, STEP);
}

#[test]
fn shake_counts_unless_it_is_ignored() {
    let project = walk_past(&format!("{RIGID}, stages = [{{ type = 'noise' }}]"), "");
    let peak = |flags| project.audit(flags)["views"][0]["turn_rate"]["value"].as_f64().unwrap();
    assert!(peak("camkit.toml --seconds 2") > 0.1);
    assert_eq!(peak("camkit.toml --seconds 2 --ignore-shake"), 0.0);
}

/// A second camera, which has the view from 2 s to 2.5 s.
const ASIDE: &str =
    "rigs.r.cameras.far = { type = 'follow', priority = -1, props = { offset = [0, 9, 30], half_life = 0 } }
    world.zones.z = { box = { center = [9.01, 0, 0], size = [2, 9, 9] }, camera = 'far', amount = 5 }";

#[test]
fn a_cut_is_counted_and_is_no_acceleration() {
    let view = &walk_past(RIGID, ASIDE).audit("camkit.toml --seconds 4")["views"][0];
    assert_eq!(
        [&view["cuts"]["value"], &view["acceleration"]["value"], &view["turn_rate"]["value"]],
        [2.0, 0.0, 0.0]
    );
    assert_about(&view["cuts"]["worst"]["time"], 2.5, STEP);
    assert_about(&view["cuts"]["worst"]["value"], 0.5, 1e-9);
}

#[test]
fn a_blend_is_no_cut_and_its_acceleration_counts() {
    let project = walk_past(RIGID, &format!("{ASIDE}\nblends = [{{ seconds = 0.25, curve = 'linear' }}]"));
    let view = &project.audit("camkit.toml --seconds 4")["views"][0];
    assert_eq!(view["cuts"]["value"], 0.0);
    // It reaches the blend's whole speed in one step.
    assert_about(&view["acceleration"]["value"], 9f64.hypot(20.0) / 0.25 / STEP, 1e-3);
}

#[test]
fn the_autopilot_starts_an_open_route_again_and_goes_round_a_closed_one() {
    let project = walk_past("type = 'follow', props = { half_life = 0.5 }", "");
    project.edit("[[1000, 0, 0]]", "[[8, 0, 0]]");
    // It takes 2 s to walk and 1.5 s to rest.
    let report = project.audit("camkit.toml --seconds 9");
    assert_eq!((&report["views"][0]["warps"], &report["warnings"]), (&json!(2), &json!([])));
    assert!(report["views"][0]["acceleration"]["value"].as_f64().unwrap() < 4.0 * 2f64.ln() / 0.5);

    let project = walk_past(&format!("{STILL}, lens = {{ ortho_half_height = 4 }}"), "");
    project.edit("[[1000, 0, 0]]", "[[8.3, 0, 0], [0, 0, 0]]");
    // It turns 0.3 m short of each point, so it is past x = 4 for 2 s in each lap of under 4 s.
    let view = &project.audit("camkit.toml --seconds 8 --size 9x9")["views"][0];
    assert_about(&view["off_screen"]["value"], 4.0, 6.0 * STEP);
}

#[test]
fn a_run_that_proves_little_says_so() {
    let warnings = |project: Project, flags| project.audit(flags)["warnings"].to_string();
    let wall = "world.colliders.wall.box = { center = [2.85, 0, 0], size = [1, 9, 9] }";
    assert!(
        warnings(walk_past(RIGID, wall), "camkit.toml --seconds 7")
            .contains("stuck on its route at 2.0, 0.0")
    );
    assert!(
        warnings(walk_past(RIGID, ""), "camkit.toml --seconds 1 --max-hidden 0").contains("no colliders")
    );
    let idle = warnings(
        Project::new("level.cores.main = {}\nlevel.cameras.c.type = 'fixed'"),
        "camkit.toml --seconds 1",
    );
    assert!(idle.contains("no target moved") && idle.contains("never had a target"), "{idle}");
    assert!(
        complaint(Project::new("").run(&["audit", "camkit.toml", "--seconds=1"]))
            .contains("nothing to audit")
    );
}

#[test]
fn a_limit_that_is_passed_is_named_and_the_report_is_still_written() {
    let project = walk_past(RIGID, &format!("{SCREEN}\n{ASIDE}"));
    let run = |limits: &[&str]| project.run(&[&["audit", "camkit.toml", "--seconds=4"], limits].concat());
    assert!(
        printed(run(&["--max-cuts=2", "--max-acceleration=0", "--max-inside=0"])).contains("target hidden")
    );

    let complaint = complaint(run(&["--max-cuts=1", "--max-hidden=0.1", "--max-inside=0"]));
    assert!(
        complaint.contains("channel 0: cuts 2, over --max-cuts 1") && complaint.contains("--max-hidden 0.1")
    );
    assert!(!complaint.contains("--max-inside"), "{complaint}");
    let report: Value = serde_json::from_slice(&fs::read(project.path("audit.json")).unwrap()).unwrap();
    let view = &report["views"][0];
    assert_eq!([&report["passed"], &view["cuts"]["passed"], &view["inside"]["passed"]], [false, false, true]);
    assert!(fs::read_to_string(project.path("audit.html")).unwrap().contains("Past its limits"));
    for wrong in ["--max-hidden=-1", "--max-turn-rate=NaN", "--rate=0", "--out=camkit.toml"] {
        assert_eq!(run(&[wrong]).status.code(), Some(2), "{wrong}");
    }
}

#[test]
fn each_channel_has_its_own_findings_and_names_stay_text() {
    let project = Project::new(
        r#"[manager]
        enable_instanced_channels = true
        primary_rig = "r"
        channels = [{ target = "near" }, { name = "</h2><script>alert(1)</script>{{ 6 * 7 }}\u202e", target = "far" }]
        [rigs.r.cameras.'<img src=x onerror="go()">']
        type = "fixed"
        props = { position = [0, 0, 10] }
        lens = { far = 50 }
        [world.targets]
        near = {}
        far = { position = [0, 0, -99] }"#,
    );
    let report = project.audit("camkit.toml --seconds 1 --out reports/night.html");
    assert_eq!(report["views"][0]["off_screen"]["value"], 0.0);
    assert_about(&report["views"][1]["off_screen"]["value"], 1.0, 1e-9);
    let page = fs::read_to_string(project.path("reports/night.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;img") && page.contains("{{ 6 * 7 }}"));
    assert!(
        ["<script", "<img", "<link", "http:", "https:", "\u{202e}"]
            .iter()
            .all(|markup| !page.contains(markup))
    );
}

#[test]
fn a_report_replaces_nothing_but_a_report() {
    let project = walk_past(RIGID, "");
    project.write("audit.json", "{\"mine\": true}");
    assert!(complaint(project.run(&["audit", "camkit.toml"])).contains("audit.json exists"));
    assert_eq!(fs::read_to_string(project.path("audit.json")).unwrap(), "{\"mine\": true}");
}

#[test]
fn a_long_run_shows_progress_and_its_page_stays_small() {
    let project = walk_past("type = 'classic', stages = [{ type = 'noise' }]", "");
    project.edit("[[1000, 0, 0]]", "[[30, 0, 0], [0, 0, 30], [0, 0, 0]]");
    let output = project.run(&["audit", "camkit.toml", "--seconds=3600", "--rate=2"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("Auditing: 50%"));
    assert!(printed(output).contains("3600.0 s"));
    assert!(fs::metadata(project.path("audit.html")).unwrap().len() < 60_000);
}
