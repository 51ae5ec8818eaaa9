//! A kit whose entry has the right version and size, but was built from an ABI in which a field differs.

#![allow(unsafe_code, non_local_definitions, non_upper_case_globals)]

use abi_stable::StableAbi;
use camkit_api::abi;
use std::ptr::{from_ref, null};

#[repr(C)]
#[derive(StableAbi)]
struct Entry {
    abi_major: u32,
    size: f32,
}

#[unsafe(no_mangle)]
static camkit_kit: abi::Entry = abi::Entry {
    abi_major: abi::ABI_MAJOR,
    size: size_of::<abi::Entry>() as u32,
    layout: from_ref(Entry::LAYOUT).cast(),
    name: c"changed".as_ptr(),
    version: null(),
    license: null(),
    description: null(),
    open: None,
    close: None,
    extension: None,
};
