//! The driver behind every registration that is written in Rust.

use crate::abi::{self, Job};
use crate::driver::{Driver, Scene, Services};
use crate::props::Value;
use crate::step::Caller;
use crate::{Arbiter, Ballot, Camera, Mover, Placement, Pose, Props, Stage, State, Step};

/// By number, each instance's state and props.
type Slots<T, P> = [Option<(T, P)>];

/// Runs instances on their jobs.
pub(crate) trait Run<T, P>:
    Fn(&mut Slots<T, P>, &Scene, &mut [Job], &Caller) -> Result<(), String> + Send
{
}

impl<T, P, F: Fn(&mut Slots<T, P>, &Scene, &mut [Job], &Caller) -> Result<(), String> + Send> Run<T, P>
    for F
{
}

/// The instances of one type, side by side. An instance's number is its slot.
pub(crate) struct Pool<T, P, F> {
    slots: Vec<Option<(T, P)>>,
    free: Vec<usize>,
    run: F,
}

impl<T: State, P: Props, F: Run<T, P>> Pool<T, P, F> {
    pub(crate) fn new(run: F) -> Self {
        Self { slots: Vec::new(), free: Vec::new(), run }
    }
}

#[inline]
fn find<I>(slots: &mut [Option<I>], instance: u64) -> Result<&mut I, String> {
    slots
        .get_mut(instance as usize)
        .and_then(Option::as_mut)
        .ok_or_else(move || format!("there is no instance {}", { instance }))
}

fn mismatch() -> String {
    "the props do not match their declaration".to_owned()
}

impl<T: State, P: Props, F: Run<T, P>> Driver for Pool<T, P, F> {
    fn create(&mut self, props: &Value) -> Result<u64, String> {
        let instance = (T::default(), P::read(props).ok_or_else(mismatch)?);
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.slots[slot] = Some(instance);
        Ok(slot as u64)
    }

    fn set_props(&mut self, instance: u64, props: &Value) -> Result<(), String> {
        find(&mut self.slots, instance)?.1.reread(props).ok_or_else(mismatch)
    }

    fn destroy(&mut self, instance: u64) -> Result<(), String> {
        find(&mut self.slots, instance)?;
        self.free.push(instance as usize);
        self.slots[instance as usize] = None;
        Ok(())
    }

    fn save(&mut self, instance: u64) -> Result<Vec<u8>, String> {
        rmp_serde::to_vec_named(&find(&mut self.slots, instance)?.0).map_err(|error| error.to_string())
    }

    fn restore(&mut self, instance: u64, state: &[u8]) -> Result<(), String> {
        find(&mut self.slots, instance)?.0 =
            rmp_serde::from_slice(state).map_err(|error| error.to_string())?;
        Ok(())
    }

    fn update(&mut self, scene: &Scene, jobs: &mut [Job], host: &dyn Services) -> Result<(), String> {
        let caller = Caller::new(host, jobs);
        (self.run)(&mut self.slots, scene, jobs, &caller)?;
        caller.finish()
    }
}

pub(crate) fn run_camera<T: Camera>(
    slots: &mut Slots<T, T::Props>,
    scene: &Scene,
    jobs: &mut [Job],
    caller: &Caller,
) -> Result<(), String> {
    for job in jobs.iter_mut() {
        let (camera, props) = find(slots, job.instance)?;
        if let Some(pose) = camera.update(props, &Step { scene, job, caller }) {
            (job.pose, job.result) = (pose, abi::RESULT_POSE);
        }
    }
    // Aiming is a long chain of square roots. In a loop of its own, the processor works on several at once.
    jobs.iter_mut().for_each(|job| job.pose.fill_in_aim());
    Ok(())
}

pub(crate) fn run_stage<T: Stage>(
    slots: &mut Slots<T, T::Props>,
    scene: &Scene,
    jobs: &mut [Job],
    caller: &Caller,
) -> Result<(), String> {
    for job in jobs {
        let (stage, props) = find(slots, job.instance)?;
        job.pose = stage.update(props, &Step { scene, job, caller }, job.pose);
        job.result = abi::RESULT_POSE;
    }
    Ok(())
}

pub(crate) fn run_mover<T: Mover>(
    slots: &mut Slots<T, T::Props>,
    scene: &Scene,
    jobs: &mut [Job],
    caller: &Caller,
) -> Result<(), String> {
    for job in jobs {
        let (mover, props) = find(slots, job.instance)?;
        match mover.update(props, &Step { scene, job, caller }) {
            Some(Placement::World(position, rotation)) => {
                (job.pose, job.result) = (Pose::new(position, rotation), abi::RESULT_POSE);
            }
            Some(Placement::Track(track)) => (job.track, job.result) = (track, abi::RESULT_TRACK),
            None => {}
        }
    }
    Ok(())
}

pub(crate) fn run_arbiter<T: Arbiter>(
    slots: &mut Slots<T, T::Props>,
    scene: &Scene,
    jobs: &mut [Job],
    caller: &Caller,
) -> Result<(), String> {
    for jobs in jobs.chunk_by_mut(|a, b| a.instance == b.instance) {
        let (arbiter, props) = find(slots, jobs[0].instance)?;
        arbiter.evaluate(props, jobs.iter_mut().map(|job| Ballot::new(scene, job, caller)));
    }
    Ok(())
}
