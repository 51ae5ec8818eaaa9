//! Entities as targets.

use crate::game::*;
use bevy_app::{AnimationSystems, FixedUpdate, PostUpdate};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_time::{Fixed, Time, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use camkit::Event;
use camkit_bevy::CamkitTarget;
use camkit_tests::Project;
use std::f32::consts::{FRAC_PI_2, LN_2};
use std::fs::{self, File};
use std::time::Duration;

const TRACK: &str = r#"
world.tracks.line.points = [[0, 0, 0], [1000, 0, 0], [2000, 0, 0]]
world.triggers.gate = { track = "line", along = [500, 501] }
"#;

fn damped() -> String {
    SOLO.replace("half_life = 0", "half_life = 0.1")
}

/// Moves every target at 10 m/s.
fn run(time: Res<Time>, mut targets: Query<&mut Transform, With<CamkitTarget>>) {
    targets.iter_mut().for_each(|mut target| target.translation.x += 10.0 * time.delta_secs());
}

fn lost(events: &[Event]) -> Vec<&str> {
    let names = events.iter().filter_map(|event| match event {
        Event::TargetLost { target, .. } => Some(&**target),
        _ => None,
    });
    names.collect()
}

fn enters(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event, Event::TriggerEntered { .. }))
}

#[test]
fn a_camera_is_no_frame_behind_a_target_that_moves_as_late_as_animation() {
    let mut game = Game::new(SOLO);
    game.app.add_systems(PostUpdate, run.in_set(AnimationSystems));
    let (_, camera) = (game.target("p0", 100.0), game.camera(0));
    for frame in 0..4 {
        game.update();
        game.assert_follows(camera, 100.0 + 10.0 * DT * frame as f32);
    }
}

#[test]
fn a_target_in_a_hierarchy_is_read_where_it_is_in_this_frame() {
    let mut game = Game::new(SOLO);
    let ship =
        game.spawn(Transform::from_rotation(Quat::from_rotation_y(-FRAC_PI_2)).with_scale(Vec3::splat(2.0)));
    let deck = game.spawn((Transform::from_xyz(0.0, 0.0, -1.0), ChildOf(ship)));
    game.spawn((CamkitTarget::new("p0"), Transform::from_xyz(0.0, 0.0, -3.0), ChildOf(deck)));
    let camera = game.camera(0);
    for x in [0.0, 7.0] {
        game.move_to(ship, x);
        game.update();
        game.assert_follows(camera, x + 8.0);
    }
}

#[test]
fn a_target_faces_the_same_way_at_any_scale() {
    let chase = "manager = { primary_rig = 'r', target = 'p0' }
        rigs.r.cameras.eye = { type = 'chase', props = { distance = 6, height = 2, half_life = 0 } }";
    for scale in [Vec3::ONE, Vec3::ZERO, Vec3::new(1.0, 1.0, -1.0)] {
        let mut game = Game::new(chase);
        let parent = game.spawn(Transform::default().looking_to(Vec3::X, Vec3::Y).with_scale(scale));
        game.spawn((CamkitTarget::new("p0"), ChildOf(parent)));
        let camera = game.camera(0);
        game.update();
        assert_near(game.position(camera).with_y(0.0), Vec3::X * -6.0);
    }
}

#[test]
fn a_target_goes_with_its_entity_its_component_or_its_name() {
    let ways: [fn(EntityWorldMut); 4] = [
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<CamkitTarget>(),
        |mut entity| _ = entity.insert(Disabled),
        |mut entity| _ = entity.insert(CamkitTarget::new("other")),
    ];
    for leave in ways {
        let mut game = Game::new(SOLO);
        let (target, camera) = (game.target("p0", 3.0), game.camera(0));
        game.update();
        game.move_to(target, 4.0);
        leave(game.entity(target));
        assert_eq!(lost(&game.update()), ["p0"]);
        assert_eq!(game.update(), []);
        game.assert_follows(camera, 3.0);

        game.target("p0", 9.0);
        game.update();
        game.assert_follows(camera, 9.0);
    }
}

