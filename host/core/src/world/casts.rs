//! Casts, as a game's physics is asked them.

use crate::base::Name;
use crate::config::MAX_LAYERS;
use camkit_api::abi::Label;
use camkit_api::{Contact, Hit};
use smallvec::SmallVec;

/// A sphere to sweep between two points, which may be the same. It is in the game's space.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cast {
    /// Where its centre starts.
    pub from: [f64; 3],
    /// Where its centre ends, if nothing is in the way.
    pub to: [f64; 3],
    /// At 0, it is a ray.
    pub radius: f64,
    /// What may stop it.
    pub layers: Layers,
    /// The channel that it is made for.
    pub channel: Option<u32>,
    /// The camera that it is made for, like `ch0/follow`. A mover's or an arbiter's has none.
    pub camera: Option<Name>,
    /// What that camera follows, or that mover moves. The game should let the cast through its body.
    pub target: Option<Name>,
}

impl Cast {
    /// A sphere of that radius, from one point to another, that anything stops.
    pub fn new(from: impl Into<[f64; 3]>, to: impl Into<[f64; 3]>, radius: f64) -> Self {
        let (layers, channel, camera, target) = Default::default();
        Self { from: from.into(), to: to.into(), radius, layers, channel, camera, target }
    }
}

/// The names of the only layers that stop a cast. If there are none, all do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layers(SmallVec<[Label; MAX_LAYERS]>);

impl Layers {
    #[inline]
    pub(super) fn of(names: &[Label]) -> Self {
        Self(SmallVec::from_slice(names))
    }

    /// Whether a body in that layer stops the cast.
    pub fn includes(&self, layer: &str) -> bool {
        self.is_empty() || self.iter().any(|name| name == layer)
    }

    /// The names. There are at most 16, each of at most 63 bytes.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(Label::as_str)
    }

    /// Whether it names none, so that anything stops the cast.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The solid world that cameras keep out of.
pub trait Physics {
    /// Returns the first thing in the sphere's way. One that starts in something hits it at distance 0, with the
    /// normal that leads out.
    fn cast(&self, cast: &Cast) -> Option<Hit>;

    /// The same, with the game's own id for that thing, which kits can read. The host calls only this.
    fn contact(&self, cast: &Cast) -> Option<Contact> {
        self.cast(cast).map(Contact::from)
    }
}

/// Of two as near, it is the first.
pub(super) fn nearer<T: Copy>(first: Option<T>, second: Option<T>, distance: fn(T) -> f64) -> Option<T> {
    first.filter(|first| second.is_none_or(|second| distance(*first) <= distance(second))).or(second)
}
