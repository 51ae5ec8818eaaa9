//! Making a recording that any machine can replay, and replaying it.

use camkit::{Frame, Host, Options, Replay};
use camkit_tests::*;
use std::fs;
use std::path::Path;

const KITS: [&str; 3] = ["camkit_cinema", "camkit_ride", "sampler"];
const RECORDING: &str = "run.jsonl";

/// Serves a project with the kits, and records from its lobby on.
pub fn record(project: Project) -> Game {
    let project = KITS.into_iter().fold(project, Project::with_kit);
    project.serve(&["--no-watch", "--lobby", "--record", RECORDING])
}

/// Plays a recording to its end.
pub fn replay(file: &Path, mut watch: impl FnMut(&Frame)) -> Replay {
    let options = KITS.into_iter().map(library).fold(Options::default().watch(false), Options::kits);
    let (mut host, mut replay) = (Host::new(options), Replay::open(file).unwrap());
    while let Some(frame) = replay.step(&mut host).unwrap() {
        watch(frame);
    }
    replay
}

/// Saves the first of these plays that rounding does not tip. It can tip one in which an eye or a walker slides
/// along a wall, and another system would then fail to replay that.
pub fn save(file: &Path, plays: impl Iterator<Item = Game>) {
    for mut game in plays {
        assert!(game.finish(), "{}", game.log());
        let scratch = game.project.path(RECORDING);
        let text = fs::read_to_string(&scratch).unwrap();
        let survives_nudge = |seed: u8| {
            fs::write(&scratch, rewritten(&text, |line| nudge(line, seed.into()))).unwrap();
            replay(&scratch, |_| {}).first_difference().is_none()
        };
        if (1..=6).all(survives_nudge) {
            return fs::write(file, rewritten(&text, forget_kit_files)).unwrap();
        }
    }
    panic!("rounding tips every play for {}", file.display());
}

fn rewritten(text: &str, change: impl Fn(&mut Value)) -> String {
    let rewrite = |line| {
        let mut line = serde_json::from_str(line).unwrap();
        change(&mut line);
        format!("{line}\n")
    };
    text.lines().map(rewrite).collect()
}

fn forget_kit_files(line: &mut Value) {
    for kit in line.pointer_mut("/params/kits").and_then(Value::as_array_mut).into_iter().flatten() {
        ["file", "hash", "seal"].into_iter().for_each(|key| kit[key] = Value::Null);
    }
}

/// Changes the last few bits of each number that has a fraction. Equal numbers stay equal.
fn nudge(value: &mut Value, seed: f64) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(|item| nudge(item, seed)),
        Value::Object(table) => table.values_mut().for_each(|item| nudge(item, seed)),
        _ => {
            if let Some(number) = value.as_f64().filter(|number| number.fract() != 0.0) {
                *value = json!(number * (1.0 + 1e-13 * (1e4 * seed * number).sin()));
            }
        }
    }
}
