//! What the game tells its cameras, besides where things are.

use super::Span;
use crate::TargetRef;
use glam::{DVec2, DVec3};

/// A channel's input for one step. While no time passes, `look` and `zoom` are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Input {
    /// Right and forward, each from −1 to 1.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub movement: DVec2,
    /// Degrees right and up, as from a mouse.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub look: DVec2,
    /// Degrees a second right and up, as from a stick.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub look_rate: DVec2,
    /// Notches of the wheel. Positive is closer.
    pub zoom: f64,
    /// Bit `n` is set while the scene's button `n` is held.
    pub buttons: u64,
}

/// The name of a button, a tag or a game state, padded with NUL.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
pub struct Label {
    /// The bytes, of which the last is always NUL.
    pub name: [u8; 64],
}

impl Label {
    /// The empty name.
    pub const EMPTY: Self = Self { name: [0; 64] };

    /// The label of that name, unless the name is too long or holds a NUL.
    pub fn named(name: &str) -> Option<Self> {
        let mut label = Self::EMPTY;
        label.name[..63].get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        (!name.contains('\0')).then_some(label)
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        let name = std::ffi::CStr::from_bytes_until_nul(&self.name);
        name.ok().and_then(|name| name.to_str().ok()).unwrap_or_default()
    }
}

#[cfg(wire)]
impl serde::Serialize for Label {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

#[cfg(wire)]
impl<'de> serde::Deserialize<'de> for Label {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::named(<&str>::deserialize(deserializer)?)
            .ok_or_else(|| serde::de::Error::custom("a label is too long, or holds a NUL"))
    }
}

/// Something in the world that draws the eye.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Tug {
    /// Where it is: in the world, or with a `target` as an offset from that.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub position: DVec3,
    /// It pulls in full within this many metres.
    pub inner_radius: f64,
    /// It does not pull from further than this.
    pub radius: f64,
    /// The share of the way to it that a camera leans, from 0 to 1.
    pub strength: f64,
    /// Its tags in the scene.
    pub tags: Span,
    /// The target that carries it, or [`NONE`](super::NONE). It does not pull while that is absent.
    pub target: TargetRef,
}

/// An impulse's `position` is set. Otherwise it is felt everywhere, at once and in full.
pub const IMPULSE_HAS_POSITION: u32 = 1;

/// A blow that the game has reported, such as a blast or a landing.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Impulse {
    /// The seconds played when it struck.
    pub time: f64,
    /// Where it struck.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub position: DVec3,
    /// The way that it pushes, in world axes, times its strength.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub push: DVec3,
    /// What kind it is, or empty.
    pub tag: Label,
    /// The one channel that feels it, or [`NONE`](super::NONE) for all.
    pub channel: u32,
    /// The `IMPULSE_` flags.
    pub flags: u32,
}

impl Impulse {
    /// Where it struck, unless it is felt everywhere.
    pub fn source(&self) -> Option<DVec3> {
        (self.flags & IMPULSE_HAS_POSITION != 0).then_some(self.position)
    }
}
