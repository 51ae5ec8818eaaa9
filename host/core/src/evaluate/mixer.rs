//! One view's mix: the rows that its blends draw on, and what they come to.

use super::blend::Blend;
use super::finish::{Finish, Mix, Viewing};
use super::path::Winding;
use super::pose::{Pose, Shot};
use super::table::{PoseTable, Row};
use crate::director::Layer;
use crate::rigs::{Camera, EntityId, Rigs};
use crate::types::{Caster, Registry, Surroundings};
use camkit_api::tether::Tether;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A change in a position or a quaternion that is no more than rounding.
const ROUNDING: f64 = 1e-7;

#[derive(Default)]
pub struct Mixer {
    /// One for each layer of the view's blends.
    sources: SmallVec<[Source; 1]>,
    /// The rows that it keeps live for an arbiter.
    watched: Box<[Row]>,
    finish: Finish,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Source {
    /// Its layer's.
    serial: u32,
    row: Option<Row>,
    /// Serves until the row has a shot, and for good if there is no row.
    stand_in: Option<Box<Shot>>,
    /// The base has none.
    blend: Option<Box<Blend>>,
    /// It has been mixed into a frame.
    has_shown: bool,
}

#[derive(Serialize, Deserialize)]
pub struct SavedMixer {
    sources: Vec<Source>,
    watched: Box<[Row]>,
    finish: Option<(Tether, DVec3)>,
}

impl SavedMixer {
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.sources.iter().filter_map(|source| source.row).chain(self.watched.iter().copied())
    }

    pub fn restored(self) -> Mixer {
        Mixer { sources: self.sources.into(), watched: self.watched, finish: Finish::restored(self.finish) }
    }
}

impl Source {
    /// Its camera's latest shot.
    fn own<'a>(&'a self, table: &'a PoseTable) -> Option<&'a Shot> {
        self.row.and_then(|row| table.shot(row)).or(self.stand_in.as_deref())
    }

    /// What the layers came to, up to this one, when they were last mixed.
    fn shown<'a>(&'a self, table: &'a PoseTable) -> Option<&'a Shot> {
        match &self.blend {
            Some(blend) => blend.mixed.as_ref(),
            None => self.row.and_then(|row| table.shown(row)).or(self.stand_in.as_deref()),
        }
    }

    /// Moves to the row of its layer's camera, which is another if that has a new type. A camera that has gone leaves
    /// its row behind.
    fn follow(&mut self, layer: &Layer, aspect: f64, table: &mut PoseTable, rigs: &Rigs, types: &Registry) {
        let row = match layer.camera.map(|id| (id, rigs.camera(id))) {
            Some((id, Some(camera))) if self.row.is_none() || self.row != table.row_of(camera.instance) => {
                Some(table.hold(id, camera, aspect, rigs, types))
            }
            None if self.row.is_some() => None,
            _ => return,
        };
        let last = if row.is_some() { self.row.and_then(|row| table.shown(row)) } else { self.shown(table) };
        self.stand_in = last.cloned().map(Box::new).or(self.stand_in.take());
        std::mem::replace(&mut self.row, row).into_iter().for_each(|row| table.release(row));
    }
}

impl Mixer {
    /// What the view last came to, before it was finished.
    pub fn shown<'a>(&'a self, table: &'a PoseTable) -> Option<&'a Shot> {
        self.sources.last()?.shown(table)
    }

    pub fn save(&self, table: &PoseTable) -> SavedMixer {
        let source = |source @ &Source { serial, row, has_shown, .. }: &Source| {
            let needs_stand_in = row.is_none_or(|row| table.shot(row).is_none());
            Source {
                serial,
                row,
                stand_in: source.stand_in.as_ref().filter(|_| needs_stand_in).cloned(),
                blend: source.blend.clone(),
                has_shown,
            }
        };
        SavedMixer {
            sources: self.sources.iter().map(source).collect(),
            watched: self.watched.clone(),
            finish: self.finish.save(),
        }
    }

