//! The scene and its casts, as they are seen from within a basis.

use super::basis::Basis;
use crate::types::{Queries, Surroundings, Sweep};
use camkit_api::abi::{NONE, TrackSample};
use camkit_api::driver::Scene;
use camkit_api::{Contact, DebugLine, Impulse, Target, Tug};
use glam::DVec3;

/// Marks a revision of the tracks as none of the world's own.
const LOCAL_REVISION: u64 = 1 << 63;

/// Working memory.
#[derive(Default)]
pub struct LocalScene {
    targets: Vec<Target>,
    tugs: Vec<Tug>,
    impulses: Vec<Impulse>,
    samples: Vec<TrackSample>,
    /// The basis that the samples are in. It tells in their last bits, so a snapshot holds it.
    basis: Option<Basis>,
    /// The revision that they are of, and how often they have been worked out.
    revision: Option<u64>,
    samplings: u64,
    is_for_movers: bool,
}

impl LocalScene {
    /// Lends the surroundings in a basis. `velocity` gives a target's there.
    pub fn lend<T>(
        &mut self,
        around: &Surroundings,
        basis: Basis,
        velocity: impl Fn(&Target) -> DVec3,
        work: impl FnOnce(&Surroundings) -> T,
    ) -> T {
        let (scene, unturn) = (&around.scene, basis.rotation.inverse());
        refill(&mut self.targets, scene.targets, |target| Target {
            position: basis.to_inner(target.position),
            rotation: unturn * target.rotation,
            velocity: velocity(&target),
            ..target
        });
        refill(&mut self.tugs, scene.tugs, |tug| Tug {
            position: if tug.target.0 == NONE { basis.to_inner(tug.position) } else { unturn * tug.position },
            ..tug
        });
        refill(&mut self.impulses, scene.impulses, |impulse| Impulse {
            position: basis.to_inner(impulse.position),
            push: unturn * impulse.push,
            ..impulse
        });
        // A basis that has only moved its pivot is the same one, to within rounding.
        let is_same = |was: &Basis| {
            let [was_at, is_at] = [*was, basis].map(|basis| basis.to_inner(DVec3::ZERO));
            was.rotation == basis.rotation && was_at.abs_diff_eq(is_at, 1e-9)
        };
        let kept = self.basis.filter(is_same);
        if kept.is_none() || self.revision != Some(scene.tracks_revision) {
            let basis = *self.basis.insert(kept.unwrap_or(basis));
            refill(&mut self.samples, scene.samples, |sample| TrackSample {
                position: basis.to_inner(sample.position),
                forward: unturn * sample.forward,
                right: unturn * sample.right,
                ..sample
            });
            (self.revision, self.samplings) = (Some(scene.tracks_revision), self.samplings + 1);
        }
        let scene = Scene {
            targets: &self.targets,
            tugs: &self.tugs,
            impulses: &self.impulses,
            samples: &self.samples,
            tracks_revision: LOCAL_REVISION | self.samplings << 1 | u64::from(self.is_for_movers),
            last_decay: Default::default(),
            ..*scene
        };
        work(&Surroundings { scene, queries: &LocalQueries { basis, world: around.queries }, ..*around })
    }

    pub fn save(&self) -> Option<Basis> {
        self.basis
    }

    pub fn restore(&mut self, basis: Option<Basis>) {
        if std::mem::replace(&mut self.basis, basis) != basis {
            self.revision = None;
        }
    }

    /// One whose revisions cannot be mistaken for those of the cameras'.
    pub(super) fn for_movers() -> Self {
        Self { is_for_movers: true, ..Self::default() }
    }
}

fn refill<T: Copy>(local: &mut Vec<T>, world: &[T], turn: impl Fn(T) -> T) {
    local.clear();
    local.extend(world.iter().copied().map(turn));
}

struct LocalQueries<'a> {
    basis: Basis,
    world: &'a dyn Queries,
}

impl Queries for LocalQueries<'_> {
    fn cast(&self, sweep: &Sweep) -> Option<Contact> {
        let [from, to] = [sweep.from, sweep.to].map(|point| self.basis.to_outer(point));
        let mut contact = self.world.cast(&Sweep { from, to, ..*sweep })?;
        contact.hit.normal = (self.basis.rotation.inverse() * DVec3::from(contact.hit.normal)).into();
        Some(contact)
    }

    fn asks_the_game(&self) -> bool {
        self.world.asks_the_game()
    }

    fn is_drawing(&self) -> bool {
        self.world.is_drawing()
    }

    fn draw(&self, line: DebugLine) {
        let [from, to] = [line.from, line.to].map(|point| self.basis.to_outer(point));
        self.world.draw(DebugLine::new(from, to, line.color));
    }

    fn visit_tugs_at(&self, point: [f64; 3], visit: &mut dyn FnMut(usize)) {
        self.world.visit_tugs_at(self.basis.to_outer(point.into()).into(), visit);
    }

    fn value(&self, channel: u32, name: &str) -> Option<f64> {
        self.world.value(channel, name)
    }
}
