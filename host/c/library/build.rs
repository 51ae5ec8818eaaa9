//! How the shared library is linked. Cargo's narrower keys, for a `cdylib` or for examples, both pass over an example
//! that is a library.
//!
//! Cargo links an example under a name with a hash in it, and renames it afterward. So each system is told the name
//! that a game should ask for.

use std::path::Path;
use std::{env, fs, io};

const HEADER: &str = "../include/camkit_host.h";

fn main() -> io::Result<()> {
    let is = |key: &str, value| env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|found| found == value);
    if is("VENDOR", "apple") {
        println!("cargo::rustc-link-arg=-Wl,-install_name,@rpath/libcamkit_host.dylib");
    } else if is("FAMILY", "unix") {
        // The name has no version: it is the one that games linked to 1.0 ask for, and the API only grows.
        println!("cargo::rustc-link-arg=-Wl,-soname,libcamkit_host.so");
        // A closed host's threads take a moment to end, so `dlclose` must leave their code in place.
        println!("cargo::rustc-link-arg=-Wl,-z,nodelete");
    } else if is("FAMILY", "windows") {
        // MSVC's linker takes just one definition file, so this one must list the exports as the compiler's does.
        let exports = functions(&fs::read_to_string(HEADER)?).join("\n");
        let file = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("camkit_host.def");
        fs::write(&file, format!("LIBRARY camkit_host.dll\nEXPORTS\n{exports}\n"))?;
        println!("cargo::rustc-link-arg={}{}", if is("ENV", "msvc") { "/DEF:" } else { "" }, file.display());
    }
    println!("cargo::rerun-if-changed={HEADER}");
    Ok(())
}

fn functions(header: &str) -> Vec<&str> {
    let declarations = header.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let names = declarations.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    names.filter(|name| name.starts_with("camkit_host_")).collect()
}
