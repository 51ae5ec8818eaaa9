//! What there is to draw. It is read from the protocol's JSON, so a game in another process draws the same.

mod guides;
mod moment;
mod scenery;
mod shape;

pub use guides::{Composition, Guides};
pub use moment::{Body, Eye, Frustum, Moment, Places};
pub use scenery::{Level, Scenery, Slice, Track, Volume};
pub use shape::{Capsule, Cuboid, Shape, corners_of};
