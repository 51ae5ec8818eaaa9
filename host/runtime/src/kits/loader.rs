//! From a kit's file to a build, natively or in the sandbox as the file's name says.

use super::build::Build;
use super::deadline::Deadline;
use super::is_sandboxed;
use super::native::Native;
use crate::reload::InUse;
use camkit_core::config::KitsDef;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Loader {
    pub in_use: InUse,
    native: Native,
    /// As the running config has it.
    deadline: Arc<Deadline>,
}

impl Loader {
    pub fn new(native: Native) -> Self {
        let loader = Self { native, ..Self::default() };
        loader.follow(&KitsDef::default());
        loader
    }

    pub fn follow(&self, settings: &KitsDef) {
        self.native.follow(settings);
        self.deadline.set(settings.deadline);
    }

    /// Runs a step, in which isolated and sandboxed kits share one deadline.
    pub fn during_step<T>(&self, step: impl FnOnce() -> T) -> T {
        self.deadline.during(step)
    }

    /// Loads the bytes that were read from a path. `isolates` says whether the native kit of a name is to run in a process of
    /// its own.
    pub fn load(
        &self,
        path: &Path,
        bytes: Vec<u8>,
        isolates: impl Fn(&str) -> bool,
    ) -> Result<Build, String> {
        if is_sandboxed(path) {
            self.load_sandboxed(&bytes)
        } else {
            self.native.load(path, bytes, isolates, &self.deadline, &self.in_use)
        }
    }

    #[cfg(feature = "sandbox")]
    pub fn load_sandboxed(&self, bytes: &[u8]) -> Result<Build, String> {
        super::sandbox::load(bytes, &self.deadline, &self.in_use)
    }

    #[cfg(not(feature = "sandbox"))]
    fn load_sandboxed(&self, _: &[u8]) -> Result<Build, String> {
        Err("this game is built without camkit's `sandbox` feature, so it runs no `.wasm` kit".to_owned())
    }
}
