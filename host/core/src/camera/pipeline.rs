//! Updates the live cameras: each one's type, and then its stages.

use super::aim::Aim;
use super::seat::{Cue, Seat};
use super::shot::is_plain;
use super::{Camera, Cameras, Shot};
use crate::channel::Channels;
use crate::tree::{EntityId, Tree};
use crate::types::{Batch, Registry};
use crate::world::{Targets, World};
use crate::{Event, prefetch};
use camkit_api::abi;
use camkit_api::driver::{Scene, Services};
use camkit_api::{Pose, TargetRef};

/// How many cameras update together. Their jobs fit in the processor's first cache.
const TROUPE: usize = 8;

/// The cameras that update: those that are drawn, those in a blend, and those whose pose an arbiter wants.
#[derive(Default)]
pub struct Pipeline {
    /// A seat stays until the next list is closed, even if its camera goes.
    seats: Vec<Seat>,
    /// Some code runs in another process, where a call costs far more than a cache miss.
    has_remote_code: bool,
    batch: Batch<(usize, Cue)>,
    /// Cameras that have a fresh pose for their stages.
    staged: Vec<(usize, Cue)>,
    /// Cameras that had no pose to give, and their targets.
    wanting: Vec<(EntityId, TargetRef)>,
}

/// Where a live camera is in the pipeline, until the next list is closed.
#[derive(Clone, Copy, PartialEq)]
pub struct SeatId(u32);

impl Pipeline {
    /// Puts a camera on the next list, once however many views draw it. It frames for the narrowest.
    pub fn list(&mut self, id: EntityId, camera: &mut Camera, aspect: f64) {
        let SeatId(index) = *camera.seat.get_or_insert_with(|| {
            camera.jolt = None;
            camera.stages.iter_mut().for_each(|stage| stage.aim = Aim::default());
            self.seats.push(Seat::new(id));
            SeatId(self.seats.len() as u32 - 1)
        });
        let seat = &mut self.seats[index as usize];
        seat.aspect = if seat.is_listed { seat.aspect.min(aspect) } else { aspect };
        seat.is_listed = true;
    }

    /// Makes the listed cameras the live ones, and puts the rest on standby.
    pub fn close_list(
        &mut self,
        cameras: &mut Cameras,
        channels: &Channels,
        targets: &Targets,
        registry: &Registry,
    ) {
        let (mut old_ids, mut new_ids) = ((0..).map(SeatId), (0..).map(SeatId));
        self.seats.retain_mut(|seat| {
            let is_live = std::mem::take(&mut seat.is_listed);
            let old = old_ids.next();
            if let Some(camera) = cameras.get_mut(seat.camera).filter(|camera| camera.seat == old) {
                camera.seat = if is_live { new_ids.next() } else { None };
                seat.read(camera, channels, targets, registry);
            }
            is_live
        });
        self.has_remote_code = registry.has_remote_code();
    }

    /// A live camera's latest shot.
    pub fn shot(&self, seat: Option<SeatId>) -> Option<Shot> {
        self.seats[seat?.0 as usize].shot()
    }

    /// Wires a camera straight to a view, unless it is wired to another.
    pub fn wire(&mut self, seat: SeatId, view: usize) {
        self.seats[seat.0 as usize].view.get_or_insert(view as u32);
    }

    /// Takes every wire out, and returns each view that had one with its camera's shot.
    pub fn unwire(&mut self) -> impl Iterator<Item = (usize, Shot)> {
        self.seats.iter_mut().filter_map(|seat| Some((seat.view.take()? as usize, seat.shot()?)))
    }

    /// The aspect that a live camera frames for.
    pub fn aspect(&self, seat: Option<SeatId>) -> Option<f64> {
        Some(self.seats[seat?.0 as usize].aspect)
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
        host: &dyn Services,
    ) {
        for (id, seat) in (0..).map(SeatId).zip(&mut self.seats) {
            if let Some(camera) = cameras.get_mut(seat.camera).filter(|camera| camera.seat == Some(id))
                && let Some(cue) = seat.review(camera, channels, targets, registry)
            {
                seat.enter(&mut self.batch, id.0 as usize, cue);
            }
        }
        self.run(cameras, registry, scene, host, &mut |_, _| {});
    }

    /// Updates every live camera. A pose that needs no more work goes to `show`, with the view that it is wired to.
    pub fn update(
        &mut self,
        cameras: &mut Cameras,
        registry: &mut Registry,
        scene: &Scene,
        host: &dyn Services,
        mut show: impl FnMut(usize, &Pose),
    ) {
        let troupe = if self.has_remote_code { self.seats.len().max(1) } else { TROUPE };
        for first in (0..self.seats.len()).step_by(troupe) {
            for (index, seat) in (first..).zip(&self.seats[first..]).take(troupe) {
                prefetch::ahead_of(&self.seats, index);
                seat.enter(&mut self.batch, index, seat.plain_cue());
            }
            self.run(cameras, registry, scene, host, &mut show);
        }
    }

    /// Warns, once for each, of targets that cameras needed and that have never existed.
    #[inline]
    pub fn report_missing(&mut self, world: &mut World, tree: &Tree, events: &mut Vec<Event>) {
        if self.wanting.is_empty() {
            return;
        }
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

    /// Runs the cameras that are in the batch.
    fn run(
        &mut self,
        cameras: &mut Cameras,
        registry: &mut Registry,
        scene: &Scene,
        host: &dyn Services,
        show: &mut impl FnMut(usize, &Pose),
    ) {
        self.batch.run(registry, scene, host, |(index, mut cue), job| {
            let seat = &mut self.seats[index];
            if !seat.accept(job, scene.dt)? {
                self.wanting.extend(seat.target().map(|target| (seat.camera, target)));
            } else if seat.has_stages {
                // Stages sway the view and move its subject, and neither is the camera's own doing.
                let pose = &mut seat.pose;
                *pose = pose.pivot().map_or(*pose, |pivot| pose.with_pivot(pivot));
                match pose.flags & Pose::LOOKS_AT_SUBJECT {
                    0 => *pose = pose.with_heading(pose.heading()),
                    _ => cue.flags |= abi::JOB_CAMERA_LOOKS,
                }
                self.staged.push((index, cue));
            } else if let Some(view) = seat.view {
                match is_plain(&job.pose) {
                    true => show(view as usize, &job.pose),
                    false => seat.view = None,
                }
            }
            Ok(())
        });
        let mut depth = 0;
        while !self.staged.is_empty() {
            self.run_stages(depth, cameras, registry, scene, host);
            depth += 1;
        }
    }

    /// Runs each staged camera's stage at `depth`. Those that have no more are done.
    fn run_stages(
        &mut self,
        depth: usize,
        cameras: &mut Cameras,
        registry: &mut Registry,
        scene: &Scene,
        host: &dyn Services,
    ) {
        self.staged.retain(|&(index, cue)| {
            let seat = &self.seats[index];
            let stages = &cameras[seat.camera].stages;
            if let Some(instance) = registry.running(stages[depth].instance) {
                let (job, drawn) = (self.batch.add(instance, (index, cue)), seat.drawn());
                seat.brief(job, cue);
                // The rotation is settled, so a stage that moves the eye does not turn it unless it asks to.
                job.pose = Pose { flags: drawn.flags & !Pose::LOOKS_AT_SUBJECT, ..*drawn };
            }
            depth + 1 < stages.len()
        });
        self.batch.run(registry, scene, host, |(index, _), job| {
            let seat = &mut self.seats[index];
            seat.adjust(&mut cameras[seat.camera].stages[depth], job, scene.dt)
        });
    }
}
