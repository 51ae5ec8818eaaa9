//! The host table and its extensions: what a kit's code calls to reach the host.
//!
//! A game's physics need not be safe to share, so only the thread that is in an update can find its way to them. All
//! that any other call touches is one atomic flag.

#![allow(unsafe_code)]

use camkit_api::abi::marshal::{borrow_text, slice};
use camkit_api::abi::{
    self, BoundsTable, CastTable, ColumnTable, DrawingTable, HostTable, RawContact, ValueTable,
};
use camkit_api::driver::{Services, describe_panic, with_layers};
use camkit_api::{Bounds, DebugLine, Hit};
use std::cell::{Cell, OnceCell};
use std::ffi::{CStr, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Each extension that this host offers, with its table. A table is frozen: a change to one takes the next number.
const EXTENSIONS: &[(&CStr, *const c_void)] = &[
    (abi::COLUMNS, ptr::from_ref(&ColumnTable { get: get_column, set: set_column }).cast()),
    (abi::BOUNDS, ptr::from_ref(&BoundsTable { set: set_bounds }).cast()),
    (abi::VALUES, ptr::from_ref(&ValueTable { get: get_value }).cast()),
    (abi::CASTS, ptr::from_ref(&CastTable { cast: cast_for, set_layers }).cast()),
    (abi::DRAWING, ptr::from_ref(&DrawingTable { is_drawing, line: draw_line }).cast()),
];

const STRAY_CALL: &str = "it called the host from another thread, or outside an update. Only the thread that runs \
    `update` may do so, until that returns";

/// One open kit's host table. It lasts until the kit has closed, so a call that comes late finds no freed memory.
pub struct Callbacks {
    table: HostTable,
    /// Whether a call has been refused since the last update. The table's context points to it.
    has_strayed: Arc<AtomicBool>,
}

/// An update in progress.
struct Update<'a> {
    context: *mut c_void,
    services: &'a dyn Services,
    failure: OnceCell<String>,
}

thread_local! {
    /// The innermost [`Update`] on this thread's stack, or null.
    static UPDATE: Cell<*const c_void> = const { Cell::new(ptr::null()) };
}

impl Callbacks {
    pub fn new() -> Self {
        let has_strayed = Arc::new(AtomicBool::new(false));
        let context = Arc::as_ptr(&has_strayed).cast_mut().cast();
        Self { table: HostTable { context, cast, log, extension }, has_strayed }
    }

    pub fn table(&self) -> &HostTable {
        &self.table
    }

    /// Answers this thread's calls from `services` while a kit's `update` runs, which must not unwind.
    pub fn serve_during(
        &self,
        services: &dyn Services,
        call: impl FnOnce() -> Result<(), String>,
    ) -> Result<(), String> {
        let update = Update { context: self.table.context, services, failure: OnceCell::new() };
        let outer = UPDATE.replace((&raw const update).cast());
        let outcome = call();
        UPDATE.set(outer);

        // A refused call comes first, since it may be why the kit failed.
        if self.has_strayed.load(Relaxed) {
            self.has_strayed.store(false, Relaxed);
            return Err(STRAY_CALL.to_owned());
        }
        outcome.and(update.failure.into_inner().map_or(Ok(()), Err))
    }
}

/// Runs the game's code for a kit, if this thread is in that kit's update. A panic that unwound into the kit would
/// abort, so it fails the update instead.
///
/// # Safety
/// `context` is that of an open kit's host table.
unsafe fn serve<T>(context: *mut c_void, what: &str, call: impl FnOnce(&dyn Services) -> T) -> Option<T> {
    // SAFETY: the caller's promise.
    unsafe { try_serve(context, what, |services| Ok(call(services))) }
}

/// The same, for a call that may be refused. That fails the update too.
///
/// # Safety
/// `context` is that of an open kit's host table.
unsafe fn try_serve<T>(
    context: *mut c_void,
    what: &str,
    call: impl FnOnce(&dyn Services) -> Result<T, String>,
) -> Option<T> {
    // SAFETY: `serve_during` takes its pointer back before the update goes.
    let update = unsafe { UPDATE.get().cast::<Update>().as_ref() };
    let Some(update) = update.filter(|update| update.context == context) else {
        // SAFETY: the caller's promise.
        unsafe { &*context.cast::<AtomicBool>() }.store(true, Relaxed);
        return None;
    };
    catch_unwind(AssertUnwindSafe(|| call(update.services)))
        .unwrap_or_else(|panic| Err(format!("it called the game's {what}, and {}", describe_panic(&*panic))))
        .map_err(|cause| update.failure.set(cause))
        .ok()
}

