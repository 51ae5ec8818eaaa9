//! The ride kit: a camera that runs along a track behind its rider, and a sled for the rider.

mod camera;
mod sled;

pub use camera::{Ride, RideProps, Rider, aim_along_track, find_track_rider};
pub use sled::{Sled, SledProps};

camkit_api::export_kit!(|kit| kit
    .camera::<Ride>("ride", "Runs along the track behind its rider, and looks at what is coming")
    .mover::<Sled>("sled", "Slides down its track; the player steers, pushes and brakes"));
