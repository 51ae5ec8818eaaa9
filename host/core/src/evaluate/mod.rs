//! Every pose: the live cameras', after their stages, and each view's mix of those. It decides nothing, and changes no
//! earlier layer.

mod adapter;
mod aim;
mod alone;
mod arrivals;
mod blend;
mod bounds;
mod catch_up;
mod driving;
mod finish;
mod framing;
mod mixer;
mod mixes;
mod path;
mod pipeline;
mod pose;
mod saved;
mod slack;
mod state;
mod table;

pub use pose::Shot;
pub use saved::SavedEvaluator;
pub use state::Evaluator;

#[cfg(test)]
mod tests;
