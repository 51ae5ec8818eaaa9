//! The rules for names.

use super::error::{ErrorKind, Result, ensure};
use camkit_api::abi::Label;
use std::sync::Arc;

/// A name that frames and events share with the entity that bears it.
pub type Name = Arc<str>;

/// The name of a rig's core.
pub const CORE: &str = "core";
/// The name of a channel's picked camera.
pub const PICK: &str = "pick";

pub const MAX_BYTES: usize = 256;

/// Checks the name of a rig, a type or anything else that is no entity.
pub fn check_word(name: &str) -> Result<()> {
    ensure!(!name.is_empty(), "a name cannot be empty")?;
    ensure!(name.len() <= MAX_BYTES, Limit, "a name is limited to {MAX_BYTES} bytes")?;
    let allowed = |letter: char| !matches!(letter, '/' | '*' | ':') && !letter.is_control();
    ensure!(name.chars().all(allowed), "the name {name:?} cannot hold `/`, `*`, `:` or a control character")
}

/// Checks the name of a camera, core, target or group.
pub fn check(name: &str) -> Result<()> {
    check_word(name)?;
    ensure!(name != CORE && name != PICK, "the name `{name}` is reserved")
}

#[inline]
pub fn check_optional(name: Option<&str>) -> Result<()> {
    name.map_or(Ok(()), check)
}

/// The name of a button, a tag or a game state, as kits see it.
pub fn label(name: &str) -> Result<Label> {
    Label::named(name)
        .ok_or_else(|| ErrorKind::Limit.because("this name is limited to 63 bytes, with no NUL"))
}
