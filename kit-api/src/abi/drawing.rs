//! The host's extension for debug lines, with which a type shows its workings.

use std::ffi::{CStr, c_void};

/// The host's extension that holds a [`DrawingTable`]. A 1.0 host does not offer it.
pub const DRAWING: &CStr = c"drawing/1";

/// Draws lines in the world, for a person to look at. They last for one step, and never change a frame. Each function
/// takes the host table's `context`.
#[repr(C)]
pub struct DrawingTable {
    /// Returns 1 if anyone looks at what is drawn. That holds for the whole update.
    pub is_drawing: unsafe extern "C" fn(context: *mut c_void) -> u32,
    /// Draws a line for the job at that index in this update's `jobs`, or a point if its ends are the same. `color` is
    /// `0xRRGGBB`, in sRGB. It does nothing while nobody looks.
    pub line: unsafe extern "C" fn(
        context: *mut c_void,
        job: usize,
        from: *const [f64; 3],
        to: *const [f64; 3],
        color: u32,
    ),
}
