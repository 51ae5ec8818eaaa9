//! What a library's headers show before any of its code runs. The system's loader would crash on some of these.

use crate::platform::LIBRARY_FORMAT;
use camkit_api::abi::ENTRY_SYMBOL;
use object::{Architecture, File, Object, ObjectKind, ObjectSegment};
use std::env::consts::ARCH;

pub fn check(bytes: &[u8]) -> Result<(), String> {
    if bytes.is_empty() {
        return Err("the file is empty".to_owned());
    }
    let damaged = |error: object::Error| format!("it is truncated, damaged or no library at all ({error})");
    let file = File::parse(bytes).map_err(damaged)?;
    if file.format() != LIBRARY_FORMAT || file.kind() != ObjectKind::Dynamic {
        return Err(format!(
            "it is not a dynamic library for this system ({:?}, {:?})",
            file.format(),
            file.kind()
        ));
    }
    let ours = match ARCH {
        "x86_64" => Some(Architecture::X86_64),
        "x86" => Some(Architecture::I386),
        "aarch64" => Some(Architecture::Aarch64),
        _ => None,
    };
    if ours.is_some_and(|ours| file.architecture() != ours) {
        return Err(format!("it was built for {:?}, and this host runs on {ARCH}", file.architecture()));
    }
    file.segments().try_for_each(|segment| segment.data().map(drop)).map_err(damaged)?;

    // Mach-O puts an underscore before every symbol.
    let is_entry = |name: &[u8]| name.strip_prefix(b"_").unwrap_or(name) == ENTRY_SYMBOL.as_bytes();
    let mut exports = file.exports().map_err(damaged)?.map_while(Result::ok);
    if !exports.any(|export| export.name().name().is_some_and(is_entry)) {
        return Err(format!("it is not a camkit kit: it does not export `{ENTRY_SYMBOL}`"));
    }
    Ok(())
}
