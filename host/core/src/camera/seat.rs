//! What lasts while a camera is live. It is all that a steady step reads of a camera with no stages.

use super::aim::Aim;
use super::{Camera, Jolt, Shot, Stage, answer};
use crate::channel::Channels;
use crate::tree::EntityId;
use crate::types::{Batch, Registry, Running};
use crate::world::{Jump, Targets};
use camkit_api::abi::{self, Job};
use camkit_api::{Lens, Pose, TargetRef};

pub(super) struct Seat {
    pub camera: EntityId,
    /// It is on the list that is being drawn up.
    pub is_listed: bool,
    pub aspect: f64,
    pub has_stages: bool,
    pub instance: Option<Running>,
    channel: u32,
    lens: Lens,
    target: TargetRef,
    /// That target's.
    birth: u64,
    /// The view that it takes over, and whether it inherits that view's angles.
    handover: Option<Box<(Pose, bool)>>,
    /// Its latest update produced a pose.
    settled: bool,
    aim: Aim,
    /// Its latest pose, before noise.
    pub pose: Pose,
    has_pose: bool,
    /// The same after noise. Few cameras have any, so it is kept out of the way.
    shaken: Option<Box<Pose>>,
    is_shaken: bool,
    /// A view that shows its pose just as it is.
    pub view: Option<u32>,
}

/// What sets one update of a camera apart: its jobs' flags, and how far a warp has turned its target.
#[derive(Clone, Copy, Default)]
pub(super) struct Cue {
    pub flags: u32,
    pub turn: f64,
}

impl Seat {
    pub fn new(camera: EntityId) -> Self {
        Self {
            camera,
            is_listed: false,
            aspect: 1.0,
            has_stages: false,
            instance: None,
            channel: 0,
            lens: Lens::STANDARD,
            target: TargetRef(abi::NONE),
            birth: 0,
            handover: None,
            settled: false,
            aim: Aim::default(),
            pose: Pose::ORIGIN,
            has_pose: false,
            shaken: None,
            is_shaken: false,
            view: None,
        }
    }

    /// Copies the camera's settings, which hold until this is next called.
    pub fn read(&mut self, camera: &mut Camera, channels: &Channels, targets: &Targets, registry: &Registry) {
        (self.instance, self.has_stages) = (registry.running(camera.instance), !camera.stages.is_empty());
        (self.channel, self.lens) = (camera.home, camera.lens);
        let target = camera.target(channels);
        self.target = target.unwrap_or(TargetRef(abi::NONE));
        self.birth = target.map_or(0, |target| targets.birth(target));
        self.handover = camera.handover.take().or(self.handover.take());
    }

    /// [Reads](Self::read) the camera, and says how it must be shown what has happened since its last update.
    pub fn review(
        &mut self,
        camera: &mut Camera,
        channels: &Channels,
        targets: &Targets,
        registry: &Registry,
    ) -> Option<Cue> {
        let (followed, birth) = (self.target(), self.birth);
        self.read(camera, channels, targets, registry);
        if followed.zip(self.target()).is_some_and(|(was, now)| was != now) {
            camera.jolt(Jolt::Glide);
        } else if self.birth != birth && self.birth != 0 {
            camera.jolt(Jolt::Settle);
        }
        let jolt = camera.jolt.take();
        self.settled &= jolt != Some(Jolt::Settle);
        let warp = |turn| Some(Cue { flags: abi::JOB_WARP, turn });
        match (self.target().and_then(|target| targets.jump(target)), jolt) {
            _ if !self.settled => None,
            (Some(Jump::Warp(turn)), _) => warp(turn),
            (_, Some(Jolt::Reanchor)) => warp(0.0),
            (Some(Jump::Shift), _) | (_, Some(_)) => Some(Cue::default()),
            // A camera can watch any target, so every camera hears of every warp.
            (None, None) if targets.any_warped() => warp(0.0),
            (None, None) => None,
        }
    }

    #[inline]
    pub fn target(&self) -> Option<TargetRef> {
        Some(self.target).filter(|target| target.0 != abi::NONE)
    }

    /// The cue for a step in which nothing has jumped.
    #[inline]
    pub fn plain_cue(&self) -> Cue {
        Cue { flags: if self.settled { 0 } else { abi::JOB_WAKING }, turn: 0.0 }
    }

    /// Tells a job what all of the camera's jobs are told.
    #[inline]
    pub fn brief(&self, job: &mut Job, cue: Cue) {
        (job.channel, job.target, job.aspect) = (self.channel, self.target.0, self.aspect);
        (job.flags, job.turn) = (cue.flags, cue.turn);
    }

    /// Adds the job of the camera's type to a batch.
    #[inline(always)]
    pub fn enter(&self, batch: &mut Batch<(usize, Cue)>, index: usize, cue: Cue) {
        let Some(instance) = self.instance else { return };
        let job = batch.add(instance, (index, cue));
        self.brief(job, cue);
        if let Some(&(view, inherit)) = self.handover.as_deref() {
            job.pose = view;
            job.flags |= abi::JOB_HAS_VIEW | if inherit { abi::JOB_INHERIT } else { 0 };
        }
        job.pose.lens = self.lens;
    }

    /// Takes that job's answer, and says whether it was a pose.
    #[inline(always)]
    pub fn accept(&mut self, job: &mut Job, dt: f64) -> Result<bool, &'static str> {
        if job.result == abi::RESULT_HOLD {
            self.settled = false;
            return Ok(false);
        }
        answer::complete(&mut job.pose, &self.lens, &mut self.aim, dt)?;
        self.pose = job.pose;
        (self.has_pose, self.is_shaken, self.settled, self.handover) = (true, false, true, None);
        Ok(true)
    }

    /// Takes a stage's answer.
    pub fn adjust(&mut self, stage: &mut Stage, job: &mut Job, dt: f64) -> Result<(), &'static str> {
        if job.result != abi::RESULT_HOLD {
            answer::complete(&mut job.pose, &self.drawn().lens, &mut stage.aim, dt)?;
            self.is_shaken |= stage.is_noise;
            match stage.is_noise {
                true => **self.shaken.get_or_insert_with(|| Box::new(Pose::ORIGIN)) = job.pose,
                false => self.pose = job.pose,
            }
        }
        Ok(())
    }

    fn shaken(&self) -> Option<&Pose> {
        self.shaken.as_deref().filter(|_| self.is_shaken)
    }

    pub fn drawn(&self) -> &Pose {
        self.shaken().unwrap_or(&self.pose)
    }

    pub fn shot(&self) -> Option<Shot> {
        self.has_pose.then(|| Shot { stable: self.pose, shaken: self.shaken().copied() })
    }
}
