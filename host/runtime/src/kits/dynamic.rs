//! Loading a library from a file, and unloading it.

#![allow(unsafe_code)]

use super::library::Library;
use crate::platform;
use crate::scratch::Scratch;
use camkit_api::abi::{ENTRY_SYMBOL, Entry};
use std::error::Error;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

struct LoadedCode {
    code: Option<libloading::Library>,
    unload: Arc<AtomicBool>,
    /// The private copy, which a debugger reads for as long as it is loaded.
    _folder: Option<Arc<Scratch>>,
}

impl Drop for LoadedCode {
    fn drop(&mut self) {
        // Unloading a kit that has touched `std::thread` can crash the process when some thread later exits.
        if !self.unload.load(Ordering::Relaxed) {
            std::mem::forget(self.code.take());
        }
    }
}

impl Library {
    /// Loads a library that the user has chosen to trust, and checks its entry.
    pub fn load(
        path: &Path,
        folder: Option<Arc<Scratch>>,
        unload: Arc<AtomicBool>,
    ) -> Result<Arc<Self>, String> {
        let explain =
            |error: libloading::Error| format!("it cannot be loaded: {}", error.source().unwrap_or(&error));
        // SAFETY: a kit is code that the user asked to run. It is a private copy, so nothing overwrites it.
        let code =
            platform::keeping_float_mode(|| unsafe { platform::open_library(path) }).map_err(explain)?;
        // SAFETY: the symbol is a static, so its address is a pointer to data.
        let entry = *unsafe { code.get::<*const Entry>(ENTRY_SYMBOL) }.map_err(explain)?;
        // SAFETY: that symbol is a kit's entry, and lasts for as long as the code is loaded.
        unsafe { Self::new(entry, Some(Box::new(LoadedCode { code: Some(code), unload, _folder: folder }))) }
    }
}
