//! What stands in a rehearsal's way: some of it in the config, on layers, and some in the game's physics, with ids.

use camkit_api::glam::DVec3;
use camkit_api::harness::Collider;
use camkit_api::{Contact, Hit};
use camkit_core::{Cast, Physics};
use serde_json::{Value as Json, json};

/// The layers of the config's colliders.
pub const LAYERS: [&str; 2] = ["solid", "foliage"];
/// The steps in which the hero passes every obstacle.
pub const COURSE_STEPS: u32 = 300;

/// The track drops by this much in each metre along −Z.
const SLOPE: f64 = 0.1;
/// Metres from the track down to the ground.
const GROUND_DEPTH: f64 = 0.5;
/// The first is no sign of a miss, and the last fits no narrower type.
const IDS: [u64; 3] = [0, 7, u64::MAX];

#[derive(Clone, Copy, PartialEq)]
pub enum Scenery {
    Nothing,
    /// It runs under the whole track, so it looks the same from anywhere on that.
    Ground,
    /// The ground, and then a bush, a low roof, a row of posts, and a wall that the hero goes straight through.
    Obstacles,
}

/// So many metres to the right of the track, above it, and along −Z.
fn beside_track(right: f64, up: f64, ahead: f64) -> DVec3 {
    DVec3::new(right, up - SLOPE * ahead, -ahead)
}

impl Scenery {
    /// The config's `world.colliders`.
    pub fn colliders(self) -> Json {
        if self != Self::Obstacles {
            return json!({});
        }
        json!({
            "bush": { "sphere": { "center": beside_track(1.0, 1.5, 15.0), "radius": 1.2 }, "layers": [LAYERS[1]] },
            "roof": { "box": { "center": beside_track(0.0, 2.0, 25.0), "size": [20, 0.5, 6] }, "layers": [LAYERS[0]] },
        })
    }
}

/// All of it is on every layer, since a kit may name any.
impl Physics for Scenery {
    fn cast(&self, cast: &Cast) -> Option<Hit> {
        self.contact(cast).map(|contact| contact.hit)
    }

    fn contact(&self, &Cast { from, to, radius, .. }: &Cast) -> Option<Contact> {
        let (from, to) = (DVec3::from(from), DVec3::from(to));
        let ground = onto_ground(from, to, radius).filter(|_| *self != Self::Nothing);
        let post = |right| (beside_track(right, 0.0, 36.0), [0.5, 20.0, 0.5], IDS[1]);
        let blocks = [
            post(-3.0),
            post(-0.6),
            post(0.6),
            post(3.0),
            (beside_track(0.0, 0.0, 45.0), [40.0, 40.0, 2.0], IDS[2]),
        ];
        let blocks = blocks.into_iter().filter(|_| *self == Self::Obstacles);
        blocks
            .filter_map(|(center, size, id)| {
                Collider::cuboid(center, size).with_id(id).cast(from, to, radius, &[])
            })
            .chain(ground.map(|hit| Contact::new(hit, IDS[0])))
            .min_by(|a, b| a.hit.distance.total_cmp(&b.hit.distance))
    }
}

fn onto_ground(from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
    let normal = DVec3::new(0.0, 1.0, -SLOPE).normalize();
    let [start, end] = [from, to].map(|point| (point + DVec3::Y * GROUND_DEPTH).dot(normal) - radius);
    let share = if start < 0.0 { 0.0 } else { start / (start - end) };
    (start.min(end) < 0.0).then(|| Hit { distance: share * from.distance(to), normal: normal.into() })
}
