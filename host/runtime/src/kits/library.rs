//! A loaded library, and its kit while that is open.

#![allow(unsafe_code)]

use super::callbacks::Callbacks;
use super::layout;
use crate::platform;
use crate::scratch::Scratch;
use camkit_api::abi::marshal::read_text;
use camkit_api::abi::{ABI_MAJOR, ENTRY_SYMBOL, Entry, Failure};
use std::error::Error;
use std::ffi::c_void;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Library {
    entry: *const Entry,
    code: Option<libloading::Library>,
    unload: Arc<AtomicBool>,
    /// The private copy, on systems that cannot delete it while it is loaded.
    _folder: Option<Arc<Scratch>>,
}

// SAFETY: the entry is constant, and the ABI lets a kit be called from any thread. Calls never overlap: the
// thread that loads a library is done with it before the host gets it, and the host calls it through `&mut`.
unsafe impl Send for Library {}
// SAFETY: as above.
unsafe impl Sync for Library {}

impl Drop for Library {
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
        let library = Self { entry, code: Some(code), unload, _folder: folder };

        // SAFETY: in every version an entry starts with these two numbers.
        let [major, size] = unsafe { entry.cast::<[u32; 2]>().read() };
        if major != ABI_MAJOR {
            return Err(format!(
                "it was built for version {major} of the kit ABI, and this host has version {ABI_MAJOR}"
            ));
        } else if size as usize != size_of::<Entry>() {
            return Err(format!(
                "its entry is incompatible: it has {size} bytes, not {}",
                size_of::<Entry>()
            ));
        }
        // SAFETY: the ABI's promise about this field.
        unsafe { layout::check::<Entry>(library.entry().layout) }?;
        Ok(Arc::new(library))
    }

    pub fn entry(&self) -> &Entry {
        // SAFETY: `load` checked the entry's version and size, and the library is still loaded.
        unsafe { &*self.entry }
    }
}

/// An open kit. Its drivers keep it open, and it keeps its library loaded.
pub struct Session {
    pub context: *mut c_void,
    pub callbacks: Callbacks,
    library: Arc<Library>,
}

// SAFETY: the context is used only to open and to close the kit, and the ABI allows that from any thread. The
// callbacks are made to be called from any.
unsafe impl Send for Session {}
// SAFETY: as above.
unsafe impl Sync for Session {}

impl Session {
    /// Starts a library's kit.
    pub fn open(library: &Arc<Library>) -> Result<Self, String> {
        let mut context = std::ptr::null_mut();
        if let Some(open) = library.entry().open {
            // SAFETY: the entry was checked, and `context` can be written to.
            unsafe { outcome(open(&mut context)) }.map_err(|cause| format!("it failed to start: {cause}"))?;
        }
        Ok(Self { context, callbacks: Callbacks::new(), library: library.clone() })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(close) = self.library.entry().close {
            // SAFETY: this is the context that `open` stored, and no driver is left to use it.
            unsafe { close(self.context) }
        }
    }
}

/// # Safety
/// `failure` is what a kit's function has just returned.
pub unsafe fn outcome(failure: Failure) -> Result<(), String> {
    // SAFETY: a failure is text that is valid until the next call into the kit.
    unsafe { if failure.is_null() { Ok(()) } else { Err(read_text(failure)) } }
}
