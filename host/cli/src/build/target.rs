//! The system that a kit is built for.

use anyhow::{Result, bail, ensure};
use std::env::consts::ARCH;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, PartialEq)]
pub enum System {
    /// With the others whose libraries are ELF.
    Linux,
    Windows,
    MacOs,
    /// The sandbox.
    Wasm,
}

impl System {
    pub const HERE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_vendor = "apple") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// What goes before a library's name in its file's, and its extension.
    pub fn affixes(self) -> (&'static str, &'static str) {
        match self {
            Self::Linux => ("lib", "so"),
            Self::Windows => ("", "dll"),
            Self::MacOs => ("lib", "dylib"),
            Self::Wasm => ("", "wasm"),
        }
    }
}

const WASM: &str = "wasm32-unknown-unknown";

/// A name for each system, and the triple that it stands for on the others.
const NAMES: [(&str, System, &str); 4] = [
    ("linux", System::Linux, "x86_64-unknown-linux-gnu"),
    ("windows", System::Windows, "x86_64-pc-windows-gnu"),
    ("macos", System::MacOs, "aarch64-apple-darwin"),
    ("wasm", System::Wasm, WASM),
];

/// By default it is this machine.
#[derive(Clone, Default)]
pub struct Target {
    pub triple: Option<String>,
}

impl Target {
    pub fn system(&self) -> System {
        match &self.triple {
            None => System::HERE,
            Some(triple) if triple.contains("-windows") => System::Windows,
            Some(triple) if triple.contains("-apple") => System::MacOs,
            Some(triple) if triple == WASM => System::Wasm,
            Some(_) => System::Linux,
        }
    }

    /// The triple's first word.
    pub fn processor(&self) -> &str {
        self.triple.iter().find_map(|triple| triple.split('-').next()).unwrap_or(ARCH)
    }

    /// The triple's last word, such as `gnu` or `msvc`.
    pub fn toolchain(&self) -> Option<&str> {
        self.triple.as_ref()?.rsplit('-').next()
    }

    /// Whether this machine's own compilers build for it.
    pub fn is_here(&self) -> bool {
        let libc = if cfg!(target_env = "musl") { "musl" } else { "gnu" };
        let has_our_libc = self.system() != System::Linux || self.toolchain().is_none_or(|its| its == libc);
        self.system() == System::HERE && self.processor() == ARCH && has_our_libc
    }

    /// The triple as it stands in the name of an environment variable.
    pub fn in_variable(&self) -> Option<String> {
        self.triple.as_ref().map(|triple| triple.replace(['-', '.'], "_"))
    }
}

impl FromStr for Target {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((_, system, triple)) = NAMES.iter().find(|(name, ..)| name.eq_ignore_ascii_case(text)) {
            return Ok(Self { triple: (*system != System::HERE).then(|| (*triple).to_owned()) });
        } else if text.starts_with("wasm") && text != WASM {
            bail!("the sandbox has no system's interface to offer, so give `wasm`");
        }
        let is_word = |word: &str| {
            word.starts_with(|letter: char| letter.is_ascii_lowercase())
                && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.".contains(letter))
        };
        ensure!(
            text.split('-').count() >= 3 && text.split('-').all(is_word),
            "give `linux`, `windows`, `macos`, `wasm`, or a triple such as `aarch64-unknown-linux-gnu`"
        );
        Ok(Self { triple: Some(text.to_owned()) })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.triple.as_deref().unwrap_or("this system"))
    }
}
