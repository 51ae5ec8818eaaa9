//! What cameras look at: targets, groups, tracks, triggers and zones.

mod colliders;
mod edits;
mod groups;
mod impulses;
mod motion;
mod samples;
mod targets;
mod tracks;
mod triggers;
mod tugs;
mod zones;

pub use colliders::Colliders;
pub use impulses::Impulse;
pub use motion::{Movers, Spot, Transform};
pub use targets::{Jump, Targets};
pub use zones::Zones;

use crate::input::Inputs;
use crate::physics::StepServices;
use crate::{Event, Physics, Result};
use camkit_api::abi::Label;
use camkit_api::driver::Scene;
use camkit_api::props::Kind;
use camkit_api::{CameraRef, TargetRef};
use glam::DVec3;
use groups::Groups;
use impulses::Impulses;
use indexmap::IndexSet;
use std::sync::Arc;
use tracks::Tracks;
use triggers::Triggers;
use tugs::Tugs;

#[derive(Default)]
pub struct World {
    pub time: f64,
    pub inputs: Inputs,
    pub targets: Targets,
    pub zones: Zones,
    /// The game's state, by channel.
    pub states: Vec<Label>,
    pub impulses: Impulses,
    /// Where the game's origin is. Everything here stays in the config's coordinates.
    pub origin: DVec3,
    /// How far the game is from its last fixed tick to its next.
    pub sample_fraction: f64,
    colliders: Option<Arc<Colliders>>,
    tugs: Tugs,
    tracks: Tracks,
    groups: Groups,
    triggers: Triggers,
    camera_names: IndexSet<String>,
}

impl World {
    /// What registrations see in an update.
    pub fn scene(&self, dt: f64) -> Scene<'_> {
        Scene {
            last_decay: Default::default(),
            time: self.time,
            dt,
            targets: self.targets.all(),
            members: self.groups.members(),
            tracks: self.tracks.spans(),
            samples: self.tracks.samples(),
            tracks_revision: self.tracks.revision,
            inputs: self.inputs.current(),
            buttons: self.inputs.buttons(),
            states: &self.states,
            tugs: &self.tugs.tugs,
            tags: &self.tugs.tags,
            impulses: self.impulses.recent(),
            candidates: &[],
        }
    }

    /// What answers their casts.
    pub fn services<'a>(&self, physics: Option<&'a dyn Physics>) -> StepServices<'a> {
        StepServices { colliders: self.colliders.clone(), physics, origin: self.origin }
    }

    /// Gives props the index of each name that they refer to.
    pub fn binder(&mut self) -> impl FnMut(&Kind, &str) -> Result<u32> {
        |kind, name| {
            Ok(match kind {
                Kind::Target => self.targets.refer(name).0,
                Kind::Track => self.tracks.refer(name).0,
                _ => self.refer_to_camera(name).0,
            })
        }
    }

    pub fn refer_to_camera(&mut self, name: &str) -> CameraRef {
        let known = self.camera_names.get_index_of(name);
        CameraRef(known.unwrap_or_else(|| self.camera_names.insert_full(name.to_owned()).0) as u32)
    }

    pub fn camera_name(&self, name: CameraRef) -> &str {
        &self.camera_names[name.0 as usize]
    }

    pub fn refer_to_target(&mut self, name: Option<&str>) -> Option<TargetRef> {
        name.map(|name| self.targets.refer(name))
    }

    pub fn update_groups(&mut self) {
        self.groups.update(&mut self.targets);
    }

    /// Brings groups and triggers up to date with the targets.
    pub fn settle(&mut self, events: &mut Vec<Event>) {
        self.update_groups();
        self.triggers.sweep(&mut self.targets, &self.tracks, events);
    }
}
