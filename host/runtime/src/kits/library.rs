//! A kit's code, loaded or linked in, and its kit while that is open.

#![allow(unsafe_code)]

use super::callbacks::Callbacks;
use super::turn::Turn;
use camkit_api::abi::marshal::read_text;
use camkit_api::abi::{ABI_MAJOR, Entry, Failure};
use std::ffi::c_void;
use std::sync::Arc;

pub struct Library {
    entry: *const Entry,
    /// What keeps the code loaded, unless it is part of the program.
    keeper: Option<Box<dyn Send + Sync>>,
}

// SAFETY: the entry is constant, and the ABI lets a kit be called from any thread. Calls never overlap: the
// thread that loads a library is done with it before the host gets it, and the host calls it through `&mut`.
// Hosts that share linked code take turns.
unsafe impl Send for Library {}
// SAFETY: as above.
unsafe impl Sync for Library {}

impl Library {
    /// Checks an entry.
    ///
    /// # Safety
    /// `entry` points to a kit's entry, of any version. It and its code last for as long as `keeper`, or with none, for as
    /// long as they are used.
    pub unsafe fn new(
        entry: *const Entry,
        keeper: Option<Box<dyn Send + Sync>>,
    ) -> Result<Arc<Self>, String> {
        let library = Self { entry, keeper };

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
        #[cfg(feature = "load-kits")]
        // SAFETY: the ABI's promise about this field.
        unsafe { super::layout::check::<Entry>(library.entry().layout) }?;
        Ok(Arc::new(library))
    }

    pub fn entry(&self) -> &Entry {
        // SAFETY: `new` checked the entry's version and size, and the library is still loaded.
        unsafe { &*self.entry }
    }

    pub fn take_turn(&self) -> Turn {
        Turn::take(self.keeper.is_none())
    }
}

/// An open kit. Its drivers keep it open, and it keeps its library loaded.
pub struct Session {
    pub context: *mut c_void,
    pub callbacks: Callbacks,
    /// A type that the game registers alone has none.
    library: Option<Arc<Library>>,
}

// SAFETY: the context is used only to open and to close the kit, and the ABI allows that from any thread. The
// callbacks are made to be called from any.
unsafe impl Send for Session {}
// SAFETY: as above.
unsafe impl Sync for Session {}

impl Session {
    /// Starts a library's kit.
    pub fn open(library: &Arc<Library>) -> Result<Self, String> {
        let _turn = library.take_turn();
        let mut context = std::ptr::null_mut();
        if let Some(open) = library.entry().open {
            // SAFETY: the entry was checked, and `context` can be written to.
            unsafe { outcome(open(&mut context)) }.map_err(|cause| format!("it failed to start: {cause}"))?;
        }
        Ok(Self { context, callbacks: Callbacks::new(), library: Some(library.clone()) })
    }

    /// A session for a type that belongs to no kit.
    pub fn without_kit() -> Self {
        Self { context: std::ptr::null_mut(), callbacks: Callbacks::new(), library: None }
    }

    pub fn take_turn(&self) -> Turn {
        self.library.as_ref().map_or_else(|| Turn::take(true), |library| library.take_turn())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(close) = self.library.as_ref().and_then(|library| library.entry().close) {
            let _turn = self.take_turn();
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
