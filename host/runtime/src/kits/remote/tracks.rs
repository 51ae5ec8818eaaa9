//! The tracks are most of what a new process has to be told. So it gets them as it starts, and no step waits for that.

use crate::reload::lock;
use camkit_api::driver::Scene;
use camkit_api::wire::Tracks;
use std::sync::{Arc, Mutex};

/// The tracks that one of a host's processes last found itself without.
#[derive(Clone, Default)]
pub struct LastTracks(Arc<Mutex<Option<Arc<Revision>>>>);

pub struct Revision {
    pub number: u64,
    pub tracks: Tracks<'static>,
}

impl LastTracks {
    pub fn get(&self) -> Option<Arc<Revision>> {
        lock(&self.0).clone()
    }

    pub fn set(&self, scene: &Scene) {
        let revision = Revision { number: scene.tracks_revision, tracks: Tracks::of(scene).into_owned() };
        *lock(&self.0) = Some(Arc::new(revision));
    }
}
