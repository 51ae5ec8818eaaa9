//! The panic hook that a kit has while it is open.
//!
//! The default hook loads debug symbols for a backtrace and never frees them, so this one takes its place in the
//! kit's own calls, and notes where the panic was. It passes any other panic on to the hook that it replaced.
//!
//! A hook belongs to a copy of `std`, and most kits have their own. One that shares the game's sets no hook at all:
//! others could wrap that hook, so that it could not be taken out, and it would then outlive the kit's code.

use std::cell::Cell;
use std::panic::{self, PanicHookInfo};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Hook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;

static INSTALLED: Mutex<Option<Installed>> = Mutex::new(None);
static PANIC_PLACE: Mutex<Option<String>> = Mutex::new(None);

thread_local! {
    // A thread-local with a destructor would keep the library from unloading.
    static IS_IN_CALL: Cell<bool> = const { Cell::new(false) };
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Installed {
    address: usize,
    /// The hook holds the only other reference to this.
    replaced: Arc<Hook>,
}

fn address_of(hook: &Hook) -> usize {
    (&raw const **hook).addr()
}

/// Sets the hook, if this library may and has not.
pub fn install() {
    let mut installed = lock(&INSTALLED);
    if installed.is_some() || !has_own_std() || std::thread::panicking() {
        return;
    }
    let replaced = Arc::new(panic::take_hook());
    let next = replaced.clone();
    let hook: Hook = Box::new(move |panic| {
        if IS_IN_CALL.get() {
            *lock(&PANIC_PLACE) = panic.location().map(ToString::to_string);
        } else {
            next(panic);
        }
    });
    *installed = Some(Installed { address: address_of(&hook), replaced });
    panic::set_hook(hook);
}

/// Gives back the hook that was replaced. One that has been set since then stays.
pub fn restore() {
    take_panic_place();
    // A thread that is unwinding may not change the hook. That is then left to the next close.
    let Some(Installed { address, replaced }) = lock(&INSTALLED).take_if(|_| !std::thread::panicking())
    else {
        return;
    };
    // Once our hook has been dropped, another may have its address.
    let current = Some(panic::take_hook())
        .filter(|hook| Arc::strong_count(&replaced) == 1 || address_of(hook) != address);
    if let Some(hook) = current.or_else(|| Arc::into_inner(replaced)) {
        panic::set_hook(hook);
    }
}

/// Runs a call from the host, which must not unwind. The hook keeps a panic in it quiet.
#[inline]
pub fn quietly<T>(call: impl FnOnce() -> T) -> T {
    let was_in_call = IS_IN_CALL.replace(true);
    let outcome = call();
    IS_IN_CALL.set(was_in_call);
    outcome
}

/// Where the last quiet panic was.
pub fn take_panic_place() -> Option<String> {
    lock(&PANIC_PLACE).take()
}

/// Whether `std` is in the same file as this code, so that neither can be unloaded without the other.
#[cfg(unix)]
fn has_own_std() -> bool {
    use std::ffi::{c_int, c_void};

    unsafe extern "C" {
        /// `info` is a `Dl_info`: four pointers, of which the second is where the file is mapped.
        fn dladdr(address: *const c_void, info: *mut [usize; 4]) -> c_int;
    }
    let file_of = |function| {
        let mut info = [0; 4];
        // SAFETY: it takes any address, and writes only to `info`.
        (unsafe { dladdr(function, &mut info) } != 0).then_some(info[1])
    };
    file_of(panic::take_hook as *const c_void) == file_of(has_own_std as *const c_void)
}

/// Here the address of a function of `std` may be that of a stub in the caller's file. That of a text which it has
/// written cannot.
#[cfg(windows)]
fn has_own_std() -> bool {
    use std::ffi::{c_int, c_void};
    use std::fmt::{self, Write};

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut usize) -> c_int;
    }
    /// Find the file by an address in it, and keep no reference to it.
    const FLAGS: u32 = 0x4 | 0x2;

    struct Source(*const c_void);

    impl Write for Source {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 = text.as_ptr().cast();
            Ok(())
        }
    }
    let file_of = |address| {
        let mut module = 0;
        // SAFETY: it takes any address, and writes only to `module`.
        (unsafe { GetModuleHandleExW(FLAGS, address, &mut module) } != 0).then_some(module)
    };
    let mut source = Source(std::ptr::null());
    write!(source, "{}", std::backtrace::Backtrace::disabled()).ok();
    file_of(source.0) == file_of(has_own_std as *const c_void)
}

#[cfg(not(any(unix, windows)))]
fn has_own_std() -> bool {
    false
}
