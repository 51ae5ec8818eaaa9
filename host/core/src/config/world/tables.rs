//! `[world]` itself, with its targets and triggers.

use super::collider::ColliderDef;
use super::group::{GroupDef, MemberDef, nesting};
use super::track::{OnTrack, TrackDef};
use super::tug::TugDef;
use super::zone::ZoneDef;
use crate::base::{At, Error, Result, check_count, check_numbers, check_place, ensure, names};
use crate::config::camera::Use;
use crate::config::limits::MAX_ENTRIES;
use crate::config::schema::{is, name};
use crate::config::up::{as_rotation, read_rotation};
use camkit_api::abi::TrackSample;
use indexmap::IndexMap;
use schemars::{JsonSchema, Schema};
use serde::Deserialize;
use serde_json::Value;
use std::sync::Arc;

/// In all tracks together. Each point becomes many samples.
const MAX_POINTS: usize = 250_000;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = limit_entries)]
pub struct WorldDef {
    /// Paths that targets ride.
    pub tracks: IndexMap<String, TrackDef>,
    /// What cameras follow.
    pub targets: IndexMap<String, TargetDef>,
    /// Stretches of track that raise events.
    pub triggers: IndexMap<String, TriggerDef>,
    /// Targets that stand at the centre of others.
    pub groups: IndexMap<String, GroupDef>,
    /// Volumes that favour a camera while a target is inside.
    pub zones: IndexMap<String, ZoneDef>,
    /// Things that draw the eye of cameras with a `tug` stage.
    pub tugs: IndexMap<String, TugDef>,
    /// Solid shapes.
    pub colliders: IndexMap<String, ColliderDef>,
    /// No key: the samples of every track. The running world shares them.
    #[serde(skip)]
    pub samples: Arc<Vec<TrackSample>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend(
    "dependencies" = { "track": { "properties": { "position": false, "rotation": false } } },
    "if" = { "required": ["mover"], "not": { "required": ["track"] } },
    "else" = { "properties": { "route": { "maxItems": 0 } } },
))]
pub struct TargetDef {
    /// Where it starts.
    pub position: Option<[f64; 3]>,
    /// A quaternion `[x, y, z, w]`, or `{ yaw, pitch, roll }` in degrees.
    #[serde(default, deserialize_with = "read_rotation")]
    #[schemars(transform = as_rotation)]
    pub rotation: Option<[f64; 4]>,
    /// Where it starts on a track.
    pub track: Option<OnTrack>,
    /// What moves it. With none, the game does.
    pub mover: Option<Use>,
    /// The points that the autopilot walks it through.
    #[serde(default)]
    pub route: Vec<[f64; 3]>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TriggerDef {
    /// The track that it lies on.
    #[schemars(transform = is(name()))]
    pub track: String,
    /// From and to, in metres from the start.
    pub along: Option<[f64; 2]>,
    /// From and to, in metres to the right.
    pub across: Option<[f64; 2]>,
    /// From and to, in metres off the surface.
    pub above: Option<[f64; 2]>,
}

fn limit_entries(world: &mut Schema) {
    let tables = world.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten();
    tables.for_each(|(_, table)| table["maxProperties"] = MAX_ENTRIES.into());
}

fn check_each<T>(table: &IndexMap<String, T>, check: impl Fn(&str, &T) -> Result<()>) -> Result<()> {
    check_count(table.len(), MAX_ENTRIES, "this table", "entries")?;
    table.iter().try_for_each(|(name, def)| names::check(name).and_then(|()| check(name, def)).at(name))
}

impl WorldDef {
    pub(in crate::config) fn check(&self) -> Result<()> {
        check_each(&self.tracks, |_, track| track.check()).at("tracks")?;
        let points = self.tracks.values().map(|track| track.points.len()).sum();
        check_count(points, MAX_POINTS, "a config", "track points in all").at("tracks")?;
        check_each(&self.targets, |_, target| self.check_target(target)).at("targets")?;
        check_each(&self.triggers, |_, trigger| self.check_trigger(trigger)).at("triggers")?;
        check_each(&self.zones, |_, zone| zone.check()).at("zones")?;
        check_each(&self.tugs, |_, tug| tug.check()).at("tugs")?;
        check_each(&self.colliders, |_, collider| collider.check()).at("colliders")?;
        check_each(&self.groups, |name, group| {
            ensure!(!self.targets.contains_key(name), "there is also a target called `{name}`")?;
            MemberDef::check_all(&group.members)
        })
        .and_then(|()| self.group_depths().map(drop))
        .at("groups")
    }

    /// How many levels of groups lie inside each group.
    pub(crate) fn group_depths(&self) -> Result<Vec<usize>> {
        nesting(self.groups.iter().map(|(name, group)| (name, &group.members)))
    }

    pub(crate) fn check_track(&self, name: &str) -> Result<()> {
        if self.tracks.contains_key(name) {
            Ok(())
        } else {
            Err(Error::unknown("track", name, self.tracks.keys()))
        }
    }

    fn check_target(&self, target: &TargetDef) -> Result<()> {
        check_place(target.position, target.rotation)?;
        check_numbers(target.route.as_flattened()).at("route")?;
        let can_walk = target.mover.is_some() && target.track.is_none();
        ensure!(can_walk || target.route.is_empty(), "a route is for a target with a `mover` and no `track`")
            .at("route")?;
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
