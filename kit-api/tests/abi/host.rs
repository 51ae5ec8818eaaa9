//! As little of a host as can call a kit's C functions.
//!
//! Every `unsafe` block here keeps to the ABI's rules. Whatever a call is lent is on the heap and freed straight
//! after it, so that valgrind sees any use that goes too far or comes too late.

use camkit_api::Hit;
use camkit_api::abi::marshal::{Arena, borrow_text, read_text, slice};
use camkit_api::abi::*;
use camkit_api::driver::Role;
use camkit_api::props::Value;
use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

unsafe extern "C" {
    pub safe static camkit_kit: Entry;
}

/// The open kit. There is one at a time, since calls may not overlap.
pub struct Open(*mut c_void, #[expect(dead_code)] MutexGuard<'static, ()>);

/// One of its registrations.
pub struct Type<'a>(pub &'a TypeDecl);

fn outcome(failure: Failure) -> Result<(), String> {
    // SAFETY: the ABI's rules.
    if failure.is_null() { Ok(()) } else { Err(unsafe { read_text(failure) }) }
}

impl Open {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let (turn, mut context) = (TURN.lock().unwrap_or_else(PoisonError::into_inner), ptr::null_mut());
        // SAFETY: the ABI's rules.
        outcome(unsafe { camkit_kit.open.unwrap()(&mut context) }).unwrap();
        Self(context, turn)
    }

    pub fn table(&self, name: &CStr) -> Option<&TypeTable> {
        // SAFETY: the ABI's rules.
        unsafe { camkit_kit.extension.unwrap()(self.0, name.as_ptr()).cast::<TypeTable>().as_ref() }
    }

    pub fn only(&self, role: Role) -> Type<'_> {
        let table = self.table(role.extension()).unwrap();
        assert_eq!((table.count, table.sizes), (1, Sizes::OURS));
        // SAFETY: the ABI's rules.
        Type(unsafe { &*table.types })
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        // SAFETY: the ABI's rules.
        unsafe { camkit_kit.close.unwrap()(self.0) }
    }
}

impl Type<'_> {
    /// Returns a job for the new instance.
    pub fn create(&self, props: Vec<Value>) -> Result<Job, String> {
        let (mut arena, mut job) = (Arena::default(), Job::BLANK);
        let props = arena.value(&Value::List(props));
        // SAFETY: the ABI's rules.
        outcome(unsafe { self.0.create.unwrap()(self.0.context, &props, &mut job.instance) }).map(|()| job)
    }

    pub fn set_props(&self, job: &Job, props: Vec<Value>) -> Result<(), String> {
        let mut arena = Arena::default();
        let props = arena.value(&Value::List(props));
        // SAFETY: the ABI's rules.
        outcome(unsafe { self.0.set_props.unwrap()(self.0.context, job.instance, &props) })
    }

    pub fn destroy(&self, job: &Job) -> Result<(), String> {
        // SAFETY: the ABI's rules.
        outcome(unsafe { self.0.destroy.unwrap()(self.0.context, job.instance) })
    }

    pub fn save(&self, job: &Job) -> Result<Vec<u8>, String> {
        let (mut bytes, mut len) = (ptr::null(), 0);
        // SAFETY: the ABI's rules.
        unsafe {
            outcome(self.0.save.unwrap()(self.0.context, job.instance, &mut bytes, &mut len))?;
            Ok(slice(bytes, len).to_vec())
        }
    }

    pub fn restore(&self, job: &Job, state: Vec<u8>) -> Result<(), String> {
        // SAFETY: the ABI's rules.
        outcome(unsafe { self.0.restore.unwrap()(self.0.context, job.instance, state.as_ptr(), state.len()) })
    }

    /// Returns the answered jobs, after half a second that ends at 3 s.
    pub fn update(&self, world: World, host: &Host, mut jobs: Vec<Job>) -> Result<Vec<Job>, String> {
        fn first<T>(items: &[T]) -> *const T {
            if items.is_empty() { ptr::null() } else { items.as_ptr() }
        }
        let table = HostTable { context: ptr::from_ref(host).cast_mut().cast(), cast, log, extension };
        let scene = RawScene {
            time: 3.0,
            dt: 0.5,
            targets: first(&world.targets),
            target_count: world.targets.len(),
            members: first(&world.members),
            member_count: world.members.len(),
            tracks: first(&world.tracks),
            track_count: world.tracks.len(),
            samples: first(&world.samples),
            sample_count: world.samples.len(),
            inputs: first(&world.inputs),
            input_count: world.inputs.len(),
            buttons: first(&world.buttons),
            button_count: world.buttons.len(),
            states: first(&world.states),
            state_count: world.states.len(),
            tugs: first(&world.tugs),
            tug_count: world.tugs.len(),
            tags: first(&world.tags),
            tag_count: world.tags.len(),
            impulses: first(&world.impulses),
            impulse_count: world.impulses.len(),
            candidates: first(&world.candidates),
            candidate_count: world.candidates.len(),
            host: &table,
        };
        // SAFETY: the ABI's rules.
        outcome(unsafe { self.0.update.unwrap()(self.0.context, &scene, jobs.as_mut_ptr(), jobs.len()) })?;
        Ok(jobs)
    }
}

