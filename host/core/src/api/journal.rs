//! The calls that a manager has accepted, for a recording.

use crate::base::Result;
use serde::Serialize;
use serde_json::Value;

/// Each call as the protocol's method and params, while anyone wants them.
#[derive(Default)]
pub struct Journal(pub Option<Vec<(String, Value)>>);

impl Journal {
    /// The command is made only if it is wanted.
    #[inline(always)]
    pub fn note<C: Serialize>(&mut self, command: impl FnOnce() -> C) {
        if let Some(calls) = &mut self.0 {
            add(calls, command);
        }
    }

    /// Notes a call, and is that call's result.
    #[inline(always)]
    pub fn accept<C: Serialize>(&mut self, command: impl FnOnce() -> C) -> Result<()> {
        self.note(command);
        Ok(())
    }
}

#[cold]
fn add<C: Serialize>(calls: &mut Vec<(String, Value)>, command: impl FnOnce() -> C) {
    let Ok(Value::Object(tagged)) = serde_json::to_value(command()) else { return };
    calls.extend(tagged.into_iter().map(|(method, mut params)| {
        // A param that is null is one that was left out.
        params.as_object_mut().into_iter().for_each(|params| params.retain(|_, value| !value.is_null()));
        (method, params)
    }));
}
