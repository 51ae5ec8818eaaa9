//! The limits on what channels multiply. They count as if every channel were playing, so that no join has to be refused.

use super::camera::CameraDef;
use super::limits::MAX_CAMERAS;
use crate::base::{Result, ensure};
use std::ops::{Add, Sub};

const LIMITS: [(u64, &str); 3] =
    [(MAX_CAMERAS, "cameras"), (2_000_000, "stages"), (64_000_000, "bytes of props")];

/// How much of each of the [`LIMITS`] some cameras take: once, and again for each channel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraCounts([[u64; 3]; 2]);

impl CameraCounts {
    pub(crate) fn of_camera(camera: &CameraDef) -> Self {
        let props = camera.stages.iter().flat_map(|stage| &*stage.props).chain(&*camera.props);
        let props =
            props.chain(camera.lens.iter().chain(&*camera.outputs).filter(|(_, value)| value.is_object()));
        let bytes: usize = props.map(|(_, value)| value.to_string().len()).sum();
        let own = [1, camera.stages.len() as u64, bytes as u64];
        // A shared camera exists once, but is a candidate in every channel.
        Self([own, if camera.clone_per_channel { own } else { [camera.all_channels_share.into(), 0, 0] }])
    }

    /// The part that stays the same for as long as its cameras last.
    pub(crate) fn without_props(self) -> Self {
        Self(self.0.map(|[cameras, stages, _]| [cameras, stages, 0]))
    }

    /// The cameras, stages and bytes of props, with every channel playing.
    pub(crate) fn totals(self, channels: u32) -> [u64; 3] {
        let Self([once, per_channel]) = self;
        [0, 1, 2].map(|index| once[index] + per_channel[index] * u64::from(channels))
    }

    pub(crate) fn check(self, channels: u32) -> Result<()> {
        LIMITS.iter().zip(self.totals(channels)).try_for_each(|((most, what), total)| {
            ensure!(
                total <= *most,
                Limit,
                "a game is limited to {most} {what}, and with every channel playing this would make {total}"
            )
        })
    }

    fn combine(self, other: Self, by: fn(u64, u64) -> u64) -> Self {
        Self([0, 1].map(|row| [0, 1, 2].map(|index| by(self.0[row][index], other.0[row][index]))))
    }
}

impl Add for CameraCounts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, u64::add)
    }
}

impl Sub for CameraCounts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, u64::sub)
    }
}
