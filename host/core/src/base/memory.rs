//! Asks for memory ahead of work that needs much of it, since an allocation that fails would abort the game.

use super::error::{Result, ensure};

/// Work that needs fewer bytes than this goes ahead without asking.
const TRIFLE: usize = 32 << 20;
/// What calls leave free, for the steps that follow them.
const MARGIN: usize = 256 << 20;

/// Refuses `work` unless the process can get that many more bytes. No page is touched, and all are given back.
pub fn check_memory(bytes: usize, work: &str) -> Result<()> {
    // The compiler would take an allocation that nothing uses to have succeeded.
    let is_there =
        bytes < TRIFLE || std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok();
    ensure!(
        is_there,
        Limit,
        "{work} may take {} MiB of memory, which is more than the game can get",
        bytes >> 20
    )
}

/// Lets many small calls ask as one, once in every [`TRIFLE`] that they may keep.
#[derive(Default)]
pub struct Allowance {
    spent: usize,
}

impl Allowance {
    /// Refuses a call that keeps `bytes`, unless that leaves the game a margin and `spare` bytes more.
    pub fn spend(&mut self, bytes: usize, spare: usize) -> Result<()> {
        self.spent += bytes;
        if self.spent >= TRIFLE {
            check_memory(bytes + spare + MARGIN, "going on with calls like this")?;
            self.spent = 0;
        }
        Ok(())
    }
}
