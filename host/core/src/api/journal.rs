//! Hands each call that a manager accepts to a recording.

use crate::base::Result;
use serde::Serialize;
use serde_json::Value;
use std::any::Any;

/// Takes each accepted call, as the protocol's method and params.
#[doc(hidden)]
pub trait CallLog: Any + Send {
    /// Takes the next.
    fn add_call(&mut self, method: String, params: Value);
}

#[derive(Default)]
pub struct Journal(pub Option<Box<dyn CallLog>>);

impl Journal {
    /// The command is made only if it is wanted.
    #[inline(always)]
    pub fn note<C: Serialize>(&mut self, command: impl FnOnce() -> C) {
        if let Some(log) = &mut self.0 {
            add(&mut **log, command);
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
fn add<C: Serialize>(log: &mut dyn CallLog, command: impl FnOnce() -> C) {
    let Ok(Value::Object(tagged)) = serde_json::to_value(command()) else { return };
    for (method, mut params) in tagged {
        // A param that is null is one that was left out.
        params.as_object_mut().into_iter().for_each(|params| params.retain(|_, value| !value.is_null()));
        log.add_call(method, params);
    }
}
