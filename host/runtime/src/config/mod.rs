//! Reads a config and its includes, and merges them into one.

mod changes;
mod loaded;
mod reader;
mod reading;
mod save;
mod source;

pub use changes::changes;
pub use loaded::Loaded;
pub use reader::Root;
pub use reading::Reading;
