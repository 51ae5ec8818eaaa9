//! `[world.groups]`.

use crate::base::{At, Result, check_count, check_numbers, ensure, names};
use crate::config::schema::{is, name, or};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, de};

const MAX_MEMBERS: usize = 65_536;
pub const MAX_NESTING: usize = 16;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupDef {
    /// Who is in it.
    #[serde(default)]
    #[schemars(length(max = MAX_MEMBERS), extend("uniqueItems" = true))]
    pub members: Vec<MemberDef>,
}

/// A target's part in a group.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
#[schemars(deny_unknown_fields, extend("required" = ["target"]), transform = or(name()))]
pub struct MemberDef {
    /// The name of a target, or of another group.
    #[schemars(transform = is(name()))]
    pub target: String,
    /// Its pull on the group's centre.
    #[schemars(range(min = 0))]
    pub weight: f64,
    /// Its size in metres.
    #[schemars(range(min = 0))]
    pub radius: f64,
}

impl MemberDef {
    /// A member of weight 1 and radius 0.5 m.
    pub fn new(target: &str) -> Self {
        Self::given(target, None, None)
    }

    pub(crate) fn given(target: &str, weight: Option<f64>, radius: Option<f64>) -> Self {
        Self { target: target.to_owned(), weight: weight.unwrap_or(1.0), radius: radius.unwrap_or(0.5) }
    }

    /// Gives it another weight.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Gives it another radius.
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        names::check(&self.target)?;
        check_numbers(&[self.weight, self.radius])?;
        ensure!(self.weight >= 0.0 && self.radius >= 0.0, OutOfRange, "a weight or radius cannot be negative")
    }

    pub(crate) fn check_all(members: &[Self]) -> Result<()> {
        check_member_count(members.len())?;
        let mut seen = indexmap::IndexSet::new();
        members.iter().enumerate().try_for_each(|(index, member @ Self { target, .. })| {
            let is_new = ensure!(seen.insert(target), "`{target}` is in the group twice");
            member.check().and(is_new).at(index).at("members")
        })
    }
}

pub fn check_member_count(count: usize) -> Result<()> {
    check_count(count, MAX_MEMBERS, "a group", "members").at("members")
}

/// Refuses a group with too many levels of groups inside it.
pub fn check_nesting(depth: usize) -> Result<()> {
    ensure!(depth <= MAX_NESTING, "groups hold each other, or nest more than {MAX_NESTING} deep")
}

/// How many levels of groups lie inside each group.
pub fn nesting<'a>(groups: impl Iterator<Item = (&'a String, &'a Vec<MemberDef>)>) -> Result<Vec<usize>> {
    let groups: IndexMap<_, _> = groups.collect();
    let mut depths = vec![0; groups.len()];
    loop {
        let mut settled = true;
        for (index, (name, members)) in groups.iter().enumerate() {
            let inner = members.iter().filter_map(|member| groups.get_index_of(&member.target));
            let depth = inner.map(|inner| depths[inner] + 1).max().unwrap_or(0);
            check_nesting(depth).at(*name)?;
            settled &= std::mem::replace(&mut depths[index], depth) == depth;
        }
        if settled {
            return Ok(depths);
        }
    }
}

impl<'a> Deserialize<'a> for MemberDef {
    fn deserialize<D: Deserializer<'a>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(NameOrTable)
    }
}

struct NameOrTable;

impl<'a> de::Visitor<'a> for NameOrTable {
    type Value = MemberDef;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a target's name, or a table with `target`, `weight` and `radius`")
    }

    fn visit_str<E>(self, name: &str) -> Result<MemberDef, E> {
        Ok(MemberDef::new(name))
    }

    fn visit_map<A: de::MapAccess<'a>>(self, table: A) -> Result<MemberDef, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Full {
            target: String,
            weight: Option<f64>,
            radius: Option<f64>,
        }
        let Full { target, weight, radius } = Full::deserialize(MapAccessDeserializer::new(table))?;
        Ok(MemberDef::given(&target, weight, radius))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn depths(groups: [(&str, &str); 3]) -> Result<Vec<usize>> {
        let groups = groups.map(|(name, member)| (name.to_owned(), vec![MemberDef::new(member)]));
        nesting(groups.iter().map(|(name, members)| (name, members)))
    }

    #[test]
    fn groups_nest_in_any_order_but_not_in_a_cycle() {
        assert_eq!(depths([("a", "c"), ("b", "hero"), ("c", "b")]).unwrap(), [2, 0, 1]);
        let refusal = depths([("a", "c"), ("b", "a"), ("c", "b")]).unwrap_err();
        assert!(refusal.to_string().contains("hold each other"));
    }
}
