//! An arbiter's memory of each channel that it serves.

use camkit_api::prelude::*;

/// A `T` for each channel.
#[derive(Default, Serialize, Deserialize)]
pub struct PerChannel<T>(Vec<T>);

impl<T: Default> PerChannel<T> {
    /// That of a ballot's channel. It starts afresh when a player joins or a stage loads.
    pub fn of(&mut self, ballot: &Ballot) -> &mut T {
        let channel = ballot.channel() as usize;
        self.0.resize_with(self.0.len().max(channel + 1), T::default);
        if ballot.step().is_waking() {
            self.0[channel] = T::default();
        }
        &mut self.0[channel]
    }
}

/// Whether a sum of steps has come to so many seconds. Sixty sixtieths fall a hair short of one.
pub fn has_reached(elapsed: f64, seconds: f64) -> bool {
    elapsed >= seconds - ROUNDING
}

/// The seconds that rounding may take from a sum of steps.
pub const ROUNDING: f64 = 1e-9;
