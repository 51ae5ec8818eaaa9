//! The game's own axes and unit of length.

use crate::handles::{Handle, with_game};
use crate::pointers::{Choice, In, Text, choices, growing};
use crate::status::{Result, Status};

/// One of a game's axes, with its sign.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum Axis {
    /// +X.
    PlusX = 1,
    /// -X.
    MinusX = 2,
    /// +Y.
    PlusY = 3,
    /// -Y.
    MinusY = 4,
    /// +Z.
    PlusZ = 5,
    /// -Z.
    MinusZ = 6,
}
choices!(Axis: PlusX, MinusX, PlusY, MinusY, PlusZ, MinusZ);

/// Three different axes, of either handedness, and a unit of length.
#[repr(C)]
pub struct Space {
    /// Its `sizeof`.
    pub size: u32,
    /// The axis that points right.
    pub right: Choice<Axis>,
    /// The axis that points up.
    pub up: Choice<Axis>,
    /// The axis that a rotation of 0, 0, 0, 1 faces.
    pub forward: Choice<Axis>,
    /// Such as 100 for centimetres.
    pub units_per_metre: f64,
}
growing!(Space.units_per_metre: f64);

/// Puts the positions, directions, rotations and lengths of calls, frames and casts in the game's own space. Call it before
/// the first step. Configs, kits, lenses and props stay in metres with Y up, except a prop that is a place in the world.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_space(host: Handle, space: In<Space>) -> Status {
    with_game(host, |game| {
        let Space { right, up, forward, units_per_metre, .. } = space.required("space")?;
        let [right, up, forward] = [axis(&right, "right")?, axis(&up, "up")?, axis(&forward, "forward")?];
        Ok(game.host.set_space(camkit::Space::new(right, up, forward, units_per_metre)?)?)
    })
}

/// The same, for the space of "unreal", "unity", "o3de", "godot", "bevy" or "camkit".
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_space_preset(host: Handle, name: Text) -> Status {
    with_game(host, |game| Ok(game.host.set_space(camkit::Space::preset(name.required("name")?)?)?))
}

fn axis(given: &Choice<Axis>, name: &str) -> Result<camkit::Axis> {
    Ok(match given.read(name)? {
        Axis::PlusX => camkit::Axis::PlusX,
        Axis::MinusX => camkit::Axis::MinusX,
        Axis::PlusY => camkit::Axis::PlusY,
        Axis::MinusY => camkit::Axis::MinusY,
        Axis::PlusZ => camkit::Axis::PlusZ,
        Axis::MinusZ => camkit::Axis::MinusZ,
    })
}
