//! The world's tracks, laid out as kits read them.

use crate::base::{Error, Result};
use crate::config::TrackDef;
use camkit_api::abi::{Span, TrackSample, TrackSpan};
use camkit_api::{Track, TrackRef};
use indexmap::{IndexMap, IndexSet};

/// A name keeps its index for good, whether or not a track bears it.
#[derive(Default)]
pub struct Tracks {
    names: IndexSet<String>,
    spans: Vec<TrackSpan>,
    samples: Vec<TrackSample>,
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
        let found = self
            .names
            .get_index_of(name)
            .map(|index| TrackRef(index as u32))
            .filter(|id| self.get(*id).is_some());
        found.ok_or_else(|| Error::unknown("track", name, existing().map(|(_, name)| name)))
    }

    pub fn replace(&mut self, defs: &IndexMap<String, TrackDef>) {
        self.names.extend(defs.keys().cloned());
        self.spans = vec![TrackSpan::default(); self.names.len()];
        self.samples.clear();
        self.revision += 1;
        for (name, def) in defs {
            let (id, samples) = (
                self.refer(name),
                Span { first: self.samples.len() as u32, count: def.samples.len() as u32 },
            );
            self.spans[id.0 as usize] = TrackSpan { samples, closed: def.closed.into() };
            self.samples.extend_from_slice(&def.samples);
        }
    }
}
