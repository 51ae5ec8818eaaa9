//! Reads a recording a line at a time, so that its length costs no memory.

use super::format::{Entry, FORMAT, Header, MAX_LINE_BYTES};
use crate::paths::shorten;
use crate::survey::{MAX_VALUES, Survey};
use camkit_core::{Error, ErrorKind, Result, check_memory};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

pub struct Reader {
    name: String,
    file: BufReader<File>,
    size: u64,
    position: u64,
    line: Vec<u8>,
    line_number: u64,
    /// Whether it has ended in the middle of a line.
    pub is_cut_short: bool,
}

/// A place between two lines: the bytes and the lines before it.
#[derive(Clone, Copy, PartialEq)]
pub struct Place(u64, u64);

impl Reader {
    pub fn open(path: &Path) -> Result<(Self, Header)> {
        let name = shorten(path);
        let open = || {
            let about = fs::metadata(path)?;
            if !about.is_file() {
                return Err(io::Error::other("it is not a file"));
            }
            let mut file = BufReader::new(File::open(path)?);
            Ok((Header::read(&mut file)?, file.stream_position()?, about.len(), file))
        };
        let (header, position, size, file) =
            open().map_err(|error| ErrorKind::File.because(format!("cannot read {name}: {error}")))?;
        let header = header.ok_or_else(|| {
            ErrorKind::File
                .because(format!("{name} is not a camkit recording; `camkit play --record FILE` makes one"))
        })?;
        if header.camkit_recording != FORMAT {
            return Err(ErrorKind::File.because(format!(
                "{name} is a recording of format {}, and this camkit reads format {FORMAT}; use the camkit that wrote it, or a later one",
                header.camkit_recording
            )));
        }
        Ok((
            Self { name, file, size, position, line: Vec::new(), line_number: 1, is_cut_short: false },
            header,
        ))
    }

    pub fn next_entry(&mut self) -> Result<Option<Entry>> {
        loop {
            self.line.clear();
            self.line_number += 1;
            let read = self.file.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut self.line);
            let length = read.map_err(|error| self.blame(error))? as u64;
            self.position += length;
            if length == 0 {
                return Ok(None);
            } else if length > MAX_LINE_BYTES {
                return Err(self.blame(format!("a line is limited to {} MiB", MAX_LINE_BYTES >> 20)));
            }
            let survey = Survey::of_json(&self.line);
            if survey.values > MAX_VALUES {
                return Err(self.blame(format!("a line is limited to {MAX_VALUES} keys and items of lists")));
            }
            check_memory(survey.tree_bytes, "reading this line").map_err(|error| self.blame(error))?;
            match serde_json::from_slice(self.line.trim_ascii_end()) {
                Ok(entry) => return Ok(Some(entry)),
                Err(_) if self.line.trim_ascii().is_empty() => {}
                Err(_) if !self.line.ends_with(b"\n") => self.is_cut_short = true,
                Err(error) => return Err(self.blame(format!("this line is damaged ({error})"))),
            }
        }
    }

    pub fn place(&self) -> Place {
        Place(self.position, self.line_number)
    }

    pub fn go_to(&mut self, place: Place) -> Result<()> {
        self.file.seek(SeekFrom::Start(place.0)).map_err(|error| self.blame(error))?;
        Place(self.position, self.line_number) = place;
        Ok(())
    }

    /// Refuses the call in the line that was read last, if there is no memory to make it.
    pub fn check_room_for_call(&self) -> Result<()> {
        crate::protocol::check_room(&self.line)
    }

    /// An error in the line that was read last.
    pub fn blame(&self, cause: impl Display) -> Error {
        ErrorKind::File.because(format!("{}:{}: {cause}", self.name, self.line_number))
    }

    pub fn progress(&self) -> f64 {
        (self.position as f64 / self.size as f64).min(1.0)
    }
}
