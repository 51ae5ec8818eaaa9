//! The game's own physics, as a callback.

use crate::frame::NONE;
use camkit::api::Contact;
use smallvec::SmallVec;
use std::ffi::{c_char, c_void};

/// A sphere to sweep between two points, which may be the same. camkit makes this struct, and it and its text last until
/// the callback returns.
#[repr(C)]
pub struct Cast {
    /// Its `sizeof` in this library.
    pub size: u32,
    /// Where its centre starts.
    pub from: [f64; 3],
    /// Where its centre ends, if nothing is in the way.
    pub to: [f64; 3],
    /// At 0, it is a ray.
    pub radius: f64,
    /// The channel that it is made for, or `CAMKIT_HOST_NONE`.
    pub channel: u32,
    /// How many `layers` there are. With none, anything stops it.
    pub layer_count: u32,
    /// The names of the only layers that stop it.
    pub layers: *const *const c_char,
    /// The camera that it is made for, such as "ch0/follow". A mover's or an arbiter's has none.
    pub camera: *const c_char,
    /// What that camera follows, or that mover moves. Let the cast through its body.
    pub target: *const c_char,
}

/// Where a cast stopped. camkit makes this struct, so a callback leaves its `size` alone.
#[repr(C)]
pub struct Hit {
    /// Its `sizeof` in this library.
    pub size: u32,
    /// How far the sphere's centre travelled. It is 0 if the sphere started inside something.
    pub distance: f64,
    /// The normal of the surface, which from inside is the way out.
    pub normal: [f64; 3],
    /// Set it to give an `id`.
    pub has_id: u32,
    /// The game's own number for what was met, which kits can read.
    pub id: u64,
}

/// If something is in the sphere's way, it fills in `hit` and returns true. It must return: it may not throw or `longjmp`.
pub type Physics =
    Option<unsafe extern "C" fn(context: *mut c_void, cast: *const Cast, hit: *mut Hit) -> bool>;

pub struct Callback {
    pub physics: Physics,
    pub context: *mut c_void,
}

impl camkit::Physics for Callback {
    fn cast(&self, cast: &camkit::Cast) -> Option<camkit::Hit> {
        self.contact(cast).map(|contact| contact.hit)
    }

    fn contact(&self, cast: &camkit::Cast) -> Option<Contact> {
        let physics = self.physics?;
        let [camera, target] = [&cast.camera, &cast.target].map(|name| name.as_deref().unwrap_or_default());
        // The names get their NULs on the stack, so that a step allocates nothing.
        let (mut text, mut starts) = (SmallVec::<[u8; 2048]>::new(), SmallVec::<[usize; 32]>::new());
        for name in [camera, target].into_iter().chain(cast.layers.iter()) {
            starts.push(text.len());
            text.extend_from_slice(name.as_bytes());
            text.push(0);
        }
        let names: SmallVec<[*const c_char; 32]> =
            starts.iter().map(|start| text[*start..].as_ptr().cast()).collect();
        let (camera, target, layers) = (names[0], names[1], &names[2..]);

        let cast = Cast {
            size: size_of::<Cast>() as u32,
            from: cast.from,
            to: cast.to,
            radius: cast.radius,
            channel: cast.channel.unwrap_or(NONE),
            layer_count: layers.len() as u32,
            layers: layers.as_ptr(),
            camera,
            target,
        };
        let mut hit =
            Hit { size: size_of::<Hit>() as u32, distance: 0.0, normal: [0.0; 3], has_id: 0, id: 0 };
        // SAFETY: the game gave this function and its context for this step, and each pointer outlives the call.
        let struck = unsafe { physics(self.context, &cast, &mut hit) };
        let found = camkit::Hit { distance: hit.distance, normal: hit.normal };
        struck.then(|| if hit.has_id != 0 { Contact::new(found, hit.id) } else { found.into() })
    }
}
