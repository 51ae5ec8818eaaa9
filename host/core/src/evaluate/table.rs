//! The pose table: a row for each live camera, in arrays that a step runs straight through.

use super::aim::Aim;
use super::driving::Driving;
use super::framing::{Frame, Setting};
use super::pose::Shot;
use crate::base::{Marks, Name};
use crate::config::Lens;
use crate::rigs::{Camera, EntityId, Rigs};
use crate::types::{Caster, InstanceId, Registry, Running};
use camkit_api::abi::Label;
use camkit_api::{TargetRef, abi};
use slotmap::SecondaryMap;

/// An index into each of the table's arrays.
pub type Row = u32;

/// A row lasts for as long as a view holds it. If its camera goes first, it stays as that camera's last shot.
#[derive(Default)]
pub struct PoseTable {
    pub inputs: Vec<CameraInputs>,
    /// There is none until the camera has given a pose.
    pub shots: Vec<Option<Shot>>,
    pub cameras: Vec<LiveCamera>,
    /// For the game to know their casts by.
    pub names: Vec<Name>,
    /// The rows that have started afresh since the views were last told.
    pub woken: Marks,
    /// The rows that have drives or outputs, and those of mixes.
    pub driven: Marks,
    pub mixes: Marks,
    /// By the camera's own instance, so that one whose type changes gets a new row.
    pub(super) rows: SecondaryMap<InstanceId, Row>,
    /// The lowest is used first, so that it does not matter in what order they came free.
    pub(super) free: Marks,
    /// The rows that a view has let go of.
    pub(super) released: Marks,
    /// Those that a mix may have.
    let_go: Marks,
    /// The rows that have updated since the views were last mixed.
    ahead: Marks,
}

/// All that an update reads of a camera with no stages.
#[derive(Default)]
pub struct CameraInputs {
    pub instance: Option<Running>,
    pub channel: u32,
    pub target: Option<TargetRef>,
    /// That of the narrowest view that holds it.
    pub aspect: f64,
    pub lens: Lens,
    /// The view that it takes over, and whether it inherits that view's angles.
    pub handover: Option<Box<(camkit_api::Pose, bool)>>,
    /// Its latest update gave a pose.
    pub is_awake: bool,
    pub has_stages: bool,
    pub has_outputs: bool,
    /// It has a [`Frame`], and so shares no call.
    pub is_alone: bool,
    pub aim: Aim,
}

/// The rest of a row.
#[derive(Default)]
pub struct LiveCamera {
    pub id: EntityId,
    pub instance: InstanceId,
    /// In the order in which they run.
    pub stages: Vec<LiveStage>,
    pub driving: Option<Box<Driving>>,
    pub frame: Option<Box<Frame>>,
    /// Those of the walls that its shot has its clearance from.
    pub layers: Vec<Label>,
    pub(super) holders: u32,
    /// A live mix holds it.
    pub(super) is_part: bool,
    /// While it is ahead of the views: the shot that they last had of it.
    shown: Option<Box<Shot>>,
}

#[derive(Default)]
pub struct LiveStage {
    pub id: InstanceId,
    pub instance: Option<Running>,
    pub is_noise: bool,
    /// It has had an update since it started.
    pub is_awake: bool,
    pub aim: Aim,
}

impl PoseTable {
    pub fn row_of(&self, camera: InstanceId) -> Option<Row> {
        self.rows.get(camera).copied()
    }

    pub fn rows(&self) -> std::ops::Range<Row> {
        0..self.inputs.len() as Row
    }

    #[inline]
    pub fn shot(&self, row: Row) -> Option<&Shot> {
        self.shots[row as usize].as_ref()
    }

    /// A row's shot as the views last had it.
    pub fn shown(&self, row: Row) -> Option<&Shot> {
        if self.ahead.has(row) { self.cameras[row as usize].shown.as_deref() } else { self.shot(row) }
    }

    /// Keeps what a row has [shown](Self::shown), for an update that no view will mix.
    pub fn keep_shown(&mut self, row: Row) {
        match (&mut self.cameras[row as usize].shown, &self.shots[row as usize]) {
            _ if self.ahead.has(row) => {}
            (shown, Some(shot)) => shown.get_or_insert_default().copy_from(shot),
            (shown, None) => *shown = None,
        }
        self.ahead.mark(row);
    }

    #[inline]
    pub fn note_mixed(&mut self) {
        self.ahead.clear();
    }

    /// Makes a camera live, if it is not, until as many [releases](Self::release) have followed.
    pub fn hold(&mut self, id: EntityId, camera: &Camera, aspect: f64, rigs: &Rigs, types: &Registry) -> Row {
        let row = self.row_for(id, camera, aspect, rigs, types);
        self.cameras[row as usize].holders += 1;
        self.narrow(row, aspect);
        row
    }

    /// A camera's row, which the caller must hold or make a [part](Self::set_part).
    pub fn row_for(
        &mut self,
        id: EntityId,
        camera: &Camera,
        aspect: f64,
        rigs: &Rigs,
        types: &Registry,
    ) -> Row {
        self.row_of(camera.instance).unwrap_or_else(|| {
            let lowest = self.free.iter().next();
            let row = lowest.inspect(|row| self.free.unmark(*row)).unwrap_or_else(|| self.add_row());
            self.rows.insert(camera.instance, row);
            self.cameras[row as usize] =
                LiveCamera { id, instance: camera.instance, ..LiveCamera::default() };
            self.inputs[row as usize].aspect = aspect;
            self.read(row, Some(camera), rigs, types);
            row
        })
    }

