//! Steps one camera, stage or mover in a plain `#[test]`, with no host, config or library.
//!
//! ```
//! use camkit_api::harness::{self, Collider, TARGET};
//! use camkit_api::prelude::*;
//!
//! /// Hangs 10 m above its target, or under any roof.
//! #[derive(Default, Serialize, Deserialize)]
//! struct Overhead;
//!
//! impl Camera for Overhead {
//!     type Props = ();
//!
//!     fn update(&mut self, _: &(), step: &Step) -> Option<Pose> {
//!         let target = step.target()?.position;
//!         let height = step.cast(target, target + DVec3::Y * 10.0, 0.5).map_or(10.0, |hit| hit.distance);
//!         Some(Pose::looking_at(target + DVec3::Y * height, target))
//!     }
//! }
//!
//! let mut overhead = harness::camera::<Overhead>();
//! overhead.add_collider(Collider::cuboid([20.0, 5.0, 0.0], [4.0, 2.0, 4.0]));
//! assert_eq!(overhead.step(0.0).unwrap().position.y, 10.0);
//!
//! overhead.set_target(TARGET, [20.0, 0.0, 0.0]);
//! assert_eq!(overhead.step(1.0 / 60.0).unwrap().position.y, 3.5);
//! ```
//!
//! It gives the type's own answer, before the host steadies its roll, blends it or keeps it clear of walls. Its scene has
//! no tracks, groups, tugs or impulses: for those, and for arbiters, link the kit into a `camkit::Host`.
//!
//! A wrong use panics, and so does an answer that a host would take as a fault.

mod collider;
mod defaults;
mod services;
mod targets;

pub use collider::Collider;

use crate::abi::{self, Job, Label};
use crate::driver::Scene;
use crate::step::Caller;
use crate::{
    Camera, DebugLine, Input, Lens, Mover, Placement, Pose, Props, Stage, State, Step, Target, TargetRef,
};
use glam::{DQuat, DVec3};
use services::Services;
use targets::Targets;

/// The instance's own target. It starts at the origin, facing −Z.
pub const TARGET: TargetRef = TargetRef(0);

/// One instance, and the scene round it.
pub struct Harness<T, P> {
    /// What the instance remembers.
    pub state: T,
    /// The player's input. Its `look` and `zoom` go to the next step in which time passes, and the rest is held.
    pub input: Input,
    /// The pose that a stage is given, the view that steers a mover, or the one that a waking camera takes over. With
    /// none, a stage gets a camera that looks at the target from 2 m above it and 5 m along +Z.
    pub view: Option<Pose>,
    /// The lens, as a config would give it.
    pub lens: Lens,
    /// Width over height. It starts as 16:9.
    pub aspect: f64,
    props: P,
    update: Update<T, P>,
    targets: Targets,
    buttons: Vec<Label>,
    services: Services,
    time: f64,
    is_awake: bool,
}

enum Update<T, P> {
    Camera(fn(&mut T, &P, &Step) -> Option<Pose>),
    Stage(fn(&mut T, &P, &Step, Pose) -> Pose),
    Mover(fn(&mut T, &P, &Step) -> Option<Placement>),
}

/// A new camera, with its default props. A prop that has no default is as near to nothing as it can be.
pub fn camera<T: Camera>() -> Harness<T, T::Props> {
    Harness { lens: T::LENS, ..Harness::new(Update::Camera(T::update)) }
}

/// The same, for a stage.
pub fn stage<T: Stage>() -> Harness<T, T::Props> {
    Harness::new(Update::Stage(T::update))
}

/// The same, for a mover, which moves [`TARGET`].
pub fn mover<T: Mover>() -> Harness<T, T::Props> {
    Harness::new(Update::Mover(T::update))
}

impl<T: State, P: Props> Harness<T, P> {
    fn new(update: Update<T, P>) -> Self {
        Self {
            state: T::default(),
            input: Input::default(),
            view: None,
            lens: Lens::STANDARD,
            aspect: Job::BLANK.aspect,
            props: defaults::props(),
            update,
            targets: Targets::new(),
            buttons: Vec::new(),
            services: Services::default(),
            time: 0.0,
            is_awake: false,
        }
    }

