//! What a game draws. It only copies from earlier layers.

mod frame;
mod writer;

pub use frame::{Depth, Frame, View};
pub use writer::FrameWriter;

#[cfg(test)]
mod tests;
