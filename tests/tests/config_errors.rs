//! Reading configs: what a wrong one is told, how includes merge, and the ways that files get saved.

use camkit_tests::*;
use std::fs;

/// Four lines, so whatever follows begins on line 5.
const GOOD: &str = "[manager]\nprimary_rig = 'rig'\n[rigs.rig.cameras.main]\ntype = 'fixed'\n";

/// What follows `GOOD`, the line that is wrong, and what the message must say.
#[rustfmt::skip]
const MISTAKES: &[(&str, usize, &str)] = &[
    ("priorty = 1", 5, "rigs.rig.cameras.main.priorty: unknown key `priorty`. Did you mean `priority`?"),
    ("[wrold.targets.a]", 5, "wrold: unknown key `wrold`. Did you mean `world`?"),
    ("priority = 1.5", 5, "priority: expected a whole number, found 1.5"),
    ("priority = 3000000000", 5, "priority: expected a whole number from -2147483648 to 2147483647"),
    ("enabled = 'yes'", 5, "enabled: expected true or false, found the text \"yes\""),
    ("target = 2026-01-01", 5, "target: no key takes a date"),
    ("scope = 'true_uniqe'", 5, "scope: unknown name `true_uniqe`. Did you mean `true_unique`?"),
    ("parent = 'mian'", 5, "parent: unknown camera `mian`. Did you mean `main`?"),
    ("parent = 'main'", 5, "parent: the parents of `main` form a cycle"),
    ("props.lookat = [0, 0, 0]", 5, "props.lookat: unknown prop `lookat`. Did you mean `look_at`?"),
    ("props.position = [0, 0]", 5, "props.position: expected a list of 3 numbers, found a list of 2"),
    ("props.position = [\n0,\nnan,\n0]", 7, "props.position[1]: nan is not a finite number"),
    ("props.position = [0, 1e300, 0]", 5, "props.position[1]: 1e300 is not a finite number within the limit"),
    ("lens = { fov = 0 }", 5, "lens.fov: 0 is out of range"),
    ("lens = { near = 5, far = 4 }", 5, "lens: the far plane (4) must be beyond the near one (5)"),
    ("stages = [{ type = 'nonesuch' }]", 5, "stages[0].type: unknown stage type `nonesuch`"),
    ("[level.cameras.b]\ntype = 'folow'", 6, "Did you mean `follow`? Known: default, shooter, classic, side, chase"),
    ("[level.cameras.b]\nprops.distance = -2", 6, "b.props.distance: -2 is out of range: it must be 0 or more"),
    ("[level.cameras.core]", 5, "level.cameras.core: the name `core` is reserved"),
    ("[level.cameras.'é/ü']", 5, "cannot hold `/`"),
    ("[level.cameras.b]\n[level.cores.b]", 6, "level.cores.b: the level also has a camera called `b`"),
    ("[[manager.channels]]\n[[manager.channels]]\nrig = 'rigg'", 7, "channels[1].rig: unknown rig `rigg`. Did you mean `rig`?"),
    ("[manager.channels]", 5, "manager.channels: expected a list (in TOML, `[[double brackets]]`"),
    ("[[blends]]\nseconds = -1", 6, "blends[0].seconds: -1 is out of range"),
    ("[world.tracks.t]", 5, "world.tracks.t: the key `points` is missing"),
    ("[world.tracks.t]\npoints = []", 6, "points: this track needs at least 2 different points"),
    ("[world.tracks.t]\nclosed = true\npoints = [[0,0,0], [1,0,0], [0,0,0]]", 7, "at least 3 different points"),
    ("[world.tracks.t]\npoints = [[0,0,0],\n[0,0,1e-9]]", 7, "points[1]: this point repeats the one before it"),
    ("[world.tracks.t]\npoints = [[0,0,0], [1,0,0]]\nwidth = [1,2,3]", 7, "width: give one number, or one for each of the 2"),
    ("[world.tracks.t]\npoints = [[0,0,0], [1,0,0]]\nwidth = 1e13", 7, "width: 1e13 is not a finite number within"),
    ("[world.tracks.t]\npoints = [[0,0,0], [1,0,0]]\nwidth = '8'", 7, "width: expected a number, or a list with one for each point, found the text"),
    ("[world.tracks.t]\npoints = [[0,0,0], [1,0,0]]\nbank = [1,\n'x']", 8, "t.bank[1]: expected a number"),
    ("[world.targets.a]\ntrack.name = 'hill'", 6, "a.track.name: unknown track `hill`. There are none."),
    ("[world.targets.a]\nrotation = [0, 0, 0, 0]", 6, "a.rotation: a quaternion cannot be all zeros"),
    ("[world.targets.a]\nmover.type = 'wlak'", 6, "mover.type: unknown mover type `wlak`. Did you mean `walk`?"),
    ("[world.groups.g]\nmembers = ['a',\n{ target = 'b', wieght = 2 }]", 7, "g.members[1].wieght: unknown key `wieght`. Did you mean `weight`?"),
    ("[world.groups.g]\nmembers = [['a']]", 6, "members[0]: expected a target's name, or a table"),
    ("[world.groups.g]\nmembers = ['g']", 5, "world.groups.g: groups hold each other"),
    ("[world.colliders.c]", 5, "colliders.c: give one of `box`, `sphere`, `capsule`, `plane` and `mesh`"),
    ("type = 'side'", 5, "`type` is defined twice"),
    ("target = hero", 5, "must be quoted"),
    ("priority\u{a0}= 1", 5, "U+00A0 only looks like a space"),
    ("target = 'é", 5, "expected `'`"),
    ("[level", 5, "unclosed table"),
];

