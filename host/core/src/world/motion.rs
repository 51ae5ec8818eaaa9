//! How calls move targets: evenly, by samples, and by warps.

use super::place::{Destination, Place, Transform};
use super::samples::Samples;
use super::state::World;
use super::targets::{Jump, TargetHandle};
use crate::base::{At, Result, check_count, check_numbers, ensure, names};
use camkit_api::{TargetRef, angle};
use glam::{DQuat, DVec3};

/// Calls make none past this. A config's own are never refused on that account.
const MAX_TARGETS: usize = 250_000;

impl World {
    /// Creates a target, or moves it over the next step in which time passes.
    #[inline(always)]
    pub fn move_target(&mut self, name: &str, to: &Transform) -> Result<()> {
        match self.targets.single(name) {
            Some(id) if self.move_plainly(id, to, false) => Ok(()),
            _ => self.send_target(name, self.destination(*to)),
        }
    }

    /// Like [`move_target`](Self::move_target), to anywhere.
    pub fn send_target(&mut self, name: &str, to: Destination) -> Result<()> {
        let Some(id) = self.targets.single(name) else { return self.create_target(name, to) };
        self.targets.goals.send(id, self.targets.goals.get(id).toward(to, true, &self.tracks)?);
        Ok(())
    }

    /// Moves them all, or none.
    pub fn move_targets(&mut self, moves: &[(TargetHandle, Transform)]) -> Result<()> {
        let mut are_plain = true;
        for (index, (target, to)) in moves.iter().enumerate() {
            self.targets.slot_of(*target).at(index)?;
            if !to.taken_from(&self.space).is_plain(self.origin) {
                Place::ORIGIN.toward(self.destination(*to), false, &self.tracks).at(index)?;
                are_plain = false;
            }
        }
        moves.iter().try_for_each(|(target, to)| {
            let id = self.targets.slot_of(*target)?;
            match self.move_plainly(id, to, are_plain) {
                true => Ok(()),
                false => self.send_target(&self.targets.name(id).clone(), self.destination(*to)),
            }
        })
    }

    /// Makes the usual move, which has no track to consult and no number to doubt. Says whether this was one.
    #[inline(always)]
    fn move_plainly(&mut self, id: TargetRef, to: &Transform, is_known_plain: bool) -> bool {
        let to = to.taken_from(&self.space);
        let (position, rotation) = to.as_plain(self.origin);
        (is_known_plain || to.is_plain(self.origin))
            && self.targets.goals.send_plainly(id, position, rotation)
    }

    /// A place that is given in the game's space, from its origin.
    pub fn destination<'a>(&self, to: Transform<'a>) -> Destination<'a> {
        let to = to.taken_from(&self.space);
        let position = to.position.map(|position| (DVec3::from(position) + self.origin).into());
        Destination::World(Transform { position, ..to })
    }

    /// Creates a target, or gives it its place at the latest tick.
    pub fn add_sample(&mut self, name: &str, sample: Destination) -> Result<()> {
        let Some(id) = self.targets.single(name) else { return self.create_target(name, sample) };
        let goals = &mut self.targets.goals;
        let last = goals.extras(id).samples.as_ref().map_or(goals.get(id), |samples| samples.ends[1]);
        let samples = Samples::new([last, last.toward(sample, true, &self.tracks)?]);
        **goals.extras_mut(id).samples.get_or_insert_with(|| Box::new(samples)) = samples;
        Ok(())
    }

    /// Puts a target somewhere at once, with the cameras that follow it.
    pub fn warp_target(&mut self, name: &str, to: Destination) -> Result<()> {
        let id = self.targets.find(name)?;
        self.refuse_group(name)?;
        self.warp(id, self.targets.goals.get(id).toward(to, false, &self.tracks)?);
        Ok(())
    }

    pub fn handle_of(&self, name: &str) -> Result<TargetHandle> {
        self.refuse_group(name)?;
        self.targets.find(name).map(|id| self.targets.handle(id))
    }

    /// Moves the game's origin by that much.
    pub fn rebase(&mut self, by: DVec3) -> Result<()> {
        check_numbers(&(self.origin + by).to_array()).at("to")?;
        self.origin += by;
        Ok(())
    }

    pub(super) fn warp(&mut self, id: TargetRef, place: Place) {
        let target = &mut self.targets.data[id.0 as usize];
        let turn = angle::wrap(angle::yaw_of(place.rotation) - angle::yaw_of(target.rotation));
        target.velocity = DQuat::from_rotation_y(turn.to_radians()) * target.velocity;
        self.targets.land(id, place);
        self.targets.note_jump(id, Jump::Warp(turn));
    }

    fn create_target(&mut self, name: &str, at: Destination) -> Result<()> {
        self.refuse_group(name)?;
        self.check_newcomer(name)?;
        self.add_target(name, at)
    }

    pub(super) fn check_newcomer(&self, name: &str) -> Result<()> {
        names::check(name)?;
        check_count(self.targets.count() + 1, MAX_TARGETS, "a game", "targets and groups")
    }

    pub(super) fn add_target(&mut self, name: &str, at: Destination) -> Result<()> {
        let place = Place::ORIGIN.toward(at, false, &self.tracks)?;
        let id = self.targets.create(name, true);
        self.targets.land(id, place);
        self.groups.note_change(id, &mut self.targets);
        Ok(())
    }

    fn refuse_group(&self, name: &str) -> Result<()> {
        ensure!(self.group(name).is_none(), "`{name}` is a group, which goes where its members go")
    }
}
