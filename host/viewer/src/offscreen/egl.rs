//! EGL, on the first device that offers a context.

use anyhow::{Context, Result};
use eframe::glow;
use glutin::api::egl::{device::Device, display::Display};
use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::prelude::*;

pub fn with_context<T>(draw: impl FnOnce(&glow::Context) -> Result<T>) -> Result<T> {
    const NEEDS: &str = "drawing with no display needs the system library libEGL.so.1 and a driver for it \
        (on Debian: libegl1, libegl-mesa0 and libgl1-mesa-dri)";
    let open = |device: Device| {
        // SAFETY: no native display or window is involved, and the configuration comes from this display.
        unsafe {
            let display = Display::with_device(&device, None).ok()?;
            let config = display
                .find_configs(
                    ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build(),
                )
                .ok()?
                .next()?;
            let attributes = ContextAttributesBuilder::new()
                .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
                .build(None);
            let context =
                display.create_context(&config, &attributes).ok()?.make_current_surfaceless().ok()?;
            Some((glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)), context))
        }
    };
    let (gl, context) = Device::query_devices().context(NEEDS)?.find_map(open).context(NEEDS)?;
    let drawn = draw(&gl);
    // A context that is still current would never be freed.
    drop(gl);
    context.make_not_current()?;
    drawn
}
