//! What has happened to cameras since the live ones last caught up.

use crate::base::Marks;
use crate::types::InstanceId;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// How a live camera takes in a change before more time passes. Each outdoes the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CatchUp {
    /// Its settings are read again, and no more.
    #[default]
    Read,
    /// A call has repeated what it had. That matters only if a target has jumped too, and it then glides as for an edit.
    Repeat,
    /// Its goal may have moved, and it should glide there.
    Glide,
    /// Its state is from some time ago, and it should keep just its lag.
    KeepLag,
    /// It should drop its lag, as if it had been on standby.
    Settle,
}

#[derive(Default)]
pub struct CameraChanges {
    /// By the camera's own instance, which may have gone.
    pub cameras: IndexMap<InstanceId, CatchUp, foldhash::fast::FixedState>,
    /// The channels that have been given another target.
    pub retargeted: Marks,
    /// Those that have been given another up, or have boarded or left something.
    pub reframed: Marks,
    /// Code has come or gone, which may concern any camera.
    pub has_new_code: bool,
}

impl CameraChanges {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cameras.is_empty()
            && self.retargeted.is_empty()
            && self.reframed.is_empty()
            && !self.has_new_code
    }

    pub(super) fn note(&mut self, camera: InstanceId, how: CatchUp) {
        let noted = self.cameras.entry(camera).or_default();
        *noted = how.max(*noted);
    }

    pub(super) fn clear(&mut self) {
        self.cameras.clear();
        self.retargeted.clear();
        self.reframed.clear();
        self.has_new_code = false;
    }
}
