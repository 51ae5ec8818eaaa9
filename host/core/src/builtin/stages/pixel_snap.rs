//! The `pixel_snap` stage. It only asks: the view does the snapping, after blends, shake and bounds.

use camkit_api::abi::PIXELS_PER_METRE;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct PixelSnapProps {
    /// The art's pixels in a metre.
    #[prop(default = 16.0, min = 0.001)]
    pixels_per_metre: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct PixelSnap;

impl Stage for PixelSnap {
    type Props = PixelSnapProps;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &PixelSnapProps, step: &Step, pose: Pose) -> Pose {
        step.set_column(PIXELS_PER_METRE, props.pixels_per_metre);
        pose
    }
}
