//! The names that scripts and configs use: commands and flags, methods and params, MCP tools, and config keys.

use crate::{read, releases};
use camkit::api::prelude::*;
use camkit::{Host, Options, Registration};
use camkit_tests::{Game, Project, Value, json, printed};
use std::collections::BTreeSet;

const BUILT_IN: &str = "built-in";

/// Each name that this build has, with what it belongs to.
pub fn all() -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    add_commands(&mut names, &[]);
    add_methods(&mut names);
    add_tools(&mut names);
    add_keys(&mut names, "key ", &Host::new(Options::default()).config_schema());
    names.extend(reserved_types());
    names
}

fn add_commands(names: &mut BTreeSet<String>, words: &[&str]) {
    let help = printed(Project::new("").run(&[words, &["-h"]].concat()));
    let command = [&["camkit"], words].concat().join(" ");
    let section = |title| {
        help.lines().skip_while(move |line| *line != title).skip(1).take_while(|line| !line.is_empty())
    };
    for line in section("Options:") {
        let flags =
            line.split([' ', ',']).filter(|word| !word.is_empty()).take_while(|word| word.starts_with('-'));
        names.extend(flags.map(|flag| format!("{command} {flag}")));
    }
    for next in
        section("Commands:").filter_map(|line| line.split_whitespace().next()).filter(|word| *word != "help")
    {
        add_commands(names, &[words, &[next]].concat());
    }
}

/// A refusal lists what would have been known.
fn add_methods(names: &mut BTreeSet<String>) {
    let mut game = Game::new("");
    let mut known = |method: &str| {
        let refusal = game.try_call(method, json!({ "?": 0, "name": "a", "group": "a" })).unwrap_err();
        let list = refusal.split_once("Known: ").map_or("", |(_, list)| list);
        list.split([',', ' ', '.']).filter(|word| !word.is_empty()).map(str::to_owned).collect::<Vec<_>>()
    };
    for method in known("?") {
        names.extend(known(&method).iter().map(|param| format!("method {method} {param}")));
        names.insert(format!("method {method}"));
    }
}

fn add_tools(names: &mut BTreeSet<String>) {
    let project = Project::new("");
    let mut command = project.command(&["mcp"]);
    let mut server = Game::spawn(project, &mut command);
    let client = json!({ "name": "test", "version": "1" });
    server.call(
        "initialize",
        json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client }),
    );
    server.send(b"{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}\n");
    for tool in server.call("tools/list", json!({}))["tools"].as_array().unwrap() {
        let name = format!("tool {}", tool["name"].as_str().unwrap());
        add_keys(names, &format!("{name} "), &tool["inputSchema"]);
        names.insert(name);
    }
}

/// Adds the keys and choices in a JSON Schema. The types' props are not among them, since a session lists those.
fn add_keys(names: &mut BTreeSet<String>, prefix: &str, schema: &Value) {
    for (key, part) in
        ["properties", "definitions"].iter().filter_map(|table| schema[table].as_object()).flatten()
    {
        names.insert(format!("{prefix}{key}"));
        add_keys(names, &format!("{prefix}{key}."), part);
    }
    for choice in schema["enum"].as_array().into_iter().flatten() {
        names.insert(format!("{} = {choice}", prefix.trim_end_matches('.')));
    }
    let alternatives = ["anyOf", "oneOf"].iter().filter_map(|list| schema[list].as_array()).flatten();
    let parts =
        alternatives.chain(["items", "additionalProperties"].iter().filter_map(|key| schema.get(key)));
    parts.for_each(|part| add_keys(names, prefix, part));
}

/// It can stand for a type of any kind.
#[derive(Default, Serialize, Deserialize)]
struct Rival;

impl Camera for Rival {
    type Props = ();

    fn update(&mut self, _: &(), _: &Step) -> Option<Pose> {
        None
    }
}

impl Stage for Rival {
    type Props = ();
    const PHASE: Phase = Phase::Aim;

    fn update(&mut self, _: &(), _: &Step, pose: Pose) -> Pose {
        pose
    }
}

impl Mover for Rival {
    type Props = ();

    fn update(&mut self, _: &(), _: &Step) -> Option<Placement> {
        None
    }
}

impl Arbiter for Rival {
    type Props = ();
}

/// The built-in types that keep their bare name when a game has a type of that name too.
fn reserved_types() -> BTreeSet<String> {
    let mut host = Host::new(Options::default());
    for listed in host.list_types() {
        let register = match listed["role"].as_str().unwrap() {
            "camera" => Registration::camera::<Rival>,
            "stage" => Registration::stage::<Rival>,
            "mover" => Registration::mover::<Rival>,
            _ => Registration::arbiter::<Rival>,
        };
        host.register(register(listed["name"].as_str().unwrap().trim_start_matches("camkit:"), "")).unwrap();
    }
    let displaced = |listed: Value| {
        Some(format!(
            "{BUILT_IN} {} {}",
            listed["role"].as_str()?,
            listed["name"].as_str()?.strip_prefix("game:")?
        ))
    };
    host.list_types().into_iter().filter_map(displaced).collect()
}

#[test]
fn no_name_has_gone() {
    let names = all();
    for release in releases() {
        let frozen = read(release.join("names.txt"));
        let gone: Vec<_> = frozen.lines().filter(|name| !names.contains(*name)).collect();
        assert!(gone.is_empty(), "{} had {gone:#?}", release.display());
    }
}

#[test]
fn no_later_built_in_type_takes_a_name_from_a_games_own() {
    let frozen = read(releases()[0].join("names.txt"));
    assert_eq!(
        Vec::from_iter(reserved_types()),
        Vec::from_iter(frozen.lines().filter(|name| name.starts_with(BUILT_IN)))
    );
}
