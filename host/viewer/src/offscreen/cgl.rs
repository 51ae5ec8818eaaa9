//! CGL. glutin's context for it waits on the main thread's run loop, which an MCP server does not have.

use anyhow::{Result, anyhow, ensure};
use cgl::{
    CGLChoosePixelFormat, CGLCreateContext, CGLDestroyContext, CGLDestroyPixelFormat, CGLSetCurrentContext,
    kCGLNoError, kCGLPFAAllowOfflineRenderers, kCGLPFAOpenGLProfile,
};
use eframe::glow;
use std::ptr::null_mut;

/// `kCGLOGLPVersion_3_2_Core`, which gives the newest core profile that the machine has.
const CORE_PROFILE: i32 = 0x3200;

pub fn with_context<T>(draw: impl FnOnce(&glow::Context) -> Result<T>) -> Result<T> {
    // An offline renderer is one with no screen attached.
    let wanted = [kCGLPFAOpenGLProfile, CORE_PROFILE, kCGLPFAAllowOfflineRenderers, 0];
    let (mut format, mut count, mut context) = (null_mut(), 0, null_mut());
    // SAFETY: the list ends in 0. Each object is used only once it has been made, and is freed after its last use.
    unsafe {
        let code = CGLChoosePixelFormat(wanted.as_ptr(), &mut format, &mut count);
        ensure!(code == kCGLNoError && !format.is_null(), "this Mac offers no OpenGL 3 (CGL error {code})");
        let code = CGLCreateContext(format, null_mut(), &mut context);
        CGLDestroyPixelFormat(format);
        ensure!(code == kCGLNoError, "no OpenGL context can be made (CGL error {code})");
        // The framework that has those calls has GL's too.
        let find = |name: &std::ffi::CStr| libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()).cast_const();
        let drawn = match CGLSetCurrentContext(context) {
            code if code == kCGLNoError => draw(&glow::Context::from_loader_function_cstr(find)),
            code => Err(anyhow!("the OpenGL context cannot be used (CGL error {code})")),
        };
        CGLSetCurrentContext(null_mut());
        CGLDestroyContext(context);
        drawn
    }
}
