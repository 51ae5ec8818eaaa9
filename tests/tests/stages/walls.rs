//! Low roofs, the ground, and blends that have a wall in their way.

use crate::set::*;

const GROUND: &str = "[world.colliders.ground]\nplane = { height = 0 }\n";

#[test]
fn a_camera_follows_into_a_crawlspace_and_stands_up_beyond_it() {
    let world = block("roof", [0.0, 3.0, -12.0], [20.0, 4.0, 20.0]) + GROUND;
    for camera in ["shooter", "default", "classic"]
        .map(|name| format!("type = '{name}'\nprops = {{ distance = 3.2, height = 1.5 }}"))
    {
        for name in ["collide", "deocclude"] {
            let mut game = film(&camera, &stage(name, ""), &world);
            let standing = eye(&game.step(DT));
            for (hero, frame) in travel(&mut game, [0.0; 3], [0.0, 0.0, -30.0], 2.0) {
                let eye = eye(&frame);
                assert!(
                    eye.y > 0.0 && (eye.y < 1.0 || (eye.z + 12.0).abs() > 10.0),
                    "{camera} is in the rock at {eye}"
                );
                assert!(eye.distance(hero) < 5.0, "{camera} is left behind at {eye}");
            }
            assert_near(eye(&game.steps(DT, 300)), standing + DVec3::Z * -30.0, 0.01);
        }
    }
}

#[test]
fn a_roof_just_above_the_pivot_does_not_press_the_eye_into_the_hero() {
    for gap in [1.51, 1.6, 1.69] {
        let world = block("roof", [0.0, gap + 2.0, 0.0], [20.0, 4.0, 20.0]) + GROUND;
        let eye = eye(&film("props.height = 1.5", &stage("collide", "radius = 0.2"), &world).steps(DT, 60));
        assert!(eye.z > 1.0 && eye.y < gap, "under {gap} m it is at {eye}");
    }
}

#[test]
fn a_plane_keeps_the_eye_above_the_ground_anywhere() {
    let rest = format!("position = [9000, 0, -9000]\n{GROUND}");
    let mut game = film("props.half_life = 0", &stage("collide", "radius = 0.25"), &rest);
    assert_close(eye(&look(&mut game, 0.0, 70.0)).y, 0.25, 1e-9);
    assert_close(eye(&game.edit("height = 0", "height = 0.5")).y, 0.75, 1e-9);
    assert_eq!(
        game.call("describe_world", json!({}))["planes"],
        json!([{ "name": "ground", "height": 0.5 }])
    );
}

fn beside_the_wall(stages: [&str; 2], x: f64) -> Game {
    let world = block("wall", [0.0, 2.0, 9.0], [2.0, 10.0, 10.0]) + GROUND + "[[blends]]\nseconds = 1\n";
    let to = other(&format!("type = 'fixed'\nprops.position = [{x}, 2, 6]"), stages[1]);
    let mut game = film("type = 'follow'\nprops.offset = [-5, 2, 6]", stages[0], &(to + &world));
    rank(&mut game, "other", 1);
    game
}

#[test]
fn a_blend_between_cameras_that_both_see_the_hero_goes_round_a_wall() {
    let collide = &stage("collide", "");
    for stages in [["", ""], [collide, ""], ["", collide]] {
        let eyes: Vec<_> = watch(&mut beside_the_wall(stages, 5.0), 4.0).iter().map(eye).collect();
        assert!(eyes.iter().all(|eye| eye.x.abs() > 1.0 || eye.z < 4.0), "{stages:?} went through");
        let after_the_wall = eyes.windows(2).filter(|pair| pair[0].x > 1.5);
        assert!(after_the_wall.into_iter().all(|pair| pair[0].distance(pair[1]) < 0.5), "{stages:?} jumped");
        assert_near(eyes[239], [5.0, 2.0, 6.0], 1e-3);
    }
}

#[test]
fn so_does_one_from_a_camera_that_lies_on_the_ground() {
    let world = block("wall", [0.0, 2.0, 9.0], [2.0, 10.0, 10.0]) + GROUND + "[[blends]]\nseconds = 1\n";
    let to = other("type = 'fixed'\nprops.position = [5, 2, 6]", "");
    let mut game = film("type = 'fixed'\nprops.position = [-5, 0.1, 6]", "", &(to + &world));
    rank(&mut game, "other", 1);
    let eyes: Vec<_> = watch(&mut game, 4.0).iter().map(eye).collect();
    assert!(eyes.iter().all(|eye| eye.x.abs() > 1.0 || eye.z < 4.0));
    assert_near(eyes[0], [-5.0, 0.1, 6.0], 0.1);
    assert_near(eyes[239], [5.0, 2.0, 6.0], 1e-3);
}

#[test]
fn a_blend_to_a_camera_that_is_in_the_wall_goes_straight_there() {
    let frames = watch(&mut beside_the_wall(["", ""], 0.0), 1.0);
    assert!(frames.iter().all(|frame| (eye(frame).z - 6.0).abs() < 1e-9));
}
