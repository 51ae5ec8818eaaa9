//! The world as an update call sees it. All but the host table is plain data that refers by index.

use super::{Impulse, Input, Label, NONE, Pose, Tug};
use crate::props::{CameraRef, TargetRef, TrackRef};
use glam::{DQuat, DVec3};
use std::ffi::{c_char, c_void};

/// A run of items in one of the scene's arrays.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Span {
    /// The index of the first.
    pub first: u32,
    /// How many there are.
    pub count: u32,
}

impl Span {
    /// The items that it covers.
    pub fn of<T>(self, items: &[T]) -> &[T] {
        &items[self.first as usize..][..self.count as usize]
    }
}

/// Where something is on a track.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct TrackPosition {
    /// The track.
    pub track: TrackRef,
    /// How many times it has passed the start of a closed track, less the times it went back.
    pub lap: i32,
    /// Metres along the centreline.
    pub along: f64,
    /// Metres to the right of it, on the banked surface.
    pub across: f64,
    /// Metres off that surface.
    pub above: f64,
}

impl TrackPosition {
    /// The position of something that rides no track.
    pub const OFF_TRACK: Self = Self { track: TrackRef(NONE), lap: 0, along: 0.0, across: 0.0, above: 0.0 };
}

/// A target exists. Without this flag its other fields mean nothing.
pub const TARGET_PRESENT: u32 = 1;

/// Something that a camera can follow: one thing, or the weighted centre of a group.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Target {
    /// Where it is at the end of the step.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub position: DVec3,
    /// It faces its own −Z.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub rotation: DQuat,
    /// Metres a second, over the last step in which time passed.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub velocity: DVec3,
    /// For a group, the radius about `position` that holds its members.
    pub radius: f64,
    /// Its place on a track, or [`TrackPosition::OFF_TRACK`].
    pub track: TrackPosition,
    /// A group's members in the scene.
    pub members: Span,
    /// The `TARGET_` flags.
    pub flags: u32,
}

impl Target {
    /// Whether it exists.
    #[inline]
    pub fn is_present(&self) -> bool {
        self.flags & TARGET_PRESENT != 0
    }

    /// Its place on a track, if it rides one.
    #[inline]
    pub fn track_position(&self) -> Option<TrackPosition> {
        (self.track.track.0 != NONE).then_some(self.track)
    }
}

/// A target's part in a group.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Member {
    /// The target, which may be absent.
    pub target: TargetRef,
    /// Its pull on the group's centre.
    pub weight: f64,
    /// Its size in metres.
    pub radius: f64,
}

impl Member {
    /// How much of it counts toward the group's size, from 0 to 1, given the greatest weight in the group. A member
    /// whose weight fades out thus shrinks into the centre, and does not vanish at the last moment.
    pub fn presence(&self, heaviest: f64) -> f64 {
        (self.weight / heaviest.min(1.0)).min(1.0)
    }
}

/// A track, as a run of the scene's samples. One with none no longer exists.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct TrackSpan {
    /// Its samples, in order. A closed track's last repeats its first.
    pub samples: Span,
    /// 1 for a loop, and otherwise 0.
    pub closed: u32,
}

/// A point on a centreline. Between two, the line is the cubic that matches both tangents.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct TrackSample {
    /// Metres from the start.
    pub along: f64,
    /// The point.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub position: DVec3,
    /// The unit tangent.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub forward: DVec3,
    /// The unit vector across the banked surface.
    #[cfg_attr(layout, sabi(unsafe_opaque_field))]
    pub right: DVec3,
    /// Metres from edge to edge.
    pub width: f64,
}

/// The candidate stands in every channel.
pub const CANDIDATE_SHARED: u32 = 1;
/// The candidate's `pose` is set.
pub const CANDIDATE_POSED: u32 = 1 << 1;

/// A camera that an arbiter may choose.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Candidate {
    /// Its name, without its channel.
    pub name: CameraRef,
    /// Its target, which may be absent.
    pub target: TargetRef,
    /// Its priority plus influences.
    pub score: i64,
    /// Its latest pose, before noise.
    pub pose: Pose,
    /// The width over height that `pose` is framed for.
    pub aspect: f64,
    /// The `CANDIDATE_` flags.
    pub flags: u32,
}

impl Candidate {
    /// Whether it stands in every channel.
    pub fn is_shared(&self) -> bool {
        self.flags & CANDIDATE_SHARED != 0
    }

    /// Its latest pose. On standby it has one only if the arbiter asks for poses.
    pub fn latest_pose(&self) -> Option<&Pose> {
        (self.flags & CANDIDATE_POSED != 0).then_some(&self.pose)
    }
}

/// Where a cast stopped.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Hit {
    /// Metres that the sphere's centre travelled. It is 0 if the sphere started inside something.
    pub distance: f64,
    /// The unit normal of the surface, which from inside is the way out.
    pub normal: [f64; 3],
}

/// What a kit may ask of the host during an update. Each function takes `context`.
///
/// Only the thread on which the host called `update` may call these, or an extension's, and only until that returns.
/// Any other call does nothing, and returns 0 or null. Unless it is to `log`, it also fails that update, or the kit's
/// next if none is running.
#[repr(C)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
pub struct HostTable {
    /// Passed to each function.
    pub context: *mut c_void,
    /// Sweeps a sphere between two points. Returns 1 and fills `hit` if something is in the way.
    pub cast: unsafe extern "C" fn(
        context: *mut c_void,
        from: *const [f64; 3],
        to: *const [f64; 3],
        radius: f64,
        hit: *mut Hit,
    ) -> u32,
    /// Writes a line to the host's log.
    pub log: unsafe extern "C" fn(context: *mut c_void, text: *const c_char),
    /// The host's extension of that name, such as `columns/1`, or null if it has none. It is valid during the update.
    pub extension: unsafe extern "C" fn(context: *mut c_void, name: *const c_char) -> *const c_void,
}

/// The scene of one update call. It and all that it points to are valid for that call alone.
#[repr(C)]
#[cfg_attr(layout, derive(abi_stable::StableAbi))]
pub struct RawScene {
    /// Seconds played, at the end of the step.
    pub time: f64,
    /// Seconds that pass in this call. It is never negative; at 0, a repeated call must change nothing.
    pub dt: f64,
    /// Targets and groups.
    pub targets: *const Target,
    /// How many there are.
    pub target_count: usize,
    /// The members of every group.
    pub members: *const Member,
    /// How many there are.
    pub member_count: usize,
    /// Tracks.
    pub tracks: *const TrackSpan,
    /// How many there are.
    pub track_count: usize,
    /// The samples of every track.
    pub samples: *const TrackSample,
    /// How many there are.
    pub sample_count: usize,
    /// Input, by channel.
    pub inputs: *const Input,
    /// How many there are.
    pub input_count: usize,
    /// The names behind the bits of [`Input::buttons`].
    pub buttons: *const Label,
    /// How many there are.
    pub button_count: usize,
    /// The game's state, by channel. A channel past the end has the empty one.
    pub states: *const Label,
    /// How many there are.
    pub state_count: usize,
    /// Tugs.
    pub tugs: *const Tug,
    /// How many there are.
    pub tug_count: usize,
    /// The tags of every tug.
    pub tags: *const Label,
    /// How many there are.
    pub tag_count: usize,
    /// Recent impulses, oldest first.
    pub impulses: *const Impulse,
    /// How many there are.
    pub impulse_count: usize,
    /// The candidates of every arbiter's job.
    pub candidates: *const Candidate,
    /// How many there are.
    pub candidate_count: usize,
    /// The way back to the host.
    pub host: *const HostTable,
}
