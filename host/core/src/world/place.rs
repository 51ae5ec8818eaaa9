//! Where a target is: as a call says it, and as the world keeps it.

use super::tracks::Tracks;
use crate::base::{At, NUMBER_LIMIT, Result, Space, check_numbers, check_place};
use crate::config::OnTrack;
use camkit_api::{Track, TrackPosition, TrackRef};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// A place in the world. What it leaves out stays as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Transform<'a> {
    /// Metres.
    pub position: Option<[f64; 3]>,
    /// A quaternion `[x, y, z, w]`, which need not be of unit length.
    pub rotation: Option<[f64; 4]>,
    /// A track for the target to ride from now on. Its track position follows by projection.
    pub track: Option<&'a str>,
}

impl<'a> Transform<'a> {
    /// At that position.
    #[inline]
    pub fn at(position: impl Into<[f64; 3]>) -> Self {
        Self { position: Some(position.into()), ..Self::default() }
    }

    /// With that rotation too.
    #[inline]
    pub fn rotated(self, rotation: impl Into<[f64; 4]>) -> Self {
        Self { rotation: Some(rotation.into()), ..self }
    }

    /// Riding that track.
    pub fn riding(self, track: &'a str) -> Self {
        Self { track: Some(track), ..self }
    }

    /// Whether it names no track, and plainly passes every check when it counts from `origin`.
    #[inline(always)]
    pub(super) fn is_plain(&self, origin: DVec3) -> bool {
        let is_near =
            |position| (DVec3::from(position) + origin).length_squared() < NUMBER_LIMIT * NUMBER_LIMIT / 2.0;
        self.track.is_none()
            && self.position.is_none_or(is_near)
            && self.rotation.map(DQuat::from_array).is_none_or(is_nearly_unit)
    }

    /// Its position and rotation, if it is [plain](Self::is_plain).
    #[inline(always)]
    pub(super) fn as_plain(&self, origin: DVec3) -> (Option<DVec3>, Option<DQuat>) {
        let position = self.position.map(|position| DVec3::from(position) + origin);
        (position, self.rotation.map(DQuat::from_array).map(nudged_to_unit))
    }
}

impl Transform<'_> {
    /// The same place, in camkit's axes and metres.
    #[inline(always)]
    pub(super) fn taken_from(self, space: &Space) -> Self {
        if space.is_camkits() {
            return self;
        }
        let position = self.position.map(|position| space.offset_in(position).into());
        Self { position, rotation: self.rotation.map(|rotation| space.rotation_in(rotation)), ..self }
    }
}

/// Where a call sends a target.
#[derive(Clone, Copy)]
pub enum Destination<'a> {
    World(Transform<'a>),
    /// A track's name, and the metres along, across and above.
    Track(&'a str, [f64; 3]),
}

impl<'a> Destination<'a> {
    pub fn on(&OnTrack { ref name, along, across, above }: &'a OnTrack, space: &Space) -> Self {
        Self::Track(name, [along, across, above].map(|length| space.length_in(length)))
    }
}

/// A target's place, with nothing left out.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Place {
    pub position: DVec3,
    pub rotation: DQuat,
    pub track: TrackPosition,
    /// The track position was given, and the rest worked out from it.
    pub by_track: bool,
}

impl Place {
    pub(super) const ORIGIN: Self = Self {
        position: DVec3::ZERO,
        rotation: DQuat::IDENTITY,
        track: TrackPosition::OFF_TRACK,
        by_track: false,
    };

    /// At a track position whose `along` may have run past the end of a lap.
    pub(super) fn on(track: &Track, position: TrackPosition) -> Self {
        let point = track.at(position.along);
        let (rotation, track) = (point.rotation(), count_laps(track, position));
        Self { position: point.offset(position.across, position.above), rotation, track, by_track: true }
    }

    /// At a point, with its track position on `riding` found near the `last` one.
    pub(super) fn projected(
        tracks: &Tracks,
        position: DVec3,
        rotation: DQuat,
        riding: TrackRef,
        last: TrackPosition,
    ) -> Self {
        let track = tracks
            .get(riding)
            .map_or(TrackPosition::OFF_TRACK, |track| project(&track, riding, position, last));
        Self { position, rotation, track, by_track: false }
    }

    /// Fills in a destination from this place. Only a `nearby` one is projected from here.
    pub(super) fn toward(&self, to: Destination, nearby: bool, tracks: &Tracks) -> Result<Self> {
        let near = if nearby { self.track } else { TrackPosition::OFF_TRACK };
        match to {
            Destination::World(Transform { position, rotation, track }) => {
                check_place(position, rotation)?;
                let riding = track.map_or(Ok(self.track.track), |name| tracks.find(name)).at("track")?;
                let rotation = rotation.map_or(self.rotation, |given| unit(DQuat::from_array(given)));
                Ok(Self::projected(
                    tracks,
                    position.map_or(self.position, DVec3::from),
                    rotation,
                    riding,
                    near,
                ))
            }
            Destination::Track(name, metres) => {
                check_numbers(&metres)?;
                let id = tracks.find(name).at("track")?;
                let track = tracks.get(id).expect("a track that was found exists");
                Ok(Self::on(&track, continuing(&track, id, metres, near)))
            }
        }
    }
}

fn unit(rotation: DQuat) -> DQuat {
    if is_nearly_unit(rotation) { nudged_to_unit(rotation) } else { rotation.normalize() }
}

/// Most quaternions are of unit length but for an `f32`'s rounding, which one step of Newton's method mends.
#[inline]
fn nudged_to_unit(rotation: DQuat) -> DQuat {
    rotation * (1.5 - rotation.length_squared() / 2.0)
}

#[inline]
fn is_nearly_unit(rotation: DQuat) -> bool {
    (rotation.length_squared() - 1.0).abs() < 1e-6
}

fn project(track: &Track, id: TrackRef, position: DVec3, last: TrackPosition) -> TrackPosition {
    let found = track.project(position, (last.track == id).then_some(last.along));
    count_laps(track, continuing(track, id, found, last))
}

fn count_laps(track: &Track, position: TrackPosition) -> TrackPosition {
    if !track.is_closed() {
        return TrackPosition { lap: 0, ..position };
    }
    let lap = position.lap.saturating_add(position.along.div_euclid(track.length()) as i32);
    TrackPosition { lap, along: position.along.rem_euclid(track.length()), ..position }
}

/// The track position reached from `last` by the short way round.
fn continuing(
    track: &Track,
    id: TrackRef,
    [along, across, above]: [f64; 3],
    last: TrackPosition,
) -> TrackPosition {
    let lap =
        if last.track == id { ((track.distance(&last) - along) / track.length()).round() as i32 } else { 0 };
    TrackPosition { track: id, lap, along, across, above }
}
