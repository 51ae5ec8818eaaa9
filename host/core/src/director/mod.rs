//! Who is drawn, and where: each channel's winner, picks and dispatches, each view's blends, and the screen's layout.
//! It holds no pose.

mod arbiters;
mod arbitration;
mod blends;
mod influences;
mod overrides;
mod routing;
mod saved;
mod screen;
mod shots;
mod state;

pub use blends::Layer;
pub use influences::Ranking;
pub use routing::Viewer;
pub use saved::SavedDirector;
pub use shots::Shots;
pub use state::Director;

#[cfg(test)]
pub(crate) mod tests;
