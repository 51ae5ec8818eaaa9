//! Files: their owners, their attributes, and how to tell that one has changed.

use std::fs::{DirBuilder, File, Metadata};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, fchown};
use std::path::{Path, PathBuf};

/// Renames a file over another.
pub fn replace(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

/// A path as people write it.
pub fn plain(path: &Path) -> PathBuf {
    path.to_owned()
}

/// Whether a file is this user's.
pub fn is_ours(file: &Metadata) -> bool {
    file.uid() == rustix::process::geteuid().as_raw()
}

/// Gives a new file the attributes and owner of an old one, and returns whether it can then stand for that in every
/// way. It cannot if this user may not give those, or if the old one has other names.
pub fn take_identity(new: &File, old_path: &Path, old: &Metadata) -> bool {
    let has_attributes = take_attributes(new, old_path).is_ok();
    let is_alike = new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
    (is_alike || fchown(new, Some(old.uid()), Some(old.gid())).is_ok()) && has_attributes && old.nlink() == 1
}

/// Copies the extended attributes, which on Linux hold the access list.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn take_attributes(new: &File, old: &Path) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fsetxattr, getxattr, listxattr};
    const MAX_BYTES: usize = 1 << 16;
    let (mut names, mut value) = (vec![0u8; MAX_BYTES], vec![0u8; MAX_BYTES]);
    // Some file systems have none.
    let length = listxattr(old, &mut names[..]).unwrap_or(0);
    for name in names[..length].split(|byte| *byte == 0).filter(|name| !name.is_empty()) {
        let length = getxattr(old, name, &mut value[..])?;
        fsetxattr(new, name, &value[..length], XattrFlags::empty())?;
    }
    Ok(())
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn take_attributes(_: &File, _: &Path) -> io::Result<()> {
    Ok(())
}

/// Makes a folder that no other user can enter.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

/// What differs after any change to a file, even one that keeps its size and puts its time back.
pub fn change_mark(_: &Path, file: &Metadata) -> [i64; 3] {
    [file.ino() as i64, file.ctime(), file.ctime_nsec()]
}

/// Whether an error is down to another program's hold on the file. Here no lock keeps a reader out.
pub fn is_locked(_: &io::Error) -> bool {
    false
}

/// Whether [`is_still_open`] can tell. Only Linux reports that a file has been closed.
#[cfg(feature = "watch")]
pub const TELLS_OF_WRITERS: bool = cfg!(target_os = "linux");

/// Whether a file that has been written to, and not reported closed, is still open.
#[cfg(feature = "watch")]
pub fn is_still_open(_: &Path) -> bool {
    TELLS_OF_WRITERS
}

/// Whether a name that the watcher reports may stand for a longer one.
#[cfg(feature = "watch")]
pub fn may_be_short_name(_: &Path) -> bool {
    false
}

/// Marks a file as this handle's, unless it is another's. Anyone may still read it.
pub fn claim(file: &File) -> bool {
    !matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))
}
