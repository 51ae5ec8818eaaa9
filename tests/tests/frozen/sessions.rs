//! A release's sessions: the calls with their results, and the recordings.

use crate::{kits, project_from, read, releases};
use camkit::{Host, Options, Replay};
use camkit_tests::*;
use std::path::{Path, PathBuf};

/// Stands in a stored result for what any release may word or set anew.
pub const ANY: &str = "…";

/// A stored number is rounded, and another build's maths differs in the last bits.
const TOLERANCE: f64 = 1e-5;

/// The session's files, with the release's C kit.
pub fn project(release: &Path) -> Project {
    let project = project_from(&release.join("session"));
    project.write(project.kit_path("frozen"), kits::in_c(release, &release.join("include")));
    project
}

pub fn lines(file: PathBuf) -> Vec<Value> {
    let lines: Vec<_> = read(file).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!lines.is_empty());
    lines
}

/// Where a result has lost or changed what it had. It may have gained fields, and a list of tables may have gained rows.
pub fn loss(then: &Value, now: &Value) -> Option<String> {
    let is_kept = match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            return then.iter().find_map(|(key, then)| match now.get(key) {
                None => Some(format!(".{key} is gone")),
                Some(now) if key.ends_with("rotation") && is_same_rotation(then, now) => None,
                Some(Value::Array(now)) if key == "entities" => {
                    let is_lost = |then: &&Value| now.iter().all(|now| loss(then, now).is_some());
                    Some(format!(".{key} has lost {}", then.as_array()?.iter().find(is_lost)?))
                }
                Some(now) => Some(format!(".{key}{}", loss(then, now)?)),
            });
        }
        (Value::Array(then), Value::Array(now)) if then.len() == now.len() => {
            return (0..then.len())
                .find_map(|index| Some(format!("[{index}]{}", loss(&then[index], &now[index])?)));
        }
        (Value::Array(then), Value::Array(now)) if then.iter().chain(now).all(Value::is_object) => {
            let mut rows = now.iter();
            let lost = then.iter().find(|then| !rows.any(|now| loss(then, now).is_none()))?;
            return Some(format!(" has lost {lost}"));
        }
        (Value::Number(_), Value::Number(_)) => (then.as_f64()? - now.as_f64()?).abs() <= TOLERANCE,
        _ => then == now || then == ANY,
    };
    (!is_kept).then(|| format!(" was {then}, and is {now}"))
}

/// A quaternion and its negative are one rotation.
fn is_same_rotation(then: &Value, now: &Value) -> bool {
    let [then, now] = [then, now].map(|list| serde_json::from_value::<DQuat>(list.clone()).ok());
    then.zip(now).is_some_and(|(then, now)| [now, -now].iter().any(|now| now.abs_diff_eq(then, TOLERANCE)))
}

#[test]
fn every_call_gives_the_result_that_it_gave() {
    for release in releases() {
        let mut game = project(&release).serve(&["--no-watch", "--lobby"]);
        for (line, call) in (1..).zip(lines(release.join("calls.jsonl"))) {
            let result = game.call(call["method"].as_str().unwrap(), call["params"].clone());
            assert_eq!(loss(&call["result"], &result), None, "line {line}, {}", call["method"]);
        }
    }
}

#[test]
fn a_recording_of_every_call_opens_whole_and_shows_what_the_game_did() {
    for release in releases() {
        let (project, recording) = (project(&release), release.join("recording.jsonl"));
        let output = project.run(&["replay", recording.to_str().unwrap(), "--kits", "kits", "--check"]);
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        // The kit has been compiled anew, and nothing else calls for a word.
        let remarks: Vec<_> =
            said.lines().filter(|line| !line.contains("is not the build that was")).collect();
        assert!(
            matches!(remarks[..], [verdict] if verdict.contains("as recorded") && !verdict.contains("refused")),
            "{said}"
        );

        let printed = printed(output);
        let mut frames = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        for step in lines(release.join("calls.jsonl")).iter().filter(|call| call["method"] == "step") {
            let frame = frames.nth(step["params"]["count"].as_u64().unwrap() as usize - 1).unwrap();
            assert_eq!(loss(&step["result"]["views"], &frame["views"]), None, "at {} s", frame["time"]);
        }
        assert_eq!(frames.next(), None);
    }
}

/// The hero backs toward a wall at z = 7, at 1 m/s. The camera is 5 m behind it, until it must stop 0.25 m short.
#[test]
fn a_recording_keeps_the_camera_out_of_the_games_own_wall() {
    for release in releases() {
        let mut replay = Replay::open(release.join("physics.jsonl")).unwrap();
        let mut host = Host::new(Options::default());
        while let Some(frame) = replay.step(&mut host).unwrap() {
            assert_near(frame.views[0].position.into(), [0.0, 0.0, (frame.time + 5.0).min(6.75)], 0.01);
        }
        assert!(host.frame().time > 3.0);
        assert_eq!((replay.first_difference(), replay.warnings().next()), (None, None));
    }
}

#[test]
fn a_recording_in_a_level_replays_with_that_level() {
    for release in &releases()[1..] {
        let (project, recording) =
            (project_from(&release.join("configs/levels")), release.join("level.jsonl"));
        let output =
            project.run(&["replay", recording.to_str().unwrap(), "--config", "keep.toml", "--check"]);
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(said.lines().count() == 1 && said.contains("as recorded"), "{said}");
        assert_eq!(printed(output).lines().count(), 120);
    }
}
