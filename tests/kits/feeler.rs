//! A camera that rises from its target until something is in the way, and a stage that keeps an eye out of walls.
//! `feeler.c` has the same camera.

use camkit_api::abi::UNIT_LAYER;
use camkit_api::prelude::*;
use camkit_api::tether::{Rules, Tether};

#[derive(Props)]
struct Layered {
    /// What stops it.
    #[prop(unit = UNIT_LAYER)]
    layers: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Feeler;

impl Camera for Feeler {
    type Props = Layered;

    fn update(&mut self, props: &Layered, step: &Step) -> Option<Pose> {
        let target = step.target()?.position;
        step.set_layers(&props.layers);
        let met = step.contact(target, target + DVec3::Y * 10.0, 0.0);
        if let Some(id) = met.and_then(|met| met.id) {
            step.set_column("id", (id >> 32) as f64);
        }
        let top = target + DVec3::Y * met.map_or(10.0, |met| met.hit.distance);
        step.set_column("drawing", step.is_drawing().into());
        step.draw_line(target, top, 0xff00ff);
        step.draw_point(target + DVec3::X * 3.0, 0x0000ff);
        Some(Pose::looking_at(top + DVec3::Z * 20.0, target))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Tethered(Tether);

impl Stage for Tethered {
    type Props = Layered;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &Layered, step: &Step, pose: Pose) -> Pose {
        if step.is_warp() {
            self.0.warp();
        }
        step.set_layers(&props.layers);
        let cast = |from, to, radius| step.cast(from, to, radius);
        let position = self.0.place(&pose, Rules::new(0.3, 0.1, 0.25), step.dt(), &cast);
        Pose { position, ..pose }.with_clearance(0.3)
    }
}

export_kit!(name = "feeler", |kit| kit
    .camera::<Feeler>("feeler", "Rises until something is in the way")
    .stage::<Tethered>("tethered", "Keeps out of walls"));
