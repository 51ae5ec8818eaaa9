//! The checks on numbers that configs and calls share.

use super::error::{At, Result, ensure};
use glam::DQuat;
use std::fmt::Display;

/// The largest size of any number given to the host. Squares and sums of such numbers stay finite.
pub const NUMBER_LIMIT: f64 = 1e12;

#[inline]
pub fn check_numbers(numbers: &[f64]) -> Result<()> {
    #[cold]
    fn refuse(numbers: &[f64]) -> Result<()> {
        numbers.iter().try_for_each(|number| {
            let limit = NUMBER_LIMIT;
            ensure!(
                number.abs() <= limit,
                OutOfRange,
                "{number:e} is not a finite number within the limit of ±{limit:e}"
            )
        })
    }
    // One sum and one branch clear nearly every call.
    if numbers.iter().map(|number| number.abs()).sum::<f64>() <= NUMBER_LIMIT {
        Ok(())
    } else {
        refuse(numbers)
    }
}

pub fn check_place(position: Option<[f64; 3]>, rotation: Option<[f64; 4]>) -> Result<()> {
    check_numbers(&position.unwrap_or_default()).at("position")?;
    let Some(rotation) = rotation else { return Ok(()) };
    check_numbers(&rotation).at("rotation")?;
    ensure!(DQuat::from_array(rotation).length_squared() > 1e-12, "a quaternion cannot be all zeros")
        .at("rotation")
}

/// Refuses more than the `most` of something that one `holder` may have.
pub fn check_count(count: usize, most: usize, holder: &str, what: &str) -> Result<()> {
    ensure!(count <= most, Limit, "{holder} is limited to {most} {what}")
}

/// Refuses a number that is not `within` the `range` that it must be in.
#[inline]
pub fn check_range(number: f64, within: bool, range: impl Display) -> Result<()> {
    ensure!(within, OutOfRange, "{number} is out of range: it must be {range}")
}

pub fn check_share(share: f64) -> Result<()> {
    check_range(share, (0.0..=1.0).contains(&share), "from 0 to 1")
}
