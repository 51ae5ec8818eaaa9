//! Every table at 3,000 entries beside 300, alone and in pairs: `cargo bench -p camkit-benches --bench growth`.
//!
//! Each figure is how many times as long some work takes with the larger table. It fails if one is above 15.
//! Names as arguments choose the tables, as in `-- Zones Cameras` or `-- Autopilot`.

#[path = "growth/tables.rs"]
mod tables;

use camkit::{Event, Host, Options};
use camkit_benches::{DT, Project, Table, built_command, chase_config, show};
use std::process::ExitCode;
use std::time::Instant;
use tables::{KINDS, Kind, PRODUCTS, Tables};

const SIZES: [usize; 2] = [300, 3000];
const TARGET: f64 = 15.0;
/// Each time is the least of several runs. While a ratio is above the target there are more, since it may be noise.
const RUNS: std::ops::Range<usize> = 2..8;
const WORK: [&str; 5] = ["load", "calls", "steps", "explain", "reload"];

/// The seconds of processor time that some work takes, as Linux reports it. Other programs disturb that little.
fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let now = || {
        // This brings the scheduler's count up to date.
        std::thread::yield_now();
        let counts = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap();
        counts.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9
    };
    let began = now();
    work();
    now() - began
}

/// The seconds that each kind of [`WORK`] takes.
fn run(tables: Tables) -> [f64; 5] {
    let (project, mut host) = (Project::new("", &[]), Host::new(Options::default().watch(false)));
    host.link(camkit_cinema::register()).unwrap();
    tables.save(&project, 'a');
    let load = time(|| {
        host.load(project.config_path()).unwrap();
        host.start().unwrap();
        show(&mut host);
    });
    let add = time(|| tables.add(&mut host));
    let steps = time(|| tables.play(&mut host));
    let explain = time(|| (0..).map_while(|channel| host.explain(channel).ok()).count());
    let remove = time(|| tables.remove(&mut host));
    tables.save(&project, 'b');
    let reload = time(|| {
        host.reload();
        assert!(host.step(DT).unwrap().events.contains(&Event::ConfigReloaded));
    });
    [load, add + remove, steps, explain, reload]
}

/// The seconds in which `camkit audit` plays a few frames, with a walker and a zone for each channel.
fn run_autopilot(channels: usize) -> [f64; 1] {
    let world = (0..channels).map(|id| {
        let x = 10 * id;
        format!(
            "world.targets.p{id:05} = {{ position = [{x}, 0, 0], mover.type = 'walk' }}
            world.zones.z{id} = {{ sphere = {{ center = [{x}, 0, 9], radius = 1 }}, camera = 'c', amount = 1 }}\n"
        )
    });
    let project = Project::new(&(chase_config(channels) + &String::from_iter(world)), &[]);
    let mut audit = built_command();
    audit.arg("audit").arg(project.config_path()).args(["--seconds", "0.1"]);
    audit.arg("--out").arg(project.config_path().with_file_name("audit.html"));
    let began = Instant::now();
    assert!(audit.output().unwrap().status.success());
    [began.elapsed().as_secs_f64()]
}

/// How many times as long each part of a run takes at the larger size.
fn ratios<const N: usize>(run: impl Fn(usize) -> [f64; N]) -> [f64; N] {
    let (mut least, mut ratios) = ([[f64::INFINITY; N]; 2], [f64::INFINITY; N]);
    for runs in 0..RUNS.end {
        if runs >= RUNS.start && ratios.iter().all(|ratio| *ratio <= TARGET) {
            break;
        }
        for (least, size) in least.iter_mut().zip(SIZES) {
            least.iter_mut().zip(run(size)).for_each(|(least, time)| *least = least.min(time));
        }
        ratios = std::array::from_fn(|work| least[1][work] / least[0][work]);
    }
    ratios
}

fn main() -> ExitCode {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|argument| argument != "--bench"));
    let is_chosen = |name: String| names.is_empty() || names.contains(&name);
    let kinds = Vec::from_iter(KINDS.into_iter().filter(|kind| is_chosen(format!("{kind:?}"))));
    let grow = |grown: [Kind; 2]| ratios(|size| run(Tables { grown, size }));
    let mut misses = 0;
    let mut judge = |ratio: f64| {
        misses += usize::from(ratio > TARGET);
        format!("{ratio:.1}{}", if ratio > TARGET { ": missed" } else { "" })
    };

    let table = Table::new(["Alone", "Load", "Calls", "Steps", "Explain", "Reload"]);
    for &kind in &kinds {
        let [load, calls, steps, explain, reload] = grow([kind; 2]).map(&mut judge);
        table.row([&format!("{kind:?}"), &load, &calls, &steps, &explain, &reload]);
    }

    let table = Table::new(["Paired with each later table", "Worst with", "In", "Ratio"]);
    for (place, &kind) in kinds.iter().enumerate() {
        let others = kinds[place + 1..].iter().filter(|other| !PRODUCTS.contains(&[kind, **other]));
        let pairs = others.map(|&other| (other, grow([kind, other])));
        let figures =
            pairs.flat_map(|(other, ratios)| WORK.into_iter().zip(ratios).map(move |of| (other, of)));
        let mut figures = Vec::from_iter(figures);
        figures.sort_by(|(_, (_, a)), (_, (_, b))| b.total_cmp(a));
        // The worst is shown, and so is every other miss.
        for (rank, (other, (work, ratio))) in figures.into_iter().enumerate() {
            if rank == 0 || ratio > TARGET {
                table.row([&format!("{kind:?}"), &format!("{other:?}"), &work, &judge(ratio)]);
            }
        }
    }

    if is_chosen("Autopilot".into()) {
        let [ratio] = ratios(run_autopilot);
        Table::new(["Autopilot", "Ratio"])
            .row([&"An audit, with channels, walkers and zones", &judge(ratio)]);
    }
    if misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
