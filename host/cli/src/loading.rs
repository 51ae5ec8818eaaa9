//! Shows how far a level has loaded: on a terminal, and in the window if there is one.

use camkit_viewer::Notices;
use indicatif::{ProgressBar, ProgressStyle};
use std::sync::{Mutex, PoisonError};

const PERCENT: f64 = 100.0;

/// What to give to `Options::on_progress`.
pub fn reporter(notices: Notices) -> impl Fn(&str, f64) + Send + Sync {
    let bar = Mutex::new(None);
    move |level, share| {
        notices.set_progress(level, share);
        let mut bar = bar.lock().unwrap_or_else(PoisonError::into_inner);
        bar.get_or_insert_with(|| new_bar(level)).set_position((share * PERCENT) as u64);
        bar.take_if(|_| share >= 1.0).inspect(ProgressBar::finish_and_clear);
    }
}

fn new_bar(level: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("Loading {msg} {wide_bar} {percent}%").expect("the template is sound");
    ProgressBar::new(PERCENT as u64).with_style(style).with_message(level.to_owned())
}
