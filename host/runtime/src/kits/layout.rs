//! Compares a Rust kit's view of the ABI with the host's, field by field.

#![allow(unsafe_code)]

use abi_stable::StableAbi;
use abi_stable::abi_stability::check_layout_compatibility;
use abi_stable::type_layout::TypeLayout;
use std::ffi::c_void;

/// # Safety
/// `theirs` is null, or points to a `TypeLayout` in a loaded library.
pub unsafe fn check<T: StableAbi>(theirs: *const c_void) -> Result<(), String> {
    // SAFETY: the caller's promise. The checker keeps pointers only to prefix types, and the ABI has none; the
    // error, which does point into the library, is turned into text here.
    let Some(theirs) = (unsafe { theirs.cast::<TypeLayout>().as_ref() }) else { return Ok(()) };
    let checked = check_layout_compatibility(T::LAYOUT, theirs).into_result();
    checked.map_err(|report| {
        format!("it was built against an incompatible camkit-api: {}", first_cause(&report.to_string()))
    })
}

/// The report runs to hundreds of lines. Each cause in it is an `Error:` line, and then what was expected and found.
fn first_cause(report: &str) -> String {
    let cause = report
        .lines()
        .skip_while(|line| !line.starts_with("Error:"))
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let mut words = Vec::new();
    let mut wanted = true;
    for line in cause.take_while(|line| !line.contains("error(s)")) {
        let heading = matches!(line, "Expected:" | "Found:");
        if line.starts_with("Error:") && !words.is_empty() {
            break;
        } else if heading || wanted {
            words.push(line.trim_start_matches("Error:"));
        }
        wanted = heading;
    }
    words.join(" ")
}
