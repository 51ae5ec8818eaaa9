//! Kits and types that are part of the game's own program.

#![allow(unsafe_code)]

use super::Host;
use crate::kits::{Library, open_kit, read_type};
use camkit_api::Kit;
use camkit_api::abi::marshal::read_text;
use camkit_api::abi::{Entry, TypeDecl};
use camkit_api::driver::Role;
#[cfg(feature = "sandbox")]
use camkit_core::Hosting;
use camkit_core::{Disposer, Error, ErrorKind, Result};

impl Host {
    /// Adds a kit that the game has linked in, from the `register` function that `export_kit!` defines.
    pub fn link(&mut self, kit: Kit) -> Result<()> {
        let name = &kit.manifest.name;
        camkit_core::check_kit(name, kit.registrations.iter().map(|registration| &registration.declaration))?;
        self.check_kit_name_is_free(name)?;
        self.reconciler.link(&mut self.manager, kit);
        Ok(())
    }

    /// Runs a sandboxed kit from the bytes of its `.wasm` file, for a game that has no kit folder. Another build of a kit that the
    /// game has given takes its place, and its state. One that the running config does not fit is refused.
    #[cfg(feature = "sandbox")]
    pub fn load_kit(&mut self, module: &[u8]) -> Result<()> {
        let refuse = |cause| ErrorKind::Invalid.because(format!("cannot load the kit: {cause}"));
        let build = self.loader.load_sandboxed(module).map_err(refuse)?;
        if !self.reconciler.is_linked(&build.name) {
            self.check_kit_name_is_free(&build.name)?;
        }
        let (running, catalog) = (self.reconciler.running(), self.manager.catalog());
        let fit = running.config.fit(&catalog.clone().with_kit(&build.name, &build.declarations));
        fit.map_err(|error| ErrorKind::Config.because(running.explain(&error)))?;
        self.reconciler.link(&mut self.manager, build.open().map_err(refuse)?);
        Ok(())
    }

    /// Like [`link`](Self::link), for a kit in C or C++, from its entry. Hosts share such code, so only one thread at a
    /// time is let into any of it, and that thread keeps its turn while the game answers its casts.
    ///
    /// # Safety
    /// `entry` points to the entry of a kit that keeps to the ABI. It and the kit's code outlast the host.
    pub unsafe fn link_entry(&mut self, entry: *const Entry) -> Result<()> {
        let refuse = |cause| ErrorKind::Invalid.because(format!("cannot link the kit: {cause}"));
        // SAFETY: the caller's promise.
        let library = unsafe { Library::new(entry, None) }.map_err(refuse)?;
        // Opening and closing a kit that is already running could disturb its globals.
        // SAFETY: the ABI's promise about an entry's text.
        self.check_kit_name_is_free(&unsafe { read_text(library.entry().name) })?;
        self.link(open_kit(&library).map_err(refuse)?)
    }

    /// Like [`register`](crate::Manager::register), for a type in C or C++. `extension` is the name of the one in which
    /// a kit would offer it, such as `cameras/1`. It takes turns with [linked kits](Self::link_entry).
    ///
    /// # Safety
    /// `declaration` keeps to the ABI. Its functions and their context outlast the host.
    pub unsafe fn register_declaration(
        &mut self,
        extension: &str,
        declaration: &TypeDecl,
    ) -> Result<Disposer> {
        let name_of = |role: Role| role.extension().to_str().unwrap_or_default();
        let role = Role::ALL.into_iter().find(|role| name_of(*role) == extension);
        let role = role.ok_or_else(|| Error::unknown("extension", extension, Role::ALL.map(name_of)))?;
        // SAFETY: the caller's promise.
        let registration = unsafe { read_type(role, declaration) };
        self.manager.register(registration.map_err(|cause| ErrorKind::Invalid.because(cause))?)
    }

    fn check_kit_name_is_free(&self, name: &str) -> Result<()> {
        if self.reconciler.has_kit(name) {
            return Err(ErrorKind::AlreadyExists.because(format!("there is already a kit called `{name}`")));
        }
        Ok(())
    }
}
