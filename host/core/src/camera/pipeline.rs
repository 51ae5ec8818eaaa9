//! Updates the live cameras: each one's type, and then its stages.

use super::aim::Aim;
use super::{Camera, Cameras, Jolt, Run, Shot};
use crate::Event;
use crate::channel::Channels;
use crate::registry::{Batch, Registry};
use crate::tree::{EntityId, Tree};
use crate::world::{Jump, Targets, World};
use camkit_api::abi::{self, Job};
use camkit_api::driver::Scene;
use camkit_api::{Lens, Pose, TargetRef};

/// The cameras that update: those that are drawn, those in a blend, and those whose pose an arbiter wants.
#[derive(Default)]
pub struct Pipeline {
    live: Vec<EntityId>,
    round: u64,
    cues: Vec<Cue>,
    batch: Batch<usize>,
    /// Cameras that had no pose to give, and their targets.
    wanting: Vec<(EntityId, TargetRef)>,
}

/// One camera's part in an update.
struct Cue {
    camera: EntityId,
    flags: u32,
    turn: f64,
    posed: bool,
}

impl Camera {
    /// Its own target, or else its channel's.
    pub fn target(&self, channels: &Channels) -> Option<TargetRef> {
        self.own_target.or(channels[self.home].target)
    }

    /// Offers it the view that it takes over, for its next update.
    pub fn hand_over(&mut self, view: Pose, inherit: bool) {
        self.run.handover = Some(Box::new((view, inherit)));
    }

    /// Tells a job what all of the camera's jobs are told.
    #[inline]
    fn brief(&self, job: &mut Job, cue: &Cue) {
        (job.channel, job.aspect, job.flags, job.turn) = (self.home, self.run.aspect, cue.flags, cue.turn);
        job.target = self.run.following.map_or(abi::NONE, |(target, _)| target.0);
    }
}

impl Pipeline {
    /// Starts a new list of live cameras.
    pub fn begin_round(&mut self) {
        self.live.clear();
        self.round += 1;
    }

    /// Lists a camera as live, once however many views draw it. It frames for the narrowest.
    #[inline]
    pub fn keep_live(&mut self, id: EntityId, camera: &mut Camera, aspect: f64) {
        if camera.run.round == self.round {
            camera.run.aspect = camera.run.aspect.min(aspect);
            return;
        }
        if camera.run.round + 1 != self.round {
            camera.run = Run { handover: camera.run.handover.take(), ..Run::default() };
            camera.stages.iter_mut().for_each(|stage| stage.aim = Aim::default());
        }
        (camera.run.round, camera.run.aspect) = (self.round, aspect);
        self.live.push(id);
    }

    pub fn is_live(&self, camera: &Camera) -> bool {
        camera.run.round == self.round && self.round > 0
    }

    /// Lets live cameras take in warps and edits, in an update in which no time passes. Without it, a jump in
    /// a camera's goal would look like one step's very fast motion.
    pub fn catch_up(
        &mut self,
        cameras: &mut Cameras,
        channels: &Channels,
        targets: &Targets,
        registry: &mut Registry,
        scene: &Scene,
    ) {
        // A camera can watch any target, so every camera hears of every warp.
        let any_warp = targets.any_warped();
        for &id in &self.live {
            let Some(camera) = cameras.get_mut(id) else { continue };
            let target = camera.target(channels);
            let following = target.map(|target| (target, targets.birth(target)));
            match (std::mem::replace(&mut camera.run.following, following), following) {
                (was, now) if was == now => {}
                (Some((was, _)), Some((now, _))) if was != now => camera.jolt(Jolt::Glide),
                (_, Some((_, 1..))) => camera.unsettle(),
                _ => {}
            }
            let (flags, turn) = match (target.and_then(|target| targets.jump(target)), camera.run.jolt.take())
            {
                _ if !camera.run.settled => continue,
                (Some(Jump::Warp(turn)), _) => (abi::JOB_WARP, turn),
                (_, Some(Jolt::Reanchor)) => (abi::JOB_WARP, 0.0),
                (Some(Jump::Shift), _) | (_, Some(Jolt::Glide)) => (0, 0.0),
                (None, None) if any_warp => (abi::JOB_WARP, 0.0),
                (None, None) => continue,
            };
            self.cues.push(Cue { camera: id, flags, turn, posed: false });
        }
        self.run(cameras, registry, scene);
    }

    /// Tells each live camera which target it follows until this is next called.
    pub fn assign_targets(&self, cameras: &mut Cameras, channels: &Channels, targets: &Targets) {
        for &id in &self.live {
            let camera = &mut cameras[id];
            camera.run.following = camera.target(channels).map(|target| (target, targets.birth(target)));
        }
    }

    /// Updates every live camera.
    pub fn update(&mut self, cameras: &mut Cameras, registry: &mut Registry, scene: &Scene) {
        for &id in &self.live {
            self.cues.push(Cue { camera: id, flags: 0, turn: 0.0, posed: false });
        }
        self.run(cameras, registry, scene);
    }

