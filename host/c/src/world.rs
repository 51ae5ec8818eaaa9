//! Reading targets and tracks, so that a game can draw what its config and kits define.

use crate::handles::{Game, Handle, with_game};
use crate::pointers::{Out, Text, growing};
use crate::status::{ErrorKind, Failure, Status};
use camkit::api::glam::DVec3;
use serde_json::Value;
use std::array;
use std::ffi::c_char;

/// Where a target or a group is.
#[repr(C)]
pub struct Target {
    /// Its `sizeof`.
    pub size: u32,
    /// The track that it rides, if any.
    pub track: *const c_char,
    /// In the game's space.
    pub position: [f64; 3],
    /// A quaternion, as x, y, z, w.
    pub rotation: [f64; 4],
    /// How far it goes in a second.
    pub velocity: [f64; 3],
    /// The distance along its track's centreline.
    pub along: f64,
    /// The distance to the right of that.
    pub across: f64,
    /// The distance off the surface.
    pub above: f64,
}
growing!(Target.above: f64);

/// A track's surface, as slices that are evenly spaced from its start to its end.
#[repr(C)]
pub struct Track {
    /// Its `sizeof`.
    pub size: u32,
    /// How many slices there are.
    pub slice_count: u32,
    /// Six numbers for each slice: the point on its left edge, and then the point on its right. They last until this
    /// host's next `camkit_host_get_track`.
    pub edges: *const f64,
    /// The distance along its centreline.
    pub length: f64,
}
growing!(Track.length: f64);

/// Reads a target or a group, such as one that a mover moves.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_target(host: Handle, name: Text, target: Out<Target>) -> Status {
    with_game(host, |Game { host, texts, .. }| {
        let name = name.required("name")?;
        let described = host.describe_entity(&format!("world/{name}"))?;
        if described["position"].is_null() {
            return Err(Failure(
                Status::Refused,
                ErrorKind::WrongState,
                format!("`{name}` has no position now"),
            ));
        }
        let (on_track, space) = (&described["track"], host.space());
        let found = Target {
            size: 0,
            track: texts.lend(on_track["name"].as_str()),
            position: host.point_in_game(vector(&described["position"])),
            rotation: space.rotation_out(numbers(&described["rotation"])),
            velocity: space.offset_out(vector(&described["velocity"])),
            along: space.length_out(number(&on_track["along"])),
            across: space.length_out(number(&on_track["across"])),
            above: space.length_out(number(&on_track["above"])),
        };
        target.fill("target", found)
    })
}

/// Reads one of the config's tracks. It is too slow for every frame: read it again when the config or the origin changes.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_track(host: Handle, name: Text, track: Out<Track>) -> Status {
    with_game(host, |Game { host, edges, .. }| {
        let (name, world, space) = (name.required("name")?, host.describe_world(), host.space());
        let tracks = list(&world["tracks"]);
        let described = tracks.iter().find(|track| track["name"] == name).ok_or_else(|| {
            camkit::Error::unknown("track", name, tracks.iter().filter_map(|track| track["name"].as_str()))
        })?;
        let slices = list(&described["slices"]).iter().map(|slice| {
            let middle = vector(&slice["position"]);
            let half = vector(&slice["right"]) * number(&slice["width"]) / 2.0;
            [middle - half, middle + half].map(|edge| host.point_in_game(edge))
        });
        let slices: Vec<_> = slices.collect();
        let (slice_count, length) = (slices.len() as u32, space.length_out(number(&described["length"])));
        track.fill("track", Track { size: 0, slice_count, edges: slices.as_ptr().cast(), length })?;
        *edges = slices;
        Ok(())
    })
}

fn vector(list: &Value) -> DVec3 {
    numbers(list).into()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

fn numbers<const N: usize>(list: &Value) -> [f64; N] {
    array::from_fn(|index| number(&list[index]))
}
