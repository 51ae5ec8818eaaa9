//! The `[world]` tables.

mod group;
mod tables;
mod track;
mod tug;
mod volume;

pub use group::{MAX_NESTING, MemberDef, check_member_count, check_nesting};
pub use tables::{TargetDef, TriggerDef, WorldDef};
pub(super) use track::sample_tracks;
pub use track::{OnTrack, TrackDef};
pub use tug::TugDef;
pub use volume::{ColliderDef, Volume, ZoneDef};
