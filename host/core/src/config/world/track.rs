//! `[world.tracks]`.

use crate::base::{At, Result, check_count, check_memory, check_numbers, ensure};
use crate::config::schema::{is, name, or};
use camkit_api::abi::{Span, TrackSample};
use camkit_api::driver::{Knot, sample_track};
use glam::DVec3;
use indexmap::IndexMap;
use schemars::{JsonSchema, Schema};
use serde::de::value::SeqAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::{Value, json};

const MAX_TRACK_POINTS: usize = 100_000;
/// The most samples that lie between one point and the next.
const MAX_SAMPLES: usize = 32;
/// Points closer than this, in metres, are the same point.
const SAME_POINT: f64 = 1e-4;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(extend(
    "if" = { "required": ["closed"], "properties": { "closed": { "const": true } } },
    "then" = { "properties": { "points": { "minItems": 3 } } },
))]
pub struct TrackDef {
    /// The points that its centreline passes through.
    #[schemars(length(min = 2, max = MAX_TRACK_POINTS))]
    pub points: Vec<[f64; 3]>,
    /// Metres from edge to edge: one number, or one for each point.
    #[serde(default = "default_width", deserialize_with = "one_or_each")]
    #[schemars(transform = one_or_list(json!({ "type": "number", "exclusiveMinimum": 0 })))]
    pub width: Vec<f64>,
    /// Degrees that its right edge is lowered by: one number, or one for each point.
    #[serde(default = "default_bank", deserialize_with = "one_or_each")]
    #[schemars(transform = one_or_list(json!({ "type": "number" })))]
    pub bank: Vec<f64>,
    /// Whether it is a loop.
    #[serde(default)]
    pub closed: bool,
    /// Its part of the world's samples.
    #[serde(skip)]
    pub samples: Span,
}

impl TrackDef {
    /// Stands for one whose shape is lost. It equals no real one.
    pub(in crate::config) fn unknown() -> Self {
        let (points, width, bank, closed, samples) = Default::default();
        Self { points, width, bank, closed, samples }
    }
}

/// The samples follow from the rest.
impl PartialEq for TrackDef {
    fn eq(&self, Self { points, width, bank, closed, samples: _ }: &Self) -> bool {
        (&self.points, &self.width, &self.bank, &self.closed) == (points, width, bank, closed)
    }
}

fn default_width() -> Vec<f64> {
    vec![8.0]
}

fn default_bank() -> Vec<f64> {
    vec![0.0]
}

fn one_or_list(one: Value) -> impl FnMut(&mut Schema) {
    move |schema| {
        is(json!({ "items": one, "minItems": 1, "maxItems": MAX_TRACK_POINTS }))(schema);
        or(one.clone())(schema);
    }
}

fn one_or_each<'a, D: Deserializer<'a>>(reader: D) -> Result<Vec<f64>, D::Error> {
    struct OneOrEach;

    impl<'a> de::Visitor<'a> for OneOrEach {
        type Value = Vec<f64>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a number, or a list with one for each point")
        }

        fn visit_f64<E>(self, one: f64) -> Result<Self::Value, E> {
            Ok(vec![one])
        }

        fn visit_i64<E>(self, one: i64) -> Result<Self::Value, E> {
            Ok(vec![one as f64])
        }

        fn visit_u64<E>(self, one: u64) -> Result<Self::Value, E> {
            Ok(vec![one as f64])
        }

        fn visit_seq<A: de::SeqAccess<'a>>(self, each: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(each))
        }
    }
    reader.deserialize_any(OneOrEach)
}

impl TrackDef {
    /// How many points count. People often end a loop by repeating its first point.
    fn distinct_points(&self) -> usize {
        let repeats = matches!(self.points[..], [first, .., last] if self.closed && same_point(first, last));
        self.points.len() - usize::from(repeats)
    }

    pub(super) fn check(&self) -> Result<()> {
        let (count, least) = (self.points.len(), if self.closed { 3 } else { 2 });
        ensure!(self.distinct_points() >= least, "this track needs at least {least} different points")
            .at("points")?;
        check_count(count, MAX_TRACK_POINTS, "a track", "points").at("points")?;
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
            .and(check_numbers(values))
            .at(key)?;
        }
        ensure!(self.width.iter().all(|width| *width > 0.0), "a width must be above 0").at("width")
    }

    fn sample(&self) -> Vec<TrackSample> {
        let knot = |index: usize| Knot {
            position: self.points[index].into(),
            width: self.width[index % self.width.len()],
            bank: self.bank[index % self.bank.len()],
        };
        sample_track(&(0..self.distinct_points()).map(knot).collect::<Vec<_>>(), self.closed)
    }
}

/// Samples checked tracks into one list. That is done while reading, so that applying the config is quick.
pub(in crate::config) fn sample_tracks(tracks: &mut IndexMap<String, TrackDef>) -> Result<Vec<TrackSample>> {
    let most = || tracks.values().map(|track| track.points.len() * MAX_SAMPLES + 1);
    let (in_all, in_one) = (most().sum::<usize>(), most().max().unwrap_or(0).next_power_of_two());
    check_memory((in_all + in_one) * size_of::<TrackSample>(), "sampling the tracks")?;
    let mut samples = Vec::with_capacity(in_all);
    for track in tracks.values_mut() {
        let first = samples.len() as u32;
        samples.append(&mut track.sample());
        track.samples = Span { first, count: samples.len() as u32 - first };
    }
    samples.shrink_to_fit();
    Ok(samples)
}

/// A place on a track.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OnTrack {
    /// The track.
    #[schemars(transform = is(name()))]
    pub name: String,
    /// Metres along its centreline.
    #[serde(default)]
    pub along: f64,
    /// Metres to the right of that.
    #[serde(default)]
    pub across: f64,
    /// Metres off the surface.
    #[serde(default)]
    pub above: f64,
}

impl OnTrack {
    /// That many metres along, across and above a track.
    pub fn new(track: &str, [along, across, above]: [f64; 3]) -> Self {
        Self { name: track.to_owned(), along, across, above }
    }
}

fn same_point(a: [f64; 3], b: [f64; 3]) -> bool {
    DVec3::from(a).distance(b.into()) < SAME_POINT
}