    /// Warns, once for each, of targets that cameras needed and that have never existed.
    pub fn report_missing(&mut self, world: &mut World, tree: &Tree, events: &mut Vec<Event>) {
        for (camera, target) in self.wanting.drain(..) {
            if world.targets.newly_missed(target) {
                let name = world.targets.name(target);
                let hint = crate::suggest(name, world.targets.ids().map(|id| world.targets.name(id)));
                events.push(Event::warning(format!(
                    "{} needs the target `{name}`, which does not exist.{hint}",
                    tree.name(camera)
                )));
            }
        }
    }

    fn run(&mut self, cameras: &mut Cameras, registry: &mut Registry, scene: &Scene) {
        let mut most_stages = 0;
        for (index, cue) in self.cues.iter_mut().enumerate() {
            let camera = &cameras[cue.camera];
            cue.flags |= if camera.run.settled { 0 } else { abi::JOB_WAKING };
            let Some(job) = self.batch.add(registry, camera.instance, index) else { continue };
            camera.brief(job, cue);
            if let Some(&(view, inherit)) = camera.run.handover.as_deref() {
                job.pose = view;
                job.flags |= abi::JOB_HAS_VIEW | if inherit { abi::JOB_INHERIT } else { 0 };
            }
            job.pose.lens = camera.lens;
            most_stages = most_stages.max(camera.stages.len());
        }
        self.batch.run(registry, scene, |index, job| {
            let cue = &mut self.cues[index];
            let Camera { run, lens, stages, .. } = &mut cameras[cue.camera];
            if job.result == abi::RESULT_HOLD {
                run.settled = false;
                self.wanting.extend(run.following.map(|(target, _)| (cue.camera, target)));
                return Ok(());
            }
            let pose = &mut job.pose;
            finish(pose, lens, &mut run.aim, scene.dt)?;
            if !stages.is_empty() {
                // Stages sway the view and move its subject, and neither is the camera's own doing.
                *pose = pose.pivot().map_or(*pose, |pivot| pose.with_pivot(pivot));
                match pose.flags & Pose::LOOKS_AT_SUBJECT {
                    0 => *pose = pose.with_heading(pose.heading()),
                    _ => cue.flags |= abi::JOB_CAMERA_LOOKS,
                }
            }
            Shot::store(&mut run.shot, pose, None);
            (run.settled, run.handover, cue.posed) = (true, None, true);
            Ok(())
        });
        for depth in 0..most_stages {
            self.run_stages(depth, cameras, registry, scene);
        }
        self.cues.clear();
    }

    /// Runs the stage at `depth` of each camera that has a fresh pose.
    fn run_stages(&mut self, depth: usize, cameras: &mut Cameras, registry: &mut Registry, scene: &Scene) {
        for (index, cue) in self.cues.iter().enumerate().filter(|(_, cue)| cue.posed) {
            let camera = &cameras[cue.camera];
            let Some((stage, shot)) = camera.stages.get(depth).zip(camera.shot()) else { continue };
            if let Some(job) = self.batch.add(registry, stage.instance, index) {
                camera.brief(job, cue);
                // The rotation is settled, so a stage that moves the eye does not turn it unless it asks to.
                job.pose = Pose { flags: shot.drawn().flags & !Pose::LOOKS_AT_SUBJECT, ..*shot.drawn() };
            }
        }
        self.batch.run(registry, scene, |index, job| {
            let Camera { run, stages, .. } = &mut cameras[self.cues[index].camera];
            if let Some(shot) = run.shot.as_mut().filter(|_| job.result != abi::RESULT_HOLD) {
                finish(&mut job.pose, &shot.drawn().lens, &mut stages[depth].aim, scene.dt)?;
                match stages[depth].is_noise {
                    true => shot.shaken = Some(job.pose),
                    false => shot.stable = job.pose,
                }
            }
            Ok(())
        });
    }
}

/// Checks a pose that a registration returned, and fills in what it left to the host.
#[inline(always)]
fn finish(pose: &mut Pose, lens: &Lens, aim: &mut Aim, dt: f64) -> Result<(), &'static str> {
    // Far beyond any number that the host accepts, and small enough that a blend cannot overflow.
    const REACH_SQUARED: f64 = 1e60;
    if pose.flags & Pose::HAS_LENS == 0 {
        (pose.lens, pose.flags) = (*lens, pose.flags | Pose::HAS_LENS);
    } else if !pose.lens.is_valid() {
        return Err("it returned a lens that is not finite or not valid");
    }
    let size = pose.position.length_squared() + pose.subject.length_squared() + pose.pivot.length_squared();
    if !(size + pose.rotation.length_squared() + pose.heading.abs() + pose.clearance.abs()).lt(&REACH_SQUARED)
    {
        return Err("it returned a pose that is not finite");
    }
    let length_squared = pose.rotation.length_squared();
    if length_squared < 1e-12 && (length_squared > 0.0 || pose.flags & Pose::LOOKS_AT_SUBJECT == 0) {
        return Err("it returned a rotation of zero length");
    }
    if length_squared > 0.0 && (length_squared - 1.0).abs() > 1e-12 {
        pose.rotation = pose.rotation.normalize();
    }
    aim.steady(pose, dt);
    Ok(())
}
