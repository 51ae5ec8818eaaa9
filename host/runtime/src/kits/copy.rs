//! The private copy that a library is loaded from.
//!
//! A library that is overwritten while mapped kills the process, and one opened again under its old name silently
//! runs the old code. On Windows it cannot be overwritten at all. A copy under a new name avoids all three.

use super::read::read_library;
use super::{elf, pe};
use crate::platform;
use crate::scratch::Scratch;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A library's files as they were read, from which any number of copies can be made.
#[derive(Clone)]
pub struct Original {
    file_name: OsString,
    library: Vec<u8>,
    pdb: Option<Vec<u8>>,
}

impl Original {
    /// The library with these bytes that is at this path, and its PDB if it has one here.
    pub fn at(path: &Path, library: Vec<u8>) -> Self {
        let pdb = pe::pdb_name(&library).and_then(|name| {
            // Asking after someone else's build server would take many seconds.
            let recorded = (!name.path.starts_with(r"\\")).then(|| path.with_file_name(name.path));
            let mut places = [Some(path.with_file_name(name.file_name)), recorded].into_iter().flatten();
            places.find_map(|place| read_library(&place).ok())
        });
        let mut file_name = OsString::from(platform::COPY_PREFIX);
        file_name.push(path.file_name().unwrap_or_default());
        Self { file_name, library, pdb }
    }

    pub fn copy(&self) -> Result<PrivateCopy, String> {
        let no_copy = |error| format!("it cannot be copied to a temporary folder: {error}");
        let folder = Scratch::new().map_err(no_copy)?;
        let path = folder.path().join(&self.file_name);
        self.write(&path).map_err(no_copy)?;
        Ok(PrivateCopy { folder: Arc::new(folder), path })
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let mut file = File::create(path)?;
        file.write_all(&self.library)?;
        let mut change = |offset: usize, bytes: &[u8]| {
            file.seek(SeekFrom::Start(offset as u64))?;
            file.write_all(bytes)
        };
        if let Some((offset, symbols)) = elf::own_symbols(&self.library) {
            change(offset, &symbols)?;
        }
        // Even with no PDB to copy, as when that was locked, a debugger must not be led to the linker's.
        if let Some(name) = pe::pdb_name(&self.library) {
            self.pdb.iter().try_for_each(|pdb| fs::write(path.with_file_name(name.file_name), pdb))?;
            let mut beside = name.file_name.as_bytes().to_vec();
            beside.resize(name.place.len(), 0);
            change(name.place.start, &beside)?;
        }
        Ok(())
    }

    /// Why a copy did not load. The system's message names the copy, which means nothing to the reader, and does not
    /// say when being a copy is the cause.
    pub fn explain(&self, copy: &PrivateCopy, cause: &str) -> String {
        let temporary = copy.folder.path().parent().unwrap_or(&copy.path);
        let cause = cause.replace(&format!("{}: ", copy.path.display()), "");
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
        } else if let Some(name) = elf::needed_by_origin(&self.library).into_iter().flatten().find(is_missing)
        {
            format!(
                "it needs {name}, and `$ORIGIN` cannot find that, since a kit is loaded from a private copy; \
                link it in statically, give an absolute rpath, or put it on LD_LIBRARY_PATH"
            )
        } else if let Some(name) =
            pe::needed(&self.library).into_iter().find(|name| platform::lacks_dll(name))
        {
            format!(
                "it needs {name}, which is not looked for beside it, since a kit is loaded from a private copy; \
                link it in statically, or put it on PATH"
            )
        } else {
            cause
        }
    }
}

pub struct PrivateCopy {
    folder: Arc<Scratch>,
    pub path: PathBuf,
}

impl PrivateCopy {
    /// What to keep for as long as it is loaded. A debugger reads its symbols from there.
    pub fn keep(&self) -> Arc<Scratch> {
        self.folder.clone()
    }
}
