//! Groups of targets.

use crate::handles::{Handle, with_game};
use crate::pointers::{In, Text, growing};
use crate::status::{Result, Status};

/// One of a group's members.
#[repr(C)]
pub struct Member {
    /// Its `sizeof`, in every item of an array.
    pub size: u32,
    /// The name of a target, or of another group.
    pub target: Text,
    /// Its pull on the group's centre. A config's default is 1.
    pub weight: f64,
    /// Its size. A config's default is half a metre.
    pub radius: f64,
}
growing!(Member.radius: f64);

impl Member {
    fn read(&self) -> Result<camkit::Member> {
        Ok(camkit::Member::new(self.target.required("target")?).weight(self.weight).radius(self.radius))
    }
}

/// Creates a group, or replaces its members with an array of `count`. `members` may be null if `count` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_group(host: Handle, name: Text, members: In<Member>, count: u32) -> Status {
    with_game(host, |game| {
        let mut read = Vec::new();
        members
            .for_each("members", count as usize, |member| member.read().map(|member| read.push(member)))?;
        Ok(game.host.set_group(name.required("name")?, read)?)
    })
}

/// Adds a member to a group, or replaces its weight and radius.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_add_group_member(host: Handle, group: Text, member: In<Member>) -> Status {
    with_game(host, |game| {
        Ok(game.host.add_group_member(group.required("group")?, member.required("member")?.read()?)?)
    })
}

/// Takes a member out of a group.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_remove_group_member(host: Handle, group: Text, target: Text) -> Status {
    with_game(host, |game| {
        Ok(game.host.remove_group_member(group.required("group")?, target.required("target")?)?)
    })
}
