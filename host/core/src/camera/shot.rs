//! A pose, and what noise has made of it.

use camkit_api::Pose;

/// A pose before noise, for gameplay, and after it, for drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub stable: Pose,
    pub shaken: Option<Pose>,
}

impl Shot {
    pub const ORIGIN: Self = Self { stable: Pose::ORIGIN, shaken: None };

    #[inline]
    pub fn drawn(&self) -> &Pose {
        self.shaken.as_ref().unwrap_or(&self.stable)
    }

    /// Whether a core can show it as it is.
    pub fn is_plain(&self) -> bool {
        is_plain(&self.stable) && self.shaken.is_none()
    }
}

/// Whether a pose neither collides nor rolls.
#[inline]
pub(super) fn is_plain(pose: &Pose) -> bool {
    pose.clearance().is_none() && pose.lens.roll == 0.0
}