    /// Lets so many seconds pass. Returns a camera's or a stage's pose, or where a mover's target now is. It is `None`
    /// if the instance holds. The first step wakes it, except that a mover runs only when time passes.
    #[track_caller]
    pub fn step(&mut self, dt: f64) -> Option<Pose> {
        assert!(dt >= 0.0 && dt.is_finite(), "a step takes a finite number of seconds from 0 up, not {dt}");
        self.time += dt;
        let before = self.target(TARGET).copied();
        self.targets.advance(dt);
        let pose = match self.update {
            Update::Mover(_) => before.filter(|_| dt > 0.0).and_then(|before| self.run_mover(dt, &before)),
            _ => self.run(dt, 0),
        };
        if dt > 0.0 {
            (self.input.look, self.input.zoom) = Default::default();
        }
        pose
    }

    /// Edits the props, as a config's edit would: a damped camera glides from where it is. Ranges are not checked.
    #[track_caller]
    pub fn set_props(&mut self, edit: impl FnOnce(&mut P)) {
        edit(&mut self.props);
        self.catch_up(0);
    }

    /// Saves the state and reads it back, as a reload or a saved game does.
    #[track_caller]
    pub fn reload(&mut self) {
        let saved = rmp_serde::to_vec_named(&self.state).expect("the state cannot be saved");
        self.state = rmp_serde::from_slice(&saved).expect("the saved state cannot be read");
    }

    /// Adds another target, for a prop to name.
    #[track_caller]
    pub fn add_target(&mut self, position: impl Into<DVec3>) -> TargetRef {
        self.targets.add(position.into())
    }

    /// Sends a target to a position, which it reaches at the end of the next step in which time passes. One that has not
    /// been through a step yet, or was removed, is there at once.
    #[track_caller]
    pub fn set_target(&mut self, target: TargetRef, position: impl Into<DVec3>) {
        self.targets.send(target, Some(position.into()), None);
    }

    /// The same, for its rotation.
    #[track_caller]
    pub fn turn_target(&mut self, target: TargetRef, rotation: DQuat) {
        self.targets.send(target, None, Some(rotation));
    }

    /// Teleports a target, and tells the instance so.
    #[track_caller]
    pub fn warp_target(&mut self, target: TargetRef, position: impl Into<DVec3>) {
        self.targets.warp(target, position.into());
        self.catch_up(abi::JOB_WARP);
    }

    /// Takes a target away, until it is next [set](Self::set_target).
    #[track_caller]
    pub fn remove_target(&mut self, target: TargetRef) {
        self.targets.remove(target);
    }

    /// A target as the instance sees it, while it exists.
    pub fn target(&self, target: TargetRef) -> Option<&Target> {
        self.targets.all().get(target.0 as usize).filter(|target| target.is_present())
    }

    /// Holds exactly these buttons.
    #[track_caller]
    pub fn hold(&mut self, buttons: &[&str]) {
        assert!(buttons.len() <= 64, "at most 64 buttons can be held, not {}", buttons.len());
        let labels: Option<_> = buttons.iter().map(|name| Label::named(name)).collect();
        self.buttons = labels.expect("a button's name has at most 63 bytes, and no NUL");
        self.input.buttons = (0..buttons.len()).fold(0, |bits, bit| bits | 1 << bit);
    }

    /// Declares a value, or changes it.
    #[track_caller]
    pub fn set_value(&mut self, name: &str, value: f64) {
        assert!(value.is_finite(), "the value `{name}` must be finite, not {value}");
        self.services.values.insert(name.to_owned(), value);
    }

    /// Puts something in the way of casts.
    pub fn add_collider(&mut self, collider: Collider) {
        self.services.colliders.push(collider);
    }

    /// A column that the last update set.
    pub fn column(&self, name: &str) -> Option<f64> {
        self.services.answers.borrow().columns.get(name).copied()
    }

    /// The debug lines and points that the last update drew.
    pub fn lines(&self) -> Vec<DebugLine> {
        self.services.answers.borrow().lines.clone()
    }

    /// Shows a live camera or stage a jump or an edit, in an update in which no time passes.
    #[track_caller]
    fn catch_up(&mut self, flags: u32) {
        if self.is_awake && !matches!(self.update, Update::Mover(_)) {
            self.run(0.0, flags);
        }
    }

    /// Refuses what a test has set that no host would hand to an instance.
    #[track_caller]
    fn check_fields(&self) {
        let Self { input, view, lens, aspect, .. } = self;
        let sticks = [input.movement, input.look_rate, input.look];
        assert!(
            sticks.iter().all(|stick| stick.is_finite()) && input.zoom.is_finite(),
            "`input` is not finite: {input:?}"
        );
        assert!(
            view.is_none_or(|view| is_sound(&view)),
            "`view` is not finite, or has no rotation: {view:?}"
        );
        assert!(lens.is_valid(), "`lens` is not valid: {lens:?}");
        assert!(*aspect > 0.0 && aspect.is_finite(), "`aspect` must be finite and above 0, not {aspect}");
    }

