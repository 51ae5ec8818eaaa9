//! A build of the ride kit whose camera panics at once.

#![allow(dead_code, reason = "it borrows only part of the ride kit")]

#[path = "../../kits/ride/src/camera.rs"]
mod camera;
#[path = "../../kits/ride/src/sled.rs"]
mod sled;

use camkit_api::prelude::*;

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Broken(camera::Ride);

impl Camera for Broken {
    type Props = camera::RideProps;

    fn update(&mut self, _: &Self::Props, _: &Step) -> Option<Pose> {
        panic!("the sled hit a tree")
    }
}

export_kit!(name = "ride", |kit| kit
    .camera::<Broken>("ride", "A broken ride")
    .mover::<sled::Sled>("sled", "The sled"));
