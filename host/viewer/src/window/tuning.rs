//! Changes to one camera. Those to a camera of the config's are edits, and those to any other are calls.

use super::look::items;
use super::session::Session;
use super::unsaved::Written;
use camkit::{Change, Host};
use serde_json::{Value, json};

/// A camera's keys, each as a config would have them.
pub struct Sheet {
    pub entity: String,
    /// As it runs.
    pub live: Value,
    /// As the config has it, and as its files do. One that a call made has neither.
    written: Option<[Value; 2]>,
}

impl Sheet {
    pub fn of(entity: &str, host: &Host) -> Option<Self> {
        let (mut live, written) = (host.keys_of(entity).ok()?, host.written_keys_of(entity).ok());
        if written.is_none() {
            live["props"] = host.props_from_origin(entity).ok()?;
        }
        Some(Self { entity: entity.to_owned(), live, written })
    }

    pub fn is_in_config(&self) -> bool {
        self.written.is_some()
    }

    pub fn written(&self) -> Written<'_> {
        self.written.as_ref().map_or(Written::NOWHERE, |keys| Written(keys.each_ref()))
    }

    /// How the stage at a place is known in a file: by its type, and how many of that type come first.
    pub fn stage_at(&self, place: usize) -> (Value, usize) {
        let kind = &self.live["stages"][place]["type"];
        (kind.clone(), items(&self.live["stages"]).take(place).filter(|stage| stage["type"] == *kind).count())
    }

    pub fn change(&self, change: Change, session: &mut Session) {
        let camera = &self.entity;
        if self.is_in_config() {
            return session.edit(|history, host| history.edit(host, host.with_change(camera, change)?));
        }
        let stage = (0..items(&self.live["stages"]).count())
            .find(|place| Some(self.stage_at(*place)) == change.stage);
        let keys = json!({ &change.key: change.value });
        session.call(|host| match (stage, change.table) {
            (Some(stage), Some(_)) => host.set_stage_props(camera, stage, &keys),
            (Some(stage), None) => host.set_stage_enabled(camera, stage, change.value != false),
            (None, Some("lens")) => host.set_props_and_lens(camera, &Value::Null, &keys),
            (None, _) => host.set_props(camera, &keys),
        });
        session.settle();
    }
}
