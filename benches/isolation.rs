//! What `kits.isolate` adds to a step of four channels: `cargo bench -p camkit-benches --bench isolation`.

use camkit::{Host, Options};
use camkit_benches::{DT, Project, Table, percentile};
use std::time::{Duration, Instant};

fn host(camera: &str, mover: &str, isolate: bool) -> (Host, Project) {
    let channels: Vec<_> = (0..4).map(|id| format!("{{ target = 'p{id}' }}")).collect();
    let targets: String = (0..4)
        .map(|id| format!("world.targets.p{id} = {{ track.name = 'hill', mover.type = '{mover}' }}\n"))
        .collect();
    let config = format!(
        "kits.isolate = {isolate}
        manager = {{ enable_instanced_channels = true, primary_rig = 'r', channels = [{}] }}
        rigs.r.cameras.c = {{ {camera} }}
        world.tracks.hill.points = [[0, 0, 0], [90, -400, -2000], [0, -900, -9000]]
        {targets}",
        channels.join(", ")
    );
    let project = Project::new(&config, &["camkit_ride", "bench_sampler"]);
    (project.play(Options::default().watch(false)), project)
}

/// The median and the 99th percentile, in microseconds, of steps with a `rest` between them.
fn measure(host: &mut Host, steps: usize, rest: Duration) -> [f64; 2] {
    let mut step = || {
        std::thread::sleep(rest);
        let began = Instant::now();
        host.step(DT).unwrap();
        began.elapsed().as_secs_f64() * 1e6
    };
    let times: Vec<_> = (0..steps).map(|_| step()).collect();
    assert_eq!(host.kit_problems().next(), None);
    [50, 99].map(|rank| percentile(times.clone(), rank))
}

fn main() {
    let works = [
        ("cameras", "type = 'ride'", "walk"),
        ("cameras and movers", "type = 'ride'", "sled"),
        ("a stage that casts once a channel", "type = 'chase', stages = [{ type = 'lift' }]", "walk"),
    ];
    let paces = [("back to back", 5000, Duration::ZERO), ("at 60 Hz", 200, Duration::from_secs_f64(DT))];
    let table = Table::new([
        "In the kit",
        "Pace",
        "In the host, µs",
        "Isolated, µs",
        "Added, µs",
        "Isolated 99th percentile, µs",
    ]);
    for (work, camera, mover) in works {
        for (pace, steps, rest) in paces {
            let [[here, _], [isolated, worst]] =
                [false, true].map(|isolate| measure(&mut host(camera, mover, isolate).0, steps, rest));
            let [here, isolated, added, worst] = [here, isolated, isolated - here, worst].map(f64::round);
            table.row([&work, &pace, &here, &isolated, &added, &worst]);
        }
    }
}
