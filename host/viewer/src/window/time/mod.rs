//! Going back in time, and playing it again.

mod speeds;
mod tape;
mod timeline;

pub use timeline::{Timeline, settle_views};
