//! Refuses a report for which there is no memory. Each figure is in bytes, and somewhat above what was measured.

use super::manager::Manager;
use crate::base::{Result, check_memory};

const PER_CAMERA: usize = 15_000;
const PER_STAGE: usize = 5000;
const PER_BYTE_OF_PROPS: usize = 100;
/// For a view, or for a channel with its rig's root and core.
const PER_VIEW: usize = 12_000;
const PER_TARGET: usize = 6500;
const PER_MEMBER: usize = 1400;
/// For a shape in the world, or a slice of a track.
const PER_SHAPE: usize = 4000;

impl Manager {
    /// Says whether there is memory for a [dump](Self::dump).
    #[doc(hidden)]
    pub fn check_room_to_dump(&self) -> Result<()> {
        let views = self.rigs.channels().ids().len() + self.rigs.level_cores().len();
        let channels = (0..self.rigs.config().channel_count()).map(|id| self.size_of_explanation(id));
        let size = self.size_of_report(views, self.rigs.totals()[0] as usize) + channels.sum::<usize>();
        check_memory(size, "a dump")
    }

    pub(super) fn check_room_to_describe_scene(&self) -> Result<()> {
        let views = self.output.frame().views.len();
        check_memory(self.size_of_report(views, views), "describing the scene")
    }

    pub(super) fn check_room_to_describe_world(&self) -> Result<()> {
        check_memory(self.rigs.config().world.most_shapes() * PER_SHAPE, "describing the world")
    }

    /// For so many views and cameras, with every stage, target and member.
    fn size_of_report(&self, views: usize, cameras: usize) -> usize {
        let [_, stages, props] = self.rigs.totals().map(|count| count as usize);
        let (targets, members) = (self.world.targets().count(), self.world.member_count());
        let of_cameras = cameras * PER_CAMERA + stages * PER_STAGE + props * PER_BYTE_OF_PROPS;
        views * PER_VIEW + of_cameras + targets * PER_TARGET + members * PER_MEMBER
    }
}