    /// What the instance is asked. There is nothing for a stage whose camera has no pose.
    fn job(&self, mut flags: u32) -> Option<Job> {
        flags |= if self.is_awake { 0 } else { abi::JOB_WAKING };
        let pose = match (&self.update, self.view) {
            (Update::Stage(_), view) => {
                let follow = |target: &Target| {
                    Pose::looking_at(target.position + DVec3::new(0.0, 2.0, 5.0), target.position)
                };
                let mut pose = view.or_else(|| self.target(TARGET).map(follow))?;
                pose.fill_in_aim();
                flags |= if pose.flags & Pose::LOOKS_AT_SUBJECT != 0 { abi::JOB_CAMERA_LOOKS } else { 0 };
                if pose.flags & Pose::HAS_LENS != 0 { pose } else { pose.with_lens(self.lens) }
            }
            (update, Some(view)) if !self.is_awake || matches!(update, Update::Mover(_)) => {
                flags |= abi::JOB_HAS_VIEW;
                view.with_lens(self.lens)
            }
            _ => Pose::ORIGIN.with_lens(self.lens),
        };
        Some(Job { channel: 0, target: TARGET.0, flags, aspect: self.aspect, pose, ..Job::BLANK })
    }

    /// A mover sees the velocity of the step before, and its answer gives the next.
    #[track_caller]
    fn run_mover(&mut self, dt: f64, before: &Target) -> Option<Pose> {
        let Target { position, rotation, .. } = *self.target(TARGET)?;
        self.targets.place(TARGET, position, rotation, before.velocity);
        let answer = self.run(dt, 0);
        let Pose { position, rotation, .. } = answer.unwrap_or(Pose::new(position, rotation));
        self.targets.place(TARGET, position, rotation, (position - before.position) / dt);
        answer
    }

    #[track_caller]
    fn run(&mut self, dt: f64, flags: u32) -> Option<Pose> {
        self.check_fields();
        self.services.answers.take();
        let job = self.job(flags);
        self.is_awake = false;
        let jobs = [job?];
        let inputs =
            [if dt > 0.0 { self.input } else { Input { look: Default::default(), zoom: 0.0, ..self.input } }];
        let scene = Scene {
            time: self.time,
            dt,
            targets: self.targets.all(),
            inputs: &inputs,
            buttons: &self.buttons,
            ..Scene::default()
        };
        let caller = Caller::new(&self.services, &jobs);
        let (step, asked) = (Step { scene: &scene, job: &jobs[0], caller: &caller }, jobs[0].pose);
        let pose = match self.update {
            Update::Camera(update) => update(&mut self.state, &self.props, &step),
            Update::Stage(update) => Some(update(&mut self.state, &self.props, &step, asked)),
            Update::Mover(update) => {
                update(&mut self.state, &self.props, &step).map(|placement| match placement {
                    Placement::World(position, rotation) => Pose::new(position, rotation),
                    Placement::Track(_) => {
                        panic!("the update is a fault: it named a track, and a harness has none")
                    }
                })
            }
        };
        self.is_awake = pose.is_some() || matches!(self.update, Update::Mover(_));
        match caller.finish().and_then(|()| pose.map(|pose| complete(pose, asked.lens)).transpose()) {
            Ok(pose) => pose,
            Err(cause) => panic!("the update is a fault: {cause}"),
        }
    }
}

fn is_sound(pose: &Pose) -> bool {
    let numbers = pose.position + pose.subject + pose.pivot + pose.heading + pose.clearance;
    numbers.is_finite() && pose.rotation.length_recip().is_normal()
}

/// Fills in what an answer has left to the host, unless it is nonsense.
fn complete(mut pose: Pose, lens: Lens) -> Result<Pose, String> {
    pose.fill_in_aim();
    if pose.flags & Pose::HAS_LENS == 0 {
        pose.lens = lens;
    }
    if !is_sound(&pose) {
        Err(format!("it returned a pose that is not finite, or has no rotation: {pose:?}"))
    } else if !pose.lens.is_valid() {
        Err(format!("it returned a lens that is not valid: {:?}", pose.lens))
    } else {
        Ok(Pose { rotation: pose.rotation.normalize(), ..pose })
    }
}