/// A scene's arrays. An empty one crosses as null.
#[derive(Default)]
pub struct World {
    pub targets: Vec<Target>,
    pub members: Vec<Member>,
    pub tracks: Vec<TrackSpan>,
    pub samples: Vec<TrackSample>,
    pub inputs: Vec<Input>,
    pub buttons: Vec<Label>,
    pub states: Vec<Label>,
    pub tugs: Vec<Tug>,
    pub tags: Vec<Label>,
    pub impulses: Vec<Impulse>,
    pub candidates: Vec<Candidate>,
}

/// A job, a name, and its value if it has one.
pub type Column = (usize, String, Option<f64>);

/// What lies behind the host table. It has a ceiling at 4 m.
#[derive(Default)]
pub struct Host {
    /// With none, it offers no extension, as a 1.0 host does. A column that is set must be among these.
    pub columns: Option<RefCell<Vec<Column>>>,
    pub log: RefCell<Vec<String>>,
}

impl Host {
    fn with_column<T>(&self, job: usize, name: &str, act: impl FnOnce(&mut Option<f64>) -> T) -> T {
        let mut columns = self.columns.as_ref().unwrap().borrow_mut();
        act(&mut columns.iter_mut().find(|column| column.0 == job && column.1 == name).unwrap().2)
    }
}

unsafe extern "C" fn cast(
    _: *mut c_void,
    from: *const [f64; 3],
    to: *const [f64; 3],
    radius: f64,
    hit: *mut Hit,
) -> u32 {
    // SAFETY: the ABI's rules.
    unsafe {
        hit.write(Hit { distance: 4.0 - radius - (*from)[1], normal: [0.0, -1.0, 0.0] });
        ((*to)[1] + radius > 4.0).into()
    }
}

unsafe extern "C" fn log(host: *mut c_void, text: *const c_char) {
    // SAFETY: the ABI's rules.
    unsafe { (*host.cast::<Host>()).log.borrow_mut().push(read_text(text)) }
}

unsafe extern "C" fn extension(host: *mut c_void, name: *const c_char) -> *const c_void {
    static TABLE: ColumnTable = ColumnTable { get, set };
    // SAFETY: the ABI's rules.
    let is_offered = unsafe { (*host.cast::<Host>()).columns.is_some() && CStr::from_ptr(name) == COLUMNS };
    if is_offered { (&raw const TABLE).cast() } else { ptr::null() }
}

unsafe extern "C" fn get(host: *mut c_void, job: usize, name: *const c_char, value: *mut f64) -> u32 {
    // SAFETY: the ABI's rules.
    unsafe {
        let found = (*host.cast::<Host>()).with_column(job, &borrow_text(name), |column| *column);
        found.map(|found| value.write(found)).is_some().into()
    }
}

unsafe extern "C" fn set(host: *mut c_void, job: usize, name: *const c_char, value: f64) {
    // SAFETY: the ABI's rules.
    unsafe { (*host.cast::<Host>()).with_column(job, &borrow_text(name), |column| *column = Some(value)) }
}
