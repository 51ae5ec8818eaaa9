//! Keeps two threads out of code that is linked into the game.
//!
//! Each host loads a library's own copy, but all hosts share linked code and its globals. There is one lock for all of
//! it: an entry's address does not say whose functions and globals it uses, and with a lock each, two threads whose
//! casts step other hosts could wait for each other.

use crate::reload::lock;
use std::cell::Cell;
use std::sync::{Mutex, MutexGuard};

static LINKED_CODE: Mutex<()> = Mutex::new(());

thread_local! {
    static HAS_TURN: Cell<bool> = const { Cell::new(false) };
}

/// This thread's leave to call a kit, and to read what the call returns.
pub struct Turn(Option<MutexGuard<'static, ()>>);

impl Turn {
    /// Waits for any other thread, if the code is linked. A thread keeps its turn through a cast that steps another host.
    pub fn take(is_linked: bool) -> Self {
        Self((is_linked && !HAS_TURN.replace(true)).then(|| lock(&LINKED_CODE)))
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        if self.0.is_some() {
            HAS_TURN.set(false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_inside_another_neither_waits_nor_ends_it() {
        let outer = Turn::take(true);
        drop(Turn::take(true));
        assert!(LINKED_CODE.try_lock().is_err() && HAS_TURN.get());
        drop(outer);
        assert!(Turn::take(true).0.is_some());
    }
}
