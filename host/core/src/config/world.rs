//! The `[world]` tables.

use super::Use;
use crate::error::{At, check_numbers, ensure};
use crate::world::{self, OnTrack, Transform};
use crate::{Error, Result, json, names};
use camkit_api::abi::TrackSample;
use camkit_api::driver::{Knot, sample_track};
use glam::DVec3;
use indexmap::IndexMap;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

const MAX_TRACK_POINTS: usize = 100_000;
/// Points closer than this, in metres, are the same point.
const SAME_POINT: f64 = 1e-4;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldDef {
    pub tracks: IndexMap<String, TrackDef>,
    pub targets: IndexMap<String, TargetDef>,
    pub triggers: IndexMap<String, TriggerDef>,
    pub groups: IndexMap<String, GroupDef>,
    pub zones: IndexMap<String, ZoneDef>,
    pub colliders: IndexMap<String, ColliderDef>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackDef {
    pub points: Vec<[f64; 3]>,
    #[serde(default = "default_width", deserialize_with = "one_or_each")]
    pub width: Vec<f64>,
    #[serde(default = "default_bank", deserialize_with = "one_or_each")]
    pub bank: Vec<f64>,
    #[serde(default)]
    pub closed: bool,
    /// Worked out while reading, so that applying the config is quick.
    #[serde(skip)]
    pub samples: Vec<TrackSample>,
}

fn default_width() -> Vec<f64> {
    vec![8.0]
}

fn default_bank() -> Vec<f64> {
    vec![0.0]
}

fn one_or_each<'a, D: Deserializer<'a>>(reader: D) -> Result<Vec<f64>, D::Error> {
    let value = Value::deserialize(reader)?;
    if value.is_array() { json::read(&value) } else { json::read(&value).map(|one| vec![one]) }
        .map_err(de::Error::custom)
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TargetDef {
    pub position: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub track: Option<OnTrack>,
    pub mover: Option<Use>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TriggerDef {
    pub track: String,
    pub along: Option<[f64; 2]>,
    pub across: Option<[f64; 2]>,
    pub above: Option<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupDef {
    #[serde(default)]
    pub members: Vec<MemberDef>,
}

/// A target's part in a group.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MemberDef {
    /// The name of a target, or of another group.
    pub target: String,
    /// Its pull on the group's centre.
    pub weight: f64,
    /// Its size in metres.
    pub radius: f64,
}

impl MemberDef {
    /// A member of weight 1 and radius 0.5 m.
    pub fn new(target: &str) -> Self {
        Self { target: target.to_owned(), weight: 1.0, radius: 0.5 }
    }

    /// Gives it another weight.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Gives it another radius.
    pub fn radius(self, radius: f64) -> Self {
        Self { radius, ..self }
    }

    pub(crate) fn check_all(members: &[Self]) -> Result<()> {
        let mut seen = indexmap::IndexSet::new();
        members.iter().enumerate().try_for_each(|(index, Self { target, weight, radius })| {
            names::check(target)
                .and(ensure!(seen.insert(target), "`{target}` is in the group twice"))
                .and(check_numbers(&[*weight, *radius]))
                .and(ensure!(*weight >= 0.0 && *radius >= 0.0, "a weight or radius cannot be negative"))
                .at(index)
                .at("members")
        })
    }
}

impl<'a> Deserialize<'a> for MemberDef {
    fn deserialize<D: Deserializer<'a>>(reader: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Full {
            target: String,
            weight: Option<f64>,
            radius: Option<f64>,
        }
        let value = Value::deserialize(reader)?;
        if let Some(name) = value.as_str() {
            return Ok(Self::new(name));
        }
        let Full { target, weight, radius } = json::read(&value).map_err(de::Error::custom)?;
        let plain = Self::new(&target);
        Ok(Self { target, weight: weight.unwrap_or(plain.weight), radius: radius.unwrap_or(plain.radius) })
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZoneDef {
    #[serde(rename = "box")]
    cuboid: Option<BoxDef>,
    sphere: Option<SphereDef>,
    pub camera: String,
    pub amount: i32,
    pub targets: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColliderDef {
    #[serde(rename = "box")]
    cuboid: Option<BoxDef>,
    sphere: Option<SphereDef>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoxDef {
    center: [f64; 3],
    size: [f64; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct SphereDef {
    center: [f64; 3],
    radius: f64,
}

/// The shape of a zone or collider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Volume {
    Box { center: DVec3, size: DVec3 },
    Sphere { center: DVec3, radius: f64 },
}

impl Volume {
    fn of(cuboid: Option<BoxDef>, sphere: Option<SphereDef>) -> Result<Self> {
        match (cuboid, sphere) {
            (Some(BoxDef { center, size }), None) => {
                ensure!(size.iter().all(|side| *side > 0.0), "each side must be above 0")
                    .at("size")
                    .at("box")?;
                Ok(Self::Box { center: center.into(), size: size.into() })
            }
            (None, Some(SphereDef { center, radius })) => {
                ensure!(radius > 0.0, "it must be above 0").at("radius").at("sphere")?;
                Ok(Self::Sphere { center: center.into(), radius })
            }
            _ => Err(Error::new("give either a `box` or a `sphere`")),
        }
    }

    pub fn contains(&self, point: DVec3) -> bool {
        match *self {
            Self::Box { center, size } => (point - center).abs().cmple(size / 2.0).all(),
            Self::Sphere { center, radius } => point.distance_squared(center) <= radius * radius,
        }
    }
}

impl ZoneDef {
    pub fn volume(&self) -> Result<Volume> {
        Volume::of(self.cuboid, self.sphere)
    }

    fn check(&self) -> Result<()> {
        self.volume()?;
        names::check(&self.camera).at("camera")?;
        self.targets.iter().flatten().try_for_each(|target| names::check(target)).at("targets")
    }
}

impl ColliderDef {
    pub fn volume(&self) -> Result<Volume> {
        Volume::of(self.cuboid, self.sphere)
    }
}

impl TrackDef {
    /// How many points count. People often end a loop by repeating its first point.
    fn distinct_points(&self) -> usize {
        let repeats = matches!(self.points[..], [first, .., last] if self.closed && same_point(first, last));
        self.points.len() - usize::from(repeats)
    }

    fn check(&self) -> Result<()> {
        let (count, least) = (self.points.len(), if self.closed { 3 } else { 2 });
        ensure!(self.distinct_points() >= least, "this track needs at least {least} different points")
            .at("points")?;
        ensure!(count <= MAX_TRACK_POINTS, "a track is limited to {MAX_TRACK_POINTS} points").at("points")?;
        for (index, pair) in self.points.windows(2).enumerate() {
            ensure!(!same_point(pair[0], pair[1]), "this point repeats the one before it")
                .at(index + 1)
                .at("points")?;
        }
        for (key, values) in [("width", &self.width), ("bank", &self.bank)] {
            let given = values.len();
            ensure!(
                given == 1 || given == count,
                "give one number, or one for each of the {count} points, not {given}"
            )
            .at(key)?;
        }
        ensure!(self.width.iter().all(|width| *width > 0.0), "a width must be above 0").at("width")
    }

    pub(super) fn sample(&mut self) {
        let knot = |index: usize| Knot {
            position: self.points[index].into(),
            width: self.width[index % self.width.len()],
            bank: self.bank[index % self.bank.len()],
        };
        self.samples = sample_track(&(0..self.distinct_points()).map(knot).collect::<Vec<_>>(), self.closed);
    }
}

fn same_point(a: [f64; 3], b: [f64; 3]) -> bool {
    DVec3::from(a).distance(b.into()) < SAME_POINT
}

fn check_each<T>(table: &IndexMap<String, T>, check: impl Fn(&str, &T) -> Result<()>) -> Result<()> {
    table.iter().try_for_each(|(name, def)| names::check(name).and_then(|()| check(name, def)).at(name))
}

impl WorldDef {
    pub(super) fn check(&self) -> Result<()> {
        check_each(&self.tracks, |_, track| track.check()).at("tracks")?;
        check_each(&self.targets, |_, target| self.check_target(target)).at("targets")?;
        check_each(&self.triggers, |_, trigger| self.check_trigger(trigger)).at("triggers")?;
        check_each(&self.zones, |_, zone| zone.check()).at("zones")?;
        check_each(&self.colliders, |_, collider| collider.volume().map(drop)).at("colliders")?;
        check_each(&self.groups, |name, group| {
            ensure!(!self.targets.contains_key(name), "there is also a target called `{name}`")?;
            MemberDef::check_all(&group.members)
        })
        .and_then(|()| {
            world::nesting(self.groups.iter().map(|(name, group)| (name, &group.members))).map(drop)
        })
        .at("groups")
    }

    pub(crate) fn check_track(&self, name: &str) -> Result<()> {
        if self.tracks.contains_key(name) {
            Ok(())
        } else {
            Err(Error::unknown("track", name, self.tracks.keys()))
        }
    }

    fn check_target(&self, target: &TargetDef) -> Result<()> {
        Transform { position: target.position, rotation: target.rotation, track: None }.check()?;
        let Some(track) = &target.track else { return Ok(()) };
        let placed_twice = target.position.is_some() || target.rotation.is_some();
        ensure!(!placed_twice, "a track position places the target, so leave out `position` and `rotation`")
            .at("track")?;
        self.check_track(&track.name).at("name").at("track")
    }

    fn check_trigger(&self, trigger: &TriggerDef) -> Result<()> {
        self.check_track(&trigger.track).at("track")?;
        for (key, range) in [("along", trigger.along), ("across", trigger.across), ("above", trigger.above)] {
            let [low, high] = range.unwrap_or_default();
            ensure!(low <= high, "the range runs backward: put the smaller number first").at(key)?;
        }
        Ok(())
    }
}
