//! What every layer speaks in: errors, events, names, JSON, spaces, columns and marks. It knows nothing of cameras.

mod checks;
mod columns;
mod error;
mod event;
pub mod json;
mod marks;
mod memory;
pub mod names;
pub mod snapshot;
mod space;
mod suggestions;
mod text;

pub use checks::{NUMBER_LIMIT, check_count, check_numbers, check_place, check_range, check_share};
pub(crate) use columns::saved as saved_columns;
pub use columns::{Columns, MAX_COLUMNS};
pub(crate) use error::ensure;
pub use error::{At, Error, ErrorKind, Key, Result, excerpt};
pub use event::{Event, Events, MAX_EVENTS};
pub use marks::Marks;
pub use memory::{Allowance, check_memory};
pub use names::Name;
pub use space::{Axis, Space};
pub use suggestions::{suggest, suggest_from_table};
pub use text::{in_lines, one_line};
