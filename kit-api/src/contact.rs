//! What a cast met.

use crate::{Hit, TargetRef};

/// A [`Hit`], with what is known of the thing that was met.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Contact {
    /// Where the cast stopped.
    pub hit: Hit,
    /// Whatever the game knows that body by, if it gave an id. The config's colliders have none.
    pub id: Option<u64>,
    /// The target that it moves with, if it is a collider of the config's that has one.
    pub carrier: Option<TargetRef>,
}

impl Contact {
    /// A hit on the body with that id.
    pub fn new(hit: Hit, id: u64) -> Self {
        Self { id: Some(id), ..hit.into() }
    }
}

impl From<Hit> for Contact {
    fn from(hit: Hit) -> Self {
        Self { hit, id: None, carrier: None }
    }
}
