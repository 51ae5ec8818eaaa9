//! Which channels play, and how each is set up.

use crate::handles::{Handle, with_game};
use crate::pointers::Text;
use crate::status::Status;
use camkit::Up;

/// Has the first `count` of the config's channels play. It applies at once, or at the start.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_active_channel_count(host: Handle, count: u32) -> Status {
    with_game(host, |game| {
        game.host.set_active_channel_count(count);
        Ok(())
    })
}

/// Joins a player.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_enable_channel(host: Handle, channel: u32) -> Status {
    with_game(host, |game| Ok(game.host.enable_channel(channel)?))
}

/// Drops a player. The channel keeps its target.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_disable_channel(host: Handle, channel: u32) -> Status {
    with_game(host, |game| Ok(game.host.disable_channel(channel)?))
}

/// Stamps a channel's rig again. Onto its own channel, only the token changes. Onto another, the rig moves there, and
/// swaps with any rig that is in the way.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_restamp(host: Handle, channel: u32, to: u32) -> Status {
    with_game(host, |game| Ok(game.host.restamp(channel, to)?))
}

/// Gives a channel a target or a group, which need not exist yet. Null takes its target away.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_channel_target(host: Handle, channel: u32, target: Text) -> Status {
    with_game(host, |game| Ok(game.host.set_channel_target(channel, target.optional_name("target")?)?))
}

/// Gives a channel a direction for up.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_up(host: Handle, channel: u32, x: f64, y: f64, z: f64) -> Status {
    with_game(host, |game| Ok(game.host.set_up(channel, Some(Up::Direction([x, y, z])))?))
}

/// Has a channel's up lead away from a point, such as the centre of a planet.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_up_away_from(host: Handle, channel: u32, x: f64, y: f64, z: f64) -> Status {
    with_game(host, |game| Ok(game.host.set_up(channel, Some(Up::AwayFrom([x, y, z])))?))
}

/// Has a channel's up be its target's own.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_up_to_target(host: Handle, channel: u32) -> Status {
    with_game(host, |game| Ok(game.host.set_up(channel, Some(Up::Target))?))
}

/// Lets the config decide a channel's up again.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_reset_up(host: Handle, channel: u32) -> Status {
    with_game(host, |game| Ok(game.host.set_up(channel, None)?))
}

/// Has a channel's following cameras work in the frame of a target, such as a train. With null they leave.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_aboard(host: Handle, channel: u32, target: Text) -> Status {
    with_game(host, |game| Ok(game.host.set_aboard(channel, target.optional_name("target")?)?))
}

/// Takes a share of the shake and roll out of a channel's view: none at 0, and all at 1.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_reduced_motion(host: Handle, channel: u32, amount: f64) -> Status {
    with_game(host, |game| Ok(game.host.set_reduced_motion(channel, amount)?))
}
