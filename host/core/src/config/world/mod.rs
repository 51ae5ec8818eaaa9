//! The `[world]` tables.

mod group;
mod tables;
mod track;
mod tug;
mod volume;

pub use group::{MemberDef, nesting};
pub use tables::{TargetDef, TriggerDef, WorldDef};
pub use track::{OnTrack, TrackDef};
pub use tug::TugDef;
pub use volume::{ColliderDef, Volume, ZoneDef};
