//! The limits that several tables share.

/// The most channels that a config may have.
pub const MAX_CHANNELS: usize = 65_536;
/// How many `parent` links may lie above a camera.
pub const MAX_PARENTS: usize = 64;
/// The most blends, level cores, or things of any one kind in the world.
pub const MAX_ENTRIES: usize = 100_000;
