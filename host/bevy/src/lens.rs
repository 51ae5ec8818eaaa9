//! A view's lens, as a `Projection` and what goes with that.

use crate::screen::Surfaces;
use crate::{Camkit, CamkitCamera};
use bevy_camera::{
    Camera, OrthographicProjection, PerspectiveProjection, Projection, RenderTarget, ScalingMode,
    SubCameraView,
};
use bevy_ecs::prelude::*;
use bevy_math::{UVec2, Vec2};
use camkit::View;

pub fn project(
    mut camkit: ResMut<Camkit>,
    mut cameras: Query<(&CamkitCamera, &Camera, &RenderTarget, &mut Projection)>,
    surfaces: Surfaces,
) {
    let frame = camkit.host().frame();
    for (tie, camera, target, mut projection) in &mut cameras {
        // Bevy panics at a change to a projection whose window it cannot find.
        let Some(view) = tie.view(frame).filter(|_| !surfaces.is_closed(target)) else { continue };
        let Some(mut lens) = lens(view, &projection) else { continue };
        let pixels = camera.viewport.as_ref().map(|viewport| viewport.physical_size);
        let pixels = pixels.or(surfaces.size(camera, target)).filter(|size| size.min_element() > 0);
        // Bevy fits the lens again, to the logical size. Any other might differ in the last bit, and be a change.
        let size = pixels.map(|size| camera.to_logical(size).unwrap_or(size.as_vec2()));
        let size = size.unwrap_or(Vec2::new(view.aspect as f32, 1.0));
        lens.update(size.x, size.y);
        if (lens.get_clip_from_view(), lens.far()) != (projection.get_clip_from_view(), projection.far()) {
            *projection = lens;
        }
    }
}

/// The view's lens, with whatever else the game has set in the projection that it replaces.
fn lens(view: &View, held: &Projection) -> Option<Projection> {
    let (fov, near, far) = (view.fov.to_radians() as f32, view.near as f32, view.far as f32);
    let (perspective, orthographic) = match held {
        Projection::Perspective(held) => (held.clone(), OrthographicProjection::default_3d()),
        Projection::Orthographic(held) => (PerspectiveProjection::default(), held.clone()),
        Projection::Custom(_) => return None,
    };
    Some(match view.ortho_half_height {
        None => Projection::Perspective(PerspectiveProjection { fov, near, far, ..perspective }),
        Some(half_height) => Projection::Orthographic(OrthographicProjection {
            scaling_mode: ScalingMode::FixedVertical { viewport_height: 2.0 * half_height as f32 },
            scale: 1.0,
            near,
            far,
            ..orthographic
        }),
    })
}

/// Marks a camera whose `sub_camera_view` is the plugin's, and not the game's.
#[derive(Component)]
pub struct Shifted;

/// Bevy slides a frame by showing a part of it that is as large as the whole.
pub fn shift(
    mut camkit: ResMut<Camkit>,
    mut cameras: Query<(Entity, &CamkitCamera, &mut Camera, Has<Shifted>)>,
    mut commands: Commands,
) {
    /// Only the ratio of the sides counts, and this keeps that to a millionth.
    const HEIGHT: f64 = 1e6;
    let frame = camkit.host().frame();
    for (entity, tie, mut camera, is_ours) in &mut cameras {
        let part = tie.view(frame).filter(|view| view.shift != [0.0; 2]).map(|view| {
            let size = UVec2::new((HEIGHT * view.aspect) as u32, HEIGHT as u32);
            let offset = Vec2::new(view.shift[0] as f32, -view.shift[1] as f32) * size.as_vec2() / 2.0;
            SubCameraView { full_size: size, offset, size }
        });
        if camera.sub_camera_view != part && (is_ours || camera.sub_camera_view.is_none()) {
            camera.sub_camera_view = part;
            match part {
                Some(_) => commands.entity(entity).try_insert(Shifted),
                None => commands.entity(entity).try_remove::<Shifted>(),
            };
        }
    }
}

/// Focuses each camera to which the game has given a `DepthOfField`. With no `f_stop`, all is sharp.
#[cfg(feature = "depth-of-field")]
pub fn focus(
    mut camkit: ResMut<Camkit>,
    mut cameras: Query<(&CamkitCamera, &mut bevy_post_process::dof::DepthOfField)>,
) {
    /// Bevy divides by the f-stop, so a pinhole is a very large one.
    const PINHOLE: f64 = 1e6;
    /// Metres: the full-frame sensor that a lens's millimetres are for.
    const SENSOR_HEIGHT: f32 = 0.024;
    let frame = camkit.host().frame();
    for (tie, mut blur) in &mut cameras {
        if let Some(view) = tie.view(frame) {
            blur.focal_distance = view.focus_distance.unwrap_or(view.far) as f32;
            (blur.aperture_f_stops, blur.sensor_height) =
                (view.f_stop.unwrap_or(PINHOLE) as f32, SENSOR_HEIGHT);
        }
    }
}
