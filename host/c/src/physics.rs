//! The game's own physics, as a callback.

use std::ffi::c_void;

/// A sphere to sweep between two points, which may be the same. camkit makes this struct.
#[repr(C)]
pub struct Cast {
    /// Its `sizeof` in this library.
    pub size: u32,
    /// Where its centre starts.
    pub from: [f64; 3],
    /// Where its centre ends, if nothing is in the way.
    pub to: [f64; 3],
    /// Metres. At 0, it is a ray.
    pub radius: f64,
}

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

/// If something is in the sphere's way, it fills in `hit` and returns true. Leave the cameras' own targets out.
/// It must return: it may not throw or `longjmp`.
pub type Physics =
    Option<unsafe extern "C" fn(context: *mut c_void, cast: *const Cast, hit: *mut Hit) -> bool>;

pub struct Callback {
    pub physics: Physics,
    pub context: *mut c_void,
}

impl camkit::Physics for Callback {
    fn cast(&self, &camkit::Cast { from, to, radius, .. }: &camkit::Cast) -> Option<camkit::Hit> {
        let cast = Cast { size: size_of::<Cast>() as u32, from, to, radius };
        let mut hit = Hit { size: size_of::<Hit>() as u32, distance: 0.0, normal: [0.0; 3] };
        // SAFETY: the game gave this function and its context for this step, and each pointer outlives the call.
        let struck = unsafe { self.physics?(self.context, &cast, &mut hit) };
        struck.then_some(camkit::Hit { distance: hit.distance, normal: hit.normal })
    }
}
