//! What exists: the entity tree, each channel's rig, and which channels each camera stands in. It does not know who is
//! drawn, or any pose. It notes what it changes, for the layers after it.

mod camera;
mod cameras;
mod changes;
mod channels;
mod copies;
mod drives;
mod editor;
mod followers;
mod numbering;
mod registration;
mod reload;
mod restoring;
mod saved;
mod saved_checks;
mod spawning;
mod stamping;
mod state;
mod table;
mod tree;
mod tuning;

pub use camera::{Camera, Origin};
pub use changes::CatchUp;
pub use channels::Binding;
pub use drives::{Drives, Sink};
pub use editor::RigEditor;
pub use numbering::Numbering;
pub use saved::SavedRigs;
pub use state::{Phase, Rigs};
pub use table::Rank;
pub use tree::{EntityId, Mention};
pub use tuning::Tweak;

#[cfg(test)]
pub(crate) mod tests;
