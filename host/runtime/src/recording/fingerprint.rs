//! Tells whether a replay's frame is the one that the game got, even on a build whose maths rounds another way.
//!
//! Recordings hold what this works out, so it may never change. That is why it names each field and event that it
//! covers: those that a later release adds stay out of it.

use super::ROUNDING;
use camkit_api::glam::{DQuat, DVec3};
use camkit_core::{Event, Frame, View};
use serde::{Deserialize, Serialize};
use std::f64::consts::GOLDEN_RATIO;

/// No number counts for more than this, so that a sum stays finite.
const LARGEST: f64 = 1e15;

/// A frame, in a few bytes.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// A hash of what happened in play, and of what each view draws.
    outline: String,
    /// The frame's numbers, each with a weight of its own so that changes do not cancel.
    sum: f64,
    /// A hash of those numbers, bit for bit.
    checksum: String,
}

impl Fingerprint {
    /// Whether only rounding could tell their frames apart.
    pub fn is_like(&self, other: &Self) -> bool {
        self.outline == other.outline && (self.sum - other.sum).abs() <= ROUNDING
    }
}

/// Gathers the events that lead up to a frame.
#[derive(Default)]
pub struct Fingerprinter(Vec<u8>);

impl Fingerprinter {
    /// News of files is left out, since it has no bearing on the shot.
    pub fn add_events(&mut self, events: &[Event]) {
        use Event::*;
        for event in events {
            match event {
                Stamped { entity, channel, token, .. } => self.add((0, entity, channel, token)),
                ChannelSpawned { channel, core, .. } => self.add((1, channel, core)),
                ChannelDespawned { channel, .. } => self.add((2, channel)),
                Startup => self.add([3]),
                SettingNewCam { camera, .. } => self.add((4, camera)),
                SettingNewCamOnChannel { channel, camera, .. } => self.add((5, channel, camera)),
                AllChannelsActivatedSharedCam { camera, .. } => self.add((6, camera)),
                SharedCamReleased { camera, .. } => self.add((7, camera)),
                ActiveCameraChanged { core, .. } => self.add((8, core)),
                BlendStarted { core, from, to, .. } => self.add((9, core, from, to)),
                BlendFinished { core, from, to, .. } => self.add((10, core, from, to)),
                TriggerEntered { target, trigger, .. } => self.add((11, target, trigger)),
                TriggerExited { target, trigger, .. } => self.add((12, target, trigger)),
                TargetLost { target, .. } => self.add((13, target)),
                _ => {}
            }
        }
    }

    /// Adds the rest of a frame, and starts afresh.
    pub fn finish(&mut self, frame: &Frame) -> Fingerprint {
        self.add((frame.tier, &frame.main_view));
        for View { channel, core, winner, camera, camera_type, blending, visible, .. } in &frame.views {
            self.add((channel, core, winner, camera, camera_type, blending, visible));
        }
        let (outline, mut sum) = (self.take_hash(), 0.0);
        for (index, number) in frame.views.iter().flat_map(numbers).chain([frame.time]).enumerate() {
            sum += number.clamp(-LARGEST, LARGEST) * (1.0 + (index as f64 * GOLDEN_RATIO).fract());
            self.0.extend(number.to_le_bytes());
        }
        Fingerprint { outline, sum, checksum: self.take_hash() }
    }

    fn add(&mut self, part: impl Serialize) {
        serde_json::to_writer(&mut self.0, &part).expect("a frame is plain data");
    }

    fn take_hash(&mut self) -> String {
        let hash = blake3::hash(&self.0);
        self.0.clear();
        hash.to_hex()[..16].to_owned()
    }
}

fn numbers(view: &View) -> impl Iterator<Item = f64> {
    // Two quaternions give each rotation, so it goes by its axes.
    let pose = |position, rotation| {
        let axis = |axis: DVec3| (DQuat::from_array(rotation) * axis).to_array();
        [position, axis(DVec3::Y), axis(DVec3::Z)].into_iter().flatten()
    };
    // A far plane in metres could drown the rest.
    let lens = [view.fov, view.ortho_half_height.unwrap_or(0.0), view.near, view.far.ln_1p(), view.aspect];
    pose(view.position, view.rotation)
        .chain(pose(view.stable_position, view.stable_rotation))
        .chain(lens)
        .chain(view.viewport)
}
