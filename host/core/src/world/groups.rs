//! Groups: targets that stand at the weighted centre of others.

use super::targets::{Jump, Targets};
use crate::base::Result;
use crate::config::{MemberDef, nesting};
use camkit_api::abi::{Span, TARGET_PRESENT};
use camkit_api::{Member, TargetRef};
use glam::DVec3;
use indexmap::IndexMap;
use std::collections::HashMap;

#[derive(Default)]
pub struct Groups {
    defs: IndexMap<String, Vec<MemberDef>>,
    /// Each group and its members, after any group that it holds.
    order: Vec<(TargetRef, Span)>,
    members: Vec<Member>,
    /// The groups that each target is in.
    holders: HashMap<TargetRef, Vec<TargetRef>>,
}

impl Groups {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn has(&self, name: &str) -> bool {
        self.defs.contains_key(name)
    }

    pub fn members_of(&self, name: &str) -> Option<&Vec<MemberDef>> {
        self.defs.get(name)
    }

    /// Checks that a group could have those members.
    pub fn check(&self, name: &String, members: &Vec<MemberDef>) -> Result<()> {
        MemberDef::check_all(members)?;
        nesting(self.defs.iter().chain([(name, members)])).map(drop)
    }

    /// Gives a group its members, or with `None` forgets it. [`arrange`](Self::arrange) must follow.
    pub fn define(&mut self, name: &str, members: Option<Vec<MemberDef>>) {
        match members {
            Some(members) => self.defs.insert(name.to_owned(), members),
            None => self.defs.swap_remove(name),
        };
    }

    pub fn arrange(&mut self, targets: &mut Targets) {
        // An edit can close a cycle with a group that a call made. Those groups then lag by a step.
        let depths = nesting(self.defs.iter()).unwrap_or_else(|_| vec![0; self.defs.len()]);
        let mut groups: Vec<_> = depths.into_iter().zip(&self.defs).collect();
        groups.sort_by_key(|(depth, _)| *depth);
        self.order.clear();
        self.members.clear();
        for (_, (name, members)) in groups {
            self.order.push((
                targets.refer(name),
                Span { first: self.members.len() as u32, count: members.len() as u32 },
            ));
            let member = |def: &MemberDef| Member {
                target: targets.refer(&def.target),
                weight: def.weight,
                radius: def.radius,
            };
            self.members.extend(members.iter().map(member));
        }
        self.holders.clear();
        for (group, span) in &self.order {
            for member in span.of(&self.members) {
                self.holders.entry(member.target).or_default().push(*group);
            }
        }
        self.update(targets);
    }

    /// Tells the groups that hold a target that it has come or gone.
    pub fn note_change(&self, member: TargetRef, targets: &mut Targets) {
        for group in self.holders.get(&member).into_iter().flatten() {
            targets.note_jump(*group, Jump::Shift);
        }
    }

    /// Puts each group at its members' centre. One with nobody in it is absent, so its cameras hold.
    #[inline]
    pub fn update(&self, targets: &mut Targets) {
        for &(id, span) in &self.order {
            let members = span.of(&self.members).iter().filter(|member| member.weight > 0.0);
            let present = members.clone().filter_map(|member| Some((member, targets.get(member.target)?)));
            let total: f64 = present.clone().map(|(member, _)| member.weight).sum();
            let (center, velocity) =
                present.clone().fold((DVec3::ZERO, DVec3::ZERO), |sum, (member, target)| {
                    let share = member.weight / total;
                    (sum.0 + target.position * share, sum.1 + target.velocity * share)
                });
            let heaviest = present.clone().map(|(member, _)| member.weight).fold(0.0, f64::max);
            let reach = present.map(|(member, target)| {
                (target.position.distance(center) + member.radius.max(target.radius))
                    * member.presence(heaviest)
            });
            let radius = reach.fold(0.0, f64::max);

            for member in members {
                match targets.jump(member.target) {
                    Some(Jump::Warp(_)) => targets.note_jump(id, Jump::Warp(0.0)),
                    Some(Jump::Shift) => targets.note_jump(id, Jump::Shift),
                    None => {}
                }
            }
            let group = &mut targets.data[id.0 as usize];
            (group.position, group.velocity, group.radius, group.members) = (center, velocity, radius, span);
            group.flags = if total > 0.0 { TARGET_PRESENT } else { 0 };
        }
    }
}
