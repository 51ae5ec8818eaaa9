//! What calls change in a running camera's props, lens and stages.

use super::camera::Camera;
use super::changes::CatchUp;
use super::editor::RigEditor;
use super::tree::EntityId;
use crate::base::json::Table;
use crate::base::{At, Result};
use crate::config::drive::holds_drive;
use crate::config::{CameraCounts, CameraDef, memory};
use crate::types::{InstanceId, props};
use serde_json::Value;
use std::sync::Arc;

/// Some changes to a camera.
#[derive(Clone, Copy, Default)]
pub struct Tweak<'a> {
    /// The place of the stage that `props` and `enabled` are for. With none, the props are the camera's own.
    pub stage: Option<usize>,
    pub props: &'a [(&'a str, &'a Value)],
    pub enabled: Option<bool>,
    pub lens: &'a [(&'a str, &'a Value)],
}

impl Tweak<'_> {
    pub fn instance_in(&self, camera: &Camera) -> InstanceId {
        self.stage.map_or(camera.instance, |place| camera.stages[place])
    }

    fn props_in<'a>(&self, def: &'a CameraDef) -> &'a Table {
        self.stage.map_or(&def.props, |place| &def.stages[place].props)
    }

    fn apply_to(&self, def: &mut CameraDef) {
        match self.stage.map(|place| &mut def.stages[place]) {
            Some(stage) => {
                props::change(&mut stage.props, self.props);
                stage.enabled = self.enabled.unwrap_or(stage.enabled);
            }
            None => props::change(&mut def.props, self.props),
        }
        if !self.lens.is_empty() {
            def.change_lens(self.lens);
        }
    }
}

impl RigEditor<'_> {
    /// Checks changes to a camera, and makes them.
    pub fn tune(&mut self, id: EntityId, tweak: Tweak) -> Result<()> {
        self.check_tuning(id, tweak)?;
        self.with_copies(id, |editor, id| {
            let camera = &mut editor.rigs.cameras[id];
            let (def, was_ready) = (&camera.def, editor.types.is_ready(camera.instance));
            let (mut has_new_props, mut has_new_drives) = (false, false);
            for &(name, value) in tweak.props {
                let was = tweak.props_in(def).get(name);
                has_new_props |= was != Some(value);
                has_new_drives |= was != Some(value) && (holds_drive(value) || was.is_some_and(holds_drive));
            }
            let has_new_lens =
                tweak.lens.iter().any(|(name, value)| !value.is_null() && def.lens.get(*name) != Some(value));
            let is_switched =
                tweak.stage.zip(tweak.enabled).is_some_and(|(place, on)| def.stages[place].enabled != on);
            if !(has_new_props || has_new_lens || is_switched) {
                return editor.rigs.changes.note(camera.instance, CatchUp::Repeat);
            }

            let lens_drives = |def: &CameraDef| def.lens.values().filter(|value| value.is_object()).count();
            let had_lens_drives = if has_new_lens { lens_drives(def) } else { 0 };
            tweak.apply_to(Arc::make_mut(&mut camera.def));
            if has_new_props {
                editor.types.set_props(tweak.instance_in(camera), tweak.props, &mut editor.world.binder());
            }
            if has_new_lens {
                has_new_drives |= had_lens_drives != lens_drives(&camera.def)
                    || tweak.lens.iter().any(|(_, value)| value.is_object());
                camera.note_new_lens(editor.types);
                camera.refresh_lens(editor.types);
            }
            if has_new_drives {
                camera.refresh_drives(editor.types, editor.world);
            }
            editor.rigs.changes.note(camera.instance, CatchUp::Glide);
            if !was_ready {
                editor.reconsider(id);
            }
        });
        Ok(())
    }

    fn check_tuning(&mut self, id: EntityId, tweak: Tweak) -> Result<()> {
        let (camera, config) = (&self.rigs.cameras[id], &self.rigs.config);
        let declared = &self.types.declaration(tweak.instance_in(camera)).props;
        for (name, value) in tweak.props {
            let mut check_reference = |kind: &_, name: &_| config.check_reference(kind, name);
            props::check_one(declared, name, value, &mut check_reference).at("props")?;
        }
        if !tweak.lens.is_empty() {
            config.fit_lens(&camera.def, tweak.lens, self.types.declaration(camera.instance))?;
        }
        // The rest of a camera that runs is known to fit, and a number takes no room to speak of.
        let is_small = tweak.props.iter().all(|(_, value)| value.is_number())
            && !tweak.lens.iter().any(|(_, value)| value.is_object());
        if !(self.types.is_ready(tweak.instance_in(camera)) && is_small) {
            let mut changed = CameraDef::clone(&camera.def);
            tweak.apply_to(&mut changed);
            config.fit_camera(&changed, self.types.catalog())?;
            let counts = CameraCounts::of_camera(&changed);
            counts.check(config.channel_count())?;
            self.world.make_room(memory::for_cameras(counts, config.channel_count()))?;
        }
        Ok(())
    }
}
