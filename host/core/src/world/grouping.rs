//! The calls on groups, which name them and their members.

use super::state::World;
use super::targets::{Jump, Targets};
use crate::base::{At, Error, Result, ensure};
use crate::config::{MemberDef, check_member_count, check_nesting, memory};
use camkit_api::{Member, TargetRef};

impl World {
    /// The group of that name, if there is one.
    pub(super) fn group(&self, name: &str) -> Option<TargetRef> {
        self.targets.lookup(name).filter(|id| self.groups.membership().is_group(*id))
    }

    pub fn member_count(&self) -> usize {
        self.groups.membership().member_count()
    }

    fn find_group(&self, name: &str) -> Result<TargetRef> {
        let groups = self.groups.membership().groups().map(|id| self.targets.name(id));
        let refuse = || Error::not_in_table("group", name, groups, |name| self.group(name).is_some());
        self.group(name).ok_or_else(refuse)
    }

    pub(super) fn members_of(&self, group: &str) -> Option<Vec<MemberDef>> {
        let def = |member: &Member| {
            MemberDef::new(self.targets.name(member.target)).weight(member.weight).radius(member.radius)
        };
        Some(self.groups.membership().members(self.group(group)?).map(def).collect())
    }

    /// A member, if its name has a slot.
    fn find_member(&self, def: &MemberDef) -> Option<Member> {
        Some(Member { target: self.targets.lookup(&def.target)?, weight: def.weight, radius: def.radius })
    }

    pub fn set_group(&mut self, name: &str, members: &[MemberDef]) -> Result<()> {
        let held = self.group(name).map(|group| self.groups.membership().members(group));
        if held.is_some_and(|held| {
            held.map(|member| Some(*member)).eq(members.iter().map(|def| self.find_member(def)))
        }) {
            return Ok(());
        }
        match self.targets.existing(name) {
            Some(_) => ensure!(
                self.group(name).is_some(),
                AlreadyExists,
                "`{name}` is a single target, not a group"
            )?,
            None => self.check_newcomer(name)?,
        }
        MemberDef::check_all(members)?;
        self.check_nesting(name, members)?;
        self.make_room(memory::for_names(members.iter().map(|member| &*member.target).chain([name])))?;
        self.create_group(name);
        self.define_group(name, members);
        Ok(())
    }

    pub fn add_group_member(&mut self, name: &str, member: &MemberDef) -> Result<()> {
        let (group, membership) = (self.find_group(name)?, self.groups.membership());
        member.check()?;
        let held = self.targets.lookup(&member.target).and_then(|id| membership.member(group, id)).copied();
        if held.is_none() {
            check_member_count(membership.members(group).len() + 1)?;
            self.check_nesting(name, std::slice::from_ref(member))?;
            self.make_room(memory::for_names([&*member.target]))?;
        } else if held == self.find_member(member) {
            return Ok(());
        }
        self.groups.edit().add(group, bind(member, &mut self.targets));
        self.targets.note_jump(group, Jump::Shift);
        Ok(())
    }

    pub fn remove_group_member(&mut self, name: &str, target: &str) -> Result<()> {
        let group = self.find_group(name)?;
        let member =
            self.targets.lookup(target).filter(|id| self.groups.membership().member(group, *id).is_some());
        ensure!(member.is_some(), NotFound, "`{target}` is not in the group `{name}`")?;
        member.into_iter().for_each(|member| self.groups.edit().remove(group, member));
        self.targets.note_jump(group, Jump::Shift);
        Ok(())
    }

    fn check_nesting(&self, group: &str, members: &[MemberDef]) -> Result<()> {
        let holds_itself = members.iter().any(|member| member.target == group);
        let members = members.iter().filter_map(|member| self.targets.lookup(&member.target)).collect();
        check_nesting(if holds_itself { usize::MAX } else { 0 })
            .and_then(|()| self.groups.membership().check(self.targets.lookup(group), &members))
            .at(group)
    }

    /// Makes the target that stands for a group, unless it exists. [`define_group`](Self::define_group) must follow.
    pub(super) fn create_group(&mut self, name: &str) {
        let id = self.targets.existing(name).unwrap_or_else(|| self.targets.create(name, false));
        self.targets.note_jump(id, Jump::Shift);
    }

    pub(super) fn define_group(&mut self, name: &str, members: &[MemberDef]) {
        let id = self.targets.refer(name);
        self.groups.edit().define(id, members.iter().map(|member| bind(member, &mut self.targets)));
    }
}

fn bind(def: &MemberDef, targets: &mut Targets) -> Member {
    Member { target: targets.refer(&def.target), weight: def.weight, radius: def.radius }
}
