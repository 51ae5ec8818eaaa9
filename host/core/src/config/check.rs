//! Reading a config, and the rules that tie a config's tables together.

use super::blend::{ANY, BlendDef};
use super::camera::{CameraDef, Scope};
use super::counts::CameraCounts;
use super::drive::{Drive, Results};
use super::extends;
use super::lens::LensDef;
use super::limits::{MAX_CHANNELS, MAX_ENTRIES, MAX_PARENTS, MAX_STAGES, MAX_VALUES};
use super::manager::Policy;
use super::memory::MemoryNeeds;
use super::outline::Outline;
use super::root::{Cameras, Config, RigDef};
use super::world::sample_tracks;
use crate::base::{
    At, Error, MAX_COLUMNS, Result, check_count, check_numbers, check_share, ensure, excerpt, json, names,
};
use serde_json::Value;
use std::collections::HashMap;
use std::ops::Add;

impl Config {
    /// Reads a config whose includes are merged, and checks all that needs no knowledge of types.
    pub fn read(document: &Value) -> Result<Self> {
        let config = Self::read_resolved(&*extends::resolve(document)?)?;
        Ok(Self { outline: Outline::new(document, &config.world), ..config })
    }

    /// The same, once each camera has all that it inherits.
    pub(crate) fn read_resolved(document: &Value) -> Result<Self> {
        let mut config: Self = json::read(document)?;
        config.counts = config.count_cameras();
        config.check()?;
        config.world.samples =
            sample_tracks(&mut config.world.tracks).map_err(|error| error.at("tracks").at("world"))?.into();
        config.index_blends();
        config.memory =
            MemoryNeeds::new(config.counts, config.channel_count(), config.level.cores.len(), &config.world);
        Ok(config)
    }

    fn count_cameras(&self) -> CameraCounts {
        let count = |cameras: &Cameras| {
            cameras.values().map(|def| CameraCounts::of_camera(def)).fold(Default::default(), Add::add)
        };
        let rigs: HashMap<_, _> =
            self.rigs.iter().map(|(name, rig)| (&**name, count(&rig.cameras))).collect();
        let spawned = (0..self.channel_count()).filter_map(|id| rigs.get(self.rig_of(id)?));
        spawned.copied().fold(count(&self.level.cameras), Add::add)
    }

