//! The settings of a camera's stages that can be drawn.

use super::shape::{Capsule, Cuboid, Shape};
use glam::DVec2;
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Default)]
pub struct Guides {
    pub compositions: Vec<Composition>,
    /// Where `confine` keeps the eye or the view.
    pub confiners: Vec<Shape>,
}

/// The props of a `compose` stage. The screen runs from −1 to 1, so a share of it is also a reach from the middle.
#[derive(Clone, Copy, Deserialize)]
pub struct Composition {
    screen_x: f64,
    screen_y: f64,
    dead_width: f64,
    dead_height: f64,
    soft_width: f64,
    soft_height: f64,
}

impl Composition {
    pub fn place(&self) -> DVec2 {
        DVec2::new(self.screen_x, self.screen_y)
    }

    pub fn soft_reach(&self) -> DVec2 {
        DVec2::new(self.soft_width, self.soft_height)
    }

    pub fn dead_reach(&self) -> DVec2 {
        DVec2::new(self.dead_width, self.dead_height).min(self.soft_reach())
    }
}

#[derive(Deserialize)]
struct Confine {
    r#box: Option<Cuboid>,
    sphere: Option<Capsule>,
    #[serde(default)]
    regions: Vec<Cuboid>,
}

impl Guides {
    /// From a camera's description.
    pub fn of(camera: &Value) -> Self {
        let props_of = |kind: &'static str| {
            let stages = camera["stages"].as_array().into_iter().flatten();
            stages
                .filter(move |stage| stage["type"] == kind && stage["enabled"] != false)
                .map(|stage| &stage["props"])
        };
        let confiners = props_of("confine").flat_map(Confine::deserialize).flat_map(|confine| {
            let boxes = confine.r#box.into_iter().chain(confine.regions);
            boxes.map(Shape::Box).chain(confine.sphere.map(Shape::Capsule))
        });
        Self {
            compositions: props_of("compose").flat_map(Composition::deserialize).collect(),
            confiners: confiners.collect(),
        }
    }
}
