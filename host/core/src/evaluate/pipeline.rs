//! Updates rows of the pose table: each camera's type, and then its stages.

use super::adapter::complete;
use super::bounds;
use super::pose::{Pose, Shot};
use super::table::{CameraInputs, LiveCamera, PoseTable, Row};
use crate::config::MAX_LAYERS;
use crate::rigs::EntityId;
use crate::types::{Batch, Extras, Registry, Surroundings};
use crate::world::Basis;
use camkit_api::abi::{self, Job, Label};
use camkit_api::{Pose as KitPose, TargetRef, angle};

/// How many cameras update together. Their jobs fit in the processor's first cache.
const BATCH_SIZE: usize = 64;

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
    /// The updates of cameras that run alone. They are left for the caller.
    pub set_aside: Vec<Update>,
    /// Cameras that had no pose to give, and their targets.
    pub poseless: Vec<(EntityId, TargetRef)>,
}

impl Pipeline {
    /// Updates every row.
    pub fn update(&mut self, table: &mut PoseTable, types: &mut Registry, around: &Surroundings) {
        let (size, mut next) = (if self.has_remote_code { usize::MAX } else { BATCH_SIZE }, 0);
        while next < table.inputs.len() {
            let mut rest = &table.inputs[next..next.saturating_add(size).min(table.inputs.len())];
            while !rest.is_empty() {
                let added = self.add_alike(next as Row, rest);
                (next, rest) = (next + added, &rest[added..]);
            }
            self.run(table, types, around);
        }
    }

    /// Adds the updates of the first row, and of those after it that have its type. Returns how many rows that was.
    #[inline]
    fn add_alike(&mut self, first: Row, rows: &[CameraInputs]) -> usize {
        let update = |row, inputs: &CameraInputs| Update {
            row,
            flags: if inputs.is_awake { 0 } else { abi::JOB_WAKING },
            turn: 0.0,
        };
        let kind_of = |inputs: &CameraInputs| {
            inputs
                .instance
                .filter(|_| inputs.handover.is_none() && !inputs.is_alone)
                .map(|running| running.kind)
        };
        let Some(kind) = kind_of(&rows[0]) else {
            self.add(&rows[0], update(first, &rows[0]));
            return 1;
        };
        let alike = &rows[..rows.iter().take_while(|inputs| kind_of(inputs) == Some(kind)).count()];
        let jobs = alike.iter().map(|inputs| {
            job(inputs, update(0, inputs), KitPose { lens: inputs.lens.for_kits(), ..KitPose::ORIGIN })
        });
        self.batch.extend(
            kind,
            alike.iter().enumerate().map(|(index, inputs)| update(first + index as Row, inputs)),
            jobs,
        );
        alike.len()
    }

    /// Adds one update, for the next [run](Self::run).
    #[inline(never)]
    pub fn add(&mut self, inputs: &CameraInputs, update: Update) {
        match inputs.is_alone {
            true => self.set_aside.extend(inputs.instance.map(|_| update)),
            false => self.add_in(Basis::default(), inputs, update),
        }
    }

    /// Adds the job of a camera that works in a basis.
    pub fn add_in(&mut self, basis: Basis, inputs: &CameraInputs, update: Update) {
        let Some(instance) = inputs.instance else { return };
        let (view, flags) = inputs.handover.as_deref().map_or((KitPose::ORIGIN, 0), |&(view, inherit)| {
            (basis.take_in(view), abi::JOB_HAS_VIEW | if inherit { abi::JOB_INHERIT } else { 0 })
        });
        let job = job(inputs, update, KitPose { lens: inputs.lens.for_kits(), ..view });
        self.batch.add(instance, update, Job { flags: job.flags | flags, ..job }, None);
    }

    /// Runs the cameras that have been added, and their stages.
    pub fn run(&mut self, table: &mut PoseTable, types: &mut Registry, around: &Surroundings) {
        self.run_cameras(table, types, around);
        self.run_stages(table, types, around);
    }

