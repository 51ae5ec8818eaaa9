//! Builds a kit from the C and C++ files in a folder, into its `build` folder.

use super::target::{System, Target};
use super::toolchain::{Language, usual};
use super::{Purpose, compile, flags};
use anyhow::{Context, Result, ensure};
use camkit_api::sources;
use object::{Architecture, BinaryFormat, Object};
use std::fs;
use std::path::{Path, PathBuf};

const LANGUAGES: [(Language, &[&str]); 2] =
    [(Language::Cpp, &["cpp", "cc", "cxx", "c++"]), (Language::C, &["c"])];
/// The kit's end of the wire, which is linked into one for the sandbox.
const SERVER: &str = "camkit-sandbox.c";
const HEADER_EXTENSIONS: [&str; 9] = ["h", "hpp", "hh", "hxx", "h++", "inc", "inl", "ipp", "tpp"];

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|extension| extensions.iter().any(|known| extension == *known))
}

/// Whether a file is C or C++ by its name, headers included.
pub fn is_source(file: &Path) -> bool {
    has_extension(file, &HEADER_EXTENSIONS)
        || LANGUAGES.iter().any(|(_, extensions)| has_extension(file, extensions))
}

/// The files to compile, by their paths from the folder.
fn sources(folder: &Path) -> Result<Vec<(Language, PathBuf)>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot build {}", folder.display()))?;
    // Editors keep hidden copies beside a file. The `./` keeps a name from reading as a flag.
    let names = entries.flatten().map(|entry| entry.file_name());
    let visible = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
    let mut files = Vec::from_iter(visible.map(|name| Path::new(".").join(name)));
    files.sort();
    let in_language = |(language, extensions)| {
        files
            .iter()
            .filter(move |file| has_extension(file, extensions))
            .map(move |file| (language, file.clone()))
    };
    Ok(LANGUAGES.into_iter().flat_map(in_language).collect())
}

pub fn build(folder: &Path, target: &Target, purpose: Purpose) -> Result<PathBuf> {
    let mut sources = sources(folder)?;
    ensure!(
        !sources.is_empty(),
        "cannot build {}: it has no Cargo.toml, and no C or C++ files",
        folder.display()
    );
    let (prefix, extension) = target.system().affixes();
    let name = format!("{prefix}{}.{extension}", folder.file_name().unwrap_or_default().to_string_lossy());
    let output = PathBuf::from_iter(["build"].into_iter().chain(target.triple.as_deref()));
    // A build that fails must leave the last good library in place.
    let work = output.join(".objects");
    let draft = work.join(&name);

    fs::create_dir_all(folder.join(&work))
        .with_context(|| format!("cannot make {}", folder.join(&work).display()))?;
    if target.system() == System::Wasm {
        for (file, text) in [("camkit.h", sources::C_HEADER), (SERVER, sources::C_SERVER)] {
            fs::write(folder.join(&work).join(file), text).with_context(|| format!("cannot write {file}"))?;
        }
        sources.push((Language::C, work.join(SERVER)));
    }

    let object_extension = if target.system() == System::Windows { "obj" } else { "o" };
    let objects = Vec::from_iter(sources.iter().map(|(_, file)| {
        work.join(file.file_name().unwrap_or_default()).with_added_extension(object_extension)
    }));
    let mut languages = Vec::from_iter(sources.iter().map(|(language, _)| *language));
    languages.dedup();
    let steps = sources
        .iter()
        .zip(&objects)
        .map(|((language, file), object)| flags::compile(*language, file, object, target));
    let steps: Result<Vec<_>> = steps.chain([flags::link(&languages, &objects, &draft, target)]).collect();

    // clang takes any target, and then fails for want of its headers.
    let needs_sdk = target.system() != System::HERE
        && (matches!(target.system(), System::MacOs | System::Wasm) || target.toolchain() == Some("msvc"));
    for mut step in steps? {
        compile(&mut step, folder, purpose).map_err(|error| match needs_sdk {
            true => anyhow::anyhow!("{error:#}; for {target} it takes {}", usual(languages[0], target).1),
            false => error,
        })?;
    }
    let (draft, library) = (folder.join(draft), folder.join(output).join(name));
    check_target(&draft, target)?;
    // A host that sees the new library takes the symbols that are then beside it.
    let symbols = [&draft, &library].map(|file| file.with_extension("pdb"));
    for [from, to] in symbols[0].exists().then_some(symbols).into_iter().chain([[draft, library.clone()]]) {
        camkit::replace(&from, &to).with_context(|| format!("cannot write {}", to.display()))?;
    }
    Ok(library)
}

/// CC may be set for this machine's sake, and its compiler would build for the wrong one without a word.
fn check_target(library: &Path, target: &Target) -> Result<()> {
    let (Some(variable), bytes) = (target.in_variable(), fs::read(library)?) else { return Ok(()) };
    // It is no plain library if it is a universal one.
    let Ok(built) = object::File::parse(&*bytes) else { return Ok(()) };
    let format = match target.system() {
        System::Linux => BinaryFormat::Elf,
        System::Windows => BinaryFormat::Pe,
        System::MacOs => BinaryFormat::MachO,
        System::Wasm => BinaryFormat::Wasm,
    };
    let is_for_processor = match built.architecture() {
        Architecture::X86_64 => target.processor().starts_with("x86_64"),
        Architecture::Aarch64 => ["aarch64", "arm64"].iter().any(|name| target.processor().starts_with(name)),
        _ => true,
    };
    ensure!(
        built.format() == format && is_for_processor,
        "the compiler built for {:?} on {:?}, not for {target}; unset CC and CXX, or name the right ones in \
        CC_{variable} and CXX_{variable}",
        built.format(),
        built.architecture()
    );
    Ok(())
}
