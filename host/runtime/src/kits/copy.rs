//! The private copy that a library is loaded from.
//!
//! A library that is overwritten while mapped kills the process, and one opened again under its old name silently
//! runs the old code. A copy under a new name avoids both.

use super::elf;
use crate::platform;
use crate::scratch::Scratch;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct PrivateCopy<'a> {
    pub folder: Arc<Scratch>,
    pub path: PathBuf,
    library: &'a [u8],
}

impl<'a> PrivateCopy<'a> {
    pub fn of(file_name: &OsStr, library: &'a [u8]) -> Result<Self, String> {
        let no_copy = |error| format!("it cannot be copied to a temporary folder: {error}");
        let folder = Scratch::new().map_err(no_copy)?;
        let path = folder.path().join(file_name);
        write(&path, library).map_err(no_copy)?;
        Ok(Self { folder: Arc::new(folder), path, library })
    }

    /// Why it did not load. The system's message names the copy, which means nothing to the reader, and does not say
    /// when being a copy is the cause.
    pub fn explain(&self, cause: &str) -> String {
        let temporary = self.folder.path().parent().unwrap_or(&self.path);
        let cause = cause.replace(&format!("{}: ", self.path.display()), "");
        // The system's words depend on the game's locale, but they start with the file at fault. One that it has
        // found goes by its whole path.
        let missing =
            cause.split(": ").nth(1).map(Path::new).filter(|file| file.is_relative() || !file.exists());
        let is_missing = |name: &&str| missing.is_some_and(|file| file.ends_with(name));
        if platform::forbids_code(temporary) {
            format!(
                "it is loaded from a copy in {}, which is mounted `noexec`; set TMPDIR to a folder where code may run",
                temporary.display()
            )
        } else if let Some(name) = elf::needed_by_origin(self.library).into_iter().flatten().find(is_missing)
        {
            format!(
                "it needs {name}, and `$ORIGIN` cannot find that, since a kit is loaded from a private copy; \
                link it in statically, give an absolute rpath, or put it on LD_LIBRARY_PATH"
            )
        } else {
            cause
        }
    }
}

fn write(path: &Path, library: &[u8]) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(library)?;
    if let Some((offset, symbols)) = elf::own_symbols(library) {
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(&symbols)?;
    }
    Ok(())
}
