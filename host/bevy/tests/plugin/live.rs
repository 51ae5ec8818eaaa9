//! Edits, kits and the `camkit` command, while the game runs.

use crate::game::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use camkit::{Event, Host};
use camkit_bevy::CamkitPlugin;
use camkit_tests::{Project, printed, repository, wait_until};
use std::thread;

fn open(project: &Project) -> (Game, [Entity; 2]) {
    let mut game = Game::with(CamkitPlugin::default(), Host::open(project.path("camkit.toml")).unwrap());
    game.target("p0", 0.0);
    game.target("p1", 10.0);
    let cameras = [game.camera(0), game.camera(1)];
    game.update();
    (game, cameras)
}

/// Plays up to and including the frame with that event.
fn play_until(game: &mut Game, awaited: fn(&Event) -> bool) {
    wait_until("the message comes", || game.update().iter().any(awaited));
}

/// Plays while `camkit` runs, and returns what that printed.
fn command(game: &mut Game, project: &Project, args: &[&str]) -> String {
    let mut command = project.command(args);
    command.env("CAMKIT_SOCKET", project.path("game.sock"));
    let client = thread::spawn(move || command.output().unwrap());
    wait_until("the command ends", || {
        game.update();
        client.is_finished()
    });
    printed(client.join().unwrap())
}

#[test]
fn a_saved_config_shows_in_the_frame_of_its_message_and_a_bad_one_changes_nothing() {
    let project = Project::new(SPLIT);
    let (mut game, [first, second]) = open(&project);
    project.write("camkit.toml", SOLO.replace("fov = 40", "fov = 70").replace("[0, 2, 5]", "[3, 2, 5]"));
    let assert_edited = |game: &Game| {
        game.assert_follows(first, 3.0);
        assert_close(game.fov(first), 70.0);
        assert_eq!([game.viewport(first), game.viewport(second)], [Some([0, 0, 1600, 900]), None]);
    };
    play_until(&mut game, |event| *event == Event::ConfigReloaded);
    assert_edited(&game);

    project.edit("fov = 70", "fov = -70");
    play_until(
        &mut game,
        |event| matches!(event, Event::ReloadFailed { message, .. } if message.contains("fov")),
    );
    assert_edited(&game);
}

#[test]
fn play_camera_lists_picks_and_releases() {
    let project = Project::new(SPLIT);
    let (mut game, [first, second]) = open(&project);
    game.host().listen(Some(&project.path("game.sock"))).unwrap();
    assert!(command(&mut game, &project, &["play", "camera"]).lines().any(|line| line.starts_with("side ")));

    command(&mut game, &project, &["play", "camera", "follow", "--channel", "1"]);
    game.assert_follows(first, 0.0);
    // The type's default offset.
    assert_near(game.position(second), Vec3::new(10.0, 4.0, 7.0));

    command(&mut game, &project, &["play", "camera", "--release", "--channel", "1"]);
    game.assert_follows(second, 10.0);
}

#[test]
fn a_kit_that_arrives_during_play_can_be_picked_and_then_rebuilt() {
    let project = Project::new(&(SPLIT.to_owned() + "world.tracks.line.points = [[0, 0, 50], [0, 0, -50]]"));
    let (mut game, [camera, _]) = open(&project);
    game.host().listen(Some(&project.path("game.sock"))).unwrap();
    game.host().set_target("p0", camkit::Transform::default().riding("line")).unwrap();
    project.install("camkit_ride", "ride");
    play_until(&mut game, |event| matches!(event, Event::KitLoaded { .. }));
    command(&mut game, &project, &["play", "camera", "ride"]);
    assert_close(game.fov(camera), 52.0);

    project.install("ride_wide", "ride");
    play_until(&mut game, |event| matches!(event, Event::KitReloaded { .. }));
    assert_close(game.fov(camera), 70.0);
}

#[test]
fn the_examples_config_opens_with_two_players_and_no_warning() {
    let host = Host::open(repository().join("host/bevy/examples/split_screen.toml")).unwrap();
    let mut game = Game::with(CamkitPlugin::default(), host);
    game.target("red", 0.0);
    game.target("blue", 0.0);
    let events = [game.update(), game.update()].concat();
    assert!(!events.iter().any(|event| matches!(event, Event::Warning { .. })), "{events:?}");
    assert_eq!(game.host().frame().views.len(), 2);
}
