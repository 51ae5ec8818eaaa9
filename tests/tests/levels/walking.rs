//! The walker on stairs, slopes and platforms.

use super::*;
use camkit::{InputChange, Transform};

/// A walker keeps this many metres from any surface.
const SKIN: f64 = 3e-3;
const RATES: [u32; 3] = [30, 60, 144];

fn walker(world: &str, level: &Gltf) -> Host {
    let config = format!(
        "manager = {{ primary_rig = 'r', target = 'p' }}
        rigs.r.cameras.c.type = 'follow'
        [world]
        targets.p.mover = {{ type = 'walk', props = {{ relative_to = 'world', gravity = 20, ground = -50 }} }}
        {world}"
    );
    open(&with_level(&config, level)).unwrap()
}

fn place(host: &Host, target: &str) -> DVec3 {
    vector(&host.describe_entity(&format!("world/{target}")).unwrap()["position"])
}

/// Where the walker is after each step.
fn play(host: &mut Host, input: InputChange, seconds: f64, rate: u32) -> Vec<DVec3> {
    host.set_input(0, &input).unwrap();
    let steps = 0..(seconds * f64::from(rate)).round() as u32;
    steps.map(|_| host.step(1.0 / f64::from(rate)).map(drop).map(|()| place(host, "p")).unwrap()).collect()
}

fn toward(forward: f64) -> InputChange {
    InputChange::default().movement(0.0, forward)
}

#[test]
fn it_climbs_a_meshs_stairs_and_stops_at_one_that_is_too_high() {
    let mut file = Gltf::default();
    let cube = file.cube();
    for (top, from) in [(0.0, -5.0), (0.25, 2.0), (0.5, 2.3), (0.75, 2.6), (1.0, 2.9), (1.5, 6.0)] {
        file.node(json!({ "mesh": cube, "translation": [0, top - 1.0, -from - 10.0], "scale": [6, 2, 20] }));
    }
    for rate in RATES {
        let mut host = walker("colliders.level.mesh = 'level.glb'", &file);
        assert_near(*play(&mut host, toward(1.0), 3.0, rate).last().unwrap(), [0.0, 1.0, -5.65], SKIN);
        assert_close(play(&mut host, toward(-1.0), 2.0, rate).last().unwrap().y, 0.0, SKIN);
    }
}

#[test]
fn it_keeps_to_a_slope_both_ways_stands_still_on_it_and_cannot_climb_a_steep_one() {
    let slopes = |pitch: f64| {
        let half = DQuat::from_rotation_x(pitch.to_radians()) * DVec3::NEG_Y * 0.5;
        let cuboid = format!(
            "box = {{ center = {:?}, size = [9, 1, 80], rotation.pitch = {pitch} }}",
            half.to_array()
        );
        [cuboid, format!("mesh = 'level.glb', scale = 40, rotation.pitch = {}", pitch - 90.0)]
    };
    for (slope, rate) in slopes(30.0).iter().flat_map(|slope| RATES.map(|rate| (slope, rate))) {
        let mut host = walker(
            &format!("colliders.slope = {{ {slope} }}\ntargets.p.position = [0, 0.2, 0]"),
            &wall_at(0.0),
        );
        play(&mut host, toward(0.0), 0.5, rate);
        let [up, still, down] = [1.0, 0.0, -1.0].map(|forward| play(&mut host, toward(forward), 2.0, rate));
        assert!(up.last().unwrap().y > 3.0 && down.last().unwrap().y < 0.0, "{slope}");
        assert!(still.iter().all(|feet| feet.distance(still[0]) < 1e-9), "it slid on {slope}");
        // A round foot of radius r stands r (sec 30° − 1) over the point under its middle.
        let lift = 0.35 * (30f64.to_radians().cos().recip() - 1.0);
        up.iter()
            .chain(&down)
            .for_each(|feet| assert_close(feet.y + feet.z * 30f64.to_radians().tan(), lift, SKIN));
    }
    for slope in slopes(60.0) {
        let world = format!(
            "colliders = {{ slope = {{ {slope} }}, floor.plane = {{}} }}\ntargets.p.position = [0, 0, 2]"
        );
        let way = play(&mut walker(&world, &wall_at(0.0)), toward(1.0), 3.0, 60);
        assert!(way.iter().all(|feet| feet.y < 0.05), "{slope}");
    }
}

const DECK: &str =
    "colliders.deck = { box = { center = [0, -0.25, 0], size = [6, 0.5, 6] }, target = 'deck' }";

