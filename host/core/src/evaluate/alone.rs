//! Updates the cameras that cannot share a call: each has a frame or a clock of its own, or mixes others.

use super::framing::{self, Frame};
use super::mixes::Mixes;
use super::pipeline::{Pipeline, Update};
use super::pose::Pose;
use super::slack::Slack;
use super::table::PoseTable;
use crate::types::{Registry, Surroundings};
use crate::world::{Basis, LocalScene};
use camkit_api::{Target, abi, angle};
use glam::{DQuat, DVec3};
use smallvec::SmallVec;

#[derive(Default)]
pub struct Alone {
    pub mixes: Mixes,
    /// By channel: the axes that its up has come to. They depend on the way there, and its cameras should agree.
    pub axes: Vec<DQuat>,
    pub local: LocalScene,
    /// Working memory.
    places: Vec<[f64; 3]>,
}

/// A camera's own pose and what its stages make of that, in its coordinates.
type Poses = [Pose; 2];

/// One camera's update, and all that it works with.
struct Turn<'a> {
    alone: &'a mut Alone,
    pipeline: &'a mut Pipeline,
    table: &'a mut PoseTable,
    types: &'a mut Registry,
    frame: &'a mut Frame,
    row: usize,
}

impl Alone {
    /// Runs the updates that the pipeline has been given, and then those that it has set aside.
    #[inline]
    pub fn run(
        &mut self,
        pipeline: &mut Pipeline,
        table: &mut PoseTable,
        types: &mut Registry,
        around: &Surroundings,
    ) {
        pipeline.run(table, types, around);
        if !pipeline.set_aside.is_empty() {
            self.run_each(pipeline, table, types, around);
        }
    }

    fn run_each(
        &mut self,
        pipeline: &mut Pipeline,
        table: &mut PoseTable,
        types: &mut Registry,
        around: &Surroundings,
    ) {
        let mut updates = std::mem::take(&mut pipeline.set_aside);
        updates.sort_unstable_by_key(|update| (self.mixes.rank_of(update.row), update.row));
        for update in updates.drain(..) {
            let row = update.row as usize;
            let Some(mut frame) = table.cameras[row].frame.take() else { continue };
            Turn { alone: self, pipeline, table, types, frame: &mut frame, row }.take(update, around);
            table.inputs[row].is_alone = !frame.is_spent();
            table.cameras[row].frame = Some(frame).filter(|frame| !frame.is_spent());
        }
        pipeline.set_aside = updates;
    }
}

