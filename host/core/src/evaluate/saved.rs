//! The pose table and the views' mixers, as a snapshot holds them. What a row copies from its camera is read again.

use super::aim::Aim;
use super::framing::Frame;
use super::mixer::SavedMixer;
use super::mixes::{Mixes, SavedMix};
use super::pose::Shot;
use super::state::Evaluator;
use super::table::{CameraInputs, LiveStage, PoseTable, Row};
use crate::base::snapshot::{demand, demand_within};
use crate::base::{Name, Result};
use crate::config::MAX_LAYERS;
use crate::director::Director;
use crate::rigs::{Numbering, Rigs};
use crate::types::Registry;
use crate::world::Basis;
use camkit_api::TargetRef;
use camkit_api::abi::Label;
use glam::DQuat;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct SavedEvaluator {
    /// A free row is none.
    rows: Vec<Option<Box<SavedRow>>>,
    /// By view.
    mixers: Vec<SavedMixer>,
    mixes: Vec<SavedMix>,
    /// By channel.
    axes: Vec<DQuat>,
    local: Option<Basis>,
}

#[derive(Serialize, Deserialize)]
struct SavedRow {
    /// There is none if it has outlived its camera.
    camera: Option<u32>,
    name: Name,
    channel: u32,
    target: Option<u32>,
    aspect: f64,
    shot: Option<Shot>,
    layers: Vec<Label>,
    handover: Option<Box<(camkit_api::Pose, bool)>>,
    is_awake: bool,
    is_part: bool,
    aim: Aim,
    /// Each that has had an update, by its place among its camera's.
    stages: Vec<(u32, Aim)>,
    driving: Option<(f64, Vec<Option<f64>>)>,
    frame: Option<Box<Frame>>,
}

impl SavedEvaluator {
    pub fn check(&self, channel_count: usize, target_count: usize) -> Result<()> {
        let rows = self.rows.iter().flatten();
        demand_within(rows.clone().filter_map(|row| row.target), target_count, "a target")?;
        demand_within(rows.clone().map(|row| row.channel), channel_count, "a channel")?;
        demand(rows.clone().all(|row| row.layers.len() <= MAX_LAYERS), "a camera has too many layers")?;
        let mut cameras = Vec::from_iter(rows.filter_map(|row| row.camera));
        cameras.sort_unstable();
        demand(cameras.is_sorted_by(|a, b| a < b), "a camera has two poses")?;

        let is_there = |row: Row| self.rows.get(row as usize).is_some_and(Option::is_some);
        let is_part =
            |row: Row| self.rows.get(row as usize).and_then(Option::as_ref).is_some_and(|row| row.is_part);
        let is_sound = |(row, parts): &SavedMix| {
            is_there(*row) && parts.iter().filter_map(|(part, _)| *part).all(is_part)
        };
        let are_there =
            self.mixers.iter().flat_map(SavedMixer::rows).all(is_there) && self.mixes.iter().all(is_sound);
        demand(are_there, "it refers to a pose that it does not have")
    }
}

impl Evaluator {
    pub fn save(&self, rigs: &Rigs, numbering: &Numbering) -> SavedEvaluator {
        let table = &self.table;
        let mut rows = Vec::from_iter(
            table.rows().map(|row| (!table.free.has(row)).then(|| table.save(row, rigs, numbering).into())),
        );
        while rows.pop_if(|row| row.is_none()).is_some() {}
        SavedEvaluator {
            rows,
            mixers: self.mixers.iter().map(|mixer| mixer.save(table)).collect(),
            mixes: self.alone.mixes.save(),
            axes: self.alone.axes.clone(),
            local: self.alone.local.save(),
        }
    }

