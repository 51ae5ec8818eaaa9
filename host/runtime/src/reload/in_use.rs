//! The configs, libraries and processes that a reload may retire. Each is slow to free, so the watcher holds them all
//! while a step applies its scan, and is then the last to let go.

use super::lock;
use std::sync::{Arc, Mutex, Weak};

#[derive(Clone, Default)]
pub struct InUse(Arc<Mutex<Vec<Weak<dyn Send + Sync>>>>);

impl InUse {
    pub fn note(&self, item: &Arc<impl Send + Sync + 'static>) {
        let mut items = lock(&self.0);
        items.retain(|item| item.strong_count() > 0);
        items.push(Arc::downgrade(item) as _);
    }

    #[cfg(feature = "watch")]
    pub fn hold(&self) -> Vec<Arc<dyn Send + Sync>> {
        lock(&self.0).iter().filter_map(Weak::upgrade).collect()
    }
}
