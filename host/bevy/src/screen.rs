//! The screen's size, and each camera's share of it.

use crate::{Camkit, CamkitCamera};
use bevy_camera::{Camera, RenderTarget, Viewport};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{DVec2, UVec2};
use bevy_window::{PrimaryWindow, Window, WindowRef};

/// What cameras draw on.
#[derive(SystemParam)]
pub struct Surfaces<'w, 's> {
    windows: Query<'w, 's, &'static Window>,
    primary: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

impl Surfaces<'_, '_> {
    fn window(&self, target: &RenderTarget) -> Option<&Window> {
        let RenderTarget::Window(window) = target else { return None };
        self.windows.get(window.normalize(self.primary.iter().next())?.entity()).ok()
    }

    /// Whether it names a window that has gone.
    pub fn is_closed(&self, target: &RenderTarget) -> bool {
        matches!(target, RenderTarget::Window(WindowRef::Entity(window)) if !self.windows.contains(*window))
    }

    /// In pixels, unless it has none, like a minimised window.
    pub fn size(&self, camera: &Camera, target: &RenderTarget) -> Option<UVec2> {
        let size = match target {
            // What the camera knows of its window is a frame old.
            RenderTarget::Window(_) => self.window(target)?.physical_size(),
            RenderTarget::None { size } => *size,
            _ => camera.physical_target_size()?,
        };
        (size.min_element() > 0).then_some(size)
    }
}

/// Tells the host the size of what the tiled cameras share.
pub fn measure(
    mut camkit: ResMut<Camkit>,
    cameras: Query<(&CamkitCamera, &Camera, &RenderTarget)>,
    surfaces: Surfaces,
) -> Result {
    let mut tiled = cameras.iter().filter(|(tie, ..)| tie.tiled);
    if let Some(size) = tiled.find_map(|(_, camera, target)| surfaces.size(camera, target)) {
        camkit.host().set_screen(size.x.into(), size.y.into())?;
    }
    Ok(())
}

pub fn tile(
    mut camkit: ResMut<Camkit>,
    mut cameras: Query<(&CamkitCamera, &mut Camera, &RenderTarget)>,
    surfaces: Surfaces,
) {
    let frame = camkit.host().frame();
    for (tie, mut camera, target) in &mut cameras {
        let view = tie.view(frame).filter(|view| (view.visible || !tie.tiled) && !surfaces.is_closed(target));
        camera.reborrow().map_unchanged(|camera| &mut camera.is_active).set_if_neq(view.is_some());
        let Some((view, size)) = view.filter(|_| tie.tiled).zip(surfaces.size(&camera, target)) else {
            continue;
        };

        let (physical_position, physical_size) = pixels(view.viewport, size);
        let held = camera.viewport.as_ref().map(|held| (held.physical_position, held.physical_size));
        if held != Some((physical_position, physical_size)) {
            let rest = camera.viewport.take().unwrap_or_default();
            camera.viewport = Some(Viewport { physical_position, physical_size, ..rest });
        }
        // Bevy stretches a viewport when it finds that the scale factor has changed, and this one already fits.
        if let Some(window) = surfaces.window(target)
            && let Some(known) = &mut camera.bypass_change_detection().computed.target_info
        {
            known.scale_factor = window.scale_factor();
        }
    }
}

/// A tile's corner and size. It is the edges that are rounded, so neighbours meet. A GPU refuses an empty tile.
fn pixels([x, y, width, height]: [f64; 4], screen: UVec2) -> (UVec2, UVec2) {
    // Two tiles may reach their shared edge by sums that differ in the last bit.
    const NUDGE: f64 = 1e-6;
    let edge = |x, y| (DVec2::new(x, y) * screen.as_dvec2() + NUDGE).round().as_uvec2();
    let corner = edge(x, y).min(screen - 1);
    (corner, (edge(x + width, y + height) - corner).max(UVec2::ONE))
}
