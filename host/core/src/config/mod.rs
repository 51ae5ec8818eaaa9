//! A config as plain data, and the checks that need no knowledge of types. A field is a key, and its doc
//! comment is that key's help in the schema.

#![allow(missing_docs, reason = "each struct is the table that it is named for")]

mod arbiters;
mod blend;
mod camera;
mod check;
mod counts;
pub(crate) mod drive;
mod earlier;
pub mod extends;
mod kits;
mod lens;
mod limits;
mod manager;
pub(crate) mod memory;
mod outline;
mod root;
pub(crate) mod schema;
mod up;
mod watch;
mod world;

pub use arbiters::Arbiters;
pub use blend::{ANY, BlendDef, Curve, Shape};
pub use camera::{CameraDef, Clock, Scope, StageDef, Use};
pub use counts::CameraCounts;
pub use kits::{Isolate, KitsDef};
pub use lens::{Lens, LensDef};
pub use limits::{FORMAT, MAX_CHANNELS, MAX_INCLUDES, MAX_LAYERS, MAX_MIX_DEPTH, MAX_PARENTS};
pub use manager::Layout;
pub(crate) use outline::Outline;
pub use root::{Cameras, Config, RigDef};
pub use up::Up;
pub use world::*;
