//! What cameras look at and are told: targets, groups, tracks, triggers, zones, colliders, tugs, impulses, values and input.
//! It knows nothing of cameras or views.

mod advance;
mod basis;
mod casts;
mod colliders;
mod drawing;
mod edits;
mod goals;
mod grouping;
mod groups;
mod impulses;
mod index;
mod input;
mod local;
mod membership;
mod motion;
mod movers;
mod place;
mod queries;
mod rounded;
mod samples;
mod saved;
mod saved_targets;
mod solid;
mod state;
mod targets;
mod tracks;
mod triangles;
mod triggers;
mod tugs;
mod values;
mod zones;

pub use basis::Basis;
pub use casts::{Cast, Layers, Physics};
pub use impulses::Impulse;
pub use input::InputChange;
pub use local::LocalScene;
pub use movers::Steering;
pub use place::{Destination, Transform};
pub use saved::SavedWorld;
pub use state::World;
pub use targets::{Jump, TargetHandle, Targets};
pub use values::Values;
pub use zones::{Influence, ZoneWatch};

#[cfg(test)]
mod tests;
