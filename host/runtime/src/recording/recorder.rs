//! Writes a recording. Until a host's first step it holds the lines back, in case it is given a file.

use super::Casts;
use super::fingerprint::Fingerprinter;
use super::format::{ANNOUNCE, Entry, Header, LOAD, MAX_LINE_BYTES, RecordedKit, RecordedMesh, STEP, Steps};
use crate::draft::Draft;
use crate::kits::seal;
use crate::paths::shorten;
use crate::platform;
use camkit_core::config::Config;
use camkit_core::{CallLog, Event, Hosting, Manager};
use serde::Serialize;
use serde_json::Value;
use std::any::Any;
use std::fs::{self, File};
use std::io::{self, BufReader, Seek, Write};
use std::path::Path;

/// With a file, lines that come to this many bytes go out without waiting for their frame.
const BATCH_BYTES: usize = 1 << 20;

/// Notes a config and kits that are about to take effect.
pub fn note_load(
    manager: &mut Manager,
    config: Option<(&Value, &Config)>,
    kits: Vec<RecordedKit>,
    removed_kits: &[String],
) {
    if let Some(recorder) = Recorder::of(manager) {
        recorder.add_load(config, kits, removed_kits);
    }
}

/// Adds news of the files to the next frame, and to any recording.
pub fn announce(manager: &mut Manager, event: Event) {
    Recorder::of(manager).into_iter().for_each(|recorder| recorder.add_entry(ANNOUNCE, &event));
    manager.announce(event);
}

