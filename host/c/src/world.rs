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
    /// Metres.
    pub position: [f64; 3],
    /// A quaternion, as x, y, z, w.
    pub rotation: [f64; 4],
    /// Metres a second.
    pub velocity: [f64; 3],
    /// Metres along its track's centreline.
    pub along: f64,
    /// Metres to the right of that.
    pub across: f64,
    /// Metres off the surface.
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
    /// Metres along its centreline.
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
        let on_track = &described["track"];
        let found = Target {
            size: 0,
            track: texts.lend(on_track["name"].as_str()),
            position: point(&described["position"], host).into(),
            rotation: numbers(&described["rotation"]),
            velocity: numbers(&described["velocity"]),
            along: number(&on_track["along"]),
            across: number(&on_track["across"]),
            above: number(&on_track["above"]),
        };
        target.fill("target", found)
    })
}

/// Reads one of the config's tracks. It is too slow for every frame: read it again when the config or the origin changes.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_track(host: Handle, name: Text, track: Out<Track>) -> Status {
    with_game(host, |Game { host, edges, .. }| {
        let (name, world) = (name.required("name")?, host.describe_world());
        let tracks = list(&world["tracks"]);
        let described = tracks.iter().find(|track| track["name"] == name).ok_or_else(|| {
            camkit::Error::unknown("track", name, tracks.iter().filter_map(|track| track["name"].as_str()))
        })?;
        let slices = list(&described["slices"]).iter().map(|slice| {
            let middle = point(&slice["position"], host);
            let half = DVec3::from(numbers(&slice["right"])) * number(&slice["width"]) / 2.0;
            [middle - half, middle + half].map(|edge| edge.to_array())
        });
        let slices: Vec<_> = slices.collect();
        let (slice_count, length) = (slices.len() as u32, number(&described["length"]));
        track.fill("track", Track { size: 0, slice_count, edges: slices.as_ptr().cast(), length })?;
        *edges = slices;
        Ok(())
    })
}

/// A description is in the config's coordinates, and the game counts from its own origin.
fn point(described: &Value, host: &camkit::Host) -> DVec3 {
    DVec3::from(numbers(described)) - DVec3::from(host.origin())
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
