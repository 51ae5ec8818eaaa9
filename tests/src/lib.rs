//! What the end-to-end tests share: built artifacts, a scratch project, and a running `camkit serve`.

mod artifacts;
mod castle;
mod compilers;
mod files;
mod frames;
mod game;
mod gltf;
mod physics;
mod playing;
mod project;
pub mod session;
mod system;
#[cfg(target_os = "linux")]
mod user;
mod waiting;

pub use artifacts::{camkit, library, link_to_c_library, repository, rustc, wasm_kit};
pub use castle::Castle;
pub use compilers::{cc, compile_c, compile_kit_to_link, cxx};
pub use files::{assert_current, code_after, samples_in};
pub use frames::{
    assert_about, assert_finite, assert_near, events, forward, names, position, rotation, vector,
};
pub use game::Game;
pub use gltf::Gltf;
pub use physics::Ceiling;
pub use playing::{Playing, complaint, printed};
pub use project::Project;
pub use system::*;
#[cfg(target_os = "linux")]
pub use user::{User, assert_the_sled_slides};
pub use waiting::wait_until;

pub use camkit_api::glam::{DQuat, DVec3};
pub use serde_json::{Value, json};
