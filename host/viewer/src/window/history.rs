//! The designer's edits, to undo and redo.

use camkit::{Host, Result, merge_edits};
use serde_json::Value;
use std::collections::VecDeque;
use std::sync::Arc;

const MAX_EDITS: usize = 200;

/// The config before an edit and after it. Only their difference is undone, so a reload in between loses nothing.
type Edit = [Arc<Value>; 2];

#[derive(Default)]
pub struct History {
    done: VecDeque<Edit>,
    undone: Vec<Edit>,
    /// The last edit goes on, as it does while a slider is held.
    is_open: bool,
}

impl History {
    pub fn edit(&mut self, host: &mut Host, document: Value) -> Result<()> {
        let before = host.document().clone();
        if document == *before {
            return Ok(());
        }
        host.edit(document)?;
        let open = self.done.pop_back_if(|[_, after]| self.is_open && Arc::ptr_eq(after, &before));
        self.done.push_back([open.map_or(before, |[first, _]| first), host.document().clone()]);
        self.done.drain(..self.done.len().saturating_sub(MAX_EDITS));
        self.undone.clear();
        self.is_open = true;
        Ok(())
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Has the next edit be one of its own.
    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// One that would make the config invalid is refused and forgotten, so that those before it can still be undone.
    pub fn undo(&mut self, host: &mut Host) -> Result<()> {
        let Some([before, after]) = self.done.pop_back() else { return Ok(()) };
        self.close();
        host.edit(merge_edits(&after, &before, host.document()))?;
        self.undone.push([before, after]);
        Ok(())
    }

    pub fn redo(&mut self, host: &mut Host) -> Result<()> {
        let Some([before, after]) = self.undone.pop() else { return Ok(()) };
        host.edit(merge_edits(&before, &after, host.document()))?;
        self.done.push_back([before, after]);
        Ok(())
    }
}
