// The kit ABI of camkit-api 1.1: its structs and constants, without their docs and methods.

use abi_stable::StableAbi;
use std::ffi::{CStr, c_char, c_void};

// These three were glam's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct DVec2(pub [f64; 2]);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DVec3(pub [f64; 3]);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct DQuat(pub [f64; 4]);

#[repr(transparent)]
#[derive(Clone, Copy, StableAbi)]
pub struct TargetRef(pub u32);

#[repr(transparent)]
#[derive(Clone, Copy, StableAbi)]
pub struct TrackRef(pub u32);

#[repr(transparent)]
#[derive(Clone, Copy, StableAbi)]
pub struct CameraRef(pub u32);

pub const NONE: u32 = u32::MAX;
pub const ENTRY_SYMBOL: &str = "camkit_kit";
pub const ABI_MAJOR: u32 = 1;
pub const CAMERAS: &CStr = c"cameras/1";
pub const STAGES: &CStr = c"stages/1";
pub const MOVERS: &CStr = c"movers/1";
pub const ARBITERS: &CStr = c"arbiters/1";
pub type Failure = *const c_char;

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Entry {
    pub abi_major: u32,
    pub size: u32,
    pub layout: *const c_void,
    pub name: *const c_char,
    pub version: *const c_char,
    pub license: *const c_char,
    pub description: *const c_char,
    pub open: Option<unsafe extern "C" fn(context: *mut *mut c_void) -> Failure>,
    pub close: Option<unsafe extern "C" fn(context: *mut c_void)>,
    pub extension: Option<unsafe extern "C" fn(context: *mut c_void, name: *const c_char) -> *const c_void>,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct TypeTable {
    pub sizes: Sizes,
    pub layout: *const c_void,
    pub types: *const TypeDecl,
    pub count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Sizes {
    pub type_decl: u32,
    pub prop_decl: u32,
    pub scene: u32,
    pub target: u32,
    pub input: u32,
    pub job: u32,
}

pub const TYPE_FOLLOWS_TARGET: u32 = 1;
pub const TYPE_AIMS_AT_TARGET: u32 = 1 << 1;
pub const TYPE_REPOSITIONS: u32 = 1 << 2;
pub const TYPE_ADDS_NOISE: u32 = 1 << 3;
pub const TYPE_EVERY_STEP: u32 = 1 << 4;
pub const TYPE_NEEDS_POSES: u32 = 1 << 5;

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct TypeDecl {
    pub name: *const c_char,
    pub description: *const c_char,
    pub props: *const PropDecl,
    pub prop_count: usize,
    pub flags: u32,
    pub state_version: u32,
    pub lens: Lens,
    pub context: *mut c_void,
    pub create: Option<
        unsafe extern "C" fn(context: *mut c_void, props: *const RawValue, instance: *mut u64) -> Failure,
    >,
    pub set_props:
        Option<unsafe extern "C" fn(context: *mut c_void, instance: u64, props: *const RawValue) -> Failure>,
    pub destroy: Option<unsafe extern "C" fn(context: *mut c_void, instance: u64) -> Failure>,
    pub save: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            instance: u64,
            bytes: *mut *const u8,
            len: *mut usize,
        ) -> Failure,
    >,
    pub restore: Option<
        unsafe extern "C" fn(context: *mut c_void, instance: u64, bytes: *const u8, len: usize) -> Failure,
    >,
    pub update: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            scene: *const RawScene,
            jobs: *mut Job,
            count: usize,
        ) -> Failure,
    >,
}

pub const JOB_WAKING: u32 = 1;
pub const JOB_WARP: u32 = 1 << 1;
pub const JOB_HAS_VIEW: u32 = 1 << 2;
pub const JOB_INHERIT: u32 = 1 << 3;
pub const JOB_CAMERA_LOOKS: u32 = 1 << 4;
pub const RESULT_HOLD: u32 = 0;
pub const RESULT_POSE: u32 = 1;
pub const RESULT_TRACK: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Job {
    pub instance: u64,
    pub channel: u32,
    pub target: u32,
    pub flags: u32,
    pub result: u32,
    pub aspect: f64,
    pub turn: f64,
    pub pose: Pose,
    pub track: TrackPosition,
    pub candidates: Span,
    pub incumbent: u32,
    pub winner: u32,
}

