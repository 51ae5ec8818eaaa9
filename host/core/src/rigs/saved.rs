//! The entities and the channels, as a snapshot holds them. What follows from the rest, such as a binding, is left out.

use super::camera::{Camera, Origin};
use super::changes::CatchUp;
use super::numbering::Numbering;
use super::state::{Phase, Rigs};
use super::table::PriorityTable;
use super::tree::EntityId;
use crate::base::{Name, Result};
use crate::config::{CameraDef, Config, Up};
use crate::types::{Registry, SavedInstance};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
pub struct SavedRigs {
    pub(super) phase: Phase,
    /// In the order of a [`Numbering`].
    pub(super) entities: Vec<SavedEntity>,
    pub(super) channels: Vec<SavedChannel>,
    pub(super) joined: Vec<(u32, bool)>,
    pub(super) count: Option<u32>,
    /// The order of the shared cameras, and of those that are cloned into each rig.
    pub(super) shared: Vec<u32>,
    pub(super) originals: Vec<u32>,
    pub(super) activations: u64,
    pub(super) arbiters: Vec<SavedInstance>,
    pub(super) has_new_code: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedEntity {
    pub name: Name,
    pub parent: Option<u32>,
    pub kind: Kind,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Kind {
    Root { channel: u32, token: u64, rig: Name },
    Core,
    Camera(Box<SavedCamera>),
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedCamera {
    pub origin: SavedOrigin,
    pub priority: i32,
    pub enabled: bool,
    /// All its keys as JSON, unless the config has just those, but for the two above.
    pub keys: Option<String>,
    /// The keys that a call gave it, as JSON, if they extend a preset.
    pub heir: Option<String>,
    pub activated: u64,
    pub change: Option<CatchUp>,
    /// Its own, and then its stages'.
    pub instances: Vec<SavedInstance>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum SavedOrigin {
    Config,
    Call,
    /// With its channel.
    Pick(u32),
    /// With its original.
    CopyOf(u32),
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedChannel {
    pub is_active: bool,
    pub is_inert: bool,
    pub highest_token: u64,
    pub target: Option<u32>,
    pub aboard: Option<u32>,
    pub up: Option<SavedUp>,
    pub reduced_motion: Option<f64>,
    pub arbiters: Vec<SavedInstance>,
    /// The order of its cameras.
    pub table: Vec<u32>,
    pub is_stale: bool,
    pub is_retargeted: bool,
    pub is_reframed: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedUp(#[serde(with = "UpAsItIs")] pub Up);

/// A config's way of writing an [`Up`] refuses points that an origin may have carried it to.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Up")]
enum UpAsItIs {
    Direction([f64; 3]),
    Target,
    AwayFrom([f64; 3]),
}

impl SavedCamera {
    /// Its keys, if those are a config's. `rig` is the name of the one that it is in.
    pub fn configured(&self, config: &Config, rig: Option<&str>, entity: &str) -> Option<Arc<CameraDef>> {
        let cameras = match rig.filter(|_| self.origin == SavedOrigin::Config) {
            Some(rig) => &config.rigs.get(rig)?.cameras,
            None => &config.level.cameras,
        };
        let (def, &Self { priority, enabled, .. }) = (cameras.get(entity.split_once('/')?.1)?, self);
        let is_same = (def.priority, def.enabled) == (priority, enabled);
        Some(if is_same {
            def.clone()
        } else {
            CameraDef { priority, enabled, ..CameraDef::clone(def) }.into()
        })
    }
}

impl Rigs {
    pub fn save(&self, numbering: &Numbering, types: &mut Registry) -> Result<SavedRigs> {
        let numbers = |table: &PriorityTable| table.cameras().map(|id| numbering.number(id)).collect();
        let entities =
            numbering.ids.iter().map(|id| self.save_entity(*id, numbering, types)).collect::<Result<_>>()?;
        let channels = self.channels.ids().map(|id| {
            let channel = &self.channels[id];
            Ok(SavedChannel {
                is_active: channel.is_active(),
                is_inert: channel.inert,
                highest_token: channel.highest_token,
                target: channel.target.map(|target| target.0),
                aboard: channel.aboard.map(|target| target.0),
                up: channel.up.as_deref().copied().map(SavedUp),
                reduced_motion: channel.reduced_motion,
                arbiters: types.save_all(channel.arbiters.as_deref())?,
                table: numbers(&channel.table),
                is_stale: self.channels.stale.has(id),
                is_retargeted: self.changes.retargeted.has(id),
                is_reframed: self.changes.reframed.has(id),
            })
        });
        Ok(SavedRigs {
            phase: self.phase,
            entities,
            channels: channels.collect::<Result<_>>()?,
            joined: self.channels.joined.iter().map(|(id, joined)| (*id, *joined)).collect(),
            count: self.channels.count,
            shared: numbers(&self.channels.shared),
            originals: self.copies.originals().into_iter().map(|id| numbering.number(id)).collect(),
            activations: self.activations,
            arbiters: types.save_all(self.arbiters.as_deref())?,
            has_new_code: self.changes.has_new_code,
        })
    }

    fn save_entity(&self, id: EntityId, numbering: &Numbering, types: &mut Registry) -> Result<SavedEntity> {
        let stamp = self.tree.find_stamp(id).map(|(_, stamp)| stamp);
        let rig = stamp.and_then(|stamp| self.channels[stamp.channel].rig.as_ref());
        let kind = match (self.camera(id), stamp.zip(rig)) {
            (Some(camera), _) => Kind::Camera(
                self.save_camera(id, camera, rig.map(|rig| &*rig.name), numbering, types)?.into(),
            ),
            (_, Some((stamp, rig))) if rig.root == id => {
                Kind::Root { channel: stamp.channel, token: stamp.token, rig: rig.name.clone() }
            }
            _ => Kind::Core,
        };
        let parent = self.tree.parent(id).map(|parent| numbering.number(parent));
        Ok(SavedEntity { name: self.name(id).clone(), parent, kind })
    }

    fn save_camera(
        &self,
        id: EntityId,
        camera: &Camera,
        rig: Option<&str>,
        numbering: &Numbering,
        types: &mut Registry,
    ) -> Result<SavedCamera> {
        let mut saved = SavedCamera {
            origin: match camera.origin {
                Origin::Config => SavedOrigin::Config,
                Origin::Call => SavedOrigin::Call,
                Origin::Pick => SavedOrigin::Pick(camera.home),
                Origin::CopyOf(original) => SavedOrigin::CopyOf(numbering.number(original)),
            },
            priority: camera.def.priority,
            enabled: camera.def.enabled,
            keys: None,
            heir: self.heirs.get(id).map(ToString::to_string),
            activated: camera.activated,
            change: self.changes.cameras.get(&camera.instance).copied(),
            instances: camera.instances().map(|instance| types.save(instance)).collect::<Result<_>>()?,
        };
        if saved.configured(&self.config, rig, self.name(id)).is_none_or(|def| def != camera.def) {
            saved.keys = Some(serde_json::to_string(&camera.def).expect("a camera's keys are JSON"));
        }
        Ok(saved)
    }
}
