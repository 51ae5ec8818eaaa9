//! Opening a host, giving it another config, and closing it.

use crate::handles::{self, Game, Handle, Turn, with_game};
use crate::pointers::{In, Slot, Text, TextList, growing};
use crate::status::{Result, Status, guard};
use camkit::Host;
use std::ffi::c_char;
use std::path::Path;

/// How a host treats its files.
#[repr(C)]
pub struct Options {
    /// Its `sizeof`.
    pub size: u32,
    /// If set, no thread watches the files, and only the `reload` method looks at them.
    pub no_watch: u32,
    /// If set, no rig spawns until the `start` method.
    pub lobby: u32,
    /// Kit folders or single libraries, beside those that the config names. The list ends with a null pointer.
    pub kits: TextList,
    /// A `camkit` binary of this version, in which each library is tried first and isolated kits run.
    /// Without one, a library that crashes as it loads takes the game with it.
    pub prober: Text,
}
growing!(Options.prober: Text);

/// The library's version, such as "1.0.0".
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Loads a config file and its kits, and starts play. `options` may be null. After a failure, `*host` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_open(path: Text, options: In<Options>, host: Slot<Handle>) -> Status {
    open(options, host, |host| Ok(host.load(path.required("path")?)?))
}

/// Like `camkit_host_open`, from TOML text. Its paths are relative to the working directory.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_open_text(config: Text, options: In<Options>, host: Slot<Handle>) -> Status {
    open(options, host, |host| Ok(host.load_str(config.required("config")?)?))
}

fn open(options: In<Options>, handle: Slot<Handle>, load: impl FnOnce(&mut Host) -> Result) -> Status {
    guard(|| {
        handle.required("host")?;
        handle.put(0);
        let _turn = Turn::take()?;
        #[cfg(windows)]
        stay_loaded();
        let Options { no_watch, lobby, kits, prober, .. } = options.or_zeros("options")?;
        let options = camkit::Options::default().watch(no_watch == 0);
        let options = kits.read("kits")?.into_iter().fold(options, camkit::Options::kits);
        let mut host =
            Host::new(prober.optional("prober")?.into_iter().fold(options, camkit::Options::prober));
        load(&mut host)?;
        if lobby == 0 {
            host.start()?;
        }
        handle.put(handles::add(host));
        Ok(())
    })
}

/// A closed host's threads take a moment to end, so `FreeLibrary` must leave their code in place. On Unix the linker
/// sees to that.
#[cfg(windows)]
fn stay_loaded() {
    use windows_sys::Win32::System::LibraryLoader::{
        GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, GET_MODULE_HANDLE_EX_FLAG_PIN, GetModuleHandleExW,
    };
    let flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    // SAFETY: with these flags it takes any address, and writes only the handle.
    unsafe { GetModuleHandleExW(flags, stay_loaded as *const u16, &mut std::ptr::null_mut()) };
}

/// Makes this file the config. Only the difference from the running one is applied, and nothing if it is refused.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_load(host: Handle, path: Text) -> Status {
    with_game(host, |game| Ok(game.host.load(path.required("path")?)?))
}

/// Like `camkit_host_load`, from TOML text.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_load_text(host: Handle, config: Text) -> Status {
    with_game(host, |game| Ok(game.host.load_str(config.required("config")?)?))
}

/// Opens the control socket, through which `camkit call` and other tools steer the game. With a null `socket` it uses
/// `CAMKIT_SOCKET`, or else a private folder where they look by themselves. `path` may be null, and gets the one used.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_listen(host: Handle, socket: Text, path: Slot<*const c_char>) -> Status {
    with_game(host, |Game { host, texts, .. }| {
        let used = host.listen(socket.optional("socket")?.map(Path::new))?;
        path.put(texts.lend(&*used.to_string_lossy()));
        Ok(())
    })
}

/// Closes the host's socket and kits, and frees all that it holds. A tool that is still connected is hung up on.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_close(host: Handle) -> Status {
    guard(|| handles::remove(host))
}
