//! The world's fixed shapes, for a tool to draw.

use crate::config::{Form, TrackDef, TriggerDef, Volume, WorldDef};
use camkit_api::abi::TrackSpan;
use camkit_api::{Track, TrackPoint, TrackRef};
use foldhash::HashSet;
use serde_json::{Value, json};

/// Metres between the slices of a track, unless it is so long that there would be more than `MAX_SLICES`.
const SLICE_SPACING: f64 = 2.0;
const MAX_SLICES: f64 = 4096.0;
/// Tracks that would have more than this between them have fewer each.
const MAX_SLICES_IN_ALL: f64 = 131_072.0;

impl WorldDef {
    /// `filmed_from` has the tracks that cameras run on.
    pub(crate) fn scenery(&self, mut filmed_from: HashSet<&str>) -> Value {
        for place in self.targets.values().flat_map(|target| &target.track) {
            filmed_from.remove(&*place.name);
        }
        let zones = self.zones.iter().filter_map(|(name, zone)| {
            let mut described = describe_volume(name, zone.volume()?);
            (described["camera"], described["targets"]) = (json!(zone.camera), json!(zone.targets));
            Some(described)
        });
        let colliders = self.colliders.iter().filter_map(|(name, def)| {
            let mut described = describe_volume(name, def.volume()?);
            described["target"] = json!(def.target);
            Some(described)
        });
        let meshes = self.colliders.iter().filter_map(|(name, def)| {
            let (mesh, (scale, rotation, position)) = (def.triangles.as_ref()?, def.placing());
            Some(json!({
                "name": name, "file": mesh.file, "triangles": mesh.triangles().len(),
                "position": position, "rotation": rotation, "scale": scale, "target": def.target,
            }))
        });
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
            "tracks": tracks().map(|(name, track)| describe_track(name, &track, share, filmed_from.contains(&**name))).collect::<Value>(),
            "triggers": self.triggers.iter().map(|(name, def)| self.describe_trigger(name, def)).collect::<Value>(),
            "zones": zones.collect::<Value>(),
            "tugs": tugs.collect::<Value>(),
            "colliders": colliders.collect::<Value>(),
            "meshes": meshes.collect::<Value>(),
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
fn describe_track(name: &str, track: &Track, share: f64, is_rail: bool) -> Value {
    let count = (slices_for(track) * share).ceil();
    let slices =
        (0..=count as u32).map(|index| describe_slice(track.at(track.length() * f64::from(index) / count)));
    json!({
        "name": name, "length": track.length(), "closed": track.is_closed(), "rail": is_rail,
        "slices": slices.collect::<Value>(),
    })
}

fn describe_slice(point: TrackPoint) -> Value {
    json!({ "position": point.position, "right": point.right, "up": point.up(), "width": point.width })
}

fn describe_volume(name: &str, Volume { center, rotation, form }: Volume) -> Value {
    let (key, shape) = match form {
        Form::Box { size } => ("box", json!({ "center": center, "size": size, "rotation": rotation })),
        Form::Sphere { radius } => ("sphere", json!({ "center": center, "radius": radius })),
        Form::Capsule { radius, reach } => {
            let height = 2.0 * (reach + radius);
            ("capsule", json!({ "center": center, "radius": radius, "height": height, "rotation": rotation }))
        }
    };
    json!({ "name": name, key: shape })
}
