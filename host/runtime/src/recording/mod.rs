//! Recordings: all that reached the manager, in order, as JSON Lines. `docs/recordings.md` has the format.
//!
//! The manager hands each call to the recorder. Configs, kits and steps go there too, which keeps them in order.

mod casts;
mod fingerprint;
mod format;
mod reader;
mod recorder;
mod replay;

pub use casts::Casts;
pub use format::{Load, MAX_LINE_BYTES, RecordedKit, RecordedMesh};
pub use recorder::{Recorder, announce, note_load};
pub use replay::{Bookmark, Replay};

/// How far apart two builds' numbers may be, in metres, degrees or radians, and still count as the same. It is far more
/// than their maths drifts by, and less than a screen can show.
const ROUNDING: f64 = 1e-4;
