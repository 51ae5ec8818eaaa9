//! Errors from outside the host, for the window to show.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Messages by their headings. Any thread may change them.
#[derive(Clone, Default)]
pub struct Notices(Arc<Mutex<BTreeMap<String, String>>>);

impl Notices {
    /// Shows a message, or with `None` takes it away.
    pub fn set(&self, heading: &str, message: Option<String>) {
        match message {
            Some(message) => self.lock().insert(heading.to_owned(), message),
            None => self.lock().remove(heading),
        };
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
