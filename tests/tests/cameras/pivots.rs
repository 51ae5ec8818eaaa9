//! The point toward which a wall draws each camera in.

use super::*;

/// That camera with `collide`, on a target at the origin, with a wall whose face is 2 m behind that.
fn backed_against_a_wall(camera: &str, props: &str) -> Game {
    let config = format!(
        "manager = {{ primary_rig = 'rig', target = 'hero' }}
        world.tracks.road.points = [[0, 0, 0], [0, 0, -100]]
        world.targets.hero.track = {{ name = 'road' }}
        world.colliders.wall.box = {{ center = [0, 0, 2.5], size = [100, 100, 1] }}
        [rigs.rig.cameras.main]
        type = '{camera}'
        props = {{ {props} }}
        stages = [{{ type = 'collide', props.radius = 0.2 }}]"
    );
    Project::new(&config).with_kit("camkit_ride").serve(&["--no-watch"])
}

#[test]
fn a_wall_draws_each_camera_in_along_the_line_to_its_target() {
    // Each would be 3.6 m back, so it comes halfway in.
    for (camera, props, eye) in [
        ("shooter", "distance = 3.6, height = 1.5, shoulder = 1", [0.5, 1.5, 1.8]),
        ("default", "distance = 3.6, height = 1, elevation = 0", [0.0, 1.0, 1.8]),
        ("classic", "distance = 3.6, height = 1, elevation = 0", [0.0, 1.0, 1.8]),
        ("side", "distance = 3.6, height = 1, lock_y = 5", [0.0, 3.0, 1.8]),
        ("chase", "distance = 3.6, height = 3, aim_height = 1", [0.0, 2.0, 1.8]),
        ("follow", "offset = [2, 4, 3.6]", [1.0, 2.0, 1.8]),
        ("fixed", "position = [2, 4, 3.6]", [1.0, 2.0, 1.8]),
        ("ride", "behind = 3.6, height = 3", [0.0, 1.5, 1.8]),
        ("shooter", "first_person = true, height = 1.5", [0.0, 1.5, 0.0]),
    ] {
        let found = position(&backed_against_a_wall(camera, props).step(DT), 0);
        assert!(found.distance(eye.into()) < 1e-4, "{camera} is at {found}");
    }
}

#[test]
fn an_orbit_that_lags_behind_a_wall_comes_round_to_its_targets_side() {
    let mut game = backed_against_a_wall("default", "half_life = 10, elevation = 0");
    game.call("warp_target", json!({ "name": "hero", "position": [0, 0, 8] }));
    game.step(DT);
    assert!((position(&move_to(&mut game, DVec3::ZERO, DT), 0).z - 1.8).abs() < 1e-4);
}
