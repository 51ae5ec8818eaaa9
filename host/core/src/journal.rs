//! The calls that a manager has accepted: for a recording, and so that a step can tell that there were none.

use serde_json::Value;

#[derive(Default)]
pub struct Journal {
    /// Each call as the protocol's method and params, while anyone wants them.
    pub calls: Option<Vec<(&'static str, Value)>>,
    has_news: bool,
}

impl Journal {
    pub fn note(&mut self, method: &'static str, params: impl FnOnce() -> Value) {
        self.has_news = true;
        self.note_feed(method, params);
    }

    /// Notes one of the calls that a game makes every frame, which changes just what cameras read.
    #[inline]
    pub fn note_feed(&mut self, method: &'static str, params: impl FnOnce() -> Value) {
        if let Some(calls) = &mut self.calls {
            calls.push((method, params()));
        }
    }

    /// Whether there has been any other call since this was last asked.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }
}
