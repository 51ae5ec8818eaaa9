//! The layers, side by side.

use super::journal::Journal;
use super::slips::Slips;
use crate::base::Events;
use crate::director::Director;
use crate::evaluate::Evaluator;
use crate::output::FrameWriter;
use crate::rigs::{RigEditor, Rigs};
use crate::types::Registry;
use crate::world::World;
use indexmap::IndexSet;

/// The cameras of one game, and every call that steers them. A call that is refused changes nothing.
///
/// Calls name cameras and cores as entities, like `ch0/follow`, `level/finale` or `ch1/core`.
pub struct Manager {
    pub(super) types: Registry,
    pub(super) world: World,
    pub(super) rigs: Rigs,
    pub(super) director: Director,
    pub(super) evaluator: Evaluator,
    pub(super) output: FrameWriter,
    /// Those of the next frame.
    pub(super) events: Events,
    pub(super) journal: Journal,
    /// The running config's warnings, each of which is given once.
    pub(super) config_warnings: IndexSet<String>,
    pub(super) slips: Slips,
}

impl Manager {
    pub(super) fn edit(&mut self) -> RigEditor<'_> {
        RigEditor::new(&mut self.rigs, &mut self.types, &mut self.world, &mut self.events)
    }
}
