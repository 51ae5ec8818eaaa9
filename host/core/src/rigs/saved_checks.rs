//! Checks that a snapshot's entities and channels could have come of play, before any of them is put back.

use super::channels::Binding;
use super::saved::{Kind, SavedCamera, SavedEntity, SavedOrigin, SavedRigs};
use super::tree::{LEVEL, channel_prefix};
use crate::base::names::{self, CORE, PICK};
use crate::base::snapshot::{damaged, demand, demand_within};
use crate::base::{Name, Result, check_share, json};
use crate::config::{CameraCounts, CameraDef, Config, MAX_CHANNELS, MAX_PARENTS};
use foldhash::HashSet;
use serde_json::Value;
use std::sync::Arc;

/// Tokens and activations count up from anywhere below this.
const MAX_COUNT: u64 = u64::MAX / 2;

/// What has been read of a camera's JSON.
pub(super) struct Keys {
    pub def: Arc<CameraDef>,
    pub heir: Option<Value>,
}

/// They can be restored.
pub struct CheckedRigs {
    pub(super) saved: SavedRigs,
    /// By entity.
    pub(super) keys: Vec<Option<Keys>>,
}

impl CheckedRigs {
    pub fn channel_count(&self) -> usize {
        self.saved.channels.len()
    }
}

/// Where an entity is in the tree.
#[derive(Clone, Copy)]
struct Standing<'a> {
    /// The name of its root, and that of the rig.
    rig: Option<(&'a Name, &'a Name)>,
    depth: usize,
}

impl SavedRigs {
    /// It was saved under the config `then`, with so many targets.
    pub fn check(self, [then, now]: [&Config; 2], target_count: usize) -> Result<CheckedRigs> {
        let count = self.channels.len();
        demand(
            (then.manager.channels.len().max(1)..=MAX_CHANNELS).contains(&count),
            "it has the wrong number of channels",
        )?;
        demand_within(self.joined.iter().map(|(id, _)| *id), count, "a channel")?;
        demand(self.activations < MAX_COUNT, "it has too large a count")?;
        for channel in &self.channels {
            demand_within(channel.target.into_iter().chain(channel.aboard), target_count, "a target")?;
            demand(channel.highest_token < MAX_COUNT, "it has too large a token")?;
            channel.reduced_motion.map_or(Ok(()), check_share).map_err(damaged)?;
        }

        let (mut standings, mut keys) = (Vec::<Standing>::new(), Vec::new());
        let (mut seen, mut counts) = (HashSet::default(), CameraCounts::default());
        for entity @ SavedEntity { name, parent, kind } in &self.entities {
            demand(seen.insert(name), "two entities have one name")?;
            demand_within(*parent, standings.len(), "a parent")?;
            let above = parent.map(|parent| standings[parent as usize]);
            let mut standing = above.map_or(Standing { rig: None, depth: 0 }, |above| Standing {
                depth: above.depth + 1,
                ..above
            });
            demand(self.is_in_place(entity, standing), "an entity is out of place")?;
            let mut read = None;
            match kind {
                Kind::Root { rig, .. } => standing.rig = Some((name, rig)),
                Kind::Core => {}
                Kind::Camera(camera) => {
                    let Keys { def, .. } =
                        read.insert(camera.read(then, standing.rig.map(|(_, rig)| &**rig), name)?);
                    demand_within(
                        Binding::of(def, None, 3)
                            .0
                            .channel()
                            .filter(|_| !matches!(camera.origin, SavedOrigin::Pick(_))),
                        count,
                        "a channel",
                    )?;
                    // The running config's own have been counted.
                    if camera.origin == SavedOrigin::Call
                        || !std::ptr::eq(then, now) && !matches!(camera.origin, SavedOrigin::CopyOf(_))
                    {
                        counts = counts + CameraCounts::of_camera(def);
                        counts.check(now.channel_count())?;
                    }
                }
            }
            standings.push(standing);
            keys.push(read);
        }
        self.check_copies(&keys)?;
        Ok(CheckedRigs { saved: self, keys })
    }

    /// Whether an entity has the parent and the name that one of its kind would.
    fn is_in_place(
        &self,
        SavedEntity { name, parent, kind }: &SavedEntity,
        Standing { rig, depth }: Standing,
    ) -> bool {
        let is_channel = |channel: u32| (channel as usize) < self.channels.len();
        let short =
            name.strip_prefix(rig.map_or(LEVEL, |(root, _)| root)).and_then(|rest| rest.strip_prefix('/'));
        let has_plain_name = || short.is_some_and(|short| names::check(short).is_ok());
        match kind {
            &Kind::Root { channel, token, .. } => {
                depth == 0 && is_channel(channel) && **name == channel_prefix(channel) && token < MAX_COUNT
            }
            Kind::Core if parent.is_none() => has_plain_name(),
            Kind::Core => depth == 1 && rig.is_some() && short == Some(CORE),
            Kind::Camera(camera) => match camera.origin {
                SavedOrigin::Pick(channel) => {
                    depth == 0
                        && is_channel(channel)
                        && **name == format!("{}/{PICK}", channel_prefix(channel))
                }
                // An edit can put a chain of the config's cameras above a chain of those that calls have added.
                _ => has_plain_name() && depth <= 4 * MAX_PARENTS,
            },
        }
    }

    /// Each copy's original is a camera of the level that is listed as one.
    fn check_copies(&self, keys: &[Option<Keys>]) -> Result<()> {
        let origin_of = |entity: &SavedEntity| {
            if let Kind::Camera(camera) = &entity.kind { Some(camera.origin) } else { None }
        };
        let is_original = |number: &u32| {
            let is_cloned = keys
                .get(*number as usize)
                .and_then(Option::as_ref)
                .is_some_and(|keys| keys.def.clone_per_channel);
            is_cloned
                && matches!(
                    origin_of(&self.entities[*number as usize]),
                    Some(SavedOrigin::Config | SavedOrigin::Call)
                )
                && self.entities[*number as usize].name.starts_with(LEVEL)
        };
        let listed = HashSet::from_iter(&self.originals);
        let has_original = |entity| !matches!(origin_of(entity), Some(SavedOrigin::CopyOf(original)) if !listed.contains(&original));
        demand(
            self.originals.iter().all(is_original) && self.entities.iter().all(has_original),
            "a copy has no original",
        )
    }
}

impl SavedCamera {
    fn read(&self, config: &Config, rig: Option<&str>, entity: &str) -> Result<Keys> {
        let parse = |text: &String| serde_json::from_str::<Value>(text).map_err(damaged);
        let def = match &self.keys {
            Some(keys) => json::read::<CameraDef>(&parse(keys)?).map_err(damaged)?.into(),
            None => self.configured(config, rig, entity).ok_or_else(|| damaged("a camera has no keys"))?,
        };
        def.check_alone().map_err(damaged)?;
        demand(self.instances.len() == def.stages.len() + 1, "a camera has the wrong number of stages")?;
        let heir = self.heir.as_ref().filter(|_| self.origin == SavedOrigin::Call).map(parse).transpose()?;
        Ok(Keys { def, heir })
    }
}
