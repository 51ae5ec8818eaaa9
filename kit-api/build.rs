//! Says which parts this build has. Cargo cannot choose a crate's own features by its target.

use std::env::var;

fn main() {
    let is_wasm = var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|families| families.contains("wasm"));
    // A sandboxed kit speaks the wire, and shares no struct with its host.
    for (part, is_on) in [
        ("layout", var("CARGO_FEATURE_LAYOUT").is_ok() && !is_wasm),
        ("wire", var("CARGO_FEATURE_WIRE").is_ok() || is_wasm),
    ] {
        println!("cargo::rustc-check-cfg=cfg({part})");
        if is_on {
            println!("cargo::rustc-cfg={part}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
