//! The window's colours, and how it words things.

use eframe::egui::Color32;
use serde_json::Value;

/// For what is the player's, what is live, and what is not saved.
pub const HIGHLIGHT: Color32 = Color32::from_rgb(255, 214, 90);

/// A JSON value as plain words.
pub fn words(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Those of a JSON list. Anything else has none.
pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The same, for a table.
pub fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}
