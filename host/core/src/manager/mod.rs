//! The cam manager. Each file here holds one of its duties, with the calls that belong to it.

mod arbitration;
mod cameras;
mod copies;
mod inspect;
mod registration;
mod reload;
mod routing;
mod scenery;
mod showing;
mod signals;
mod spawning;
mod stamping;
mod step;
mod targets;
mod tooling;
mod types;
mod views;
mod warps;

pub use cameras::check_room;
pub use reload::Reload;
pub use routing::Viewer;
pub use step::Hosting;
pub use tooling::Tuning;
pub use types::CameraInfo;

use crate::camera::{Cameras, Pipeline};
use crate::channel::Channels;
use crate::config::{CameraCounts, Config};
use crate::influence::Influences;
use crate::journal::Journal;
use crate::tree::{EntityId, Tree};
use crate::types::Registry;
use crate::world::{Movers, World};
use crate::{Event, Frame, Result};
use arbitration::Arbitration;
use routing::Core;
use showing::Steadiness;
use slotmap::SecondaryMap;
use spawning::Phase;
use std::sync::Arc;
use views::Screen;

/// The cameras of one game, and every call that steers them. A call that is refused changes nothing.
///
/// Calls name cameras and cores as entities, like `ch0/follow`, `level/finale` or `ch1/core`.
pub struct Manager {
    config: Arc<Config>,
    phase: Phase,
    registry: Registry,
    world: World,
    movers: Movers,
    steering: targets::Steering,
    tree: Tree,
    cameras: Cameras,
    cores: SecondaryMap<EntityId, Core>,
    /// In the config's order.
    level_cores: Vec<EntityId>,
    /// The level cameras that have `clone_per_channel`.
    cloned: Vec<EntityId>,
    /// The cameras that came from `add_camera`.
    added_cameras: CameraCounts,
    channels: Channels,
    influences: Influences,
    arbitration: Arbitration,
    pipeline: Pipeline,
    screen: Screen,
    /// The running config's warnings, each of which is given once.
    config_warnings: indexmap::IndexSet<String>,
    events: Vec<Event>,
    frame: Frame,
    journal: Journal,
    steadiness: Steadiness,
}

impl Manager {
    fn warn(&mut self, message: String) {
        self.events.push(Event::warning(message));
    }

    fn check_channel(&self, channel: u32) -> Result<()> {
        self.config.check_channel(channel)
    }
}
