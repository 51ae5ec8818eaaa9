//! One camera on one hero, and ways to move the hero and read the picture.

use camkit_api::angle;
pub use camkit_api::glam::DVec2;
pub use camkit_tests::*;

pub const DT: f64 = 1.0 / 60.0;

/// A rigid camera 10 m behind the hero, which faces −Z.
pub const BEHIND: &str = "type = 'follow'\nprops = { offset = [0, 0, 10], half_life = 0 }";

/// A config whose camera `ch0/main` has these keys and stages. The `rest` is whole tables.
pub fn config(camera: &str, stages: &str, rest: &str) -> String {
    format!(
        "manager = {{ primary_rig = 'rig', target = 'hero' }}\n\
         [rigs.rig.cameras.main]\n{camera}\nstages = [{stages}]\n\
         [world.targets.hero]\n{rest}"
    )
}

/// That config, after its first frame.
pub fn film(camera: &str, stages: &str, rest: &str) -> Game {
    let mut game = Game::new(&config(camera, stages, rest));
    game.step(0.0);
    game
}

pub fn stage(name: &str, props: &str) -> String {
    format!("{{ type = '{name}', props = {{ {props} }} }},")
}

pub fn block(name: &str, center: [f64; 3], size: [f64; 3]) -> String {
    format!("[world.colliders.{name}]\nbox = {{ center = {center:?}, size = {size:?} }}\n")
}

pub fn move_to(game: &mut Game, position: impl Into<DVec3>, dt: f64) -> Value {
    game.call("set_target", json!({ "name": "hero", "position": position.into() }));
    game.step(dt)
}

pub fn warp_to(game: &mut Game, position: impl Into<DVec3>) -> Value {
    game.call("warp_target", json!({ "name": "hero", "position": position.into() }));
    game.step(0.0)
}

pub fn look(game: &mut Game, right: f64, up: f64) -> Value {
    game.call("set_input", json!({ "look": [right, up] }));
    game.step(DT)
}

pub fn eye(frame: &Value) -> DVec3 {
    position(frame, 0)
}

pub fn yaw(frame: &Value) -> f64 {
    angle::yaw_of(rotation(frame, 0))
}

pub fn number(frame: &Value, field: &str) -> f64 {
    frame["views"][0][field].as_f64().unwrap()
}

/// Metres from the centre of the picture to its edges, at a depth.
pub fn half_size(frame: &Value, depth: f64) -> DVec2 {
    let perspective = (number(frame, "fov").to_radians() / 2.0).tan() * depth;
    DVec2::new(number(frame, "aspect"), 1.0)
        * frame["views"][0]["ortho_half_height"].as_f64().unwrap_or(perspective)
}

/// Where a point is in the picture, from −1 to 1.
#[track_caller]
pub fn on_screen(frame: &Value, point: impl Into<DVec3>) -> DVec2 {
    let seen = rotation(frame, 0).inverse() * (point.into() - eye(frame));
    assert!(seen.z < 0.0, "the point is behind the camera");
    seen.truncate() / half_size(frame, -seen.z)
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} within {tolerance}");
}

/// Moves the hero in a straight line, and returns its place and the frame at each step.
pub fn travel(game: &mut Game, from: [f64; 3], to: [f64; 3], speed: f64) -> Vec<(DVec3, Value)> {
    let (from, to) = (DVec3::from(from), DVec3::from(to));
    let steps = (from.distance(to) / speed / DT).round();
    let places = (1..=steps as u32).map(|step| from.lerp(to, f64::from(step) / steps));
    places.map(|place| (place, move_to(game, place, DT))).collect()
}

pub fn watch(game: &mut Game, seconds: f64) -> Vec<Value> {
    (0..(seconds / DT).round() as u32).map(|_| game.step(DT)).collect()
}

/// A second camera, `ch0/other`, on standby.
pub fn other(camera: &str, stages: &str) -> String {
    format!("[rigs.rig.cameras.other]\npriority = -1\n{camera}\nstages = [{stages}]\n")
}

pub fn rank(game: &mut Game, camera: &str, priority: i32) {
    game.call("set_priority", json!({ "camera": format!("ch0/{camera}"), "priority": priority }));
}

/// The degrees between two frames' views.
pub fn turn(from: &Value, to: &Value) -> f64 {
    angle::between(rotation(from, 0), rotation(to, 0))
}
