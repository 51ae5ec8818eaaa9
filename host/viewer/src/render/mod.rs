//! Draws the views with OpenGL 3.3 or ES 3.0. The window and screenshots both come through here.
//!
//! Light and most fog are worked out for each vertex, which keeps it quick on a software renderer.
//! Every GL call is sound because the caller keeps the context current, and each object was made in it.

#![allow(unsafe_code)]

mod mesh;
mod models;

use crate::world::{Eye, Moment, Scenery};
use anyhow::{Result, anyhow, ensure};
use eframe::glow::{self, HasContext};
use glam::dcamera::rh::proj::opengl::perspective;
use glam::{DMat3, DMat4, DVec3};
use mesh::{Mesh, VERTEX_FLOATS};

const SHARED_GLSL: &str = "
precision highp float;
const vec3 HAZE = vec3(0.8, 0.87, 0.94);
float fog(float metres) {
    float depth = metres * metres + 40.0 * metres;
    return depth / (depth + 48000.0);
}
";
/// Metres after which the ground's pattern repeats.
const PATTERN: f64 = 4.0;
/// Pixels left clear on each side of a border between views.
const GAP: i32 = 1;

/// Pixels from the bottom left: x, y, width and height.
pub type Area = [i32; 4];

pub struct Renderer {
    solid: glow::Program,
    backdrop: glow::Program,
    scenery: Buffer,
    solids: Buffer,
    shadows: Buffer,
    /// No vertices. The backdrop's shader makes its own.
    nothing: glow::VertexArray,
    ground: f64,
}

impl Renderer {
    pub fn new(gl: &glow::Context) -> Result<Self> {
        Ok(Self {
            solid: program(gl, include_str!("solid.glsl"))?,
            backdrop: program(gl, include_str!("backdrop.glsl"))?,
            scenery: Buffer::new(gl)?,
            solids: Buffer::new(gl)?,
            shadows: Buffer::new(gl)?,
            // SAFETY: see the module's note.
            nothing: unsafe { gl.create_vertex_array() }.map_err(|error| anyhow!(error))?,
            ground: 0.0,
        })
    }

    pub fn set_scenery(&mut self, gl: &glow::Context, scenery: &Scenery) {
        self.scenery.fill(gl, &models::scenery(scenery));
        self.ground = scenery.ground();
    }

