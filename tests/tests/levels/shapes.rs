//! Turned boxes, capsules and triangles, as colliders and as zones.

use super::*;
use camkit::Transform;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::f64::consts::SQRT_2;

/// Case 33.
#[test]
fn a_turned_wall_stops_the_boom_as_a_box_and_from_either_side_of_two_triangles() {
    // The box is 0.2 m thick, so its middle is further along the boom than its face.
    let cuboid =
        format!("box = {{ center = [0, 0, {}], size = [9, 9, 0.2], rotation.yaw = 45 }}", 3.0 + 0.1 * SQRT_2);
    let triangles = [45, 225]
        .map(|yaw| format!("mesh = 'level.glb', position = [0, 0, 3], scale = 4, rotation.yaw = {yaw}"));
    for wall in [cuboid].into_iter().chain(triangles) {
        let config = format!(
            "manager = {{ primary_rig = 'r', target = 'p' }}
            rigs.r.cameras.c = {{ type = 'follow', props.offset = [0, 0, 5], stages = [{{ type = 'collide', props.radius = 0.2 }}] }}
            world = {{ targets.p = {{}}, colliders.wall = {{ {wall} }} }}"
        );
        let mut game = with_level(&config, &wall_at(0.0)).serve(&["--no-watch"]);
        assert_near(position(&game.step(0.1), 0), [0.0, 0.0, 3.0 - 0.2 * SQRT_2], 1e-6);
    }
}

#[test]
fn a_capsule_is_round_at_its_side_and_at_its_ends() {
    let lying =
        "world.colliders.log.capsule = { center = [0, 0, -5], radius = 1, height = 6, rotation.roll = 90 }";
    let host = open(&Project::new(lying)).unwrap();
    let places = [(0.0, 0.0), (1.9, 0.6), (2.6, 0.0), (-2.8, 0.0), (3.1, 0.0), (0.0, 1.1)];
    assert_eq!(
        places.map(|(x, y)| depth(&host, x, y)),
        [Some(4.0), Some(4.2), Some(4.2), Some(4.4), None, None]
    );
    let end_on = host.cast([9.0, 0.0, -5.0], [0.0, 0.0, -5.0], 0.5).unwrap();
    assert_close(end_on.distance, 5.5, 1e-9);
    let within = host.cast([1.0, 0.5, -5.0], [1.0, 0.5, 0.0], 0.0).unwrap();
    assert!(within.distance == 0.0 && DVec3::Y.abs_diff_eq(within.normal.into(), 1e-9));
}

#[test]
fn a_zone_is_a_turned_box_or_a_capsule() {
    let turned = "box = { center = [10, 0, 0], size = [1, 1, 10], rotation.yaw = 45 }";
    let lying =
        "capsule = { center = [10, 0, 0], radius = 0.5, height = 10, rotation = { yaw = 45, pitch = 90 } }";
    for (shape, holds_corner) in [(turned, true), (lying, false)] {
        let mut host = open(&Project::new(&format!(
            "manager = {{ primary_rig = 'r', target = 'p' }}
            rigs.r.cameras = {{ out.priority = 1, in = {{}} }}
            world.zones.z = {{ {shape}, camera = 'in', amount = 5 }}"
        )))
        .unwrap();
        let mut holds = |at: [f64; 3]| {
            host.set_target("p", Transform::at(at)).unwrap();
            host.step(0.1).unwrap().views[0].winner.as_deref() == Some("ch0/in")
        };
        let places =
            [[13.0, 0.0, 3.0], [13.0, 0.0, -3.0], [10.0, 0.0, 3.0], [14.0, 0.0, 4.0], [13.5, 0.45, 3.5]];
        assert_eq!(places.map(&mut holds), [true, false, false, false, holds_corner], "{shape}");
    }
}

#[test]
fn a_sphere_meets_a_cube_of_triangles_where_its_distance_from_that_cube_is_its_radius() {
    let mut file = Gltf::default();
    let cube = file.cube();
    file.node(json!({ "mesh": cube }));
    let host = open(&with_level(&LEVEL.replace(" }", ", scale = [2, 4, 6] }"), &file)).unwrap();
    let gap = |point: DVec3| (point.abs() - DVec3::new(1.0, 2.0, 3.0)).max(DVec3::ZERO).length();
    let point = || prop::array::uniform3(-5.0..5.0f64).prop_map(DVec3::from);
    let mut runner = TestRunner::new(Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(33),
        failure_persistence: None,
        ..Config::default()
    });
    let outcome = runner.run(&(point(), point(), 0.01..1.5f64), |(from, to, radius)| {
        let (hit, free) = (host.cast(from.into(), to.into(), radius), gap(from) > radius);
        let end = hit.map_or(to, |hit| from.move_towards(to, hit.distance));
        let way = (0..=50).map(|part| from.lerp(end, f64::from(part) / 50.0));
        prop_assert!(!free || way.map(gap).all(|gap| gap > radius - 1e-9), "it went into the cube");
        if let Some(hit) = hit.filter(|_| gap(from) > 1e-4) {
            prop_assert!((gap(end) - radius.min(gap(from))).abs() < 1e-9, "it stopped short");
            prop_assert!(
                (gap(end + DVec3::from(hit.normal)) - gap(end) - 1.0).abs() < 1e-6,
                "its normal leads out"
            );
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn no_ray_slips_between_the_triangles_of_a_large_mesh() {
    const SIDE: u32 = 101;
    let corners =
        Vec::from_iter((0..SIDE * SIDE).map(|nth| [(nth % SIDE) as f32, (nth / SIDE) as f32, -5.0]));
    let cells = (0..SIDE * (SIDE - 1)).filter(|nth| nth % SIDE < SIDE - 1);
    let indices =
        Vec::from_iter(cells.flat_map(|nth| [0, 1, SIDE, SIDE, 1, SIDE + 1].map(|next| nth + next)));
    let mut file = Gltf::default();
    let mesh = file.mesh(&corners, &indices);
    file.node(json!({ "mesh": mesh }));
    let host = open(&with_level(&LEVEL.replace(" }", ", scale = [0.1, 0.1, 1] }"), &file)).unwrap();
    for [x, y] in (0..=200)
        .flat_map(|x| [[x, x], [x, 200 - x], [x, 100]])
        .map(|halves| halves.map(|half| f64::from(half) * 0.05))
    {
        let hit = host.cast([3.3, 7.7, 0.0], [2.0 * x - 3.3, 2.0 * y - 7.7, -10.0], 0.0);
        assert_close(hit.unwrap().distance, DVec3::new(x - 3.3, y - 7.7, 5.0).length(), 1e-9);
    }
}