/// The report of `camkit check`, or its complaint.
fn check(project: &Project, config: &str) -> Result<Value, String> {
    let output = project.run(&["check", "--json", config]);
    if output.status.success() {
        return Ok(serde_json::from_slice(&output.stdout).unwrap());
    }
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{complaint}");
    Err(complaint)
}

fn project(files: &[(&str, &str)]) -> Project {
    let project = Project::new("");
    files.iter().for_each(|(path, text)| project.write(path, text));
    project
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    assert!(
        parts.iter().all(|part| message.contains(part) || message.contains(&native(part))),
        "expected {parts:?} in:\n{message}"
    );
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)], parts: &[&str]) {
    assert_says(&check(&project(files), "camkit.toml").unwrap_err(), parts);
}

#[test]
fn each_mistake_is_reported_with_its_file_line_key_and_cause() {
    for (mistake, line, cause) in MISTAKES {
        assert_refused(
            &[("camkit.toml", &format!("{GOOD}{mistake}"))],
            &[&format!("camkit.toml:{line}:"), cause],
        );
    }
}

#[test]
fn a_mistake_in_an_include_saved_on_windows_is_reported_in_that_file() {
    for (mistake, line, cause) in MISTAKES {
        let saved = format!("\u{feff}{GOOD}{mistake}").replace('\n', "\r\n");
        let files =
            [("camkit.toml", "include = ['my rigs/a.toml']\n[rigs.other]"), ("my rigs/a.toml", &saved)];
        assert_refused(&files, &[&format!("my rigs/a.toml:{line}:"), cause]);
    }
}

#[test]
fn a_mistake_in_mid_play_is_reported_while_the_last_good_config_plays_on() {
    let mut game = Game::new(GOOD);
    let views = game.steps(0.1, 2)["views"].clone();
    for (mistake, line, cause) in MISTAKES {
        game.project.write("camkit.toml", format!("{GOOD}{mistake}"));
        let frame = game.reload();
        assert_eq!(names(&frame), ["reload_failed"], "{mistake}");
        assert_says(
            frame["events"][0]["message"].as_str().unwrap(),
            &[&format!("camkit.toml:{line}:"), cause],
        );
        assert_eq!(frame["views"], views);
    }
    game.project.write("camkit.toml", format!("{GOOD}props.position = [1, 2, 3]"));
    assert_near(position(&game.reload(), 0), [1.0, 2.0, 3.0], 0.0);
}

