//! What editors and viewers ask for: the world's shapes, the config's schema, and previews.

use super::manager::Manager;
use crate::base::{Error, Result, Space};
use crate::config::drive::Source;
use crate::config::{Mesh, TargetDef};
use crate::director::Shots;
use crate::evaluate::Evaluator;
use crate::types::{Caster, config_schema, places, props};
use camkit_api::props::Kind;
use camkit_api::{DebugLine, Hit};
use glam::DVec3;
use serde_json::{Value, json};
use std::sync::Arc;

/// The metres above a target from which its floor is looked for, and the most below it.
const ANKLE: f64 = 0.1;
const DEEPEST_FLOOR: f64 = 100.0;

impl Manager {
    /// The config's tracks, triggers, zones, tugs and colliders, as shapes to draw.
    pub fn describe_world(&self) -> Value {
        let config = self.rigs.config();
        config
            .world
            .scenery(config.cameras().filter_map(|(_, def)| def.props.get("track")?.as_str()).collect())
    }

    /// The triangles of a collider that has a `mesh`.
    #[doc(hidden)]
    pub fn mesh_of(&self, collider: &str) -> Option<Arc<Mesh>> {
        self.rigs.config().world.colliders.get(collider)?.triangles.clone()
    }

    /// [Describes](Self::describe_entity) every target and group.
    #[doc(hidden)]
    pub fn list_targets(&self) -> Vec<Value> {
        self.world.describe_targets(&self.types)
    }

    /// The latest frame's `views`, the `cameras` that they draw, the `targets` and the `screen`: all that a picture
    /// needs beside the world, in the config's coordinates.
    pub fn describe_scene(&self) -> Value {
        let views = Vec::from_iter(self.output.frame().views.iter().map(|view| self.view_in_config(view)));
        let drawn =
            views.iter().map(|view| view.camera.as_ref().and_then(|name| self.describe_entity(name).ok()));
        let cameras: Vec<_> = drawn.collect();
        let mut targets = self.list_targets();
        for (described, id) in targets.iter_mut().zip(self.world.targets().ids()) {
            described["floor"] =
                json!(self.world.targets().get(id).and_then(|target| self.floor_under(target.position)));
        }
        json!({ "views": views, "cameras": cameras, "targets": targets, "screen": self.director.screen_size() })
    }

    /// The `position` and `normal` of the collider that a shadow would fall on.
    fn floor_under(&self, feet: DVec3) -> Option<Value> {
        let ankle = feet + DVec3::Y * ANKLE;
        let Hit { distance, normal } =
            self.cast(ankle.into(), (feet - DVec3::Y * DEEPEST_FLOOR).into(), 0.0)?;
        (distance > 0.0).then(|| json!({ "position": ankle - DVec3::Y * distance, "normal": normal }))
    }

    /// Sweeps a sphere through the config's colliders, in the config's coordinates.
    pub fn cast(&self, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<Hit> {
        Caster::default().cast(&self.world.queries(None), from.into(), to.into(), radius)
    }

    /// Has types draw their debug lines, or stop.
    #[doc(hidden)]
    pub fn set_debug_drawing(&mut self, is_on: bool) {
        self.world.drawing.switch(is_on);
    }

    /// What they drew in the latest step, in the config's coordinates.
    #[doc(hidden)]
    pub fn debug_lines(&self) -> Vec<DebugLine> {
        self.world.drawing.lines()
    }

    /// The JSON Schema of a config, with the props of every type that is registered now.
    pub fn config_schema(&self) -> Value {
        config_schema(self.types.catalog())
    }

    /// A camera's props, with their places counted from the game's origin, as `set_props` takes them in camkit's own space.
    #[doc(hidden)]
    pub fn props_from_origin(&self, camera: &str) -> Result<Value> {
        let camera = &self.rigs[self.rigs.find_camera(camera)?];
        let declared = &self.types.declaration(camera.instance).props;
        let mut props = props::with_defaults(declared, &camera.def.props).into();
        places::shift_table(
            declared,
            &mut props,
            &places::Mapping { space: Space::CAMKIT, origin: -self.places_of(camera).origin },
        );
        Ok(props)
    }

    /// A camera's keys as a config has them, with all that it inherits and that calls have changed.
    #[doc(hidden)]
    pub fn keys_of(&self, camera: &str) -> Result<Value> {
        Ok(json!(self.rigs[self.rigs.find_camera(camera)?].def))
    }

    /// Where one of a live camera's drives is on its curve: its input, after damping.
    #[doc(hidden)]
    pub fn input_of(&self, camera: &str, drive: &Value) -> Option<f64> {
        let mut bind = |name: &str| self.world.values.find(name).ok_or_else(|| Error::new("it is unknown"));
        let source = Source::named(drive["by"].as_str()?, &mut bind).ok()?;
        let half_life = drive["half_life"].as_f64().unwrap_or_default();
        self.evaluator.input_of(&self.rigs[self.rigs.find_camera(camera).ok()?], source, half_life)
    }

    /// What the running config says of a target, such as where it starts.
    #[doc(hidden)]
    pub fn configured_target(&self, name: &str) -> Option<&TargetDef> {
        self.rigs.config().world.targets.get(name)
    }

    /// The values that the config's arbiters go by, such as a cutscene's clock.
    #[doc(hidden)]
    pub fn clocks(&self) -> std::collections::BTreeSet<String> {
        self.rigs.config().named_by_arbiters(Kind::Float, self.types.catalog()).into_iter().collect()
    }

    /// How often a channel's `move` has been set. It tells one source of input that another has spoken.
    #[doc(hidden)]
    pub fn move_count(&self, channel: u32) -> u64 {
        self.world.move_count(channel)
    }

    /// Where each enabled camera that is on standby would rest: its `entity`, `position`, `rotation`, `lens`
    /// and `aspect`. Short-lived stand-ins are posed, so the cameras themselves keep their state and take no input.
    #[doc(hidden)]
    pub fn preview_standby_cameras(&mut self) -> Vec<Value> {
        let Self { types, world, rigs, director, evaluator, .. } = self;
        world.apply_group_changes();
        let resting = rigs
            .cameras()
            .filter(|(_, camera)| evaluator.aspect(camera).is_none() && camera.is_eligible(types));
        let stand_ins =
            Vec::from_iter(resting).into_iter().map(|(id, camera)| (id, camera.stand_in(types, world)));
        let (stand_ins, mut preview) = (Vec::from_iter(stand_ins), Evaluator::default());
        for (id, camera) in &stand_ins {
            let view = director.routes().iter().position(|route| route.channel == Some(camera.home));
            let [width, height] = director.screen_size();
            preview.hold(
                *id,
                camera,
                view.map_or(width / height, |view| director.tiles()[view].aspect),
                rigs,
                types,
            );
        }
        preview.update(&world.values, types, &world.queries(None).surroundings(0.0));

        let previews = stand_ins.iter().filter_map(|(id, camera)| {
            camera.instances().for_each(|instance| types.remove(instance));
            let pose = preview.shot(camera)?.stable;
            Some(json!({
                "entity": rigs.name(*id),
                "position": pose.position,
                "rotation": pose.rolled(),
                "lens": pose.lens,
                "aspect": preview.aspect(camera),
            }))
        });
        previews.collect()
    }
}
