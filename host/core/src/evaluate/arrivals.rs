//! Starts the cameras that take over a view in this step, where an ordinary first update would not do.

use super::alone::Alone;
use super::pipeline::{Pipeline, Update};
use super::table::{CameraInputs, PoseTable, Row};
use crate::types::{Registry, Running, Surroundings};
use camkit_api::{abi, angle};
use glam::{DQuat, DVec2};

/// The most updates that it spends on finding a camera's angles.
const MAX_TRIALS: usize = 8;
/// A camera that faces within this many degrees of the view has inherited it.
const CLOSE_ENOUGH: f64 = 1e-4;

#[derive(Default)]
pub struct Arrivals {
    /// Rows that inherit a view's angles, and have stages that may turn them further.
    heirs: Vec<Row>,
    /// Rows that were cut to within the step, and the seconds since.
    late: Vec<(Row, f64)>,
    /// Those rows' instances, which sit out the update of all the rest.
    done: Vec<(Row, Option<Running>)>,
}

impl Arrivals {
    /// Notes the row that a changed view draws, and has drawn for all of the step or just those `seconds`.
    pub fn add(&mut self, row: Row, inputs: &CameraInputs, seconds: Option<f64>) {
        let inherits = inputs.handover.as_deref().is_some_and(|(_, inherits)| *inherits);
        self.heirs.extend((inherits && inputs.has_stages).then_some(row));
        self.late.extend(seconds.filter(|_| !inputs.is_awake).map(|seconds| (row, seconds)));
    }

    /// Gives them their first updates. It comes before that of the whole table, and [`rejoin`](Self::rejoin) after.
    #[inline]
    pub fn update(
        &mut self,
        (pipeline, alone): (&mut Pipeline, &mut Alone),
        table: &mut PoseTable,
        types: &mut Registry,
        around: &Surroundings,
    ) {
        if !(self.heirs.is_empty() && self.late.is_empty()) {
            self.start((pipeline, alone), table, types, around);
        }
    }

    #[cold]
    fn start(
        &mut self,
        (pipeline, alone): (&mut Pipeline, &mut Alone),
        table: &mut PoseTable,
        types: &mut Registry,
        around: &Surroundings,
    ) {
        let mut update_alone = |row: Row, table: &mut PoseTable, dt, inputs| {
            let camera = &table.inputs[row as usize];
            pipeline.add(
                camera,
                Update { row, flags: if camera.is_awake { 0 } else { abi::JOB_WAKING }, turn: 0.0 },
            );
            alone.run(pipeline, table, types, &around.lasting(dt, inputs));
        };
        for row in self.heirs.drain(..) {
            allow_for_stages(row, table, |table| update_alone(row, table, 0.0, &[]));
        }
        for (row, seconds) in self.late.drain(..) {
            update_alone(row, table, seconds, around.scene.inputs);
            self.done.push((row, table.inputs[row as usize].instance.take()));
        }
    }

    #[inline]
    pub fn rejoin(&mut self, table: &mut PoseTable) {
        while let Some((row, instance)) = self.done.pop() {
            table.inputs[row as usize].instance = instance;
        }
    }
}

/// Turns the view that a row is handed, so that the camera faces as the real one does once its stages have run.
/// Nothing says what a stage will do, so it finds out by trials in which no time passes.
fn allow_for_stages(row: Row, table: &mut PoseTable, mut update: impl FnMut(&mut PoseTable)) {
    let inputs = &table.inputs[row as usize];
    let (Some(&(view, _)), was_awake) = (inputs.handover.as_deref(), inputs.is_awake) else { return };
    let hand_over = |table: &mut PoseTable, rotation| {
        let inputs = &mut table.inputs[row as usize];
        **inputs.handover.get_or_insert_with(|| Box::new((view, true))) =
            (camkit_api::Pose { rotation, ..view }, true);
        inputs.is_awake = was_awake;
    };
    let angles = |rotation: DQuat, axes: DQuat| {
        let rotation = if axes == DQuat::IDENTITY { rotation } else { axes.inverse() * rotation };
        DVec2::new(angle::bearing_of(rotation), angle::pitch_of(rotation))
    };
    let (mut tried, mut best): (_, (DQuat, _)) = (view.rotation, (view.rotation, f64::INFINITY));
    for _ in 0..MAX_TRIALS {
        hand_over(table, tried);
        update(table);
        let Some(shot) = table.shot(row) else { break };
        let miss =
            (angles(view.rotation, shot.axes) - angles(shot.stable.rotation, shot.axes)).map(angle::wrap);
        // It comes no nearer if the camera is at a limit, or does not inherit at all.
        if miss.length() > best.1 - CLOSE_ENOUGH {
            break;
        }
        best = (tried, miss.length());
        let next = angles(tried, shot.axes) + miss;
        tried = shot.axes * angle::rotation(next.x, next.y.clamp(-90.0, 90.0));
    }
    hand_over(table, best.0);
}
