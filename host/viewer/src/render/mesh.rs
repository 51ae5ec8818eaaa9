//! Triangles, and the simple solids that everything is built from.

use camkit::api::angle;
use glam::{DQuat, DVec3};
use std::f64::consts::{PI, TAU};

/// Red, green and blue, as the screen shows them.
pub type Colour = [f32; 3];

/// A vertex has its position, and then its colour with the light already on it.
pub const ATTRIBUTES: u32 = 2;

/// The corners of a quad that make its two triangles.
const TRIANGLES: [usize; 6] = [0, 1, 2, 0, 2, 3];
const SUN: DVec3 = DVec3::new(0.42, 0.82, 0.39);

/// Lit triangles. Positions are kept relative to an origin nearby, so `f32` stays exact far from the world's.
pub struct Mesh {
    pub origin: DVec3,
    pub vertices: Vec<f32>,
}

impl Mesh {
    pub fn around(origin: DVec3) -> Self {
        Self { origin, vertices: Vec::new() }
    }

    fn vertex(&mut self, position: DVec3, normal: DVec3, colour: Colour) {
        let light = (0.6 + 0.32 * normal.dot(SUN).max(-0.35) + 0.12 * normal.y) as f32;
        self.push(position, colour.map(|part| part * light));
    }

    fn push(&mut self, position: DVec3, colour: Colour) {
        self.vertices.extend((position - self.origin).to_array().map(|part| part as f32));
        self.vertices.extend(colour);
    }

    /// Four corners with their normals, anticlockwise from the front.
    fn patch(&mut self, corners: [(DVec3, DVec3); 4], colour: Colour) {
        for index in TRIANGLES {
            self.vertex(corners[index].0, corners[index].1, colour);
        }
    }

    /// A flat face, anticlockwise from the front.
    pub fn quad(&mut self, corners: [DVec3; 4], colour: Colour) {
        let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(DVec3::Y);
        self.patch(corners.map(|corner| (corner, normal)), colour);
    }

    /// The same, in just that colour.
    pub fn unlit_quad(&mut self, corners: [DVec3; 4], colour: Colour) {
        TRIANGLES.into_iter().for_each(|index| self.push(corners[index], colour));
    }

    pub fn cuboid(&mut self, center: DVec3, rotation: DQuat, size: DVec3, colour: Colour) {
        let half = [0, 1, 2].map(|axis| rotation * DVec3::AXES[axis] * (size[axis] / 2.0));
        for axis in 0..3 {
            for side in [1.0, -1.0] {
                let (face, u, v) =
                    (center + half[axis] * side, half[(axis + 1) % 3] * side, half[(axis + 2) % 3]);
                self.quad([face - u - v, face + u - v, face + u + v, face - u + v], colour);
            }
        }
    }

    /// A square rod between two points.
    pub fn beam(&mut self, from: DVec3, to: DVec3, thickness: f64, colour: Colour) {
        let size = DVec3::new(thickness, thickness, from.distance(to) + thickness);
        self.cuboid(from.midpoint(to), angle::facing(to - from), size, colour);
    }

    /// A sphere, stretched by `length` along `up`, with `sides` faces round it.
    pub fn capsule(
        &mut self,
        center: DVec3,
        up: DVec3,
        radius: f64,
        length: f64,
        sides: u32,
        colour: Colour,
    ) {
        let (turn, half) = (DQuat::from_rotation_arc(DVec3::Y, up), sides / 4);
        // The equator comes twice: once for each end of the cylinder.
        let point = |ring: u32, side: u32| {
            let (latitude, end) = if ring <= half { (ring, -0.5) } else { (ring - 1, 0.5) };
            let (height, out) = (PI * (f64::from(latitude) / f64::from(2 * half) - 0.5)).sin_cos();
            let (sin, cos) = (TAU * f64::from(side) / f64::from(sides)).sin_cos();
            let normal = turn * DVec3::new(sin * out, height, cos * out);
            (center + up * (length * end) + normal * radius, normal)
        };
        for ring in 0..=2 * half {
            for side in 0..sides {
                self.patch(
                    [
                        point(ring, side),
                        point(ring, side + 1),
                        point(ring + 1, side + 1),
                        point(ring + 1, side),
                    ],
                    colour,
                );
            }
        }
    }

    /// A disc that faces its own +Y.
    pub fn disc(&mut self, center: DVec3, rotation: DQuat, radius: f64, colour: Colour) {
        let rim = |degrees: u32| center + rotation * angle::direction(degrees.into()) * radius;
        for degrees in (0..360).step_by(36) {
            self.quad([center, rim(degrees), rim(degrees + 18), rim(degrees + 36)], colour);
        }
    }
}
