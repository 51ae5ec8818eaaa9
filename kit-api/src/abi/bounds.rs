//! The host's extension for bounds, which it keeps a pose within.

use crate::Bounds;
use std::ffi::{CStr, c_void};

/// The host's extension that holds a [`BoundsTable`]. A 1.0 host does not offer it.
pub const BOUNDS: &CStr = c"bounds/1";

/// Asks the host to keep a pose within bounds, through later stages, blends, shake and reduced motion.
///
/// A camera or stage sets its bounds afresh in each update, one of each kind. Its region replaces an earlier
/// stage's. Bounds that the pose is outside when it is returned are moved as far as they must be to hold it.
#[repr(C)]
pub struct BoundsTable {
    /// Takes the host table's `context`, and the index of a job in this update's `jobs`. A job that is out of range, an
    /// unknown kind, a negative size or a number that is not finite fails the update.
    pub set: unsafe extern "C" fn(context: *mut c_void, job: usize, bounds: *const Bounds),
}