    /// Draws each visible view into its share of `screen`.
    pub fn draw(&mut self, gl: &glow::Context, moment: &Moment, screen: Area) {
        let [solids, shadows] = models::moment(moment);
        self.solids.fill(gl, &solids);
        self.shadows.fill(gl, &shadows);
        // SAFETY: see the module's note.
        unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(screen[0], screen[1], screen[2], screen[3]);
            gl.clear_color(0.08, 0.09, 0.11, 1.0);
            gl.depth_mask(true);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::CULL_FACE);
            gl.blend_func_separate(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO, glow::ONE);
            for eye in moment.eyes.iter().filter(|eye| eye.visible) {
                self.draw_view(gl, eye, screen);
            }
            gl.disable(glow::CULL_FACE);
            gl.disable(glow::DEPTH_TEST);
        }
    }

    fn draw_view(&self, gl: &glow::Context, eye: &Eye, screen: Area) {
        let [x, y, width, height] = eye.viewport;
        let [left, right] =
            [x, x + width].map(|share| screen[0] + (share * f64::from(screen[2])).round() as i32);
        let [bottom, top] =
            [y + height, y].map(|share| screen[1] + ((1.0 - share) * f64::from(screen[3])).round() as i32);
        let gap = |edge: i32, screen_edge: i32| if edge == screen_edge { 0 } else { GAP };
        let inner = [left + gap(left, screen[0]), bottom + gap(bottom, screen[1])];
        let outer = [right - gap(right, screen[0] + screen[2]), top - gap(top, screen[1] + screen[3])];
        if outer[0] <= inner[0] || outer[1] <= inner[1] {
            return;
        }

        let (aspect, half_height) =
            (f64::from(right - left) / f64::from(top - bottom), (eye.fov.to_radians() / 2.0).tan());
        let to_ray = DMat3::from_quat(eye.rotation)
            * DMat3::from_diagonal(DVec3::new(half_height * aspect, half_height, -1.0));
        let to_clip = perspective(eye.fov.to_radians(), aspect, eye.near, eye.far)
            * DMat4::from_quat(eye.rotation.inverse());
        let over_ground = eye.position.rem_euclid(DVec3::splat(PATTERN)).with_y(eye.position.y - self.ground);
        // SAFETY: see the module's note.
        unsafe {
            let uniform = |program, name| gl.get_uniform_location(program, name);
            gl.viewport(left, bottom, right - left, top - bottom);
            gl.scissor(inner[0], inner[1], outer[0] - inner[0], outer[1] - inner[1]);
            gl.disable(glow::BLEND);
            gl.disable(glow::DEPTH_TEST);
            gl.use_program(Some(self.backdrop));
            gl.uniform_matrix_3_f32_slice(
                uniform(self.backdrop, "to_ray").as_ref(),
                false,
                &narrow(to_ray.to_cols_array()),
            );
            gl.uniform_3_f32_slice(uniform(self.backdrop, "eye").as_ref(), &narrow(over_ground.to_array()));
            gl.bind_vertex_array(Some(self.nothing));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);

            gl.enable(glow::DEPTH_TEST);
            gl.use_program(Some(self.solid));
            gl.uniform_matrix_4_f32_slice(
                uniform(self.solid, "to_clip").as_ref(),
                false,
                &narrow(to_clip.to_cols_array()),
            );
            for (buffer, opacity) in [(&self.scenery, 1.0), (&self.solids, 1.0), (&self.shadows, 0.4)] {
                if opacity < 1.0 {
                    gl.enable(glow::BLEND);
                }
                gl.uniform_1_f32(uniform(self.solid, "opacity").as_ref(), opacity);
                gl.uniform_3_f32_slice(
                    uniform(self.solid, "origin").as_ref(),
                    &narrow((buffer.origin - eye.position).to_array()),
                );
                gl.bind_vertex_array(Some(buffer.layout));
                gl.draw_arrays(glow::TRIANGLES, 0, buffer.count);
            }
        }
    }
}

fn narrow<const N: usize>(numbers: [f64; N]) -> [f32; N] {
    numbers.map(|number| number as f32)
}

/// Builds both stages from one source, in which `VERTEX` tells them apart.
fn program(gl: &glow::Context, source: &str) -> Result<glow::Program> {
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

/// A mesh on the graphics card.
struct Buffer {
    layout: glow::VertexArray,
    data: glow::Buffer,
    origin: DVec3,
    count: i32,
}

impl Buffer {
    fn new(gl: &glow::Context) -> Result<Self> {
        // SAFETY: see the module's note. The two attributes make up the whole of a vertex.
        unsafe {
            let (layout, data) = gl
                .create_vertex_array()
                .and_then(|layout| Ok((layout, gl.create_buffer()?)))
                .map_err(|error| anyhow!(error))?;
            gl.bind_vertex_array(Some(layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(data));
            for attribute in 0..2 {
                gl.enable_vertex_attrib_array(attribute);
                gl.vertex_attrib_pointer_f32(
                    attribute,
                    3,
                    glow::FLOAT,
                    false,
                    4 * VERTEX_FLOATS as i32,
                    12 * attribute as i32,
                );
            }
            Ok(Self { layout, data, origin: DVec3::ZERO, count: 0 })
        }
    }

    fn fill(&mut self, gl: &glow::Context, mesh: &Mesh) {
        let bytes: Vec<_> = mesh.vertices.iter().map(|float| float.to_ne_bytes()).collect();
        (self.origin, self.count) = (mesh.origin, (mesh.vertices.len() / VERTEX_FLOATS) as i32);
        // SAFETY: see the module's note. `count` never exceeds what is uploaded here.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.data));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes.as_flattened(), glow::DYNAMIC_DRAW);
        }
    }
}
