//! Files that appear whole or not at all.

use crate::platform::{replace, take_identity};
use crate::scratch::Scratch;
use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// As many symlinks as Linux follows.
const MAX_LINKS: usize = 40;

/// A file's new contents, on the disk beside it. Until they are committed, the file is as it was. What a killed process
/// leaves of a draft is cleared by the next in that folder.
pub struct Draft {
    destination: PathBuf,
    file: File,
    scratch: Scratch,
    /// The file that it replaces has other names, or an owner or attributes that this user cannot give to a new one.
    differs_from_old: bool,
}

impl Draft {
    /// Writes a draft of the file that a path leads to, with the owner, mode and attributes of any that is there.
    pub fn new(path: &Path, contents: &[u8]) -> io::Result<Self> {
        let destination = follow_links(path)?;
        let old = fs::metadata(&destination).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a file"));
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        Self::at(destination, contents, old)
    }

    /// Writes a draft of a new file, to take the place of whatever has that name, even a symlink.
    pub fn displacing(path: &Path, contents: &[u8]) -> io::Result<Self> {
        Self::at(std::path::absolute(path)?, contents, None)
    }

    fn at(destination: PathBuf, contents: &[u8], old: Option<Metadata>) -> io::Result<Self> {
        let folder = destination.parent().unwrap_or(&destination);
        Scratch::sweep(folder);
        // Its errors would name a temporary file.
        let scratch = Scratch::within(folder).map_err(|error| io::Error::from(error.kind()))?;
        let mut file = File::create_new(scratch.path().join("draft"))?;
        file.write_all(contents)?;
        let mut differs_from_old = false;
        if let Some(old) = old {
            differs_from_old = !take_identity(&file, &destination, &old);
            file.set_permissions(old.permissions())?;
        }
        // Some file systems tell of a full disk only now.
        file.sync_all()?;
        Ok(Self { destination, file, scratch, differs_from_old })
    }

    /// Puts it in place, and returns it open at its end. Other hard links to the old file keep the old contents.
    pub fn commit(self) -> io::Result<File> {
        replace(&self.scratch.path().join("draft"), &self.destination)?;
        Ok(self.file)
    }

    /// Like [`commit`](Self::commit), for text that blank lines at its end do not change. It keeps hard links, and an
    /// owner whom this user could not give a file to.
    ///
    /// That takes writing over the old file. The draft stands in for it meanwhile, so the path always leads to a whole
    /// one. Room is taken first, and the text then goes in by one write.
    pub fn commit_text(self) -> io::Result<()> {
        if !self.differs_from_old {
            return self.commit().map(drop);
        }
        let (draft, aside) = (self.scratch.path().join("draft"), self.scratch.path().join("old"));
        let mut old = File::options().write(true).open(&self.destination)?;
        fs::hard_link(&self.destination, &aside)?;
        let mut text = fs::read(&draft)?;
        let (old_length, length) = (old.seek(SeekFrom::End(0))?, text.len() as u64);
        let room = vec![b'\n'; length.saturating_sub(old_length) as usize];
        let ready = old.write_all(&room).and_then(|()| old.sync_all());
        if let Err(error) = ready.and_then(|()| replace(&draft, &self.destination)) {
            return old.set_len(old_length).and(Err(error));
        }
        text.resize(length.max(old_length) as usize, b'\n');
        old.rewind()?;
        old.write_all(&text)?;
        old.set_len(length)?;
        old.sync_all()?;
        replace(&aside, &self.destination)
    }
}

/// Where a path leads, which need not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its symlinks form a cycle"))
}
