//! Keys, the mouse and gamepads.

#[cfg_attr(not(feature = "gamepad"), path = "no_devices.rs")]
mod devices;
mod keys;
mod pads;

pub use keys::{Controls, HELP};
pub use pads::Sticks;
