//! The log, as a callback. It is one for the whole process, since a host's own threads write to it too.

use crate::handles::Turn;
use crate::status::{Status, guard};
use crate::texts::c_string;
use std::ffi::{c_char, c_void};
use std::fmt::Debug;
use std::sync::{Mutex, PoisonError};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Level, Metadata, Subscriber};

/// How much a line of the log matters. Later versions may add levels, which keep to this order.
#[repr(i32)]
pub enum LogLevel {
    /// News of play, or what a kit has logged.
    Info = 10,
    /// Something is probably not as its author meant.
    Warning = 20,
    /// An edit was refused, or a kit faulted.
    Error = 30,
}

/// A line of the log. camkit makes this struct, and it lasts until the callback returns.
#[repr(C)]
pub struct LogLine {
    /// Its `sizeof` in this library.
    pub size: u32,
    /// How much it matters.
    pub level: LogLevel,
    /// What it says. A config's error runs to several lines.
    pub text: *const c_char,
}

/// Takes a line of the log. It must return: it may not throw or `longjmp`.
pub type Log = Option<unsafe extern "C" fn(context: *mut c_void, line: *const LogLine)>;

struct Listener {
    log: Log,
    context: *mut c_void,
}

// SAFETY: the game is told that any thread may call its function with its context.
unsafe impl Send for Listener {}

static LISTENER: Mutex<Listener> = Mutex::new(Listener { log: None, context: std::ptr::null_mut() });

/// Sends the log of every host and kit to `log`, or with null nowhere, as at first. It is called with `context`, from
/// any thread but never from two at once, until this is next called.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_log(log: Log, context: *mut c_void) -> Status {
    guard(|| {
        let _turn = Turn::take()?;
        *LISTENER.lock().unwrap_or_else(PoisonError::into_inner) = Listener { log, context };
        // Only the first call has anything to do here.
        tracing::subscriber::set_global_default(Forwarder).ok();
        Ok(())
    })
}

struct Forwarder;

impl Subscriber for Forwarder {
    fn enabled(&self, about: &Metadata) -> bool {
        about.is_event() && *about.level() <= Level::INFO && about.target().starts_with("camkit")
    }

    fn event(&self, event: &Event) {
        let mut text = String::new();
        event.record(&mut |_: &Field, value: &dyn Debug| text += &format!("{value:?}"));
        let text = c_string(&text);
        let level = match *event.metadata().level() {
            Level::ERROR => LogLevel::Error,
            Level::WARN => LogLevel::Warning,
            _ => LogLevel::Info,
        };
        let line = LogLine { size: size_of::<LogLine>() as u32, level, text: text.as_ptr() };

        // A host's own thread has no turn yet, and the callback may not call back from there either.
        let _turn = Turn::take();
        let listener = LISTENER.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(log) = listener.log {
            // SAFETY: the game's function and context are good until it replaces them, which waits for this lock.
            unsafe { log(listener.context, &line) }
        }
    }

    // No span is enabled.
    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}
