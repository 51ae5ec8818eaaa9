//! Opening a host, giving it another config, and closing it.

use crate::files::{ReadFile, Reader};
use crate::handles::{self, Handle, Turn, with_game};
use crate::pointers::{In, Slot, Text, TextList, growing};
use crate::status::{Result, Status, guard};
use camkit::Host;
use std::ffi::{c_char, c_void};

/// How a host treats its files.
#[repr(C)]
pub struct Options {
    /// Its `sizeof`.
    pub size: u32,
    /// If set, no thread watches the files, and only `camkit_host_reload` looks at them.
    pub no_watch: u32,
    /// If set, no rig spawns until `camkit_host_start`.
    pub lobby: u32,
    /// Kit folders or single libraries, beside those that the config names. The list ends with a null pointer.
    pub kits: TextList,
    /// A `camkit` binary of this version, in which each library is tried first and isolated kits run.
    /// Without one, a library that crashes as it loads takes the game with it.
    pub prober: Text,
    /// If set, it reads every config and include, as it must when they are packed. It is called only inside a call that
    /// loads or reloads, on that call's thread. Nothing on disk is then read or watched for a config, nor its kit folders.
    pub read_file: ReadFile,
    /// Passed to `read_file`, until the host closes.
    pub file_context: *mut c_void,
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
    open(options, host, |host| host.load(path.required("path")?).map(|()| true).map_err(Into::into))
}

/// Like `camkit_host_open`, from TOML text. Its paths are relative to the working directory, or to the top of a pack.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_open_text(config: Text, options: In<Options>, host: Slot<Handle>) -> Status {
    open(options, host, |host| host.load_str(config.required("config")?).map(|()| true).map_err(Into::into))
}

/// Makes a host in its lobby, with no config. Link kits and register types, and then call `camkit_host_load` and
/// `camkit_host_start`. `options` may be null. After a failure, `*host` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_create(options: In<Options>, host: Slot<Handle>) -> Status {
    open(options, host, |_| Ok(false))
}

/// `load` says whether the host now has a config to play.
fn open(options: In<Options>, handle: Slot<Handle>, load: impl FnOnce(&mut Host) -> Result<bool>) -> Status {
    guard(|| {
        handle.required("host")?;
        handle.put(0);
        let _turn = Turn::take()?;
        #[cfg(windows)]
        stay_loaded();
        let options = options.or_zeros("options")?;
        let mut host = Host::new(options.read()?);
        if load(&mut host)? && options.lobby == 0 {
            host.start()?;
        }
        handle.put(handles::add(host));
        Ok(())
    })
}

impl Options {
    fn read(&self) -> Result<camkit::Options> {
        let mut options = camkit::Options::default().watch(self.no_watch == 0);
        options = self.kits.read("kits")?.into_iter().fold(options, camkit::Options::kits);
        if self.read_file.is_some() {
            let reader = Reader { read: self.read_file, context: self.file_context };
            options = options.packed_files(move |path| reader.read(path));
        }
        match self.prober.optional("prober")? {
            None => Ok(options),
            #[cfg(feature = "load-kits")]
            Some(prober) => Ok(options.prober(prober)),
            #[cfg(not(feature = "load-kits"))]
            Some(_) => Err(left_out("load-kits", "takes no `prober`")),
        }
    }
}

#[cfg(not(all(feature = "load-kits", feature = "control")))]
fn left_out(feature: &str, outcome: &str) -> crate::status::Failure {
    let cause = format!("this library is built without the `{feature}` feature, so it {outcome}");
    crate::status::Failure(Status::Refused, crate::status::ErrorKind::WrongState, cause)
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
    path.put(c"".as_ptr());
    with_game(host, |game| match socket.optional("socket")? {
        #[cfg(feature = "control")]
        socket => {
            path.put(game.texts.lend(&*game.host.listen(socket.map(AsRef::as_ref))?.to_string_lossy()));
            Ok(())
        }
        #[cfg(not(feature = "control"))]
        _ => {
            let _ = game;
            Err(left_out("control", "has no socket"))
        }
    })
}

/// Closes the host's socket and kits, and frees all that it holds. A tool that is still connected is hung up on.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_close(host: Handle) -> Status {
    guard(|| handles::remove(host))
}