    /// The rigs and the director have been restored.
    pub fn restore(
        &mut self,
        saved: SavedEvaluator,
        director: &Director,
        rigs: &Rigs,
        numbering: &Numbering,
        types: &mut Registry,
    ) {
        self.table = PoseTable::default();
        saved.rows.into_iter().for_each(|row| self.table.restore_next(row, rigs, numbering, types));
        self.mixers = saved.mixers.into_iter().map(SavedMixer::restored).collect();
        self.mixers.resize_with(director.routes().len(), Default::default);
        self.view_of = director.routes().iter().map(|route| route.core).zip(0..).collect();
        for row in self.mixers.iter().flat_map(|mixer| mixer.rows()) {
            self.table.cameras[row as usize].holders += 1;
        }
        (self.alone.mixes, self.alone.axes) = (Mixes::restored(saved.mixes, &self.table), saved.axes);
        self.alone.local.restore(saved.local);
        self.pipeline.has_remote_code = types.has_remote_code();
    }
}

impl PoseTable {
    fn save(&self, row: Row, rigs: &Rigs, numbering: &Numbering) -> SavedRow {
        let (inputs, live) = (&self.inputs[row as usize], &self.cameras[row as usize]);
        let camera = rigs.camera(live.id).filter(|camera| camera.instance == live.instance);
        let stage = |stage: &LiveStage| {
            let place = camera?.stages.iter().position(|id| *id == stage.id).filter(|_| stage.is_awake)?;
            Some((place as u32, stage.aim))
        };
        let drives = camera.and_then(|camera| camera.drives.as_ref());
        SavedRow {
            camera: camera.map(|_| numbering.number(live.id)),
            name: self.names[row as usize].clone(),
            channel: inputs.channel,
            target: inputs.target.map(|target| target.0),
            aspect: inputs.aspect,
            shot: self.shots[row as usize].clone(),
            layers: live.layers.clone(),
            handover: inputs.handover.clone(),
            is_awake: inputs.is_awake,
            is_part: live.is_part,
            aim: inputs.aim,
            stages: live.stages.iter().filter_map(stage).collect(),
            driving: live.driving.as_ref().zip(drives).map(|(driving, drives)| driving.save(drives)),
            frame: live.frame.clone(),
        }
    }

    /// Adds a row.
    fn restore_next(
        &mut self,
        saved: Option<Box<SavedRow>>,
        rigs: &Rigs,
        numbering: &Numbering,
        types: &mut Registry,
    ) {
        let row = self.add_row();
        let Some(saved) = saved else { return self.free.mark(row) };
        let SavedRow { channel, aspect, handover, is_awake, aim, layers, frame, is_part, .. } = *saved;
        let id = saved.camera.map(|number| numbering.camera(number, rigs)).unwrap_or_default();
        let (camera, place) = (rigs.camera(id), row as usize);
        let instance = camera.map(|camera| camera.instance).unwrap_or_default();
        let stage = |(place, aim): (u32, Aim)| {
            Some(LiveStage {
                id: *camera?.stages.get(place as usize)?,
                is_awake: true,
                aim,
                ..LiveStage::default()
            })
        };
        let stages = Vec::from_iter(saved.stages.into_iter().filter_map(stage));
        self.inputs[place] =
            CameraInputs { channel, aspect, handover, is_awake, aim, ..CameraInputs::default() };
        let live = &mut self.cameras[place];
        (live.id, live.instance, live.stages, live.frame, live.layers, live.is_part) =
            (id, instance, stages, frame, layers, is_part);
        (self.shots[place], self.names[place]) = (saved.shot, saved.name);
        self.rows.insert(instance, row);
        // The next step frees it, if nothing turns out to hold it.
        self.released.mark(row);

        self.read(row, camera, rigs, types);
        // It has yet to catch up with any other target that a call has given it.
        self.inputs[place].target = saved.target.map(TargetRef);
        if let Some((driving, saved)) = self.cameras[place].driving.as_mut().zip(saved.driving)
            && driving.restore(saved, types).lens
        {
            self.inputs[place].lens = driving.whole_lens();
        }
    }
}
