//! Another build of the ride kit: the same state and props, with a wider lens.

#![allow(dead_code, reason = "it borrows only part of the ride kit")]

#[path = "../../kits/ride/src/camera.rs"]
mod camera;
#[path = "../../kits/ride/src/sled.rs"]
mod sled;

use camkit_api::prelude::*;

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
struct Wide(camera::Ride);

impl Camera for Wide {
    type Props = camera::RideProps;
    const LENS: Lens = Lens::STANDARD.with_fov(70.0);

    fn update(&mut self, props: &Self::Props, step: &Step) -> Option<Pose> {
        self.0.update(props, step)
    }
}

export_kit!(name = "ride", |kit| kit
    .camera::<Wide>("ride", "A wider ride")
    .mover::<sled::Sled>("sled", "The sled"));
