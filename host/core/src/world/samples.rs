//! Targets that a game moves in fixed ticks, which need not line up with its frames.

use super::targets::Place;
use super::{Spot, Transform, World};
use crate::Result;
use camkit_api::TargetRef;

/// Where a target was at its last two ticks.
pub(super) struct Samples {
    ends: [Place; 2],
    /// The fraction at which they were last read. A new sample starts again from 0.
    reached: f64,
}

impl World {
    /// Creates a target, or gives it its place at the latest tick.
    pub fn add_sample(&mut self, name: &str, sample: Transform) -> Result<()> {
        let Some(id) = self.targets.existing_in_turn(name) else {
            return self.create_target(name, Spot::World(sample));
        };
        let held = self.targets.slots[id.0 as usize].samples.as_ref();
        let last = held.map_or(self.targets.latest(id), |samples| samples.ends[1]);
        let samples = Samples {
            ends: [last, self.resolve(Some((id, last)), Spot::World(sample), true)?],
            reached: 0.0,
        };
        match &mut self.targets.slots[id.0 as usize].samples {
            Some(held) => **held = samples,
            none => *none = Some(Box::new(samples)),
        }
        Ok(())
    }

    /// Where a sampled target is, at the game's fraction of a tick.
    #[inline]
    pub(super) fn read_samples(&mut self, id: TargetRef) -> Option<Place> {
        let (samples, fraction) = (self.targets.slots[id.0 as usize].samples.as_mut()?, self.sample_fraction);
        // A tick has gone by with no sample, as for a body that sleeps. It must not run the last stretch again.
        if fraction < std::mem::replace(&mut samples.reached, fraction) {
            samples.ends[0] = samples.ends[1];
        }
        let [from, to] = samples.ends;
        let position = from.position + (to.position - from.position) * fraction;
        let rotation = from.rotation.slerp(to.rotation, fraction).normalize();
        Some(Place::projected(&self.tracks, position, rotation, to.track.track, to.track))
    }
}