#[test]
fn it_rides_a_patrolling_platform_with_no_lag_and_lands_back_on_it_after_a_jump() {
    let patrol = "targets.deck.mover = { type = 'patrol', props = { points = [[9, 6, 0], [9, -9, 9], [99, -9, 9]], speed = 6, rest = 0.2 } }";
    for rate in RATES {
        let mut host = walker(&format!("{DECK}\n{patrol}\ntargets.p.position = [1, 0, 0]"), &wall_at(0.0));
        play(&mut host, toward(0.0), 0.5, rate);
        let aboard = |host: &Host| place(host, "p") - place(host, "deck");
        let start = aboard(&host);
        assert_close(start.y, 0.0, SKIN);
        for _ in 0..6 * rate {
            host.step(1.0 / f64::from(rate)).unwrap();
            assert_near(aboard(&host), start.to_array(), SKIN);
        }
        let leap = play(&mut host, InputChange::default().buttons(["jump"]), 0.3, rate);
        assert!(leap.last().unwrap().y > -8.0);
        play(&mut host, InputChange::default().buttons([""; 0]), 1.0, rate);
        assert_near(aboard(&host), start.to_array(), SKIN);
    }
}

#[test]
fn it_turns_with_a_platform_that_the_game_turns_until_it_is_warped_off() {
    let world = format!(
        "{DECK}\ntargets.deck = {{}}\ntargets.p.position = [2, 0, 0]\ncolliders.floor.plane.height = -0.1"
    );
    let mut host = walker(&world, &wall_at(0.0));
    let turn_to = |host: &mut Host, degrees: u8| {
        let turn = DQuat::from_rotation_y(f64::from(degrees).to_radians());
        host.set_target("deck", Transform::at([0.0; 3]).rotated(turn)).unwrap();
        host.step(1.0 / 60.0).unwrap();
    };
    (0..=90).for_each(|degrees| turn_to(&mut host, degrees));
    assert_near(place(&host, "p"), [0.0, 0.0, -2.0], SKIN);
    let facing: DQuat =
        serde_json::from_value(host.describe_entity("world/p").unwrap()["rotation"].take()).unwrap();
    assert_near(facing * DVec3::NEG_Z, [-1.0, 0.0, 0.0], 1e-9);

    host.warp_target("p", Transform::at([50.0, -0.1, 0.0])).unwrap();
    (91..99).for_each(|degrees| turn_to(&mut host, degrees));
    assert_near(place(&host, "p"), [50.0, -0.1, 0.0], SKIN);
}

#[test]
fn a_moving_wall_pushes_it_and_a_still_one_scrapes_it_off_a_platform() {
    let east = "targets.deck.mover = { type = 'patrol', props = { points = [[9, 0, 0]], speed = 3 } }\ncolliders.floor.plane.height = -1";
    let pusher = "colliders.deck = { box = { center = [-2, 0, 0], size = [1, 9, 9] }, target = 'deck' }";
    let pushed = play(&mut walker(&format!("{pusher}\n{east}"), &wall_at(0.0)), toward(0.0), 4.0, 60);
    assert_near(*pushed.last().unwrap(), [7.5 + 0.35, -1.0, 0.0], SKIN);

    let beam = "colliders.beam.box = { center = [3.5, 0.5, 0], size = [1, 0.6, 9] }";
    let scraped = play(&mut walker(&format!("{DECK}\n{beam}\n{east}"), &wall_at(0.0)), toward(0.0), 4.0, 60);
    assert!(
        scraped.iter().all(|feet| feet.x < 3.0) && scraped.last().unwrap().y < -0.99,
        "{:?}",
        scraped.last()
    );
}

#[test]
fn a_snapshot_keeps_it_on_its_platform_in_another_host() {
    let world = format!(
        "{DECK}\ntargets.deck.mover = {{ type = 'patrol', props = {{ points = [[9, 4, 0]], spin = 40 }} }}"
    );
    let [mut first, mut second] = [(); 2].map(|()| walker(&world, &wall_at(0.0)));
    play(&mut first, toward(0.2), 1.0, 60);
    second.load_state(&first.save_state().unwrap()).unwrap();
    assert_eq!(play(&mut first, toward(0.2), 1.0, 60), play(&mut second, toward(0.2), 1.0, 60));
    assert!(place(&second, "p").y > 1.0);
}

#[test]
fn a_patrol_is_in_the_same_place_at_any_frame_rate() {
    for rate in [2, 30, 144] {
        let guard = "targets.guard.mover = { type = 'patrol', props = { points = [[3, 0, 0], [3, 0, 4]], speed = 2, rest = 0.25 } }";
        let mut host = walker(guard, &wall_at(0.0));
        // It takes 1.5 s to the first point and 2 s to the second, rests at each, and has 0.5 s left for the way back.
        play(&mut host, toward(0.0), 4.5, rate);
        assert_near(place(&host, "guard"), [3.0, 0.0, 3.0], 1e-9);
    }
}
