//! `[[blends]]`.

use super::schema::{is, name, or};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::f64::consts::PI;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BlendDef {
    /// The outgoing camera's name, or `*` for any.
    #[schemars(transform = is(name()), transform = or(json!({ "const": ANY })))]
    pub from: String,
    /// The incoming camera's name, or `*` for any.
    #[schemars(transform = is(name()), transform = or(json!({ "const": ANY })))]
    pub to: String,
    /// How long it takes.
    #[schemars(range(min = 0))]
    pub seconds: f64,
    /// How it paces itself.
    pub curve: Curve,
    /// The way that the eye travels.
    pub shape: Shape,
    /// An incoming orbit takes over the outgoing view's angles.
    pub inherit: bool,
}

/// Matches any camera in a blend.
pub const ANY: &str = "*";

impl BlendDef {
    pub(super) fn ends(&self) -> (&str, &str) {
        (&self.from, &self.to)
    }
}

impl Default for BlendDef {
    fn default() -> Self {
        let (from, to) = (ANY.to_owned(), ANY.to_owned());
        Self { from, to, seconds: 1.0, curve: Curve::default(), shape: Shape::default(), inherit: false }
    }
}

/// The way that the eye travels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Straight.
    #[default]
    Linear,
    /// Round the subject's vertical axis, and evenly up or down.
    Cylindrical,
    /// Round and over the subject, at an evenly changing distance.
    Spherical,
}

/// How a blend's weight rises with time. Each starts at 0, ends at 1 and never goes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Curve {
    /// At an even pace.
    Linear,
    /// Starts gently.
    EaseIn,
    /// Ends gently.
    EaseOut,
    /// Starts and ends gently.
    #[default]
    EaseInOut,
    /// Starts very gently, and arrives hard.
    CubicIn,
    /// Leaves hard, and ends very gently.
    CubicOut,
    /// Lingers at both ends.
    CubicInOut,
    /// Half a cosine wave.
    SineInOut,
    /// Starts and ends with no acceleration either.
    Smoother,
    /// No blend at all.
    Cut,
}

impl Curve {
    /// The weight at a share `t` of the time.
    pub fn weight(self, t: f64) -> f64 {
        let rest = 1.0 - t;
        match self {
            Self::Linear => t,
            Self::EaseIn => t * t,
            Self::EaseOut => 1.0 - rest * rest,
            Self::EaseInOut => t * t * (3.0 - 2.0 * t),
            Self::CubicIn => t.powi(3),
            Self::CubicOut => 1.0 - rest.powi(3),
            Self::CubicInOut if t < 0.5 => 4.0 * t.powi(3),
            Self::CubicInOut => 1.0 - 4.0 * rest.powi(3),
            Self::SineInOut => (1.0 - (PI * t).cos()) / 2.0,
            Self::Smoother => t.powi(3) * (t * (6.0 * t - 15.0) + 10.0),
            Self::Cut => 1.0,
        }
    }
}
