//! What `kits.isolate` adds to a step of four channels: `cargo bench -p camkit-benches --bench isolation`.

use camkit::{Host, Options};
use camkit_tests::{Project, camkit};
use std::time::{Duration, Instant};

const DT: f64 = 1.0 / 60.0;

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
    let project = Project::new(&config).with_kit("camkit_ride").with_kit("sampler");
    let mut host = Host::new(Options::default().watch(false).prober(camkit().get_program()));
    host.load(project.path("camkit.toml")).unwrap();
    host.start().unwrap();
    (host, project)
}

/// The median and the 99th percentile, in microseconds, of steps with a `rest` between them.
fn measure(host: &mut Host, steps: usize, rest: Duration) -> [f64; 2] {
    let mut step = || {
        std::thread::sleep(rest);
        let began = Instant::now();
        host.step(DT).unwrap();
        began.elapsed().as_secs_f64() * 1e6
    };
    let mut times: Vec<_> = (0..steps).map(|_| step()).collect();
    assert_eq!(host.kit_problems().next(), None);
    times.sort_by(f64::total_cmp);
    [times[steps / 2], times[steps * 99 / 100]]
}

fn main() {
    let works = [
        ("cameras", "type = 'ride'", "walk"),
        ("cameras and movers", "type = 'ride'", "sled"),
        ("a stage that casts once a channel", "type = 'chase', stages = [{ type = 'lift' }]", "walk"),
    ];
    let paces = [("back to back", 5000, Duration::ZERO), ("at 60 Hz", 200, Duration::from_secs_f64(DT))];
    println!(
        "| In the kit | Pace | In the host, µs | Isolated, µs | Added, µs | Isolated 99th percentile, µs |"
    );
    for (work, camera, mover) in works {
        for (pace, steps, rest) in paces {
            let [[here, _], [isolated, worst]] =
                [false, true].map(|isolate| measure(&mut host(camera, mover, isolate).0, steps, rest));
            println!("| {work} | {pace} | {here:.0} | {isolated:.0} | {:.0} | {worst:.0} |", isolated - here);
        }
    }
}
