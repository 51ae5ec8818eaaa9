//! Moving targets.

use crate::handles::{Game, Handle, with_game};
use crate::pointers::{In, Slot, Text, growing};
use crate::status::{Failure, Status};
use camkit::{Host, OnTrack};

/// A place in the world.
#[repr(C)]
pub struct Transform {
    /// Its `sizeof`.
    pub size: u32,
    /// A track for the target to ride from now on. Its track position follows by projection.
    pub track: Text,
    /// In the game's space.
    pub position: [f64; 3],
    /// A quaternion, as x, y, z, w. All zeros leaves the rotation as it was.
    pub rotation: [f64; 4],
}
growing!(Transform.rotation: [f64; 4]);

/// Stands for a target of the host that gave it. It goes stale when the target is removed, even if another takes its
/// name, and 0 is never one.
pub type TargetHandle = u64;

/// A target, and where it goes.
#[repr(C)]
pub struct TargetMove {
    /// Its `sizeof`, in every item of an array.
    pub size: u32,
    /// From `camkit_host_get_target_handle`.
    pub target: TargetHandle,
    /// In the game's space.
    pub position: [f64; 3],
    /// A quaternion, as x, y, z, w. All zeros leaves the rotation as it was.
    pub rotation: [f64; 4],
}
growing!(TargetMove.rotation: [f64; 4]);

/// A place on a track.
#[repr(C)]
pub struct TrackPosition {
    /// Its `sizeof`.
    pub size: u32,
    /// The track's name.
    pub track: Text,
    /// The distance along its centreline.
    pub along: f64,
    /// The distance to the right of that.
    pub across: f64,
    /// The distance off the surface.
    pub above: f64,
}
growing!(TrackPosition.above: f64);

/// Creates a target, or moves it evenly over the next step in which time passes.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_target(host: Handle, name: Text, transform: In<Transform>) -> Status {
    place(host, name, transform, |host, name, to| host.set_target(name, to))
}

/// Gives a handle for a target that exists, and is no group. After a failure, `*target` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_target_handle(
    host: Handle,
    name: Text,
    target: Slot<TargetHandle>,
) -> Status {
    target.put(0);
    with_game(host, |game| {
        target.fill("target", game.stamp.add_to(game.host.target_handle(name.required("name")?)?.to_bits()))
    })
}

/// Like `camkit_host_set_target` for an array of `count`, with no name to look up. Each target keeps any track that it
/// rides. If one is refused, none moves. `targets` may be null if `count` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_targets(host: Handle, targets: In<TargetMove>, count: u32) -> Status {
    with_game(host, |Game { host, stamp, moves, .. }| {
        moves.clear();
        targets.for_each(
            "targets",
            count as usize,
            |TargetMove { target, position, rotation, .. }| {
                if target == 0 {
                    return Err(Failure::bad_argument(
                        "`target` is 0, which is no target's handle".to_owned(),
                    ));
                }
                let target = camkit::TargetHandle::from_bits(stamp.remove_from(target));
                moves.push((target, transform_of(position, rotation)));
                Ok(())
            },
        )?;
        Ok(host.set_targets(moves)?)
    })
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
    put_on_track(host, name, place, |host, name, to| host.set_track_position(name, to))
}

/// Like `camkit_host_warp_target`, to a place on a track.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_warp_target_on_track(
    host: Handle,
    name: Text,
    place: In<TrackPosition>,
) -> Status {
    put_on_track(host, name, place, |host, name, to| host.warp_target_on_track(name, to))
}

/// Removes a target or a group. Its cameras hold their pose until it is back.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_remove_target(host: Handle, name: Text) -> Status {
    with_game(host, |game| Ok(game.host.remove_target(name.required("name")?)?))
}

/// Makes that point the origin of later calls, frames and casts. No camera moves, and the config keeps its coordinates.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_rebase_origin(host: Handle, x: f64, y: f64, z: f64) -> Status {
    with_game(host, |game| Ok(game.host.rebase_origin([x, y, z])?))
}

fn transform_of(position: [f64; 3], rotation: [f64; 4]) -> camkit::Transform<'static> {
    let to = camkit::Transform::at(position);
    if rotation == [0.0; 4] { to } else { to.rotated(rotation) }
}

fn place(
    host: Handle,
    name: Text,
    transform: In<Transform>,
    call: fn(&mut Host, &str, camkit::Transform) -> camkit::Result<()>,
) -> Status {
    with_game(host, |game| {
        let Transform { position, rotation, track, .. } = transform.required("transform")?;
        let mut to = transform_of(position, rotation);
        to.track = track.optional_name("track")?;
        Ok(call(&mut game.host, name.required("name")?, to)?)
    })
}

fn put_on_track(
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
