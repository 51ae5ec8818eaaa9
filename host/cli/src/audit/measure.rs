//! The six things that an audit measures, and the limits on them.

use crate::play::parse_amount;
use clap::Args;
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Hidden,
    OffScreen,
    Inside,
    Cuts,
    Acceleration,
    TurnRate,
}

impl Measure {
    pub fn label(self) -> &'static str {
        match self {
            Self::Hidden => "target hidden",
            Self::OffScreen => "target off screen",
            Self::Inside => "inside a collider",
            Self::Cuts => "cuts",
            Self::Acceleration => "peak acceleration",
            Self::TurnRate => "peak turn rate",
        }
    }

    /// Whether it is the highest of a rate, and not a total.
    pub fn is_peak(self) -> bool {
        matches!(self, Self::Acceleration | Self::TurnRate)
    }

    /// A value, with its unit.
    pub fn amount(self, value: f64) -> String {
        match self {
            Self::Cuts => format!("{value}"),
            Self::Acceleration => format!("{value:.1} m/s²"),
            Self::TurnRate => format!("{value:.1}°/s"),
            _ => format!("{value:.2} s"),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits, past any of which in any view it exits with status 1")]
pub struct Limits {
    /// The time in all with the target behind a collider
    #[arg(long, value_name = "SECONDS", value_parser = parse_amount)]
    max_hidden: Option<f64>,
    /// The time in all with the target off screen
    #[arg(long, value_name = "SECONDS", value_parser = parse_amount)]
    max_off_screen: Option<f64>,
    /// The time in all with the eye or the near plane in a collider
    #[arg(long, value_name = "SECONDS", value_parser = parse_amount)]
    max_inside: Option<f64>,
    /// The number of cuts
    #[arg(long, value_name = "N")]
    max_cuts: Option<u32>,
    /// The eye's acceleration, in metres a second each second
    #[arg(long, value_name = "M/S2", value_parser = parse_amount)]
    max_acceleration: Option<f64>,
    /// The view's turn rate, in degrees a second
    #[arg(long, value_name = "DEG/S", value_parser = parse_amount)]
    max_turn_rate: Option<f64>,
}

impl Limits {
    /// A measure's flag and its value, if that was given.
    pub fn on(&self, measure: Measure) -> Option<(&'static str, f64)> {
        let (flag, limit) = match measure {
            Measure::Hidden => ("--max-hidden", self.max_hidden),
            Measure::OffScreen => ("--max-off-screen", self.max_off_screen),
            Measure::Inside => ("--max-inside", self.max_inside),
            Measure::Cuts => ("--max-cuts", self.max_cuts.map(f64::from)),
            Measure::Acceleration => ("--max-acceleration", self.max_acceleration),
            Measure::TurnRate => ("--max-turn-rate", self.max_turn_rate),
        };
        Some((flag, limit?))
    }

    /// Whether any could only be passed in a world with colliders.
    pub fn need_colliders(&self) -> bool {
        self.max_hidden.or(self.max_inside).is_some()
    }
}