#[test]
fn a_kits_props_are_checked_down_to_a_field_in_a_list() {
    for (props, cause) in [
        (
            "nudges = [{}, { metres = 10 }]",
            "props.nudges[1].metres: 10 is out of range: it must be 9 or less",
        ),
        ("nudges = [{ side = 'lef' }]", "props.nudges[0].side: unknown name `lef`. Did you mean `left`?"),
        ("track = 'hill'", "props.track: unknown track `hill`"),
        ("label = 3", "props.label: expected text in quotes, found 3"),
    ] {
        let config = format!("[level.cameras.a]\ntype = 'perch'\n[level.cameras.a.props]\n{props}");
        let complaint = check(&Project::new(&config).with_kit("sampler"), "camkit.toml").unwrap_err();
        assert_says(&complaint, &["camkit.toml:4:", cause]);
    }
}

#[test]
fn a_later_format_is_refused_before_its_keys_and_a_byte_order_mark_is_no_column() {
    assert_refused(
        &[("camkit.toml", "\u{feff}format = 2\nnovelty = 1")],
        &["camkit.toml:1:1", "format 1, not 2"],
    );
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_reason() {
    let project = Project::new("");
    project.write("latin.toml", b"format = 1\n# caf\xe9\n");
    project.write("folder.toml/inside", "");
    for (file, reason) in
        [("latin.toml", "line 2 is not UTF-8"), ("folder.toml", "not a file"), ("no.toml", "")]
    {
        assert_says(&check(&project, file).unwrap_err(), &[&format!("cannot read {file}"), reason]);
    }
}

#[test]
fn a_missing_include_is_reported_at_its_line_with_the_nearest_file() {
    let files = [("camkit.toml", "include = [\n'rigs/topdown.toml']"), ("rigs/top_down.toml", "")];
    assert_refused(
        &files,
        &["camkit.toml:2:", "cannot read rigs/topdown.toml", "Did you mean `top_down.toml`?"],
    );
}

#[test]
fn includes_that_form_a_cycle_are_refused() {
    let files = [("camkit.toml", "include = ['a/b.toml']"), ("a/b.toml", "\ninclude = ['../camkit.toml']")];
    assert_refused(&files, &["a/b.toml:2:", "cycle"]);
}

#[test]
fn a_name_defined_in_two_files_is_refused_with_both_places() {
    for twice in ["[rigs.a]", "[level.cameras.a]", "[world.targets.a]", "manager.target = 'a'"] {
        let root = format!("include = ['other.toml']\n\n{twice}");
        let files = [("camkit.toml", root.as_str()), ("other.toml", &format!("\n{twice}"))];
        assert_refused(&files, &["camkit.toml:3:", "is defined twice", "other.toml:2"]);
    }
}

#[test]
fn a_wrong_blend_is_found_in_its_own_file() {
    let (right, wrong) = ("\n[[blends]]\n[[blends]]", "\n[[blends]]\nseconds = -1");
    for (root, other, place) in [(right, wrong, "other.toml:3:"), (wrong, right, "camkit.toml:3:")] {
        assert_refused(
            &[("camkit.toml", &format!("include = ['other.toml']{root}")), ("other.toml", other)],
            &[place],
        );
    }
}

#[test]
fn a_file_reached_twice_loads_once_and_before_the_file_that_names_it() {
    let project = project(&[
        ("camkit.toml", "include = ['a/left.toml', 'a/../shared.toml']\n[rigs.root]"),
        ("a/left.toml", "include = ['../shared.toml']\n[rigs.left]"),
        ("shared.toml", "[rigs.shared]"),
    ]);
    let report = check(&project, "camkit.toml").unwrap();
    let rigs: Vec<_> = report["rigs"].as_array().unwrap().iter().map(|rig| &rig["name"]).collect();
    assert_eq!(rigs, ["shared", "left", "root"]);
}

#[test]
fn an_include_brings_kit_folders_relative_to_itself() {
    let project = project(&[
        ("camkit.toml", "include = ['pack/pack.toml']\nkits.folders = []\nlevel.cameras.a.type = 'ride'"),
        ("pack/pack.toml", "kits.folders = ['../kits']"),
    ]);
    assert_eq!(check(&project.with_kit("camkit_ride"), "camkit.toml").unwrap()["kits"][0]["name"], "ride");
}

#[test]
fn a_byte_order_mark_crlf_and_spaces_in_the_path_change_nothing() {
    let saved = format!("\u{feff}{GOOD}").replace('\n', "\r\n");
    let project = project(&[("camkit.toml", GOOD), ("my level/für Zoë.toml", &saved)]);
    assert_eq!(check(&project, "my level/für Zoë.toml").unwrap(), check(&project, "camkit.toml").unwrap());
}

/// Wine makes no symlinks, and Windows does only for some users.
#[cfg(unix)]
#[test]
fn a_symlink_stands_for_the_file_that_it_points_to() {
    let project =
        project(&[("real/game.toml", "include = ['rig.toml', '../alias.toml']"), ("real/rig.toml", GOOD)]);
    std::os::unix::fs::symlink("real/game.toml", project.path("link.toml")).unwrap();
    std::os::unix::fs::symlink("real/rig.toml", project.path("alias.toml")).unwrap();
    assert_eq!(check(&project, "link.toml").unwrap()["tier"], 1);
}

#[test]
fn names_may_be_in_any_script() {
    let config = "manager = { primary_rig = '三人称', target = 'Zoë B.' }
        rigs.'三人称'.cameras.'追う' = { type = 'follow', props.offset = [0, 0, 5] }
        world.targets.'Zoë B.'.position = [1, 0, 0]";
    let frame = Game::new(config).step(0.1);
    assert_eq!(frame["views"][0]["camera"], "ch0/追う");
    assert_near(position(&frame, 0), [1.0, 0.0, 5.0], 0.0);
}

#[test]
fn empty_tables_are_legal_and_a_config_with_no_view_is_warned() {
    for config in ["", "[kits]\n[manager]\n[rigs.a]\n[level.cameras]\n[world.targets.a]\n[world.groups.b]"] {
        let report = check(&Project::new(config), "camkit.toml").unwrap();
        assert_eq!(report["tier"], 2);
        assert_says(report["warnings"][0].as_str().unwrap(), &["there is no view"]);
    }
}

#[test]
fn a_stage_that_has_nothing_to_work_with_is_warned_of() {
    let warnings = |stage: &str| {
        let tugs = "[world.tugs.chest]\nradius = 5\ntags = ['prize', 'sight']";
        let project = Project::new(&format!("{GOOD}stages = [{stage}]\n{tugs}"));
        check(&project, "camkit.toml").unwrap()["warnings"].take()
    };
    assert_eq!(
        warnings("{ type = 'confine', props.soft_edge = 1 }"),
        json!([
            "the `confine` stage of `main` has no `box`, `sphere`, `regions` or `polygon`, so it does nothing"
        ])
    );
    assert_eq!(
        warnings("{ type = 'tug', props.tags = ['sight', 'prise'] }"),
        json!([
            "the `tug` stage of `main` answers to the tag `prise`, which no tug has. Did you mean `prize`?"
        ])
    );
    assert_eq!(warnings("{ type = 'confine', props.sphere.radius = 1 }, { type = 'tug' }"), json!([]));
}

#[test]
fn a_target_that_never_comes_is_warned_of_once() {
    let mut game = Game::new(
        "manager = { primary_rig = 'a', target = 'heor' }\nrigs.a.cameras.b = {}\n[world.targets.hero]",
    );
    let frame = game.steps(0.1, 10);
    let warnings = events(&frame, "warning");
    assert_eq!(warnings.len(), 1);
    assert_says(warnings[0]["message"].as_str().unwrap(), &["ch0/b", "`heor`", "Did you mean `hero`?"]);
}

#[test]
fn every_example_checks_with_no_warning() {
    let project = Project::new("").with_every_kit();
    let files = fs::read_dir(repository().join("configs")).unwrap().map(|file| file.unwrap().path());
    let examples: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "toml")).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        let output = project.run(&["check", "--json", "--kits", "kits", example.to_str().unwrap()]);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!([&report["warnings"], &report["missing_targets"]], [&json!([]); 2], "{example:?}");
    }
}
