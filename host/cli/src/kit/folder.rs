//! `camkit kit install`, `list` and `remove`.

use super::check::line;
use crate::print::{self, Listed, say};
use anyhow::{Context, Result, anyhow, bail, ensure};
use camkit::validate::{self, About, Outcome};
use camkit::{Draft, Scratch, is_sandboxed, one_line};
use clap::Args;
use serde_json::{Value, json};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Args)]
struct Folder {
    /// The kit folder
    #[arg(long = "kits", value_name = "DIR", default_value = "kits")]
    path: PathBuf,
    /// Refuse native libraries and run none, as a host does in a folder of `kits.untrusted`
    #[arg(long)]
    untrusted: bool,
}

/// A library in a folder, and what loading it shows.
type Entry = (PathBuf, Result<About, String>);

impl Folder {
    /// Whether a library may be run, which it must be to say what it is.
    fn admit(&self, library: &Path) -> Result<(), String> {
        let refusal = || "the folder is untrusted, so only sandboxed `.wasm` kits load".to_owned();
        (!self.untrusted || is_sandboxed(library)).then_some(()).ok_or_else(refusal)
    }

    /// In the order in which a host takes them.
    fn files_where(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let mut files = camkit::libraries_in(&self.path);
        files.retain(|file| file.is_file() && is_wanted(file));
        files.sort_by_key(|file| (is_sandboxed(file), file.clone()));
        files
    }

    fn entries(&self) -> Vec<Entry> {
        self.entries_where(|_| true)
    }

    fn entries_where(&self, is_wanted: impl Fn(&Path) -> bool) -> Vec<Entry> {
        let inspect = |file: &Path| self.admit(file).and_then(|()| validate::inspect(file));
        self.files_where(is_wanted).into_iter().map(|file| (file.clone(), inspect(&file))).collect()
    }

    /// A library that a game has open, or that a link leads to, is left as it is.
    fn put(&self, bytes: &[u8], destination: &Path) -> io::Result<()> {
        fs::create_dir_all(&self.path)?;
        Draft::displacing(destination, bytes)?.commit().map(drop)
    }
}

fn declares(entry: &Entry, name: &str) -> bool {
    entry.1.as_ref().is_ok_and(|about| about.name == name)
}

#[derive(Args)]
pub struct Install {
    /// The kit's library
    library: PathBuf,
    #[command(flatten)]
    folder: Folder,
}

impl Install {
    pub fn run(self) -> Result<()> {
        let folder = &self.folder.path;
        // The bytes that are checked are the very ones that go in, even if the library is rebuilt meanwhile.
        let scratch = Scratch::new().context("cannot make a temporary folder")?;
        let is_wasm = is_sandboxed(&self.library);
        let (prefix, suffix) = if is_wasm { ("", ".wasm") } else { (DLL_PREFIX, DLL_SUFFIX) };
        let checked = scratch.path().join(format!("kit{suffix}"));
        let refusal = |cause: String| anyhow!("{} was not installed: {cause}", self.library.display());
        self.folder.admit(&self.library).map_err(refusal)?;
        let bytes = camkit::read_library(&self.library).map_err(|cause| refusal(cause.to_string()))?;
        fs::write(&checked, &bytes).context("cannot write to a temporary folder")?;

        let mut failures = Vec::new();
        let about = validate::check(&checked, |verdict| {
            if verdict.verdict == Outcome::Fail {
                failures.push(format!("{}: {}", verdict.subject, line(&verdict)));
            }
        })?;
        let Some(about) = about.filter(|_| failures.is_empty()) else {
            bail!(Listed(format!("{} was not installed", self.library.display()), failures))
        };

        // A folder for sandboxed kits may be untrusted, so installing one runs none of the others.
        let entries = self.folder.entries_where(|file| is_sandboxed(file) == is_wasm);
        let usual = folder.join(format!("{prefix}{}{suffix}", about.name));
        let earlier = entries.iter().find(|entry| declares(entry, &about.name));
        // The system is asked, since that name may be there in another case.
        if earlier.is_none()
            && let Ok(other) = validate::inspect(&usual)
        {
            bail!("{} holds another kit, `{}`; rename or remove that first", usual.display(), other.name);
        }
        let destination = earlier.map_or(&usual, |(file, _)| file);
        self.folder
            .put(&bytes, destination)
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        Ok(say!("Installed {} {} as {}", about.name, about.version, destination.display())?)
    }
}

#[derive(Args)]
pub struct List {
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    folder: Folder,
}

impl List {
    pub fn run(self) -> Result<()> {
        let mut entries = self.folder.entries();
        for index in 0..entries.len() {
            let (earlier, (_, outcome)) = (&entries[..index], &entries[index]);
            let holder = outcome.iter().find_map(|about| {
                Some((&about.name, earlier.iter().find(|entry| declares(entry, &about.name))?))
            });
            if let Some(cause) = holder.map(|(name, (file, _))| {
                format!("the kit `{name}` already comes from {}", one_line(file.display()))
            }) {
                entries[index].1 = Err(cause);
            }
        }

        if self.json {
            let describe = |(file, outcome): &Entry| {
                let mut described = outcome.as_ref().map_or_else(|_| json!({}), |about| json!(about));
                (described["file"], described["refused"]) =
                    (json!(file.to_string_lossy()), json!(outcome.as_ref().err()));
                described
            };
            return Ok(print::json(&entries.iter().map(describe).collect::<Value>())?);
        }
        if entries.is_empty() {
            say!("There are no kits in {}", self.folder.path.display())?;
        }
        Ok(entries.iter().try_for_each(|(file, outcome)| print_entry(file, outcome))?)
    }
}

fn print_entry(file: &Path, outcome: &Result<About, String>) -> io::Result<()> {
    let About { name, version, license, description, registrations } = match outcome {
        Ok(about) => about,
        Err(cause) => return print::lines(format_args!("{} is refused: {cause}", one_line(file.display()))),
    };
    let license = if license.is_empty() { "no licence given" } else { license };
    say!("{name} {version} ({license}), in {}: {description}", file.display())?;
    registrations.iter().try_for_each(|registered| {
        say!("  {} {}: {}", registered.kind, registered.name, registered.description)
    })
}

#[derive(Args)]
pub struct Remove {
    /// The kit's name, or a library's file, by its name or as `kit list` shows it
    name: String,
    #[command(flatten)]
    folder: Folder,
}

impl Remove {
    pub fn run(self) -> Result<()> {
        // A file's name counts in another case only where the system takes that for the same file.
        let real = |file: &Path| camkit::real_path(file).ok();
        let is_named = |file: &Path| {
            file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(&self.name))
                && real(file) == real(&self.folder.path.join(&self.name))
        };
        // No kit's name has a dot or a slash. Someone who names a file may have good reason not to run it.
        let files = if self.name.contains(['.', '/', '\\']) {
            self.folder.files_where(|file| is_named(file) || file == Path::new(&self.name))
        } else {
            let entries = self.folder.entries().into_iter();
            entries.filter(|entry| declares(entry, &self.name)).map(|(file, _)| file).collect()
        };
        ensure!(
            !files.is_empty(),
            "there is no kit `{}` in {}; `camkit kit list` shows what is",
            self.name,
            self.folder.path.display()
        );
        files.iter().try_for_each(|file| {
            fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))?;
            Ok(say!("Removed {}", file.display())?)
        })
    }
}
