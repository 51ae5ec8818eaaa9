//! How much memory it takes to play. Each figure is in bytes, and somewhat above what was measured.

use super::counts::CameraCounts;
use super::world::WorldDef;
use foldhash::{HashMap, HashSet};

/// For a camera, a stage, and a byte of their props.
const PER_COUNT: [usize; 3] = [1200, 500, 20];
const PER_CHANNEL: usize = 4000;
/// For a core, or an entry in a table of the world.
const PER_ENTRY: usize = 1500;
/// For a name in the world's tables, whether or not anything bears it.
pub const PER_SLOT: usize = 800;
/// For each time that a group, a zone, a tug or an influence lists a name.
const PER_MENTION: usize = 160;
/// For each trigger that a rider is in.
const PER_OVERLAP: usize = 8;

/// What some cameras take with every channel playing.
pub fn for_cameras(counts: CameraCounts, channels: u32) -> usize {
    counts.totals(channels).into_iter().zip(PER_COUNT).map(|(count, bytes)| count as usize * bytes).sum()
}

/// What it takes to refer to these names, if they are new.
pub fn for_names<'a>(names: impl IntoIterator<Item = &'a str>) -> usize {
    names.into_iter().map(|name| PER_SLOT + PER_MENTION + 2 * name.len()).sum()
}

/// What it takes to play a config.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MemoryNeeds {
    rigs: usize,
    world: usize,
}

impl MemoryNeeds {
    pub(super) fn new(cameras: CameraCounts, channels: u32, cores: usize, world: &WorldDef) -> Self {
        let rigs = for_cameras(cameras, channels) + channels as usize * PER_CHANNEL + cores * PER_ENTRY;
        Self { rigs, world: world.memory() }
    }

    /// What it takes on top of a running config. The memory of that one's cameras is used again.
    pub(crate) fn beyond(self, running: Self) -> usize {
        self.rigs.saturating_sub(running.rigs) + self.world
    }
}

impl WorldDef {
    fn memory(&self) -> usize {
        let Self { targets, triggers, groups, zones, tugs, colliders, .. } = self;
        let entries =
            targets.len() + triggers.len() + groups.len() + zones.len() + tugs.len() + colliders.len();
        let (mentions, names) = (self.listed_names().count(), HashSet::from_iter(self.listed_names()).len());
        entries * PER_ENTRY + mentions * PER_MENTION + names * PER_SLOT + self.most_overlaps() * PER_OVERLAP
    }

    /// The names that its groups, zones and tugs list.
    fn listed_names(&self) -> impl Iterator<Item = &String> {
        let members = self.groups.values().flat_map(|group| &group.members).map(|member| &member.target);
        let targets = self.zones.values().flat_map(|zone| &zone.targets).flatten();
        members.chain(targets).chain(self.tugs.values().flat_map(|tug| &tug.tags))
    }

    /// How many triggers its riders would be in between them, each at the busiest point along its track.
    fn most_overlaps(&self) -> usize {
        let ends = self.triggers.values().flat_map(|trigger| {
            let [from, to] = trigger.along.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
            [(&trigger.track, from, 1), (&trigger.track, to, -1)]
        });
        let mut ends = Vec::from_iter(ends);
        ends.sort_unstable_by(|a, b| a.0.cmp(b.0).then(a.1.total_cmp(&b.1)).then(b.2.cmp(&a.2)));
        let (mut busiest, mut depth) = (HashMap::<_, isize>::default(), 0);
        for (track, _, change) in ends {
            depth += change;
            busiest.entry(track).and_modify(|most| *most = depth.max(*most)).or_insert(depth);
        }
        let riders = self.targets.values().filter_map(|target| target.track.as_ref());
        riders.filter_map(|place| busiest.get(&place.name)).map(|most| most.unsigned_abs()).sum()
    }
}
