//! Writes a camera's tuning back into the file that defines it, and leaves the rest of that file as it was.

use super::{Loaded, read_file, shorten};
use camkit_core::{Key, Tuning};
use serde_json::Value as Json;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item, TableLike, Value};

const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Loaded {
    /// Returns the file that it wrote to.
    pub fn save(&self, tuning: &Tuning) -> Result<PathBuf, String> {
        let keys: Vec<Key> = tuning.path.iter().map(Key::from).collect();
        let mut files = self.sources.iter().map(|(source, _)| source).zip(&self.real_paths);
        let found = files.find(|(source, _)| source.locate(&keys).0 == keys.len());
        let (source, path) =
            found.filter(|(_, path)| path.is_file()).ok_or("the camera is not defined in a file")?;
        if tuning.changes.is_empty() {
            return Ok(path.clone());
        }

        let edited = || {
            format!(
                "{} has been edited since it was loaded; save again once that edit has applied",
                shorten(path)
            )
        };
        let on_disk = read_file(path)?;
        if !source.holds(&on_disk.1) {
            return Err(edited());
        }
        let text =
            rewrite(&on_disk.1, tuning).ok_or_else(|| format!("{} cannot be rewritten", shorten(path)))?;
        let cannot_write = |error: io::Error| format!("cannot write {}: {error}", shorten(path));
        let draft = write_beside(path, &text).map_err(cannot_write)?;
        // Looking again at the last moment leaves an editor almost no time to get in between.
        if read_file(path)? != on_disk {
            return Err(edited());
        }
        draft.persist(path).map_err(|error| cannot_write(error.error))?;
        Ok(path.clone())
    }
}

/// The new contents go in whole or not at all, by a rename.
fn write_beside(path: &Path, text: &str) -> io::Result<tempfile::NamedTempFile> {
    let permissions = fs::metadata(path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().set_permissions(permissions)?;
    Ok(draft)
}

fn rewrite(text: &str, tuning: &Tuning) -> Option<String> {
    let body = text.trim_start_matches(BYTE_ORDER_MARK);
    let mut document: DocumentMut = body.parse().ok()?;
    let camera = tuning
        .path
        .iter()
        .try_fold(document.as_item_mut(), |item, key| item.get_mut(key))?
        .as_table_like_mut()?;
    for (table, key, value) in &tuning.changes {
        if !camera.contains_key(table) {
            set(camera, table, InlineTable::new().into());
        }
        let table = camera.get_mut(table)?.as_table_like_mut()?;
        match to_toml(value) {
            Some(value) => set(table, key, value),
            None => drop(table.remove(key)),
        }
    }

    // The editor writes bare line feeds and no mark.
    let mut edited = document.to_string();
    if body.contains("\r\n") {
        edited = edited.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Some(text[..text.len() - body.len()].to_owned() + &edited)
}

/// Sets a key, and keeps the spaces and comment around its old value.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
        return;
    }
    // In an inline table, the space before the brace belongs to the last value, and would end up before a comma.
    if let Some(last) = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut())
        && last.decor().suffix().and_then(|suffix| suffix.as_str()) == Some(" ")
    {
        last.decor_mut().set_suffix("");
    }
    table.insert(key, value.into());
}

fn to_toml(value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(flag) => (*flag).into(),
        Json::String(text) => text.into(),
        // People write 6, not 6.0.
        Json::Number(number) => match number.as_f64()? {
            whole if whole.fract() == 0.0 && whole.abs() < 1e15 => (whole as i64).into(),
            float => number.as_i64().map_or(float.into(), Value::from),
        },
        Json::Array(items) => items.iter().filter_map(to_toml).collect(),
        Json::Object(table) => {
            table.iter().filter_map(|(key, value)| Some((key.as_str(), to_toml(value)?))).collect()
        }
    })
}
