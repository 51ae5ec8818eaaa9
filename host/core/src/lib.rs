//! The camera manager inside camkit. It has no files, threads, clock or unsafe code, so the same calls always
//! give the same frames.
//!
//! Only what the `camkit` crate re-exports is stable. The rest serves that crate alone.

#![forbid(unsafe_code)]

// A step reads downward through these layers, and each uses only those above it.

mod base;

pub mod config;

mod types;

mod builtin;

mod world;

mod rigs;

mod director;

mod evaluate;

mod output;

mod api;

pub use api::{
    Call, CallLog, CameraHandle, CameraInfo, CameraKey, Change, Command, Hosting, Manager, NewCamera,
    PropValue, Reload, StageKey, Tuning,
};
pub use base::{
    At, Axis, Columns, Error, ErrorKind, Event, Key, Result, Space, check_memory, excerpt, in_lines, json,
    one_line, suggest,
};
pub use builtin::CameraType;
pub use config::OnTrack;
pub use director::Viewer;
pub use output::{Depth, Frame, View};
pub use types::{Catalog, Disposer, check_kit};
pub use world::{Cast, Impulse, InputChange, Layers, Physics, TargetHandle, Transform};
