//! How targets move: by call, by warp and by mover.

use super::World;
use super::targets::{Jump, Place};
use super::tracks::Tracks;
use crate::error::{At, NUMBER_LIMIT, check_numbers, ensure};
use crate::registry::{Batch, Registry};
use crate::{Error, Result};
use camkit_api::abi::{self, Job};
use camkit_api::driver::Services;
use camkit_api::{Pose, TargetRef, Track, TrackPosition, TrackRef, angle};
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
    pub fn at(position: impl Into<[f64; 3]>) -> Self {
        Self { position: Some(position.into()), ..Self::default() }
    }

    /// With that rotation too.
    pub fn rotated(self, rotation: impl Into<[f64; 4]>) -> Self {
        Self { rotation: Some(rotation.into()), ..self }
    }

    /// Riding that track.
    pub fn riding(self, track: &'a str) -> Self {
        Self { track: Some(track), ..self }
    }

    /// The same place in the world, for one that is given from the game's origin.
    pub(crate) fn moved_by(self, origin: DVec3) -> Self {
        Self { position: self.position.map(|position| (DVec3::from(position) + origin).into()), ..self }
    }

    #[inline(always)]
    pub(crate) fn check(&self) -> Result<()> {
        check_numbers(&self.position.unwrap_or_default()).at("position")?;
        let Some(rotation) = self.rotation else { return Ok(()) };
        check_numbers(&rotation).at("rotation")?;
        ensure!(DQuat::from_array(rotation).length_squared() > 1e-12, "a quaternion cannot be all zeros")
            .at("rotation")
    }
}

/// A place on a track.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OnTrack {
    /// The track.
    pub name: String,
    /// Metres along its centreline.
    #[serde(default)]
    pub along: f64,
    /// Metres to the right of that.
    #[serde(default)]
    pub across: f64,
    /// Metres off the surface.
    #[serde(default)]
    pub above: f64,
}

impl OnTrack {
    /// That many metres along, across and above a track.
    pub fn new(track: &str, [along, across, above]: [f64; 3]) -> Self {
        Self { name: track.to_owned(), along, across, above }
    }
}

impl Place {
    /// At a track position whose `along` may have run past the end of a lap.
    pub(super) fn on(track: &Track, position: TrackPosition) -> Self {
        let point = track.at(position.along);
        let (rotation, track) = (point.rotation(), count_laps(track, position));
        Self { position: point.offset(position.across, position.above), rotation, track, by_track: true }
    }

