//! What every layer speaks in: errors, events, names and JSON. It knows nothing of cameras.

mod checks;
mod error;
mod event;
pub mod json;
pub mod names;

pub use checks::{NUMBER_LIMIT, check_count, check_numbers, check_place, check_share};
pub(crate) use error::ensure;
pub use error::{At, Error, ErrorKind, Key, Result, excerpt, suggest};
pub use event::Event;
pub use names::Name;
