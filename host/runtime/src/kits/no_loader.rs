//! What stands in for the loader in a build without `load-kits`. It refuses every library unread.

use crate::reload::InUse;
use crate::unread::Unread;
use camkit_api::Kit;
use camkit_api::driver::Declaration;
use camkit_core::config::KitsDef;
use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;

const REFUSAL: &str =
    "this game is built without camkit's `load-kits` feature, so its kits must be linked in";

pub fn read_library(_: &Path) -> Result<Vec<u8>, Unread> {
    Err(Unread::because(REFUSAL))
}

pub fn is_for_other_hosts(_: &Path) -> bool {
    false
}

/// There never is one.
pub struct Build {
    pub name: String,
    pub declarations: Vec<Arc<Declaration>>,
    code: Infallible,
}

impl Build {
    pub fn is_isolated(&self) -> bool {
        match self.code {}
    }

    pub fn open(&self) -> Result<Kit, String> {
        match self.code {}
    }
}

#[derive(Clone, Default)]
pub struct Loader {
    pub in_use: InUse,
}

impl Loader {
    pub fn follow(&self, _: &KitsDef) {}

    pub fn during_step<T>(&self, step: impl FnOnce() -> T) -> T {
        step()
    }

    pub fn load(&self, _: &Path, _: Vec<u8>, _: impl Fn(&str) -> bool) -> Result<Build, String> {
        Err(REFUSAL.to_owned())
    }
}

pub mod seal {
    pub fn make(_: &str) -> Option<String> {
        None
    }

    pub fn is_ours(_: &str, _: &str) -> bool {
        false
    }
}
