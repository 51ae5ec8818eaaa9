//! A game with a panic hook, which opens, closes and unloads builds of a kit in every order. Its arguments are whether
//! they have a `std` of their own, and two of their files. It also links the kit in, with its entry.

mod touchy;

use camkit_api::abi::marshal::{Arena, read_text};
use camkit_api::abi::{CAMERAS, ENTRY_SYMBOL, Entry, TypeTable};
use camkit_api::props::Value;
use libloading::Library;
use std::ffi::c_void;
use std::panic;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

unsafe extern "C" {
    #[allow(improper_ctypes)]
    static camkit_kit: Entry;
}

static HOOK_CALLS: AtomicUsize = AtomicUsize::new(0);

/// Sets a hook that adds `weight` to the calls, and returns its address.
fn set_hook(weight: usize) -> usize {
    panic::set_hook(Box::new(move |panic| {
        eprintln!("{panic}");
        HOOK_CALLS.fetch_add(weight, Relaxed);
    }));
    hook_address()
}

fn hook_address() -> usize {
    let hook = panic::take_hook();
    let address = (&raw const *hook).addr();
    panic::set_hook(hook);
    address
}

fn hook_calls_in(act: impl FnOnce()) -> usize {
    HOOK_CALLS.store(0, Relaxed);
    act();
    HOOK_CALLS.load(Relaxed)
}

fn hook_calls_for_own_panic() -> usize {
    hook_calls_in(|| drop(panic::catch_unwind(|| panic!("from the game"))))
}

/// An open kit, and the library that it keeps loaded.
struct Open(*const Entry, *mut c_void, #[allow(dead_code)] Option<Library>);

impl Open {
    /// The kit in a file, or else the one that is linked in.
    fn new(file: Option<&str>) -> Result<Self, String> {
        unsafe {
            let library = file.map(|file| Library::new(file).unwrap());
            let entry = library.as_ref().map_or(&raw const camkit_kit, |it| *it.get(ENTRY_SYMBOL).unwrap());
            let mut context = std::ptr::null_mut();
            let failure = (*entry).open.unwrap()(&mut context);
            if failure.is_null() { Ok(Self(entry, context, library)) } else { Err(read_text(failure)) }
        }
    }

    /// Makes the kit panic. With a hook of its own, it says where, and the game's hears nothing.
    fn provoke(&self, has_hook: bool) {
        let calls = hook_calls_in(|| unsafe {
            let table = (*self.0).extension.unwrap()(self.1, CAMERAS.as_ptr()).cast::<TypeTable>();
            let (camera, mut arena) = (*(*table).types, Arena::default());
            let props = arena.value(&Value::List(Vec::new()));
            let cause = read_text(camera.create.unwrap()(camera.context, &props, &mut 0));
            assert!(cause.starts_with("it panicked: from the kit"), "{cause}");
            assert_eq!(cause.contains("touchy.rs"), has_hook, "{cause}");
        });
        assert_eq!(calls, usize::from(!has_hook));
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        unsafe { (*self.0).close.unwrap()(self.1) }
    }
}

fn main() {
    let [_, own_std, old, new] = &std::env::args().collect::<Vec<_>>()[..] else { panic!("bad arguments") };
    let own_std = own_std == "true";
    let games_hook = set_hook(1);

    for files in [[Some(&**old), Some(old), Some(new)], [None, None, Some(new)]] {
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let mut opens = files.map(|file| Some(Open::new(file).unwrap()));
            for closing in order {
                opens.iter().flatten().for_each(|open| open.provoke(own_std));
                assert_eq!(hook_calls_for_own_panic(), 1);
                opens[closing] = None;
            }
            assert_eq!((hook_address(), hook_calls_for_own_panic()), (games_hook, 1));
        }
    }

    for file in [None, Some(&**old)] {
        // A hook that the game sets while a kit is open stays, whether it wraps the last one or drops it.
        let open = Open::new(file).unwrap();
        let wrapped = panic::take_hook();
        panic::set_hook(Box::new(move |panic| (0..2).for_each(|_| wrapped(panic))));
        drop(open);
        let open = Open::new(file).unwrap();
        assert_eq!(hook_calls_for_own_panic(), 2);
        let games_hook = set_hook(1);
        drop(open);
        assert_eq!(hook_address(), games_hook);

        // A game that unwinds closes its kits on the way.
        let unwind = || {
            let _open = Open::new(file).unwrap();
            panic!("from the game");
        };
        assert_eq!(hook_calls_in(|| drop(panic::catch_unwind(unwind))), 1);

        unsafe { std::env::set_var("TOUCHY_AT_OPEN", "1") };
        assert!(Open::new(file).is_err_and(|cause| cause.contains("from the kit")));
        unsafe { std::env::remove_var("TOUCHY_AT_OPEN") };
        assert_eq!((hook_address(), hook_calls_for_own_panic()), (games_hook, 1));
    }

    // Windows will not delete a library that is loaded, and Linux lists it.
    [old, new].into_iter().try_for_each(std::fs::remove_file).expect("a build is still loaded");
    if cfg!(target_os = "linux") {
        let mapped = std::fs::read_to_string("/proc/self/maps").unwrap();
        assert!(!mapped.contains(old) && !mapped.contains(new), "a build is still loaded");
    }
}
