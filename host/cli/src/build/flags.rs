//! The command lines that compile and link a kit, in gcc's flags or in MSVC's. The variables are those that make reads.

use super::target::{System, Target};
use super::toolchain::{Language, compiler, is_like_msvc, uses_microsofts_linker, words_of};
use anyhow::Result;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

fn users_flags(language: Language) -> Result<Vec<String>> {
    words_of(language.pick("CFLAGS", "CXXFLAGS"))
}

/// A compiler, with the flags that both steps take.
fn started(language: Language, target: &Target) -> Result<Command> {
    let mut command = compiler(language, target)?;
    if is_like_msvc(&command) {
        // Each build with a C runtime of its own would take a thread-local slot for good.
        command.args(["-nologo", "-MD"]);
    } else if target.system() == System::Wasm {
        command.args(["-O2", "-Wall", "-mbulk-memory", "-fno-exceptions"]);
    } else {
        command.args((target.system() != System::Windows).then_some("-fPIC")).args(["-O2", "-g", "-Wall"]);
    }
    Ok(command)
}

/// MSVC takes a file in the same word as its flag.
fn joined(flag: &str, file: &Path) -> OsString {
    [flag.as_ref(), file.as_os_str()].into_iter().collect()
}

pub fn compile(language: Language, source: &Path, object: &Path, target: &Target) -> Result<Command> {
    let mut command = started(language, target)?;
    let users = [words_of("CPPFLAGS")?, users_flags(language)?].concat();
    if is_like_msvc(&command) {
        // A C++ kit needs designated initializers.
        command
            .args(["-O2", "-Z7", "-W3", "-utf-8"])
            .args(language.pick(&["-std:c11"][..], &["-std:c++20", "-EHsc"]));
        command
            .args(users)
            .arg("-c")
            .arg(joined(language.pick("-Tc", "-Tp"), source))
            .arg(joined("-Fo", object));
    } else {
        command.args(users).arg("-c").arg(source).arg("-o").arg(object);
    }
    Ok(command)
}

/// `languages` are those of the objects.
pub fn link(
    languages: &[Language],
    objects: &[impl AsRef<Path>],
    library: &Path,
    target: &Target,
) -> Result<Command> {
    // C++ needs its own library.
    let linker = if languages.contains(&Language::Cpp) { Language::Cpp } else { Language::C };
    let mut command = started(linker, target)?;
    let is_msvc = is_like_msvc(&command);
    let (before, after): (&[_], &[_]) = match target.system() {
        // The DLL names its PDB without a folder, so the two can move together.
        _ if is_msvc => (&["-link", "-DEBUG", "-INCREMENTAL:NO", "-PDBALTPATH:%_PDB%"], &[]),
        System::Windows if uses_microsofts_linker(&command) => (&[], &[]),
        // MinGW's own libraries go in, since a player has none of them. Those that the author names may be DLLs.
        System::Windows => (&["-static", "-Wl,-Bdynamic"], &["-Wl,-Bstatic"]),
        // With `-Bsymbolic` it calls its own functions even in a 1.0 host.
        System::Linux => (&["-Wl,--no-undefined,-Bsymbolic"], &["-lm"]),
        System::MacOs => (&[], &[]),
        // With its stack first, one that overflows traps, and overwrites nothing.
        System::Wasm => {
            (&["-nostartfiles", "-Wl,--no-entry,--strip-debug,--stack-first,-z,stack-size=1048576"], &[])
        }
    };
    command.args(objects.iter().map(AsRef::as_ref));
    if is_msvc {
        command.arg("-LD").arg(joined("-Fe", library));
    } else {
        command.args((target.system() != System::Wasm).then_some("-shared")).arg("-o").arg(library);
        // A flag such as `--coverage` must reach the linker too.
        for &language in languages {
            command.args(users_flags(language)?);
        }
    }
    command.args(before).args(words_of("LDFLAGS")?).args(words_of("LDLIBS")?).args(after);
    Ok(command)
}
