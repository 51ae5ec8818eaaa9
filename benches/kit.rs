//! A camera in a kit beside the same camera linked in: `cargo bench -p camkit-benches --bench kit`.

use camkit::{Host, OnTrack, Options};
use camkit_benches::{DT, Project, Table, race, show};

/// A whole step, with a `ride` camera and a moving rider for each channel.
fn game(channels: usize, linked: bool) -> impl FnMut() {
    let names: Vec<_> = (0..channels).map(|id| format!("p{id}")).collect();
    let listed: String = names.iter().map(|name| format!("{{ target = '{name}' }},")).collect();
    let config = format!(
        "manager = {{ enable_instanced_channels = true, primary_rig = 'r', channels = [{listed}] }}
        rigs.r.cameras.c.type = 'ride'
        world.tracks.lap = {{ closed = true, points = [[0, 0, 0], [90, 9, -200], [0, 0, -400], [-90, 9, -200]] }}"
    );
    let mut host = if linked {
        let mut host = Host::new(Options::default().watch(false));
        host.link(camkit_ride::register()).unwrap();
        host.load_str(&config).unwrap();
        host.start().unwrap();
        host
    } else {
        Project::new(&config, &["camkit_ride"]).play(Options::default().watch(false))
    };
    let (mut place, mut metres) = (OnTrack::new("lap", [0.0; 3]), 0.0);
    move || {
        metres += 30.0 * DT;
        for (id, name) in names.iter().enumerate() {
            place.along = metres + 7.0 * id as f64;
            host.set_track_position(name, &place).unwrap();
        }
        show(&mut host);
    }
}

fn main() {
    let table = Table::new(["Channels", "In a kit, ns a step", "Linked in, ns a step", "Ratio", "Target"]);
    for channels in [1, 100] {
        let [loaded, linked] = race([&mut game(channels, false), &mut game(channels, true)]);
        table.compare(channels, loaded, linked, 1.1);
    }
}
