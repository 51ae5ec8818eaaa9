//! Draws the views with OpenGL 3.3 or ES 3.0. The window and screenshots both come through here.
//!
//! Light and most fog are worked out for each vertex, which keeps it quick on a software renderer.
//! Every GL call is sound because the caller keeps the context current, and each object was made in it.

#![allow(unsafe_code)]

mod gl;
mod guides;
mod levels;
mod mesh;
mod models;
mod pen;

use crate::world::{Eye, Moment, Scenery};
use anyhow::{Result, anyhow};
use eframe::glow::{self, HasContext};
use gl::{Buffer, narrow, program};
use glam::dcamera::rh::proj::opengl::{orthographic, perspective};
use glam::{DMat3, DMat4, DVec3};
use levels::Levels;
use mesh::ATTRIBUTES;
use pen::Pen;

/// Metres after which the ground's pattern repeats.
const PATTERN: f64 = 4.0;
/// Pixels left clear on each side of a border between views.
const GAP: i32 = 1;
/// The width of a guide's line, as a share of the screen's height. It is never under a pixel.
const LINE_WIDTH: f64 = 1.0 / 480.0;

/// Pixels from the bottom left: x, y, width and height.
pub type Area = [i32; 4];

pub struct Renderer {
    solid: glow::Program,
    backdrop: glow::Program,
    scenery: Scenery,
    levels: Levels,
    fixtures: Buffer,
    solids: Buffer,
    shadows: Buffer,
    guides: Buffer,
    /// No vertices. The backdrop's shader makes its own.
    nothing: glow::VertexArray,
    ground: f64,
}

impl Renderer {
    pub fn new(gl: &glow::Context) -> Result<Self> {
        Ok(Self {
            solid: program(gl, include_str!("solid.glsl"))?,
            backdrop: program(gl, include_str!("backdrop.glsl"))?,
            scenery: Scenery::default(),
            levels: Levels::new(gl)?,
            fixtures: Buffer::new(gl, ATTRIBUTES)?,
            guides: Buffer::new(gl, ATTRIBUTES)?,
            solids: Buffer::new(gl, ATTRIBUTES)?,
            shadows: Buffer::new(gl, ATTRIBUTES)?,
            // SAFETY: see the module's note.
            nothing: unsafe { gl.create_vertex_array() }.map_err(|error| anyhow!(error))?,
            ground: 0.0,
        })
    }

    pub fn set_scenery(&mut self, gl: &glow::Context, scenery: Scenery) -> Result<()> {
        self.fixtures.fill(gl, &models::scenery(&scenery));
        (self.ground, self.scenery) = (scenery.ground(), scenery);
        self.levels.set(gl, &self.scenery.meshes)
    }

