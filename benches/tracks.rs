//! A step on a track of 10,000 points, beside one of 100: `cargo bench -p camkit-benches --bench tracks`.
//!
//! The short track is a lap of 2 km. The long one is either the same lap with its points 100 times as close, or a lap
//! 100 times as long with the same bends.

use camkit::{Host, OnTrack, Options, Transform};
use camkit_benches::{DT, Project, Table, race, show};
use std::f64::consts::TAU;

const METRES_A_STEP: f64 = 30.0 * DT;

#[derive(Clone, Copy)]
enum Work {
    /// The game gives the rider's track position.
    Ride,
    /// The game gives a point, which the host projects onto the track.
    RideProjected,
    Dolly,
}

/// The point that many metres round a winding, rolling lap, and that far outside it.
fn place(lap: f64, metres: f64, outside: f64) -> [f64; 3] {
    let radius = lap / TAU + 15.0 * (TAU * metres / 200.0).sin() + outside;
    let (sin, cos) = (TAU * metres / lap).sin_cos();
    [radius * cos, 5.0 * (TAU * metres / 250.0).sin(), -radius * sin]
}

fn host(work: Work, lap: f64, points: u32) -> Host {
    let points: Vec<_> =
        (0..points).map(|index| place(lap, lap * f64::from(index) / f64::from(points), 0.0)).collect();
    let camera = match work {
        Work::Ride | Work::RideProjected => "type = 'ride'",
        Work::Dolly => "type = 'dolly', props = { track = 'lap', lead = -6 }",
    };
    let config = format!(
        "manager = {{ primary_rig = 'r', target = 'hero' }}
        rigs.r.cameras.c = {{ {camera} }}
        world.tracks.lap = {{ closed = true, points = {points:?} }}"
    );
    Project::new(&config, &["camkit_ride"]).play(Options::default().watch(false))
}

/// A whole step of one channel, whose target goes round and round.
fn game(work: Work, lap: f64, points: u32) -> impl FnMut() {
    let mut host = host(work, lap, points);
    let steps = 0..(lap / METRES_A_STEP) as u32;
    let path: Vec<_> = steps.map(|step| place(lap, f64::from(step) * METRES_A_STEP, 2.0)).collect();
    let (mut path, mut on_track) = (path.into_iter().cycle(), OnTrack::new("lap", [0.0, 2.0, 0.0]));
    move || {
        let point = Transform::at(path.next().unwrap());
        on_track.along += METRES_A_STEP;
        match work {
            Work::Ride => host.set_track_position("hero", &on_track),
            Work::RideProjected => host.set_target("hero", point.riding("lap")),
            Work::Dolly => host.set_target("hero", point),
        }
        .unwrap();
        show(&mut host);
    }
}

fn main() {
    let table = Table::new(["A step", "10,000 points, ns", "100 points, ns", "Ratio", "Target"]);
    for (name, work) in [
        ("`ride`, by track position", Work::Ride),
        ("`ride`, by a projected point", Work::RideProjected),
        ("`dolly`, by nearest point", Work::Dolly),
    ] {
        let [denser, longer, short] =
            race([&mut game(work, 2e3, 10_000), &mut game(work, 2e5, 10_000), &mut game(work, 2e3, 100)]);
        table.compare(format!("{name}: denser"), denser, short, 1.5);
        table.compare(format!("{name}: longer"), longer, short, 1.5);
    }
}
