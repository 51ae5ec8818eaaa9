//! How the shared library is linked. Cargo's narrower keys, for a `cdylib` or for examples, both pass over an example
//! that is a library.

use std::env;

fn main() {
    let is = |key: &str, value| env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|found| found == value);
    if is("VENDOR", "apple") {
        println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/libcamkit_host.dylib");
    } else if is("FAMILY", "unix") {
        // The name has no version: it is the one that games linked to 1.0 ask for, and the API only grows.
        println!("cargo::rustc-link-arg=-Wl,-soname,libcamkit_host.so");
        // A closed host's threads take a moment to end, so `dlclose` must leave their code in place.
        println!("cargo::rustc-link-arg=-Wl,-z,nodelete");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
