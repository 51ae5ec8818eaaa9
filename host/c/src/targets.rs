//! Moving targets.

use crate::handles::{Handle, with_game};
use crate::pointers::{In, Text, growing};
use crate::status::Status;
use camkit::{Host, OnTrack};

/// A place in the world.
#[repr(C)]
pub struct Transform {
    /// Its `sizeof`.
    pub size: u32,
    /// A track for the target to ride from now on. Its track position follows by projection.
    pub track: Text,
    /// Metres.
    pub position: [f64; 3],
    /// A quaternion, as x, y, z, w. All zeros leaves the rotation as it was.
    pub rotation: [f64; 4],
}
growing!(Transform.rotation: [f64; 4]);

/// A place on a track.
#[repr(C)]
pub struct TrackPosition {
    /// Its `sizeof`.
    pub size: u32,
    /// The track's name.
    pub track: Text,
    /// Metres along its centreline.
    pub along: f64,
    /// Metres to the right of that.
    pub across: f64,
    /// Metres off the surface.
    pub above: f64,
}
growing!(TrackPosition.above: f64);

/// Creates a target, or moves it evenly over the next step in which time passes.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_target(host: Handle, name: Text, transform: In<Transform>) -> Status {
    place(host, name, transform, |host, name, to| host.set_target(name, to))
}

/// Teleports a target. The cameras that follow it go along with their lag, and it crosses no trigger.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_warp_target(host: Handle, name: Text, transform: In<Transform>) -> Status {
    place(host, name, transform, |host, name, to| host.warp_target(name, to))
}

/// Creates a target, or gives it its place at one of the game's fixed ticks. Steps then show it between its last two
/// samples.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_add_target_sample(
    host: Handle,
    name: Text,
    transform: In<Transform>,
) -> Status {
    place(host, name, transform, |host, name, at| host.add_target_sample(name, at))
}

/// Says how far the game is from its last fixed tick to its next, from 0 to 1. Give the fraction that it draws with.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_sample_fraction(host: Handle, fraction: f64) -> Status {
    with_game(host, |game| Ok(game.host.set_sample_fraction(fraction)?))
}

/// Like `camkit_host_set_target`, to a place on a track.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_track_position(
    host: Handle,
    name: Text,
    place: In<TrackPosition>,
) -> Status {
    seat(host, name, place, |host, name, to| host.set_track_position(name, to))
}

/// Like `camkit_host_warp_target`, to a place on a track.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_warp_target_on_track(
    host: Handle,
    name: Text,
    place: In<TrackPosition>,
) -> Status {
    seat(host, name, place, |host, name, to| host.warp_target_on_track(name, to))
}

/// Removes a target or a group. Its cameras hold their pose until it is back.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_remove_target(host: Handle, name: Text) -> Status {
    with_game(host, |game| Ok(game.host.remove_target(name.required("name")?)?))
}

fn place(
    host: Handle,
    name: Text,
    transform: In<Transform>,
    call: fn(&mut Host, &str, camkit::Transform) -> camkit::Result<()>,
) -> Status {
    with_game(host, |game| {
        let Transform { position, rotation, track, .. } = transform.required("transform")?;
        let mut to = camkit::Transform::at(position);
        (to.rotation, to.track) = ((rotation != [0.0; 4]).then_some(rotation), track.optional_name("track")?);
        Ok(call(&mut game.host, name.required("name")?, to)?)
    })
}

fn seat(
    host: Handle,
    name: Text,
    place: In<TrackPosition>,
    call: fn(&mut Host, &str, &OnTrack) -> camkit::Result<()>,
) -> Status {
    with_game(host, |game| {
        let TrackPosition { track, along, across, above, .. } = place.required("place")?;
        let to = OnTrack::new(track.required("track")?, [along, across, above]);
        Ok(call(&mut game.host, name.required("name")?, &to)?)
    })
}
