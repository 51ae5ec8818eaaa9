//! Writes a camera's tuning back into the file that defines it, and leaves the rest of that file as it was.

mod list;
mod splice;

use super::source::Source;
use super::{Files, Loaded};
use crate::draft::Draft;
use crate::paths::shorten;
use crate::scratch::Scratch;
use camkit_core::{ErrorKind, Key, Result, Tuning};
use serde_json::Value as Json;
use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Loaded {
    /// Returns the file that it wrote to.
    pub fn save(&self, tuning: &Tuning) -> Result<PathBuf> {
        if self.is_packed {
            return Err(ErrorKind::File
                .because("the config is read from the game's packed files, which camkit cannot write"));
        }
        // A rig is whole in one file, and may have the camera only from another that it extends.
        let keys = &tuning.path[..if tuning.path[0] == "rigs".into() { 2 } else { 3 }];
        let mut files = self.sources.iter().map(|(source, _)| source).zip(&self.real_paths);
        let found = files.find(|(source, _)| source.locate(keys).0 == keys.len());
        let (source, path) = found
            .filter(|(_, path)| path.is_file())
            .ok_or_else(|| ErrorKind::File.because("the camera is not defined in a file"))?;
        if tuning.is_empty() {
            return Ok(path.clone());
        }

        let edited = || {
            let file = shorten(path);
            ErrorKind::WrongState.because(format!(
                "{file} has been edited since it was loaded; save again once that edit has applied"
            ))
        };
        let read = || Files::Disk.read(path).map_err(|cause| ErrorKind::File.because(cause.to_string()));
        let on_disk = read()?;
        if !source.holds(&on_disk.1) {
            return Err(edited());
        }
        let text = rewrite(&on_disk.1, &tuning.path, tuning.own_keys(&self.document)?).ok_or_else(|| {
            ErrorKind::File.because(format!(
                "{} cannot be rewritten safely; make this change in the file",
                shorten(path)
            ))
        })?;
        let cannot_write =
            |error: io::Error| ErrorKind::File.because(format!("cannot write {}: {error}", shorten(path)));
        let draft = Draft::new(path, text.as_bytes()).map_err(cannot_write)?;
        // Looking again at the last moment leaves an editor almost no time to get in between.
        if read()? != on_disk {
            return Err(edited());
        }
        draft.commit_text().map_err(cannot_write)?;
        Ok(path.clone())
    }

    /// Removes what a host that was killed as it saved has left beside these files.
    pub fn clear_drafts(&self) {
        let folders: BTreeSet<_> =
            self.real_paths.iter().filter(|_| !self.is_packed).filter_map(|path| path.parent()).collect();
        folders.into_iter().for_each(Scratch::sweep);
    }
}

/// The text with these keys for the camera at a path, provided that it reads back as exactly the document that was meant.
fn rewrite(text: &str, path: &[Key], camera: Json) -> Option<String> {
    let read = |text: &str| Source::new(String::new(), text).parse().ok().map(|document| tidy(&document));
    let before = read(text)?;
    let mut intended = before.clone();
    *path.iter().try_fold(&mut intended, |table, key| {
        if let Key::Name(name) = key { Some(&mut table[name]) } else { None }
    })? = camera;
    let intended = tidy(&intended);

    let (mark, body) = text.split_at(text.len() - text.trim_start_matches(BYTE_ORDER_MARK).len());
    let mut edited = body.to_owned();
    splice::change(&mut edited, &[], &before, &intended)?;
    (read(&edited)? == intended).then(|| mark.to_owned() + &edited)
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
