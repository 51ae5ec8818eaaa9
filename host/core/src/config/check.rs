//! The rules that tie a config's tables together.

use super::{
    ANY, BlendDef, Cameras, Config, MAX_CHANNELS, MAX_ENTRIES, MAX_PARENTS, Policy, RigDef, Scope,
    check_optional_name,
};
use crate::error::{At, check_count, check_share, ensure};
use crate::{Error, Result, names};
use std::collections::HashMap;

impl Config {
    pub(super) fn check(&self) -> Result<()> {
        self.kits.check().at("kits")?;
        self.check_manager().at("manager")?;
        let mut users = HashMap::new();
        (0..self.channel_count()).for_each(|id| *users.entry(self.rig_of(id)).or_default() += 1);
        for (name, rig) in &self.rigs {
            self.check_rig(name, rig, users.get(&Some(name.as_str())).copied().unwrap_or(0))
                .at(name)
                .at("rigs")?;
        }
        self.check_level().at("level")?;
        self.census.check(self).at(if self.rigs.is_empty() { "level" } else { "rigs" })?;
        check_count(self.blends.len(), MAX_ENTRIES, "a config", "blends").at("blends")?;
        for (index, blend) in self.blends.iter().enumerate() {
            check_blend(blend).at(index).at("blends")?;
        }
        self.world.check().at("world")
    }

    fn check_manager(&self) -> Result<()> {
        let check_rig = |rig: &Option<String>| match rig {
            Some(rig) if !self.rigs.contains_key(rig) => Err(Error::unknown("rig", rig, self.rigs.keys())),
            _ => Ok(()),
        };
        check_rig(&self.manager.primary_rig).at("primary_rig")?;
        check_optional_name(&self.manager.target).at("target")?;
        check_share(self.manager.reduced_motion).at("reduced_motion")?;
        let channels = &self.manager.channels;
        check_count(channels.len(), MAX_CHANNELS, "a config", "channels").at("channels")?;
        for (id, channel) in channels.iter().enumerate() {
            let watches_itself = id == 0 && channel.policy == Policy::SharedView;
            ensure!(!watches_itself, "channel 0 is the view that `shared_view` watches, so it needs its own")
                .at("policy")
                .and(check_rig(&channel.rig).at("rig"))
                .and(check_optional_name(&channel.target).at("target"))
                .and(channel.reduced_motion.map_or(Ok(()), check_share).at("reduced_motion"))
                .at(id)
                .at("channels")?;
        }
        Ok(())
    }

    fn check_rig(&self, name: &str, rig: &RigDef, users: u32) -> Result<()> {
        names::check_word(name)?;
        self.check_cameras(&rig.cameras, true).at("cameras")?;
        for (camera, def) in &rig.cameras {
            let cloned = self.level.cameras.get(camera).is_some_and(|level| level.clone_per_channel);
            ensure!(!cloned, "the level's `{camera}` is cloned into every rig under this name")
                .at(camera)
                .at("cameras")?;
            if def.scope == Scope::TrueUnique {
                ensure!(users <= 1, "a `true_unique` camera exists once, but {users} channels use this rig; move it to `[level.cameras]`")
                    .at("scope")
                    .at(camera)
                    .at("cameras")?;
            }
        }
        Ok(())
    }

    fn check_level(&self) -> Result<()> {
        check_count(self.level.cores.len(), MAX_ENTRIES, "a level", "cores").at("cores")?;
        for name in self.level.cores.keys() {
            names::check(name)
                .and(ensure!(
                    !self.level.cameras.contains_key(name),
                    "the level also has a camera called `{name}`"
                ))
                .at(name)
                .at("cores")?;
        }
        self.check_cameras(&self.level.cameras, false).at("cameras")
    }

    fn check_cameras(&self, cameras: &Cameras, in_rig: bool) -> Result<()> {
        cameras.iter().try_for_each(|(name, camera)| {
            names::check(name)
                .and(camera.check(in_rig, self))
                .and(check_parent(name, cameras).at("parent"))
                .at(name)
        })
    }
}

fn check_parent(name: &str, cameras: &Cameras) -> Result<()> {
    let parent_of = |child: &str| cameras.get(child)?.parent.as_deref();
    if let Some(parent) = parent_of(name).filter(|parent| !cameras.contains_key(*parent)) {
        return Err(Error::unknown("camera", parent, cameras.keys()));
    }
    let mut ancestors = std::iter::successors(parent_of(name), |child| parent_of(child));
    ensure!(
        ancestors.nth(MAX_PARENTS).is_none(),
        "the parents of `{name}` form a cycle, or nest more than {MAX_PARENTS} deep"
    )
}

fn check_blend(blend: &BlendDef) -> Result<()> {
    for (key, camera) in [("from", &blend.from), ("to", &blend.to)] {
        if camera != ANY {
            names::check(camera).at(key)?;
        }
    }
    ensure!(blend.seconds >= 0.0, "{} is out of range: it must be 0 or more", blend.seconds).at("seconds")
}
