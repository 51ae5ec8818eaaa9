//! Hands each call that a manager accepts to a recording, and to a timeline.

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
pub struct Journal {
    pub log: Option<Box<dyn CallLog>>,
    /// A copy of each call, while a timeline wants one.
    pub kept: Option<Vec<Call>>,
}

/// A method of the protocol, and its params.
#[doc(hidden)]
pub type Call = (String, Value);

impl Journal {
    #[inline(always)]
    pub fn is_wanted(&self) -> bool {
        self.log.is_some() | self.kept.is_some()
    }

    /// The command is made only if it is wanted.
    #[inline(always)]
    pub fn note<C: Serialize>(&mut self, command: impl FnOnce() -> C) {
        if self.is_wanted() {
            self.add(command);
        }
    }

    /// Notes a call, and is that call's result.
    #[inline(always)]
    pub fn accept<C: Serialize>(&mut self, command: impl FnOnce() -> C) -> Result<()> {
        self.note(command);
        Ok(())
    }

    #[cold]
    fn add<C: Serialize>(&mut self, command: impl FnOnce() -> C) {
        let Ok(Value::Object(tagged)) = serde_json::to_value(command()) else { return };
        for (method, mut params) in tagged {
            // A param that is null is one that was left out.
            params.as_object_mut().into_iter().for_each(|params| params.retain(|_, value| !value.is_null()));
            self.kept.iter_mut().for_each(|kept| kept.push((method.clone(), params.clone())));
            if let Some(log) = &mut self.log {
                log.add_call(method, params);
            }
        }
    }
}
