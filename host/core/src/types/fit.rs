//! Checks a config against the types that are registered.

use super::catalog::Catalog;
use super::{driven, mixes, props};
use crate::base::json::Table;
use crate::base::{At, Error, Result, names};
use crate::config::{Arbiters, CameraDef, Cameras, Config, Use};
use camkit_api::driver::{Declaration, Role};
use camkit_api::props::Kind;
use serde_json::Value;

impl Config {
    /// Checks every type and prop that it names. A config that fits can be applied without fail.
    pub fn fit(&self, catalog: &Catalog) -> Result<()> {
        let fit_arbiter = |listed: Option<&Arbiters>| {
            let fit = |used: &Use| self.fit_use(Role::Arbiter, Some(used), catalog);
            listed.map_or(Ok(()), |listed| listed.check_each(fit)).at("arbiter")
        };
        fit_arbiter(self.manager.arbiter.as_ref()).at("manager")?;
        for (id, channel) in self.manager.channels.iter().enumerate() {
            fit_arbiter(channel.arbiter.as_ref()).at(id).at("channels").at("manager")?;
        }
        let fit_cameras = |cameras: &Cameras| {
            cameras
                .iter()
                .try_for_each(|(name, camera)| self.fit_camera(camera, catalog).at(name))
                .and_then(|()| mixes::check(cameras, &self.level.cameras, catalog))
                .at("cameras")
        };
        for (name, rig) in &self.rigs {
            fit_cameras(&rig.cameras).at(name).at("rigs")?;
        }
        fit_cameras(&self.level.cameras).at("level")?;
        self.world.targets.iter().try_for_each(|(name, target)| {
            self.fit_use(Role::Mover, target.mover.as_ref(), catalog)
                .at("mover")
                .at(name)
                .at("targets")
                .at("world")
        })
    }

    pub(crate) fn fit_camera(&self, camera: &CameraDef, catalog: &Catalog) -> Result<()> {
        let declaration = self.fit_props(Role::Camera, &camera.type_name, &camera.props, catalog)?;
        self.fit_lens(camera, &[], declaration)?;
        let mut stages = camera.stages.iter().enumerate();
        stages.try_for_each(|(index, stage)| {
            self.fit_props(Role::Stage, &stage.type_name, &stage.props, catalog)
                .map(drop)
                .at(index)
                .at("stages")
        })
    }

    /// Checks a camera's lens, with some changes to it.
    pub(crate) fn fit_lens(
        &self,
        camera: &CameraDef,
        changes: &[(&str, &Value)],
        declaration: &Declaration,
    ) -> Result<()> {
        // A plane that is driven has no one place to hold the other to.
        let mut own = declaration.lens;
        for (key, _) in camera.lens_with(changes).filter(|(_, value)| value.is_object()) {
            own.near = if key == "near" { f64::MIN_POSITIVE } else { own.near };
            own.far = if key == "far" { f64::MAX } else { own.far };
        }
        self.read_lens(camera.lens_with(changes)).and_then(|lens| lens.check(own)).at("lens")
    }

    fn fit_use(&self, role: Role, used: Option<&Use>, catalog: &Catalog) -> Result<()> {
        let Some(used) = used else { return Ok(()) };
        let declared = &self.fit_props(role, &used.type_name, &used.props, catalog)?.props;
        let refusal = Error::new("only a camera's or a stage's props can follow a value");
        driven::visit_drives(declared, &used.props, &mut Vec::new(), &mut |_, _, _, _| Err(refusal.clone()))
            .at("props")
    }

    fn fit_props<'a>(
        &self,
        role: Role,
        name: &str,
        given: &Table,
        catalog: &'a Catalog,
    ) -> Result<&'a Declaration> {
        let declaration = catalog.declaration(catalog.find(role, name).at("type")?);
        props::check(&declaration.props, given, &mut |kind, name| self.check_reference(kind, name))
            .at("props")?;
        Ok(declaration)
    }

    /// Stands in for a [binder](props::Bind), where props are only checked.
    pub(crate) fn check_reference(&self, kind: &Kind, name: &str) -> Result<u32> {
        match kind {
            Kind::Track => self.world.check_track(name),
            Kind::Float => self.check_value(name),
            _ => names::check(name),
        }
        .map(|()| 0)
    }
}