    pub(super) fn add_row(&mut self) -> Row {
        self.inputs.push(CameraInputs::default());
        self.shots.push(None);
        self.names.push(Name::default());
        self.cameras.push(LiveCamera::default());
        self.inputs.len() as Row - 1
    }

    /// Whom a view's casts are for, while it goes by this row. Any layer stops them.
    pub fn caster(&self, row: Row) -> Caster<'_> {
        let CameraInputs { channel, target, .. } = self.inputs[row as usize];
        Caster { layers: &[], channel: Some(channel), camera: Some(&self.names[row as usize]), target }
    }

    /// The layers that a row's shot keeps clear of, if it collides.
    pub fn layers(&self, row: Row) -> Option<&[Label]> {
        self.shot(row)?.drawn().clearance.map(|_| &self.cameras[row as usize].layers[..])
    }

    pub fn is_held(&self, row: Row) -> bool {
        self.cameras[row as usize].holders > 0
    }

    pub fn set_part(&mut self, row: Row, is_part: bool) {
        self.cameras[row as usize].is_part = is_part;
        if !is_part {
            self.let_go.mark(row);
        }
    }

    pub fn narrow(&mut self, row: Row, aspect: f64) {
        self.inputs[row as usize].aspect = aspect.min(self.inputs[row as usize].aspect);
    }

    pub fn release(&mut self, row: Row) {
        self.cameras[row as usize].holders -= 1;
        self.released.mark(row);
    }

    #[inline]
    pub fn needs_sweep(&self) -> bool {
        !(self.let_go.is_empty() && self.released.is_empty())
    }

    /// Puts the cameras that no view holds on standby. Says whether any other has lost a view, and may be too narrow.
    pub fn sweep(&mut self) -> bool {
        let is_unused = |camera: &LiveCamera| camera.holders == 0 && !camera.is_part;
        self.let_go.take(|row| self.released.extend(is_unused(&self.cameras[row as usize]).then_some(row)));
        let mut any_remain = false;
        self.released.take(|row| match is_unused(&self.cameras[row as usize]) {
            true => {
                self.rows.remove(std::mem::take(&mut self.cameras[row as usize]).instance);
                (self.inputs[row as usize], self.shots[row as usize]) = Default::default();
                self.driven.unmark(row);
                self.mixes.unmark(row);
                self.free.mark(row);
            }
            false => any_remain = true,
        });
        any_remain
    }

    /// Copies the settings of a row's camera, which hold until this is next called. With none, it updates no more.
    pub fn read(&mut self, row: Row, camera: Option<&Camera>, rigs: &Rigs, types: &Registry) {
        let (inputs, LiveCamera { id, stages, driving, frame, .. }) =
            (&mut self.inputs[row as usize], &mut self.cameras[row as usize]);
        inputs.instance = camera.and_then(|camera| types.running(camera.instance));
        let Some(camera) = camera else { return self.driven.unmark(row) };
        if !Name::ptr_eq(&self.names[row as usize], rigs.name(*id)) {
            self.names[row as usize] = rigs.name(*id).clone();
        }
        (inputs.channel, inputs.target, inputs.lens) = (camera.home, rigs.target_of(camera), camera.lens);
        inputs.is_awake &= !types.take_fresh(camera.instance);

        let setting = Setting::of(camera, rigs, types);
        if setting.is_some() || frame.is_some() {
            frame.get_or_insert_default().setting = setting.unwrap_or_default();
            inputs.is_alone = true;
            self.mixes.extend(setting.filter(|setting| setting.is_mix).map(|_| row));
        }
        if camera.drives.is_some() || driving.is_some() {
            Driving::read(driving, camera, types);
            inputs.has_outputs = !camera.def.outputs.is_empty();
            if driving.is_some() { self.driven.mark(row) } else { self.driven.unmark(row) }
        }
        if inputs.has_stages || !camera.stages.is_empty() {
            read_stages(stages, camera, types);
            inputs.has_stages = !stages.is_empty();
        }
    }
}

/// A stage that stays keeps its aim.
fn read_stages(stages: &mut Vec<LiveStage>, camera: &Camera, types: &Registry) {
    stages.reserve_exact(camera.stages.len().saturating_sub(stages.len()));
    let mut count = 0;
    for (_, id) in camera.running_order(types).filter(|(place, _)| camera.def.stages[*place].enabled) {
        let kept = stages.iter().position(|stage| stage.id == id).map(|index| stages.remove(index));
        let kept = kept.unwrap_or_default();
        let is_awake = !types.take_fresh(id) && kept.is_awake;
        let is_noise = types.declaration(id).flags & abi::TYPE_ADDS_NOISE != 0;
        stages.insert(count, LiveStage { id, instance: types.running(id), is_noise, is_awake, ..kept });
        count += 1;
    }
    stages.truncate(count);
}
