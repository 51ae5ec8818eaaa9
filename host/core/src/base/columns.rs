//! Named numbers that travel with a pose.

use super::checks::NUMBER_LIMIT;
use camkit_api::abi::Label;
use glam::FloatExt;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The most that a camera and its stages may set.
pub const MAX_COLUMNS: usize = 64;

/// Numbers by name, such as the strength of a vignette, that cameras and stages have set on a pose.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Columns(Vec<(Label, f64)>);

impl Columns {
    /// The number of that name, if any camera in the view has set it.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.find(&Label::named(name)?)
    }

    /// Each name and its number.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, value)| (name.as_str(), *value))
    }

    fn find(&self, name: &Label) -> Option<f64> {
        self.0.iter().find(|(held, _)| held == name).map(|(_, value)| *value)
    }

    /// The error is the cause of a fault.
    pub(crate) fn set(&mut self, name: &str, value: f64) -> Result<(), &'static str> {
        let name = Label::named(name).filter(|_| !name.is_empty());
        let name = name.ok_or("it set a column whose name is empty, or longer than 63 bytes")?;
        match self.0.iter().position(|(held, _)| *held == name) {
            _ if !value.abs().le(&NUMBER_LIMIT) => {
                return Err("it set a column that is not finite, or is beyond ±1e12");
            }
            Some(place) => self.0[place].1 = value,
            None if self.0.len() < MAX_COLUMNS => self.0.push((name, value)),
            None => return Err("it set more than 64 columns on a pose"),
        }
        Ok(())
    }

    /// Like `clone_from`, and keeps its memory.
    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        if !(self.0.is_empty() && other.0.is_empty()) {
            self.0.clone_from(&other.0);
        }
    }

    /// Takes on all of another's, as far as there is room.
    pub(crate) fn add_all(&mut self, other: &Self) {
        other.iter().for_each(|(name, value)| _ = self.set(name, value));
    }

    pub(crate) fn remove(&mut self, name: &str) -> Option<f64> {
        self.0.iter().position(|(held, _)| held.as_str() == name).map(|place| self.0.remove(place).1)
    }

    /// Replaces the number of the one that was set first, second and so on.
    #[inline]
    pub(crate) fn set_nth(&mut self, place: usize, value: f64) {
        self.0[place].1 = value;
    }

    /// Becomes the blend of two others. A column that one lacks counts as 0 there.
    pub(crate) fn blend(&mut self, from: &Self, to: &Self, weight: f64) {
        let arriving = to.0.iter().filter(|(name, _)| from.find(name).is_none());
        let value = |name| from.find(name).unwrap_or(0.0).lerp(to.find(name).unwrap_or(0.0), weight);
        self.0.clear();
        self.0.extend(from.0.iter().chain(arriving).map(|(name, _)| (*name, value(name))));
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }
}

/// How a snapshot holds them.
pub(crate) mod saved {
    use super::{Columns, Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(columns: &Columns, writer: S) -> Result<S::Ok, S::Error> {
        columns.0.serialize(writer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(reader: D) -> Result<Columns, D::Error> {
        Vec::deserialize(reader).map(Columns)
    }
}

impl Serialize for Columns {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        writer.collect_map(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_that_one_side_lacks_blends_as_zero() {
        let [mut from, mut to, mut mixed] = [(); 3].map(|()| Columns::default());
        from.set("vignette", 0.6)
            .and(from.set("fog", 1.0))
            .and(to.set("fog", 5.0))
            .and(to.set("rain", 2.0))
            .unwrap();
        mixed.blend(&from, &to, 0.25);
        assert!((mixed.get("vignette").unwrap() - 0.45).abs() < 1e-12);
        assert_eq!((mixed.get("fog"), mixed.get("rain"), mixed.get("snow")), (Some(2.0), Some(0.5), None));
    }

    #[test]
    fn a_bad_name_or_number_or_one_too_many_is_refused() {
        let mut columns = Columns::default();
        for (name, value) in [("", 0.0), (&"x".repeat(64), 0.0), ("a", f64::NAN), ("a", 1e13)] {
            assert!(columns.set(name, value).is_err(), "{name} {value}");
        }
        (0..64).for_each(|index| columns.set(&format!("c{index}"), 0.0).unwrap());
        assert!(columns.set("c0", 1.0).is_ok() && columns.set("more", 1.0).is_err());
    }
}
