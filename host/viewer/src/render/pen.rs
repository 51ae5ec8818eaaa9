//! Lines that are as wide on the screen at any distance, and marks on the screen itself.

use super::mesh::{Colour, Mesh};
use crate::world::{Capsule, Cuboid, Eye, Shape};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

const CIRCLE_SIDES: u32 = 48;
/// How many times as wide as a line a dot is.
const DOT_WIDTH: f64 = 5.0;
/// The corners of the screen, anticlockwise.
pub const CORNERS: [DVec2; 4] = [DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)];

/// Draws for one view, into a mesh in that eye's own space.
pub struct Pen<'a> {
    eye: &'a Eye,
    aspect: f64,
    /// Half the width of a line, where the view is 2 high.
    nib: f64,
    ground: f64,
    pub mesh: Mesh,
}

impl<'a> Pen<'a> {
    pub fn new(eye: &'a Eye, aspect: f64, nib: f64, ground: f64) -> Self {
        Self { eye, aspect, nib, ground, mesh: Mesh::around(DVec3::ZERO) }
    }

    /// A box's edges, or three loops round a capsule.
    pub fn cage(&mut self, shape: Shape, colour: Colour) {
        for axis in 0..3 {
            let [along, u, v] = [0, 1, 2].map(|next| DVec3::AXES[(axis + next) % 3]);
            match shape {
                Shape::Box(Cuboid { center, rotation, size }) => {
                    for corner in CORNERS {
                        let end = |side: f64| {
                            center + rotation * ((along * side + u * corner.x + v * corner.y) * size / 2.0)
                        };
                        self.line(end(-1.0), end(1.0), colour);
                    }
                }
                Shape::Capsule(shape @ Capsule { center, rotation, radius, .. }) => {
                    let rim = |side: u32| {
                        let (sin, cos) = (TAU * f64::from(side) / f64::from(CIRCLE_SIDES)).sin_cos();
                        let out = u * cos + v * sin;
                        let end = if along == DVec3::Y { 0.0 } else { out.y.signum() * shape.trunk() / 2.0 };
                        center + rotation * (out * radius + DVec3::Y * end)
                    };
                    (0..CIRCLE_SIDES).for_each(|side| self.line(rim(side), rim(side + 1), colour));
                }
            }
        }
    }

    /// A line in the world, as far as it is above the ground and in front of the eye.
    pub fn line(&mut self, from: DVec3, to: DVec3, colour: Colour) {
        let seen = clip([from, to], |end| end.y - self.ground)
            .map(|ends| ends.map(|end| self.eye.rotation.inverse() * (end - self.eye.position)));
        if let Some([from, to]) = seen.and_then(|ends| clip(ends, |end| -end.z - self.depth())) {
            self.ribbon(from, to, colour);
        }
    }

    /// A point in the world, as a small square.
    pub fn dot(&mut self, point: DVec3, colour: Colour) {
        let seen = self.eye.rotation.inverse() * (point - self.eye.position);
        if -seen.z >= self.depth() {
            let reach = DOT_WIDTH * self.nib * self.eye.zoom.half_height(-seen.z);
            self.mesh.unlit_quad(CORNERS.map(|corner| seen + (corner * reach).extend(0.0)), colour);
        }
    }

    /// A line on the screen, which runs from −1 to 1.
    pub fn stroke(&mut self, from: DVec2, to: DVec2, colour: Colour) {
        self.ribbon(self.on_screen(from), self.on_screen(to), colour);
    }

    /// An area of the screen, with its corners anticlockwise.
    pub fn fill(&mut self, corners: [DVec2; 4], colour: Colour) {
        self.mesh.unlit_quad(corners.map(|corner| self.on_screen(corner)), colour);
    }

    pub fn aspect(&self) -> f64 {
        self.aspect
    }

    /// Just behind the near plane.
    fn depth(&self) -> f64 {
        self.eye.near + (self.eye.near * 0.01).min((self.eye.far - self.eye.near) / 2.0)
    }

    fn on_screen(&self, place: DVec2) -> DVec3 {
        (place * DVec2::new(self.aspect, 1.0) * self.eye.zoom.half_height(self.depth())).extend(-self.depth())
    }

    fn ribbon(&mut self, from: DVec3, to: DVec3, colour: Colour) {
        let scale = |end: DVec3| self.eye.zoom.half_height(-end.z);
        let way = to.truncate() / scale(to) - from.truncate() / scale(from);
        let left = way.normalize_or_zero().perp().extend(0.0) * self.nib;
        let [near, far] = [left * scale(from), left * scale(to)];
        self.mesh.unlit_quad([from - near, to - far, to + far, from + near], colour);
    }
}

/// The part of a line where its `height` over some plane is not negative.
fn clip(ends @ [from, to]: [DVec3; 2], height: impl Fn(DVec3) -> f64) -> Option<[DVec3; 2]> {
    let [first, last] = ends.map(&height);
    let cut = |end| if height(end) < 0.0 { from.lerp(to, first / (first - last)) } else { end };
    (first.max(last) >= 0.0).then(|| ends.map(cut))
}
