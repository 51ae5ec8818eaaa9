//! A track's centreline, addressed in metres.

mod project;
mod sampling;

pub use sampling::{Knot, sample_track};

use crate::abi::{TrackSample, TrackSpan};
use crate::{TrackPosition, TrackRef};
use glam::{DMat3, DQuat, DVec3};

/// A track in the scene. A closed one repeats, and an open one goes on straight past either end.
#[derive(Clone, Copy, Debug)]
pub struct Track<'a> {
    /// At least two.
    samples: &'a [TrackSample],
    closed: bool,
}

/// A place on a centreline, and the surface there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackPoint {
    /// The point on the centreline.
    pub position: DVec3,
    /// The unit tangent.
    pub forward: DVec3,
    /// The unit vector across the banked surface.
    pub right: DVec3,
    /// Metres from edge to edge.
    pub width: f64,
}

impl TrackPoint {
    /// The surface's unit normal.
    #[inline]
    pub fn up(&self) -> DVec3 {
        self.right.cross(self.forward)
    }

    /// The rotation of something that lies on the surface and faces along it.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_mat3(&DMat3::from_cols(self.right, self.up(), -self.forward))
    }

    /// The point that far to the right and off the surface.
    #[inline]
    pub fn offset(&self, across: f64, above: f64) -> DVec3 {
        self.position + self.right * across + self.up() * above
    }
}

impl<'a> Track<'a> {
    #[doc(hidden)]
    #[inline]
    pub fn in_scene(tracks: &[TrackSpan], samples: &'a [TrackSample], track: TrackRef) -> Option<Self> {
        let span = tracks.get(track.0 as usize).filter(|span| span.samples.count >= 2)?;
        Some(Self { samples: span.samples.of(samples), closed: span.closed != 0 })
    }

    /// Metres from end to end, or round one lap.
    #[inline]
    pub fn length(&self) -> f64 {
        self.samples[self.samples.len() - 1].along
    }

    /// Whether it is a loop.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Metres from the start, counting laps. Unlike `along`, it does not jump at the lap line.
    #[inline]
    pub fn distance(&self, position: &TrackPosition) -> f64 {
        f64::from(position.lap) * self.length() + position.along
    }

    /// The centreline at that many metres from the start.
    pub fn at(&self, along: f64) -> TrackPoint {
        let along = self.wrap(along);
        let within = along.clamp(0.0, self.length());
        let index = self.piece_at(within);
        let (a, b) = (&self.samples[index], &self.samples[index + 1]);
        let span = b.along - a.along;
        // A piece far shorter than the track can round away to nothing.
        let t = if span > 0.0 { (within - a.along) / span } else { 1.0 };

        // The cubic from `a` to `b` that leaves and arrives along their tangents.
        let (chord, leave, arrive) = (b.position - a.position, a.forward * span, b.forward * span);
        let (square, cube) = (chord * 3.0 - leave * 2.0 - arrive, leave + arrive - chord * 2.0);
        let forward = (leave + (square * 2.0 + cube * (3.0 * t)) * t).normalize_or(a.forward);
        let right = a.right.lerp(b.right, t).reject_from_normalized(forward).try_normalize();
        TrackPoint {
            position: a.position + (leave + (square + cube * t) * t) * t + forward * (along - within),
            forward,
            right: right.unwrap_or_else(|| forward.any_orthonormal_vector()),
            width: a.width + (b.width - a.width) * t,
        }
    }

    #[inline]
    fn wrap(&self, along: f64) -> f64 {
        // A remainder is slow, and seldom needed.
        if self.closed && !(0.0..self.length()).contains(&along) {
            along.rem_euclid(self.length())
        } else {
            along
        }
    }

    /// The index of the sample that starts the piece holding `along`.
    #[inline]
    fn piece_at(&self, along: f64) -> usize {
        self.samples.partition_point(|sample| sample.along <= along).clamp(1, self.samples.len() - 1) - 1
    }
}

#[cfg(test)]
mod tests;
