//! Draws the colliders that are meshes. Each file goes to the graphics card once, however many colliders name it.
//!
//! Every GL call is sound because the caller keeps the context current, and each object was made in it.

use super::gl::{Buffer, narrow, program};
use crate::world::{Level, Places, corners_of};
use anyhow::Result;
use eframe::glow::{self, HasContext};
use glam::{DMat4, DVec3, DVec4};
use std::collections::HashMap;

pub struct Levels {
    program: glow::Program,
    /// By the hash of each one's file.
    buffers: HashMap<String, Buffer>,
}

impl Levels {
    pub fn new(gl: &glow::Context) -> Result<Self> {
        Ok(Self { program: program(gl, include_str!("level.glsl"))?, buffers: HashMap::new() })
    }

    pub fn set(&mut self, gl: &glow::Context, levels: &[Level]) -> Result<()> {
        let mut old = std::mem::take(&mut self.buffers);
        for mesh in levels.iter().flat_map(|level| &level.mesh) {
            self.buffers.extend(old.remove_entry(&mesh.hash));
            if !self.buffers.contains_key(&mesh.hash) {
                let (mut buffer, [low, high]) = (Buffer::new(gl, 1)?, mesh.bounds());
                let origin = low.midpoint(high);
                let corners = mesh.triangles().as_flattened().iter();
                buffer.fill_with(gl, origin, corners.flat_map(|corner| narrow((corner - origin).to_array())));
                self.buffers.insert(mesh.hash.clone(), buffer);
            }
        }
        old.into_values().for_each(|buffer| buffer.free(gl));
        Ok(())
    }

    /// `to_clip` takes a point that is counted from the `eye`.
    pub fn draw(&self, gl: &glow::Context, levels: &[Level], places: &Places, eye: DVec3, to_clip: DMat4) {
        for level in levels {
            let Some((mesh, carrier)) = level.mesh.as_ref().zip(places.of(level.target.as_deref())) else {
                continue;
            };
            let Some(buffer) = self.buffers.get(&mesh.hash) else { continue };
            let to_eye = DMat4::from_translation(-eye) * (carrier * level.placing());
            // SAFETY: see the module's note.
            unsafe {
                let uniform = |name| gl.get_uniform_location(self.program, name);
                gl.use_program(Some(self.program));
                gl.disable(glow::CULL_FACE);
                for (name, matrix) in
                    [("to_clip", to_clip), ("to_eye", to_eye * DMat4::from_translation(buffer.origin))]
                {
                    gl.uniform_matrix_4_f32_slice(
                        uniform(name).as_ref(),
                        false,
                        &narrow(matrix.to_cols_array()),
                    );
                }
                gl.uniform_3_f32_slice(uniform("eye").as_ref(), &narrow(eye.fract_gl().to_array()));
                for patch in mesh.patches().iter().filter(|patch| may_show(patch.bounds(), to_clip * to_eye))
                {
                    buffer.draw_part(gl, 3 * patch.triangles.start..3 * patch.triangles.end);
                }
                gl.enable(glow::CULL_FACE);
            }
        }
    }
}

/// A box does not if it is wholly beyond one side of the view.
fn may_show(bounds: [DVec3; 2], to_clip: DMat4) -> bool {
    let corners = corners_of(bounds).map(|corner| to_clip * corner.extend(1.0));
    let mut sides = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(|way| way.extend(1.0));
    sides.all(|side: DVec4| corners.iter().any(|corner| corner.dot(side) >= 0.0))
}
