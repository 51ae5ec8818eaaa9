//! How targets move: by call, by warp and by mover.

use super::World;
use super::targets::{Jump, Place, Targets};
use super::tracks::Tracks;
use crate::Result;
use crate::base::{At, NUMBER_LIMIT, check_numbers, check_place, ensure};
use crate::config::OnTrack;
use crate::types::{Batch, Registry};
use camkit_api::abi::{self, Job};
use camkit_api::driver::Services;
use camkit_api::{Pose, Target, TargetRef, Track, TrackPosition, TrackRef, angle};
use glam::{DQuat, DVec3};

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

    /// The same place in the world, for one that is given from the game's origin.
    pub(crate) fn moved_by(self, origin: DVec3) -> Self {
        Self { position: self.position.map(|position| (DVec3::from(position) + origin).into()), ..self }
    }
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
        let track = tracks.get(riding).map_or(TrackPosition::OFF_TRACK, |track| {
            let found = track.project(position, (last.track == riding).then_some(last.along));
            count_laps(&track, continuing(&track, riding, found, last))
        });
        Self { position, rotation, track, by_track: false }
    }
}

/// Normalises a quaternion. Most are of unit length but for an `f32`'s rounding, which one step of Newton's method mends.
#[inline]
fn unit(rotation: DQuat) -> DQuat {
    let excess = rotation.length_squared() - 1.0;
    if excess.abs() < 1e-6 { rotation * (1.0 - excess / 2.0) } else { rotation.normalize() }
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
    pub fn move_target(&mut self, name: &str, spot: Spot) -> Result<()> {
        let Some(id) = self.targets.movable(name) else { return self.create_target(name, spot) };
        let place = self.resolve(self.targets.latest(id), spot, true)?;
        self.targets.send(id, place);
        Ok(())
    }

    /// The usual case of [`move_target`](Self::move_target): its turn has come, no track is involved, and the place
    /// is well within the limits. That place is given from the game's origin.
    #[inline(always)]
    pub fn try_plain_move(&mut self, name: &str, to: &Transform) -> Option<()> {
        const MOST: f64 = NUMBER_LIMIT * NUMBER_LIMIT / 2.0;
        let is_off_track = |id: &TargetRef| self.tracks.never_had_any() || !self.targets.rides(*id);
        let id = self.targets.next_in_turn(name).filter(|id| to.track.is_none() && is_off_track(id))?;
        let &[x, y, z] = to.position.as_ref()?;
        let position = DVec3::new(x, y, z) + self.origin;
        let rotation = match to.rotation {
            Some([x, y, z, w]) => DQuat::from_xyzw(x, y, z, w),
            None => self.targets.latest(id).rotation,
        };
        (position.length_squared() < MOST && (1e-6..MOST).contains(&rotation.length_squared())).then(|| {
            let rotation = if to.rotation.is_some() { unit(rotation) } else { rotation };
            self.targets.send(id, Place { position, rotation, ..Place::ORIGIN });
        })
    }

    /// Puts a target somewhere at once, with the cameras that follow it.
    pub fn warp_target(&mut self, name: &str, spot: Spot) -> Result<()> {
        let id = self.targets.find(name)?;
        self.refuse_group(name)?;
        let place = self.resolve(self.targets.latest(id), spot, false)?;
        self.warp(id, place);
        Ok(())
    }

    pub(super) fn refuse_group(&self, name: &str) -> Result<()> {
        ensure!(!self.groups.has(name), "`{name}` is a group, which goes where its members go")
    }

    pub(super) fn warp(&mut self, id: TargetRef, place: Place) {
        let target = &mut self.targets.data[id.0 as usize];
        let turn = angle::wrap(angle::yaw_of(place.rotation) - angle::yaw_of(target.rotation));
        target.velocity = DQuat::from_rotation_y(turn.to_radians()) * target.velocity;
        self.targets.land(id, place);
        self.targets.note_jump(id, Jump::Warp(turn));
    }

    /// Fills in a spot from where the target was last put. Only a `nearby` spot is projected from there.
    pub(super) fn resolve(&self, last: Place, spot: Spot, nearby: bool) -> Result<Place> {
        let near = if nearby { last.track } else { TrackPosition::OFF_TRACK };
        match spot {
            Spot::World(transform) => {
                check_place(transform.position, transform.rotation)?;
                let riding = transform
                    .track
                    .map_or(Ok(last.track.track), |name| self.tracks.find(name))
                    .at("track")?;
                let position = transform.position.map_or(last.position, DVec3::from);
                let rotation =
                    transform.rotation.map_or(last.rotation, |given| unit(DQuat::from_array(given)));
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
        // A step too short to divide by leaves the velocities as they were.
        let rate = (dt > 1e-9).then(|| dt.recip());
        let clock = |target: &mut Target, start: DVec3| {
            target.velocity = rate.map_or(target.velocity, |rate| (target.position - start) * rate);
        };
        let Targets { data, feeds, .. } = &mut self.targets;
        for (id, (target, feed)) in (0..).map(TargetRef).zip(data.iter_mut().zip(feeds)) {
            let start = target.position;
            if let Some(samples) = &mut feed.samples {
                feed.next = Some(samples.read(self.sample_fraction, &self.tracks));
            }
            if let Some(place) = &feed.next {
                place.put(target);
                (feed.by_track, feed.next) = (place.by_track, None);
            }
            let Some(mover) = feed.mover.and_then(|mover| registry.running(mover)) else {
                if feed.name.is_some() {
                    clock(target, start);
                }
                continue;
            };
            movers.starts.push((id, start));
            let job = movers.batch.add(mover, id);
            let (channel, view) = steering(id).unwrap_or((abi::NONE, None));
            (job.target, job.channel, job.pose) = (id.0, channel, view.unwrap_or(Pose::ORIGIN));
            job.flags = if view.is_some() { abi::JOB_HAS_VIEW } else { 0 };
        }
        if movers.starts.is_empty() {
            return;
        }

        movers.batch.run(registry, &self.scene(dt), host, |id, job| {
            movers.answers.extend(self.read_answer(id, job)?.map(|place| (id, place)));
            Ok(())
        });
        for (id, place) in movers.answers.drain(..) {
            self.targets.put(id, place);
        }
        for (id, start) in movers.starts.drain(..) {
            clock(&mut self.targets.data[id.0 as usize], start);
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
    /// Where each of their targets began the step.
    starts: Vec<(TargetRef, DVec3)>,
    answers: Vec<(TargetRef, Place)>,
}
