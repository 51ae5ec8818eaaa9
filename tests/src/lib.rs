//! What the end-to-end tests share: built artifacts, a scratch project, and a running `camkit serve`.

mod artifacts;
mod frames;
mod game;
mod project;

pub use artifacts::{camkit, library, repository};
pub use frames::{assert_near, events, forward, names, position, rotation, vector};
pub use game::Game;
pub use project::Project;

pub use camkit_api::glam::{DQuat, DVec3};
pub use serde_json::{Value, json};
