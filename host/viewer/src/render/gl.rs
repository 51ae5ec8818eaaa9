//! Programs and buffers.
//!
//! Every GL call is sound because the caller keeps the context current, and each object was made in it.

use super::mesh::Mesh;
use anyhow::{Result, anyhow, ensure};
use eframe::glow::{self, HasContext};
use glam::DVec3;
use std::ops::Range;

const SHARED_GLSL: &str = "
precision highp float;
const vec3 HAZE = vec3(0.8, 0.87, 0.94);
float fog(float metres) {
    float depth = metres * metres + 40.0 * metres;
    return depth / (depth + 48000.0);
}
";

pub fn narrow<const N: usize>(numbers: [f64; N]) -> [f32; N] {
    numbers.map(|number| number as f32)
}

/// Builds both stages from one source, in which `VERTEX` tells them apart.
pub fn program(gl: &glow::Context, source: &str) -> Result<glow::Program> {
    let version = if gl.version().is_embedded { "300 es" } else { "330 core" };
    // SAFETY: see the module's note.
    unsafe {
        let program = gl.create_program().map_err(|error| anyhow!(error))?;
        for (kind, stage) in [(glow::VERTEX_SHADER, "VERTEX"), (glow::FRAGMENT_SHADER, "FRAGMENT")] {
            let shader = gl.create_shader(kind).map_err(|error| anyhow!(error))?;
            gl.shader_source(shader, &format!("#version {version}\n#define {stage}\n{SHARED_GLSL}{source}"));
            gl.compile_shader(shader);
            ensure!(
                gl.get_shader_compile_status(shader),
                "drawing needs OpenGL 3.3: {}",
                gl.get_shader_info_log(shader)
            );
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        ensure!(
            gl.get_program_link_status(program),
            "drawing needs OpenGL 3.3: {}",
            gl.get_program_info_log(program)
        );
        Ok(program)
    }
}

/// Triangles on the graphics card.
pub struct Buffer {
    layout: glow::VertexArray,
    data: glow::Buffer,
    /// The bytes in a vertex.
    stride: usize,
    pub origin: DVec3,
    count: usize,
}

impl Buffer {
    /// Each vertex has so many `attributes`, of three floats each.
    pub fn new(gl: &glow::Context, attributes: u32) -> Result<Self> {
        let stride = 12 * attributes as i32;
        // SAFETY: see the module's note. The attributes make up the whole of a vertex.
        unsafe {
            let (layout, data) = gl
                .create_vertex_array()
                .and_then(|layout| Ok((layout, gl.create_buffer()?)))
                .map_err(|error| anyhow!(error))?;
            gl.bind_vertex_array(Some(layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(data));
            for attribute in 0..attributes {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_pointer_f32(attribute, 3, glow::FLOAT, false, stride, 12 * attribute as i32);
            }
            Ok(Self { layout, data, stride: stride as usize, origin: DVec3::ZERO, count: 0 })
        }
    }

    pub fn fill(&mut self, gl: &glow::Context, mesh: &Mesh) {
        self.fill_with(gl, mesh.origin, mesh.vertices.iter().copied());
    }

    pub fn fill_with(&mut self, gl: &glow::Context, origin: DVec3, floats: impl Iterator<Item = f32>) {
        let bytes = Vec::from_iter(floats.map(f32::to_ne_bytes)).into_flattened();
        (self.origin, self.count) = (origin, bytes.len() / self.stride);
        // SAFETY: see the module's note.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.data));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &bytes, glow::DYNAMIC_DRAW);
        }
    }

    pub fn draw(&self, gl: &glow::Context) {
        self.draw_part(gl, 0..self.count);
    }

    pub fn draw_part(&self, gl: &glow::Context, vertices: Range<usize>) {
        assert!(vertices.end <= self.count);
        // SAFETY: see the module's note. Those vertices have been uploaded.
        unsafe {
            gl.bind_vertex_array(Some(self.layout));
            gl.draw_arrays(glow::TRIANGLES, vertices.start as i32, vertices.len() as i32);
        }
    }

    pub fn free(self, gl: &glow::Context) {
        // SAFETY: see the module's note. Nothing else refers to either.
        unsafe {
            gl.delete_vertex_array(self.layout);
            gl.delete_buffer(self.data);
        }
    }
}
