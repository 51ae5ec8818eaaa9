//! The exported symbol, and the tables of functions behind it.

use super::{Job, Lens, PropDecl, RawScene, RawValue};
use std::ffi::{CStr, c_char, c_void};

/// The name under which a kit exports its [`Entry`].
pub const ENTRY_SYMBOL: &str = "camkit_kit";
/// A host loads only kits of its own major version.
pub const ABI_MAJOR: u32 = 1;

/// The extension that holds a kit's cameras, as a [`TypeTable`].
pub const CAMERAS: &CStr = c"cameras/1";
/// The extension that holds a kit's stages, as a [`TypeTable`].
pub const STAGES: &CStr = c"stages/1";
/// The extension that holds a kit's movers, as a [`TypeTable`].
pub const MOVERS: &CStr = c"movers/1";
/// The extension that holds a kit's arbiters, as a [`TypeTable`].
pub const ARBITERS: &CStr = c"arbiters/1";

/// Null when a call succeeded. Otherwise the reason, valid until the next call into the kit.
pub type Failure = *const c_char;

/// What a kit exports. Its text lives as long as the library.
#[repr(C)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
pub struct Entry {
    /// [`ABI_MAJOR`]. It comes first in every version.
    pub abi_major: u32,
    /// The size of this struct.
    pub size: u32,
    /// This struct's `abi_stable` layout, or null in a kit that is not written in Rust.
    pub layout: *const c_void,
    /// The name by which the kit is known, whatever its file is called.
    pub name: *const c_char,
    /// The kit's own version.
    pub version: *const c_char,
    /// An SPDX licence expression.
    pub license: *const c_char,
    /// One line on what the kit is for.
    pub description: *const c_char,
    /// Starts the kit, and stores a context for the other calls. Called first, and once for each `close`.
    pub open: Option<unsafe extern "C" fn(context: *mut *mut c_void) -> Failure>,
    /// Ends what `open` started. Every instance has been destroyed, unless a call failed.
    pub close: Option<unsafe extern "C" fn(context: *mut c_void)>,
    /// The extension of that name, valid until `close`, or null if the kit does not offer it.
    pub extension: Option<unsafe extern "C" fn(context: *mut c_void, name: *const c_char) -> *const c_void>,
}

// SAFETY: an entry is never written to, and points only at constants.
unsafe impl Sync for Entry {}

/// A kit's registrations of one kind.
#[repr(C)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
pub struct TypeTable {
    /// The sizes of the structs that the kit was built with.
    pub sizes: Sizes,
    /// This struct's `abi_stable` layout, or null in a kit that is not written in Rust.
    pub layout: *const c_void,
    /// The registrations.
    pub types: *const TypeDecl,
    /// How many there are.
    pub count: usize,
}

/// Struct sizes, which are all that a host can check of a kit with no layout.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
pub struct Sizes {
    /// Of [`TypeDecl`].
    pub type_decl: u32,
    /// Of [`PropDecl`].
    pub prop_decl: u32,
    /// Of [`RawScene`].
    pub scene: u32,
    /// Of [`Target`](super::Target).
    pub target: u32,
    /// Of [`Input`](super::Input).
    pub input: u32,
    /// Of [`Job`].
    pub job: u32,
}

impl Sizes {
    /// The sizes in this build.
    pub const OURS: Self = Self {
        type_decl: size_of::<TypeDecl>() as u32,
        prop_decl: size_of::<PropDecl>() as u32,
        scene: size_of::<RawScene>() as u32,
        target: size_of::<super::Target>() as u32,
        input: size_of::<super::Input>() as u32,
        job: size_of::<Job>() as u32,
    };
}

/// A camera moves with its target.
pub const TYPE_FOLLOWS_TARGET: u32 = 1;
/// A camera keeps its target in view.
pub const TYPE_AIMS_AT_TARGET: u32 = 1 << 1;
/// A stage runs after the aim stages. With neither phase flag, it is an aim stage.
pub const TYPE_REPOSITIONS: u32 = 1 << 2;
/// A stage runs last, and is left out of the stable pose.
pub const TYPE_ADDS_NOISE: u32 = 1 << 3;
/// An arbiter runs every step, not just after a change.
pub const TYPE_EVERY_STEP: u32 = 1 << 4;
/// An arbiter reads its candidates' poses, so they update even on standby.
pub const TYPE_NEEDS_POSES: u32 = 1 << 5;
/// Each of its casts names its job. Any other type gets one job in a call while the game answers casts, so that the game
/// can be told whose they are.
pub const TYPE_CASTS_BY_JOB: u32 = 1 << 6;

/// One registration. Each function takes its `context`, and arguments are valid for that call alone.
#[repr(C)]
#[derive(Clone, Copy)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
pub struct TypeDecl {
    /// What a config calls it.
    pub name: *const c_char,
    /// One line for lists.
    pub description: *const c_char,
    /// Its props.
    pub props: *const PropDecl,
    /// How many props it has.
    pub prop_count: usize,
    /// The `TYPE_` flags.
    pub flags: u32,
    /// Saved state is offered only to a build with the same number.
    pub state_version: u32,
    /// A camera's lens, where the config gives none.
    pub lens: Lens,
    /// Passed to each function.
    pub context: *mut c_void,
    /// Makes an instance, and stores any number that identifies it. `props` is a list in declared order,
    /// which the host has checked.
    pub create: Option<
        unsafe extern "C" fn(context: *mut c_void, props: *const RawValue, instance: *mut u64) -> Failure,
    >,
    /// Gives an instance new props. Its state stays.
    pub set_props:
        Option<unsafe extern "C" fn(context: *mut c_void, instance: u64, props: *const RawValue) -> Failure>,
    /// Frees an instance.
    pub destroy: Option<unsafe extern "C" fn(context: *mut c_void, instance: u64) -> Failure>,
    /// Points at an instance's state. The bytes stay valid until the next call into the kit.
    pub save: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            instance: u64,
            bytes: *mut *const u8,
            len: *mut usize,
        ) -> Failure,
    >,
    /// Gives a new instance what `save` returned, perhaps in another build. On failure it stays as created.
    pub restore: Option<
        unsafe extern "C" fn(context: *mut c_void, instance: u64, bytes: *const u8, len: usize) -> Failure,
    >,
    /// Does the jobs. It may be called several times in a step, but time passes for an instance only once.
    pub update: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            scene: *const RawScene,
            jobs: *mut Job,
            count: usize,
        ) -> Failure,
    >,
}
