//! Builds a kit from the C and C++ files in a folder, into its `build` folder. It reads the variables that make does.

use super::{Purpose, compile};
use anyhow::{Context, Result};
use std::env::{self, VarError, consts::DLL_PREFIX, consts::DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

struct Language {
    extensions: &'static [&'static str],
    compiler_variable: &'static str,
    usual_compiler: &'static str,
    flags_variable: &'static str,
}

/// The first of these that a kit uses links it, since C++ needs its own library.
static LANGUAGES: [Language; 2] = [
    Language {
        extensions: &["cpp", "cc", "cxx", "c++"],
        compiler_variable: "CXX",
        usual_compiler: "c++",
        flags_variable: "CXXFLAGS",
    },
    Language { extensions: &["c"], compiler_variable: "CC", usual_compiler: "cc", flags_variable: "CFLAGS" },
];

const HEADER_EXTENSIONS: [&str; 9] = ["h", "hpp", "hh", "hxx", "h++", "inc", "inl", "ipp", "tpp"];

impl Language {
    fn compiles(&self, file: &Path) -> bool {
        has_extension(file, self.extensions)
    }

    fn compiler(&self) -> Result<Command> {
        let mut words = words_of(self.compiler_variable)?.into_iter();
        let mut compiler = Command::new(words.next().as_deref().unwrap_or(self.usual_compiler));
        compiler.args(words).args(["-fPIC", "-O2", "-g", "-Wall"]);
        Ok(compiler)
    }
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().is_some_and(|extension| extensions.iter().any(|known| extension == *known))
}

/// Whether a file is C or C++ by its name, headers included.
pub fn is_source(file: &Path) -> bool {
    has_extension(file, &HEADER_EXTENSIONS) || LANGUAGES.iter().any(|language| language.compiles(file))
}

/// An environment variable, split as a shell would.
fn words_of(variable: &str) -> Result<Vec<String>> {
    let text = match env::var(variable) {
        Err(VarError::NotPresent) => return Ok(Vec::new()),
        text => text.with_context(|| format!("cannot read {variable}"))?,
    };
    // On Windows a backslash is part of a path.
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text };
    shlex::split(&text).with_context(|| format!("{variable} has a quote that is not closed"))
}

pub fn build(folder: &Path, purpose: Purpose) -> Result<PathBuf> {
    let names = fs::read_dir(folder)
        .with_context(|| format!("cannot build {}", folder.display()))?
        .flatten()
        .map(|entry| entry.file_name());
    // Editors keep hidden copies beside a file. The `./` keeps a name from reading as a flag.
    let visible =
        names.filter(|name| !name.as_encoded_bytes().starts_with(b".")).map(|name| Path::new(".").join(name));
    let mut files: Vec<_> = visible.collect();
    files.sort();
    let sources: Vec<_> = LANGUAGES
        .iter()
        .flat_map(|language| {
            files.iter().filter(|file| language.compiles(file)).map(move |file| (language, file))
        })
        .collect();
    let (linker, _) = sources.first().with_context(|| {
        format!("cannot build {}: it has no Cargo.toml, and no C or C++ files", folder.display())
    })?;

    let (output, name) = (folder.join("build"), folder.file_name().unwrap_or_default().to_string_lossy());
    let work = output.join(".objects");
    fs::create_dir_all(&work).with_context(|| format!("cannot make {}", work.display()))?;
    // A build that fails must leave the last good library in place.
    let (draft, library) = (work.join("draft"), output.join(format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")));
    let mut link = linker.compiler()?;
    link.args(["-shared", "-o"]).arg(&draft);
    // With `-Bsymbolic` it calls its own functions even in a 1.0 host.
    link.args(cfg!(target_os = "linux").then_some("-Wl,--no-undefined,-Bsymbolic"));

    for (language, source) in &sources {
        let (mut compiler, object) = (language.compiler()?, work.join(source).with_added_extension("o"));
        compiler.args(words_of("CPPFLAGS")?).args(words_of(language.flags_variable)?);
        compile(compiler.arg("-c").arg(source).arg("-o").arg(&object), folder, purpose)?;
        link.arg(object);
    }
    // A flag such as `--coverage` must reach the linker too.
    let used = LANGUAGES.iter().filter(|language| files.iter().any(|file| language.compiles(file)));
    for variable in used.map(|language| language.flags_variable).chain(["LDFLAGS", "LDLIBS"]) {
        link.args(words_of(variable)?);
    }
    compile(link.arg("-lm"), folder, purpose)?;
    fs::rename(draft, &library).with_context(|| format!("cannot write {}", library.display()))?;
    Ok(library)
}
