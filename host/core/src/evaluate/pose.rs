//! The host's own pose. Kits see a frozen one, so this is free to grow.

use crate::base::{Columns, saved_columns};
use crate::config::Lens;
use camkit_api::{Bounds, angle};
use glam::{DQuat, DVec3, FloatExt};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Each field means what its namesake does in [`camkit_api::Pose`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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

    /// Moves each of its points, and turns it.
    pub fn carry(&mut self, moved: impl Fn(DVec3) -> DVec3, turn: DQuat) {
        (self.position, self.rotation) = (moved(self.position), turn * self.rotation);
        (self.subject, self.pivot) = (self.subject.map(&moved), self.pivot.map(&moved));
    }

    /// Metres to the plane that is sharp: the lens's own, or else the subject's.
    #[inline]
    pub fn focus_distance(&self) -> Option<f64> {
        if self.lens.focus_distance > 0.0 {
            return Some(self.lens.focus_distance);
        }
        let [x, y, z, w] = self.rotation.to_array();
        let backward = DVec3::new(2.0 * (x * z + w * y), 2.0 * (y * z - w * x), 1.0 - 2.0 * (x * x + y * y));
        let distance = (self.position - self.subject?).dot(backward);
        Some(if distance > self.lens.near { distance } else { self.lens.near })
    }

    /// Takes a share of the shake out of a pose that was `stable` before it.
    pub fn calm(&mut self, stable: &Self, share: f64) {
        self.position = stable.position + (self.position - stable.position) * (1.0 - share);
        self.rotation = self.rotation.slerp(stable.rotation, share).normalize();
        let lens = &mut self.lens;
        lens.fov = lens.fov.lerp(stable.lens.fov, share);
        lens.ortho_half_height = lens.ortho_half_height.lerp(stable.lens.ortho_half_height, share);
        lens.roll = lens.roll.lerp(stable.lens.roll, share);
    }
}

/// A pose before noise, for gameplay, and after it, for drawing, with its columns and bounds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shot {
    pub stable: Pose,
    #[serde(with = "saved_columns")]
    pub columns: Columns,
    /// At most one of each kind, in the order of the kinds. They lie along `axes`, and are counted along them too.
    pub bounds: Vec<Bounds>,
    /// The turn from the world's axes to those that its camera works in. Its heading is a yaw about their Y.
    pub axes: DQuat,
    /// Above 0, an orthographic view of it is put on whole pixels.
    pub pixels_per_metre: f64,
    shaken: Shaken,
}

/// The pose after noise. Few shots have one, so it is kept out of the way. Its memory stays for the next time.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Option<Box<Pose>>")]
struct Shaken {
    is_set: bool,
    pose: Option<Box<Pose>>,
}

impl From<Option<Box<Pose>>> for Shaken {
    fn from(pose: Option<Box<Pose>>) -> Self {
        Self { is_set: pose.is_some(), pose }
    }
}

impl Serialize for Shaken {
    fn serialize<S: serde::Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        self.pose.as_ref().filter(|_| self.is_set).serialize(writer)
    }
}

/// What a view shows until a camera gives it a pose.
pub static ORIGIN: LazyLock<Shot> = LazyLock::new(|| {
    let lens = Lens::default().with(camkit_api::Lens::STANDARD);
    Shot { stable: Pose { lens, ..Pose::default() }, ..Shot::default() }
});

impl Shot {
    #[inline]
    pub fn shaken(&self) -> Option<&Pose> {
        self.shaken.pose.as_deref().filter(|_| self.shaken.is_set)
    }

    #[inline]
    pub fn drawn(&self) -> &Pose {
        self.shaken().unwrap_or(&self.stable)
    }

    /// The yaw, about the world's Y, that the player means by forward.
    #[inline(always)]
    pub fn heading(&self) -> f64 {
        match self.stable.heading {
            Some(heading) if self.axes == DQuat::IDENTITY => angle::wrap(heading),
            _ => self.bearing(),
        }
    }

    #[inline(never)]
    fn bearing(&self) -> f64 {
        let turned = |heading| self.axes * angle::rotation(heading, 0.0);
        angle::bearing_of(self.stable.heading.map_or(self.stable.rotation, turned))
    }

    /// The stable pose, and any shaken one.
    pub fn poses_mut(&mut self) -> (&mut Pose, Option<&mut Pose>) {
        (&mut self.stable, self.shaken.pose.as_deref_mut().filter(|_| self.shaken.is_set))
    }

    #[inline]
    pub fn set_shaken(&mut self, pose: Option<&Pose>) {
        self.shaken.is_set = pose.is_some();
        pose.into_iter().for_each(|pose| *self.shake() = *pose);
    }

    /// Makes it shaken, and returns that pose for the caller to fill in.
    pub fn shake(&mut self) -> &mut Pose {
        self.shaken.is_set = true;
        self.shaken.pose.get_or_insert_default()
    }

    /// Moves the eye, with its shake.
    pub fn shift(&mut self, by: DVec3) {
        let (stable, shaken) = self.poses_mut();
        [Some(stable), shaken].into_iter().flatten().for_each(|pose| pose.position += by);
    }

    /// Turns its poses about the world's origin.
    pub fn turn(&mut self, turn: DQuat) {
        if turn != DQuat::IDENTITY {
            let (stable, shaken) = self.poses_mut();
            [Some(stable), shaken]
                .into_iter()
                .flatten()
                .for_each(|pose| pose.carry(|point| turn * point, turn));
        }
    }

    /// Like `clone_from`, and keeps its memory.
    pub fn copy_from(&mut self, other: &Self) {
        self.stable = other.stable;
        (self.axes, self.pixels_per_metre) = (other.axes, other.pixels_per_metre);
        self.columns.copy_from(&other.columns);
        self.bounds.clone_from(&other.bounds);
        self.set_shaken(other.shaken());
    }

    /// Whether it neither collides, rolls, shakes, snaps nor is confined, so that a view has nothing to add.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.stable.clearance.is_none()
            && self.stable.lens.roll == 0.0
            && !self.shaken.is_set
            && self.bounds.is_empty()
            && self.pixels_per_metre == 0.0
    }
}
