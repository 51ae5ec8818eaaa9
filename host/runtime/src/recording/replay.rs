//! Plays a recording into a host.

use super::fingerprint::Fingerprinter;
use super::format::{ANNOUNCE, Announcement, Entry, Header, LOAD, STEP, Steps};
use super::reader::{Place, Reader};
use super::{Casts, Load, announce};
use crate::{Host, protocol};
use camkit_core::{Error, Frame, Physics, Result, json};
use indexmap::IndexSet;
use serde_json::Value;
use std::path::{Path, PathBuf};

/// How many different warnings are kept.
const MAX_WARNINGS: usize = 50;

/// A recording, ready to play into a new [`Host`]. [`Host::record`] makes one.
///
/// Give the host the game's own types and linked kits first. Other kits come from the folders in its
/// [`Options`](crate::Options::kits), or else from where they were, if this same user made the recording.
///
/// ```
/// use camkit::{Host, Options, Replay, Transform};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let file = folder.path().join("run.jsonl");
/// let mut game = Host::new(Options::default());
/// game.load_str("manager = { primary_rig = 'main', target = 'hero' }\nrigs.main.cameras.eye = {}")?;
/// game.start()?;
/// game.record(&file)?;
/// game.set_target("hero", Transform::at([4.0, 0.0, 0.0]))?;
/// let played = game.step(0.1)?;
///
/// let (mut replay, mut host) = (Replay::open(&file)?, Host::new(Options::default()));
/// while let Some(frame) = replay.step(&mut host)? {
///     assert_eq!(frame, played);
/// }
/// assert_eq!(replay.first_difference(), None);
/// # Ok::<(), camkit::Error>(())
/// ```
pub struct Replay {
    reader: Reader,
    /// The version of camkit that wrote it.
    recorded_by: String,
    configs: Configs,
    /// Just before the line whose config is running.
    config_line: Option<Place>,
    /// Whether another config is watched for edits.
    watches: bool,
    /// The steps that remain before the next line is read.
    due: Steps,
    fingerprinter: Fingerprinter,
    frames: u64,
    /// A snapshot was loaded on the way to the latest frame.
    has_loaded: bool,
    first_difference: Option<u64>,
    is_exact: bool,
    refused_calls: u64,
    warnings: IndexSet<String>,
}

enum Configs {
    Recorded,
    /// It takes the place of the first recorded one.
    Other(PathBuf),
    OtherLoaded,
}

