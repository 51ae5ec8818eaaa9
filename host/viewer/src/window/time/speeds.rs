//! How fast one channel's view has moved and turned. A frame that is played again replaces its sample, and a jump
//! that is meant, such as a cut, makes none.

use camkit::Host;
use camkit::api::angle;
use glam::{DQuat, DVec3};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The seconds on each side of the latest sample for which others are kept.
const KEPT: f64 = 70.0;

#[derive(Default)]
pub struct Speeds {
    channel: u32,
    /// The view in the frame before, if this one follows on from that.
    last: Option<(DVec3, DQuat)>,
    /// Metres and degrees a second. A time is never below 0, so its bits are in its order.
    samples: BTreeMap<u64, [f64; 2]>,
}

impl Speeds {
    pub fn follow(&mut self, channel: u32) {
        if channel != self.channel {
            *self = Self { channel, ..Self::default() };
        }
    }

    /// Takes in a frame that came `dt` seconds after the last. With none, it only notes where the view is.
    pub fn record(&mut self, host: &Host, time: f64, dt: f64) {
        let view = host.frame().views.iter().find(|view| view.channel == Some(self.channel));
        if view.is_some_and(|view| view.cut) {
            self.jump();
        }
        let now = view
            .map(|view| host.view_in_config(view))
            .map(|view| (view.position.into(), DQuat::from_array(view.rotation)));
        if let Some((was, now)) = std::mem::replace(&mut self.last, now).zip(now).filter(|_| dt > 0.0) {
            self.samples
                .insert(time.to_bits(), [now.0.distance(was.0) / dt, angle::between(was.1, now.1) / dt]);
        }
        let is_far = |bits: &u64| (f64::from_bits(*bits) - time).abs() > KEPT;
        while self
            .samples
            .first_entry()
            .filter(|first| is_far(first.key()))
            .map(|first| first.remove())
            .is_some()
        {}
        while self.samples.last_entry().filter(|last| is_far(last.key())).map(|last| last.remove()).is_some()
        {
        }
    }

    /// The next frame does not follow on from the last, so the way between them is no speed.
    pub fn jump(&mut self) {
        self.last = None;
    }

    pub fn forget_after(&mut self, time: f64) {
        self.samples.split_off(&time.next_up().to_bits());
    }

    pub fn within(&self, times: RangeInclusive<f64>) -> impl Iterator<Item = (f64, [f64; 2])> {
        let samples = self.samples.range(times.start().max(0.0).to_bits()..=times.end().to_bits());
        samples.map(|(time, speeds)| (f64::from_bits(*time), *speeds))
    }
}
