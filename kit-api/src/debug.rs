//! What a type draws to show its workings.

use glam::DVec3;

/// A line in the world. One whose ends are the same is a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DebugLine {
    /// One end.
    pub from: DVec3,
    /// The other.
    pub to: DVec3,
    /// As `0xRRGGBB`, in sRGB.
    pub color: u32,
}

impl DebugLine {
    /// A line between two points.
    pub fn new(from: DVec3, to: DVec3, color: u32) -> Self {
        Self { from, to, color }
    }
}
