//! The log, as a callback. It is one for the whole process, since a host's own threads write to it too.

use crate::handles::Turn;
use crate::status::{Status, guard};
use crate::texts::c_string;
use std::ffi::{CString, c_char, c_void};
use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Level, Metadata, Subscriber};

/// The most lines that wait for a step. A game that has stopped stepping loses the rest.
const MAX_WAITING: usize = 1024;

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
    /// Whether a line from one of camkit's own threads waits for one of the game's.
    defers: bool,
    waiting: Vec<(LogLevel, CString)>,
}

impl Listener {
    fn lock() -> MutexGuard<'static, Self> {
        LISTENER.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn deliver(&mut self) {
        HAS_WAITING.store(false, Relaxed);
        let Some(log) = self.log else { return self.waiting.clear() };
        for (level, text) in self.waiting.drain(..) {
            let line = LogLine { size: size_of::<LogLine>() as u32, level, text: text.as_ptr() };
            // SAFETY: the game's function and context are good until it replaces them, which waits for this lock.
            unsafe { log(self.context, &line) }
        }
    }
}

// SAFETY: the game is told that any thread may call its function with its context.
unsafe impl Send for Listener {}

static LISTENER: Mutex<Listener> =
    Mutex::new(Listener { log: None, context: std::ptr::null_mut(), defers: false, waiting: Vec::new() });
/// Spares a step the lock.
static HAS_WAITING: AtomicBool = AtomicBool::new(false);

/// Sends the log of every host and kit to `log`, or with null nowhere, as at first. It is called with `context`, from
/// any thread but never from two at once, until this is next called.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_log(log: Log, context: *mut c_void) -> Status {
    set_listener(Listener { log, context, defers: false, waiting: Vec::new() })
}

/// Like `camkit_host_set_log`, but `log` is called only inside the game's own calls: a line from one of camkit's threads
/// waits for the next step of any host. Those threads block signals, which a garbage collector such as Mono's cannot bear.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_deferred_log(log: Log, context: *mut c_void) -> Status {
    set_listener(Listener { log, context, defers: true, waiting: Vec::new() })
}

/// Hands over the lines that wait. The thread must have its turn.
pub fn deliver_deferred_lines() {
    if HAS_WAITING.load(Relaxed) {
        Listener::lock().deliver();
    }
}

fn set_listener(listener: Listener) -> Status {
    guard(|| {
        let _turn = Turn::take()?;
        *Listener::lock() = listener;
        // Only the first call has anything to do here.
        tracing::subscriber::set_global_default(Forwarder).ok();
        Ok(())
    })
}

struct Forwarder;

impl Subscriber for Forwarder {
    fn enabled(&self, about: &Metadata) -> bool {
        !about.is_span() && *about.level() <= Level::INFO && about.target().starts_with("camkit")
    }

    fn event(&self, event: &Event) {
        let mut text = String::new();
        event.record(&mut |_: &Field, value: &dyn Debug| text += &format!("{value:?}"));
        let level = match *event.metadata().level() {
            Level::ERROR => LogLevel::Error,
            Level::WARN => LogLevel::Warning,
            _ => LogLevel::Info,
        };

        // A host's own thread has no turn yet, and the callback may not call back from there either.
        let own_threads_turn = Turn::take();
        let mut listener = Listener::lock();
        if own_threads_turn.is_err() || !listener.defers {
            listener.waiting.push((level, c_string(&text)));
            listener.deliver();
        } else if listener.waiting.len() < MAX_WAITING {
            listener.waiting.push((level, c_string(&text)));
            HAS_WAITING.store(true, Relaxed);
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