    /// Every row that it holds.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.sources.iter().filter_map(|source| source.row).chain(self.watched.iter().copied())
    }

    /// Takes in the view's blends as they now are.
    pub fn follow(
        &mut self,
        layers: &[Layer],
        aspect: f64,
        table: &mut PoseTable,
        rigs: &Rigs,
        types: &Registry,
    ) {
        // Layers are only ever added at the top.
        let is_new = |layer: &Layer| self.sources.iter().all(|source| source.serial != layer.serial);
        let shown = layers.last().is_some_and(is_new).then(|| self.shown(table).cloned()).flatten();
        self.sources.retain(|source| {
            let stays = layers.iter().any(|layer| layer.serial == source.serial);
            source.row.into_iter().filter(|_| !stays).for_each(|row| table.release(row));
            stays
        });

        for (index, layer) in layers.iter().enumerate() {
            if index == self.sources.len() {
                let blend = (index > 0).then(|| Box::new(Blend { mixed: shown.clone(), ..Blend::default() }));
                self.sources.push(Source {
                    serial: layer.serial,
                    row: None,
                    stand_in: shown.clone().map(Box::new),
                    blend,
                    has_shown: false,
                });
                self.finish.forget_if(layer.is_cut());
            }
            let source = &mut self.sources[index];
            source.follow(layer, aspect, table, rigs, types);
            source.blend.take_if(|_| index == 0);
            if let Some(blend) = &mut source.blend {
                (blend.weight, blend.shape, blend.reversed) = (layer.weight(), layer.shape, layer.reversed);
            }
        }
        if layers.len() == 1 {
            self.sources.shrink_to_fit();
        }
    }

    /// Keeps just these cameras live for an arbiter.
    pub fn watch<'a>(
        &mut self,
        cameras: impl Iterator<Item = (EntityId, &'a Camera)> + Clone,
        aspect: f64,
        table: &mut PoseTable,
        rigs: &Rigs,
        types: &Registry,
    ) {
        if !cameras.clone().map(|(_, camera)| table.row_of(camera.instance)).eq(self
            .watched
            .iter()
            .copied()
            .map(Some))
        {
            let rows = cameras.map(|(id, camera)| table.hold(id, camera, aspect, rigs, types)).collect();
            std::mem::replace(&mut self.watched, rows).into_iter().for_each(|row| table.release(row));
        }
    }

    /// Says whether catching up has moved any of its cameras. If so, its blends may choose their way round afresh.
    pub fn note_warp(&mut self, table: &PoseTable) -> bool {
        let mut poses = self
            .sources
            .iter()
            .filter_map(|source| Some((table.shown(source.row?)?, table.shot(source.row?)?)));
        let has_moved = poses.any(|(Shot { stable: was, .. }, Shot { stable: now, .. })| {
            !(now.position.abs_diff_eq(was.position, ROUNDING)
                && now.rotation.abs_diff_eq(was.rotation, ROUNDING))
        });
        drop(poses);
        let blends = self.sources.iter_mut().filter_map(|source| source.blend.as_mut().filter(|_| has_moved));
        blends.flat_map(|blend| &mut blend.windings).for_each(Winding::note_warp);
        has_moved
    }

    /// The rows that are in its picture: the base, and each that has begun to blend in.
    pub fn shown_rows(&self) -> impl Iterator<Item = Row> {
        self.sources
            .iter()
            .filter(|source| source.blend.is_none() || source.has_shown)
            .filter_map(|source| source.row)
    }

    /// What [`mix`](Self::mix) would come to, if that is just one row's shot.
    #[inline(always)]
    pub fn plain<'a>(&mut self, table: &'a PoseTable) -> Option<&'a Shot> {
        let [Source { row: Some(row), .. }] = self.sources[..] else { return None };
        let shot = table.shot(row).filter(|shot| shot.is_plain() && !self.finish.is_held_in());
        shot.inspect(|_| self.finish.forget_if(true))
    }

    /// Works out the view from its cameras' latest shots.
    pub fn mix(&mut self, table: &PoseTable, viewing: Viewing, around: &Surroundings) -> Option<&Shot> {
        let comes_in = |source: &&Source| source.blend.as_ref().is_none_or(|blend| !blend.reversed);
        let last = self.sources.iter().rfind(comes_in)?;
        // It goes by the layers of the last of its cameras that collides.
        let layers =
            [last].into_iter().chain(self.sources.iter().rev()).find_map(|source| table.layers(source.row?));
        let caster = Caster {
            layers: layers.unwrap_or_default(),
            ..last.row.map(|row| table.caster(row)).unwrap_or_default()
        };
        let room = last
            .own(table)
            .and_then(|last| self.room_to_tether(&last.stable, caster, table, viewing, around));
        let is_blending = self.sources.len() > 1;
        let (mut mixed, mut nudge) = (None, DVec3::ZERO);
        for Source { row, stand_in, blend, has_shown, .. } in &mut self.sources {
            *has_shown = true;
            let own = row.and_then(|row| table.shot(row)).or(stand_in.as_deref());
            let weight = blend.as_ref().zip(mixed).map_or(1.0, |(blend, _)| blend.weight);
            nudge = own.map_or(nudge, |own| nudge.lerp(viewing.nudge(own), weight));
            mixed = match blend {
                Some(blend) => blend.over(mixed, own),
                None => own,
            };
        }
        Some(self.finish.apply(Mix { shot: mixed?, nudge, is_blending, room, caster }, viewing, around))
    }

    /// There is room if the camera that its blends will come to rest on collides, or all of theirs see what they film.
    fn room_to_tether(
        &self,
        last: &Pose,
        caster: Caster,
        table: &PoseTable,
        viewing: Viewing,
        around: &Surroundings,
    ) -> Option<f64> {
        if last.clearance.and(last.pivot()).is_some() {
            return Some(f64::INFINITY);
        } else if self.sources.len() == 1 {
            return None;
        }
        self.sources.iter().filter_map(|source| source.own(table)).try_fold(f64::INFINITY, |least, shot| {
            Some(least.min(viewing.room_in_sight(&shot.stable, last, caster, around)?))
        })
    }
}