#[test]
fn an_entity_that_takes_over_a_target_brings_its_cameras_at_once() {
    let mut game = Game::new(&(damped() + "world.targets.p0.position = [-50, 0, 0]"));
    let (first, camera) = (game.target("p0", 3.0), game.camera(0));
    game.update();
    game.assert_follows(camera, 3.0);

    game.entity(first).despawn();
    game.target("p0", 1000.0);
    assert_eq!(game.update(), []);
    game.assert_follows(camera, 1000.0);
}

#[test]
fn a_warp_keeps_the_cameras_lag_and_crosses_no_trigger() {
    let ways: [fn(&mut Game, Entity); 2] = [
        |game, target| game.edit::<CamkitTarget>(target).warp(),
        |game, _| game.host().warp_target("p0", camkit::Transform::at([1000.0, 0.0, 0.0])).unwrap(),
    ];
    for warp in ways {
        let mut game = Game::new(&(damped() + TRACK));
        let (target, camera) = (game.spawn(CamkitTarget::new("p0").riding("line")), game.camera(0));
        game.update();
        game.move_to(target, 1.0);
        game.update();
        let lag = 1.0 - game.position(camera).x;
        assert!(lag > 0.9);

        game.move_to(target, 1000.0);
        warp(&mut game, target);
        assert!(!enters(&game.update()));
        game.assert_follows(camera, 1000.0 - lag * (-LN_2 * DT / 0.1).exp());

        game.move_to(target, 0.0);
        assert!(enters(&game.update()), "only the one move was a warp");
    }
}

#[test]
fn a_target_that_moves_at_50_hz_is_followed_evenly_at_144_and_at_30() {
    for rate in [144.0, 30.0] {
        let mut game = Game::new(SOLO);
        game.app
            .insert_resource(Time::<Fixed>::from_hz(50.0))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(1.0 / rate)))
            .add_systems(FixedUpdate, run);
        game.spawn(CamkitTarget::new("p0").fixed_step());
        let camera = game.camera(0);
        for frame in 0..40 {
            game.update();
            // It is seen one tick in the past.
            game.assert_follows(camera, 10.0 * (frame as f32 / rate - 0.02).max(0.0));
        }
    }
}

#[test]
fn a_fixed_step_target_warps_between_ticks_with_no_sweep() {
    let mut game = Game::new(SOLO);
    game.app.insert_resource(Time::<Fixed>::from_hz(12.0));
    let (target, camera) = (game.spawn(CamkitTarget::new("p0").fixed_step()), game.camera(0));
    for x in (1..8).map(|leap| leap as f32 * 100.0) {
        game.move_to(target, x);
        game.edit::<CamkitTarget>(target).warp();
        for _ in 0..3 {
            game.update();
            game.assert_follows(camera, x);
        }
    }
}

#[test]
fn an_entity_that_is_refused_is_logged_once_and_harms_nothing() {
    let project = Project::new("");
    let log = project.path("log.txt");
    tracing_subscriber::fmt().with_writer(File::create(&log).unwrap()).init();

    let mut game = Game::new(&(SOLO.to_owned() + "world.groups.all.members = ['p0']"));
    let (first, camera) = (game.target("p0", 3.0), game.camera(0));
    game.update();
    let twin = game.target("p0", 8.0);
    let group = game.target("all", 0.0);
    game.target("a/b", 0.0);
    game.spawn(CamkitTarget::new("rider").riding("nowhere"));
    game.move_to(first, f32::NAN);
    for _ in 0..3 {
        game.update();
        game.assert_follows(camera, 3.0);
    }
    let log = fs::read_to_string(log).unwrap();
    for line in [
        format!("{twin} cannot place the target `p0`: the entity {first} has that name"),
        format!("{first} cannot place the target `p0`: position: NaN is not a finite number"),
        "`all` is a group".to_owned(),
        "the name \"a/b\" cannot hold".to_owned(),
        "unknown track `nowhere`".to_owned(),
    ] {
        assert_eq!(log.matches(&line).count(), 1, "{line} in {log}");
    }

    game.entity(first).despawn();
    game.entity(group).despawn();
    assert_eq!(game.update(), []);
    game.assert_follows(camera, 8.0);
}
