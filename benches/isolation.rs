//! A step of four channels whose kit is in the host, isolated or sandboxed: `cargo bench -p camkit-benches --bench isolation`.

use camkit::{Host, Options};
use camkit_benches::{DT, Project, Table, built_ride_wasm, percentile};
use std::time::{Duration, Instant};

fn host(camera: &str, mover: &str, isolate: bool, wasm: Option<&[u8]>) -> (Host, Project) {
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
    if let Some(wasm) = wasm {
        std::fs::remove_file(project.kit_path("camkit_ride")).unwrap();
        std::fs::write(project.kit_folder().join("ride.wasm"), wasm).unwrap();
    }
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
        "Isolated 99th percentile, µs",
        "Sandboxed, µs",
    ]);
    let wasm = built_ride_wasm();
    for (work, camera, mover) in works {
        for (pace, steps, rest) in paces {
            let [[here, _], [isolated, worst]] =
                [false, true].map(|isolate| measure(&mut host(camera, mover, isolate, None).0, steps, rest));
            let has_ride = camera.contains("ride");
            let sandboxed =
                has_ride.then(|| measure(&mut host(camera, mover, false, Some(&wasm)).0, steps, rest));
            let sandboxed = sandboxed.map(|[median, _]| format!("{median:.0}")).unwrap_or_default();
            table.row([&work, &pace, &here.round(), &isolated.round(), &worst.round(), &sandboxed]);
        }
    }
}
