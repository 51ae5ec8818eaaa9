//! A loaded library, and the tables that it declares.

#![allow(unsafe_code)]

use super::driver::{ForeignDriver, outcome};
use super::layout;
use crate::platform;
use crate::scratch::Scratch;
use camkit_api::abi::marshal::{read_props, read_text, slice};
use camkit_api::abi::{ABI_MAJOR, ENTRY_SYMBOL, Entry, Sizes, TypeDecl, TypeTable};
use camkit_api::driver::{Declaration, Role};
use camkit_api::{Kit, Lens, Manifest, Registration};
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

/// An open kit. Its drivers keep it open, and it keeps its library loaded.
pub struct Session {
    context: *mut c_void,
    library: Arc<Library>,
}

// SAFETY: the context is used only to open and to close the kit, and the ABI allows that from any thread.
unsafe impl Send for Session {}
// SAFETY: as above.
unsafe impl Sync for Session {}

impl Drop for Session {
    fn drop(&mut self) {
        if let Some(close) = self.library.entry().close {
            // SAFETY: this is the context that `open` stored, and no driver is left to use it.
            unsafe { close(self.context) }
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
        let code = unsafe { platform::open_library(path) }.map_err(explain)?;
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

    fn entry(&self) -> &Entry {
        // SAFETY: `load` checked the entry's version and size, and the library is still loaded.
        unsafe { &*self.entry }
    }

    /// Starts the kit, and reads each extension that this host knows.
    pub fn open(self: &Arc<Self>) -> Result<Kit, String> {
        let entry = self.entry();
        let extension = entry.extension.ok_or("its entry has no `extension` function")?;
        let mut context = std::ptr::null_mut();
        if let Some(open) = entry.open {
            // SAFETY: the entry was checked, and `context` can be written to.
            unsafe { outcome(open(&mut context)) }.map_err(|cause| format!("it failed to start: {cause}"))?;
        }
        let session = Arc::new(Session { context, library: self.clone() });

        // SAFETY: the ABI's promise about an entry's text.
        let about = [entry.name, entry.version, entry.license, entry.description]
            .map(|text| unsafe { read_text(text) });
        let mut kit = Kit { manifest: Manifest::new(about), registrations: Vec::new() };
        for role in Role::ALL {
            // SAFETY: the kit is open, and these extensions are type tables, valid until it closes.
            let table = unsafe { extension(context, role.extension().as_ptr()) }.cast::<TypeTable>();
            // SAFETY: as above.
            for decl in unsafe { types_in(table) }? {
                // SAFETY: the table has passed its checks.
                kit.registrations.push(unsafe { register(role, decl, &session) }?);
            }
        }
        Ok(kit)
    }
}

/// # Safety
/// `table` is null, or a type table that outlives `'a`.
unsafe fn types_in<'a>(table: *const TypeTable) -> Result<&'a [TypeDecl], String> {
    // SAFETY: the caller's promise. The layout says more about a mismatch than the sizes, so it goes first.
    unsafe {
        let Some(table) = table.as_ref() else { return Ok(&[]) };
        layout::check::<TypeTable>(table.layout)?;
        if table.sizes != Sizes::OURS {
            return Err(format!(
                "its structs are incompatible: it has {:?}, and this host has {:?}",
                table.sizes,
                Sizes::OURS
            ));
        }
        Ok(slice(table.types, table.count))
    }
}

/// # Safety
/// `decl` comes from a checked table of the kit that `session` keeps open.
unsafe fn register(role: Role, decl: &TypeDecl, session: &Arc<Session>) -> Result<Registration, String> {
    // SAFETY: the caller's promise.
    let (name, description, props) = unsafe {
        (read_text(decl.name), read_text(decl.description), read_props(slice(decl.props, decl.prop_count), 0))
    };
    let in_type = |cause| format!("the {} `{name}`: {cause}", role.noun());
    let props = props.map_err(in_type)?;
    // SAFETY: the caller's promise.
    let driver = Box::new(unsafe { ForeignDriver::new(*decl, session.clone()) }.map_err(in_type)?);
    let lens = if role == Role::Camera { decl.lens } else { Lens::STANDARD };
    let declaration = Declaration {
        role,
        name,
        description,
        props,
        flags: decl.flags,
        state_version: decl.state_version,
        lens,
    };
    Ok(Registration { declaration, driver })
}
