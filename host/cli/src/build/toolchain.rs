//! Which C or C++ compiler builds for a target, and where to get it.

use super::target::{System, Target};
use anyhow::{Context, Result};
use std::env::{self, VarError};
use std::path::Path;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
}

impl Language {
    pub fn pick<T>(self, c: T, cpp: T) -> T {
        if self == Self::C { c } else { cpp }
    }
}

/// The compiler that the environment names, or else the usual one.
pub fn compiler(language: Language, target: &Target) -> Result<Command> {
    let variable = language.pick("CC", "CXX");
    for variable in
        target.in_variable().map(|triple| format!("{variable}_{triple}")).into_iter().chain([variable.into()])
    {
        if let Some((program, args)) = words_of(&variable)?.split_first() {
            let mut compiler = Command::new(program);
            compiler.args(args);
            return Ok(compiler);
        }
    }
    let (mut usual, source) = usual(language, target);
    let name = language.pick("C", "C++");
    usual.take_if(|compiler| is_installed(compiler)).with_context(|| {
        format!("there is no {name} compiler for {target}: install {source}, or name one in {variable}")
    })
}

/// The compiler that most people have for a target, and what to install to get it.
pub fn usual(language: Language, target: &Target) -> (Option<Command>, String) {
    let (gcc, processor) = (language.pick("gcc", "g++"), target.processor());
    let clang = |name| {
        let mut clang = Command::new(name);
        clang.args(target.triple.as_ref().map(|triple| format!("--target={triple}")));
        clang.args((System::HERE != System::MacOs).then_some("-fuse-ld=lld"));
        Some(clang)
    };
    match (target.system(), target.toolchain()) {
        (System::Windows, None | Some("msvc")) if cfg!(windows) => {
            let mingw = || Some(Command::new(gcc)).filter(|_| target.triple.is_none());
            let source = "Visual Studio's Build Tools with the C++ workload, or MinGW-w64";
            (visual_studio(processor).or_else(mingw), source.to_owned())
        }
        (System::Windows, Some("msvc")) => (
            clang("clang-cl"),
            "clang-cl and lld, with Microsoft's headers and libraries in INCLUDE and LIB".to_owned(),
        ),
        (System::Windows, _) => {
            let (program, package) = (format!("{processor}-w64-mingw32-{gcc}"), processor.replace('_', "-"));
            (
                Some(Command::new(&program)),
                format!("MinGW-w64's {program} (on Debian: {gcc}-mingw-w64-{package})"),
            )
        }
        (System::MacOs, _) => {
            let source =
                "Xcode's command line tools, or off a Mac, clang and lld with a macOS SDK in SDKROOT";
            (clang(language.pick("clang", "clang++")), source.to_owned())
        }
        (System::Wasm, _) => {
            let mut clang = Command::new(language.pick("clang", "clang++"));
            clang.arg("--target=wasm32-wasi");
            let more = language.pick("", " libc++-dev-wasm32");
            (
                Some(clang),
                format!("the WASI SDK (on Debian: clang lld wasi-libc libclang-rt-dev-wasm32{more})"),
            )
        }
        (System::Linux, Some(libc)) if !target.is_here() => {
            // GNU leaves out which revision of a processor it is.
            let family = ["arm", "riscv64"].into_iter().find(|family| processor.starts_with(family));
            let prefix = format!("{}-linux-{libc}", family.unwrap_or(processor));
            let (program, package) = (format!("{prefix}-{gcc}"), prefix.replace('_', "-"));
            (Some(Command::new(&program)), format!("{program} (on Debian: {gcc}-{package})"))
        }
        (System::Linux, _) => (Some(Command::new(language.pick("cc", "c++"))), format!("{gcc} or clang")),
    }
}

/// It is found even where no developer's prompt has set it up.
#[cfg(windows)]
fn visual_studio(processor: &str) -> Option<Command> {
    find_msvc_tools::find(processor, "cl.exe")
}

#[cfg(not(windows))]
fn visual_studio(_: &str) -> Option<Command> {
    None
}

pub fn is_installed(compiler: &Command) -> bool {
    let mut asked = Command::new(compiler.get_program());
    asked.arg("--version").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok()
}

/// Whether it takes MSVC's flags, even behind a wrapper such as sccache.
pub fn is_like_msvc(compiler: &Command) -> bool {
    [compiler.get_program()].into_iter().chain(compiler.get_args()).any(|word| {
        let name = Path::new(word).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        name == "cl" || name.starts_with("clang-cl") || name == "--driver-mode=cl"
    })
}

/// Whether a compiler that takes gcc's flags links as MSVC does, like the clang that LLVM ships for Windows.
pub fn uses_microsofts_linker(compiler: &Command) -> bool {
    let flags = compiler.get_args();
    let machine =
        Command::new(compiler.get_program()).args(flags).arg("-dumpmachine").stdin(Stdio::null()).output();
    machine.is_ok_and(|said| String::from_utf8_lossy(&said.stdout).contains("msvc"))
}

/// An environment variable, split as a shell would.
pub fn words_of(variable: &str) -> Result<Vec<String>> {
    let text = match env::var(variable) {
        Err(VarError::NotPresent) => return Ok(Vec::new()),
        text => text.with_context(|| format!("cannot read {variable}"))?,
    };
    // On Windows a backslash is part of a path.
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text };
    shlex::split(&text).with_context(|| format!("{variable} has a quote that is not closed"))
}
