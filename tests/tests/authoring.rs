//! Starting a project, the schema, completions, and saving tuned props.

use camkit_tests::*;
use std::fs;

const TUNED: &str = r#"# The game.
include = ["rig.toml"]
manager = { primary_rig = "r", target = "p" }   # one player

[level.cameras.wide]   # far off
type = "fixed"

[level.cameras.wide.props]
# Where it stands.
position   = [0, 9, 9]  # high up
look_at = [0, 0, 0]

[world.targets.p]
"#;

const RIG: &str =
    "[rigs.r.cameras.eye]\ntype = 'chase' # for now\nprops = { distance = 6.0, height = 2 }  # tuned\n";

fn tuning(rig: &str) -> Game {
    let project = Project::new(TUNED);
    project.write("rig.toml", rig);
    project.serve(&["--no-watch"])
}

fn read(game: &Game, file: &str) -> String {
    fs::read_to_string(game.project.path(file)).unwrap()
}

#[test]
fn saving_changes_only_the_tuned_values_in_the_file_that_defines_the_camera() {
    let saved = "[rigs.r.cameras.eye]\ntype = 'chase' # for now\nprops = { distance = 6.0, height = 3.5, half_life = 1 }  # tuned\nlens = { fov = 45 }\n";
    let as_windows_saves = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for (before, after) in
        [(RIG.to_owned(), saved.to_owned()), (as_windows_saves(RIG), as_windows_saves(saved))]
    {
        let mut game = tuning(&before);
        let props = json!({ "distance": 6, "height": 3.5, "half_life": 1.0 });
        game.call("set_props", json!({ "camera": "ch0/eye", "props": props, "lens": { "fov": 45 } }));
        // The first step is a cut.
        game.step(0.1);
        let frame = game.step(0.0);
        game.call("save_props", json!({ "camera": "ch0/eye" }));
        assert_eq!((read(&game, "rig.toml"), read(&game, "camkit.toml")), (after, TUNED.to_owned()));
        assert_eq!(game.step(0.0)["views"], frame["views"]);
    }
}

#[test]
fn saving_keeps_the_comments_of_a_whole_table_and_drops_a_prop_that_was_reset() {
    let mut game = tuning(RIG);
    game.call(
        "set_props",
        json!({ "camera": "level/wide", "props": { "position": [1, 2.5, 3], "look_at": null } }),
    );
    game.call("save_props", json!({ "camera": "level/wide" }));
    assert_eq!(
        read(&game, "camkit.toml"),
        TUNED.replace("[0, 9, 9]", "[1, 2.5, 3]").replace("look_at = [0, 0, 0]\n", "")
    );
}

#[test]
fn saving_follows_the_layout_of_the_file_and_touches_nothing_else() {
    let eye = |keys: &str| format!("[rigs.r.cameras.eye]\ntype = 'fixed'\n{keys}");
    let (add, remove) = (json!({ "look_at": [1, 2, 3] }), json!({ "look_at": null }));
    // The text before, the props, and the text after. `P` and `L` stand for the two props.
    let cases = [
        (
            "props.P\nlens.fov = 50\nprops.look_at = [0, 2, 0x3]\n",
            &add,
            "props.P\nlens.fov = 50\nprops.look_at = [1, 2, 0x3]\n",
        ),
        ("  props.P # p\r\npriority = 1\n", &add, "  props.P # p\r\n  props.L\r\npriority = 1\n"),
        ("props.P", &add, "props.P\nprops.L"),
        (
            "props.look_at = [\n  0, # x\n  2.0, # y\n  0,\n]\n",
            &add,
            "props.look_at = [\n  1, # x\n  2.0, # y\n  3,\n]\n",
        ),
        ("props = {\n  P # p\n}\n", &add, "props = {\n  P, # p\n  L\n}\n"),
        ("props = {\n  P, # p\n}\n", &add, "props = {\n  P, # p\n  L,\n}\n"),
        ("props = {}\n", &add, "props = { L }\n"),
        ("\n# end\n", &add, "props = { L }\n\n# end\n"),
        ("[rigs.r.cameras.eye.props] # none\n", &add, "[rigs.r.cameras.eye.props] # none\nL\n"),
        ("props = { L, P }\n", &remove, "props = { P }\n"),
        ("props = { P, L }\n", &remove, "props = { P }\n"),
        ("props = {\n  # both\n  L,\n  P,\n}\n", &remove, "props = {\n  # both\n  P,\n}\n"),
        ("'props' . L # gone\nprops.P\n", &remove, "# gone\nprops.P\n"),
        ("props.L\n", &remove, "props = {}\n"),
    ];
    let whole_files = [
        (
            "rigs.r.cameras = { eye.type = 'fixed', b.priority = -1 }\n",
            "rigs.r.cameras = { eye.type = 'fixed', eye.lens = { fov = 45 }, b.priority = -1 }\n",
        ),
        (
            "[rigs.r.cameras.eye.props]\nheight = 1\n",
            "[rigs.r.cameras.eye.props]\nheight = 1\n\n[rigs.r.cameras.eye.lens]\nfov = 45\n",
        ),
    ];
    let check = |before: &str, mut change: Value, after: &str| {
        let spell =
            |text: &str| text.replace('P', "position = [0, 9, 9]").replace('L', "look_at = [1, 2, 3]");
        let mut game = tuning(&spell(before));
        change["camera"] = json!("ch0/eye");
        game.call("set_props", change);
        game.call("save_props", json!({ "camera": "ch0/eye" }));
        assert_eq!(read(&game, "rig.toml"), spell(after));
    };
    for (before, props, after) in cases {
        check(&eye(before), json!({ "props": props }), &eye(after));
    }
    for (before, after) in whole_files {
        check(before, json!({ "lens": { "fov": 45 } }), after);
    }
}

