//! The host as a resource: its clock, its messages, and what the game adds to it.

use crate::game::*;
use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_time::{Time, Virtual};
use bevy_transform::prelude::*;
use camkit::api::prelude::*;
use camkit::{Cast, Event, Hit, Host, InputChange, Options, Physics, Registration};
use camkit_bevy::{Camkit, CamkitPlugin};

#[test]
fn each_event_becomes_one_message_in_order() {
    let mut game = Game::new(SPLIT);
    for name in ["p0", "p1", "p2"] {
        game.target(name, 0.0);
    }
    let first = game.update();
    assert!(first.contains(&Event::Startup));
    assert_eq!(first, game.host().frame().events);

    game.host().enable_channel(2).unwrap();
    assert!(game.update().iter().any(|event| matches!(event, Event::ChannelSpawned { channel: 2, .. })));
    assert_eq!(game.update(), []);
}

#[test]
fn input_from_a_system_turns_the_camera_in_that_frame_by_the_virtual_clock() {
    let mut game = Game::new("manager = { primary_rig = 'r', target = 'p0' }\nrigs.r.cameras.orbit = {}");
    let (_, camera) = (game.target("p0", 0.0), game.camera(0));
    game.update();
    game.app.add_systems(Update, |mut camkit: ResMut<Camkit>| -> Result {
        Ok(camkit.host().set_input(0, &InputChange::default().look_rate(90.0 / f64::from(DT), 0.0))?)
    });
    for (speed, right) in [(0.0, Vec3::X), (1.0, Vec3::Z), (2.0, Vec3::NEG_Z)] {
        game.app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(speed);
        game.update();
        assert_near(*game.get::<GlobalTransform>(camera).right(), right);
    }
}

#[test]
fn a_host_may_come_late_start_later_and_be_replaced() {
    let mut game = Game::new(SOLO);
    game.app.world_mut().remove_resource::<Camkit>();
    let (_, camera) = (game.target("p0", 5.0), game.camera(0));
    game.update();
    game.update();
    assert_eq!(game.position(camera), Vec3::ZERO);

    let mut lobby = Host::new(Options::default());
    lobby.load_str(SOLO).unwrap();
    game.app.insert_resource(Camkit::new(lobby));
    game.update();
    assert_eq!(game.viewport(camera), None);
    game.host().start().unwrap();
    game.update();
    game.assert_follows(camera, 5.0);

    game.app.insert_resource(Camkit::new(playing(&SOLO.replace("[0, 2, 5]", "[1, 2, 5]"))));
    game.update();
    game.assert_follows(camera, 6.0);
}

/// Rises by ten metres, or as far as it can.
#[derive(Default, Serialize, Deserialize)]
struct Lift;

impl Stage for Lift {
    type Props = ();
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, _: &(), step: &Step, mut pose: Pose) -> Pose {
        let hit = step.cast(pose.position, pose.position + DVec3::Y * 10.0, 0.0);
        pose.position.y += hit.map_or(10.0, |hit| hit.distance);
        pose
    }
}

#[derive(Component)]
struct Ceiling;

#[derive(SystemParam)]
struct Ceilings<'w, 's>(Query<'w, 's, &'static Transform, With<Ceiling>>);

impl Physics for Ceilings<'_, '_> {
    fn cast(&self, &Cast { from, .. }: &Cast) -> Option<Hit> {
        let height = f64::from(self.0.single().ok()?.translation.y);
        Some(Hit { distance: height - from[1], normal: [0.0, -1.0, 0.0] })
    }
}

#[test]
fn a_games_own_stage_casts_against_the_games_own_entities() {
    let mut host = Host::new(Options::default());
    host.register(Registration::stage::<Lift>("lift", "Rises")).unwrap();
    host.load_str(&SOLO.replace("lens =", "stages = [{ type = 'lift' }], lens =")).unwrap();
    host.start().unwrap();
    let mut game = Game::with(CamkitPlugin::default().with_physics::<Ceilings>(), host);
    let (_, camera) = (game.target("p0", 0.0), game.camera(0));
    game.update();
    assert_near(game.position(camera), OFFSET.with_y(12.0));

    game.spawn((Ceiling, Transform::from_xyz(0.0, 7.0, 0.0)));
    game.update();
    assert_near(game.position(camera), OFFSET.with_y(7.0));
}
