//! Going back in time, and playing it again.

mod tape;
mod timeline;

pub use timeline::Timeline;
