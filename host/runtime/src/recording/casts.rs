//! What a game's physics answered during one step, so that a replay can do without it.

use super::ROUNDING;
use camkit_api::glam::DVec3;
use camkit_api::{Contact, Hit};
use camkit_core::{Cast, Physics};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::sync::Arc;

/// Every cast of a step. The misses are here too, so that none is taken for a hit just beside it.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Casts(RefCell<Vec<Answered>>);

#[derive(Serialize, Deserialize)]
struct Answered {
    from: [f64; 3],
    to: [f64; 3],
    radius: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    layers: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    camera: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hit: Option<Struck>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Struck {
    distance: f64,
    normal: [f64; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
}

impl Answered {
    /// How far it is from being that cast.
    fn gap(&self, cast: &Cast) -> f64 {
        let apart = |a, b| DVec3::from_array(a).distance(DVec3::from_array(b));
        apart(self.from, cast.from) + apart(self.to, cast.to) + (self.radius - cast.radius).abs()
    }

    /// In how many ways it was made for another. The game may have answered that differently.
    fn strangeness(&self, cast: &Cast) -> usize {
        let has_same_layers = self.layers.iter().map(String::as_str).eq(cast.layers.iter());
        [has_same_layers, self.camera == cast.camera, self.target == cast.target]
            .iter()
            .filter(|same| !**same)
            .count()
    }
}

impl From<Struck> for Contact {
    fn from(Struck { distance, normal, id }: Struck) -> Self {
        let hit = Hit { distance, normal };
        id.map_or(hit.into(), |id| Self::new(hit, id))
    }
}

/// A number that differs between two points by no more than their distance, and seldom by nothing.
fn sort_key(from: [f64; 3]) -> f64 {
    DVec3::from(from).dot(DVec3::new(0.7, 0.3, 0.59))
}

impl Casts {
    /// Readies them to answer casts.
    pub fn sort(&self) {
        self.0.borrow_mut().sort_by(|a, b| sort_key(a.from).total_cmp(&sort_key(b.from)));
    }

    /// The same physics, with its answers noted here.
    pub fn overhear<'a>(&'a self, physics: &'a dyn Physics) -> Overheard<'a> {
        Overheard { physics, casts: self }
    }
}

impl Physics for Casts {
    fn cast(&self, cast: &Cast) -> Option<Hit> {
        self.contact(cast).map(|contact| contact.hit)
    }

    fn contact(&self, cast: &Cast) -> Option<Contact> {
        let (casts, key) = (self.0.borrow(), sort_key(cast.from));
        let first = casts.partition_point(|answered| sort_key(answered.from) < key - ROUNDING);
        let near = casts[first..].iter().take_while(|answered| sort_key(answered.from) <= key + ROUNDING);
        let gaps = near.map(|answered| (answered.gap(cast), answered)).filter(|(gap, _)| *gap <= ROUNDING);
        // A gap is never negative, so its bits are in its order.
        let misfits = gaps.map(|(gap, answered)| ((answered.strangeness(cast), gap.to_bits()), answered.hit));
        let exact = misfits.clone().find(|(misfit, _)| *misfit == (0, 0));
        exact.or_else(|| misfits.min_by_key(|(misfit, _)| *misfit))?.1.map(Contact::from)
    }
}

pub struct Overheard<'a> {
    physics: &'a dyn Physics,
    casts: &'a Casts,
}

impl Physics for Overheard<'_> {
    fn cast(&self, cast: &Cast) -> Option<Hit> {
        self.contact(cast).map(|contact| contact.hit)
    }

    fn contact(&self, cast: &Cast) -> Option<Contact> {
        // JSON has only finite numbers. The manager makes the same of the others as this does.
        let contact = self.physics.contact(cast).filter(|contact| contact.hit.distance.is_finite());
        let hit = contact.map(|Contact { hit, id, .. }| Struck {
            distance: hit.distance,
            normal: if DVec3::from(hit.normal).is_finite() { hit.normal } else { [0.0; 3] },
            id,
        });
        self.casts.0.borrow_mut().push(Answered {
            from: cast.from,
            to: cast.to,
            radius: cast.radius,
            layers: cast.layers.iter().map(str::to_owned).collect(),
            camera: cast.camera.clone(),
            target: cast.target.clone(),
            hit,
        });
        hit.map(Contact::from)
    }
}
