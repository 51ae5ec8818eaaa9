//! Stepping, and the views that come of it.

use crate::handles::{Game, Handle, with_game};
use crate::log::deliver_deferred_lines;
use crate::physics::{Callback, Physics};
use crate::pointers::{Out, Slot, Text, growing};
use crate::status::{ErrorKind, Failure, Result, Status};
use camkit::Depth;
use std::ffi::{c_char, c_void};
use std::{array, ptr};

/// Stands for no channel or no view. The header's preface defines it for C.
pub(crate) const NONE: u32 = u32::MAX;

/// The outcome of a step.
#[repr(C)]
pub struct Frame {
    /// Its `sizeof`.
    pub size: u32,
    /// 1, 2 or 3.
    pub tier: u32,
    /// There is a view for each channel that has a core, and then one for each free core in use.
    pub view_count: u32,
    /// The index of the main view, or `CAMKIT_HOST_NONE`.
    pub main_view: u32,
    /// How many things have happened since the last frame.
    pub event_count: u32,
    /// Seconds played.
    pub time: f64,
}
growing!(Frame.time: f64);

/// One core's picture. Each matrix is four columns, one after another.
#[repr(C)]
pub struct View {
    /// Its `sizeof`.
    pub size: u32,
    /// The channel that it serves, or `CAMKIT_HOST_NONE` for a free core.
    pub channel: u32,
    /// Whether to draw it.
    pub visible: bool,
    /// Whether it is between cameras.
    pub blending: bool,
    /// The core, such as "ch0/core".
    pub core: *const c_char,
    /// The camera that won the channel.
    pub winner: *const c_char,
    /// The camera that is drawn: a pick, else a dispatch, else the winner.
    pub camera: *const c_char,
    /// That camera's type.
    pub camera_type: *const c_char,
    /// x, y, width and height, as fractions of the screen from its top left.
    pub viewport: [f64; 4],
    /// The eye.
    pub position: [f64; 3],
    /// A quaternion, as x, y, z, w. The view faces its own forward axis.
    pub rotation: [f64; 4],
    /// The eye before noise stages, for gameplay.
    pub stable_position: [f64; 3],
    /// The rotation before noise stages, for gameplay.
    pub stable_rotation: [f64; 4],
    /// The vertical field of view, in degrees.
    pub fov: f64,
    /// Above 0 for an orthographic view, in place of `fov`: how much is shown above and below its centre.
    pub ortho_half_height: f64,
    /// The distance to the near plane.
    pub near_plane: f64,
    /// The distance to the far plane.
    pub far_plane: f64,
    /// Width over height, in pixels.
    pub aspect: f64,
    /// From the world to the eye's own space, which has X right, Y up and -Z forward. From a left-handed world it mirrors.
    pub view_matrix: [f64; 16],
    /// From there to clip space, with Y up and depths from -1 to 1, as in OpenGL.
    pub projection_minus_one_to_one: [f64; 16],
    /// The same with depths from 0 to 1, as in Vulkan, Direct3D, Metal and WebGPU. `camkit_host_get_projection` has others.
    pub projection_zero_to_one: [f64; 16],
    /// The distance to the plane that is sharp: the lens's own, or else the subject's. It is 0 with neither.
    pub focus_distance: f64,
    /// The aperture, for depth of field. It is 0 unless the lens gives one.
    pub f_stop: f64,
    /// Half screens by which the frame is slid right and up. It is in both projections.
    pub shift: [f64; 2],
    /// It does not follow on from the last frame: it is the first, or there was a cut or a warp. Reset motion blur and
    /// temporal effects on it.
    pub cut: bool,
    /// Whether it has a `subject`.
    pub has_subject: bool,
    /// What the player means by forward: the degrees of a rotation about the up axis, from -180 to 180.
    pub heading: f64,
    /// The point that it frames.
    pub subject: [f64; 3],
}
growing!(View.projection_zero_to_one: [f64; 16]);

/// Applies any reload that is ready, answers the control socket, and lets `dt` seconds pass. At `dt` 0, reloads and
/// cuts apply while motion and input wait. `frame` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_step(host: Handle, dt: f64, frame: Out<Frame>) -> Status {
    camkit_host_step_with(host, dt, None, ptr::null_mut(), frame)
}

