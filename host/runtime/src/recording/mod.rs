//! Recordings: all that reached the manager, in order, as JSON Lines. `docs/recordings.md` has the format.
//!
//! The manager's journal notes each call. Configs, kits and steps are noted there too, which keeps them in order.

mod casts;
mod checksum;
mod format;
mod reader;
mod recorder;
mod replay;

pub use casts::Casts;
pub use format::{Load, RecordedKit};
pub use recorder::{Recorder, announce, note_load};
pub use replay::Replay;
