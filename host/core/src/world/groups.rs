//! Groups: targets that stand at the weighted centre of others.

use super::membership::Membership;
use super::targets::{Jump, Targets};
use camkit_api::abi::{Span, TARGET_PRESENT};
use camkit_api::{Member, Target, TargetRef};
use foldhash::HashMap;
use glam::DVec3;

/// A call changes only the membership. The groups are laid out afresh when they next update, once for all such calls.
#[derive(Default)]
pub struct Groups {
    membership: Membership,
    is_outdated: bool,
    /// Each group and its members, after any group that it holds.
    order: Vec<(TargetRef, Span)>,
    members: Vec<Member>,
}

/// The groups that [`Groups::foresee`] has placed. It holds until anything changes.
#[derive(Default)]
pub struct Foreseen(HashMap<TargetRef, Target>);

impl Groups {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn membership(&self) -> &Membership {
        &self.membership
    }

    pub fn edit(&mut self) -> &mut Membership {
        self.is_outdated = true;
        &mut self.membership
    }

    /// Whether the membership has changed since the last update.
    #[inline]
    pub fn is_outdated(&self) -> bool {
        self.is_outdated
    }

    /// Tells the groups that hold a target that it has come or gone.
    pub fn note_change(&self, member: TargetRef, targets: &mut Targets) {
        self.membership.holders(member).for_each(|group| targets.note_jump(group, Jump::Shift));
    }

    /// Whether an update would have nothing to do.
    #[inline]
    pub fn is_idle(&self) -> bool {
        !self.is_outdated && self.order.is_empty()
    }

    /// Puts each group at its members' centre.
    #[inline(never)]
    pub fn update(&mut self, targets: &mut Targets) {
        if self.is_outdated {
            self.lay_out();
        }
        for &(id, span) in &self.order {
            let members = span.of(&self.members);
            for member in members.iter().filter(|member| member.weight > 0.0) {
                match targets.jump(member.target) {
                    Some(Jump::Warp(_)) => targets.note_jump(id, Jump::Warp(0.0)),
                    Some(Jump::Shift) => targets.note_jump(id, Jump::Shift),
                    None => {}
                }
            }
            let group = Target { members: span, ..targets.data[id.0 as usize] };
            targets.data[id.0 as usize] = centered(group, members.iter(), |member| targets.get(member));
        }
    }

    #[cold]
    fn lay_out(&mut self) {
        self.is_outdated = false;
        self.order.clear();
        self.members.clear();
        for id in self.membership.innermost_first() {
            let first = self.members.len() as u32;
            self.members.extend(self.membership.members(id));
            self.order.push((id, Span { first, count: self.members.len() as u32 - first }));
        }
    }

    /// Each group's slot and its members.
    pub(super) fn save(&self) -> Vec<(u32, Vec<Member>)> {
        self.membership.groups().map(|id| (id.0, self.membership.members(id).copied().collect())).collect()
    }

    /// The groups stay where they are until the next update.
    pub(super) fn restore(
        &mut self,
        saved: Vec<(u32, Vec<Member>)>,
        is_outdated: bool,
        targets: &mut Targets,
    ) {
        self.membership = Membership::default();
        saved
            .into_iter()
            .for_each(|(id, members)| self.membership.define(TargetRef(id), members.into_iter()));
        self.lay_out();
        self.order.iter().for_each(|(id, span)| targets.data[id.0 as usize].members = *span);
        self.is_outdated = is_outdated;
    }

    /// A target or a group, with any change of membership that no update has yet followed.
    pub fn foresee(&self, id: TargetRef, targets: &Targets, foreseen: &mut Foreseen) -> Target {
        if !(self.is_outdated && self.membership.is_sound_group(id)) {
            return targets.data[id.0 as usize];
        } else if let Some(known) = foreseen.0.get(&id) {
            return *known;
        }
        for member in self.membership.members(id) {
            self.foresee(member.target, targets, foreseen);
        }
        let find =
            |member| foreseen.0.get(&member).or(targets.get(member)).filter(|found| found.is_present());
        let target = centered(targets.data[id.0 as usize], self.membership.members(id), find);
        foreseen.0.insert(id, target);
        target
    }
}

/// A group at its members' centre. One with nobody in it is absent, so its cameras hold.
#[inline]
fn centered<'a>(
    group: Target,
    members: impl Iterator<Item = &'a Member> + Clone,
    find: impl Fn(TargetRef) -> Option<&'a Target>,
) -> Target {
    let members = members.filter(|member| member.weight > 0.0);
    let present = members.filter_map(|member| Some((member, find(member.target)?)));
    let total: f64 = present.clone().map(|(member, _)| member.weight).sum();
    let (position, velocity) = present.clone().fold((DVec3::ZERO, DVec3::ZERO), |sum, (member, target)| {
        let share = member.weight / total;
        (sum.0 + target.position * share, sum.1 + target.velocity * share)
    });
    let heaviest = present.clone().map(|(member, _)| member.weight).fold(0.0, f64::max);
    let reach = present.map(|(member, target)| {
        (target.position.distance(position) + member.radius.max(target.radius)) * member.presence(heaviest)
    });
    let flags = if total > 0.0 { TARGET_PRESENT } else { 0 };
    Target { position, velocity, radius: reach.fold(0.0, f64::max), flags, ..group }
}
