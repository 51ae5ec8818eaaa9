//! What an editor does: it plays edits to the config at once, and later saves them.

use super::Host;
use camkit_core::json::{self, same};
use camkit_core::{Change, ErrorKind, Event, Hosting, Key, Result, Tuning};
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::Arc;

#[doc(hidden)]
impl Host {
    /// The config that is playing, with its includes merged. It is another `Arc` after each edit and reload.
    pub fn document(&self) -> &Arc<Value> {
        self.reconciler.document()
    }

    /// The same, as its files have it.
    pub fn saved_document(&self) -> &Arc<Value> {
        &self.reconciler.running().document
    }

    /// Plays an edit of the [document](Self::document), as a reload of its files would. It outlasts changes to those, except
    /// where they change the same key.
    pub fn edit(&mut self, document: Value) -> Result<()> {
        self.log_events();
        self.reconciler.edit(&mut self.manager, document.into())?;
        // A slider stamps its rig again in each frame that it moves.
        let events = self.manager.take_unlogged_events().iter();
        events.filter(|event| !matches!(event, Event::Stamped { .. })).for_each(crate::log::log);
        Ok(())
    }

    /// The document, with a change to a camera. That goes into the camera's own keys, and never into a preset's.
    pub fn with_change(&self, camera: &str, change: Change) -> Result<Value> {
        let tuning = Tuning { path: self.manager.path_of(camera)?, changes: vec![change] };
        let mut document = Value::clone(self.document());
        *json::entry(&mut document, &tuning.path) = tuning.own_keys(self.document())?;
        drop_hollows(&mut document, self.saved_document(), &tuning.path);
        Ok(document)
    }

    /// A camera's keys with all that it inherits: as the document has them, and as the files do.
    pub fn written_keys_of(&self, camera: &str) -> Result<[Value; 2]> {
        let path = self.manager.path_of(camera)?;
        Ok([self.manager.config(), &self.reconciler.running().config]
            .map(|config| json!(config.camera_at(&path))))
    }

    /// Writes the edits to cameras and blends into the files that define them, and returns those.
    pub fn save_edits(&mut self) -> Result<Vec<PathBuf>> {
        // What is written now would not load, and a second save would then find a file that is not the running one.
        if self.config_error().is_some() {
            return Err(ErrorKind::WrongState
                .because("the files as they are now are refused; save again once they are mended"));
        }
        let files = self.reconciler.running().save_all(self.document());
        // Even a refusal may come after one file has been written.
        self.reload();
        files
    }
}

/// Takes out the tables that a change has left empty, along a path and under it, unless the files have them.
fn drop_hollows(value: &mut Value, saved: &Value, path: &[Key]) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(place, item)| drop_hollows(item, &saved[place], path))
        }
        Value::Object(table) => table.retain(|key, value| {
            let is_ours = path.first().is_none_or(|next| *next == Key::from(key));
            if is_ours {
                drop_hollows(value, &saved[key], path.get(1..).unwrap_or_default());
            }
            let is_hollow = value.is_null()
                || (HOLDERS.contains(&key.as_str()) || !path.is_empty()) && same(value, &json!({}));
            !(is_ours && is_hollow && saved[key].is_null())
        }),
        _ => {}
    }
}

/// The tables of a camera or a stage that mean nothing when they are empty.
const HOLDERS: [&str; 3] = ["props", "lens", "outputs"];
