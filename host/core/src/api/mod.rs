//! The calls, and the `Manager` that wires the other layers together. It decides nothing that a layer could.

mod camera_calls;
mod channel_calls;
mod command;
mod describe;
mod explain;
mod hosting;
mod journal;
mod manager;
mod params;
mod reload;
mod report_sizes;
mod saving;
mod scenery;
mod slip_warnings;
mod slips;
mod snapshot_calls;
mod space_calls;
mod step;
mod target_calls;
mod tooling;
mod tuning_calls;
mod type_calls;
mod values;
mod view_calls;

pub use command::Command;
pub use hosting::Hosting;
pub use journal::{Call, CallLog};
pub use manager::Manager;
pub use reload::Reload;
pub use saving::{Change, Tuning};
pub use type_calls::CameraInfo;
pub use values::{CameraHandle, CameraKey, NewCamera, PropValue, StageKey};

#[cfg(test)]
mod tests;