    /// The first half of that. It says whether any camera gave a pose.
    #[inline]
    pub fn run_cameras(
        &mut self,
        table: &mut PoseTable,
        types: &mut Registry,
        around: &Surroundings,
    ) -> bool {
        let mut has_answered = false;
        let name_of = |update: Update| Some(&table.names[update.row as usize]);
        self.batch.run(types, around, name_of, |update, job, Extras { columns, bounds, layers, .. }| {
            let row = update.row as usize;
            let inputs = &mut table.inputs[row];
            if job.result == abi::RESULT_HOLD {
                inputs.is_awake = false;
                self.poseless.extend(inputs.target.map(|target| (table.cameras[row].id, target)));
                return Ok(());
            }
            complete(&mut job.pose, &mut inputs.aim, around.scene.dt)?;
            if !inputs.is_awake {
                table.woken.mark(update.row);
            }
            (inputs.is_awake, inputs.handover, has_answered) = (true, None, true);
            let shot = table.shots[row].get_or_insert_default();
            shot.stable.adopt(&job.pose, &inputs.lens);
            shot.set_shaken(None);
            shot.columns.copy_from(columns);
            shot.bounds.clear();
            if !bounds.is_empty() {
                bounds::take_answer(shot, bounds, false, inputs.aspect);
            }
            shot.pixels_per_metre = 0.0;
            if shot.stable.clearance.is_some() {
                table.cameras[row].layers.clone_from(layers);
            }
            if inputs.has_stages || inputs.has_outputs {
                self.staged.extend(prepare(update, shot, inputs, &table.cameras[row]));
            }
            Ok(())
        });
        has_answered
    }

    /// Takes a row that has been given its shot some other way, for the stages that follow.
    pub fn begin_stages(&mut self, update: Update, table: &mut PoseTable) {
        let row = update.row as usize;
        self.staged.extend(
            table.shots[row]
                .as_mut()
                .and_then(|shot| prepare(update, shot, &table.inputs[row], &table.cameras[row])),
        );
    }

    /// The second half.
    #[inline]
    pub fn run_stages(&mut self, table: &mut PoseTable, types: &mut Registry, around: &Surroundings) {
        let mut depth = 0;
        while !self.staged.is_empty() {
            self.run_stages_at(depth, table, types, around);
            depth += 1;
        }
    }

    /// Runs each staged camera's stage at `depth`. Those that have no more are done.
    #[inline(never)]
    fn run_stages_at(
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
                let flags = update.flags | if stages[depth].is_awake { 0 } else { abi::JOB_WAKING };
                let job = job(&table.inputs[update.row as usize], Update { flags, ..update }, pose);
                self.batch.add(instance, update, job, Some(&shot.columns));
            }
            depth + 1 < stages.len()
        });
        let name_of = |update: Update| Some(&table.names[update.row as usize]);
        self.batch.run(
            types,
            around,
            name_of,
            |Update { row, .. }, job, Extras { columns, bounds, layers, has_cast }| {
                let camera = &mut table.cameras[row as usize];
                let stage = &mut camera.stages[depth];
                stage.is_awake = true;
                if let Some(shot) =
                    table.shots[row as usize].as_mut().filter(|_| job.result != abi::RESULT_HOLD)
                {
                    complete(&mut job.pose, &mut stage.aim, around.scene.dt)?;
                    let Pose { lens, clearance, .. } = *shot.drawn();
                    if stage.is_noise { shot.shake() } else { &mut shot.stable }.adopt(&job.pose, &lens);
                    shot.columns.copy_from(columns);
                    shot.pixels_per_metre =
                        shot.columns.remove(abi::PIXELS_PER_METRE).unwrap_or(shot.pixels_per_metre);
                    let meets_walls = shot.drawn().clearance != clearance;
                    if meets_walls || *has_cast {
                        add_layers(&mut camera.layers, layers, clearance.is_some());
                    }
                    if !(bounds.is_empty() && shot.bounds.is_empty()) {
                        bounds::take_answer(shot, bounds, meets_walls, table.inputs[row as usize].aspect);
                    }
                }
                Ok(())
            },
        );
    }
}

/// Has a shot keep clear of a stage's layers, beside any that it `keeps_clear` of already. No names stand for all layers.
fn add_layers(held: &mut Vec<Label>, more: &[Label], keeps_clear: bool) {
    if !keeps_clear {
        return more.clone_into(held);
    }
    let is_all = held.is_empty() || more.is_empty();
    for layer in more {
        if !held.contains(layer) {
            held.push(*layer);
        }
    }
    if is_all || held.len() > MAX_LAYERS {
        held.clear();
    }
}

/// Adds a camera's outputs to its fresh shot. If it has stages, this readies the shot for those and returns their update.
#[inline]
fn prepare(
    mut update: Update,
    shot: &mut Shot,
    inputs: &CameraInputs,
    camera: &LiveCamera,
) -> Option<Update> {
    camera.driving.iter().for_each(|driving| shot.columns.add_all(&driving.outputs));
    if !inputs.has_stages {
        return None;
    }
    // Stages sway the view and move its subject, and neither is the camera's own doing.
    let pose = &mut shot.stable;
    pose.pivot = pose.pivot();
    match pose.looks_at_subject {
        true => update.flags |= abi::JOB_CAMERA_LOOKS,
        false => pose.heading = pose.heading.or_else(|| Some(angle::bearing_of(pose.rotation))),
    }
    Some(update)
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
