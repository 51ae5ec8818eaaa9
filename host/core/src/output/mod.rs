//! What a game draws. It only copies from earlier layers.

mod frame;
mod matrices;
mod saved;
mod writer;

pub use frame::{Frame, View};
pub use matrices::Depth;
pub use saved::SavedFrame;
pub use writer::FrameWriter;

#[cfg(test)]
mod tests;
