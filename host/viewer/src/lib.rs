//! The window and the screenshots of the `camkit` command. It uses only what `camkit` offers to any game.

mod autopilot;
mod notices;
mod offscreen;
mod render;
mod shot;
mod window;
mod world;

pub use autopilot::Autopilot;
pub use notices::Notices;
pub use shot::screenshot;
pub use window::{Playback, Played, play, watch};
pub use world::Scenery;
