//! The world alone, with no cameras.

use super::{Jump, Transform, World, ZoneWatch};
use crate::base::ErrorKind;
use crate::config::Config;
use crate::types::{Queries, Registry};
use glam::DVec3;
use serde_json::{Value, json};

fn world(tables: Value) -> World {
    let (mut world, config) = (World::default(), Config::read(&json!({ "world": tables })).unwrap());
    world.apply(&Default::default(), &config.world, &mut Registry::default(), &mut Default::default());
    world.forget_jumps();
    world
}

fn step_to(world: &mut World, position: [f64; 3], dt: f64) {
    world.move_target("hero", &Transform::at(position)).unwrap();
    world.advance(dt, None, &mut Registry::default(), |_| Default::default());
}

#[test]
fn a_target_has_the_velocity_of_its_last_step_and_a_warp_gives_it_none() {
    let mut world = world(json!({ "targets": { "hero": {} } }));
    let hero = world.targets().find("hero").unwrap();
    step_to(&mut world, [3.0, 0.0, 0.0], 0.5);
    assert_eq!(world.targets().get(hero).unwrap().velocity, DVec3::X * 6.0);

    world.warp_target("hero", world.destination(Transform::at([90.0, 0.0, 0.0]))).unwrap();
    assert_eq!(world.targets().jump(hero), Some(Jump::Warp(0.0)));
    world.advance(0.5, None, &mut Registry::default(), |_| Default::default());
    let target = world.targets().get(hero).unwrap();
    assert_eq!((target.position.x, target.velocity), (90.0, DVec3::ZERO));
}

#[test]
fn a_handle_does_not_come_to_mean_a_later_target_of_its_name() {
    let mut world = world(json!({ "targets": { "hero": {} } }));
    let old = world.handle_of("hero").unwrap();
    world.remove_target(
        world.targets.slot_of(old).unwrap(),
        &mut Registry::default(),
        &mut Default::default(),
    );
    step_to(&mut world, [0.0; 3], 1.0);
    let new = world.handle_of("hero").unwrap();
    let refusal =
        world.move_targets(&[new, old].map(|handle| (handle, Transform::at([7.0; 3])))).unwrap_err();
    assert_eq!(
        (refusal.kind(), world.targets.goals.get(world.targets.slot_of(new).unwrap()).position),
        (ErrorKind::Stale, DVec3::ZERO)
    );
}

#[test]
fn a_watch_sees_just_the_crossings_that_a_look_at_every_zone_would() {
    // In the second field, too many are near for a watch to remember them.
    [5.0, 1.0].into_iter().for_each(walk_through_zones);
}

fn walk_through_zones(spacing: f64) {
    let centers =
        (0..200).map(|index| DVec3::new(f64::from(index % 20), 0.0, f64::from(index / 20)) * spacing);
    let radius = |index: usize| 1.0 + (index % 7) as f64;
    let zone = |(index, center)| {
        (
            format!("z{index}"),
            json!({ "sphere": { "center": center, "radius": radius(index) }, "camera": "c", "amount": index }),
        )
    };
    let zones = Value::from_iter(centers.clone().enumerate().map(zone));
    let mut world = world(json!({ "targets": { "hero": {} }, "zones": zones }));
    let (hero, mut watch, mut last, mut crossings) =
        (world.targets().lookup("hero"), ZoneWatch::default(), Vec::new(), 0);
    for step in 0..2000 {
        // It mostly creeps, and now and then leaps.
        let time = f64::from(step) * 0.004 + f64::from(step / 97);
        let position = DVec3::new(10.0 + 12.0 * time.sin(), 0.0, 5.0 + 6.0 * (1.3 * time).cos()) * spacing;
        step_to(&mut world, position.into(), 0.1);
        let holding =
            centers.clone().enumerate().filter(|(index, center)| center.distance(position) <= radius(*index));
        let expected = Vec::from_iter(holding.map(|(index, _)| index as i32));
        let found = world.influences_on(hero).map(|influence| influence.amount);
        assert_eq!(Vec::from_iter(found), expected);
        assert_eq!(
            world.zones().has_crossed(&mut watch, hero, world.targets()),
            expected != last,
            "step {step}"
        );
        crossings += u32::from(std::mem::replace(&mut last, expected) != last);
    }
    assert!(crossings > 100);
}

#[test]
fn only_the_tugs_near_a_point_are_visited_with_any_that_is_carried() {
    let tug = |x: f64| json!({ "position": [x, 0, 0], "radius": 5 });
    let carried = json!({ "target": "hero", "radius": 1 });
    let world = world(
        json!({ "tugs": { "a": tug(0.0), "b": carried, "c": tug(20.0), "d": tug(24.0), "e": tug(90.0) } }),
    );
    let mut visited = Vec::new();
    world.queries(None).visit_tugs_at([22.0, 0.0, 0.0], &mut |index| visited.push(index));
    visited.sort_unstable();
    assert_eq!(visited, [1, 2, 3]);
}
