//! Recording a game, and playing it again.

use camkit::{Cast, Hit, Host, Options, Physics, Replay, Transform};
use camkit_tests::session::{CONFIG, every_change, project};
use camkit_tests::{Game, Project, Value, assert_near, complaint, json, position, printed, wait_until};
use std::collections::BTreeSet;
use std::fs;

const RUN: &str = "run.jsonl";
const SAME: &str = "the same as recorded";

const RIDE: &str = r#"
include = ["track.toml"]
manager = { primary_rig = "r", target = "p1" }
rigs.r.cameras.c.type = "ride"
world.targets.p1 = { track = { name = "hill", along = 6 }, mover = { type = "sled" } }
"#;

/// A game that is being recorded, and the frames that it has had.
struct Take {
    game: Game,
    frames: Vec<Value>,
}

impl Take {
    fn of(project: Project, flags: &[&str]) -> Self {
        Self { game: project.serve(&[&["--no-watch", "--record", RUN], flags].concat()), frames: Vec::new() }
    }

    /// Three frames of a target that runs, and the game's end.
    fn short() -> Self {
        let mut take = Self::of(project(CONFIG), &[]);
        take.game.call("set_input", json!({ "move": [0, 1] }));
        take.play(3);
        assert!(take.game.finish());
        take
    }

    /// Steps of uneven lengths that no decimal writes exactly.
    fn play(&mut self, steps: usize) {
        for _ in 0..steps {
            self.frames.push(self.game.step(1.0 / (29 + self.frames.len() % 7) as f64));
        }
    }

    fn recording(&self) -> String {
        fs::read_to_string(self.game.project.path(RUN)).unwrap()
    }

    /// The frames of a replay, and what else it said.
    fn replay(&self, flags: &[&str]) -> (Vec<Value>, String) {
        let output = self.game.project.run(&[&["replay", RUN], flags].concat());
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        (printed(output).lines().map(|line| serde_json::from_str(line).unwrap()).collect(), said)
    }

    #[track_caller]
    fn assert_replays(&self, flags: &[&str]) {
        let (frames, said) = self.replay(flags);
        assert_eq!(frames.len(), self.frames.len());
        frames.iter().zip(&self.frames).for_each(|(found, played)| assert_eq!(found, played));
        assert!(said.contains(SAME) && !said.contains("refused"), "{said}");
    }

    /// Why a replay of this text fails.
    #[track_caller]
    fn refusal_of(&self, recording: &str) -> String {
        self.game.project.write("other.jsonl", recording);
        complaint(self.game.project.run(&["replay", "other.jsonl", "--check"]))
    }
}

#[test]
fn every_method_that_changes_anything_replays_bit_for_bit() {
    let mut take = Take::of(project(CONFIG), &["--lobby"]);
    take.game.project.write("next.toml", CONFIG.replace("[3, 0, 0]", "[8, 0, 8]"));
    let mut calls = every_change();
    for (method, params) in &calls {
        take.game.call(method, params.clone());
        take.play(3);
    }
    calls.push(("load_state".to_owned(), take.game.call("save_state", json!({}))));
    take.play(3);
    take.game.call("load_state", calls[calls.len() - 1].1.clone());
    take.play(3);
    take.assert_replays(&["--check"]);

    // A new method fails here until it is among those calls.
    let known = take.game.refused("?", json!({}));
    let only_reads = |method: &&str| {
        ["step", "list_", "export_", "describe_", "explain", "dump", "frame", "save_state"]
            .iter()
            .any(|start| method.starts_with(start))
    };
    let known = known.split_once("Known: ").unwrap().1.trim_end_matches('.').split(", ");
    let made: BTreeSet<_> = calls.iter().map(|(method, _)| method.as_str()).collect();
    assert_eq!(known.filter(|method| !only_reads(method)).collect::<BTreeSet<_>>(), made);
}

