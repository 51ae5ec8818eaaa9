//! How commands write files, and tell a recording from a config.

use anyhow::{Context, Result, ensure};
use camkit::Draft;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Writes files, each whole. None is touched until all are on the disk.
pub fn write(files: &[(&Path, &[u8])]) -> Result<()> {
    let drafts =
        files.iter().map(|(path, contents)| Draft::new(path, contents).with_context(|| cannot_write(path)));
    for (draft, (path, _)) in drafts.collect::<Result<Vec<_>>>()?.into_iter().zip(files) {
        draft.commit().with_context(|| cannot_write(path))?;
    }
    Ok(())
}

/// Writes one file whole, unless the path leads to a pipe or a device, which cannot be replaced.
pub fn write_or_stream(path: &Path, contents: &[u8]) -> Result<()> {
    if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
        return fs::write(path, contents).with_context(|| cannot_write(path));
    }
    write(&[(path, contents)])
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes new files and empty folders under a folder, or none at all if any of the files exists. If only some do, and
/// hold just what they should, then an earlier run was interrupted, and this one finishes it.
pub fn write_new(folder: &Path, files: &[(PathBuf, String)], empty: &[&str]) -> Result<()> {
    let files = Vec::from_iter(files.iter().map(|(path, text)| (folder.join(path), text.as_bytes())));
    let existing = Vec::from_iter(files.iter().filter(|(path, _)| path.symlink_metadata().is_ok()));
    for (path, contents) in &existing {
        let is_alike = fs::metadata(path)
            .is_ok_and(|file| file.is_file() && file.len() == contents.len() as u64)
            && fs::read(path).is_ok_and(|held| held == *contents);
        ensure!(
            is_alike && existing.len() < files.len(),
            "{} already exists, so nothing was written",
            path.display()
        );
    }
    let parents = files.iter().filter_map(|(path, _)| path.parent()).map(Path::to_owned);
    for folder in parents.chain(empty.iter().map(|name| folder.join(name))) {
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    write(&Vec::from_iter(files.iter().map(|(path, contents)| (path.as_path(), *contents))))
}

/// A recording opens with a brace, which TOML never does. Loading a config reports any file that cannot be read.
pub fn is_recording(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').starts_with('{')
}
