//! Where a config's files are: on disk, or in a pack that the game reads for camkit.

mod packed_path;

use crate::paths::{absolute, real_path, shorten};
use crate::unread::Unread;
use camkit_api::driver::describe_panic;
use camkit_core::{one_line, suggest};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::string::FromUtf8Error;
use std::sync::Arc;
use std::{fmt, fs, io};

const CONFIG_LIMIT: Limit = Limit { what: "a config file", bytes: 32 << 20 };

/// The largest that one kind of file may be.
#[derive(Clone, Copy)]
pub struct Limit {
    pub what: &'static str,
    pub bytes: u64,
}

/// A file's real path and text, or why it cannot be read.
pub type Contents = Result<(PathBuf, String), Unread>;

type ReadFile = dyn Fn(&str) -> io::Result<Vec<u8>> + Send + Sync;

#[derive(Clone, Default)]
pub enum Files {
    #[default]
    Disk,
    /// Paths are as [`packed_path`] has them, on every system.
    Packed(Arc<AssertUnwindSafe<Box<ReadFile>>>),
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.is_packed() { "Packed" } else { "Disk" })
    }
}

impl Files {
    pub fn packed(read: Box<ReadFile>) -> Self {
        Self::Packed(Arc::new(AssertUnwindSafe(read)))
    }

    pub fn is_packed(&self) -> bool {
        matches!(self, Self::Packed(_))
    }

    /// A path that leads to the same file after a change of working directory.
    pub fn pin(&self, path: &Path) -> PathBuf {
        if self.is_packed() { path.to_owned() } else { absolute(path) }
    }

    /// What the paths in a config that is given as text are relative to.
    pub fn working_folder(&self) -> PathBuf {
        if self.is_packed() { PathBuf::new() } else { std::env::current_dir().unwrap_or_default() }
    }

    /// What the paths in a file are relative to.
    pub fn folder_of(&self, file: &Path) -> PathBuf {
        if self.is_packed() {
            return packed_path::folder_of(&file.to_string_lossy()).into();
        }
        file.parent().unwrap_or(file).to_owned()
    }

    /// Where a path that is written in a file leads from that file's folder.
    pub fn join(&self, folder: &Path, path: &str) -> PathBuf {
        if self.is_packed() {
            packed_path::join(&folder.to_string_lossy(), path).into()
        } else {
            folder.join(path)
        }
    }

    /// What to call a file in a message.
    pub fn name_of(&self, path: &Path) -> String {
        if self.is_packed() {
            one_line(packed_path::resolve(&path.to_string_lossy())).to_string()
        } else {
            shorten(path)
        }
    }

    pub fn read(&self, path: &Path) -> Contents {
        let (real, bytes) = self.read_bytes(path, CONFIG_LIMIT)?;
        Ok((real, String::from_utf8(bytes).map_err(|error| self.unread(path, &not_utf8(error)))?))
    }

    /// A file's real path, and its bytes.
    pub fn read_bytes(&self, path: &Path, limit: Limit) -> Result<(PathBuf, Vec<u8>), Unread> {
        let contents = match self {
            Self::Disk => read_from_disk(path, limit),
            Self::Packed(read) => read_from_pack(&***read, path, limit),
        };
        contents.map_err(|error| self.unread(path, &error))
    }

    fn unread(&self, path: &Path, error: &io::Error) -> Unread {
        Unread::after(&format!("cannot read {}", self.name_of(path)), error)
    }

    /// A sentence that offers the file with one of these endings that is nearest in name to a missing one.
    pub fn suggest(&self, path: &Path, endings: &[&str]) -> String {
        let is_missing = !self.is_packed() && !path.exists();
        let Some((folder, name)) = path.parent().zip(path.file_stem()).filter(|_| is_missing) else {
            return String::new();
        };
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names: Vec<_> = files
            .filter_map(|file| file.file_name().into_string().ok())
            .filter(|name| endings.iter().any(|ending| name.ends_with(ending)))
            .collect();
        names.sort();
        suggest(&name.to_string_lossy(), names)
    }
}

fn read_from_disk(path: &Path, limit: Limit) -> io::Result<(PathBuf, Vec<u8>)> {
    let file = fs::metadata(path)?;
    if !file.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    limit.check(file.len())?;
    Ok((real_path(path)?, fs::read(path)?))
}

fn read_from_pack(read: &ReadFile, path: &Path, limit: Limit) -> io::Result<(PathBuf, Vec<u8>)> {
    let path = path.to_str().ok_or_else(|| io::Error::other("the path of a packed file must be UTF-8"))?;
    let path = packed_path::resolve(path);
    let bytes = catch_unwind(AssertUnwindSafe(|| read(&path))).map_err(|panic| {
        io::Error::other(format!("camkit called the game's reader, and {}", describe_panic(&*panic)))
    })??;
    limit.check(bytes.len() as u64)?;
    Ok((path.into(), bytes))
}

impl Limit {
    pub fn check(self, bytes: u64) -> io::Result<()> {
        if bytes > self.bytes {
            return Err(io::Error::other(format!("{} is limited to {} MiB", self.what, self.bytes >> 20)));
        }
        Ok(())
    }
}

fn not_utf8(error: FromUtf8Error) -> io::Error {
    let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
    let line = good.split(|byte| *byte == b'\n').count();
    io::Error::other(format!("line {line} is not UTF-8 text; save the file as UTF-8"))
}
