//! The props that a registration is given, and so what else it has to work with in its rehearsal.

use super::scenery::LAYERS;
use camkit_api::props::{Kind, Prop, Value};
use serde_json::{Value as Json, json};

/// The targets that props name, in turn.
pub const EXTRAS: [&str; 3] = ["second", "third", "fourth"];
/// A group of the hero and the extras.
pub const PARTY: &str = "party";
/// The track that the targets are on.
pub const PATH: &str = "path";
/// A track that runs beside and above that one.
pub const RAIL: &str = "rail";
/// The camera that an arbiter could choose instead.
pub const RIVAL: &str = "rival";
/// The one value that the game has.
pub const VALUE: &str = "value";

/// One way to fill in props. A declaration does not say whether a type can do without an optional target, or whether
/// its track is its target's or its own.
#[derive(Clone, Copy)]
pub struct Casting {
    /// Whether each prop that names something is given, even if a config could leave it out.
    names_all: bool,
    track: &'static str,
    targets: &'static [&'static str],
    /// How many targets it has named.
    named: usize,
}

impl Casting {
    pub const PLAINEST: Self = Self { names_all: false, track: PATH, targets: &EXTRAS, named: 0 };

    /// The plainest first.
    pub fn all() -> impl Iterator<Item = Self> {
        [false, true].into_iter().flat_map(|names_all| {
            [(PATH, &EXTRAS[..]), (RAIL, &EXTRAS), (PATH, &[PARTY]), (RAIL, &[PARTY])]
                .map(|(track, targets)| Self { names_all, track, targets, named: 0 })
        })
    }

    /// A plain value for each prop that needs one.
    pub fn props(mut self, props: &[Prop]) -> Json {
        self.record(props)
    }

    fn record(&mut self, props: &[Prop]) -> Json {
        let names_all = self.names_all;
        let needs_value = |prop: &&Prop| {
            (prop.default == Value::None && !matches!(prop.kind, Kind::Optional(_) | Kind::List(_)))
                || (names_all && names_something(&prop.kind))
        };
        props
            .iter()
            .filter(needs_value)
            .map(|prop| (prop.name.clone(), self.value(prop, &prop.kind)))
            .collect()
    }

    fn value(&mut self, prop: &Prop, kind: &Kind) -> Json {
        let number = 1f64.max(prop.min).min(prop.max);
        match kind {
            Kind::Bool => json!(false),
            Kind::Int => json!(number.ceil()),
            Kind::Float | Kind::PerAxis => json!(number),
            Kind::Curve => json!([[0, number]]),
            Kind::Text if prop.unit == camkit_api::abi::UNIT_VALUE => json!(VALUE),
            Kind::Text if prop.unit == camkit_api::abi::UNIT_LAYER => json!(LAYERS[0]),
            Kind::Vector => json!([number, number, number]),
            Kind::Text => json!("text"),
            Kind::Choice(names) => json!(names.first()),
            Kind::Target => {
                self.named += 1;
                json!(self.targets[(self.named - 1) % self.targets.len()])
            }
            Kind::Track => json!(self.track),
            Kind::Camera => json!(RIVAL),
            Kind::Optional(kind) => self.value(prop, kind),
            Kind::List(kind) => json!([self.value(prop, kind), self.value(prop, kind)]),
            Kind::Record(fields) => self.record(fields),
        }
    }
}

fn names_something(kind: &Kind) -> bool {
    match kind {
        Kind::Target | Kind::Track | Kind::Camera => true,
        Kind::Optional(kind) | Kind::List(kind) => names_something(kind),
        Kind::Record(fields) => fields.iter().any(|field| names_something(&field.kind)),
        Kind::Bool
        | Kind::Int
        | Kind::Float
        | Kind::Vector
        | Kind::PerAxis
        | Kind::Curve
        | Kind::Text
        | Kind::Choice(_) => false,
    }
}
