//! The host's extension for columns: named numbers that travel with a pose.

use std::ffi::{CStr, c_char, c_void};

/// The host's extension that holds a [`ColumnTable`]. A 1.0 host does not offer it.
pub const COLUMNS: &CStr = c"columns/1";

/// The column in which an arbiter may say how many seconds before the step's end its choice fell due.
pub const BACKDATE: &str = "backdate";

/// The column in which a stage asks for an orthographic view to be put on whole pixels. It reaches no game.
pub const PIXELS_PER_METRE: &str = "pixels_per_metre";

/// Reads and sets columns: named numbers that travel with a pose. Each function takes the host table's `context`, and
/// the index of a job in this update's `jobs`.
///
/// A camera or stage sets a column afresh in each update, and later stages of that camera may read and replace it. The
/// host blends it, counting it as 0 in a camera that lacks it, and hands it to the game in the view's `outputs`. The
/// columns of a mover are ignored, and of an arbiter all but `backdate`: the seconds before the step's end at which its
/// choice fell due.
///
/// A name has from 1 to 63 bytes, a value is from -1e12 to 1e12, and a pose has at most 64 columns. A `set` that breaks
/// one of those rules, or whose job is out of range, fails the update. A `get` with such a name or job reads as none.
#[repr(C)]
pub struct ColumnTable {
    /// Returns 1 and fills `value` if the job's pose has that column.
    pub get:
        unsafe extern "C" fn(context: *mut c_void, job: usize, name: *const c_char, value: *mut f64) -> u32,
    /// Gives the job's pose that column, or replaces its value.
    pub set: unsafe extern "C" fn(context: *mut c_void, job: usize, name: *const c_char, value: f64),
}
