//! The game's own physics, as a callback.

use std::ffi::c_void;

/// Where a cast stopped. camkit makes this struct, so a callback sets only `distance` and `normal`.
#[repr(C)]
pub struct Hit {
    /// Its `sizeof` in this library.
    pub size: u32,
    /// Metres that the sphere's centre travelled. It is 0 if the sphere started inside something.
    pub distance: f64,
    /// The normal of the surface, which from inside is the way out.
    pub normal: [f64; 3],
}

/// Sweeps a sphere between two points of three numbers each, which may be the same point. A radius of 0 is a ray.
/// If something is in the way, it fills in `hit` and returns true. Leave the cameras' own targets out.
/// It must return: it may not throw or `longjmp`.
pub type Cast = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        from: *const f64,
        to: *const f64,
        radius: f64,
        hit: *mut Hit,
    ) -> bool,
>;

pub struct Callback {
    pub cast: Cast,
    pub context: *mut c_void,
}

impl camkit::Physics for Callback {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<camkit::Hit> {
        let mut hit = Hit { size: size_of::<Hit>() as u32, distance: 0.0, normal: [0.0; 3] };
        // SAFETY: the game gave this function and its context for this step, and each pointer outlives the call.
        let struck = unsafe { self.cast?(self.context, from.as_ptr(), to.as_ptr(), radius, &mut hit) };
        struck.then_some(camkit::Hit { distance: hit.distance, normal: hit.normal })
    }
}
