//! camkit for C and C++ games. `include/camkit_host.h` is generated from this crate, which has no Rust API.
//!
//! `cargo build --release --example camkit_host` leaves the libraries in `target/release/examples`.
//!
//! Every function trusts its caller for what the top of that header asks, and for nothing else: a pointer is null or
//! points to what its type says, text ends in NUL, and a struct is as large as its `size`.

#![allow(unsafe_code, reason = "this is the C boundary")]

#[cfg(panic = "abort")]
compile_error!("the C library needs `panic = \"unwind\"`, to turn a panic into a status");

mod call;
mod cameras;
mod channels;
mod event;
mod files;
mod frame;
mod groups;
mod handles;
mod lifecycle;
mod linking;
mod log;
mod open;
mod physics;
mod pointers;
mod projection;
mod props;
mod routing;
mod signals;
mod snapshots;
mod space;
mod stamp;
mod status;
mod targets;
mod texts;
mod tuning;
mod world;
