//! The limit on cameras. They are counted as if every channel were playing, so that no join has to be refused.

use super::Config;
use crate::Result;
use crate::error::ensure;

const MAX_CAMERAS: u64 = 1_000_000;

/// How many cameras a game can come to have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Census {
    cameras: u64,
    /// How many rigs take a copy of each cloned camera.
    rigs: u64,
}

impl Census {
    pub(super) fn of(config: &Config) -> Self {
        let rigs = (0..config.channel_count()).filter_map(|id| config.rigs.get(config.rig_of(id)?));
        let in_rigs = rigs.fold(Self::default(), |sum, rig| Self {
            cameras: sum.cameras + rig.cameras.len() as u64,
            rigs: sum.rigs + 1,
        });
        let level = &config.level.cameras;
        in_rigs
            .with(level.len() as u64, level.values().filter(|camera| camera.clone_per_channel).count() as u64)
    }

    /// With so many more cameras, of which `cloned` are also copied into every rig.
    pub(crate) fn with(self, cameras: u64, cloned: u64) -> Self {
        Self { cameras: self.cameras + cameras + cloned * self.rigs, ..self }
    }

    pub(crate) fn check(self) -> Result<()> {
        ensure!(
            self.cameras <= MAX_CAMERAS,
            "a game is limited to {MAX_CAMERAS} cameras, and with every channel playing this would make {}",
            self.cameras
        )
    }
}
