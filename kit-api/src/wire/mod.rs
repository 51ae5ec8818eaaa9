//! The wire: how a host talks to a kit that shares no memory with it, in another process or in the sandbox.
//!
//! The kit starts with a greeting. Then the host sends one [`Request`] at a time, and the kit sends [`Reply`]s until one is
//! the outcome. `.wasm` kits hold these messages for good, so no type that crosses may change its serialised form.
//! `docs/wire.md` is the definition.

mod framing;
mod messages;
#[cfg(target_family = "wasm")]
pub mod sandboxed;
mod server;

pub(crate) use framing::nested;
pub use framing::{MAX_MESSAGE_BYTES, receive, send};
pub use messages::{Call, Reply, Request, Returned, SentScene, Tracks};
pub use server::serve;
