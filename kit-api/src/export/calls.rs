//! The C functions of a [`TypeDecl`], each of which passes on to a [`Driver`].
//!
//! Every `unsafe` block here rests on the ABI's rules: the context is the one that was declared, calls never
//! overlap, and arguments are valid for the call.

use super::guard::guarded;
use super::host::Host;
use crate::abi::marshal::{Arena, read_value, slice};
use crate::abi::{Failure, Job, RawScene, RawValue, TypeDecl};
use crate::driver::{Declaration, Driver, Scene};
use std::ffi::c_void;

/// The context of one registration.
pub struct Exported {
    driver: Box<dyn Driver>,
    saved: Vec<u8>,
}

impl Exported {
    /// Declares a registration. The caller comes to own its boxed context.
    pub fn declare(declaration: &Declaration, driver: Box<dyn Driver>, arena: &mut Arena) -> TypeDecl {
        let (props, prop_count) = arena.props(&declaration.props);
        TypeDecl {
            name: arena.text(&declaration.name),
            description: arena.text(&declaration.description),
            props,
            prop_count,
            flags: declaration.flags,
            state_version: declaration.state_version,
            lens: declaration.lens,
            context: Box::into_raw(Box::new(Self { driver, saved: Vec::new() })).cast(),
            create: Some(create),
            set_props: Some(set_props),
            destroy: Some(destroy),
            save: Some(save),
            restore: Some(restore),
            update: Some(update),
        }
    }
}

unsafe fn exported<'a>(context: *mut c_void) -> &'a mut Exported {
    // SAFETY: the ABI's rules.
    unsafe { &mut *context.cast() }
}

unsafe extern "C" fn create(context: *mut c_void, props: *const RawValue, instance: *mut u64) -> Failure {
    // SAFETY: the ABI's rules.
    guarded(|| unsafe {
        exported(context).driver.create(&read_value(&*props)).map(|made| instance.write(made))
    })
}

unsafe extern "C" fn set_props(context: *mut c_void, instance: u64, props: *const RawValue) -> Failure {
    // SAFETY: the ABI's rules.
    guarded(|| unsafe { exported(context).driver.set_props(instance, &read_value(&*props)) })
}

unsafe extern "C" fn destroy(context: *mut c_void, instance: u64) -> Failure {
    // SAFETY: the ABI's rules.
    guarded(|| unsafe { exported(context).driver.destroy(instance) })
}

unsafe extern "C" fn save(
    context: *mut c_void,
    instance: u64,
    bytes: *mut *const u8,
    len: *mut usize,
) -> Failure {
    // SAFETY: the ABI's rules. The bytes stay in the context until the next save.
    guarded(|| unsafe {
        let exported = exported(context);
        exported.saved = exported.driver.save(instance)?;
        bytes.write(exported.saved.as_ptr());
        len.write(exported.saved.len());
        Ok(())
    })
}

unsafe extern "C" fn restore(context: *mut c_void, instance: u64, bytes: *const u8, len: usize) -> Failure {
    // SAFETY: the ABI's rules.
    guarded(|| unsafe { exported(context).driver.restore(instance, slice(bytes, len)) })
}

unsafe extern "C" fn update(
    context: *mut c_void,
    scene: *const RawScene,
    jobs: *mut Job,
    count: usize,
) -> Failure {
    // SAFETY: the ABI's rules.
    guarded(|| unsafe {
        let raw = &*scene;
        let scene = Scene {
            last_decay: Default::default(),
            time: raw.time,
            dt: raw.dt,
            targets: slice(raw.targets, raw.target_count),
            members: slice(raw.members, raw.member_count),
            tracks: slice(raw.tracks, raw.track_count),
            samples: slice(raw.samples, raw.sample_count),
            tracks_revision: 0,
            inputs: slice(raw.inputs, raw.input_count),
            buttons: slice(raw.buttons, raw.button_count),
            states: slice(raw.states, raw.state_count),
            tugs: slice(raw.tugs, raw.tug_count),
            tags: slice(raw.tags, raw.tag_count),
            impulses: slice(raw.impulses, raw.impulse_count),
            candidates: slice(raw.candidates, raw.candidate_count),
        };
        exported(context).driver.update(
            &scene,
            std::slice::from_raw_parts_mut(jobs, count),
            &Host::new(&*raw.host),
        )
    })
}