/// This is why saving splices the text. If `toml_edit` comes to keep all of these, it can do the job.
#[test]
fn saving_keeps_what_toml_edit_loses_with_no_edit_at_all() {
    // What follows a camera's header, and what `toml_edit` makes of it.
    let cameras = [
        ("props.height = 2\r\n", "props.height = 2\n"),
        ("props.height = 2", "props.height = 2\n"),
        (
            "props.height = 2\nlens.fov = 50\nprops.distance = 6\n",
            "props.height = 2\nprops.distance = 6\nlens.fov = 50\n",
        ),
        ("props.height = 2\n'props'.distance = 6\n", "props.height = 2\nprops.distance = 6\n"),
    ];
    let eye = |keys: &str| format!("[rigs.r.cameras.eye]\ntype = 'chase'\n{keys}");
    let files = cameras.map(|(written, rewritten)| (eye(written), eye(rewritten)));
    for (written, rewritten) in files.into_iter().chain([(format!("\u{feff}{RIG}"), RIG.to_owned())]) {
        assert_eq!(written.parse::<toml_edit::DocumentMut>().unwrap().to_string(), rewritten);

        let mut game = tuning(&written);
        game.call("set_props", json!({ "camera": "ch0/eye", "props": { "height": 4 } }));
        game.call("save_props", json!({ "camera": "ch0/eye" }));
        assert_eq!(read(&game, "rig.toml"), written.replace("height = 2", "height = 4"));
    }
}

#[test]
fn saving_grows_and_shrinks_a_list_item_by_item() {
    let lists = [
        ("props.nudges = [{ metres = 1 }]\n", "props.nudges = [{ metres = 1 }, { metres = 2 }]\n"),
        (
            "props.nudges = [\n  { metres = 1 }, # one\n]\n",
            "props.nudges = [\n  { metres = 1 }, # one\n  { metres = 2 },\n]\n",
        ),
        (
            "[[level.cameras.c.props.nudges]]\nmetres = 1 # one\n",
            "[[level.cameras.c.props.nudges]]\nmetres = 1 # one\n\n[[level.cameras.c.props.nudges]]\nmetres = 2\n",
        ),
    ];
    for (one, two) in lists {
        let config = |list: &str| format!("[level.cameras.c]\ntype = 'perch'\n{list}");
        let mut game = Project::new(&config(one)).with_kit("sampler").serve(&["--no-watch"]);
        for (count, saved) in [(2, two), (1, one)] {
            let nudges: Vec<_> = (1..=count).map(|metres| json!({ "metres": metres })).collect();
            game.call("set_props", json!({ "camera": "level/c", "props": { "nudges": nudges } }));
            game.call("save_props", json!({ "camera": "level/c" }));
            assert_eq!(read(&game, "camkit.toml").trim_end(), config(saved).trim_end());
        }
    }
}

