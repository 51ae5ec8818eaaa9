//! The camera manager inside camkit. It has no files, threads, clock or unsafe code, so the same calls always
//! give the same frames.
//!
//! Only what the `camkit` crate re-exports is stable. The rest serves that crate alone.

#![forbid(unsafe_code)]

mod blend;
mod builtin;
mod camera;
mod channel;
pub mod config;
mod error;
mod event;
mod frame;
mod influence;
mod input;
mod journal;
pub mod json;
mod manager;
mod names;
mod physics;
mod prefetch;
mod registry;
mod table;
mod tree;
mod viewport;
mod world;

pub use builtin::CameraType;
pub use error::{Error, Key, Result, excerpt, suggest};
pub use event::Event;
pub use frame::{Depth, Frame, View};
pub use input::InputChange;
pub use manager::{CameraInfo, Hosting, Manager, Reload, Tuning, Viewer, check_room};
pub use physics::{Cast, Physics};
pub use registry::{Catalog, Disposer, check_kit, read_props};
pub use world::{Impulse, OnTrack, Transform};
