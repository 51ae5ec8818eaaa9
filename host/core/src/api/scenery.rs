//! The world's fixed shapes, for a tool to draw.

use crate::config::{TrackDef, TriggerDef, Volume, WorldDef};
use camkit_api::abi::TrackSpan;
use camkit_api::{Track, TrackPoint, TrackRef};
use serde_json::{Value, json};

/// Metres between the slices of a track, unless it is so long that there would be more than `MAX_SLICES`.
const SLICE_SPACING: f64 = 2.0;
const MAX_SLICES: f64 = 4096.0;
/// Tracks that would have more than this between them have fewer each.
const MAX_SLICES_IN_ALL: f64 = 131_072.0;

impl WorldDef {
    pub(crate) fn scenery(&self) -> Value {
        let zones = self.zones.iter().filter_map(|(name, zone)| {
            let mut described = describe_volume(name, zone.volume().ok()?);
            (described["camera"], described["targets"]) = (json!(zone.camera), json!(zone.targets));
            Some(described)
        });
        let colliders =
            self.colliders.iter().filter_map(|(name, def)| Some(describe_volume(name, def.volume()?)));
        let planes = self
            .colliders
            .iter()
            .filter_map(|(name, def)| Some(json!({ "name": name, "height": def.plane_height()? })));
        let tugs = self.tugs.iter().map(|(name, tug)| {
            let mut described = json!(tug);
            described["name"] = json!(name);
            described
        });
        let movers = self.targets.iter().filter_map(|(name, def)| {
            let mover = def.mover.as_ref()?;
            Some(json!({ "target": name, "type": mover.type_name, "props": mover.props }))
        });
        let tracks = || self.tracks.iter().filter_map(|(name, def)| Some((name, self.centreline(def)?)));
        let share = (MAX_SLICES_IN_ALL / tracks().map(|(_, track)| slices_for(&track)).sum::<f64>()).min(1.0);
        json!({
            "tracks": tracks().map(|(name, track)| describe_track(name, &track, share)).collect::<Value>(),
            "triggers": self.triggers.iter().map(|(name, def)| self.describe_trigger(name, def)).collect::<Value>(),
            "zones": zones.collect::<Value>(),
            "tugs": tugs.collect::<Value>(),
            "colliders": colliders.collect::<Value>(),
            "planes": planes.collect::<Value>(),
            "movers": movers.collect::<Value>(),
        })
    }

    /// The most shapes and slices that its scenery can have.
    pub(crate) fn most_shapes(&self) -> usize {
        let slices = (self.tracks.len() * MAX_SLICES as usize).min(MAX_SLICES_IN_ALL as usize);
        let entries = self.triggers.len() + self.zones.len() + self.tugs.len() + self.colliders.len();
        slices + 2 * self.tracks.len() + entries + self.targets.len()
    }

    fn describe_trigger(&self, name: &str, def: &TriggerDef) -> Value {
        let entrance = self
            .tracks
            .get(&def.track)
            .and_then(|track| self.centreline(track))
            .zip(def.along)
            .map(|(track, [along, _])| track.at(along));
        json!({
            "name": name,
            "track": def.track,
            "along": def.along,
            "across": def.across,
            "above": def.above,
            "entrance": entrance.map(describe_slice),
        })
    }

    fn centreline(&self, def: &TrackDef) -> Option<Track<'_>> {
        Track::in_scene(
            &[TrackSpan { samples: def.samples, closed: def.closed.into() }],
            &self.samples,
            TrackRef(0),
        )
    }
}

fn slices_for(track: &Track) -> f64 {
    (track.length() / SLICE_SPACING).ceil().clamp(8.0, MAX_SLICES)
}

/// It gets that `share` of the slices that it would have alone.
fn describe_track(name: &str, track: &Track, share: f64) -> Value {
    let count = (slices_for(track) * share).ceil();
    let slices =
        (0..=count as u32).map(|index| describe_slice(track.at(track.length() * f64::from(index) / count)));
    json!({ "name": name, "length": track.length(), "closed": track.is_closed(), "slices": slices.collect::<Value>() })
}

fn describe_slice(point: TrackPoint) -> Value {
    json!({ "position": point.position, "right": point.right, "up": point.up(), "width": point.width })
}

fn describe_volume(name: &str, volume: Volume) -> Value {
    match volume {
        Volume::Box { center, size } => json!({ "name": name, "box": { "center": center, "size": size } }),
        Volume::Sphere { center, radius } => {
            json!({ "name": name, "sphere": { "center": center, "radius": radius } })
        }
    }
}
