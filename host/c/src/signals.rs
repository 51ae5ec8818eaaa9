//! What a game tells its cameras about its players and its screen.

use crate::frame::NONE;
use crate::handles::{Handle, with_game};
use crate::pointers::{In, Text, TextList, growing};
use crate::status::Status;
use camkit::InputChange;

/// All of one player's input. `look` and `zoom` add up until a step uses them, and the rest holds.
#[repr(C)]
pub struct Input {
    /// Its `sizeof`.
    pub size: u32,
    /// The names of the buttons that are down. The list ends with a null pointer.
    pub buttons: TextList,
    /// The movement stick: right and forward, each from -1 to 1.
    pub movement: [f64; 2],
    /// The look stick: right and up, in degrees a second.
    pub look_rate: [f64; 2],
    /// Mouse movement: right and up, in degrees.
    pub look: [f64; 2],
    /// Notches of the wheel. Positive is closer.
    pub zoom: f64,
}
growing!(Input.zoom: f64);

/// A blow, such as a blast or a landing.
#[repr(C)]
pub struct Impulse {
    /// Its `sizeof`.
    pub size: u32,
    /// If set, it spreads from `position`, so that further cameras feel it later and less.
    pub has_position: u32,
    /// If set, only the cameras of `channel` feel it.
    pub has_channel: u32,
    /// See `has_channel`.
    pub channel: u32,
    /// Its kind, for stages that answer to some kinds alone.
    pub tag: Text,
    /// See `has_position`.
    pub position: [f64; 3],
    /// The way that it first pushes a camera, in world axes. All zeros is down.
    pub direction: [f64; 3],
    /// Multiplies the shake, so 1 is the usual blow and 0 is none.
    pub strength: f64,
}
growing!(Impulse.strength: f64);

/// Sets a channel's input. Its cameras read it, and so does the mover of its target.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_input(host: Handle, channel: u32, input: In<Input>) -> Status {
    with_game(host, |game| {
        let Input { buttons, movement, look_rate, look, zoom, .. } = input.required("input")?;
        let change = InputChange::default()
            .buttons(buttons.read("buttons")?)
            .movement(movement[0], movement[1])
            .look_rate(look_rate[0], look_rate[1])
            .look(look[0], look[1])
            .zoom(zoom);
        Ok(game.host.set_input(channel, &change)?)
    })
}

/// Says what a channel's player is doing, such as "swimming", for arbiters and cameras to read.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_state(host: Handle, channel: u32, state: Text) -> Status {
    with_game(host, |game| Ok(game.host.set_state(channel, state.required("state")?)?))
}

/// Sets one of the config's `[values]` for a channel, or with `CAMKIT_HOST_NONE` for all.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_value(host: Handle, name: Text, value: f64, channel: u32) -> Status {
    with_game(host, |game| {
        Ok(game.host.set_value(name.required("name")?, value, Some(channel).filter(|id| *id != NONE))?)
    })
}

/// Shakes the cameras that have an `impulse` stage.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_add_impulse(host: Handle, impulse: In<Impulse>) -> Status {
    with_game(host, |game| {
        let given = impulse.required("impulse")?;
        let tag = given.tag.optional("tag")?.unwrap_or_default();
        let mut impulse = camkit::Impulse::default().strength(given.strength).tag(tag);
        if given.has_position != 0 {
            impulse = impulse.at(given.position);
        }
        if given.has_channel != 0 {
            impulse = impulse.channel(given.channel);
        }
        if given.direction != [0.0; 3] {
            impulse = impulse.direction(given.direction);
        }
        Ok(game.host.add_impulse(&impulse)?)
    })
}

/// Sets the screen's size in pixels, from which each view's aspect follows. It starts at 1920 by 1080.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_screen(host: Handle, width: f64, height: f64) -> Status {
    with_game(host, |game| Ok(game.host.set_screen(width, height)?))
}