#[test]
fn edits_good_and_bad_replay_with_their_events_after_the_files_have_gone() {
    let mut take = Take::of(project(CONFIG), &[]);
    take.game.call("set_input", json!({ "move": [1, 1] }));
    take.game.refused("set_priority", json!({ "camera": "ch0/nobody", "priority": 1 }));
    for (from, to, event) in [
        ("[0, 2, 5]", "[0, 4, 9]", "config_reloaded"),
        ("half_life", "half_lief", "reload_failed"),
        ("half_lief =", "half_life", "reload_failed"),
        ("half_life 0.3", "half_life = 0.1", "config_reloaded"),
        ("count = 1", "count = 3", "channel_spawned"),
    ] {
        take.play(4);
        take.frames.push(take.game.edit(from, to));
        assert!(camkit_tests::names(take.frames.last().unwrap()).contains(&event), "{to}");
    }
    take.play(4);
    for file in ["camkit.toml", "track.toml"] {
        fs::remove_file(take.game.project.path(file)).unwrap();
    }
    take.assert_replays(&[]);
}

#[test]
fn a_call_for_many_steps_replays_as_each_of_them() {
    let mut take = Take::of(project(CONFIG), &[]);
    take.game.call("set_input", json!({ "move": [0, 1] }));
    let last = take.game.steps(0.01, 50);
    let (frames, said) = take.replay(&["--check"]);
    assert_eq!((frames.len(), &frames[49]["views"]), (50, &last["views"]), "{said}");
}

#[test]
fn a_game_that_is_killed_in_play_leaves_its_socket_calls_and_watched_edits() {
    let project = project(CONFIG);
    let mut game = project.play(&["--record", RUN, "--autopilot"]);
    game.call("enable_channel", json!({ "channel": 1 }));
    project.edit("priority = 5,", "priority = 5, lens.fov = 33,");
    let mut seen = Value::Null;
    wait_until("the edit shows", || {
        seen = game.call("frame", json!({}));
        seen["views"][1]["fov"] == 33.0
    });
    game.kill();

    let replayed = printed(project.run(&["replay", RUN, "--check"]));
    let mut frames = replayed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!(frames.find(|frame| frame["time"] == seen["time"]).unwrap()["views"], seen["views"]);
}

#[test]
fn the_calls_play_against_another_config() {
    let mut take = Take::of(project(CONFIG), &[]);
    take.game.call("set_priority", json!({ "camera": "ch0/orbit", "priority": 1 }));
    take.game.call("set_channel_target", json!({ "target": "new" }));
    take.game.call("set_target", json!({ "name": "new", "position": [7, 0, 0] }));
    take.play(1);
    take.game.edit("[0, 2, 5]", "[0, 3, 5]");
    let other =
        "manager.primary_rig = 'r'\nrigs.r.cameras.eye = { type = 'follow', props.offset = [0, 10, 1] }";
    take.game.project.write("other.toml", other);

    let (frames, said) = take.replay(&["--config", "other.toml"]);
    assert_eq!(frames.len(), 2);
    frames.iter().for_each(|frame| assert_near(position(frame, 0), [7.0, 10.0, 1.0], 1e-9));
    assert!(said.contains("`set_priority` is refused: unknown camera `ch0/orbit`"), "{said}");
    assert!(said.contains("the first that differs is frame 1"), "{said}");
    complaint(take.game.project.run(&["replay", RUN, "--config", "other.toml", "--check"]));
}

#[test]
fn a_replay_finds_the_recorded_kit_and_can_be_given_another() {
    let mut take = Take::of(project(RIDE).with_kit("camkit_ride"), &[]);
    take.play(20);
    take.assert_replays(&[]);

    let wide = Project::new("").with_kit("ride_wide");
    let (frames, said) = take.replay(&["--kits", wide.path("kits").to_str().unwrap()]);
    assert_ne!(frames[19]["views"], take.frames[19]["views"]);
    assert!(said.contains("is not the build that was recorded"), "{said}");
}

