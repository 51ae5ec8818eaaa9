//! The focus test: pointed at a target, every registered camera has it in view. A camera joins this test by being
//! registered, and a kit by being in `kits/`.

use camkit_tests::*;

/// The hero rides a track, so that cameras which need one have it.
const WORLD: &str = r#"
manager.target = "hero"
level.cores.main = {}
world.tracks.path.points = [[0, 0, 0], [10, -4, -60], [-30, -10, -120], [-300, 20, -400]]
world.targets.hero.track = { name = "path", above = 0.5 }
"#;

#[test]
fn every_registered_camera_has_its_target_in_view() {
    let mut game = Project::new(WORLD).with_every_kit().serve(&["--no-watch"]);
    let cameras = game.call("list_cameras", json!({}));
    assert!(cameras.as_array().unwrap().iter().any(|camera| camera["kit"].is_string()));

    // A map looks where the player pans, and a mix where its parts do.
    let is_free = |camera: &&Value| camera["name"] == "strategy" || camera["name"] == "mix";
    for camera in cameras.as_array().unwrap().iter().filter(|camera| !is_free(camera)) {
        for (start, [width, height]) in [(10.0, [1920, 1080]), (70.0, [960, 1080]), (300.0, [390, 844])] {
            game.call("set_screen", json!({ "width": width, "height": height }));
            game.call(
                "warp_target",
                json!({ "name": "hero", "track": "path", "along": start, "above": 0.5 }),
            );
            // One that does not aim by itself takes over a view that does.
            for picked in [&json!("chase"), &camera["name"]] {
                game.call("pick_camera", json!({ "type": picked }));
                game.step(0.0);
            }
            let moves = if camera["aims_at_target"] == true { 30 } else { 0 };
            for tenths in 0..=moves {
                let along = start + 0.4 * f64::from(tenths);
                game.call(
                    "set_track_position",
                    json!({ "name": "hero", "track": "path", "along": along, "above": 0.5 }),
                );
                let frame = game.step(0.1);
                let hero = vector(&game.describe("world/hero")["position"]);
                let seen = rotation(&frame, 0).inverse() * (hero - position(&frame, 0));
                let [fov, aspect, near, far] =
                    ["fov", "aspect", "near", "far"].map(|key| frame["views"][0][key].as_f64().unwrap());
                let half_height = (fov / 2.0).to_radians().tan() * -seen.z;
                let in_view = (near..far).contains(&-seen.z)
                    && seen.y.abs() < half_height
                    && seen.x.abs() < half_height * aspect;
                assert!(
                    in_view,
                    "{} sees its target at {seen}, {along} m along, on {width} × {height}",
                    camera["name"]
                );
            }
        }
    }
}
