//! Recordings: all that reached the manager, in order, as JSON Lines. `docs/recordings.md` has the format.
//!
//! The manager's journal notes each call. Configs, kits and steps are noted there too, which keeps them in order.

mod casts;
mod fingerprint;
mod format;
mod reader;
mod recorder;
mod replay;

pub use casts::Casts;
pub use format::{Load, RecordedKit};
pub use recorder::{Recorder, announce, note_load};
pub use replay::Replay;

/// How far apart two builds' numbers may be, in metres, degrees or radians, and still count as the same. It is far more
/// than their maths drifts by, and less than a screen can show.
const ROUNDING: f64 = 1e-4;
