//! The debug lines that types have drawn in the latest step.

use camkit_api::DebugLine;
use std::cell::RefCell;

/// Any more in one step are dropped.
const MAX_LINES: usize = 65_536;

/// There are none while nobody looks.
#[derive(Default)]
pub struct Drawing(Option<RefCell<Vec<DebugLine>>>);

impl Drawing {
    pub fn switch(&mut self, is_on: bool) {
        self.0 = is_on.then(|| self.0.take().unwrap_or_default());
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    pub fn add(&self, line: DebugLine) {
        if let Some(mut lines) = self.0.as_ref().map(RefCell::borrow_mut)
            && lines.len() < MAX_LINES
            && (line.from + line.to).is_finite()
        {
            lines.push(line);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|lines| lines.get_mut().clear());
    }

    pub fn lines(&self) -> Vec<DebugLine> {
        self.0.as_ref().map(|lines| lines.borrow().clone()).unwrap_or_default()
    }
}
