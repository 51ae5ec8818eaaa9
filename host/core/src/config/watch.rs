//! The `[watch]` table.

use crate::base::{At, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct WatchDef {
    /// Look at the files again and again, for a shared or network folder that sends no events.
    pub poll: bool,
    /// The seconds between two looks.
    #[schemars(range(min = 0.01, max = 60))]
    pub interval: f64,
}

impl Default for WatchDef {
    fn default() -> Self {
        Self { poll: false, interval: 0.25 }
    }
}

impl WatchDef {
    /// The time between two looks, if it polls.
    pub fn poll_interval(&self) -> Option<Duration> {
        self.poll.then(|| Duration::from_secs_f64(self.interval))
    }

    pub(super) fn check(&self) -> Result<()> {
        let seconds = self.interval;
        ensure!(
            (0.01..=60.0).contains(&seconds),
            OutOfRange,
            "{seconds} is out of range: it must be from 0.01 to 60 seconds"
        )
        .at("interval")
    }
}