#[test]
fn saving_never_writes_over_an_edit_made_meanwhile() {
    let mut game = tuning(RIG);
    game.call("set_props", json!({ "camera": "ch0/eye", "props": { "height": 4 } }));
    for edited in [RIG.replace("6.0", "\"oops"), RIG.replace("6.0", "7")] {
        game.project.write("rig.toml", &edited);
        assert!(game.refused("save_props", json!({ "camera": "ch0/eye" })).contains("has been edited"));
        assert_eq!(read(&game, "rig.toml"), edited);
    }
    game.reload();
    game.call("save_props", json!({ "camera": "ch0/eye" }));
    assert_eq!(read(&game, "rig.toml"), RIG.replace("6.0, height = 2", "7, height = 4"));

    game.call("pick_camera", json!({ "type": "fly" }));
    assert!(game.refused("save_props", json!({ "camera": "ch0/pick" })).contains("no place in the config"));
}

#[test]
fn a_new_project_checks_clean_points_at_its_schema_and_overwrites_nothing() {
    let project = Project::new("");
    printed(project.run(&["new", "my first"]));
    let report = printed(project.run(&["check", "my first/camkit.toml"]));
    assert!(report.contains("tier 1") && !report.contains("warning"), "{report}");
    let config = fs::read_to_string(project.path("my first/camkit.toml")).unwrap();
    let schema = config.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
    assert_eq!(
        fs::read_to_string(project.path("my first").join(schema)).unwrap(),
        printed(project.run(&["schema"]))
    );

    project.write("my first/camkit.toml", "# mine");
    assert!(complaint(project.run(&["new", "my first"])).contains("already exists"));
    assert_eq!(fs::read_to_string(project.path("my first/camkit.toml")).unwrap(), "# mine");
}

#[test]
fn the_schema_has_the_props_of_the_kits_in_the_folder() {
    let project = Project::new("").with_kit("camkit_ride");
    let schema: Value = serde_json::from_str(&printed(project.run(&["schema"]))).unwrap();
    let cases = schema["definitions"]["camera"]["allOf"].as_array().unwrap();
    let ride = cases
        .iter()
        .find(|case| case["if"]["properties"]["type"]["enum"] == json!(["ride", "ride:ride"]))
        .unwrap();
    let behind = &ride["then"]["properties"]["props"]["properties"]["behind"];
    assert_eq!(
        (&behind["anyOf"][0]["type"], &behind["anyOf"][0]["minimum"], &behind["default"]),
        (&json!("number"), &json!(0.0), &json!(6.0))
    );
}

/// Gives each table and choice in the schema a name that does not exist. The loader's error lists those that do,
/// and the two lists must agree.
#[test]
fn the_schema_has_exactly_the_keys_and_choices_that_the_loader_takes() {
    fn walk(schema: &Value, root: &Value, wrap: &dyn Fn(Value) -> Value, checked: &mut u32) {
        let check = |probe: Value, mut expected: Vec<&str>| {
            let error = camkit_core::config::Config::read(&wrap(probe)).unwrap_err().to_string();
            let known = error.split_once("Known: ").map_or("", |(_, known)| known.trim_end_matches('.'));
            let mut known: Vec<_> = known.split_terminator(", ").collect();
            known.sort_unstable();
            expected.sort_unstable();
            assert_eq!(known, expected, "{error}");
        };
        if let Some(name) = schema["allOf"][0]["$ref"].as_str() {
            walk(root.pointer(&name[1..]).unwrap(), root, wrap, checked);
        } else if let Some(keys) = schema["properties"].as_object() {
            check(json!({ "?": 0 }), keys.keys().map(String::as_str).collect());
            *checked += 1;
            keys.iter()
                .for_each(|(key, inner)| walk(inner, root, &|value| wrap(json!({ key: value })), checked));
        } else if let Some(choices) = schema["enum"].as_array() {
            check(json!("?"), choices.iter().filter_map(Value::as_str).collect());
        } else if schema["additionalProperties"].is_object() {
            walk(&schema["additionalProperties"], root, &|value| wrap(json!({ "name": value })), checked);
        } else if schema["items"].is_object() {
            walk(&schema["items"], root, &|value| wrap(json!([value])), checked);
        }
        schema["anyOf"].as_array().into_iter().flatten().for_each(|inner| walk(inner, root, wrap, checked));
    }
    let (schema, mut checked) = (camkit::Host::new(camkit::Options::default()).config_schema(), 0);
    walk(&schema, &schema, &|value| value, &mut checked);
    assert!(checked > 25, "only {checked} tables were reached");
}

#[test]
fn completions_name_the_commands_for_each_shell() {
    for shell in ["bash", "zsh", "fish"] {
        let script = printed(Project::new("").run(&["completions", shell]));
        assert!(["camera", "schema", "headless"].iter().all(|word| script.contains(word)), "{shell}");
    }
}