pub const PROP_BOOL: u32 = 1;
pub const PROP_INT: u32 = 2;
pub const PROP_FLOAT: u32 = 3;
pub const PROP_TEXT: u32 = 4;
pub const PROP_VECTOR: u32 = 5;
pub const PROP_CHOICE: u32 = 6;
pub const PROP_TARGET: u32 = 7;
pub const PROP_TRACK: u32 = 8;
pub const PROP_CAMERA: u32 = 9;
pub const PROP_OPTIONAL: u32 = 10;
pub const PROP_LIST: u32 = 11;
pub const PROP_RECORD: u32 = 12;

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct PropDecl {
    pub name: *const c_char,
    pub help: *const c_char,
    pub unit: *const c_char,
    pub kind: u32,
    pub min: f64,
    pub max: f64,
    pub default_value: RawValue,
    pub items: *const PropDecl,
    pub item_count: usize,
}

pub const VALUE_NONE: u32 = 0;
pub const VALUE_BOOL: u32 = 1;
pub const VALUE_INT: u32 = 2;
pub const VALUE_FLOAT: u32 = 3;
pub const VALUE_TEXT: u32 = 4;
pub const VALUE_VECTOR: u32 = 5;
pub const VALUE_INDEX: u32 = 6;
pub const VALUE_LIST: u32 = 7;

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawValue {
    pub tag: u32,
    pub integer: i64,
    pub number: f64,
    pub vector: [f64; 3],
    pub text: *const c_char,
    pub items: *const RawValue,
    pub count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Span {
    pub first: u32,
    pub count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct TrackPosition {
    pub track: TrackRef,
    pub lap: i32,
    pub along: f64,
    pub across: f64,
    pub above: f64,
}

pub const TARGET_PRESENT: u32 = 1;

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Target {
    #[sabi(unsafe_opaque_field)]
    pub position: DVec3,
    #[sabi(unsafe_opaque_field)]
    pub rotation: DQuat,
    #[sabi(unsafe_opaque_field)]
    pub velocity: DVec3,
    pub radius: f64,
    pub track: TrackPosition,
    pub members: Span,
    pub flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Member {
    pub target: TargetRef,
    pub weight: f64,
    pub radius: f64,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct TrackSpan {
    pub samples: Span,
    pub closed: u32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct TrackSample {
    pub along: f64,
    #[sabi(unsafe_opaque_field)]
    pub position: DVec3,
    #[sabi(unsafe_opaque_field)]
    pub forward: DVec3,
    #[sabi(unsafe_opaque_field)]
    pub right: DVec3,
    pub width: f64,
}

pub const CANDIDATE_SHARED: u32 = 1;
pub const CANDIDATE_POSED: u32 = 1 << 1;

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Candidate {
    pub name: CameraRef,
    pub target: TargetRef,
    pub score: i64,
    pub pose: Pose,
    pub aspect: f64,
    pub flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Hit {
    pub distance: f64,
    pub normal: [f64; 3],
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct HostTable {
    pub context: *mut c_void,
    pub cast: unsafe extern "C" fn(
        context: *mut c_void,
        from: *const [f64; 3],
        to: *const [f64; 3],
        radius: f64,
        hit: *mut Hit,
    ) -> u32,
    pub log: unsafe extern "C" fn(context: *mut c_void, text: *const c_char),
    pub extension: unsafe extern "C" fn(context: *mut c_void, name: *const c_char) -> *const c_void,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct RawScene {
    pub time: f64,
    pub dt: f64,
    pub targets: *const Target,
    pub target_count: usize,
    pub members: *const Member,
    pub member_count: usize,
    pub tracks: *const TrackSpan,
    pub track_count: usize,
    pub samples: *const TrackSample,
    pub sample_count: usize,
    pub inputs: *const Input,
    pub input_count: usize,
    pub buttons: *const Label,
    pub button_count: usize,
    pub states: *const Label,
    pub state_count: usize,
    pub tugs: *const Tug,
    pub tug_count: usize,
    pub tags: *const Label,
    pub tag_count: usize,
    pub impulses: *const Impulse,
    pub impulse_count: usize,
    pub candidates: *const Candidate,
    pub candidate_count: usize,
    pub host: *const HostTable,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Input {
    #[sabi(unsafe_opaque_field)]
    pub movement: DVec2,
    #[sabi(unsafe_opaque_field)]
    pub look: DVec2,
    #[sabi(unsafe_opaque_field)]
    pub look_rate: DVec2,
    pub zoom: f64,
    pub buttons: u64,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Label {
    pub name: [u8; 64],
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Tug {
    #[sabi(unsafe_opaque_field)]
    pub position: DVec3,
    pub inner_radius: f64,
    pub radius: f64,
    pub strength: f64,
    pub tags: Span,
    pub target: TargetRef,
}

pub const IMPULSE_HAS_POSITION: u32 = 1;

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Impulse {
    pub time: f64,
    #[sabi(unsafe_opaque_field)]
    pub position: DVec3,
    #[sabi(unsafe_opaque_field)]
    pub push: DVec3,
    pub tag: Label,
    pub channel: u32,
    pub flags: u32,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Lens {
    pub fov: f64,
    pub near: f64,
    pub far: f64,
    pub ortho_half_height: f64,
    pub roll: f64,
}

#[repr(C)]
#[derive(Clone, Copy, StableAbi)]
pub struct Pose {
    #[sabi(unsafe_opaque_field)]
    pub position: DVec3,
    #[sabi(unsafe_opaque_field)]
    pub rotation: DQuat,
    #[sabi(unsafe_opaque_field)]
    pub subject: DVec3,
    #[sabi(unsafe_opaque_field)]
    pub pivot: DVec3,
    pub clearance: f64,
    pub heading: f64,
    pub lens: Lens,
    pub flags: u32,
}

pub const POSE_HAS_SUBJECT: u32 = 1;
pub const POSE_LOOKS_AT_SUBJECT: u32 = 1 << 1;
pub const POSE_HAS_HEADING: u32 = 1 << 2;
pub const POSE_HAS_LENS: u32 = 1 << 3;
pub const POSE_HAS_PIVOT: u32 = 1 << 4;
pub const POSE_HAS_CLEARANCE: u32 = 1 << 5;
pub const POSE_HAS_FOCUS: u32 = 1 << 6;

// The host's extensions.

pub const COLUMNS: &CStr = c"columns/1";
pub const BOUNDS: &CStr = c"bounds/1";
pub const VALUES: &CStr = c"values/1";
pub const CASTS: &CStr = c"casts/1";
pub const DRAWING: &CStr = c"drawing/1";
pub const TYPE_CASTS_BY_JOB: u32 = 1 << 6;
pub const BOUNDS_REGION: u32 = 0;
pub const BOUNDS_SPHERE: u32 = 1;
pub const BOUNDS_BOX: u32 = 2;

#[repr(C)]
pub struct ColumnTable {
    pub get: unsafe extern "C" fn(context: *mut c_void, job: usize, name: *const c_char, value: *mut f64) -> u32,
    pub set: unsafe extern "C" fn(context: *mut c_void, job: usize, name: *const c_char, value: f64),
}

#[repr(C)]
pub struct Bounds {
    pub center: DVec3,
    pub size: DVec3,
    pub kind: u32,
}

#[repr(C)]
pub struct BoundsTable {
    pub set: unsafe extern "C" fn(context: *mut c_void, job: usize, bounds: *const Bounds),
}

#[repr(C)]
pub struct ValueTable {
    pub get: unsafe extern "C" fn(context: *mut c_void, channel: u32, name: *const c_char, value: *mut f64) -> u32,
}

#[repr(C)]
pub struct RawContact {
    pub hit: Hit,
    pub id: u64,
    pub has_id: u32,
    pub carrier: u32,
}

#[repr(C)]
pub struct CastTable {
    pub cast: unsafe extern "C" fn(
        context: *mut c_void,
        job: usize,
        from: *const [f64; 3],
        to: *const [f64; 3],
        radius: f64,
        contact: *mut RawContact,
    ) -> u32,
    pub set_layers: unsafe extern "C" fn(context: *mut c_void, job: usize, names: *const *const c_char, count: usize),
}

#[repr(C)]
pub struct DrawingTable {
    pub is_drawing: unsafe extern "C" fn(context: *mut c_void) -> u32,
    pub line: unsafe extern "C" fn(context: *mut c_void, job: usize, from: *const [f64; 3], to: *const [f64; 3], color: u32),
}
