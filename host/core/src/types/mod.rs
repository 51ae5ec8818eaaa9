//! Types and their instances. Every call into built-in, game or kit code goes through here, so this is where props are
//! checked, where faults are caught and where state crosses a reload.

mod batch;
mod bench;
mod catalog;
mod driven;
mod errors;
mod fit;
mod hints;
mod instances;
pub mod limits;
mod mixes;
mod owners;
pub mod places;
pub mod props;
mod registry;
mod resuming;
mod saved;
mod schema;
mod services;
mod surroundings;
mod warnings;

pub use batch::{Batch, Running};
pub use catalog::{Catalog, Owner};
pub use driven::PropPath;
pub use owners::{Disposer, Recovery, check_kit};
pub use registry::{InstanceId, Registry};
pub use saved::SavedInstance;
pub use schema::config_schema;
pub use services::Extras;
pub use surroundings::{Caster, Queries, RealClock, Surroundings, Sweep};

#[cfg(test)]
mod tests;