/// Like `camkit_host_step`, with the game's physics to answer the cameras' casts. `physics` may be null. It is
/// called with `context`, on this thread, and only before this returns.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_step_with(
    host: Handle,
    dt: f64,
    physics: Physics,
    context: *mut c_void,
    frame: Out<Frame>,
) -> Status {
    camkit_host_step_real(host, dt, dt, physics, context, frame)
}

/// Like `camkit_host_step_with`, where `real_dt` seconds pass for the cameras that have `clock = "real"`. With a `dt` of
/// 0, a photo mode then flies through a paused game, and look and zoom that no such camera uses are dropped.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_step_real(
    host: Handle,
    dt: f64,
    real_dt: f64,
    physics: Physics,
    context: *mut c_void,
    frame: Out<Frame>,
) -> Status {
    with_game(host, |Game { host, texts, .. }| {
        let fill = frame.optional("frame")?;
        deliver_deferred_lines();
        let callback = Callback { physics, context };
        let stepped = host.step_real(dt, real_dt, physics.and(Some(&callback)))?;
        texts.begin_frame();
        if let Some(fill) = fill {
            fill(summarise(stepped));
        }
        Ok(())
    })
}

/// Reads the latest frame again.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_frame(host: Handle, frame: Out<Frame>) -> Status {
    with_game(host, |game| frame.fill("frame", summarise(game.host.frame())))
}

fn summarise(camkit::Frame { time, tier, main_view, views, events, .. }: &camkit::Frame) -> Frame {
    let main_view = views.iter().position(|view| Some(&view.core) == main_view.as_ref());
    Frame {
        size: 0,
        tier: (*tier).into(),
        view_count: views.len() as u32,
        main_view: main_view.map_or(NONE, |index| index as u32),
        event_count: events.len() as u32,
        time: *time,
    }
}

/// Reads one of the latest frame's views.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_view(host: Handle, index: u32, view: Out<View>) -> Status {
    with_game(host, |Game { host, texts, .. }| {
        let seen = nth(&host.frame().views, index, "view")?;
        let found = View {
            size: 0,
            channel: seen.channel.unwrap_or(NONE),
            visible: seen.visible,
            blending: seen.blending,
            core: texts.lend(&*seen.core),
            winner: texts.lend(seen.winner.as_deref()),
            camera: texts.lend(seen.camera.as_deref()),
            camera_type: texts.lend(seen.camera_type.as_deref()),
            viewport: seen.viewport,
            position: seen.position,
            rotation: seen.rotation,
            stable_position: seen.stable_position,
            stable_rotation: seen.stable_rotation,
            fov: seen.fov,
            ortho_half_height: seen.ortho_half_height.unwrap_or(0.0),
            near_plane: seen.near,
            far_plane: seen.far,
            aspect: seen.aspect,
            view_matrix: flatten(seen.view_matrix()),
            projection_minus_one_to_one: flatten(seen.projection_matrix(Depth::MinusOneToOne)),
            projection_zero_to_one: flatten(seen.projection_matrix(Depth::ZeroToOne)),
            focus_distance: seen.focus_distance.unwrap_or(0.0),
            f_stop: seen.f_stop.unwrap_or(0.0),
            shift: seen.shift,
            cut: seen.cut,
            has_subject: seen.subject.is_some(),
            heading: seen.heading,
            subject: seen.subject.unwrap_or_default(),
        };
        view.fill("view", found)
    })
}

/// Reads an output of one of the latest frame's views: a number from a camera's `outputs` or a kit, blended. If no camera in the
/// view has set it, `*value` is 0 and `*found` is false. `found` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_output(
    host: Handle,
    view: u32,
    name: Text,
    value: Slot<f64>,
    found: Slot<bool>,
) -> Status {
    with_game(host, |game| {
        let output = nth(&game.host.frame().views, view, "view")?.outputs.get(name.required("name")?);
        value.fill("value", output.unwrap_or(0.0))?;
        found.put(output.is_some());
        Ok(())
    })
}

pub fn flatten(columns: [[f64; 4]; 4]) -> [f64; 16] {
    array::from_fn(|cell| columns[cell / 4][cell % 4])
}

/// One of a frame's views or events.
pub fn nth<'a, T>(items: &'a [T], index: u32, noun: &str) -> Result<&'a T> {
    items.get(index as usize).ok_or_else(|| {
        let cause = format!("there is no {noun} {index}: the latest frame has {}", items.len());
        Failure(Status::BadArgument, ErrorKind::NotFound, cause)
    })
}
