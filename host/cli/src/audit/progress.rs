//! Shows how far a run has got: as a bar on a terminal, and as a few lines in a log.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

const PERCENT: f64 = 100.0;
/// A log hears nothing until the run has played this many seconds, or kept its user waiting this long.
const LONG_PLAY: f64 = 120.0;
const LONG_WAIT: Duration = Duration::from_secs(3);

pub struct Progress {
    bar: ProgressBar,
    logged_tenths: u64,
}

impl Progress {
    pub fn new() -> Result<Self> {
        let style = ProgressStyle::with_template("Auditing {wide_bar} {percent}%, {eta} left")?;
        let bar = ProgressBar::new(PERCENT as u64).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { bar, logged_tenths: 0 })
    }

    pub fn show(&mut self, share: f64, seconds_played: f64) {
        let percent = (share * PERCENT) as u64;
        self.bar.set_position(percent);
        let is_long = || seconds_played > LONG_PLAY || self.bar.elapsed() > LONG_WAIT;
        if percent / 10 > self.logged_tenths && self.bar.is_hidden() && is_long() {
            self.logged_tenths = percent / 10;
            crate::print::aside(format_args!("Auditing: {percent}%, {seconds_played:.0} s played"));
        }
    }
}
