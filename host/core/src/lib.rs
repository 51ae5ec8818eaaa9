//! The camera manager inside camkit. It has no files, threads, clock or unsafe code, so the same calls always
//! give the same frames.
//!
//! Only what the `camkit` crate re-exports is stable. The rest serves that crate alone.

#![forbid(unsafe_code)]

mod base;
mod blend;
mod builtin;
mod camera;
mod channel;
pub mod config;
mod frame;
mod influence;
mod input;
mod journal;
mod manager;
mod physics;
mod prefetch;
mod table;
mod tree;
mod types;
mod viewport;
mod world;

use base::names;
pub use base::{At, Error, ErrorKind, Event, Key, Result, excerpt, json, suggest};
pub use builtin::CameraType;
pub use config::OnTrack;
pub use frame::{Depth, Frame, View};
pub use input::InputChange;
pub use manager::{CameraInfo, Hosting, Manager, Reload, Tuning, Viewer, check_room};
pub use physics::{Cast, Physics};
pub use types::{Catalog, Disposer, check_kit};
pub use world::{Impulse, Transform};
