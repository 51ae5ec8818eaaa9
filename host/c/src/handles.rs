//! The open hosts. C knows each by a number that is never used again, so a stale one cannot reach another host.

use crate::stamp::Stamp;
use crate::status::{ErrorKind, Failure, Result, Status, guard};
use crate::texts::Texts;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// One game's cameras. It is a number that every call checks, and 0 is never a host.
pub type Handle = u64;

/// A host, and what it has lent to C.
pub struct Game {
    pub host: camkit::Host,
    pub stamp: Stamp,
    pub texts: Texts,
    /// What the last JSON call returned.
    pub result: CString,
    /// The last state that was saved.
    pub state: Vec<u8>,
    /// The edges of the last track that was read.
    pub edges: Vec<[[f64; 3]; 2]>,
    /// Room for a call's moves, so that steady play allocates nothing.
    pub moves: Vec<(camkit::TargetHandle, camkit::Transform<'static>)>,
    /// The game's own types, in the order of their handles, until each is disposed of.
    pub types: Vec<Option<camkit::Disposer>>,
}

struct Table {
    last: Handle,
    /// A game is taken out as it closes, since another thread may be waiting for its turn.
    games: BTreeMap<Handle, Arc<Mutex<Option<Game>>>>,
}

static TABLE: Mutex<Table> = Mutex::new(Table { last: 0, games: BTreeMap::new() });

thread_local! {
    static HOLDS_A_GAME: Cell<bool> = const { Cell::new(false) };
}

/// This thread's claim to lock a game. It gets one at a time, so that a callback cannot wait for its own caller.
pub struct Turn;

impl Turn {
    pub fn take() -> Result<Self> {
        if HOLDS_A_GAME.replace(true) {
            return Err(Failure(
                Status::Reentered,
                ErrorKind::WrongState,
                "a callback cannot call a host".to_owned(),
            ));
        }
        Ok(Self)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        HOLDS_A_GAME.set(false);
    }
}

fn table() -> MutexGuard<'static, Table> {
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn not_open(handle: Handle) -> Failure {
    let kind = if handle == 0 { ErrorKind::Invalid } else { ErrorKind::Stale };
    Failure(Status::BadHandle, kind, format!("no open host has the handle {handle}"))
}

pub fn add(host: camkit::Host) -> Handle {
    let Table { last, games } = &mut *table();
    *last += 1;
    let game = Game {
        host,
        stamp: Stamp::of(*last),
        texts: Texts::default(),
        result: CString::default(),
        state: Vec::new(),
        edges: Vec::new(),
        moves: Vec::new(),
        types: Vec::new(),
    };
    games.insert(*last, Arc::new(Mutex::new(Some(game))));
    *last
}

pub fn remove(handle: Handle) -> Result {
    let _turn = Turn::take()?;
    let shared = table().games.remove(&handle).ok_or_else(|| not_open(handle))?;
    shared.lock().unwrap_or_else(PoisonError::into_inner).take();
    Ok(())
}

/// Runs the body of an exported function that takes a host.
pub fn with_game(handle: Handle, body: impl FnOnce(&mut Game) -> Result) -> Status {
    guard(|| {
        let _turn = Turn::take()?;
        let shared = table().games.get(&handle).cloned().ok_or_else(|| not_open(handle))?;
        let mut game = shared.lock().map_err(|_| {
            Failure::panicked("an earlier call panicked, so this host can only be closed".to_owned())
        })?;
        body(game.as_mut().ok_or_else(|| not_open(handle))?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::status::camkit_host_last_error;
    use std::ffi::CStr;

    #[test]
    fn a_panic_becomes_a_status_and_spoils_only_its_own_host() {
        let [struck, other] = [(); 2].map(|()| add(camkit::Host::new(Default::default())));
        assert_eq!(with_game(struck, |_| panic!("a slip")), Status::Panicked);
        // SAFETY: the text lasts until the next failure.
        assert_eq!(unsafe { CStr::from_ptr(camkit_host_last_error()) }, c"camkit panicked: a slip");

        assert_eq!(with_game(struck, |_| Ok(())), Status::Panicked);
        assert_eq!(with_game(other, |_| Ok(())), Status::Ok);
        assert_eq!(guard(|| remove(struck)), Status::Ok);
        assert_eq!(with_game(struck, |_| Ok(())), Status::BadHandle);
    }
}
