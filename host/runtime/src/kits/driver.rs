//! Drives a registration in a library, through its C functions.
//!
//! Every `unsafe` call here rests on the same facts: the declaration passed its checks, the session keeps its
//! kit open, each argument outlives the call, and the turn lasts until what the call returns has been copied.

#![allow(unsafe_code)]

use super::library::{Session, outcome};
use camkit_api::abi::marshal::{Arena, slice};
use camkit_api::abi::{Job, RawScene, TypeDecl};
use camkit_api::driver::{Driver, Scene, Services};
use camkit_api::props::Value;
use std::sync::Arc;

pub struct ForeignDriver {
    decl: TypeDecl,
    session: Arc<Session>,
}

// SAFETY: the ABI lets a kit be called from any thread, and the host's `&mut` and the turn keep calls from overlapping.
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
        Ok(Self { decl, session })
    }
}

impl Driver for ForeignDriver {
    fn create(&mut self, props: &Value) -> Result<u64, String> {
        let _turn = self.session.take_turn();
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
        let _turn = self.session.take_turn();
        let mut arena = Arena::default();
        // SAFETY: see the module's note.
        unsafe {
            outcome(self.decl.set_props.ok_or(INCOMPLETE)?(self.decl.context, instance, &arena.value(props)))
        }
    }

    fn destroy(&mut self, instance: u64) -> Result<(), String> {
        let _turn = self.session.take_turn();
        // SAFETY: see the module's note.
        unsafe { outcome(self.decl.destroy.ok_or(INCOMPLETE)?(self.decl.context, instance)) }
    }

    fn save(&mut self, instance: u64) -> Result<Vec<u8>, String> {
        let _turn = self.session.take_turn();
        let (mut bytes, mut len) = (std::ptr::null(), 0);
        // SAFETY: see the module's note. The bytes are copied before any other call.
        unsafe {
            outcome(self.decl.save.ok_or(INCOMPLETE)?(self.decl.context, instance, &mut bytes, &mut len))?;
            Ok(slice(bytes, len).to_vec())
        }
    }

    fn restore(&mut self, instance: u64, state: &[u8]) -> Result<(), String> {
        let _turn = self.session.take_turn();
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
        let _turn = self.session.take_turn();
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
            host: self.session.callbacks.table(),
        };
        let update = self.decl.update.ok_or(INCOMPLETE)?;
        // SAFETY: see the module's note. Any bits that the kit writes into a job make a valid one.
        let call = || unsafe { outcome(update(self.decl.context, &raw, jobs.as_mut_ptr(), jobs.len())) };
        self.session.callbacks.serve_during(host, call)
    }
}
