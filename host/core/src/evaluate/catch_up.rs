//! Shows live cameras what calls and reloads have done, in an update in which no time passes. Without that, a jump in a
//! camera's goal would look like one step's very fast motion.

use super::pipeline::Update;
use super::table::{CameraInputs, PoseTable, Row};
use crate::base::Marks;
use crate::rigs::{CatchUp, Rigs};
use crate::types::Registry;
use crate::world::{Jump, Targets};
use camkit_api::abi;

/// Marks the rows that the changes concern.
pub fn mark_concerned(rows: &mut Marks, table: &PoseTable, rigs: &Rigs, targets: &Targets) {
    let changes = rigs.camera_changes();
    rows.extend(changes.cameras.keys().filter_map(|camera| table.row_of(*camera)));
    if changes.has_new_code || targets.any_warped() {
        rows.extend(table.rows());
    } else if targets.any_jumped() || !(changes.retargeted.is_empty() && changes.reframed.is_empty()) {
        let has_jumped = |target| targets.jump(target).is_some() || targets.is_new(target);
        let is_concerned = |inputs: &CameraInputs| {
            changes.retargeted.has(inputs.channel)
                || changes.reframed.has(inputs.channel)
                || inputs.is_alone
                || inputs.target.is_some_and(has_jumped)
        };
        rows.extend(table.rows().filter(|row| is_concerned(&table.inputs[*row as usize])));
    }
}

/// Reads a row's camera again, and says how it must be shown what has happened since its last update.
pub fn review(
    row: Row,
    table: &mut PoseTable,
    any_warped: bool,
    rigs: &Rigs,
    types: &Registry,
    targets: &Targets,
) -> Option<Update> {
    let (live, followed) = (&table.cameras[row as usize], table.inputs[row as usize].target);
    let asked = rigs.camera_changes().cameras.get(&live.instance).copied().unwrap_or_default();
    let camera = rigs.camera(live.id).filter(|camera| camera.instance == live.instance);
    table.read(row, camera, rigs, types);

    let inputs = &mut table.inputs[row as usize];
    let how = asked.max(match (followed, inputs.target) {
        (Some(was), Some(now)) if was != now => CatchUp::Glide,
        (was, Some(now)) if targets.is_new(now) || (was.is_none() && targets.exists(now)) => CatchUp::Settle,
        _ => CatchUp::Read,
    });
    inputs.is_awake &= how != CatchUp::Settle;
    let glide = Some(Update { row, ..Update::default() });
    let warp = |turn| Some(Update { row, flags: abi::JOB_WARP, turn });
    match (inputs.target.and_then(|target| targets.jump(target)), how) {
        _ if !inputs.is_awake => None,
        (Some(Jump::Warp(turn)), _) => warp(turn),
        (_, CatchUp::KeepLag) => warp(0.0),
        (Some(Jump::Shift), _) | (_, CatchUp::Glide) => glide,
        // Its carrier may have jumped.
        _ if inputs.is_alone && !any_warped => glide,
        (_, CatchUp::Repeat) if targets.any_jumped() => glide,
        // A camera can watch any target, so every camera hears of every warp.
        _ => warp(0.0).filter(|_| any_warped),
    }
}
