//! Counts the warps that carry each view, so that tools can tell them from very fast motion.

use super::Manager;
use crate::tree::EntityId;
use camkit_api::Pose;

/// A change in a position or a quaternion that is no more than rounding.
const ROUNDING: f64 = 1e-7;

/// A core, one of the cameras in its view, and that camera's pose.
pub type Stance = (EntityId, EntityId, Pose);

impl Manager {
    /// Where the cameras in each view are, if a warp is about to be shown to them.
    pub(super) fn stances_before_warp(&self) -> Vec<Stance> {
        if !self.world.targets.any_warped() {
            return Vec::new();
        }
        let shown = self.cores.iter().flat_map(|(id, core)| core.mix.cameras().map(move |shown| (id, shown)));
        shown.filter_map(|(core, camera)| Some((core, camera, self.stable_pose(camera)?))).collect()
    }

    pub(super) fn count_warps(&mut self, mut before: Vec<Stance>) {
        before.retain(|(_, camera, was)| {
            self.stable_pose(*camera).is_some_and(|now| {
                !(now.position.abs_diff_eq(was.position, ROUNDING)
                    && now.rotation.abs_diff_eq(was.rotation, ROUNDING))
            })
        });
        before.dedup_by_key(|(core, ..)| *core);
        for (core, ..) in before {
            self.cores[core].warps += 1;
            self.cores[core].mix.note_warp();
        }
    }

    fn stable_pose(&self, camera: EntityId) -> Option<Pose> {
        Some(self.pipeline.shot(self.cameras.get(camera)?.seat())?.stable)
    }
}
