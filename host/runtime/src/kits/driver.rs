//! Drives a registration in a library, through its C functions.
//!
//! Every `unsafe` call here rests on the same facts: the declaration passed its checks, the session keeps its
//! kit open, and each argument outlives the call.

#![allow(unsafe_code)]

use super::library::{Session, outcome};
use camkit_api::Hit;
use camkit_api::abi::marshal::{Arena, read_text, slice};
use camkit_api::abi::{HostTable, Job, RawScene, TypeDecl};
use camkit_api::driver::{Driver, Scene, Services, describe_panic};
use camkit_api::props::Value;
use std::cell::OnceCell;
use std::ffi::{c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

pub struct ForeignDriver {
    decl: TypeDecl,
    _session: Arc<Session>,
}

// SAFETY: the ABI lets a kit be called from any thread, and the host's `&mut` keeps calls from overlapping.
unsafe impl Send for ForeignDriver {}

const INCOMPLETE: &str = "it lacks one of `create`, `set_props`, `destroy`, `save`, `restore` and `update`";

impl ForeignDriver {
    /// # Safety
    /// `decl` comes from a checked table of the kit that `session` keeps open.
    pub unsafe fn new(decl: TypeDecl, session: Arc<Session>) -> Result<Self, String> {
        let TypeDecl {
            create: Some(_),
            set_props: Some(_),
            destroy: Some(_),
            save: Some(_),
            restore: Some(_),
            update: Some(_),
            ..
        } = decl
        else {
            return Err(INCOMPLETE.to_owned());
        };
        Ok(Self { decl, _session: session })
    }
}

impl Driver for ForeignDriver {
    fn create(&mut self, props: &Value) -> Result<u64, String> {
        let (mut arena, mut instance) = (Arena::default(), 0);
        // SAFETY: see the module's note.
        unsafe {
            outcome(self.decl.create.ok_or(INCOMPLETE)?(
                self.decl.context,
                &arena.value(props),
                &mut instance,
            ))
        }?;
        Ok(instance)
    }

    fn set_props(&mut self, instance: u64, props: &Value) -> Result<(), String> {
        let mut arena = Arena::default();
        // SAFETY: see the module's note.
        unsafe {
            outcome(self.decl.set_props.ok_or(INCOMPLETE)?(self.decl.context, instance, &arena.value(props)))
        }
    }

    fn destroy(&mut self, instance: u64) -> Result<(), String> {
        // SAFETY: see the module's note.
        unsafe { outcome(self.decl.destroy.ok_or(INCOMPLETE)?(self.decl.context, instance)) }
    }

    fn save(&mut self, instance: u64) -> Result<Vec<u8>, String> {
        let (mut bytes, mut len) = (std::ptr::null(), 0);
        // SAFETY: see the module's note. The bytes are copied before any other call.
        unsafe {
            outcome(self.decl.save.ok_or(INCOMPLETE)?(self.decl.context, instance, &mut bytes, &mut len))?;
            Ok(slice(bytes, len).to_vec())
        }
    }

    fn restore(&mut self, instance: u64, state: &[u8]) -> Result<(), String> {
        // SAFETY: see the module's note.
        unsafe {
            outcome(self.decl.restore.ok_or(INCOMPLETE)?(
                self.decl.context,
                instance,
                state.as_ptr(),
                state.len(),
            ))
        }
    }

    fn update(&mut self, scene: &Scene, jobs: &mut [Job], host: &dyn Services) -> Result<(), String> {
        let callbacks = Callbacks { services: host, failure: OnceCell::new() };
        let host = HostTable { context: (&raw const callbacks).cast_mut().cast(), cast, log, extension };
        let raw = RawScene {
            time: scene.time,
            dt: scene.dt,
            targets: scene.targets.as_ptr(),
            target_count: scene.targets.len(),
            members: scene.members.as_ptr(),
            member_count: scene.members.len(),
            tracks: scene.tracks.as_ptr(),
            track_count: scene.tracks.len(),
            samples: scene.samples.as_ptr(),
            sample_count: scene.samples.len(),
            inputs: scene.inputs.as_ptr(),
            input_count: scene.inputs.len(),
            buttons: scene.buttons.as_ptr(),
            button_count: scene.buttons.len(),
            states: scene.states.as_ptr(),
            state_count: scene.states.len(),
            tugs: scene.tugs.as_ptr(),
            tug_count: scene.tugs.len(),
            tags: scene.tags.as_ptr(),
            tag_count: scene.tags.len(),
            impulses: scene.impulses.as_ptr(),
            impulse_count: scene.impulses.len(),
            candidates: scene.candidates.as_ptr(),
            candidate_count: scene.candidates.len(),
            host: &host,
        };
        // SAFETY: see the module's note. Any bits that the kit writes into a job make a valid one.
        unsafe {
            outcome(self.decl.update.ok_or(INCOMPLETE)?(
                self.decl.context,
                &raw,
                jobs.as_mut_ptr(),
                jobs.len(),
            ))
        }?;
        callbacks.failure.into_inner().map_or(Ok(()), Err)
    }
}

/// The context of one update's host table.
struct Callbacks<'a> {
    services: &'a dyn Services,
    failure: OnceCell<String>,
}

impl Callbacks<'_> {
    /// Runs the game's code for a kit. A panic that unwound into the kit would abort, so it fails the update instead.
    fn serve<T>(&self, what: &str, call: impl FnOnce(&dyn Services) -> T) -> Option<T> {
        catch_unwind(AssertUnwindSafe(|| call(self.services)))
            .map_err(|panic| {
                self.failure.set(format!("it called the game's {what}, and {}", describe_panic(&*panic)))
            })
            .ok()
    }
}

unsafe extern "C" fn cast(
    context: *mut c_void,
    from: *const [f64; 3],
    to: *const [f64; 3],
    radius: f64,
    hit: *mut Hit,
) -> u32 {
    // SAFETY: the context is the one that `update` made, and the kit passes valid pointers.
    unsafe {
        (*context.cast::<Callbacks>())
            .serve("physics", |services| services.cast(*from, *to, radius))
            .flatten()
            .map(|found| hit.write(found))
            .is_some()
            .into()
    }
}

unsafe extern "C" fn log(context: *mut c_void, text: *const c_char) {
    // SAFETY: the context is the one that `update` made, and the kit passes text that ends in NUL.
    unsafe { (*context.cast::<Callbacks>()).serve("log", |services| services.log(&read_text(text))) };
}

/// This host offers no extensions.
extern "C" fn extension(_: *mut c_void, _: *const c_char) -> *const c_void {
    std::ptr::null()
}
