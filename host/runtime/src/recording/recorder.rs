//! Writes a recording.

use super::fingerprint::Fingerprinter;
use super::format::{ANNOUNCE, Entry, Header, LOAD, MAX_LINE_BYTES, STEP, Steps};
use super::{Casts, Load};
use crate::config::shorten;
use crate::draft::Draft;
use crate::kits::seal;
use camkit_core::{Event, Hosting, Manager};
use serde::Serialize;
use serde_json::{Value, json};
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Seek, Write};
use std::path::Path;

/// Notes a config and kits that are about to take effect.
pub fn note_load(manager: &mut Manager, load: impl FnOnce() -> Load) {
    if let Some(journal) = manager.journal() {
        // The config is moved in, since a copy of a large one is slow.
        let mut load = load();
        let (config, mut params) = (load.config.take(), json!(load));
        params["config"] = config.into();
        journal.push((LOAD.into(), params));
    }
}

/// Adds news of the files to the next frame, and to any recording.
pub fn announce(manager: &mut Manager, event: Event) {
    if let Some(journal) = manager.journal() {
        journal.push((ANNOUNCE.into(), json!(event)));
    }
    manager.announce(event);
}

pub struct Recorder {
    name: String,
    file: File,
    /// The lines that go out with the next frame.
    lines: Vec<u8>,
    fingerprinter: Fingerprinter,
}

impl Recorder {
    /// Starts a file, in place of any earlier recording. That stays if the new one cannot be started.
    pub fn create(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for its other end.
        if fs::metadata(path).is_ok_and(|file| !file.is_file()) {
            return Err(io::Error::other("it is not a file"));
        }
        let earlier = path.exists().then(|| File::options().read(true).write(true).open(path)).transpose()?;
        if let Some(file) = &earlier {
            claim(file)?;
            if file.metadata()?.len() > 0 && Header::read(&mut BufReader::new(file))?.is_none() {
                return Err(io::Error::other("it exists and is not a recording, so it is left as it is"));
            }
        }
        let header = serde_json::to_string(&Header::ours())? + "\n";
        let file = Draft::new(path, header.as_bytes())?.commit()?;
        claim(&file)?;
        Ok(Self { name: shorten(path), file, lines: Vec::new(), fingerprinter: Fingerprinter::default() })
    }

    /// Writes the manager's latest frame, after all that led to it. Nothing is held back, so a crash loses nothing.
    pub fn write_frame(
        &mut self,
        manager: &mut Manager,
        dt: f64,
        count: u32,
        casts: Option<Casts>,
    ) -> Result<(), String> {
        self.fingerprinter.add_events(&manager.frame().events);
        let steps = Steps { dt, count, casts, fingerprint: self.fingerprinter.finish(manager.frame()) };
        let noted = manager.journal().iter_mut().flat_map(|journal| journal.drain(..));
        let added = noted.chain([(STEP.into(), json!(steps))]).try_for_each(|(method, mut params)| {
            if method == LOAD {
                seal_kits(&mut params);
            }
            self.add_line(&Entry { method, params })
        });
        added.and_then(|()| self.flush()).map_err(|error| {
            format!("the recording in {} ends at {:.1} s: {error}", self.name, manager.frame().time)
        })
    }

    fn add_line(&mut self, line: &impl Serialize) -> io::Result<()> {
        let start = self.lines.len();
        serde_json::to_writer(&mut self.lines, line)?;
        self.lines.push(b'\n');
        if (self.lines.len() - start) as u64 > MAX_LINE_BYTES {
            return Err(io::Error::other(format!("a line is limited to {} MiB", MAX_LINE_BYTES >> 20)));
        }
        Ok(())
    }

    /// Writes the lines, or on a full disk none of them.
    fn flush(&mut self) -> io::Result<()> {
        let whole = self.file.stream_position()?;
        self.file.write_all(&self.lines).inspect_err(|_| _ = self.file.set_len(whole))?;
        self.lines.clear();
        Ok(())
    }
}

fn claim(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another game is recording to it")),
        _ => Ok(()),
    }
}

/// This waits until a line is written, so that a game which never records never needs a key.
fn seal_kits(load: &mut Value) {
    for kit in load["kits"].as_array_mut().into_iter().flatten() {
        kit["seal"] = json!(kit["file"].as_str().and_then(seal::make));
    }
}
