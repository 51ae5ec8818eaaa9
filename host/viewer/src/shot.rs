//! Screenshots with no display.

#![allow(unsafe_code)]

use crate::offscreen::with_context;
use crate::render::Renderer;
use crate::world::{Moment, Scenery};
use anyhow::{Result, anyhow, ensure};
use camkit::api::DebugLine;
use eframe::glow::{self, HasContext};
use serde_json::Value;

const MAX_SIDE: u32 = 4096;
/// It draws at this many times the size and scales down, which smooths the edges.
const OVERSAMPLING: i32 = 2;

/// Draws a game's views as a PNG, from the result of `describe_scene`, with or without guides,
/// and with these debug lines.
pub fn screenshot(
    scene: &Value,
    scenery: Scenery,
    [width, height]: [u32; 2],
    guides: bool,
    lines: Vec<DebugLine>,
) -> Result<Vec<u8>> {
    ensure!(
        [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)),
        "a picture's sides must be from 1 to {MAX_SIDE} pixels"
    );
    let moment = Moment { lines, ..Moment::of(scene, guides)? };
    ensure!(!moment.eyes.is_empty(), "there is no view to draw: no channel has a core");
    let pixels = with_context(|gl| draw(gl, scenery, &moment, width as i32, height as i32))?;

    // GL's rows run upward, and have an alpha that a picture does not need.
    let rows = pixels.chunks_exact(4 * width as usize).rev();
    let rgb: Vec<u8> =
        rows.flat_map(|row| row.chunks_exact(4)).flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(file)
}

fn draw(gl: &glow::Context, scenery: Scenery, moment: &Moment, width: i32, height: i32) -> Result<Vec<u8>> {
    let mut renderer = Renderer::new(gl)?;
    renderer.set_scenery(gl, scenery)?;
    let (large_width, large_height) = (width * OVERSAMPLING, height * OVERSAMPLING);
    let (small, large) = (framebuffer(gl, width, height)?, framebuffer(gl, large_width, large_height)?);
    renderer.draw(gl, moment, [0, 0, large_width, large_height]);

    let mut pixels = vec![0; 4 * width as usize * height as usize];
    // SAFETY: the context is current, and `pixels` holds exactly the area that is read.
    unsafe {
        gl.disable(glow::SCISSOR_TEST);
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(large));
        gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(small));
        gl.blit_framebuffer(
            0,
            0,
            large_width,
            large_height,
            0,
            0,
            width,
            height,
            glow::COLOR_BUFFER_BIT,
            glow::LINEAR,
        );
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(small));
        gl.read_pixels(
            0,
            0,
            width,
            height,
            glow::RGBA,
            glow::UNSIGNED_BYTE,
            glow::PixelPackData::Slice(Some(&mut pixels)),
        );
    }
    Ok(pixels)
}

/// Makes a framebuffer with colour and depth, and leaves it bound.
fn framebuffer(gl: &glow::Context, width: i32, height: i32) -> Result<glow::Framebuffer> {
    // SAFETY: the context is current, and each object is made in it.
    unsafe {
        let framebuffer = gl.create_framebuffer().map_err(|error| anyhow!(error))?;
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        for (format, attachment) in
            [(glow::RGBA8, glow::COLOR_ATTACHMENT0), (glow::DEPTH_COMPONENT24, glow::DEPTH_ATTACHMENT)]
        {
            let storage = gl.create_renderbuffer().map_err(|error| anyhow!(error))?;
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(storage));
            gl.renderbuffer_storage(glow::RENDERBUFFER, format, width, height);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(storage));
        }
        ensure!(
            gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE,
            "the picture is too large for this system"
        );
        Ok(framebuffer)
    }
}
