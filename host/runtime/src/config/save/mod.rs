//! Writes changes to cameras and blends back into the files that define them, and leaves the rest of those as it was.

mod list;
mod splice;

use super::loaded::Loaded;
use super::source::Source;
use crate::draft::Draft;
use crate::files::Files;
use crate::paths::shorten;
use crate::scratch::Scratch;
use camkit_core::json::{self, same};
use camkit_core::{Error, ErrorKind, Key, Result, Tuning};
use serde_json::Value as Json;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// New values and the keys that lead to them, by their file's place among a config's.
type Changes = BTreeMap<usize, Vec<(Vec<Key>, Json)>>;

impl Loaded {
    /// Returns the file that it wrote to.
    pub fn save(&self, tuning: &Tuning) -> Result<PathBuf> {
        // A rig is whole in one file, and may have the camera only from another that it extends.
        let file = self.file_with(&tuning.path[..if tuning.path[0] == "rigs".into() { 2 } else { 3 }])?;
        if !tuning.is_empty() {
            self.write(BTreeMap::from([(
                file,
                vec![(tuning.path.clone(), tuning.own_keys(&self.document)?)],
            )]))?;
        }
        Ok(self.real_paths[file].clone())
    }

    /// Saves each rig, level camera and blend that an edit of the document has changed. New blends go in the outermost file.
    pub fn save_all(&self, edited: &Json) -> Result<Vec<PathBuf>> {
        let mut changes = Changes::new();
        for table in [&["rigs"][..], &["level", "cameras"]] {
            let table = Vec::from_iter(table.iter().copied().map(Key::from));
            for (name, now) in json::at(edited, &table).and_then(Json::as_object).into_iter().flatten() {
                let path = [&table[..], &[name.into()]].concat();
                if json::at(&self.document, &path).is_none_or(|was| !same(was, now)) {
                    changes.entry(self.file_with(&path)?).or_default().push((path, now.clone()));
                }
            }
        }
        for (file, (_, first)) in self.sources.iter().enumerate() {
            let end = self.sources.get(file + 1).map_or(usize::MAX, |(_, next)| *next);
            let [was, now] = [&*self.document, edited].map(|document| {
                Json::from_iter(
                    document["blends"].as_array().into_iter().flatten().take(end).skip(*first).cloned(),
                )
            });
            if !same(&was, &now) {
                changes.entry(self.writable(Some(file))?).or_default().push((vec!["blends".into()], now));
            }
        }
        self.write(changes)
    }

    /// The place among the files of the one that has these keys.
    fn file_with(&self, keys: &[Key]) -> Result<usize> {
        self.writable(self.sources.iter().position(|(source, _)| source.locate(keys).0 == keys.len()))
    }

    fn writable(&self, file: Option<usize>) -> Result<usize> {
        if self.is_packed {
            return Err(ErrorKind::File
                .because("the config is read from the game's packed files, which camkit cannot write"));
        }
        let found = file.filter(|file| self.real_paths[*file].is_file());
        found.ok_or_else(|| ErrorKind::File.because("it is not defined in a file"))
    }

    /// No file is replaced until each has its draft.
    fn write(&self, changes: Changes) -> Result<Vec<PathBuf>> {
        let read = |path| Files::Disk.read(path).map_err(|cause| ErrorKind::File.because(cause.to_string()));
        let cannot_write = |path, error: io::Error| {
            ErrorKind::File.because(format!("cannot write {}: {error}", shorten(path)))
        };
        let mut drafts = Vec::new();
        for (file, values) in changes {
            let (path, (source, _)) = (&self.real_paths[file], &self.sources[file]);
            let on_disk =
                Some(read(path)?).filter(|(_, text)| source.holds(text)).ok_or_else(|| edited(path))?;
            let text = rewrite(&on_disk.1, values).ok_or_else(|| {
                let file = shorten(path);
                ErrorKind::File
                    .because(format!("{file} cannot be rewritten safely; make this change in the file"))
            })?;
            drafts.push((
                path,
                on_disk,
                Draft::new(path, text.as_bytes()).map_err(|error| cannot_write(path, error))?,
            ));
        }
        let mut written = Vec::new();
        for (path, on_disk, draft) in drafts {
            // Looking again at the last moment leaves an editor almost no time to get in between.
            if read(path)? != on_disk {
                return Err(edited(path));
            }
            draft.commit_text().map_err(|error| cannot_write(path, error))?;
            written.push(path.clone());
        }
        Ok(written)
    }

    /// Removes what a host that was killed as it saved has left beside these files.
    pub fn clear_drafts(&self) {
        let folders: BTreeSet<_> =
            self.real_paths.iter().filter(|_| !self.is_packed).filter_map(|path| path.parent()).collect();
        folders.into_iter().for_each(Scratch::sweep);
    }
}

fn edited(path: &Path) -> Error {
    let file = shorten(path);
    ErrorKind::WrongState
        .because(format!("{file} has been edited since it was loaded; save again once that edit has applied"))
}

/// The text with these values at their paths, provided that it reads back as exactly the document that was meant.
fn rewrite(text: &str, values: Vec<(Vec<Key>, Json)>) -> Option<String> {
    let read = |text: &str| Source::new(String::new(), text).parse().ok().map(|document| tidy(&document));
    let before = read(text)?;
    let mut intended = before.clone();
    values.into_iter().for_each(|(path, value)| *json::entry(&mut intended, &path) = value);
    let intended = tidy(&intended);

    let (mark, body) = text.split_at(text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len());
    let mut edited = body.to_owned();
    splice::change(&mut edited, &[], &before, &intended)?;
    (with_blends(read(&edited)?) == with_blends(intended)).then(|| mark.to_owned() + &edited)
}

/// A file that loses its last `[[blends]]` has no such key, which means the same as an empty list.
fn with_blends(mut document: Json) -> Json {
    if document["blends"].is_null() {
        document["blends"] = Json::Array(Vec::new());
    }
    document
}

/// A value as people write it: with no nulls, and 6 for 6.0.
fn tidy(value: &Json) -> Json {
    match value {
        Json::Number(number) => match number.as_f64() {
            Some(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => (whole as i64).into(),
            _ => value.clone(),
        },
        Json::Array(items) => items.iter().filter(|item| !item.is_null()).map(tidy).collect(),
        Json::Object(table) => {
            let given = table.iter().filter(|(_, value)| !value.is_null());
            given.map(|(key, value)| (key.as_str(), tidy(value))).collect()
        }
        _ => value.clone(),
    }
}
