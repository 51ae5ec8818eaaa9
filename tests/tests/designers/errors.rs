//! What `camkit check` says of a designer's slips.

use crate::*;

#[track_caller]
fn assert_says(keys: &str, rest: &str, words: &[&str]) {
    let said = complaint(Project::new(&config(keys, rest)).run(&["check", "camkit.toml"]));
    assert!(words.iter().all(|words| said.contains(words)), "{words:?} is not all in: {said}");
}

#[test]
fn a_bad_drive_is_an_error_at_its_line() {
    for (drive, cause) in [
        ("{ by = 'bost' }", "Did you mean `boost`?"),
        ("{ by = 'target:sped' }", "Did you mean `target:speed`?"),
        ("{ by = 'speed' }", "Did you mean `target:speed`?"),
        ("{ by = 'boost', curve = [] }", "at least one"),
        ("{ by = 'boost', curve = [[1, 50], [1, 60]] }", "must rise"),
        ("{ by = 'boost', curve = [[0, 50], [1, 200]] }", "200"),
        ("{ by = 'boost', curve = [50, 60] }", "[input, result]"),
        ("{ by = 'boost', half_life = -1 }", "0 or more"),
        ("{ by = 'boost', smoth = true }", "`smooth`"),
    ] {
        assert_says(&format!("lens.fov = {drive}"), "values.boost = 0", &[cause, "camkit.toml:4:"]);
    }
}

#[test]
fn a_cycle_is_named() {
    let presets = "presets.a.extends = 'b'\npresets.b.extends = 'a'";
    assert_says("extends = 'a'", presets, &["cycle", "`a` extends `b`", "camkit.toml:6:"]);
    assert_says("", "rigs.x.extends = 'x'", &["cycle", "`x`", "camkit.toml:5:"]);
    assert_says(
        "type = 'mix', props.cameras = [{ camera = 'cam' }]",
        "",
        &["cycle", "cam", "camkit.toml:4:"],
    );
}

#[test]
fn an_inherited_error_names_its_place_and_the_camera_that_got_it() {
    let preset = "presets.far.props.ofset = [0, 0, 9]";
    assert_says(
        "type = 'follow', extends = 'far'",
        preset,
        &["`offset`", "camkit.toml:5:", "rigs.r.cameras.cam"],
    );
    assert_says("extends = 'fur'", preset, &["Did you mean `far`?", "camkit.toml:4:"]);
}

#[test]
fn one_run_reports_every_error_with_what_was_likely_meant() {
    let rest = "rigs.r.cameras.b.type = 'two_shot'
                rigs.r.cameras.c = { type = 'follow', props.ofset = 1 }
                rigs.r.cameras.d.lens.fov = 500
                world.zones.z = { camera = 'c', amount = 1 }";
    let words =
        ["`default`", "`cinema`", "`offset`", ".toml:4:", ".toml:5:", ".toml:6:", ".toml:7:", ".toml:8:"];
    assert_says("type = 'orbit'", rest, &words);
}

#[test]
fn each_error_keeps_its_lines() {
    assert_says(
        "type = 'orbit'",
        "level.cameras.c.lens.fov = 0",
        &["\n4 | rigs", "\n\nerror: ", "\n5 | level"],
    );
}

#[test]
fn every_type_of_a_first_party_kit_is_traced_to_it() {
    let listed = Project::new("").with_every_kit().serve(&["--no-watch"]).call("list_types", json!({}));
    let of_kits: Vec<_> =
        listed.as_array().unwrap().iter().filter(|listed| listed["kit"].is_string()).collect();
    assert!(of_kits.len() > 3);
    for listed in of_kits {
        let (name, kit) = (&listed["name"], listed["kit"].as_str().unwrap());
        let rest = match listed["role"].as_str().unwrap() {
            "camera" => format!("level.cameras.c.type = {name}"),
            "stage" => format!("level.cameras.c.stages = [{{ type = {name} }}]"),
            "mover" => format!("world.targets.t.mover.type = {name}"),
            _ => format!("manager.arbiter.type = {name}"),
        };
        assert_says("", &rest, &[&format!("`{kit}`")]);
    }
}

#[test]
fn a_kits_own_type_keeps_a_name_that_a_later_built_in_has() {
    let project = Project::new(&config("type = 'lock_on'", ""));
    let source = std::fs::read_to_string(repository().join("tests/kits/marker.c")).unwrap();
    let header = repository().join("kit-api/include/camkit.h").display().to_string().replace('\\', "/");
    project.write(
        "own.c",
        source.replace("../../kit-api/include/camkit.h", &header).replacen(
            "TYPE(\"mark\"",
            "TYPE(\"lock_on\"",
            1,
        ),
    );
    project.write(project.kit_path("marker"), compile_c(project.path("own.c"), &[]));
    assert_eq!(project.serve(&["--no-watch"]).step(0.0)["views"][0]["outputs"], json!({ "vignette": 0.6 }));
}
