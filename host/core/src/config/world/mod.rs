//! The `[world]` tables.

mod collider;
mod group;
mod mesh;
mod tables;
mod track;
mod tug;
mod volume;
mod zone;

pub use collider::ColliderDef;
pub use group::{MAX_NESTING, MemberDef, check_member_count, check_nesting};
pub use mesh::Mesh;
pub use tables::{TargetDef, TriggerDef, WorldDef};
pub(super) use track::sample_tracks;
pub use track::{OnTrack, TrackDef};
pub use tug::TugDef;
pub use volume::{Form, Volume};
pub use zone::ZoneDef;
