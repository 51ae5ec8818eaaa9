//! The world's tracks, laid out as kits read them.

use crate::base::{Error, Result};
use crate::config::WorldDef;
use camkit_api::abi::{TrackSample, TrackSpan};
use camkit_api::{Track, TrackRef};
use indexmap::IndexSet;
use std::sync::Arc;

/// A name keeps its index for good, whether or not a track bears it.
#[derive(Default)]
pub struct Tracks {
    pub(super) names: IndexSet<String>,
    spans: Vec<TrackSpan>,
    /// The config's own.
    samples: Arc<Vec<TrackSample>>,
    pub revision: u64,
}

impl Tracks {
    pub fn spans(&self) -> &[TrackSpan] {
        &self.spans
    }

    /// Whether there has never been a track, so that nothing can be on one or have just left one.
    #[inline]
    pub fn never_had_any(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn samples(&self) -> &[TrackSample] {
        &self.samples
    }

    #[inline]
    pub fn get(&self, id: TrackRef) -> Option<Track<'_>> {
        Track::in_scene(&self.spans, &self.samples, id)
    }

    pub fn name(&self, id: TrackRef) -> &str {
        &self.names[id.0 as usize]
    }

    pub fn refer(&mut self, name: &str) -> TrackRef {
        TrackRef(self.names.insert_full(name.to_owned()).0 as u32)
    }

    pub fn find(&self, name: &str) -> Result<TrackRef> {
        let existing = || (0..).map(TrackRef).zip(&self.names).filter(|(id, _)| self.get(*id).is_some());
        let look_up = |name: &str| {
            self.names
                .get_index_of(name)
                .map(|index| TrackRef(index as u32))
                .filter(|id| self.get(*id).is_some())
        };
        let (known, is_known) = (existing().map(|(_, name)| name), |name: &str| look_up(name).is_some());
        look_up(name).ok_or_else(|| Error::not_in_table("track", name, known, is_known))
    }

    pub fn replace(&mut self, world: &WorldDef, is_reshaped: bool) {
        self.names.extend(world.tracks.keys().cloned());
        let span = |name| {
            let def = world.tracks.get(name);
            def.map(|def| TrackSpan { samples: def.samples, closed: def.closed.into() }).unwrap_or_default()
        };
        let spans: Vec<_> = self.names.iter().map(span).collect();
        self.revision += u64::from(is_reshaped || spans != self.spans);
        (self.spans, self.samples) = (spans, world.samples.clone());
    }
}
