//! Writes this release's folder. It replaces no file.

use crate::{audits, copy, examples, games, names, project_from, read, releases, sessions, snapshots};
use camkit::{Cast, Hit, Host, Options, Physics, Transform};
use camkit_tests::{Game, Project, Value, json, repository, samples_in, session};
use std::fs;
use std::path::Path;

/// These are written by hand. A release starts from the last one's, and adds what is new in it.
const SOURCES: [&str; 6] = ["abi.rs", "kit.rs", "kit.c", "game.rs", "game.toml", "game.c"];

/// The keys whose values any release may change: words for people, paths, and the bounds that may widen.
const LOOSE: [&str; 7] = ["description", "help", "reason", "message", "file", "min", "max"];

#[test]
#[ignore = "it is run once for each release"]
fn this_release() {
    let version = concat!(env!("CARGO_PKG_VERSION_MAJOR"), ".", env!("CARGO_PKG_VERSION_MINOR"));
    let (last, release) = (releases().pop().unwrap(), repository().join("tests/frozen").join(version));
    let made = Project::new("");
    let keep = |from: &Path, name: &str| copy(from, &release.join(name));
    let write = |name: &str, text: String| {
        made.write(name, text);
        keep(&made.path(name), name);
    };

    SOURCES.iter().for_each(|name| keep(&last.join(name), name));
    keep(&repository().join("kit-api/include/camkit.h"), "include/camkit.h");
    keep(&repository().join("host/c/include/camkit_host.h"), "include/camkit_host.h");
    keep(&repository().join("configs"), "configs");
    write("names.txt", names::all().into_iter().map(|name| name + "\n").collect());
    write("types.json", games::play_in_rust(&release));
    write("physics.jsonl", record_a_wall());

    let config =
        session::CONFIG.replace("[manager]", "[world.targets.cart]\nmover.type = \"glide\"\n\n[manager]");
    write("session/next.toml", config.replace("[3, 0, 0]", "[8, 0, 8]"));
    keep(&session::project(&config).path(""), "session");
    let (calls, recording) = play_a_session(&release);
    write("calls.jsonl", calls);
    write("recording.jsonl", recording);
    write("level.jsonl", record_a_level(&release));
    write("audit.json", format!("{:#}\n", audits::form_of(audits::report(&release))));
    write("game.cs", samples_in("docs/csharp.md", "csharp").concat());
    write("game.ts", samples_in("docs/web.md", "ts").concat());
    write("every_type/camkit.toml", config_of_every_type());
    write("snapshots.jsonl", save_games(&release));
}

/// A channel for each built-in camera and stage, whose targets take the built-in movers in turn.
fn config_of_every_type() -> String {
    let types = Host::new(Options::default()).list_types();
    let uses = |role: &str| {
        let with_props = |listed: &Value| {
            let needed = json!({
                "track": "hill", "sphere": { "center": [0, 0, 0], "radius": 9 }, "points": [[0, 0, 0], [9, 0, 9]],
                "cameras": [{ "camera": "near" }, { "camera": "far" }],
            });
            let declared = |(name, _): &(&String, _)| listed["props"].get(name).is_some();
            let props = needed
                .as_object()
                .unwrap()
                .iter()
                .filter(declared)
                .map(|(name, value)| (name.clone(), value.clone()));
            json!({ "type": listed["name"], "props": Value::from_iter(props) })
        };
        Vec::from_iter(types.iter().filter(|listed| listed["role"] == role).map(with_props))
    };
    let staged = uses("stage").into_iter().map(|stage| json!({ "type": "chase", "stages": [stage] }));
    let (cameras, movers) = (Vec::from_iter(uses("camera").into_iter().chain(staged)), uses("mover"));
    let each = |entry: &dyn Fn(usize) -> Value| {
        Value::from_iter((0..cameras.len()).map(|id| (format!("n{id}"), entry(id))))
    };
    let channels =
        (0..cameras.len()).map(|id| json!({ "rig": format!("n{id}"), "target": format!("n{id}") }));
    let parts =
        json!({ "near": { "type": "chase", "enabled": false }, "far": { "type": "side", "enabled": false } });
    let config = json!({
        "manager": { "enable_instanced_channels": true, "channels": Value::from_iter(channels) },
        "level": { "cameras": parts },
        "rigs": each(&|id| json!({ "cameras": { "eye": cameras[id] } })),
        "world": {
            "tracks": { "hill": { "points": [[0, 0, 0], [0, -5, -60], [20, -12, -120]] } },
            "targets": each(&|id| json!({ "position": [id, 0, 0], "mover": movers[id % movers.len()] })),
            "colliders": { "wall": { "box": { "center": [0, 2, 3], "size": [90, 4, 1] } } },
            "tugs": { "sight": { "position": [3, 0, -9], "radius": 90 } },
        },
    });
    toml::to_string(&config).unwrap()
}

