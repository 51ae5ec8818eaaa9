//! Levels: the files that colliders name as their `mesh`.

#[cfg(feature = "gltf")]
mod accessor;
#[cfg(feature = "gltf")]
mod document;
#[cfg(feature = "gltf")]
mod gltf;
mod level;
#[cfg(feature = "gltf")]
mod scene;
mod sources;

pub use level::{Level, Levels, Progress, read_mesh};
pub use sources::MAX_TRIANGLES;
