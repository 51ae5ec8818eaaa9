//! What each release left in `tests/frozen` works on this one. `docs/compatibility.md` says how to add a release.
//!
//! Nothing in those folders is ever edited: a failure here is a broken promise.

mod audits;
mod configs;
mod freeze;
mod games;
mod kits;
mod names;
mod sessions;
mod snapshots;

use camkit_tests::{Project, repository};
use std::fs;
use std::path::{Path, PathBuf};

/// The folder of each release.
fn releases() -> Vec<PathBuf> {
    let folders = entries(&repository().join("tests/frozen"));
    assert!(!folders.is_empty());
    folders
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

/// Each example's path within a release's `configs`. Those in `rigs` are only for including.
fn examples(release: &Path) -> Vec<String> {
    let in_folder = |folder: &'static str| {
        let files = fs::read_dir(release.join("configs").join(folder)).into_iter().flatten();
        files.map(move |file| format!("{folder}{}", file.unwrap().file_name().display()))
    };
    let mut examples = Vec::from_iter(
        ["", "levels/"].into_iter().flat_map(in_folder).filter(|name| name.ends_with(".toml")),
    );
    examples.sort();
    examples
}

fn read(file: PathBuf) -> String {
    fs::read_to_string(&file).unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

/// Copies a file or a folder, and leaves any file that is there already.
fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        entries(from).iter().for_each(|entry| copy(entry, &to.join(entry.file_name().unwrap())));
    } else if !to.exists() {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}

/// A project with a copy of a folder's files.
fn project_from(folder: &Path) -> Project {
    let project = Project::new("");
    fs::remove_file(project.path("camkit.toml")).unwrap();
    copy(folder, &project.path(""));
    project
}
