//! WGL, which makes a context only for a window. This one is never shown.

use anyhow::{Context, Result};
use eframe::glow;
use glutin::api::wgl::display::Display;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use std::io;
use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr::{null, null_mut};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP};
use windows_sys::core::w;

const NEEDS: &str = "drawing needs a graphics driver with OpenGL 3.3; where there is none, as on some servers, put \
    Mesa's opengl32.dll beside camkit.exe";

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> io::Result<Self> {
        // SAFETY: the class is one of the system's own, and every other pointer may be null.
        let (program, window) = unsafe {
            let (program, none) = (GetModuleHandleW(null()), null_mut());
            (
                program,
                CreateWindowExW(0, w!("STATIC"), null(), WS_POPUP, 0, 0, 1, 1, none, none, program, null()),
            )
        };
        let mut handle =
            Win32WindowHandle::new(NonZeroIsize::new(window as isize).ok_or_else(io::Error::last_os_error)?);
        handle.hinstance = NonZeroIsize::new(program as isize);
        Ok(Self(handle))
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: this thread made it.
        unsafe { DestroyWindow(self.0.hwnd.get() as _) };
    }
}

pub fn with_context<T>(draw: impl FnOnce(&glow::Context) -> Result<T>) -> Result<T> {
    let window = HiddenWindow::new().context("drawing needs a desktop, on which to make a hidden window")?;
    let handle = RawWindowHandle::Win32(window.0);
    let template = ConfigTemplateBuilder::new().compatible_with_native_window(handle).build();
    let version = ContextApi::OpenGl(Some(Version::new(3, 3)));
    let attributes = ContextAttributesBuilder::new().with_context_api(version).build(Some(handle));
    let pixel =
        SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
    // SAFETY: the window outlasts all that is made for it, and the context is current while `gl` is used.
    unsafe {
        let display = Display::new(WindowsDisplayHandle::new().into(), Some(handle)).context(NEEDS)?;
        let config = display.find_configs(template).context(NEEDS)?.next().context(NEEDS)?;
        let surface = display.create_window_surface(&config, &pixel).context(NEEDS)?;
        let context =
            display.create_context(&config, &attributes).and_then(|context| context.make_current(&surface));
        let context = context.context(NEEDS)?;
        let gl = glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
        // With no driver, Windows gives a context of OpenGL 1.1 whatever is asked for.
        let drawn =
            Some(&gl).filter(|gl| glow::HasContext::version(*gl).major >= 3).context(NEEDS).and_then(draw);
        drop(gl);
        context.make_not_current()?;
        drawn
    }
}
