//! The `mix` camera. It is only props: no type can ask for another camera's pose, so the host does the mixing.

use camkit_api::prelude::*;
use camkit_api::props::{PropType, Value};

#[derive(Props)]
pub struct MixProps {
    /// The cameras to mix, from its own rig or the level. With no weight at all, the view holds.
    cameras: Vec<Part>,
}

#[derive(Props)]
struct Part {
    /// The camera. It counts even while it is disabled, which keeps it from winning by itself.
    camera: CameraRef,
    /// Its share is this over the sum of the weights.
    #[prop(default = 1.0, min = 0.0)]
    weight: f64,
}

/// Each camera and its weight, from a mix's props.
pub fn parts_of(props: &[Value]) -> impl Iterator<Item = (CameraRef, f64)> {
    let parts = props.first().and_then(Value::items).unwrap_or_default();
    parts.iter().filter_map(Part::read).map(|part| (part.camera, part.weight))
}

#[derive(Default, Serialize, Deserialize)]
pub struct Mix;

impl Camera for Mix {
    type Props = MixProps;
    const FOLLOWS_TARGET: bool = false;
    const AIMS_AT_TARGET: bool = false;

    fn update(&mut self, _: &MixProps, _: &Step) -> Option<Pose> {
        None
    }
}
