//! How much memory it takes to play. Each figure is in bytes, and somewhat above what was measured.

use super::counts::CameraCounts;
use super::root::Config;

/// For a camera, a stage, and a byte of their props.
const PER_COUNT: [usize; 3] = [1200, 500, 16];
const PER_CHANNEL: usize = 4000;
/// For a core, or an entry in a table of the world.
const PER_ENTRY: usize = 1500;
/// For a name in the world's tables, whether or not anything bears it.
pub const PER_SLOT: usize = 500;

/// What some cameras take with every channel playing.
pub fn for_cameras(counts: CameraCounts, channels: u32) -> usize {
    counts.totals(channels).into_iter().zip(PER_COUNT).map(|(count, bytes)| count as usize * bytes).sum()
}

/// What it takes to refer to these names, if they are new.
pub fn for_names<'a>(names: impl IntoIterator<Item = &'a str>) -> usize {
    names.into_iter().map(|name| PER_SLOT + 2 * name.len()).sum()
}

impl Config {
    /// What it may take on top of a running config, whose cameras it uses again.
    pub(crate) fn memory_beyond(&self, running: &Self) -> usize {
        let world = &self.world;
        let tables = [world.targets.len(), world.triggers.len(), world.groups.len(), world.zones.len()];
        let entries =
            tables.iter().sum::<usize>() + world.tugs.len() + world.colliders.len() + self.level.cores.len();
        let rigs = |config: &Self| {
            for_cameras(config.counts, config.channel_count()) + config.channels().len() * PER_CHANNEL
        };
        rigs(self).saturating_sub(rigs(running)) + entries * PER_ENTRY + for_names(world.listed_names())
    }
}
