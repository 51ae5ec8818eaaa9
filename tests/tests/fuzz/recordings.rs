//! A recording of every call, damaged and then replayed.

use crate::damage::{harmed, harms, spliced, splices};
use crate::requests::{lobby, send, session};
use crate::{assert_sound, fuzz, new_host};
use camkit::{Cast, Hit, Physics, Replay};
use camkit_tests::{Project, Value, json};
use std::fs;

/// A damaged `count` can make a recording as long as it likes.
const MAX_FRAMES: usize = 200;

/// Stops every cast halfway.
struct Fog;

impl Physics for Fog {
    fn cast(&self, &Cast { from, to, .. }: &Cast) -> Option<Hit> {
        let length = camkit_tests::DVec3::from(from).distance(to.into());
        Some(Hit { distance: length / 2.0, normal: [0.0, 1.0, 0.0] })
    }
}

/// It ends with a rollback, and steps that hold a game's physics.
fn record() -> String {
    let (mut host, project) = lobby();
    host.record(project.path("run.jsonl")).unwrap();
    for request in session() {
        assert_eq!(send(&mut host, request.to_string().as_bytes())[0]["error"], Value::Null);
    }
    let state = host.save_state().unwrap();
    host.step(0.1).unwrap();
    host.load_state(&state).unwrap();
    host.add_camera("shy", Some("ch0"), &json!({ "priority": 99, "stages": [{ "type": "collide" }] }), None)
        .unwrap();
    for _ in 0..5 {
        host.step_with(0.1, &Fog).unwrap();
    }
    fs::read_to_string(project.path("run.jsonl")).unwrap()
}

/// Plays as far as it goes, and returns the first frame that differs from the game's.
fn play(recording: &[u8]) -> camkit::Result<Option<u64>> {
    let project = Project::new("");
    project.write("run.jsonl", recording);
    let (mut replay, mut host) = (Replay::open(project.path("run.jsonl"))?, new_host());
    for _ in 0..MAX_FRAMES {
        let Some(frame) = replay.step(&mut host)? else { break };
        assert_sound(&json!(frame));
    }
    Ok(replay.first_difference())
}

fn as_lines(entries: &Value) -> String {
    entries.as_array().unwrap().iter().map(|entry| format!("{entry}\n")).collect()
}

/// Says whether it played to its end.
fn attempt(recording: &[u8]) -> bool {
    let names_the_file = |error: &camkit::Error| assert!(error.to_string().contains("run.jsonl"), "{error}");
    play(recording).inspect_err(names_the_file).is_ok()
}

#[test]
fn a_recording_with_damaged_values_plays_or_is_refused() {
    let recording = record();
    assert_eq!(play(recording.as_bytes()).unwrap(), None);
    let entries: Value = recording.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    fuzz(40, harms(5), |harms| attempt(as_lines(&harmed(&entries, &harms)).as_bytes()));
}

#[test]
fn a_recording_with_damaged_text_plays_or_is_refused() {
    let recording = record();
    fuzz(40, splices(), |splices| attempt(&spliced(&recording, &splices)));
}

#[test]
fn a_recording_in_a_level_with_damaged_values_plays_or_is_refused() {
    let recording =
        fs::read_to_string(camkit_tests::repository().join("tests/frozen/1.1/level.jsonl")).unwrap();
    let entries: Value =
        recording.lines().take(5).map(|line| serde_json::from_str::<Value>(line).unwrap()).collect();
    fuzz(40, harms(2), |harms| attempt(as_lines(&harmed(&entries, &harms)).as_bytes()));
}
