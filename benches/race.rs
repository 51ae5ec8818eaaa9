//! Times rivals in turns, so that whatever disturbs the machine falls on them all.

use std::time::{Duration, Instant};

const ROUNDS: usize = 41;
const TURN: Duration = Duration::from_millis(10);

/// The median nanoseconds that one call of each rival takes.
pub fn race<const N: usize>(mut rivals: [&mut dyn FnMut(); N]) -> [f64; N] {
    let turn = |rival: &mut dyn FnMut(), calls: u32| {
        let began = Instant::now();
        (0..calls).for_each(|_| rival());
        began.elapsed().as_nanos() as f64 / f64::from(calls)
    };
    let calls = rivals.each_mut().map(|rival| {
        // The first calls are slow, and would make this rival's turns short.
        turn(rival, 5);
        (TURN.as_nanos() as f64 / turn(rival, 20)).max(5.0) as u32
    });
    let rounds: Vec<[f64; N]> =
        (0..ROUNDS).map(|_| std::array::from_fn(|index| turn(rivals[index], calls[index]))).collect();
    std::array::from_fn(|index| median(rounds.iter().map(|round| round[index])))
}

/// The middle value.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    percentile(values, 50)
}

/// The value that has `rank` in a hundred below it.
pub fn percentile(values: impl IntoIterator<Item = f64>, rank: usize) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() * rank / 100]
}
