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

    /// Stores a shot. Most have no noise, and this then touches half the memory that an assignment would.
    #[inline]
    pub fn store(place: &mut Option<Self>, stable: &Pose, shaken: Option<&Pose>) {
        let shot = place.get_or_insert(Self::ORIGIN);
        shot.stable = *stable;
        match shaken {
            Some(shaken) => shot.shaken = Some(*shaken),
            None => shot.shaken = None,
        }
    }
}
