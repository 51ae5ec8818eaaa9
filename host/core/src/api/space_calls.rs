//! The calls that say how the game's coordinates lie against the config's.

use super::command::Command;
use super::manager::Manager;
use super::params::SpaceParams;
use crate::base::{Result, Space, ensure};
use crate::output::View;
use crate::rigs::Camera;
use crate::types::places::Mapping;
use glam::DVec3;

impl Manager {
    /// Has the positions, directions, rotations and lengths in calls, frames and casts be in the game's own axes and
    /// units. Call it before the first step, and before any call that gives a place.
    ///
    /// Configs, kits, descriptions, lenses and props stay in metres with Y up, so that a rig suits any engine. Only a
    /// prop that is a place in the world is in the game's space when a call sets it.
    pub fn set_space(&mut self, space: Space) -> Result<()> {
        ensure!(self.world.set_space(space), WrongState, "the space must be set before the first step")?;
        self.journal.accept(|| Command::SetSpace(SpaceParams::of(space)))
    }

    /// The game's axes and units.
    pub fn space(&self) -> Space {
        *self.world.space()
    }

    /// Makes the point `to` the game's origin. Calls, with the places in their props, frames and the game's physics
    /// count from there afterward, while the config and descriptions keep their coordinates. No camera moves.
    pub fn rebase_origin(&mut self, to: impl Into<[f64; 3]>) -> Result<()> {
        let to = to.into();
        self.world.rebase(self.space().offset_in(to))?;
        self.output.rebase(to.into());
        self.journal.accept(|| Command::RebaseOrigin { to })
    }

    /// Where the game's origin is, in the config's coordinates.
    pub fn origin(&self) -> [f64; 3] {
        self.world.origin().into()
    }

    /// One of the latest frame's views, in the config's coordinates.
    #[doc(hidden)]
    pub fn view_in_config(&self, view: &View) -> View {
        view.in_config(self.world.origin())
    }

    /// A point of a description, in the game's space and from its origin.
    #[doc(hidden)]
    pub fn point_in_game(&self, point: DVec3) -> [f64; 3] {
        self.space().offset_out(point - self.world.origin())
    }

    /// From the places that a call gives to the config's.
    #[inline]
    pub(super) fn places_in(&self) -> Mapping {
        Mapping { space: self.space(), origin: self.world.origin() }
    }

    /// The same, for the props of one camera.
    #[inline]
    pub(super) fn places_of(&self, camera: &Camera) -> Mapping {
        if camera.aboard.is_some() { self.places_in().without_origin() } else { self.places_in() }
    }
}
