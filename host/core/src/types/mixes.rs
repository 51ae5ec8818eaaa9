//! Checks the cameras that a config's mixes name.

use super::catalog::Catalog;
use crate::base::{At, Error, Result, check_count, ensure};
use crate::config::{CameraDef, Cameras, MAX_MIX_DEPTH};
use camkit_api::driver::Role;
use foldhash::HashMap;
use std::sync::Arc;

struct Mixes<'a> {
    catalog: &'a Catalog,
    /// A name is looked for in the first, and then in the second.
    tables: [&'a Cameras; 2],
    /// The mixes that lead to the one in hand.
    open: Vec<&'a str>,
    /// How deep those go that have been checked.
    depths: HashMap<&'a str, usize>,
}

/// Refuses a mix in `cameras` that names a camera which is neither there nor in the `level`, or that holds itself.
pub fn check(cameras: &Cameras, level: &Cameras, catalog: &Catalog) -> Result<()> {
    let mut mixes = Mixes { catalog, tables: [cameras, level], open: Vec::new(), depths: HashMap::default() };
    cameras.iter().try_for_each(|(name, camera)| mixes.depth_of(name, camera).map(drop).at(name))
}

impl<'a> Mixes<'a> {
    fn depth_of(&mut self, name: &'a str, camera: &'a Arc<CameraDef>) -> Result<usize> {
        let is_mix =
            || self.catalog.find(Role::Camera, &camera.type_name).is_ok_and(|kind| self.catalog.is_mix(kind));
        let Some(parts) = camera.props.get("cameras").and_then(|parts| parts.as_array()).filter(|_| is_mix())
        else {
            return Ok(0);
        };
        if let Some(depth) = self.depths.get(name) {
            return Ok(*depth);
        }
        self.open.push(name);
        let mut deepest = 0;
        for (index, part) in parts.iter().enumerate() {
            let depth = self.depth_of_part(part["camera"].as_str().unwrap_or_default());
            // An error further in is told at the part that leads there.
            let at_part = |error: Error| {
                error.moved_to(vec!["props".into(), "cameras".into(), index.into(), "camera".into()])
            };
            deepest = deepest.max(depth.map_err(at_part)?);
        }
        self.open.pop();
        self.depths.insert(name, deepest + 1);
        Ok(deepest + 1)
    }

    fn depth_of_part(&mut self, name: &'a str) -> Result<usize> {
        let circle =
            Vec::from_iter(self.open.iter().copied().skip_while(|open| *open != name)).join("` holds `");
        ensure!(circle.is_empty(), "the mixes form a cycle: `{circle}` holds `{name}`")?;
        let check_depth = |depth| check_count(depth, MAX_MIX_DEPTH, "a mix", "levels of mixes");
        check_depth(self.open.len())?;
        let unknown = || Error::unknown("camera", name, self.tables.iter().flat_map(|table| table.keys()));
        let depth =
            self.depth_of(name, self.tables.iter().find_map(|table| table.get(name)).ok_or_else(unknown)?)?;
        check_depth(self.open.len() + depth).map(|()| depth)
    }
}
