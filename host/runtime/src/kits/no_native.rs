//! What stands in for the native loader in a build without `load-kits`. It refuses every library.

use super::build::Build;
use super::deadline::Deadline;
use crate::reload::InUse;
use camkit_core::config::KitsDef;
use std::path::Path;
use std::sync::Arc;

pub fn is_for_other_hosts(_: &Path) -> bool {
    false
}

#[derive(Clone, Default)]
pub struct Native {}

impl Native {
    pub fn follow(&self, _: &KitsDef) {}

    pub fn load(
        &self,
        _: &Path,
        _: Vec<u8>,
        _: impl Fn(&str) -> bool,
        _: &Arc<Deadline>,
        _: &InUse,
    ) -> Result<Build, String> {
        Err(super::read::NO_NATIVE_KITS.to_owned())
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
