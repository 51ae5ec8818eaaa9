//! A channel's priority table, and the shortlist that spares it ranking every camera for a change to one.

use super::tree::EntityId;
use camkit_api::CameraRef;
use indexmap::IndexMap;
use smallvec::SmallVec;

/// With more changes than this between two verdicts, the whole table is ranked.
const MAX_SHORTLISTED: usize = 16;

/// Priority plus influences, and then the tie-break. The greatest wins.
pub type Rank = (i64, u64);

/// The cameras that are registered in a channel, by name.
#[derive(Default)]
pub struct PriorityTable(IndexMap<CameraRef, SmallVec<[EntityId; 2]>, foldhash::fast::FixedState>);

impl PriorityTable {
    pub fn cameras(&self) -> impl Iterator<Item = EntityId> + Clone {
        self.0.values().flatten().copied()
    }

    pub fn named(&self, name: CameraRef) -> &[EntityId] {
        self.0.get(&name).map_or(&[], |cameras| cameras)
    }

    pub fn insert(&mut self, camera: EntityId, name: CameraRef) {
        self.0.entry(name).or_default().push(camera);
    }

    pub fn remove(&mut self, camera: EntityId, name: CameraRef) {
        let Some(cameras) = self.0.get_mut(&name) else { return };
        cameras.retain(|other| *other != camera);
        if cameras.is_empty() {
            self.0.swap_remove(&name);
        }
    }

    /// Puts its cameras in this order, if it lists each of them once.
    pub fn reorder(&mut self, order: impl Iterator<Item = (EntityId, CameraRef)> + Clone) {
        if !order.clone().eq(self.entries()) {
            let mut table = Self::default();
            for (camera, name) in order {
                if self.named(name).contains(&camera) && !table.named(name).contains(&camera) {
                    table.insert(camera, name);
                }
            }
            if table.cameras().count() == self.cameras().count() {
                *self = table;
            }
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (EntityId, CameraRef)> {
        self.0.iter().flat_map(|(name, cameras)| cameras.iter().map(|camera| (*camera, *name)))
    }
}

/// The last winner, and the cameras that have changed since the whole table was ranked.
#[derive(Default)]
pub struct Shortlist {
    /// Empty while nothing is known of the table.
    cameras: Vec<EntityId>,
    /// The runner-up's rank at that time. No camera that is off the list ranks higher.
    bar: Option<Rank>,
}

impl Shortlist {
    /// Notes that a camera's rank may have changed.
    pub fn add(&mut self, camera: EntityId) {
        match self.cameras.len() {
            0 | MAX_SHORTLISTED => self.forget(),
            _ if self.cameras.contains(&camera) => {}
            _ => self.cameras.push(camera),
        }
    }

    /// Notes that any camera's may have.
    pub fn forget(&mut self) {
        self.cameras.clear();
    }

    /// The camera in `table` that ranks highest. One that cannot win has no rank.
    pub fn best(
        &mut self,
        table: &PriorityTable,
        rank: impl Fn(EntityId) -> Option<Rank>,
    ) -> Option<EntityId> {
        let mut best = (self.bar, None);
        self.cameras.retain(|&camera| {
            let rank = rank(camera);
            best = if rank > best.0 { (rank, Some(camera)) } else { best };
            rank > self.bar
        });
        best.1.or_else(|| self.rank_all(table, rank))
    }

    fn rank_all(
        &mut self,
        table: &PriorityTable,
        rank: impl Fn(EntityId) -> Option<Rank>,
    ) -> Option<EntityId> {
        let (mut best, mut runner_up) = ((None, None), None);
        for camera in table.cameras() {
            let rank = rank(camera);
            runner_up = runner_up.max(rank.min(best.0));
            best = if rank > best.0 { (rank, Some(camera)) } else { best };
        }
        self.cameras.extend(best.1);
        self.bar = runner_up;
        best.1
    }
}
