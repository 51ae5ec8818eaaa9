//! The config's solid shapes, and casts against them.

use super::casts::nearer;
use super::index::PlaceIndex;
use super::solid::Solid;
use super::targets::Targets;
use crate::config::ColliderDef;
use crate::types::Sweep;
use camkit_api::{Contact, Hit, TargetRef};
use foldhash::HashSet;
use glam::DVec3;

#[derive(Default)]
pub struct Colliders {
    still: Vec<(Solid, InLayers)>,
    index: PlaceIndex,
    carried: Vec<(Solid, InLayers, TargetRef)>,
    carriers: HashSet<TargetRef>,
    /// Each plane's height, from the highest, which hides any others.
    grounds: Vec<(f64, InLayers)>,
}

/// The layers that a collider is in.
struct InLayers(Box<[String]>);

impl InLayers {
    fn of(def: &ColliderDef) -> Self {
        Self(def.layers.as_slice().into())
    }

    fn stops(&self, sweep: &Sweep) -> bool {
        let wanted = sweep.caster.layers;
        wanted.is_empty() || wanted.iter().any(|layer| self.0.iter().any(|own| own == layer.as_str()))
    }
}

impl Colliders {
    /// Those that stand still. The rest wait for [`carry`](Self::carry).
    pub fn new<'a>(defs: impl Iterator<Item = &'a ColliderDef> + Clone) -> Self {
        let mut grounds =
            Vec::from_iter(defs.clone().filter_map(|def| Some((def.plane_height()?, InLayers::of(def)))));
        grounds.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        let still = defs.filter(|def| def.target.is_none());
        let still = Vec::from_iter(still.filter_map(|def| Some((Solid::of(def)?, InLayers::of(def)))));
        let index = PlaceIndex::new(still.iter().map(|(solid, _)| solid.bounds));
        Self { still, index, grounds, ..Self::default() }
    }

    /// Finds the target of each that has one.
    pub fn carry<'a>(&mut self, defs: impl Iterator<Item = &'a ColliderDef>, targets: &mut Targets) {
        let carried = |def: &ColliderDef| {
            let target = targets.refer(def.target.as_ref()?);
            Some((Solid::of(def)?, InLayers::of(def), target))
        };
        self.carried = defs.filter_map(carried).collect();
        self.carriers = self.carried.iter().map(|(.., target)| *target).collect();
    }

    #[inline]
    pub fn is_carrier(&self, target: TargetRef) -> bool {
        self.carriers.contains(&target)
    }

    pub fn cast(
        &self,
        sweep @ &Sweep { from, to, radius, .. }: &Sweep,
        targets: &Targets,
    ) -> Option<Contact> {
        let ground = self.grounds.iter().find(|(_, layers)| layers.stops(sweep));
        let mut nearest = ground.and_then(|(height, _)| cast_down_to(height + radius, from, to));
        self.index.visit([from.min(to) - radius, from.max(to) + radius], |index| {
            let (solid, layers) = &self.still[index];
            if layers.stops(sweep) {
                nearest = nearer(nearest, solid.cast(from, to, radius), |hit| hit.distance);
            }
        });
        let moving = self.carried.iter().filter(|(_, layers, _)| layers.stops(sweep));
        moving.fold(nearest.map(Contact::from), |nearest, (solid, _, id)| {
            nearer(nearest, cast_aboard(solid, *id, targets, sweep), |contact| contact.hit.distance)
        })
    }
}

/// Where a point that goes below a height passes it.
fn cast_down_to(height: f64, from: DVec3, to: DVec3) -> Option<Hit> {
    let share = if from.y < height { 0.0 } else { (from.y - height) / (from.y - to.y) };
    (from.y.min(to.y) < height).then(|| Hit { distance: share * from.distance(to), normal: DVec3::Y.into() })
}

/// A solid is there only while its carrier is.
fn cast_aboard(solid: &Solid, id: TargetRef, targets: &Targets, sweep: &Sweep) -> Option<Contact> {
    let (carrier, [low, high]) = (targets.get(id)?, solid.bounds);
    let [from, to] = [sweep.from, sweep.to].map(|end| carrier.rotation.inverse() * (end - carrier.position));
    let is_near = (from.min(to) - sweep.radius).cmple(high) & (from.max(to) + sweep.radius).cmpge(low);
    let Hit { distance, normal } = is_near.all().then(|| solid.cast(from, to, sweep.radius))??;
    let mut contact =
        Contact::from(Hit { distance, normal: (carrier.rotation * DVec3::from(normal)).into() });
    contact.carrier = Some(id);
    Some(contact)
}
