//! What a designer can say with no code: values, presets, any up, and the cameras of each genre.

mod avoiding;
mod clocks;
mod cutscenes;
mod editing;
mod errors;
mod extends;
mod flat;
mod lock_on;
mod mix;
mod strategy;
mod tuning;
mod up;
mod values;

use camkit_tests::*;

const FRAME: f64 = 1.0 / 60.0;

/// A config whose camera `cam` has these keys and follows `hero`. The `rest` may be any keys but the manager's.
fn config(keys: &str, rest: &str) -> String {
    format!(
        "manager.primary_rig = 'r'\nmanager.target = 'hero'\nworld.targets.hero = {{}}\n\
         rigs.r.cameras.cam = {{ {keys} }}\n{rest}\n"
    )
}

/// A game of that config, which has taken its first step.
fn game(keys: &str, rest: &str) -> Game {
    started(Game::new(&config(keys, rest)))
}

fn started(mut game: Game) -> Game {
    game.step(0.0);
    game
}

fn set(game: &mut Game, name: &str, value: f64) {
    game.call("set_value", json!({ "name": name, "value": value }));
}

fn put(game: &mut Game, name: &str, position: impl Into<DVec3>) {
    game.call("set_target", json!({ "name": name, "position": position.into() }));
}

/// Where a point is on the screen of the first view, from -1 to 1 each way. Behind the eye it is infinitely far out.
fn on_screen(frame: &Value, point: DVec3) -> [f64; 2] {
    let (view, seen) = (&frame["views"][0], rotation(frame, 0).inverse() * (point - position(frame, 0)));
    let half_height = (view["fov"].as_f64().unwrap().to_radians() / 2.0).tan() * (-seen.z).max(0.0);
    [seen.x / (half_height * view["aspect"].as_f64().unwrap()), seen.y / half_height]
}

/// The degrees by which the first view has turned.
fn turned(before: &Value, after: &Value) -> f64 {
    (rotation(before, 0).inverse() * rotation(after, 0)).xyz().length().min(1.0).asin().to_degrees() * 2.0
}
