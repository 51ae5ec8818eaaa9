//! Files: their names, their locks, and how to tell that one has changed.
//!
//! Whoever opens a file says whether others may meanwhile read, write or delete it. The standard library allows all
//! three, so camkit's reads keep nobody out, but for `is_still_open`. Editors, linkers and virus scanners allow less.

use super::retry::retry;
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Duration;
use windows_sys::Win32::Foundation::{ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FILE_READ_ATTRIBUTES, FileBasicInfo, GetFileInformationByHandleEx, LockFile,
};

/// Each user has a temporary folder of their own, whose access list a new folder inherits.
pub use std::fs::create_dir as create_private_folder;

/// How long a file that is to be replaced may stay in another program's hands.
const REPLACE_LIMIT: Duration = Duration::from_millis(500);

/// A path as people write it: with backslashes alone, and no `\\?\`.
pub fn plain(path: &Path) -> PathBuf {
    let plain_part = |part: Component| match part {
        Component::Prefix(prefix) => match prefix.kind() {
            Prefix::VerbatimDisk(drive) => format!("{}:", char::from(drive)).into(),
            Prefix::VerbatimUNC(server, share) => {
                [r"\\".as_ref(), server, r"\".as_ref(), share].into_iter().collect()
            }
            _ => OsString::from(prefix.as_os_str()),
        },
        other => other.as_os_str().to_owned(),
    };
    path.components().map(plain_part).collect()
}

/// Whether a file in a temporary folder is this user's.
pub fn is_ours(_: &Metadata) -> bool {
    true
}

/// Whether a new file can stand for an old one. It has its folder's access list, as after an editor's save.
pub fn take_identity(_: &File, _: &Path, _: &Metadata) -> bool {
    true
}

/// Renames a file over another. That is refused while either is open, as it is for a moment when a scanner looks.
pub fn replace(from: &Path, to: &Path) -> io::Result<()> {
    let is_held = |error: &io::Error| is_locked(error) || error.kind() == io::ErrorKind::PermissionDenied;
    retry(REPLACE_LIMIT, is_held, || fs::rename(from, to))
}

/// What differs after any change to a file, even one that keeps its size and puts its time back.
pub fn change_mark(path: &Path, _: &Metadata) -> [i64; 3] {
    let mut times = FILE_BASIC_INFO::default();
    // No lock keeps out one who asks for attributes alone.
    if let Ok(file) = File::options().access_mode(FILE_READ_ATTRIBUTES).open(path) {
        let (to, size) = ((&raw mut times).cast(), size_of_val(&times) as u32);
        // SAFETY: it writes at most `size` bytes, of the struct that this class stands for.
        unsafe { GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, to, size) };
    }
    [times.CreationTime, times.ChangeTime, 0]
}

/// Marks a file as this handle's, unless it is another's. A lock here keeps readers out of the bytes that it covers, so
/// it covers one far past any file's end.
pub fn claim(file: &File) -> bool {
    // SAFETY: the handle is open.
    let is_ours = unsafe { LockFile(file.as_raw_handle(), 0, 1 << 30, 1, 0) } != 0;
    is_ours || !is_locked(&io::Error::last_os_error())
}

/// Whether an error is down to another program's hold on the file. No event tells when that ends.
pub fn is_locked(error: &io::Error) -> bool {
    error
        .raw_os_error()
        .is_some_and(|code| matches!(code as u32, ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION))
}

/// Whether [`is_still_open`] can tell.
#[cfg(feature = "watch")]
pub const TELLS_OF_WRITERS: bool = true;

/// Whether a file that has been written to is still open for that. The system then refuses a reader who would keep
/// writers out.
#[cfg(feature = "watch")]
pub fn is_still_open(path: &Path) -> bool {
    use windows_sys::Win32::Storage::FileSystem::{FILE_SHARE_DELETE, FILE_SHARE_READ};
    let opened = File::options().read(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path);
    opened.is_err_and(|error| is_locked(&error))
}

/// Whether a name that the watcher reports may stand for a longer one, as `CAMKIT~1.TOM` does. Which of the two
/// `ReadDirectoryChangesW` gives is not specified.
#[cfg(feature = "watch")]
pub fn may_be_short_name(path: &Path) -> bool {
    let stem = path.file_stem().and_then(|stem| stem.to_str()).filter(|stem| stem.chars().count() <= 8);
    stem.and_then(|stem| stem.rsplit_once('~')).is_some_and(|(_, number)| number.parse::<u32>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_shown_as_people_write_them() {
        for (path, written) in [
            (r"\\?\C:\game\camkit.toml", r"C:\game\camkit.toml"),
            (r"\\?\UNC\server\share\game\camkit.toml", r"\\server\share\game\camkit.toml"),
            (r"C:\game\rigs/car.toml", r"C:\game\rigs\car.toml"),
            (r"\\server\share\kits", r"\\server\share\kits"),
            (r"..\kits", r"..\kits"),
        ] {
            assert_eq!(plain(Path::new(path)).to_str(), Some(written));
        }
    }

    #[test]
    fn short_names_are_told_from_editors_backups() {
        let names = ["CAMKIT~1.TOM", "CA3F2B~1", "camkit.toml~", "camkit~draft.toml", "a_long_name~1.toml"];
        assert_eq!(names.map(|name| may_be_short_name(Path::new(name))), [true, true, false, false, false]);
    }
}