/// A line for each snapshot, with its config and the views that follow from it.
fn save_games(release: &Path) -> String {
    let examples = examples(release).into_iter().map(|config| format!("configs/{config}"));
    let mut saves = Vec::new();
    for config in examples.chain(["every_type/camkit.toml".to_owned()]) {
        let mut game = snapshots::lobby(release, &config);
        game.call("start", json!({}));
        for channel in 0..game.step(0.0)["views"].as_array().unwrap().len() {
            game.call("set_input", json!({ "channel": channel, "move": [0.3, 1], "look_rate": [20, 0] }));
        }
        game.steps(1.0 / 30.0, 45);
        game.call("add_impulse", json!({}));
        game.step(1.0 / 30.0);
        saves.push((config, game.call("save_state", json!({}))["state"].take()));
    }
    let mut game = snapshots::lobby(release, "session/camkit.toml");
    for (index, (method, params)) in session::every_change().into_iter().enumerate() {
        game.call(&method, params);
        game.step(1.0 / 31.0);
        if index % 3 == 2 {
            saves
                .push(("session/camkit.toml".to_owned(), game.call("save_state", json!({}))["state"].take()));
        }
    }
    let line = |(config, state): (String, Value)| {
        let views = loosen(snapshots::views_after(&mut snapshots::lobby(release, &config), &state));
        format!("{}\n", json!({ "config": config, "state": state, "views": views }))
    };
    saves.into_iter().map(line).collect()
}

/// Makes every call, with steps between them. Returns the calls with their results, and the recording.
fn play_a_session(release: &Path) -> (String, String) {
    let mut game = sessions::project(release).serve(&["--no-watch", "--lobby", "--record", "run.jsonl"]);
    let step = ("step".to_owned(), json!({ "dt": 1.0 / 31.0, "count": 3 }));
    let changes = session::every_change().into_iter().flat_map(|call| [call, step.clone()]);
    let others = json!([
        ["set_input", { "channel": 1, "look": [3, 0] }],
        ["add_camera", { "name": "on_cart", "parent": "ch0", "token": 5, "target": "cart", "priority": 30 }],
        step,
        ["describe_entity", { "entity": "world/cart" }],
        ["explain", { "channel": 1 }],
        ["dump", {}],
        ["describe_scene", {}],
        ["describe_world", {}],
        ["list_cameras", {}],
        ["list_types", {}],
    ]);
    let mut calls = String::new();
    for (method, params) in changes.chain(serde_json::from_value::<Vec<_>>(others).unwrap()) {
        let result = loosen(game.call(&method, params.clone()));
        calls += &format!("{}\n", json!({ "method": method, "params": params, "result": result }));
    }
    // A seal is good only under the key in the project, which goes with it.
    let folder = game.project.path("").canonicalize().unwrap();
    (calls, read(game.project.path("run.jsonl")).replace(folder.to_str().unwrap(), "/game"))
}

fn loosen(value: Value) -> Value {
    let field = |(key, value): (String, Value)| {
        let is_loose = LOOSE.contains(&key.as_str()) && !value.is_object();
        (key, if is_loose { sessions::ANY.into() } else { loosen(value) })
    };
    match value {
        Value::Object(fields) => fields.into_iter().map(field).collect(),
        Value::Array(items) => items.into_iter().map(loosen).collect(),
        Value::Number(number) if number.is_f64() => json!((number.as_f64().unwrap() * 1e6).round() / 1e6),
        other => other,
    }
}

/// The knight walks into the keep, with his camera swung against its walls.
fn record_a_level(release: &Path) -> String {
    let flags = ["--no-watch", "--record", "run.jsonl"];
    let mut game = Game::start(project_from(&release.join("configs/levels")), "keep.toml", &flags);
    game.call("set_input", json!({ "move": [0, 1], "look_rate": [30, 0] }));
    (0..8).for_each(|_| drop(game.steps(1.0 / 30.0, 15)));
    let folder = game.project.path("").canonicalize().unwrap();
    read(game.project.path("run.jsonl")).replace(folder.to_str().unwrap(), "/game")
}

fn record_a_wall() -> String {
    struct Wall;
    impl Physics for Wall {
        fn cast(&self, cast: &Cast) -> Option<Hit> {
            let face = 7.0 - cast.radius;
            (cast.to[2] > face).then_some(Hit { distance: face - cast.from[2], normal: [0.0, 0.0, -1.0] })
        }
    }
    let (project, mut host) = (Project::new(""), Host::new(Options::default()));
    host.load_str(
        "manager = { primary_rig = 'r', target = 'hero' }
         rigs.r.cameras.eye = { type = 'follow', props = { offset = [0, 0, 5], half_life = 0 }, stages = [
             { type = 'collide', props.radius = 0.25 },
         ] }",
    )
    .unwrap();
    host.record(project.path("run.jsonl")).unwrap();
    host.start().unwrap();
    for tick in 1..=10 {
        host.set_target("hero", Transform::at([0.0, 0.0, f64::from(tick) / 3.0])).unwrap();
        host.step_with(1.0 / 3.0, &Wall).unwrap();
    }
    fs::read_to_string(project.path("run.jsonl")).unwrap()
}
