//! A release's example configs.

use crate::{examples, project_from, releases};
use camkit_tests::*;

#[test]
fn every_example_loads_with_no_warning_and_plays() {
    for release in releases() {
        let (folder, configs) = (release.join("configs"), examples(&release));
        assert!(!configs.is_empty());
        for config in &configs {
            let project = project_from(&folder).with_kit("camkit_ride").with_kit("camkit_cinema");
            let mut game = Game::start(project, config, &["--no-watch"]);
            game.call("set_input", json!({ "move": [0.3, 1], "look_rate": [20, 0] }));
            let frame = game.steps(1.0 / 30.0, 90);

            let shown = format!("{config}: {frame}");
            let events = frame["events"].as_array().unwrap();
            assert!(events.iter().all(|event| event["message"].is_null()), "{shown}");
            let views = frame["views"].as_array().unwrap();
            assert!(!views.is_empty() && views.iter().all(|view| view["camera"].is_string()), "{shown}");
            assert_finite(&frame);
        }
    }
}