/// It is the manager's journal.
#[derive(Default)]
pub struct Recorder {
    name: String,
    file: Option<File>,
    lines: Lines,
    /// The kits and meshes of each `load`, and where in the lines they go. They are sealed only as they are written, so that a
    /// game which never records never needs a key.
    unsealed: Vec<(usize, Unsealed)>,
    /// Why it has stopped.
    failure: Option<io::Error>,
    fingerprinter: Fingerprinter,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Unsealed {
    Kits(Vec<RecordedKit>),
    Meshes(Vec<RecordedMesh>),
}

impl CallLog for Recorder {
    fn add_call(&mut self, method: String, params: Value) {
        self.add_entry(&method, params);
    }
}

impl Recorder {
    #[inline]
    pub fn of(manager: &mut Manager) -> Option<&mut Self> {
        (manager.journal().as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    pub fn has_file(&self) -> bool {
        self.file.is_some()
    }

    /// Whether it has all that has reached the manager.
    pub fn is_whole(&self) -> bool {
        self.failure.is_none()
    }

    /// Starts a file, in place of any earlier recording. That stays if there is no room for the lines so far.
    pub fn start(&mut self, path: &Path) -> io::Result<()> {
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
        self.seal_files()?;
        let draft = Draft::new(path, &[header.as_bytes(), &self.lines.bytes].concat())?;
        // Windows may refuse to replace a file that is open.
        drop(earlier);
        let file = draft.commit()?;
        claim(&file)?;
        self.lines = Lines::default();
        (self.name, self.file) = (shorten(path), Some(file));
        Ok(())
    }

    /// Writes the manager's latest frame, after all that led to it. Nothing is held back, so a crash loses nothing.
    /// A recorder that has no file by now, or that fails, leaves the manager.
    pub fn write_frame(
        manager: &mut Manager,
        [dt, real_dt]: [f64; 2],
        count: u32,
        casts: Option<Casts>,
    ) -> Result<(), String> {
        let journal = manager.journal().take().map(|journal| journal as Box<dyn Any>);
        let recorder = journal.and_then(|journal| journal.downcast::<Self>().ok());
        let Some(mut recorder) = recorder.filter(|recorder| recorder.has_file()) else { return Ok(()) };

        let frame = manager.frame();
        recorder.fingerprinter.add_events(&frame.events);
        let fingerprint = recorder.fingerprinter.finish(frame);
        recorder.add_entry(
            STEP,
            Steps { dt, real_dt: Some(real_dt).filter(|real_dt| *real_dt != dt), count, casts, fingerprint },
        );
        if let Some(error) = recorder.failure.take().or_else(|| recorder.flush().err()) {
            return Err(format!("the recording in {} ends at {:.1} s: {error}", recorder.name, frame.time));
        }
        *manager.journal() = Some(recorder);
        Ok(())
    }

    pub fn add_load(
        &mut self,
        config: Option<(&Value, &Config)>,
        kits: Vec<RecordedKit>,
        removed_kits: &[String],
    ) {
        self.add_line(|recorder| {
            write!(recorder.lines, r#"{{"method":"{LOAD}","params":{{"config":"#)?;
            recorder.lines.add(&config.map(|(document, _)| document))?;
            if let Some(meshes) =
                config.map(|(_, config)| RecordedMesh::all_in(config)).filter(|all| !all.is_empty())
            {
                write!(recorder.lines, r#","meshes":"#)?;
                recorder.unsealed.push((recorder.lines.bytes.len(), Unsealed::Meshes(meshes)));
            }
            write!(recorder.lines, r#","kits":"#)?;
            recorder.unsealed.push((recorder.lines.bytes.len(), Unsealed::Kits(kits)));
            write!(recorder.lines, r#","removed_kits":"#)?;
            recorder.lines.add(&removed_kits)?;
            write!(recorder.lines, "}}}}")
        });
    }

    fn add_entry(&mut self, method: &str, params: impl Serialize) {
        self.add_line(|recorder| recorder.lines.add(&Entry { method: method.to_owned(), params }));
    }

    fn add_line(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) {
        if !self.is_whole() {
            return;
        }
        // With no file, one limit holds for all the lines together.
        if self.has_file() {
            self.lines.counted_from = self.lines.bytes.len();
        }
        let added = write(self).and_then(|()| writeln!(self.lines));
        let is_due = self.lines.bytes.len() >= BATCH_BYTES;
        if let Err(error) = added.and_then(|()| if is_due { self.flush() } else { Ok(()) }) {
            (self.failure, self.lines, self.unsealed) = (Some(error), Lines::default(), Vec::new());
        }
    }

    /// Writes the lines, or on a full disk none of them.
    fn flush(&mut self) -> io::Result<()> {
        if self.has_file() {
            self.seal_files()?;
        }
        let Some(file) = &mut self.file else { return Ok(()) };
        let whole = file.stream_position()?;
        file.write_all(&self.lines.bytes).inspect_err(|_| _ = file.set_len(whole))?;
        self.lines.bytes.clear();
        self.lines.bytes.shrink_to(2 * BATCH_BYTES);
        Ok(())
    }

    fn seal_files(&mut self) -> io::Result<()> {
        // From the last, so that the places of the others stay true.
        for (place, mut files) in self.unsealed.drain(..).rev() {
            match &mut files {
                Unsealed::Kits(kits) => {
                    kits.iter_mut().for_each(|kit| kit.seal = kit.file.as_deref().and_then(seal::make))
                }
                Unsealed::Meshes(meshes) => {
                    meshes.iter_mut().for_each(|mesh| mesh.seal = seal::make(&mesh.sealed_text()))
                }
            }
            self.lines.bytes.splice(place..place, serde_json::to_vec(&files)?);
        }
        Ok(())
    }
}

fn claim(file: &File) -> io::Result<()> {
    if platform::claim(file) { Ok(()) } else { Err(io::Error::other("another game is recording to it")) }
}

/// Text that has yet to be written. It refuses to grow past the limit of a line.
#[derive(Default)]
struct Lines {
    bytes: Vec<u8>,
    counted_from: usize,
}

impl Lines {
    fn add(&mut self, value: &impl Serialize) -> io::Result<()> {
        Ok(serde_json::to_writer(self, value)?)
    }
}

impl Write for Lines {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        if (self.bytes.len() - self.counted_from + more.len()) as u64 > MAX_LINE_BYTES {
            return Err(io::Error::other(format!("a line is limited to {} MiB", MAX_LINE_BYTES >> 20)));
        }
        self.bytes.try_reserve(more.len())?;
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