unsafe extern "C" fn cast(
    context: *mut c_void,
    from: *const [f64; 3],
    to: *const [f64; 3],
    radius: f64,
    hit: *mut Hit,
) -> u32 {
    // SAFETY: the kit passes its table's context, and valid pointers.
    unsafe {
        let found = serve(context, "physics", |services| services.cast(*from, *to, radius));
        found.flatten().map(|found| hit.write(found)).is_some().into()
    }
}

unsafe extern "C" fn log(context: *mut c_void, text: *const c_char) {
    // A line from a kit's own thread is dropped: the kit loses nothing by that, so it is no fault.
    if !UPDATE.get().is_null() {
        // SAFETY: the kit passes its table's context, and text that ends in NUL.
        unsafe { serve(context, "log", |services| services.log(&borrow_text(text))) };
    }
}

unsafe extern "C" fn extension(context: *mut c_void, name: *const c_char) -> *const c_void {
    // SAFETY: the kit passes its table's context, and text that ends in NUL.
    let name = unsafe { serve(context, "host", |_| borrow_text(name)) }.unwrap_or_default();
    let found = EXTENSIONS.iter().find(|(offered, _)| offered.to_bytes() == name.as_bytes());
    found.map_or(ptr::null(), |(_, table)| *table)
}

unsafe extern "C" fn get_column(
    context: *mut c_void,
    job: usize,
    name: *const c_char,
    value: *mut f64,
) -> u32 {
    // SAFETY: the kit passes its table's context, text that ends in NUL, and a place for the value.
    unsafe {
        let found = serve(context, "host", |services| services.column(job, &borrow_text(name)));
        found.flatten().map(|found| value.write(found)).is_some().into()
    }
}

unsafe extern "C" fn set_column(context: *mut c_void, job: usize, name: *const c_char, value: f64) {
    // SAFETY: the kit passes its table's context, and text that ends in NUL.
    unsafe { serve(context, "host", |services| services.set_column(job, &borrow_text(name), value)) };
}

unsafe extern "C" fn set_bounds(context: *mut c_void, job: usize, bounds: *const Bounds) {
    // SAFETY: the kit passes its table's context, and a valid pointer.
    unsafe { serve(context, "host", |services| services.set_bounds(job, *bounds)) };
}

unsafe extern "C" fn get_value(
    context: *mut c_void,
    channel: u32,
    name: *const c_char,
    value: *mut f64,
) -> u32 {
    // SAFETY: the kit passes its table's context, text that ends in NUL, and a place for the value.
    unsafe {
        let found = serve(context, "host", |services| services.value(channel, &borrow_text(name)));
        found.flatten().map(|found| value.write(found)).is_some().into()
    }
}

unsafe extern "C" fn cast_for(
    context: *mut c_void,
    job: usize,
    from: *const [f64; 3],
    to: *const [f64; 3],
    radius: f64,
    contact: *mut RawContact,
) -> u32 {
    // SAFETY: the kit passes its table's context, and valid pointers.
    unsafe {
        let found = serve(context, "physics", |services| services.cast_for(job, *from, *to, radius));
        found.flatten().map(|found| contact.write(found.into())).is_some().into()
    }
}

unsafe extern "C" fn set_layers(context: *mut c_void, job: usize, names: *const *const c_char, count: usize) {
    // SAFETY: the kit passes its table's context, and that many texts that end in NUL.
    unsafe {
        try_serve(context, "host", |services| {
            let names = slice(names, count).iter().map(|name| borrow_text(*name));
            with_layers(names, |layers| services.set_layers(job, layers))
        })
    };
}

unsafe extern "C" fn is_drawing(context: *mut c_void) -> u32 {
    // SAFETY: the kit passes its table's context.
    unsafe { serve(context, "host", |services| services.is_drawing()) }.unwrap_or(false).into()
}

unsafe extern "C" fn draw_line(
    context: *mut c_void,
    job: usize,
    from: *const [f64; 3],
    to: *const [f64; 3],
    color: u32,
) {
    // SAFETY: the kit passes its table's context, and valid pointers.
    unsafe {
        serve(context, "host", |services| {
            if services.is_drawing() {
                services.draw(job, DebugLine::new((*from).into(), (*to).into(), color));
            }
        })
    };
}
