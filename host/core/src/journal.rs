//! The calls that a manager has accepted, for a recording.

use serde_json::Value;

/// Each call as the protocol's method and params, while anyone wants them.
#[derive(Default)]
pub struct Journal(pub Option<Vec<(&'static str, Value)>>);

impl Journal {
    #[inline]
    pub fn note(&mut self, method: &'static str, params: impl FnOnce() -> Value) {
        if let Some(calls) = &mut self.0 {
            calls.push((method, params()));
        }
    }
}
