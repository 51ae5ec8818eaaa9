//! Hot reload. The scanner reads files and loads libraries, on the watcher's thread or for a `reload` call. The
//! reconciler then compares its scan with what is running, between two steps.

mod edit;
#[cfg(feature = "watch")]
mod events;
mod in_use;
mod plan;
mod reconciler;
mod scanner;
#[cfg(feature = "watch")]
mod trail;
mod trust;
mod unsaved;
#[cfg(feature = "watch")]
mod watcher;

pub use edit::Edit;
#[cfg(feature = "watch")]
pub use events::new_watcher;
pub use in_use::InUse;
pub use reconciler::Reconciler;
pub use scanner::{Found, InForce, Scan, Scanner};
pub use unsaved::merge_edits;
#[cfg(feature = "watch")]
pub use watcher::Watcher;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Nothing behind these locks is left half-changed by a panic, so a poisoned one is still good.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
