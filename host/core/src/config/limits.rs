//! The limits that the checks and the schema share.

/// The version of the config format.
pub const FORMAT: u32 = 1;
/// The most includes that a config may have, in all its files.
pub const MAX_INCLUDES: usize = 4096;
/// The most channels that a config may have.
pub const MAX_CHANNELS: usize = 65_536;
/// The most cameras that a game may have.
pub const MAX_CAMERAS: u64 = 1_000_000;
/// The most stages that a camera may have.
pub const MAX_STAGES: usize = 64;
/// How many `parent` links may lie above a camera.
pub const MAX_PARENTS: usize = 64;
/// The most blends, level cores, or things of any one kind in the world.
pub const MAX_ENTRIES: usize = 100_000;
/// The most arbiters in one list.
pub const MAX_ARBITERS: usize = 16;
/// The most values that a config may declare.
pub const MAX_VALUES: usize = 1024;
/// How many presets, or rigs, may lie behind one that extends them.
pub const MAX_EXTENDS: usize = 64;
/// The most keys and items that `extends` may copy.
pub const MAX_INHERITED: usize = 8_000_000;
/// How deep mixes may lie within each other.
pub const MAX_MIX_DEPTH: usize = 8;
/// The most layers that a collider may be in, or a cast may name.
pub const MAX_LAYERS: usize = camkit_api::abi::MAX_LAYERS;
