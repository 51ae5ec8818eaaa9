//! Tells whether a replay's frame is the one that the game got.

use camkit_core::{Event, Frame};
use serde::Serialize;

/// Covers a frame's views and what happened in play. News of files is left out, since it has no bearing on the shot.
#[derive(Default)]
pub struct Checksum(Vec<u8>);

impl Checksum {
    pub fn add_events(&mut self, events: &[Event]) {
        events.iter().filter(|event| !is_about_files(event)).for_each(|event| self.add(event));
    }

    /// Adds the rest of a frame, and starts afresh.
    pub fn finish(&mut self, frame: &Frame) -> String {
        self.add(&(frame.time, frame.tier, &frame.main_view, &frame.views));
        let hash = blake3::hash(&self.0);
        self.0.clear();
        hash.to_hex()[..16].to_owned()
    }

    fn add(&mut self, part: &impl Serialize) {
        serde_json::to_writer(&mut self.0, part).expect("a frame is plain data");
    }
}

fn is_about_files(event: &Event) -> bool {
    matches!(
        event,
        Event::ConfigReloaded
            | Event::ReloadFailed { .. }
            | Event::Warning { .. }
            | Event::KitLoaded { .. }
            | Event::KitReloaded { .. }
            | Event::KitRemoved { .. }
            | Event::KitRejected { .. }
            | Event::KitFault { .. }
    )
}
