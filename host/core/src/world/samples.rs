//! Targets that a game moves in fixed ticks, which need not line up with its frames.

use super::targets::Place;
use super::tracks::Tracks;
use super::{Spot, Transform, World};
use crate::Result;

/// Where a target was at its last two ticks.
pub(super) struct Samples {
    ends: [Place; 2],
    /// The fraction at which they were last read. A new sample starts again from 0.
    reached: f64,
}

impl World {
    /// Creates a target, or gives it its place at the latest tick.
    pub fn add_sample(&mut self, name: &str, sample: Transform) -> Result<()> {
        let Some(id) = self.targets.movable(name) else {
            return self.create_target(name, Spot::World(sample));
        };
        let held = self.targets.feeds[id.0 as usize].samples.as_ref();
        let last = held.map_or(self.targets.latest(id), |samples| samples.ends[1]);
        let samples = Samples { ends: [last, self.resolve(last, Spot::World(sample), true)?], reached: 0.0 };
        match &mut self.targets.feeds[id.0 as usize].samples {
            Some(held) => **held = samples,
            none => *none = Some(Box::new(samples)),
        }
        Ok(())
    }
}

impl Samples {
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
