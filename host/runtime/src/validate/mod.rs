//! The validator behind `camkit kit check`. Each check of each registration runs in a process of its own, on a real
//! manager, so a crash or a hang is one more verdict.

mod casting;
mod checks;
mod observed;
mod rehearsal;
mod scenery;

use crate::kits::copy::Original;
use crate::kits::probe::Prober;
use crate::kits::{Loader, Native, is_sandboxed, load_here, read_library};
use crate::platform;
use camkit_api::driver::Declaration;
use serde::{Deserialize, Serialize};
use std::io;
use std::path::Path;
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// What a library is, as far as loading it shows.
#[derive(Serialize)]
pub struct About {
    pub name: String,
    pub version: String,
    pub license: String,
    pub description: String,
    pub registrations: Vec<Registered>,
}

#[derive(Serialize)]
pub struct Registered {
    pub kind: &'static str,
    pub name: String,
    pub description: String,
}

#[derive(Serialize)]
pub struct Verdict {
    /// Such as `camera ride`, or `library`.
    pub subject: String,
    pub check: &'static str,
    pub verdict: Outcome,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Pass,
    Fail,
    /// The check does not apply.
    Skip,
}

/// Says what a library registers, or why a host would refuse it. None of its code runs in this process.
pub fn inspect(library: &Path) -> Result<About, String> {
    let bytes = read_library(library)?;
    let loader = Loader::new(Native::new(Some(Prober::ThisProgram)));
    let kit = loader.load(library, bytes, |_| true)?.open()?;
    let registered =
        |Declaration { role, name, description, .. }| Registered { kind: role.noun(), name, description };
    let registrations =
        kit.registrations.into_iter().map(|registration| registered(registration.declaration)).collect();
    let camkit_api::Manifest { name, version, license, description, .. } = kit.manifest;
    Ok(About { name, version, license, description, registrations })
}

/// Runs every check, and hands over each verdict as it comes. Returns what the library is, if it loads.
pub fn check(library: &Path, mut report: impl FnMut(Verdict)) -> io::Result<Option<About>> {
    let about = inspect(library);
    let (verdict, reason) = match &about {
        Ok(about) if about.registrations.is_empty() => {
            (Outcome::Fail, "it registers nothing that this host knows".to_owned())
        }
        Ok(about) if about.version.is_empty() || about.description.is_empty() => {
            (Outcome::Fail, "it must give its version and a description".to_owned())
        }
        Ok(_) => (Outcome::Pass, "its ABI version, structs and declarations are sound".to_owned()),
        Err(cause) => (Outcome::Fail, cause.clone()),
    };
    report(Verdict { subject: "library".to_owned(), check: "layout", verdict, reason });
    let Ok(about) = about else { return Ok(None) };

    let copy = || Original::at(library, read_library(library)?).copy();
    let copy = copy().map_err(io::Error::other::<String>)?;
    for (index, registered) in about.registrations.iter().enumerate() {
        for (check, _) in checks::ALL {
            let args = [&index.to_string(), check];
            let (verdict, reason) = match Prober::ThisProgram.ask("trial", &copy.path, &args, TIME_LIMIT)? {
                Ok(answer) => serde_json::from_str(&answer)?,
                Err(mishap) => (Outcome::Fail, format!("it {mishap}")),
            };
            report(Verdict {
                subject: format!("{} {}", registered.kind, registered.name),
                check,
                verdict,
                reason,
            });
        }
    }
    Ok(Some(about))
}

/// The child's side: runs one check of one registration, and writes the verdict beside the library.
pub fn trial_here(library: &Path, registration: usize, check: &str) -> io::Result<()> {
    platform::become_child();
    let (_, run) =
        checks::ALL.into_iter().find(|(name, _)| *name == check).ok_or(io::ErrorKind::InvalidInput)?;
    let build = match is_sandboxed(library) {
        true => read_library(library)
            .map_err(String::from)
            .and_then(|bytes| Loader::new(Native::default()).load(library, bytes, |_| false)),
        false => load_here(library),
    };
    let verdict = build.and_then(|build| run(&rehearsal::Subject::new(&build, registration)?));
    let verdict = verdict.unwrap_or_else(|cause| (Outcome::Fail, cause));
    crate::kits::probe::answer(library, &serde_json::to_string(&verdict)?)
}
