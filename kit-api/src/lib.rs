//! Everything that a camkit kit needs: the safe traits, typed props, camera maths and the ABI under them.
//!
//! A kit is a `cdylib` that registers cameras, stages, movers or arbiters. This is a whole one:
//!
//! ```
//! use camkit_api::prelude::*;
//!
//! #[derive(Props)]
//! struct KiteProps {
//!     /// How far above the target it flies.
//!     #[prop(default = 12.0, min = 1.0, unit = "m")]
//!     height: f64,
//!     /// The time to close half the gap to the target.
//!     #[prop(default = 0.3, min = 0.0, unit = "s")]
//!     half_life: f64,
//! }
//!
//! /// The camera's state, which outlives a reload.
//! #[derive(Default, Serialize, Deserialize)]
//! struct Kite {
//!     anchor: Damped<DVec3>,
//! }
//!
//! impl Camera for Kite {
//!     type Props = KiteProps;
//!
//!     fn update(&mut self, props: &KiteProps, step: &Step) -> Option<Pose> {
//!         let target = step.target()?.position;
//!         let anchor = self.anchor.follow(target, props.half_life, step);
//!         Some(Pose::looking_at(anchor + DVec3::new(0.0, props.height, 4.0), target))
//!     }
//! }
//!
//! export_kit!(|kit| kit.camera::<Kite>("kite", "Trails high above the target"));
//! # fn main() {}
//! ```
//!
//! Units are metres, seconds and degrees. Space is right-handed, with Y up and forward along −Z.

pub mod abi;
pub mod angle;
mod ballot;
mod bounds;
mod contact;
mod curve;
mod damped;
pub mod damping;
mod debug;
#[doc(hidden)]
pub mod driver;
#[doc(hidden)]
pub mod export;
pub mod harness;
mod heading;
mod kit;
mod layers;
mod lens;
mod orbit;
mod pool;
mod pose;
pub mod props;
mod roles;
#[cfg(feature = "sources")]
#[doc(hidden)]
pub mod sources;
mod step;
pub mod tether;
mod track;
#[cfg(wire)]
#[doc(hidden)]
pub mod wire;

pub use abi::{Candidate, Hit, Impulse, Input, Member, Target, TrackPosition, Tug};
pub use ballot::Ballot;
pub use bounds::Bounds;
pub use contact::Contact;
pub use curve::Curve;
pub use damped::{Dampable, Damped};
pub use debug::DebugLine;
pub use glam;
pub use heading::Heading;
pub use kit::{Kit, Manifest, Registration};
pub use lens::Lens;
pub use orbit::{Boom, Orbit, Rings, Steering};
pub use pose::Pose;
pub use props::{CameraRef, PerAxis, Props, TargetRef, TrackRef};
pub use roles::{Arbiter, Camera, Mover, Phase, Placement, Stage, State};
pub use step::Step;
pub use track::{Track, TrackPoint};

/// The names that most kits use.
pub mod prelude {
    pub use crate::{
        Arbiter, Ballot, Boom, Camera, CameraRef, Damped, Kit, Lens, Mover, Orbit, Phase, Placement, Pose,
        Props, Rings, Stage, Steering, Step, Target, TargetRef, Track, TrackPosition, TrackRef, angle,
        export_kit,
    };
    // The derive names this crate, which a game may know only as `camkit::api`.
    #[doc(hidden)]
    pub use crate as camkit_api;
    pub use glam::{DQuat, DVec2, DVec3};
    pub use serde::{Deserialize, Serialize};
}