impl Turn<'_> {
    fn take(&mut self, mut update: Update, around: &Surroundings) {
        let (inputs, scene) = (&self.table.inputs[self.row], &around.scene);
        let (target, channel) = (framing::find(scene, inputs.target), inputs.channel as usize);
        let usual = self.alone.axes.get(channel).copied().unwrap_or_default();
        let is_asleep = self.frame.is_outdated(scene) && !inputs.is_awake;
        match &self.table.shots[self.row] {
            Some(shot) if !is_asleep && !self.frame.is_displaced(scene) => {
                self.frame.note_first_eye(shot.stable.position)
            }
            _ => self.frame.restart(scene, target, usual),
        }
        self.frame.advance(scene, target);
        if let Some(axes) = self.frame.shared_axes() {
            self.alone.axes.resize(self.alone.axes.len().max(channel + 1), DQuat::IDENTITY);
            self.alone.axes[channel] = axes;
        }
        let turn = self.frame.take_turn(target);
        update.turn = if update.flags & abi::JOB_WARP != 0 { turn } else { 0.0 };
        let poses = self.update(update, around, None);
        // It changes only after time has passed. Before that, the carrier may be ahead of the camera.
        let dt = if self.frame.setting.is_real { around.real.dt } else { scene.dt };
        if dt > 0.0 && self.frame.is_outdated(scene) {
            self.change_frame(poses, target, usual, &around.paused());
        }
    }

    /// Moves a camera to new coordinates, which it is told are a warp. Its bearings then stay true. Whatever it does that
    /// depends on the axes, such as keeping an offset along them, is eased in.
    fn change_frame(
        &mut self,
        mut poses: Option<Poses>,
        target: Option<&Target>,
        usual: DQuat,
        around: &Surroundings,
    ) {
        let old = self.frame.basis;
        self.frame.change(&around.scene, target, usual);
        self.frame.advance(&around.scene, target);
        self.frame.take_turn(target);
        self.table.inputs[self.row].aim = Default::default();
        self.table.cameras[self.row].stages.iter_mut().for_each(|stage| stage.is_awake = false);
        let (new, turn) = (self.frame.basis, self.frame.basis.rotation.inverse() * old.rotation);
        poses
            .iter_mut()
            .flatten()
            .for_each(|pose| pose.carry(|point| new.to_inner(old.to_outer(point)), turn));
        self.update(
            Update { row: self.row as u32, flags: abi::JOB_WARP, turn: angle::yaw_of(turn) },
            around,
            poses,
        );
    }

    /// Runs the camera and its stages in its frame. With poses to come `from`, it sets out from those.
    fn update(&mut self, update: Update, around: &Surroundings, from: Option<Poses>) -> Option<Poses> {
        let mut poses = None;
        let Self { alone: Alone { mixes, local, places, .. }, pipeline, table, types, frame, row } = self;
        let (basis, setting, row) = (frame.basis, frame.setting, *row);
        let (velocity, pace) =
            (frame.velocity_in(&around.scene), if setting.is_real { around.real.pace } else { 1.0 });
        let real = setting.is_real.then(|| around.on_real_clock());
        let around = real.as_ref().unwrap_or(around);

        let (holder, live) = (frame.basis_of_places(), &table.cameras[row]);
        let mut moved: SmallVec<[_; 8]> =
            [live.instance].into_iter().chain(live.stages.iter().map(|stage| stage.id)).collect();
        moved.retain(|id| types.hand_over_moved(*id, places, |point| basis.to_inner(holder.to_outer(point))));
        local.lend(
            around,
            basis,
            |target| velocity(target) * pace,
            |inside| {
                let (seen_from, seen) =
                    if setting.is_rooted { (Basis::default(), around) } else { (basis, inside) };
                let has_answered = if setting.is_mix {
                    mixes
                        .mix(update.row, table, types)
                        .then(|| pipeline.begin_stages(update, table))
                        .is_some()
                } else {
                    pipeline.add_in(seen_from, &table.inputs[row], update);
                    pipeline.run_cameras(table, types, seen)
                };
                let Some(shot) = table.shots[row].as_mut().filter(|_| has_answered) else { return };
                // A mix that has no stages goes on as its parts made it.
                if setting.is_mix && !table.inputs[row].has_stages {
                    return;
                }
                let shake = shot.shaken().map(|shaken| {
                    (shaken.position - shot.stable.position, shot.stable.rotation.inverse() * shaken.rotation)
                });
                shot.set_shaken(None);
                if (setting.is_rooted || setting.is_mix) && basis != Basis::default() {
                    let in_world = shot.stable.rotation;
                    shot.stable.carry(|point| basis.to_inner(point), basis.rotation.inverse());
                    shot.stable.heading = None;
                    shot.bounds.clear();
                    if !setting.is_mix {
                        frame.level(&mut shot.stable, in_world, around.scene.dt);
                    }
                }
                let mut slacken = |place: usize, pose: &mut Pose| {
                    let slack = &mut frame.slacks[place];
                    *slack = from.map_or(*slack, |from| Slack::between(&from[place], pose));
                    slack.advance(around.scene.dt);
                    slack.add_to(pose);
                    *pose
                };
                let own = slacken(0, &mut shot.stable);
                pipeline.run_stages(table, types, inside);

                let Some(shot) = &mut table.shots[row] else { return };
                poses = Some([own, slacken(1, &mut shot.stable)]);
                shot.poses_mut().1.into_iter().for_each(|shaken| frame.slacks[1].add_to(shaken));
                let (stable, shaken) = shot.poses_mut();
                [Some(stable), shaken]
                    .into_iter()
                    .flatten()
                    .for_each(|pose| pose.carry(|point| basis.to_outer(point), basis.rotation));
                let offset: DVec3 = basis.rotation.inverse() * basis.to_outer(DVec3::ZERO);
                shot.bounds.iter_mut().for_each(|bounds| bounds.center += offset);
                shot.axes = basis.rotation;
                frame.note_eye(shot.stable.position);
                // The shake of a mix's parts waits until its own stages are done.
                if let Some((shift, turn)) = shake {
                    let drawn = *shot.drawn();
                    *shot.shake() =
                        Pose { position: drawn.position + shift, rotation: drawn.rotation * turn, ..drawn };
                }
            },
        );
        // It may next wake with no frame.
        moved.into_iter().for_each(|id| types.hand_over(id));
        poses
    }
}
