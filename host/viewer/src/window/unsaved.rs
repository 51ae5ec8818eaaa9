//! Which values have an edit that is not saved, and the mark that they bear.

use super::look::HIGHLIGHT;
use eframe::egui::RichText;
use serde_json::Value;
use serde_json::value::Index;

/// A value as the edited config has it, and as the files do. It is null where it is not given.
#[derive(Clone, Copy)]
pub struct Written<'a>(pub [&'a Value; 2]);

impl<'a> Written<'a> {
    /// What is in no config, and so has nothing to save.
    pub const NOWHERE: Self = Self([&Value::Null; 2]);

    pub fn part(self, find: impl Fn(&'a Value) -> &'a Value) -> Self {
        Self(self.0.map(find))
    }

    pub fn at(self, key: impl Index) -> Self {
        self.part(|value| &value[&key])
    }

    pub fn or(self, default: &'a Value) -> Self {
        self.part(|value| if value.is_null() { default } else { value })
    }

    pub fn is_unsaved(self) -> bool {
        !camkit::same_json(self.0[0], self.0[1])
    }

    pub fn mark(self, title: impl Into<String>) -> RichText {
        if self.is_unsaved() {
            RichText::new(title.into() + " *").color(HIGHLIGHT)
        } else {
            RichText::new(title)
        }
    }
}
