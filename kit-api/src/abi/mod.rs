//! The binary interface between a host and a kit. Rust kits use the safe traits instead.
//!
//! A kit exports one static [`Entry`]. Every struct here is frozen: either side grows by offering a new
//! named extension, which the other may ignore.
//!
//! - A kit may be called from any thread, but never from two at once.
//! - It may call the host only from the thread that runs its `update`, during that call: see [`HostTable`].
//! - Text is UTF-8 and ends in NUL. A null pointer reads as empty text.
//! - Each side frees only its own memory.
//! - No call may unwind.

// The `StableAbi` derive writes unsafe impls, and undocumented helper items beside them.
#![allow(unsafe_code, non_local_definitions)]

mod bounds;
mod casts;
mod columns;
mod drawing;
mod entry;
mod job;
#[doc(hidden)]
pub mod marshal;
mod props;
mod scene;
mod signals;
mod values;

pub use crate::{Bounds, Lens, Pose};
pub use bounds::*;
pub use casts::*;
pub use columns::*;
pub use drawing::*;
pub use entry::*;
pub use job::*;
pub use props::*;
pub use scene::*;
pub use signals::*;
pub use values::*;

/// Stands for no target, track, channel or candidate wherever an index is expected.
pub const NONE: u32 = u32::MAX;

// The layout check sees glam's types as opaque, so their shape is pinned here.
const _: () = assert!(size_of::<glam::DVec2>() == 16 && align_of::<glam::DVec2>() == align_of::<f64>());
const _: () = assert!(size_of::<glam::DVec3>() == 24 && align_of::<glam::DVec3>() == align_of::<f64>());
const _: () = assert!(size_of::<glam::DQuat>() == 32 && align_of::<glam::DQuat>() == align_of::<f64>());
