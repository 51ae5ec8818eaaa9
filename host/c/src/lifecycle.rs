//! The course of a game: its start, its stages, its reloads and its recording.

use crate::handles::{Handle, with_game};
use crate::pointers::Text;
use crate::status::Status;

/// Leaves the lobby, and spawns the rigs.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_start(host: Handle) -> Status {
    with_game(host, |game| Ok(game.host.start()?))
}

/// Despawns the rigs for the game's next level. Unless `path` is null, that file becomes the config, as with
/// `camkit_host_load`; if it is refused, the present level plays on.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_begin_load_stage(host: Handle, path: Text) -> Status {
    with_game(host, |game| match path.optional("path")? {
        Some(path) => Ok(game.host.begin_load_stage_with(path)?),
        None => Ok(game.host.begin_load_stage()?),
    })
}

/// Spawns the rigs afresh.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_load_stage_complete(host: Handle) -> Status {
    with_game(host, |game| Ok(game.host.load_stage_complete()?))
}

/// Reads the config and the kits now. The next frame's events tell what was applied or refused.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_reload(host: Handle) -> Status {
    with_game(host, |game| {
        game.host.reload();
        Ok(())
    })
}

/// Records the game to a file on disk, for `camkit replay`, until the host closes. It replaces an earlier recording, and
/// refuses any other file.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_record(host: Handle, path: Text) -> Status {
    with_game(host, |game| Ok(game.host.record(path.required("path")?)?))
}
