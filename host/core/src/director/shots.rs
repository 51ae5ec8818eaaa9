//! The little that the director asks about poses, which a later layer holds.

use crate::rigs::{Camera, EntityId};
use camkit_api::Pose;

pub trait Shots {
    /// Whether a core's view has had a pose, to blend from.
    fn has_shown(&self, core: EntityId) -> bool;
    /// The aspect that a camera frames for, while it is live.
    fn aspect(&self, camera: &Camera) -> Option<f64>;
    /// A live camera's latest pose before noise, as kits see one.
    fn pose(&self, camera: &Camera) -> Option<Pose>;
}
