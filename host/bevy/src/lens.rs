//! A view's lens, as a `Projection`.

use crate::screen::Surfaces;
use crate::{Camkit, CamkitCamera};
use bevy_camera::{
    Camera, OrthographicProjection, PerspectiveProjection, Projection, RenderTarget, ScalingMode,
};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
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
