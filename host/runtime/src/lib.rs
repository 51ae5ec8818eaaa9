//! A game camera system that belongs to no engine. A [`Host`] reads its rigs from TOML, loads camera kits from
//! a folder, and swaps either during play.
//!
//! ```
//! use camkit::{Host, Options, Transform};
//!
//! let mut host = Host::new(Options::default());
//! host.load_str(
//!     r#"
//!     manager = { primary_rig = "main", target = "hero" }
//!     rigs.main.cameras.eye = { type = "follow", props = { offset = [0, 2, 5] } }
//!     "#,
//! )?;
//! host.start()?;
//!
//! host.set_target("hero", Transform::at([100.0, 0.0, 0.0]))?;
//! let frame = host.step(1.0 / 60.0)?;
//! assert_eq!(frame.views[0].position, [100.0, 2.0, 5.0]);
//! # Ok::<(), camkit::Error>(())
//! ```
//!
//! Units are metres, seconds and degrees. Space is right-handed, with Y up and forward along −Z, unless the game
//! [sets its own](Manager::set_space).
//!
//! | Feature, on by default | Adds |
//! |---|---|
//! | `watch` | A thread that reloads files as they change |
//! | `load-kits` | Kits from dynamic libraries. [`Host::link`] and [`Host::link_entry`] need no feature. |
//! | `control` | The control socket: `Host::listen` and `Client` |
//!
//! | Feature, off by default | Adds |
//! |---|---|
//! | `sandbox` | Kits from `.wasm` files, which are safe to take from a stranger, and `Host::load_kit` |
//! | `gltf` | Colliders that are a `mesh` from a `.glb` or `.gltf` file |

// Each feature has helpers in the shared modules. The full build is the one that shows what is really unused.
#![cfg_attr(
    not(all(
        feature = "watch",
        feature = "load-kits",
        feature = "control",
        feature = "gltf",
        feature = "sandbox"
    )),
    allow(dead_code)
)]

mod config;
#[cfg(feature = "control")]
mod control;
mod draft;
mod files;
mod fingerprint;
mod host;
mod kits;
mod levels;
mod log;
mod paths;
mod platform;
pub mod protocol;
mod recording;
mod reload;
mod scratch;
mod survey;
mod unread;
#[cfg(feature = "load-kits")]
#[doc(hidden)]
#[allow(missing_docs, reason = "it serves the camkit command alone")]
pub mod validate;

pub use camkit_api::{self as api, Contact, Hit, Kit, Registration};
pub use camkit_core::config::{LensDef as LensChange, MemberDef as Member, Scope, Up};
#[doc(hidden)]
pub use camkit_core::json::same as same_json;
pub use camkit_core::{
    Axis, CameraHandle, CameraInfo, CameraKey, CameraType, Cast, Columns, Depth, Disposer, Error, ErrorKind,
    Event, Frame, Impulse, InputChange, Layers, Manager, NewCamera, OnTrack, Physics, PropValue, Result,
    Space, StageKey, TargetHandle, Transform, View, Viewer,
};
#[doc(hidden)]
pub use camkit_core::{Call, Change, config::Mesh, in_lines, one_line};
#[cfg(feature = "control")]
pub use control::{CallError, Client};
#[doc(hidden)]
pub use draft::Draft;
pub use host::{Host, Options};
#[cfg(feature = "load-kits")]
#[doc(hidden)]
pub use kits::{is_sandboxed, isolate::host_kit, libraries_in, probe_here, read_library};
#[doc(hidden)]
pub use levels::read_mesh;
#[doc(hidden)]
pub use recording::Bookmark;
pub use recording::Replay;
#[doc(hidden)]
pub use reload::merge_edits;
#[cfg(feature = "watch")]
#[doc(hidden)]
pub use reload::new_watcher;
#[doc(hidden)]
pub use scratch::Scratch;
/// The JSON in which props and descriptions are given.
#[doc(no_inline)]
pub use serde_json;
#[doc(hidden)]
pub use {paths::real_path, platform::replace};

/// The pages whose samples are doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;
    #[doc = include_str!("../../../docs/rust.md")]
    struct Rust;
    #[doc = include_str!("../../../docs/snapshots.md")]
    struct Snapshots;
    #[doc = include_str!("../../../docs/space.md")]
    struct Space;
    #[doc = include_str!("../../../docs/views.md")]
    struct Views;
}