impl Replay {
    /// Opens a recording. A file of another kind, or of a later format, is refused.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let (reader, header) = Reader::open(path.as_ref())?;
        Ok(Self {
            reader,
            recorded_by: header.camkit,
            configs: Configs::Recorded,
            config_line: None,
            watches: false,
            due: Steps::default(),
            fingerprinter: Fingerprinter::default(),
            frames: 0,
            has_loaded: false,
            first_difference: None,
            is_exact: true,
            refused_calls: 0,
            warnings: IndexSet::new(),
        })
    }

    /// Plays the calls against this config file and its kits, in place of every recorded config and edit.
    pub fn with_config(self, config: impl AsRef<Path>) -> Self {
        Self { configs: Configs::Other(crate::paths::absolute(config.as_ref())), ..self }
    }

    /// Makes the calls that led to the next frame, takes that step and returns the frame, or `None` at the end.
    /// A call that is refused becomes a [warning](Self::warnings). A damaged line is an error, and so is a config
    /// that cannot run.
    pub fn step<'a>(&mut self, host: &'a mut Host) -> Result<Option<&'a Frame>> {
        self.has_loaded = false;
        while self.due.count == 0 {
            let place = self.reader.place();
            let Some(entry) = self.reader.next_entry()? else {
                if self.reader.is_cut_short {
                    self.warn(
                        "the recording was cut short, and has played to its last whole line".to_owned(),
                    );
                }
                return Ok(None);
            };
            if entry.method == LOAD && !entry.params["config"].is_null() {
                self.config_line = Some(place);
            }
            self.follow(host, entry)?;
        }

        let physics = self.due.casts.as_ref().map(|casts| casts as &dyn Physics);
        let frame = host
            .run([self.due.dt, self.due.real_dt.unwrap_or(self.due.dt)], 1, physics)
            .map_err(|error| self.reader.blame(error))?;
        self.due.count -= 1;
        self.frames += 1;
        self.fingerprinter.add_events(&frame.events);
        if self.due.count == 0 {
            self.compare(frame);
        }
        if self.first_difference.is_some() && self.due.casts.is_some() {
            self.warn(
                "the game's physics is not here, so a cast that the game never made hits nothing of it"
                    .to_owned(),
            );
        }
        Ok(Some(frame))
    }

    /// The seconds that the latest step took, if its frame followed a snapshot and not the frame before.
    #[doc(hidden)]
    pub fn step_from_snapshot(&self) -> Option<f64> {
        self.has_loaded.then_some(self.due.dt)
    }

    /// How much of the recording has been played, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.reader.progress()
    }

    /// The first frame so far that is not the one that the game got, counted from 1. Another build's rounding is no
    /// difference.
    pub fn first_difference(&self) -> Option<u64> {
        self.first_difference
    }

    /// Whether every frame so far is the game's bit for bit, as it is on the build that made the recording.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// How many of the recorded calls the host has refused.
    pub fn refused_calls(&self) -> u64 {
        self.refused_calls
    }

    /// What has not been as in the recording so far, such as refused calls and other builds of its kits. Each is
    /// listed once, in order, and only the first 50 are kept.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    fn compare(&mut self, frame: &Frame) {
        let found = self.fingerprinter.finish(frame);
        self.is_exact &= found == self.due.fingerprint;
        if self.first_difference.is_none() && !found.is_like(&self.due.fingerprint) {
            self.first_difference = Some(self.frames);
            let (theirs, ours) = (&self.recorded_by, Header::ours().camkit);
            if *theirs != ours {
                self.warn(format!("it was recorded by camkit {theirs:?}, and this is {ours}"));
            }
        }
    }

    fn follow(&mut self, host: &mut Host, Entry { method, mut params }: Entry) -> Result<()> {
        let damaged = |error| self.reader.blame(format!("this `{method}` is damaged: {error}"));
        match method.as_str() {
            STEP => {
                // A game's physics may answer with larger numbers than a call may hold.
                let steps: Steps =
                    serde_json::from_value(params).map_err(|error| damaged(Error::new(error.to_string())))?;
                protocol::check_count(steps.count).map_err(damaged)?;
                steps.casts.iter().for_each(Casts::sort);
                self.due = steps;
            }
            LOAD => {
                // The config is moved, since a copy of a large one takes much memory.
                let config = params.get_mut("config").map(Value::take).filter(|config| !config.is_null());
                self.load(host, Load { config, ..json::read(&params).map_err(damaged)? })?
            }
            ANNOUNCE if matches!(self.configs, Configs::Recorded) => {
                announce(host, json::read::<Announcement>(&params).map_err(damaged)?.into());
            }
            ANNOUNCE => {}
            _ => {
                self.has_loaded |= method == "load_state";
                let command = self
                    .reader
                    .check_room_for_call()
                    .and_then(|()| protocol::read(&method, &params).map_err(|refusal| refusal.1));
                if let Err(refusal) = command.and_then(|command| command.run(host)) {
                    self.refused_calls += 1;
                    self.warn(format!("the call `{method}` is refused: {refusal}"));
                }
            }
        }
        Ok(())
    }

    fn load(&mut self, host: &mut Host, load: Load) -> Result<()> {
        let warnings = match &self.configs {
            Configs::Recorded => host.load_recorded(load).map_err(|error| self.reader.blame(error))?,
            Configs::Other(config) if load.config.is_some() => {
                let warnings = host.load_instead(config, &load, self.watches)?;
                self.configs = Configs::OtherLoaded;
                warnings
            }
            Configs::Other(_) | Configs::OtherLoaded => Vec::new(),
        };
        warnings.into_iter().for_each(|warning| self.warn(warning));
        Ok(())
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.insert(warning);
        }
    }
}

/// A place in a recording, to come back to.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Bookmark {
    place: Place,
    config_line: Option<Place>,
    frames: u64,
}

/// What a timeline needs.
#[doc(hidden)]
impl Replay {
    /// Lets the host watch the config that takes the place of the recorded ones.
    pub fn watching(self) -> Self {
        Self { watches: true, ..self }
    }

    /// The seconds that the steps still to come will pass. It reads them all.
    pub fn seconds_left(&mut self) -> Result<f64> {
        let (here, mut seconds) = (self.reader.place(), 0.0);
        while let Some(Entry { method, params }) = self.reader.next_entry()? {
            let [dt, count] = ["dt", "count"].map(|key| params[key].as_f64().unwrap_or_default().max(0.0));
            seconds += if method == STEP { dt * count } else { 0.0 };
        }
        self.reader.is_cut_short = false;
        self.reader.go_to(here).map(|()| seconds)
    }

    /// The seconds that the latest step passed.
    pub fn dt(&self) -> f64 {
        self.due.dt
    }

    /// There is none among the steps of one line.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let Self { config_line, frames, .. } = *self;
        (self.due.count == 0).then(|| Bookmark { place: self.reader.place(), config_line, frames })
    }

    /// Goes to a bookmark, and gives the host the config that it had there. A snapshot must do the rest.
    pub fn go_to(&mut self, bookmark: Bookmark, host: &mut Host) -> Result<()> {
        if let Some(line) = bookmark.config_line.filter(|line| Some(*line) != self.config_line) {
            self.reader.go_to(line)?;
            self.reader.next_entry()?.into_iter().try_for_each(|entry| self.follow(host, entry))?;
        }
        (self.config_line, self.frames, self.due) = (bookmark.config_line, bookmark.frames, Steps::default());
        self.reader.go_to(bookmark.place)
    }
}
