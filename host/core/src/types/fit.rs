//! Checks a config against the types that are registered.

use super::catalog::Catalog;
use super::props;
use crate::base::json::Table;
use crate::base::{At, Result, names};
use crate::config::{CameraDef, Cameras, Config, Use};
use camkit_api::driver::{Declaration, Role};
use camkit_api::props::Kind;

impl Config {
    /// Checks every type and prop that it names. A config that fits can be applied without fail.
    pub fn fit(&self, catalog: &Catalog) -> Result<()> {
        let fit_arbiter = |arbiter| self.fit_use(Role::Arbiter, arbiter, catalog).at("arbiter");
        fit_arbiter(self.manager.arbiter.as_ref()).at("manager")?;
        for (id, channel) in self.manager.channels.iter().enumerate() {
            fit_arbiter(channel.arbiter.as_ref()).at(id).at("channels").at("manager")?;
        }
        let fit_cameras = |cameras: &Cameras| {
            cameras
                .iter()
                .try_for_each(|(name, camera)| self.fit_camera(camera, catalog).at(name))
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
        camera.lens.check(declaration.lens).at("lens")?;
        let mut stages = camera.stages.iter().enumerate();
        stages.try_for_each(|(index, stage)| {
            self.fit_use(Role::Stage, Some(stage), catalog).at(index).at("stages")
        })
    }

    fn fit_use(&self, role: Role, used: Option<&Use>, catalog: &Catalog) -> Result<()> {
        used.map_or(Ok(()), |used| self.fit_props(role, &used.type_name, &used.props, catalog).map(drop))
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
        if *kind == Kind::Track { self.world.check_track(name) } else { names::check(name) }.map(|()| 0)
    }
}
