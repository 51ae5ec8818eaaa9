//! Updates rows of the pose table: each camera's type, and then its stages.

use super::pose::Pose;
use super::table::{CameraInputs, PoseTable, Row};
use crate::rigs::EntityId;
use crate::types::{Batch, Registry, Surroundings};
use camkit_api::abi::{self, Job};
use camkit_api::{Pose as KitPose, TargetRef, angle};

/// How many cameras update together. Their jobs fit in the processor's first cache.
const BATCH_SIZE: usize = 32;

/// One update of one row: its jobs' flags, and the degrees that a warp has turned its target.
#[derive(Clone, Copy, Default)]
pub struct Update {
    pub row: Row,
    pub flags: u32,
    pub turn: f64,
}

/// Working memory.
#[derive(Default)]
pub struct Pipeline {
    /// Some code runs in another process, where a call costs far more than a cache miss.
    pub has_remote_code: bool,
    batch: Batch<Update>,
    /// Cameras that have a fresh pose for their stages.
    staged: Vec<Update>,
    /// Cameras that had no pose to give, and their targets.
    pub wanting: Vec<(EntityId, TargetRef)>,
}

impl Pipeline {
    /// Updates every row.
    pub fn update(&mut self, table: &mut PoseTable, types: &mut Registry, around: &Surroundings) {
        let kind = |inputs: &CameraInputs| inputs.instance.map(|instance| instance.kind);
        let (size, mut next) = (if self.has_remote_code { usize::MAX } else { BATCH_SIZE }, 0);
        while let Some(rest) = table.inputs.get(next as usize..).filter(|rest| !rest.is_empty()) {
            for alike in rest[..size.min(rest.len())].chunk_by(|a, b| kind(a) == kind(b)) {
                let updates = (next..next + alike.len() as Row).zip(alike).map(|(row, inputs)| {
                    (
                        Update { row, flags: if inputs.is_awake { 0 } else { abi::JOB_WAKING }, turn: 0.0 },
                        inputs,
                    )
                });
                if let Some(kind) = kind(&alike[0]) {
                    let jobs = updates.clone().map(|(update, inputs)| camera_job(inputs, update));
                    self.batch.extend(kind, updates.map(|(update, _)| update), jobs);
                }
                next += alike.len() as Row;
            }
            self.run(table, types, around);
        }
    }

    /// Adds one update, for the next [run](Self::run).
    pub fn add(&mut self, inputs: &CameraInputs, update: Update) {
        inputs
            .instance
            .into_iter()
            .for_each(|instance| self.batch.add(instance, update, camera_job(inputs, update), None));
    }

    /// Runs the cameras that have been added, and their stages.
    pub fn run(&mut self, table: &mut PoseTable, types: &mut Registry, around: &Surroundings) {
        self.batch.run(types, around, |mut update, job, columns| {
            let row = update.row as usize;
            let inputs = &mut table.inputs[row];
            if job.result == abi::RESULT_HOLD {
                inputs.is_awake = false;
                self.wanting.extend(inputs.target.map(|target| (table.cameras[row].id, target)));
                return Ok(());
            }
            let pose = Pose::from_answer(&mut job.pose, &inputs.lens, &mut inputs.aim, around.scene.dt)?;
            (inputs.is_awake, inputs.handover) = (true, None);
            let shot = table.shots[row].get_or_insert_default();
            shot.stable = pose;
            shot.set_shaken(None);
            shot.columns.copy_from(columns);
            if inputs.has_stages {
                // Stages sway the view and move its subject, and neither is the camera's own doing.
                let pose = &mut shot.stable;
                pose.pivot = pose.pivot();
                match pose.looks_at_subject {
                    true => update.flags |= abi::JOB_CAMERA_LOOKS,
                    false => pose.heading = pose.heading.or_else(|| Some(angle::yaw_of(pose.rotation))),
                }
                self.staged.push(update);
            }
            Ok(())
        });
        let mut depth = 0;
        while !self.staged.is_empty() {
            self.run_stages(depth, table, types, around);
            depth += 1;
        }
    }

    /// Runs each staged camera's stage at `depth`. Those that have no more are done.
    fn run_stages(
        &mut self,
        depth: usize,
        table: &mut PoseTable,
        types: &mut Registry,
        around: &Surroundings,
    ) {
        self.staged.retain(|&update| {
            let stages = &table.cameras[update.row as usize].stages;
            if let Some((instance, shot)) = stages[depth].instance.zip(table.shot(update.row)) {
                // The rotation is settled, so a stage that moves the eye does not turn it unless it asks to.
                let pose = Pose { looks_at_subject: false, ..*shot.drawn() }.for_kits();
                self.batch.add(
                    instance,
                    update,
                    job(&table.inputs[update.row as usize], update, pose),
                    Some(&shot.columns),
                );
            }
            depth + 1 < stages.len()
        });
        self.batch.run(types, around, |Update { row, .. }, job, columns| {
            let stage = &mut table.cameras[row as usize].stages[depth];
            if let Some(shot) = table.shots[row as usize].as_mut().filter(|_| job.result != abi::RESULT_HOLD)
            {
                let pose =
                    Pose::from_answer(&mut job.pose, &shot.drawn().lens, &mut stage.aim, around.scene.dt)?;
                if stage.is_noise {
                    shot.set_shaken(Some(&pose))
                } else {
                    shot.stable = pose
                }
                shot.columns.copy_from(columns);
            }
            Ok(())
        });
    }
}

#[inline(always)]
fn camera_job(inputs: &CameraInputs, update: Update) -> Job {
    let lens = inputs.lens.for_kits();
    let Some(&(view, inherit)) = inputs.handover.as_deref() else {
        return job(inputs, update, KitPose { lens, ..KitPose::ORIGIN });
    };
    let flags = update.flags | abi::JOB_HAS_VIEW | if inherit { abi::JOB_INHERIT } else { 0 };
    job(inputs, Update { flags, ..update }, KitPose { lens, ..view })
}

/// What all of a camera's jobs are told.
#[inline(always)]
fn job(inputs: &CameraInputs, Update { flags, turn, .. }: Update, pose: KitPose) -> Job {
    let (instance, target) = (
        inputs.instance.map_or(0, |running| running.number),
        inputs.target.map_or(abi::NONE, |target| target.0),
    );
    Job { instance, channel: inputs.channel, target, flags, aspect: inputs.aspect, turn, pose, ..Job::BLANK }
}
