//! A Windows program that runs the Linux tool of its own name, so that tests under Wine have compilers.
//!
//! Wine can start a Linux program, but gives its parent neither its pipes nor its exit status.

use std::ffi::{CString, c_char, c_int};
use std::io::{self, Write};
use std::{env, fs, process};

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn __wine_unix_spawnvp(args: *const *const c_char, wait: c_int) -> c_int;
}

/// A word, with any paths in it as Linux has them.
fn for_linux(word: &str) -> String {
    if word.starts_with("-D") {
        return word.to_owned();
    }
    let drive_c = format!("{}/drive_c/", env::var("WINEPREFIX").unwrap());
    word.replace(r"\\?\", "").replace('\\', "/").replace("Z:/", "/").replace("C:/", &drive_c)
}

fn main() -> io::Result<()> {
    let name = env::current_exe()?.file_stem().unwrap().to_string_lossy().into_owned();
    let tool = if name.starts_with('g') { format!("x86_64-w64-mingw32-{name}") } else { name };
    // Not the temporary folder, which some tests expect to find empty.
    let [stdout, stderr] =
        ["out", "err"].map(|stream| format!(r"C:\windows\temp\tool-{}.{stream}", process::id()));

    const SCRIPT: &str = r#"cd "$1" && exec >"$2" 2>"$3" </dev/null && shift 3 && exec env "$@""#;
    let mut words = Vec::from(["sh", "-c", SCRIPT, "sh"].map(String::from));
    words.extend([env::current_dir()?.display().to_string(), stdout.clone(), stderr.clone()]);
    // The tool gets the environment that Wine was started with, and these, which tests set.
    words.extend(
        env::vars()
            .filter(|(name, _)| name.starts_with("CARGO_PKG_"))
            .map(|(name, value)| format!("{name}={value}")),
    );
    words.extend([tool].into_iter().chain(env::args().skip(1)));
    let words = Vec::from_iter(words.iter().map(|word| CString::new(for_linux(word)).unwrap()));
    let args = Vec::from_iter(words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]));
    // SAFETY: each word ends in NUL, and the list in a null pointer.
    let status = unsafe { __wine_unix_spawnvp(args.as_ptr(), 1) };

    io::stdout().write_all(&fs::read(&stdout)?)?;
    io::stdout().flush()?;
    io::stderr().write_all(&fs::read(&stderr)?)?;
    [stdout, stderr].into_iter().try_for_each(fs::remove_file)?;
    process::exit(status)
}
