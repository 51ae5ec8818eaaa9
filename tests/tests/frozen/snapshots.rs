//! A release's snapshots: of each example, of a game with every built-in type, and from all through its session.

use crate::sessions::{lines, loss};
use crate::{kits, project_from, releases};
use camkit_tests::*;
use std::path::Path;

/// A new game of one of a release's configs, in its lobby.
pub fn lobby(release: &Path, config: &str) -> Game {
    let (folder, file) = config.split_once('/').unwrap();
    let project = project_from(&release.join(folder)).with_kit("camkit_ride").with_kit("camkit_cinema");
    if folder == "session" {
        project.write(project.kit_path("frozen"), kits::in_c(release, &release.join("include")));
    }
    Game::start(project, file, &["--no-watch", "--lobby"])
}

/// The views of the next frame after a load, and of one half a second later. Every type must take its state.
pub fn views_after(game: &mut Game, state: &Value) -> Value {
    game.call("load_state", json!({ "state": state }));
    let frames = [1, 15].map(|count| game.steps(1.0 / 30.0, count));
    let messages = frames.iter().flat_map(|frame| events(frame, "warning"));
    assert_eq!(Vec::from_iter(messages), [&Value::Null; 0]);
    frames.into_iter().map(|mut frame| frame["views"].take()).collect()
}

#[test]
fn a_snapshot_opens_whole_and_plays_on_as_it_did() {
    // 1.0 had none.
    for release in &releases()[1..] {
        let saves = lines(release.join("snapshots.jsonl"));
        for saves in saves.chunk_by(|a, b| a["config"] == b["config"]) {
            let mut game = lobby(release, saves[0]["config"].as_str().unwrap());
            for save in saves {
                let views = views_after(&mut game, &save["state"]);
                assert_eq!(loss(&save["views"], &views), None, "{}", save["config"]);
            }
        }
    }
}
