//! Reads the tables that a library declares into a kit.

#![allow(unsafe_code)]

use super::driver::ForeignDriver;
use super::library::{Library, Session};
use camkit_api::abi::marshal::{read_props, read_text, slice};
use camkit_api::abi::{Sizes, TypeDecl, TypeTable};
use camkit_api::driver::{Declaration, Role};
use camkit_api::{Kit, Lens, Manifest, Registration};
use std::sync::Arc;

/// Starts a library's kit, and reads each extension that this host knows.
pub fn open(library: &Arc<Library>) -> Result<Kit, String> {
    let _turn = library.take_turn();
    let entry = library.entry();
    let extension = entry.extension.ok_or("its entry has no `extension` function")?;
    let session = Arc::new(Session::open(library)?);

    // SAFETY: the ABI's promise about an entry's text.
    let about =
        [entry.name, entry.version, entry.license, entry.description].map(|text| unsafe { read_text(text) });
    let mut kit = Kit { manifest: Manifest::new(about), registrations: Vec::new() };
    for role in Role::ALL {
        // SAFETY: the kit is open, and these extensions are type tables, valid until it closes.
        let table = unsafe { extension(session.context, role.extension().as_ptr()) }.cast::<TypeTable>();
        // SAFETY: as above.
        for decl in unsafe { types_in(table) }? {
            // SAFETY: the table has passed its checks.
            kit.registrations.push(unsafe { register(role, decl, &session) }?);
        }
    }
    Ok(kit)
}

/// Reads one of the game's own types.
///
/// # Safety
/// `decl` keeps to the ABI, and its functions and their context outlast the registration.
pub unsafe fn read_type(role: Role, decl: &TypeDecl) -> Result<Registration, String> {
    // SAFETY: the caller's promise.
    unsafe { register(role, decl, &Arc::new(Session::without_kit())) }
}

/// # Safety
/// `table` is null, or a type table that outlives `'a`.
unsafe fn types_in<'a>(table: *const TypeTable) -> Result<&'a [TypeDecl], String> {
    // SAFETY: the caller's promise. The layout says more about a mismatch than the sizes, so it goes first.
    unsafe {
        let Some(table) = table.as_ref() else { return Ok(&[]) };
        #[cfg(feature = "load-kits")]
        super::layout::check::<TypeTable>(table.layout)?;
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
/// `decl` comes from a checked table of the kit that `session` keeps open, or from the game.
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