#[test]
fn a_kit_that_comes_and_goes_during_play_does_so_in_the_replay() {
    let mut take = Take::of(project(CONFIG), &[]);
    take.play(2);
    take.game.project.install("camkit_ride", "ride");
    take.frames.push(take.game.edit("type = \"walk\" }", "type = \"sled\" }"));
    take.play(2);
    fs::remove_file(take.game.project.kit_path("ride")).unwrap();
    take.frames.push(take.game.reload());
    take.play(2);
    take.game.project.install("camkit_ride", "ride");
    take.assert_replays(&[]);
}

#[test]
fn a_kit_that_was_rebuilt_during_play_replays_from_a_folder_of_its_builds() {
    let mut take = Take::of(project(RIDE).with_kit("camkit_ride"), &[]);
    take.play(5);
    take.game.project.install("ride_wide", "camkit_ride");
    take.frames.push(take.game.reload());
    take.play(5);
    let builds = Project::new("").with_kit("camkit_ride").with_kit("ride_wide");
    take.assert_replays(&["--kits", builds.path("kits").to_str().unwrap()]);
}

#[test]
fn someone_elses_recording_loads_only_the_kits_that_are_given() {
    let mut take = Take::of(project(RIDE).with_kit("camkit_ride"), &[]);
    take.play(2);
    assert!(take.game.finish());
    if cfg!(windows) {
        // There the key is in a folder that no variable moves, so it is the seal that changes.
        take.game.project.write(RUN, take.recording().replace(r#""seal":""#, r#""seal":"0"#));
    } else {
        fs::remove_dir_all(take.game.project.path("data")).unwrap();
    }
    let said = take.refusal_of(&take.recording());
    assert!(said.contains("the kit `ride` was at") && said.contains("`--kits`"), "{said}");
    take.assert_replays(&["--kits", "kits"]);
}

#[test]
fn a_recording_cannot_have_a_replay_touch_files() {
    let take = Take::short();
    let calls = [
        json!({ "method": "set_props", "params": { "camera": "ch0/eye", "lens": { "fov": 20 } } }),
        json!({ "method": "save_props", "params": { "camera": "ch0/eye" } }),
        json!({ "method": "begin_load_stage", "params": { "config": "camkit.toml" } }),
    ];
    take.game.project.write(RUN, calls.iter().fold(take.recording(), |text, call| format!("{text}{call}\n")));
    let (_, said) = take.replay(&["--config", "camkit.toml"]);
    assert!(said.contains("with 2 calls refused"), "{said}");
    assert_eq!(fs::read_to_string(take.game.project.path("camkit.toml")).unwrap(), CONFIG);
}

#[test]
fn a_recording_that_is_cut_short_plays_as_far_as_it_goes() {
    let take = Take::short();
    let whole = take.recording();
    take.game.project.write(RUN, &whole[..whole.len() - 9]);
    let (frames, said) = take.replay(&["--check"]);
    assert_eq!(frames, take.frames[..2]);
    assert!(said.contains("cut short"), "{said}");
}

#[test]
fn a_recording_that_an_editor_has_saved_plays_the_same() {
    let take = Take::short();
    take.game.project.write(RUN, format!("\u{feff}{}", take.recording().trim_end().replace('\n', "\r\n")));
    take.assert_replays(&[]);
}

#[test]
fn a_damaged_or_newer_recording_is_refused_with_the_cause() {
    let take = Take::short();
    let whole = take.recording();
    for (from, to, cause) in [
        ("\"camkit_recording\":1", "\"camkit_recording\":2", "of format 2, and this camkit reads format 1"),
        ("camkit_recording", "notes", "other.jsonl is not a camkit recording"),
        (&whole, "", "other.jsonl is not a camkit recording"),
        ("{\"method\":\"start\"", "{\"meth\0d", "other.jsonl:3: this line is damaged"),
        (whole.split_once('\n').unwrap().1, "", "other.jsonl holds no frames"),
        ("\"count\":1", "\"count\":0", "other.jsonl:5: this `step` is damaged: count"),
        ("\"dt\":", "\"dt\":-", "other.jsonl:5: dt"),
        ("\"follow\"", "\"fallow\"", "other.jsonl:2: the recorded config cannot run"),
        ("[0.0,1.0]", "[0.0,0.5]", "the first that differs is frame 1"),
    ] {
        let said = take.refusal_of(&whole.replace(from, to));
        assert!(said.contains(cause), "{to}: {said}");
    }
    assert!(complaint(take.game.project.run(&["replay", "."])).contains("it is not a file"));
}

#[test]
fn a_replay_tells_rounding_from_a_difference_and_only_then_speaks_of_the_version() {
    let take = Take::short();
    let older = take.recording().replacen(env!("CARGO_PKG_VERSION"), "0.9.0", 1);
    let with_offset = |height: &str| older.replace("[0,2,5]", &format!("[0,{height},5]"));

    take.game.project.write(RUN, with_offset("2.000000001"));
    let (_, said) = take.replay(&["--check"]);
    assert!(said.contains("as recorded, to within rounding") && !said.contains("warning"), "{said}");

    let said = take.refusal_of(&with_offset("2.001"));
    assert!(said.contains("differs is frame 1") && said.contains("by camkit \"0.9.0\""), "{said}");
}

#[test]
fn a_replay_differs_if_only_an_event_does() {
    let mut take = Take::of(project(CONFIG), &[]);
    take.play(1);
    take.game.call("restamp", json!({}));
    take.play(1);
    let recording = take.recording();
    let lines: Vec<_> = recording.lines().filter(|line| !line.contains("restamp")).collect();
    assert!(take.refusal_of(&lines.join("\n")).contains("the first that differs is frame 2"));
}

#[test]
fn a_recording_replaces_only_a_finished_recording() {
    let mut take = Take::of(project(CONFIG), &[]);
    take.play(2);
    let record = |take: &Take, config, file| take.game.project.run(&["serve", config, "--record", file]);
    assert!(complaint(record(&take, "camkit.toml", RUN)).contains("another game is recording to it"));
    assert!(take.game.finish());
    complaint(record(&take, "missing.toml", RUN));
    take.assert_replays(&[]);

    assert!(complaint(record(&take, "camkit.toml", "camkit.toml")).contains("is not a recording"));
    assert_eq!(fs::read_to_string(take.game.project.path("camkit.toml")).unwrap(), CONFIG);
    printed(record(&take, "camkit.toml", RUN));
    assert!(take.replay(&[]).0.is_empty());
}

#[test]
fn a_games_physics_is_in_its_recording() {
    struct Wall;
    impl Physics for Wall {
        fn cast(&self, &Cast { from, to, radius, .. }: &Cast) -> Option<Hit> {
            let distance = 3.0 - radius - from[2];
            (to[2] > 3.0 - radius).then_some(Hit { distance, normal: [0.0, 0.0, -1.0] })
        }
    }
    let project = Project::new(
        "manager = { primary_rig = 'r', target = 'p' }
         rigs.r.cameras.c = { type = 'follow', props.offset = [0, 0, 5], stages = [{ type = 'collide' }] }",
    );
    let mut game = Host::open(project.path("camkit.toml")).unwrap();
    game.set_target("p", Transform::at([0.0; 3])).unwrap();
    game.record(project.path(RUN)).unwrap();
    let played = game.step_with(0.1, &Wall).unwrap().clone();
    assert!(played.views[0].position[2] < 3.0);

    let (mut replay, mut host) = (Replay::open(project.path(RUN)).unwrap(), Host::new(Options::default()));
    assert_eq!(replay.step(&mut host).unwrap(), Some(&played));
    assert_eq!(replay.step(&mut host).unwrap(), None);

    // Another build's casts are not quite the recorded ones.
    let recording = fs::read_to_string(project.path(RUN)).unwrap();
    project.write("nudged.jsonl", recording.replace("[0,0,5]", "[0,0,5.000000001]"));
    let said = project.run(&["replay", "nudged.jsonl", "--check"]);
    let frame = serde_json::from_str(&printed(said)).unwrap();
    assert_ne!(fs::read_to_string(project.path("nudged.jsonl")).unwrap(), recording);
    assert_near(position(&frame, 0), played.views[0].position, 1e-6);
}
