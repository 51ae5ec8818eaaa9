//! The pose table: a row for each live camera, in arrays that a step runs straight through.

use super::aim::Aim;
use super::pose::Shot;
use crate::base::Marks;
use crate::config::Lens;
use crate::rigs::{Camera, EntityId, Rigs};
use crate::types::{InstanceId, Registry, Running};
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
    /// By the camera's own instance, so that one whose type changes gets a new row.
    rows: SecondaryMap<InstanceId, Row>,
    free: Vec<Row>,
    /// The rows that a view has let go of.
    released: Marks,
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
    pub aim: Aim,
}

/// The rest of a row.
#[derive(Default)]
pub struct LiveCamera {
    pub id: EntityId,
    pub instance: InstanceId,
    /// In the order in which they run.
    pub stages: Vec<LiveStage>,
    holders: u32,
    /// While it is ahead of the views: the shot that they last had of it.
    shown: Option<Box<Shot>>,
}

#[derive(Default)]
pub struct LiveStage {
    id: InstanceId,
    pub instance: Option<Running>,
    pub is_noise: bool,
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
        let row = self.row_of(camera.instance).unwrap_or_else(|| {
            let row = self.free.pop().unwrap_or_else(|| {
                self.inputs.push(CameraInputs::default());
                self.shots.push(None);
                self.cameras.push(LiveCamera::default());
                self.inputs.len() as Row - 1
            });
            self.rows.insert(camera.instance, row);
            self.cameras[row as usize] =
                LiveCamera { id, instance: camera.instance, ..LiveCamera::default() };
            self.inputs[row as usize].aspect = aspect;
            self.read(row, Some(camera), rigs, types);
            row
        });
        self.cameras[row as usize].holders += 1;
        self.narrow(row, aspect);
        row
    }

    pub fn narrow(&mut self, row: Row, aspect: f64) {
        self.inputs[row as usize].aspect = aspect.min(self.inputs[row as usize].aspect);
    }

    pub fn release(&mut self, row: Row) {
        self.cameras[row as usize].holders -= 1;
        self.released.mark(row);
    }

    /// Puts the cameras that no view holds on standby. Says whether any other has lost a view, and may be too narrow.
    pub fn sweep(&mut self) -> bool {
        let mut any_remain = false;
        self.released.take(|row| match self.cameras[row as usize].holders {
            0 => {
                self.rows.remove(std::mem::take(&mut self.cameras[row as usize]).instance);
                (self.inputs[row as usize], self.shots[row as usize]) = Default::default();
                self.free.push(row);
            }
            _ => any_remain = true,
        });
        any_remain
    }

    /// Copies the settings of a row's camera, which hold until this is next called. With none, it updates no more.
    pub fn read(&mut self, row: Row, camera: Option<&Camera>, rigs: &Rigs, types: &Registry) {
        let (inputs, stages) = (&mut self.inputs[row as usize], &mut self.cameras[row as usize].stages);
        inputs.instance = camera.and_then(|camera| types.running(camera.instance));
        let Some(camera) = camera else { return };
        (inputs.channel, inputs.target, inputs.lens) = (camera.home, rigs.target_of(camera), camera.lens);
        inputs.has_stages = !camera.stages.is_empty();

        // A stage that stays keeps its aim.
        stages.reserve_exact(camera.stages.len().saturating_sub(stages.len()));
        for (place, &id) in camera.stages.iter().enumerate() {
            let kept = stages.iter().position(|stage| stage.id == id).map(|index| stages.remove(index));
            let is_noise = types.declaration(id).flags & abi::TYPE_ADDS_NOISE != 0;
            stages.insert(
                place,
                LiveStage { id, instance: types.running(id), is_noise, ..kept.unwrap_or_default() },
            );
        }
        stages.truncate(camera.stages.len());
    }
}
