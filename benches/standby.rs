//! A step with 1,000 cameras on standby, beside one with none: `cargo bench -p camkit-benches --bench standby`.

use camkit::serde_json::json;
use camkit::{Host, Options, Transform};
use camkit_benches::{DT, Table, race, show};

/// What a game does before a step, which is odd or even.
type Call = fn(&mut Host, bool);

/// A whole step of one channel. Its camera `live` wins, and `rival` is there if the work needs one.
fn game(standby: usize, more: &str, call: Call) -> impl FnMut() + use<> {
    let cameras: String = (0..standby).map(|id| format!("rigs.r.cameras.c{id}.type = 'chase'\n")).collect();
    let mut host = Host::new(Options::default());
    host.load_str(&format!(
        "manager = {{ primary_rig = 'r', target = 'hero' }}
        world.targets.hero = {{}}
        rigs.r.cameras.live = {{ type = 'chase', priority = 10 }}
        {cameras}{more}"
    ))
    .unwrap();
    host.start().unwrap();
    show(&mut host);
    let mut step = 0;
    move || {
        step += 1;
        host.set_target("hero", Transform::at([f64::from(step) * DT, 0.0, 0.0])).unwrap();
        call(&mut host, step % 2 == 1);
        show(&mut host);
    }
}

fn main() {
    let rival = "rigs.r.cameras.rival = { type = 'chase', priority = 5 }";
    let endless_blend = &format!("{rival}\nblends = [{{ seconds = 1e9 }}]");
    let works: [(_, _, Call); 6] = [
        ("with no call", "", |_, _| {}),
        ("in a blend", endless_blend, |host, _| {
            if !host.frame().views[0].blending {
                host.set_priority("ch0/rival", 20).unwrap();
            }
        }),
        ("with `set_priority` on the live camera", "", |host, odd| {
            host.set_priority("ch0/live", if odd { 11 } else { 10 }).unwrap()
        }),
        ("with a `set_priority` that cuts to another", rival, |host, odd| {
            host.set_priority("ch0/rival", if odd { 20 } else { 5 }).unwrap()
        }),
        ("with `set_props`", "", |host, odd| {
            host.set_props("ch0/live", &json!({ "distance": if odd { 6 } else { 7 } })).unwrap()
        }),
        ("with `add_influence`", "", |host, odd| {
            host.add_influence("mood", None, "live", if odd { 1 } else { 2 }).unwrap()
        }),
    ];
    let table = Table::new(["A step", "1,000 on standby, ns", "None, ns", "Ratio", "Target"]);
    for (work, more, call) in works {
        let [crowded, alone] = race([&mut game(1000, more, call), &mut game(0, more, call)]);
        table.compare(work, crowded, alone, 1.1);
    }
}
