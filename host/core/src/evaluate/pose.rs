//! The host's own pose. Kits see a frozen one, so this is free to grow.

use crate::base::Columns;
use crate::config::Lens;
use glam::{DQuat, DVec3};
use std::sync::LazyLock;

/// Each field means what its namesake does in [`camkit_api::Pose`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: DVec3,
    pub rotation: DQuat,
    pub lens: Lens,
    pub clearance: Option<f64>,
    pub heading: Option<f64>,
    pub subject: Option<DVec3>,
    pub pivot: Option<DVec3>,
    pub looks_at_subject: bool,
    pub has_focus: bool,
}

impl Pose {
    /// The point that the camera hangs from: its pivot, or else its subject.
    pub fn pivot(&self) -> Option<DVec3> {
        self.pivot.or(self.subject)
    }

    /// The rotation with the lens's roll in it.
    #[inline]
    pub fn rolled(&self) -> DQuat {
        if self.lens.roll == 0.0 {
            self.rotation
        } else {
            self.rotation * DQuat::from_rotation_z(-self.lens.roll.to_radians())
        }
    }
}

/// A pose before noise, for gameplay, and after it, for drawing, with its columns.
#[derive(Clone, Debug, Default)]
pub struct Shot {
    pub stable: Pose,
    pub columns: Columns,
    is_shaken: bool,
    /// Few shots have noise, so it is kept out of the way. Its memory stays for the next time.
    shaken: Option<Box<Pose>>,
}

/// What a view shows until a camera gives it a pose.
pub static ORIGIN: LazyLock<Shot> = LazyLock::new(|| {
    let lens = Lens::default().with(camkit_api::Lens::STANDARD);
    Shot { stable: Pose { lens, ..Pose::default() }, ..Shot::default() }
});

impl Shot {
    #[inline]
    pub fn shaken(&self) -> Option<&Pose> {
        self.shaken.as_deref().filter(|_| self.is_shaken)
    }

    #[inline]
    pub fn drawn(&self) -> &Pose {
        self.shaken().unwrap_or(&self.stable)
    }

    /// The stable pose, and any shaken one.
    pub fn poses_mut(&mut self) -> (&mut Pose, Option<&mut Pose>) {
        (&mut self.stable, self.shaken.as_deref_mut().filter(|_| self.is_shaken))
    }

    #[inline]
    pub fn set_shaken(&mut self, pose: Option<&Pose>) {
        self.is_shaken = pose.is_some();
        pose.into_iter().for_each(|pose| *self.shake() = *pose);
    }

    /// Makes it shaken, and returns that pose for the caller to fill in.
    pub fn shake(&mut self) -> &mut Pose {
        self.is_shaken = true;
        self.shaken.get_or_insert_default()
    }

    /// Like `clone_from`, and keeps its memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.stable = other.stable;
        self.columns.copy_from(&other.columns);
        self.set_shaken(other.shaken());
    }

    /// Whether it neither collides, rolls nor shakes, so that a view has nothing to add.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.stable.clearance.is_none() && self.stable.lens.roll == 0.0 && !self.is_shaken
    }
}
