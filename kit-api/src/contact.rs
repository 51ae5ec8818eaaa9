//! What a cast met.

use crate::Hit;

/// A [`Hit`], with the game's own id for what was met.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Contact {
    /// Where the cast stopped.
    pub hit: Hit,
    /// Whatever the game knows that body by, if it gave an id. The config's colliders have none.
    pub id: Option<u64>,
}

impl Contact {
    /// A hit on the body with that id.
    pub fn new(hit: Hit, id: u64) -> Self {
        Self { hit, id: Some(id) }
    }
}

impl From<Hit> for Contact {
    fn from(hit: Hit) -> Self {
        Self { hit, id: None }
    }
}