    /// Draws each visible view into its share of `screen`.
    pub fn draw(&mut self, gl: &glow::Context, moment: &Moment, screen: Area) {
        let [solids, shadows] = models::moment(moment, &self.scenery, self.ground);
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
                self.draw_view(gl, moment, eye, screen);
            }
            gl.disable(glow::CULL_FACE);
            gl.disable(glow::DEPTH_TEST);
        }
    }

    fn draw_view(&mut self, gl: &glow::Context, moment: &Moment, eye: &Eye, screen: Area) {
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

        // SAFETY: see the module's note.
        unsafe {
            gl.viewport(left, bottom, right - left, top - bottom);
            gl.scissor(inner[0], inner[1], outer[0] - inner[0], outer[1] - inner[1]);
        }

        let aspect = f64::from(right - left) / f64::from(top - bottom);
        let projection = match eye.zoom.ortho_half_height() {
            Some(half) => orthographic(-half * aspect, half * aspect, -half, half, eye.near, eye.far),
            None => perspective(eye.zoom.fov.to_radians(), aspect, eye.near, eye.far),
        };
        let projection = DMat4::from_translation(-DVec3::new(eye.shift[0], eye.shift[1], 0.0)) * projection;
        self.draw_backdrop(gl, eye, aspect);
        let to_clip = projection * DMat4::from_quat(eye.rotation.inverse());
        self.levels.draw(gl, &self.scenery.meshes, &moment.places, eye.position, to_clip);
        for (buffer, opacity) in [(&self.fixtures, 1.0), (&self.solids, 1.0), (&self.shadows, 0.4)] {
            self.draw_mesh(gl, buffer, to_clip, buffer.origin - eye.position, opacity);
        }
        let nib = (LINE_WIDTH * f64::from(screen[3])).max(1.0) / f64::from(top - bottom);
        if moment.shows_guides {
            let ground = self.ground;
            self.draw_guides(gl, moment, eye, projection, || Pen::new(eye, aspect, nib, ground));
        }
        if !moment.lines.is_empty() {
            let mut pen = Pen::new(eye, aspect, nib, f64::NEG_INFINITY);
            guides::debug_lines(&mut pen, &moment.lines);
            self.guides.fill(gl, &pen.mesh);
            // SAFETY: see the module's note. A line that ends in a wall is of no use if the wall hides it.
            unsafe { gl.disable(glow::DEPTH_TEST) };
            self.draw_mesh(gl, &self.guides, projection, DVec3::ZERO, 1.0);
        }
    }

    fn draw_backdrop(&self, gl: &glow::Context, eye: &Eye, aspect: f64) {
        // Each takes a place on the screen to the point that it shows at some depth.
        let [to_start, to_ahead] = [0.0, 1.0].map(|depth| {
            let half_height = eye.zoom.half_height(depth);
            DMat3::from_quat(eye.rotation)
                * DMat3::from_diagonal(DVec3::new(half_height * aspect, half_height, -depth))
                * DMat3::from_translation(eye.shift.into())
        });
        let over_ground = eye.position.rem_euclid(DVec3::splat(PATTERN)).with_y(eye.position.y - self.ground);
        // SAFETY: see the module's note.
        unsafe {
            let uniform = |name| gl.get_uniform_location(self.backdrop, name);
            gl.disable(glow::BLEND);
            gl.disable(glow::DEPTH_TEST);
            gl.use_program(Some(self.backdrop));
            for (name, matrix) in [("to_start", to_start), ("to_ray", to_ahead - to_start)] {
                gl.uniform_matrix_3_f32_slice(uniform(name).as_ref(), false, &narrow(matrix.to_cols_array()));
            }
            gl.uniform_3_f32_slice(uniform("eye").as_ref(), &narrow(over_ground.to_array()));
            gl.bind_vertex_array(Some(self.nothing));
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
            gl.enable(glow::DEPTH_TEST);
        }
    }

    fn draw_guides<'a>(
        &mut self,
        gl: &glow::Context,
        moment: &Moment,
        eye: &Eye,
        projection: DMat4,
        pen: impl Fn() -> Pen<'a>,
    ) {
        let [mut cages, mut shade, mut outlines] = [pen(), pen(), pen()];
        guides::cages(&mut cages, &self.scenery, &moment.places, &eye.guides.confiners);
        for composition in &eye.guides.compositions {
            guides::shade(&mut shade, composition);
            guides::outlines(&mut outlines, composition);
        }
        for (pen, opacity) in [(cages, 0.75), (shade, 0.12), (outlines, 0.75)] {
            self.guides.fill(gl, &pen.mesh);
            self.draw_mesh(gl, &self.guides, projection, DVec3::ZERO, opacity);
            // SAFETY: see the module's note. What follows the cages is on the screen, where nothing hides it.
            unsafe { gl.disable(glow::DEPTH_TEST) };
        }
    }

    /// `origin` is the mesh's, from the eye.
    fn draw_mesh(&self, gl: &glow::Context, buffer: &Buffer, to_clip: DMat4, origin: DVec3, opacity: f32) {
        // SAFETY: see the module's note.
        unsafe {
            let uniform = |name| gl.get_uniform_location(self.solid, name);
            if opacity < 1.0 {
                gl.enable(glow::BLEND);
            }
            gl.use_program(Some(self.solid));
            gl.uniform_matrix_4_f32_slice(
                uniform("to_clip").as_ref(),
                false,
                &narrow(to_clip.to_cols_array()),
            );
            gl.uniform_1_f32(uniform("opacity").as_ref(), opacity);
            gl.uniform_3_f32_slice(uniform("origin").as_ref(), &narrow(origin.to_array()));
        }
        buffer.draw(gl);
    }
}