    fn check(&self) -> Result<()> {
        self.kits.check().at("kits")?;
        self.watch.check().at("watch")?;
        self.check_manager().at("manager")?;
        check_count(self.values.len(), MAX_VALUES, "a config", "values").at("values")?;
        self.values.keys().try_for_each(|name| names::check_word(name).at(name)).at("values")?;
        let mut users = HashMap::new();
        (0..self.channel_count()).for_each(|id| *users.entry(self.rig_of(id)).or_default() += 1);
        for (name, rig) in &self.rigs {
            self.check_rig(name, rig, users.get(&Some(name.as_str())).copied().unwrap_or(0))
                .at(name)
                .at("rigs")?;
        }
        self.check_level().at("level")?;
        // These come after the cameras, so that a mistake in one is told with a camera that has it.
        for (name, keys) in &self.presets {
            let read = || json::read(keys).and_then(|preset| self.check_keys(&preset));
            names::check_word(name).and_then(|()| read()).at(name).at("presets")?;
        }
        self.counts.check(self.channel_count()).at(if self.rigs.is_empty() { "level" } else { "rigs" })?;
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
        names::check_optional(self.manager.target.as_deref()).at("target")?;
        check_share(self.manager.reduced_motion).at("reduced_motion")?;
        let channels = &self.manager.channels;
        check_count(channels.len(), MAX_CHANNELS, "a config", "channels").at("channels")?;
        for (id, channel) in channels.iter().enumerate() {
            let watches_itself = id == 0 && channel.policy == Policy::SharedView;
            ensure!(!watches_itself, "channel 0 is the view that `shared_view` watches, so it needs its own")
                .at("policy")
                .and(check_rig(&channel.rig).at("rig"))
                .and(names::check_optional(channel.target.as_deref()).at("target"))
                .and(names::check_optional(channel.aboard.as_deref()).at("aboard"))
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
                .and(self.check_camera(camera, in_rig))
                .and(check_parent(name, cameras).at("parent"))
                .at(name)
        })
    }

    /// Checks the keys that need no knowledge of a camera's type, or of other cameras.
    pub(crate) fn check_camera(&self, camera: &CameraDef, in_rig: bool) -> Result<()> {
        self.check_keys(camera)?;
        if let Some(bound) = camera.bound_channel {
            // Below tier 3 the list is unused, so that switching tiers takes a single edit.
            let count = if self.tier() == 3 { self.channel_count() } else { MAX_CHANNELS as u32 };
            ensure!(bound < count, NotFound, "there is no channel {bound}: the last is {}", count - 1)
                .at("bound_channel")?;
        }
        let can_clone = camera.scope == Scope::AllChannels && !in_rig;
        ensure!(
            can_clone || !camera.clone_per_channel,
            "only a level camera with `scope = \"all_channels\"` is cloned"
        )
        .at("clone_per_channel")
    }

    /// The part of that which holds for a preset too.
    fn check_keys(&self, camera: &CameraDef) -> Result<()> {
        names::check_optional(camera.target.as_deref()).at("target")?;
        names::check_optional(camera.aboard.as_deref()).at("aboard")?;
        check_count(camera.stages.len(), MAX_STAGES, "a camera", "stages").at("stages")?;
        self.read_lens(camera.lens_with(&[])).at("lens")?;
        check_count(camera.outputs.len(), MAX_COLUMNS, "a camera", "outputs").at("outputs")?;
        let check_output = |name: &str, given: &Value| match names::check_word(name).and(names::label(name)) {
            Ok(_) if given.is_object() => self.check_drive(given, Results::ANY_NUMBER),
            named => named.and(json::read::<f64>(given)).map(drop),
        };
        camera.outputs.iter().try_for_each(|(name, given)| check_output(name, given).at(name)).at("outputs")
    }

    /// The keys of a lens that are plain numbers. Its drives are checked.
    pub(crate) fn read_lens<'a>(&self, keys: impl Iterator<Item = (&'a str, &'a Value)>) -> Result<LensDef> {
        LensDef::read(keys, |_, given, results| self.check_drive(given, results))
    }

    fn check_drive(&self, given: &Value, results: Results) -> Result<()> {
        Drive::read(given, results, &mut |name| self.check_value(name).map(|()| 0)).map(drop)
    }

    /// Refuses the name of a value that is not declared.
    pub(crate) fn check_value(&self, name: &str) -> Result<()> {
        match self.values.contains_key(name) {
            true => Ok(()),
            false if self.values.is_empty() => {
                ensure!(false, NotFound, "unknown value `{}`. Declare it under `[values]`.", excerpt(name))
            }
            false => Err(Error::unknown("value", name, self.values.keys())),
        }
    }

    /// Refuses a channel that a call may not name.
    #[inline]
    pub(crate) fn check_channel(&self, channel: u32) -> Result<()> {
        let (count, tier) = (self.channel_count(), self.tier());
        ensure!(
            channel == 0 || tier == 3,
            NotFound,
            "tier {tier} has only channel 0: channel {channel} needs `enable_instanced_channels`"
        )?;
        ensure!(channel < count, NotFound, "there is no channel {channel}: the last is {}", count - 1)
    }
}

impl CameraDef {
    /// What holds of a running camera, whatever edits have since done to the values and channels that it names.
    pub(crate) fn check_alone(&self) -> Result<()> {
        names::check_optional(self.target.as_deref()).and(names::check_optional(self.aboard.as_deref()))?;
        check_count(self.stages.len(), MAX_STAGES, "a camera", "stages")?;
        check_count(
            self.bound_channel.map_or(0, |id| id as usize + 1),
            MAX_CHANNELS,
            "a config",
            "channels",
        )?;
        check_count(self.outputs.len(), MAX_COLUMNS, "a camera", "outputs")?;
        self.outputs.iter().try_for_each(|(name, given)| {
            names::check_word(name)
                .and(names::label(name))
                .and(check_numbers(&[given.as_f64().unwrap_or_default()]))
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
    ensure!(blend.seconds >= 0.0, OutOfRange, "{} is out of range: it must be 0 or more", blend.seconds)
        .at("seconds")
}
