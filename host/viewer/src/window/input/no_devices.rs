//! Stands for the gamepads, in a build that has none.

use super::pads::Pads;

pub enum Devices {}

impl Devices {
    pub fn open() -> Result<Self, String> {
        Err("This build has no gamepads. Install libudev's headers, and build it with `--features gamepad`."
            .to_owned())
    }

    pub fn poll(&mut self, _: &mut Pads) {
        match *self {}
    }
}
