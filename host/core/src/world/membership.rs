//! Who is in which group, and how deep groups nest. A change costs only as much as it changes.

use crate::base::Result;
use crate::config::{MAX_NESTING, check_nesting};
use camkit_api::{Member, TargetRef};
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;
use std::collections::{BTreeMap, VecDeque};

/// An edit can close a cycle with a group that a call made. Those groups have this depth, and lag by a step.
const TOO_DEEP: usize = MAX_NESTING + 1;

#[derive(Default)]
pub struct Membership {
    groups: IndexMap<TargetRef, Group, foldhash::fast::FixedState>,
    /// By a member's slot and its group's: its key in that group.
    keys: BTreeMap<(u32, u32), u64>,
    next_key: u64,
}

#[derive(Default)]
struct Group {
    /// In the order in which they joined.
    members: BTreeMap<u64, Member>,
    /// How many levels of groups lie inside it, once its holders have counted it.
    depth: Option<usize>,
    /// How many of its members are groups of each depth.
    inner: [u32; TOO_DEEP + 1],
}

impl Group {
    /// Notes that a member's depth has changed. One that is no group, or no member, has none.
    fn recount(&mut self, was: Option<usize>, now: Option<usize>) {
        was.into_iter().for_each(|depth| self.inner[depth] -= 1);
        now.into_iter().for_each(|depth| self.inner[depth] += 1);
    }
}

impl Membership {
    pub fn is_group(&self, id: TargetRef) -> bool {
        self.groups.contains_key(&id)
    }

    /// Whether it is a group that is not [too deep](TOO_DEEP), so that a walk down through it comes to an end.
    pub fn is_sound_group(&self, id: TargetRef) -> bool {
        self.depth(id).is_some_and(|depth| depth < TOO_DEEP)
    }

    /// How many members the groups have between them.
    pub fn member_count(&self) -> usize {
        self.keys.len()
    }

    pub fn groups(&self) -> impl Iterator<Item = TargetRef> {
        self.groups.keys().copied()
    }

    pub fn members(&self, group: TargetRef) -> impl ExactSizeIterator<Item = &Member> + Clone {
        self.groups[&group].members.values()
    }

    pub fn member(&self, group: TargetRef, target: TargetRef) -> Option<&Member> {
        self.groups[&group].members.get(self.keys.get(&(target.0, group.0))?)
    }

    /// The groups that a target is in.
    pub fn holders(&self, member: TargetRef) -> impl Iterator<Item = TargetRef> {
        self.keys.range((member.0, 0)..=(member.0, u32::MAX)).map(|((_, group), _)| TargetRef(*group))
    }

    /// Every group, after any that it holds.
    pub fn innermost_first(&self) -> Vec<TargetRef> {
        let mut groups = Vec::from_iter(self.groups());
        groups.sort_by_cached_key(|id| self.depth(*id));
        groups
    }

    fn depth(&self, id: TargetRef) -> Option<usize> {
        self.groups.get(&id)?.depth
    }

    /// Checks that a group, which need have no slot yet, could hold these.
    pub fn check(&self, group: Option<TargetRef>, members: &HashSet<TargetRef>) -> Result<()> {
        let depth = members.iter().filter_map(|id| self.depth(*id)).max().map_or(0, |inner| inner + 1);
        check_nesting(depth)?;
        let mut deepened = HashMap::default();
        let mut queue = VecDeque::from_iter(group.map(|group| (group, depth)));
        while let Some((id, depth)) = queue.pop_front() {
            check_nesting(if members.contains(&id) { TOO_DEEP } else { depth })?;
            if Some(depth) > deepened.get(&id).copied().or(self.depth(id)) {
                deepened.insert(id, depth);
                queue.extend(self.holders(id).map(|holder| (holder, depth + 1)));
            }
        }
        Ok(())
    }

    /// Makes a group, or replaces its members.
    pub fn define(&mut self, group: TargetRef, members: impl Iterator<Item = Member>) {
        self.empty(group);
        members.for_each(|member| self.link(group, member));
        self.settle_depths([group].into());
    }

    /// Forgets a group. It stays a member of any that hold it.
    pub fn dissolve(&mut self, group: TargetRef) {
        self.empty(group);
        let mut unsettled = VecDeque::new();
        self.set_depth(group, None, &mut unsettled);
        self.groups.swap_remove(&group);
        self.settle_depths(unsettled);
    }

    /// Adds a member, or replaces its weight and radius.
    pub fn add(&mut self, group: TargetRef, member: Member) {
        self.link(group, member);
        self.settle_depths([group].into());
    }

    pub fn remove(&mut self, group: TargetRef, member: TargetRef) {
        let Some(key) = self.keys.remove(&(member.0, group.0)) else { return };
        let depth = self.depth(member);
        self.groups[&group].members.remove(&key);
        self.groups[&group].recount(depth, None);
        self.settle_depths([group].into());
    }

    fn empty(&mut self, group: TargetRef) {
        let held = self.groups.entry(group).or_default();
        held.inner = Default::default();
        for member in std::mem::take(&mut held.members).into_values() {
            self.keys.remove(&(member.target.0, group.0));
        }
    }

    fn link(&mut self, group: TargetRef, member: Member) {
        self.next_key += 1;
        let key = *self.keys.entry((member.target.0, group.0)).or_insert(self.next_key);
        let (depth, group) = (self.depth(member.target), &mut self.groups[&group]);
        if group.members.insert(key, member).is_none() {
            group.recount(None, depth);
        }
    }

    /// Works out the depth of these groups again, and then of any that hold one whose depth changed.
    fn settle_depths(&mut self, mut unsettled: VecDeque<TargetRef>) {
        while let Some(id) = unsettled.pop_front() {
            let deepest = self.groups[&id].inner.iter().rposition(|count| *count > 0);
            self.set_depth(id, Some(deepest.map_or(0, |inner| TOO_DEEP.min(inner + 1))), &mut unsettled);
        }
    }

    fn set_depth(&mut self, id: TargetRef, depth: Option<usize>, unsettled: &mut VecDeque<TargetRef>) {
        let was = std::mem::replace(&mut self.groups[&id].depth, depth);
        if was != depth {
            let first = unsettled.len();
            unsettled.extend(self.holders(id));
            unsettled.range(first..).for_each(|holder| self.groups[holder].recount(was, depth));
        }
    }
}
