//! Control characters in users' text are shown as escapes, wherever it comes from and whichever command prints it.

use camkit_tests::*;
use std::fs;
use std::process::Output;

/// It recolours a terminal in two ways, rings, rewrites a line, reverses the text, and forges a line.
const NASTY: &str = "\u{1b}[31m\u{9b}1m\u{7}\r\u{202e}\nforged";

#[track_caller]
fn assert_tame(text: &str) {
    let is_raw = |letter: char| (letter.is_control() && letter != '\n') || letter == '\u{202e}';
    assert!(!text.contains(is_raw) && !text.contains("\nforged"), "{text:?}");
}

/// Checks that a command showed the text, and none of it raw.
#[track_caller]
fn assert_shown(output: Output) {
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_tame(&text);
    assert!(text.contains("forged"), "{text}");
}

fn nasty_project() -> Project {
    let nasty = json!(NASTY);
    Project::new(&format!(
        "kits.isolate = [{nasty}]
        [manager]
        enable_instanced_channels = true
        primary_rig = 'r'
        channels = [{{ name = {nasty}, target = 'p' }}]
        [rigs.r.cameras.c]
        stages = [{{ type = 'tug', props.tags = [{nasty}] }}]
        [world.targets.p]"
    ))
}

#[test]
fn a_configs_text_is_escaped_and_json_still_holds_it_exactly() {
    let project = nasty_project();
    assert_shown(project.run(&["check", "camkit.toml"]));
    assert_shown(project.run(&["serve", "camkit.toml"]));
    assert_shown(project.run(&["play", "camkit.toml", "--headless", "--seconds", "0"]));
    assert_shown(project.run(&["audit", "camkit.toml", "--seconds", "1", "--max-turn-rate", "0"]));
    for report in ["audit.html", "audit.json"] {
        assert_tame(&fs::read_to_string(project.path(report)).unwrap());
    }
    let json = printed(project.run(&["check", "camkit.toml", "--json"]));
    assert_tame(&json);
    assert_eq!(json.parse::<Value>().unwrap()["channels"][0]["name"], NASTY);
}

#[test]
fn a_refused_configs_keys_values_and_source_lines_are_escaped() {
    let nasty = json!(NASTY);
    let configs = [
        format!("{nasty} = 1"),
        format!("include = [{nasty}]"),
        format!("manager.primary_rig = {nasty}"),
        format!("manager.layout = {nasty}"),
        format!("level.cameras.c.type = {nasty}"),
        format!("level.cameras.c.props.{nasty} = 1"),
        format!("level.cameras.{nasty} = {{}}"),
        format!("level.cameras.c = {{ type = 'dolly', props = {{ track = {nasty} }} }}"),
        "format = 1 # \u{1b}[31m\u{9b}1m\u{202e} forged".to_owned(),
    ];
    for config in configs {
        assert_shown(Project::new(&config).run(&["check", "camkit.toml"]));
    }
}

#[test]
#[cfg_attr(windows, ignore = "no file there can have a control character in its name")]
fn the_names_of_files_and_the_arguments_are_escaped() {
    let project = Project::new("");
    let [config, library, page] = ["toml", "so", "html"].map(|ending| format!("{NASTY}.{ending}"));
    project.write(&config, fs::read(repository().join("host/cli/src/starter.toml")).unwrap());
    project.write(format!("kits/{library}"), "no library");
    let commands: [&[&str]; _] = [
        &["check", "camkit.toml"],
        &["serve", "camkit.toml"],
        &["kit", "list"],
        &["check", &config],
        &["check", NASTY],
        &["check", "camkit.toml", "--kits", NASTY],
        &["check", "camkit.toml", "--types", NASTY],
        &["audit", &config, "--seconds", "1", "--out", &page],
        &["replay", NASTY],
        &["replay", &config],
        &["kit", "check", &format!("kits/{library}")],
        &["kit", "install", &library],
        &["kit", "remove", NASTY],
        &["kit", "build", NASTY],
        &["call", "dump", "--socket", NASTY],
        &["shot", "camkit.toml", "--at", NASTY],
        &[NASTY],
        &["new", NASTY],
    ];
    commands.into_iter().for_each(|words| assert_shown(project.run(words)));
    assert_tame(&fs::read_to_string(project.path(&page)).unwrap());
}

#[test]
fn a_calls_text_and_a_kits_are_escaped_in_the_log() {
    let project = Project::new("level.cameras.c.type = 'trailer'");
    let failure = r#"-DON_SET_PROPS=if (props->items[0].number == 7) return "\033[31m\nforged""#;
    project.write(project.kit_path("faulty"), compile_c("tests/kits/faulty.c", &[failure]));
    let mut game = project.serve(&["--no-watch"]);
    assert_tame(&game.refused(NASTY, json!({})));
    assert_tame(&game.refused("describe_entity", json!({ "entity": NASTY })));
    game.send(
        format!("{}\n", json!({ "jsonrpc": "2.0", "method": "step", "params": { NASTY: 1 } })).as_bytes(),
    );
    game.call("set_props", json!({ "camera": "level/c", "props": { "height": 7 } }));
    assert_eq!(events(&game.step(0.1), "kit_fault").len(), 1);
    assert!(game.finish());
    assert_tame(&game.log());
    assert!(game.log().contains(r"\u001b[31m\nforged"), "{}", game.log());
}
