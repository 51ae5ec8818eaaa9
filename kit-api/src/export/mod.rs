//! The kit's side of the ABI: what [`export_kit!`](crate::export_kit) expands to.

#![allow(unsafe_code)]

mod calls;
mod guard;
mod hook;
mod host;

use crate::abi::marshal::Arena;
use crate::abi::{self, Entry, Failure, Sizes, TypeDecl, TypeTable};
use crate::driver::Role;
use crate::{Kit, Manifest, Registration};
use calls::Exported;
use guard::guarded;
use std::ffi::{CStr, c_char, c_void};
use std::ptr;

/// Makes this crate a kit. It takes a function that adds registrations to a [`Kit`], and defines
/// `pub fn register() -> Kit` for games that link the kit in.
///
/// The kit's name is its package's, less any `camkit-` in front; `export_kit!(name = "…", |kit| …)` gives
/// another. Its version, licence and description come from `Cargo.toml`.
///
/// The library's entry symbol is left out when the kit's crate has a feature called `static` switched on,
/// so that one game can link several kits.
#[macro_export]
macro_rules! export_kit {
    (name = $name:expr, $build:expr $(,)?) => {
        /// This kit's registrations, for a game that links it in.
        pub fn register() -> $crate::Kit {
            $crate::export::build(__CAMKIT_ABOUT, $build)
        }

        const __CAMKIT_ABOUT: $crate::export::About = $crate::export::about([
            concat!($name, "\0"),
            concat!(env!("CARGO_PKG_VERSION"), "\0"),
            concat!(env!("CARGO_PKG_LICENSE"), "\0"),
            concat!(env!("CARGO_PKG_DESCRIPTION"), "\0"),
        ]);

        #[allow(unexpected_cfgs, unsafe_code, non_upper_case_globals)]
        const _: () = {
            #[cfg(all(target_family = "wasm", not(feature = "static")))]
            #[unsafe(no_mangle)]
            extern "C" fn camkit_wire_1() {
                $crate::wire::sandboxed::run(register)
            }

            #[cfg(all(panic = "abort", not(any(target_family = "wasm", feature = "static"))))]
            compile_error!(
                "a kit needs `panic = \"unwind\"`: with \"abort\", its first panic would end the game"
            );

            #[cfg(not(any(target_family = "wasm", feature = "static")))]
            #[unsafe(no_mangle)]
            static camkit_kit: $crate::abi::Entry = {
                unsafe extern "C" fn open(context: *mut *mut ::core::ffi::c_void) -> $crate::abi::Failure {
                    // SAFETY: the host passes a place for the context.
                    unsafe { $crate::export::open(register, context) }
                }
                $crate::export::entry(__CAMKIT_ABOUT, open)
            };
        };
    };
    ($build:expr $(,)?) => {
        $crate::export_kit!(name = env!("CARGO_PKG_NAME"), $build);
    };
}

/// A kit's name, version, licence and description.
pub type About = [&'static CStr; 4];

pub const fn about([name, version, license, description]: [&'static str; 4]) -> About {
    const fn text(bytes: &'static [u8]) -> &'static CStr {
        match CStr::from_bytes_until_nul(bytes) {
            Ok(text) => text,
            Err(_) => c"",
        }
    }
    let name = match name.as_bytes() {
        [b'c', b'a', b'm', b'k', b'i', b't', b'-', rest @ ..] => rest,
        name => name,
    };
    [text(name), text(version.as_bytes()), text(license.as_bytes()), text(description.as_bytes())]
}

pub fn build(about: About, add: impl FnOnce(Kit) -> Kit) -> Kit {
    let manifest = Manifest::new(about.map(|text| text.to_string_lossy().into_owned()));
    add(Kit { manifest, registrations: Vec::new() })
}

pub const fn entry(about: About, open: unsafe extern "C" fn(*mut *mut c_void) -> Failure) -> Entry {
    let [name, version, license, description] = about;
    Entry {
        abi_major: abi::ABI_MAJOR,
        size: size_of::<Entry>() as u32,
        layout: layout::<Entry>(),
        name: name.as_ptr(),
        version: version.as_ptr(),
        license: license.as_ptr(),
        description: description.as_ptr(),
        open: Some(open),
        close: Some(close),
        extension: Some(extension),
    }
}

#[cfg(layout)]
const fn layout<T: abi_stable::StableAbi>() -> *const c_void {
    ptr::from_ref(T::LAYOUT).cast()
}

/// A host then checks the kit as it does one in C, by its sizes.
#[cfg(not(layout))]
#[allow(clippy::extra_unused_type_parameters)]
const fn layout<T>() -> *const c_void {
    ptr::null()
}

/// The context of an open kit. It owns all that its tables point to.
struct Open {
    tables: Vec<(Role, TypeTable, Vec<TypeDecl>)>,
    _arena: Arena,
}

impl Open {
    fn new(kit: Kit) -> Self {
        let mut arena = Arena::default();
        let mut by_role: [Vec<TypeDecl>; 4] = Default::default();
        for Registration { declaration, driver } in kit.registrations {
            by_role[declaration.role as usize].push(Exported::declare(&declaration, driver, &mut arena));
        }
        let layout = layout::<TypeTable>();
        let tables =
            Role::ALL.into_iter().zip(by_role).filter(|(_, types)| !types.is_empty()).map(|(role, types)| {
                (
                    role,
                    TypeTable { sizes: Sizes::OURS, layout, types: types.as_ptr(), count: types.len() },
                    types,
                )
            });
        Self { tables: tables.collect(), _arena: arena }
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        for decl in self.tables.iter().flat_map(|(_, _, types)| types) {
            // SAFETY: `Exported::declare` boxed this context, and nothing else frees it.
            drop(unsafe { Box::from_raw(decl.context.cast::<Exported>()) });
        }
    }
}

/// # Safety
/// `context` can be written to.
pub unsafe fn open(register: fn() -> Kit, context: *mut *mut c_void) -> Failure {
    guard::note_open();
    let failure = guarded(|| {
        let open = Box::new(Open::new(register()));
        // SAFETY: the caller's promise.
        unsafe { context.write(Box::into_raw(open).cast()) };
        Ok(())
    });
    // No `close` follows an `open` that failed.
    if !failure.is_null() {
        guard::note_close();
    }
    failure
}

unsafe extern "C" fn close(context: *mut c_void) {
    guarded(|| {
        // SAFETY: the host gives back what `open` stored, once.
        drop(unsafe { Box::from_raw(context.cast::<Open>()) });
        Ok(())
    });
    guard::forget_failure();
    guard::note_close();
}

unsafe extern "C" fn extension(context: *mut c_void, name: *const c_char) -> *const c_void {
    // SAFETY: the host passes what `open` stored, and text that ends in NUL.
    let (open, name) = unsafe { (&*context.cast::<Open>(), CStr::from_ptr(name)) };
    let found = open.tables.iter().find(|(role, ..)| role.extension() == name);
    found.map_or(ptr::null(), |(_, table, _)| ptr::from_ref(table).cast())
}