    /// At a point, with its track position on `riding` found near the `last` one.
    #[inline(always)]
    pub(super) fn projected(
        tracks: &Tracks,
        position: DVec3,
        rotation: DQuat,
        riding: TrackRef,
        last: TrackPosition,
    ) -> Self {
        let track = tracks.get(riding).map_or(TrackPosition::OFF_TRACK, |track| {
            let found = track.project(position, (last.track == riding).then_some(last.along));
            count_laps(&track, continuing(&track, riding, found, last))
        });
        Self { position, rotation, track, by_track: false }
    }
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

/// Where a call puts a target.
#[derive(Clone, Copy)]
pub enum Spot<'a> {
    World(Transform<'a>),
    Track(&'a OnTrack),
}

impl World {
    /// Creates a target, or moves it over the next step in which time passes.
    #[inline(always)]
    pub fn move_target(&mut self, name: &str, spot: Spot) -> Result<()> {
        let Some(id) = self.targets.existing_in_turn(name) else { return self.create_target(name, spot) };
        let place = self.resolve(Some((id, self.targets.latest(id))), spot, true)?;
        let slot = &mut self.targets.slots[id.0 as usize];
        (slot.next, slot.samples) = (Some(place), None);
        Ok(())
    }

    /// Puts a target somewhere at once, with the cameras that follow it.
    pub fn warp_target(&mut self, name: &str, spot: Spot) -> Result<()> {
        let id = self.targets.find(name)?;
        let place = self.resolve(Some((id, self.targets.latest(id))), spot, false)?;
        self.warp(id, place);
        Ok(())
    }

    pub(super) fn warp(&mut self, id: TargetRef, place: Place) {
        let target = &mut self.targets.data[id.0 as usize];
        let turn = angle::wrap(angle::yaw_of(place.rotation) - angle::yaw_of(target.rotation));
        target.velocity = DQuat::from_rotation_y(turn.to_radians()) * target.velocity;
        self.targets.land(id, place);
        self.targets.note_jump(id, Jump::Warp(turn));
    }

    /// Fills in a spot from where the target was last put. Only a `nearby` spot is projected from there.
    #[inline(always)]
    pub(super) fn resolve(
        &self,
        last: Option<(TargetRef, Place)>,
        spot: Spot,
        nearby: bool,
    ) -> Result<Place> {
        let nowhere = Place {
            position: DVec3::ZERO,
            rotation: DQuat::IDENTITY,
            track: TrackPosition::OFF_TRACK,
            by_track: false,
        };
        if let Some(id) = last.map(|(id, _)| id).filter(|id| self.targets.slots[id.0 as usize].is_group) {
            let name = self.targets.name(id);
            return Err(Error::new(format!("`{name}` is a group, which goes where its members go")));
        }
        let last = last.map_or(nowhere, |(_, place)| place);
        let near = if nearby { last.track } else { TrackPosition::OFF_TRACK };
        match spot {
            Spot::World(transform) => {
                transform.check()?;
                let riding = transform
                    .track
                    .map_or(Ok(last.track.track), |name| self.tracks.find(name))
                    .at("track")?;
                let position = transform.position.map_or(last.position, DVec3::from);
                let rotation =
                    transform.rotation.map_or(last.rotation, |given| DQuat::from_array(given).normalize());
                Ok(Place::projected(&self.tracks, position, rotation, riding, near))
            }
            Spot::Track(&OnTrack { ref name, along, across, above }) => {
                check_numbers(&[along, across, above])?;
                let id = self.tracks.find(name).at("track")?;
                let track = self.tracks.get(id).expect("a track that was found exists");
                Ok(Place::on(&track, continuing(&track, id, [along, across, above], near)))
            }
        }
    }

    /// Lets `dt` seconds pass for the targets. `steering` gives a target's channel, and the view through which
    /// that player looks.
    pub fn advance(
        &mut self,
        dt: f64,
        host: &dyn Services,
        registry: &mut Registry,
        movers: &mut Movers,
        mut steering: impl FnMut(TargetRef) -> Option<(u32, Option<Pose>)>,
    ) {
        self.time += dt;
        self.inputs.begin_step();
        self.impulses.forget_old(self.time);
        for id in (0..self.targets.slots.len() as u32).map(TargetRef) {
            let sampled = self.read_samples(id);
            let slot = &mut self.targets.slots[id.0 as usize];
            slot.start = self.targets.data[id.0 as usize].position;
            let mover = slot.mover;
            if let Some(place) = sampled.or(slot.next.take()) {
                self.targets.put(id, place);
            }
            if let Some(job) = mover.and_then(|mover| movers.batch.add(registry, mover, id)) {
                job.target = id.0;
                let (channel, view) = steering(id).unwrap_or((abi::NONE, None));
                (job.channel, job.pose) = (channel, view.unwrap_or(Pose::ORIGIN));
                job.flags = if view.is_some() { abi::JOB_HAS_VIEW } else { 0 };
            }
        }

        movers.batch.run(registry, &self.scene(dt, host), |id, job| {
            movers.answers.extend(self.read_answer(id, job)?.map(|place| (id, place)));
            Ok(())
        });
        for (id, place) in movers.answers.drain(..) {
            self.targets.put(id, place);
        }
        // A step too short to divide by leaves the velocities as they were.
        if dt > 1e-9 {
            for (target, slot) in self.targets.data.iter_mut().zip(&self.targets.slots) {
                target.velocity = (target.position - slot.start) / dt;
            }
        }
    }

    fn read_answer(&self, id: TargetRef, job: &Job) -> Result<Option<Place>, &'static str> {
        let sane = |vector: DVec3| vector.abs().cmple(DVec3::splat(NUMBER_LIMIT)).all();
        let TrackPosition { track, along, across, above, .. } = job.track;
        match job.result {
            abi::RESULT_HOLD => Ok(None),
            abi::RESULT_POSE if sane(job.pose.position) && job.pose.rotation.length_recip().is_normal() => {
                let last = self.targets.data[id.0 as usize].track;
                Ok(Some(Place::projected(
                    &self.tracks,
                    job.pose.position,
                    job.pose.rotation.normalize(),
                    last.track,
                    last,
                )))
            }
            abi::RESULT_TRACK if sane(DVec3::new(along, across, above)) => Ok(Some(Place::on(
                &self.tracks.get(track).ok_or("it named a track that does not exist")?,
                job.track,
            ))),
            _ => Err("it returned a place that is not finite"),
        }
    }
}

/// Working memory for the movers' jobs.
#[derive(Default)]
pub struct Movers {
    batch: Batch<TargetRef>,
    answers: Vec<(TargetRef, Place)>,
}
