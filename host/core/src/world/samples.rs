//! Targets that a game moves in fixed ticks, which need not line up with its frames.

use super::place::Place;
use super::tracks::Tracks;
use serde::{Deserialize, Serialize};

/// Where a target was at its last two ticks.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Samples {
    pub ends: [Place; 2],
    /// The fraction at which they were last read. A new sample starts again from 0.
    reached: f64,
}

impl Samples {
    pub fn new(ends: [Place; 2]) -> Self {
        Self { ends, reached: 0.0 }
    }

    /// Where the target is, at the game's fraction of a tick.
    pub fn read(&mut self, fraction: f64, tracks: &Tracks) -> Place {
        // A tick has gone by with no sample, as for a body that sleeps. It must not run the last stretch again.
        if fraction < std::mem::replace(&mut self.reached, fraction) {
            self.ends[0] = self.ends[1];
        }
        let [from, to] = self.ends;
        let position = from.position + (to.position - from.position) * fraction;
        let rotation = from.rotation.slerp(to.rotation, fraction).normalize();
        Place::projected(tracks, position, rotation, to.track.track, to.track)
    }
}
