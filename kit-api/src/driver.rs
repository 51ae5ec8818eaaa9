//! A registration with its Rust type erased: the safe mirror of the ABI. For hosts, not for kits.

use crate::abi::{self, Job, Label, TrackSample, TrackSpan};
use crate::props::{Prop, Value};
use crate::{Bounds, Candidate, Contact, DebugLine, Hit, Impulse, Input, Lens, Member, Target, Tug};
use std::any::Any;
use std::ffi::CStr;

pub use crate::damped::LastDecay;
pub use crate::layers::with_layers;
pub use crate::track::{Knot, sample_track};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    Camera,
    Stage,
    Mover,
    Arbiter,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Camera, Self::Stage, Self::Mover, Self::Arbiter];

    pub fn noun(self) -> &'static str {
        ["camera", "stage", "mover", "arbiter"][self as usize]
    }

    pub fn extension(self) -> &'static CStr {
        [abi::CAMERAS, abi::STAGES, abi::MOVERS, abi::ARBITERS][self as usize]
    }
}

/// All that can be known of a registration without running it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(wire, derive(serde::Serialize, serde::Deserialize))]
pub struct Declaration {
    pub role: Role,
    pub name: String,
    pub description: String,
    pub props: Vec<Prop>,
    /// The ABI's `TYPE_` flags.
    pub flags: u32,
    pub state_version: u32,
    pub lens: Lens,
}

/// Owns and runs the instances of one registration. Each method is its namesake in [`abi::TypeDecl`].
pub trait Driver: Send {
    fn create(&mut self, props: &Value) -> Result<u64, String>;
    fn set_props(&mut self, instance: u64, props: &Value) -> Result<(), String>;
    fn destroy(&mut self, instance: u64) -> Result<(), String>;
    fn save(&mut self, instance: u64) -> Result<Vec<u8>, String>;
    fn restore(&mut self, instance: u64, state: &[u8]) -> Result<(), String>;
    fn update(&mut self, scene: &Scene, jobs: &mut [Job], host: &dyn Services) -> Result<(), String>;

    /// Whether each call is a round trip over the wire. This one has no namesake.
    fn is_remote(&self) -> bool {
        false
    }

    /// Starts the far end again, if it has died. It is called only while the kit has no instances.
    fn revive(&mut self) {}
}

/// The safe mirror of [`abi::HostTable`] and its extensions. A `job` is an index into the update's `jobs`.
pub trait Services {
    fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit>;
    fn log(&self, text: &str);
    fn column(&self, job: usize, name: &str) -> Option<f64>;
    fn set_column(&self, job: usize, name: &str, value: f64);
    fn set_bounds(&self, job: usize, bounds: Bounds);
    fn value(&self, channel: u32, name: &str) -> Option<f64>;

    /// A cast on behalf of one job, through that job's layers.
    fn cast_for(&self, job: usize, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Contact>;

    /// The only layers that stop a job's casts, for the rest of this update. With none, all do.
    fn set_layers(&self, job: usize, layers: &[Label]);

    /// Whether anyone looks at what is drawn.
    fn is_drawing(&self) -> bool;

    fn draw(&self, job: usize, line: DebugLine);

    /// Visits, in a fixed order, the index of at least every tug that could reach a point. It does not cross the ABI.
    fn visit_tugs_at(&self, scene: &Scene, _point: [f64; 3], visit: &mut dyn FnMut(usize)) {
        (0..scene.tugs.len()).for_each(visit);
    }
}

/// The safe mirror of [`abi::RawScene`], less its way back to the host.
#[derive(Default)]
pub struct Scene<'a> {
    pub time: f64,
    pub dt: f64,
    pub targets: &'a [Target],
    pub members: &'a [Member],
    pub tracks: &'a [TrackSpan],
    pub samples: &'a [TrackSample],
    /// Changes whenever the tracks do. It does not cross the ABI.
    pub tracks_revision: u64,
    pub inputs: &'a [Input],
    pub buttons: &'a [Label],
    pub states: &'a [Label],
    pub tugs: &'a [Tug],
    pub tags: &'a [Label],
    pub impulses: &'a [Impulse],
    pub candidates: &'a [Candidate],
    /// Starts as its default, and holds for just this `dt`.
    pub last_decay: LastDecay,
}

/// Says what a caught panic was about.
pub fn describe_panic(payload: &(dyn Any + Send)) -> String {
    let text =
        payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    format!("it panicked: {}", text.unwrap_or("no message"))
}
