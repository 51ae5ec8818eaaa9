//! What the log says of an edit to the config.

use crate::config::{Loaded, changes};
use std::sync::{Arc, Weak};

/// The most changes that it lists.
const MAX_LINES: usize = 12;

/// Comparing two large configs is slow, so the scanner does it ahead of the step.
#[derive(Clone)]
pub struct Edit {
    old: Weak<Loaded>,
    lines: Vec<String>,
}

impl Edit {
    /// There is none if the log would not show it.
    pub fn between(old: &Arc<Loaded>, new: &Arc<Loaded>) -> Option<Self> {
        if Arc::ptr_eq(old, new) || !tracing::enabled!(tracing::Level::INFO) {
            return None;
        }
        let (mut lines, mut count) = (Vec::new(), 0);
        changes(&old.document, &new.document, |change| {
            count += 1;
            lines.extend((count <= MAX_LINES).then(|| format!("Edit: {change}")));
        });
        if count > MAX_LINES {
            lines.push(format!("Edit: and {} more", count - MAX_LINES));
        }
        let [was, now] = [old, new].map(|loaded| loaded.config.tier());
        if was != now {
            lines.push(format!("The manager goes from tier {was} to tier {now}"));
        }
        Some(Self { old: Arc::downgrade(old), lines })
    }

    /// Logs the change from `old` to `new`. One that was `foreseen` serves, unless another has applied since.
    pub fn log(foreseen: Option<&Self>, old: &Arc<Loaded>, new: &Arc<Loaded>) {
        let foreseen = foreseen.filter(|edit| edit.old.as_ptr() == Arc::as_ptr(old)).cloned();
        for line in foreseen.or_else(|| Self::between(old, new)).into_iter().flat_map(|edit| edit.lines) {
            tracing::info!("{}", camkit_core::one_line(line));
        }
    }
}
