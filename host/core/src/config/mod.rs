//! A config as plain data, and the checks that need no knowledge of types. `docs/config.md` describes each key.

#![allow(missing_docs, reason = "the fields are the config's keys")]

mod blend;
mod camera;
mod check;
mod counts;
mod kits;
mod lens;
mod limits;
mod manager;
mod root;
mod world;

pub use blend::{ANY, BlendDef, Curve, Shape};
pub use camera::{CameraDef, Scope, Use};
pub use counts::CameraCounts;
pub use kits::{Isolate, KitsDef};
pub use lens::{Lens, LensDef};
pub use limits::MAX_PARENTS;
pub use manager::Layout;
pub use root::{Cameras, Config, RigDef};
pub use world::*;
