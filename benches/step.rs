//! A game's whole frame beside a hand-built dolly rig: `cargo bench -p camkit-benches --bench step`.
//!
//! With `camkit`, `handles` or `dolly`, a channel count and a step count as arguments, it just runs that, for a profiler.

use camkit_benches::{DT, LAP, Players, Table, chase_config, lap, race, start};
use dolly::prelude::{Arm, CameraRig, LookAt, Position, Rotation, Smooth};
use std::hint::black_box;

fn camkit(channels: usize) -> impl FnMut() {
    let (mut players, mut host) = (Players::new(channels), start(&chase_config(channels)));
    move || players.play(&mut host)
}

fn by_handle(channels: usize) -> impl FnMut() {
    Players::new(channels).by_handle(start(&chase_config(channels)))
}

fn dolly(count: usize) -> impl FnMut() {
    let rig = |_| -> CameraRig {
        CameraRig::builder()
            .with(Position::default())
            .with(Rotation::default())
            .with(Smooth::new_position_rotation(1.7, 1.7))
            .with(Arm::new([0.0, 2.5, 6.0]))
            .with(Smooth::new_position(1.7))
            .with(LookAt::new([0.0; 3]))
            .build()
    };
    let mut rigs: Vec<_> = (0..count).map(rig).collect();
    let narrow =
        |(position, rotation): ([f64; 3], [f64; 4])| (position.map(|x| x as f32), rotation.map(|x| x as f32));
    let (lap, mut step) = (lap().into_iter().map(narrow).collect::<Vec<_>>(), 0);
    move || {
        step += 1;
        for (id, rig) in rigs.iter_mut().enumerate() {
            let (position, rotation) = lap[(step + id) % LAP];
            rig.driver_mut::<Position>().position = position.into();
            rig.driver_mut::<Rotation>().rotation = rotation.into();
            rig.driver_mut::<LookAt>().target = position.into();
            black_box(rig.update(black_box(DT as f32)));
        }
    }
}

fn main() {
    if let [rival, count, steps] = &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        let count = count.parse().unwrap();
        let mut step: Box<dyn FnMut()> = match rival.as_str() {
            "dolly" => Box::new(dolly(count)),
            "handles" => Box::new(by_handle(count)),
            _ => Box::new(camkit(count)),
        };
        return (0..steps.parse().unwrap()).for_each(|_: u32| step());
    }
    let table = Table::new(["Channels", "camkit, ns a rig", "dolly, ns a rig", "Ratio", "Target"]);
    for (count, targets) in [(1, [0.8, 0.6]), (100, [0.4, 0.25]), (10_000, [0.4, 0.25])] {
        let times = race([&mut camkit(count), &mut by_handle(count), &mut dolly(count)]);
        let [named, handled, theirs] = times.map(|time| time / count as f64);
        table.compare(format!("{count}, by name"), named, theirs, targets[0]);
        table.compare(format!("{count}, by handle"), handled, theirs, targets[1]);
    }
}
