//! Kits and types that are part of the game's own program. `camkit.h` defines their structs.

use crate::handles::{Game, Handle, with_game};
use crate::pointers::{Slot, Text, null};
use crate::status::{ErrorKind, Failure, Status};
use camkit::api::abi::{Entry as KitEntry, TypeDecl as KitTypeDecl};

/// Stands for one of the game's own types, in the host that gave it. 0 is never one.
pub type TypeHandle = u64;

/// Adds a kit that is compiled into the game, before a config that names its types is loaded. The entry and the kit's
/// code must outlast the host. To link several, compile each with its own `-Dcamkit_kit=NAME`. Hosts share
/// linked kits and registered types, so one thread at a time runs any of them, casts included, while the others wait.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_link_kit(host: Handle, entry: *const KitEntry) -> Status {
    with_game(host, |game| {
        if entry.is_null() {
            return Err(null("entry"));
        }
        // SAFETY: the game's promise, above.
        Ok(unsafe { game.host.link_entry(entry) }?)
    })
}

/// Registers one of the game's own types, before a config that names it is loaded. `extension` says what it is:
/// `CAMKIT_CAMERAS`, `CAMKIT_STAGES`, `CAMKIT_MOVERS` or `CAMKIT_ARBITERS`. The declaration is copied, but its functions
/// and their `context` must outlast the host. `handle` may be null. After a failure, `*handle` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_register_type(
    host: Handle,
    extension: Text,
    declaration: Option<&KitTypeDecl>,
    handle: Slot<TypeHandle>,
) -> Status {
    handle.put(0);
    with_game(host, |Game { host, stamp, types, .. }| {
        let (extension, declaration) =
            (extension.required("extension")?, declaration.ok_or_else(|| null("declaration"))?);
        // SAFETY: the game's promise, above.
        types.push(Some(unsafe { host.register_declaration(extension, declaration) }?));
        handle.put(stamp.add_to(types.len() as u64 - 1));
        Ok(())
    })
}

/// Forgets one of the game's types. Whatever uses it is benched until it is registered again.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_dispose_type(host: Handle, handle: TypeHandle) -> Status {
    with_game(host, |Game { host, stamp, types, .. }| {
        if handle == 0 {
            return Err(Failure::bad_argument("no type has the handle 0".to_owned()));
        }
        let held =
            usize::try_from(stamp.remove_from(handle)).ok().and_then(|index| types.get_mut(index)?.take());
        let stale = || {
            Failure(
                Status::Refused,
                ErrorKind::Stale,
                "the type has already been disposed of, or is another host's".to_owned(),
            )
        };
        host.dispose(held.ok_or_else(stale)?);
        Ok(())
    })
}
