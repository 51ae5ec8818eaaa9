//! A build of the ride kit in which `behind` has become `trail`, and the state has changed its meaning. It
//! panics on a `trail` of 0.

#[path = "../../kits/ride/src/sled.rs"]
mod sled;

use camkit_api::prelude::*;

#[derive(Props)]
struct RenamedProps {
    /// How far behind the rider it runs.
    #[prop(default = 6.0)]
    trail: f64,
}

#[derive(Default, Serialize, Deserialize)]
struct Renamed;

impl Camera for Renamed {
    type Props = RenamedProps;
    const STATE_VERSION: u32 = 2;

    fn update(&mut self, props: &RenamedProps, step: &Step) -> Option<Pose> {
        assert!(props.trail != 0.0, "the camera hit the rider");
        let rider = step.target()?.position;
        Some(Pose::looking_at(rider + DVec3::Z * props.trail, rider))
    }
}

export_kit!(name = "ride", |kit| kit
    .camera::<Renamed>("ride", "A renamed ride")
    .mover::<sled::Sled>("sled", "The sled"));
