//! What a library's headers show before any of its code runs. The system's loader would crash on some of these.

use camkit_api::abi::ENTRY_SYMBOL;
use object::read::macho::{FatArch, MachHeader, MachOFatFile};
use object::{Architecture, BinaryFormat, File, FileKind, Object, ObjectKind, ObjectSegment, macho};
use std::env::consts::ARCH;

/// The format of this system's libraries.
const FORMAT: BinaryFormat = if cfg!(windows) {
    BinaryFormat::Pe
} else if cfg!(target_vendor = "apple") {
    BinaryFormat::MachO
} else {
    BinaryFormat::Elf
};

/// The processors that are told apart, by Rust's name and by others that people put in a file's name.
const PROCESSORS: [(Architecture, &[&str]); 4] = [
    (Architecture::X86_64, &["x86_64", "x64", "amd64", "win64"]),
    (Architecture::I386, &["x86", "i686", "i386", "win32"]),
    (Architecture::Aarch64, &["aarch64", "arm64"]),
    (Architecture::Arm, &["arm", "armv7"]),
];

fn our_processor() -> Option<Architecture> {
    PROCESSORS.iter().find(|(_, names)| names[0] == ARCH).map(|(processor, _)| *processor)
}

pub fn check(bytes: &[u8]) -> Result<(), String> {
    check_for(FORMAT, our_processor(), bytes)
}

/// Whether a library is for another processor, and says so in its name, as `libride.aarch64.so` does. `read` is called
/// only if the name allows that.
pub fn is_for_other_hosts(file_name: &str, read: impl FnOnce() -> Option<Vec<u8>>) -> bool {
    let (file_name, ours) = (file_name.to_ascii_lowercase(), our_processor());
    // With its long name shortened, the 64-bit x86 is one word, and `x86` alone is the other.
    let file_name = file_name.replace("x86_64", "x64").replace("x86-64", "x64");
    let is_named = |names: &[&str]| {
        file_name.split(|letter: char| !letter.is_alphanumeric()).any(|word| names.contains(&word))
    };
    let others = PROCESSORS.iter().filter(|(processor, names)| Some(*processor) != ours && is_named(names));
    let named = Vec::from_iter(others.map(|(processor, _)| *processor));
    let built_for = || Some(parse(&read()?, ours).ok()?.architecture());
    !named.is_empty() && built_for().is_some_and(|processor| named.contains(&processor))
}

fn check_for(format: BinaryFormat, processor: Option<Architecture>, bytes: &[u8]) -> Result<(), String> {
    if bytes.is_empty() {
        return Err("the file is empty".to_owned());
    }
    let damaged = |error: object::Error| format!("it is truncated, damaged or no library at all ({error})");
    let file = parse(bytes, processor).map_err(damaged)?;
    if !is_dynamic(&file) {
        return Err(format!(
            "it is not a dynamic library for this system ({:?}, {:?})",
            file.format(),
            file.kind()
        ));
    } else if file.format() != format {
        let [its, ours] = [file.format(), format].map(system_of);
        return Err(format!(
            "it is not a dynamic library for this system: it was built for {its}, and this is {ours}"
        ));
    } else if processor.is_some_and(|ours| file.architecture() != ours) {
        return Err(format!("it was built for {:?}, and this host runs on {ARCH}", file.architecture()));
    }
    file.segments().try_for_each(|segment| segment.data().map(drop)).map_err(damaged)?;

    // Mach-O puts an underscore before every symbol.
    let is_entry = |name: &[u8]| name.strip_prefix(b"_").unwrap_or(name) == ENTRY_SYMBOL.as_bytes();
    let mut exports = file.exports().map_err(damaged)?.map_while(Result::ok);
    if !exports.any(|export| export.name().name().is_some_and(is_entry)) {
        return Err(format!("it is not a camkit kit: it does not export `{ENTRY_SYMBOL}`"));
    }
    Ok(())
}

/// A library. Of a universal one, it is the build for this processor, or else the first.
fn parse(bytes: &[u8], processor: Option<Architecture>) -> object::Result<File<'_>> {
    fn build<Fat: FatArch>(bytes: &[u8], processor: Option<Architecture>) -> object::Result<&[u8]> {
        let builds = MachOFatFile::<Fat>::parse(bytes)?.arches();
        let chosen = builds.iter().find(|build| Some(build.architecture()) == processor).or(builds.first());
        chosen.map_or(Ok(&[]), |build| build.data(bytes))
    }
    File::parse(match FileKind::parse(bytes)? {
        FileKind::MachOFat32 => build::<macho::FatArch32>(bytes, processor)?,
        FileKind::MachOFat64 => build::<macho::FatArch64>(bytes, processor)?,
        _ => bytes,
    })
}

/// macOS loads a bundle just as it does a library.
fn is_dynamic(file: &File) -> bool {
    file.kind() == ObjectKind::Dynamic
        || matches!(file, File::MachO64(file) if file.macho_header().filetype(file.endian()) == macho::MH_BUNDLE)
}

fn system_of(format: BinaryFormat) -> &'static str {
    match format {
        BinaryFormat::Pe => "Windows",
        BinaryFormat::MachO => "macOS",
        _ => "Linux",
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use std::process::Command;

    /// A Mac's host is not at hand, so this asks what one would say.
    #[test]
    #[ignore = "needs clang, lld and llvm-lipo"]
    fn a_mac_takes_its_own_build_from_a_universal_library_or_bundle() {
        const BUILD: &str = r#"echo 'const int camkit_kit = 1;' >kit.c; echo 'const int other = 1;' >other.c
            link() { clang --target=$1-apple-macos11 -fuse-ld=lld -nostdlib $2 $3.c -o $4; }
            link arm64 -shared kit arm; link x86_64 -shared kit intel; link x86_64 -shared other stray
            link arm64 -bundle kit bundle
            lipo=$(clang -print-prog-name=llvm-lipo)
            $lipo -create arm intel -output both; $lipo -create arm stray -output half; $lipo -create arm -output one"#;
        let folder = tempfile::tempdir().unwrap();
        assert!(Command::new("sh").args(["-ec", BUILD]).current_dir(&folder).status().unwrap().success());
        let read = |name| std::fs::read(folder.path().join(name)).unwrap();
        let on = |processor, bytes: &[u8]| check_for(BinaryFormat::MachO, Some(processor), bytes);
        let (arm, intel) = (Architecture::Aarch64, Architecture::X86_64);

        for (processor, name) in
            [(arm, "both"), (intel, "both"), (arm, "half"), (arm, "arm"), (arm, "bundle")]
        {
            assert_eq!(on(processor, &read(name)), Ok(()), "{name}");
        }
        assert!(on(intel, &read("half")).unwrap_err().contains("does not export"));
        assert!(on(intel, &read("one")).unwrap_err().contains("built for Aarch64"));
        assert!(on(arm, &read("both")[..20_000]).unwrap_err().contains("truncated"));
        assert!(check(&read("both")).unwrap_err().contains("built for macOS"));
    }
}
