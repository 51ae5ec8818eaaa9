//! News from outside the host, for the window to show.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Any thread may change them.
#[derive(Clone, Default)]
pub struct Notices(Arc<Mutex<Board>>);

#[derive(Default)]
pub(crate) struct Board {
    /// By their headings.
    pub errors: BTreeMap<String, String>,
    /// The level that is loading, and the share of it that has.
    pub loading: Option<(String, f64)>,
}

impl Notices {
    /// Shows an error, or with `None` takes it away.
    pub fn set(&self, heading: &str, message: Option<String>) {
        match message {
            Some(message) => self.lock().errors.insert(heading.to_owned(), message),
            None => self.lock().errors.remove(heading),
        };
    }

    /// Shows how far a level has loaded, until that is all the way.
    pub fn set_progress(&self, level: &str, share: f64) {
        self.lock().loading = (share < 1.0).then(|| (level.to_owned(), share));
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Board> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
