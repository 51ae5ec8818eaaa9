//! The recordings in `tests/recorded` replay as they were made, so no shot changes by accident.
//!
//! After changing a shot on purpose, `CAMKIT_UPDATE=1 cargo test --test recorded` makes them again. To see the frames
//! of one, give it to `camkit replay`, with the kits.

mod calls;
mod configs;
mod dice;
mod examples;
mod files;
mod random;

use camkit_tests::*;
use std::collections::BTreeSet;
use std::{fs, iter};

const SEEDS: u8 = 12;
const ATTEMPTS: u8 = 10;

/// Every event of play, which is each that a replay checks.
const EVENTS: &str =
    "stamped channel_spawned channel_despawned startup setting_new_cam setting_new_cam_on_channel
    all_channels_activated_shared_cam shared_cam_released active_camera_changed blend_started blend_finished
    trigger_entered trigger_exited target_lost";

#[test]
fn every_example_replays_as_recorded() {
    let files = fs::read_dir(repository().join("configs")).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.is_file()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let events = check(name, iter::once_with(|| examples::play(&file)));
        for event in examples::events_of(name) {
            assert!(events.contains(event), "the play of {name} never gets to a {event}");
        }
    }
}

#[test]
fn random_calls_and_edits_replay_as_recorded() {
    let plays = |seed| (0..ATTEMPTS).map(move |attempt| random::play(seed, attempt));
    let events: BTreeSet<_> =
        (0..SEEDS).flat_map(|seed| check(&format!("random_{seed:02}"), plays(seed))).collect();
    for event in EVENTS.split_whitespace() {
        assert!(events.contains(event), "no random run has a {event}");
    }
}

/// Checks a recording to its end, and returns the names of its events. With `CAMKIT_UPDATE` set, it is first made
/// anew from one of these plays.
fn check(name: &str, plays: impl Iterator<Item = Game>) -> BTreeSet<String> {
    let file = repository().join(format!("tests/recorded/{name}.jsonl"));
    if std::env::var_os("CAMKIT_UPDATE").is_some() {
        files::save(&file, plays);
    }
    let (mut events, mut time) = (BTreeSet::new(), 0.0);
    let replay = files::replay(&file, |frame| {
        events.extend(frame.events.iter().map(|event| json!(event)["event"].as_str().unwrap().to_owned()));
        time = frame.time;
    });
    let warnings: Vec<_> = replay.warnings().collect();
    assert_eq!(replay.refused_calls(), 0, "{name} has calls that are now refused: {warnings:#?}");
    assert_eq!(replay.first_difference(), None, "{name} differs at this frame");
    assert!(time > 10.0, "{name} is cut short");
    events
}
