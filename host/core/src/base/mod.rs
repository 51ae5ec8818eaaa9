//! What every layer speaks in: errors, events, names, JSON, columns and marks. It knows nothing of cameras.

mod checks;
mod columns;
mod error;
mod event;
pub mod json;
mod marks;
pub mod names;
mod text;

pub use checks::{NUMBER_LIMIT, check_count, check_numbers, check_place, check_range, check_share};
pub use columns::Columns;
pub(crate) use error::ensure;
pub use error::{At, Error, ErrorKind, Key, Result, excerpt, suggest};
pub use event::Event;
pub use marks::Marks;
pub use names::Name;
pub use text::{in_lines, one_line};
