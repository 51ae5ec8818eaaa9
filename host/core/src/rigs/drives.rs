//! A camera's drives and outputs, ready for a step to follow.

use crate::base::Columns;
use crate::config::drive::{Drive, Results, holds_drive};
use crate::config::{CameraDef, LensDef};
use crate::types::{InstanceId, PropPath, Registry};
use crate::world::World;
use camkit_api::props::Kind;

/// What a drive sets.
#[derive(Clone, PartialEq)]
pub enum Sink {
    Prop(InstanceId, PropPath),
    /// By its place among a lens's keys.
    Lens(usize),
    /// By its place among the camera's outputs.
    Output(usize),
}

#[derive(Default)]
pub struct Drives {
    /// Those of one instance's props lie side by side.
    pub all: Vec<(Sink, Drive)>,
    pub outputs: Columns,
}

impl Drives {
    /// There are none for most cameras. A mix always has them, since its lens's keys go the same way.
    pub(super) fn of(
        def: &CameraDef,
        is_mix: bool,
        instances: impl Iterator<Item = InstanceId>,
        types: &Registry,
        world: &mut World,
    ) -> Option<Self> {
        let (mut drives, mut bind) = (Self::default(), world.binder());
        for id in instances.filter(|id| types.props(*id).values().any(holds_drive)) {
            let found = types.drives_of(id, &mut bind).into_iter();
            drives.all.extend(found.map(|(path, drive)| (Sink::Prop(id, path), drive)));
        }
        // All of these have been checked.
        let mut add = |sink, given: &_, results| {
            Drive::read(given, results, &mut |name| bind(&Kind::Float, name))
                .map(|drive| drives.all.push((sink, drive)))
        };
        LensDef::read(def.lens_with(&[]), |key, given, results| add(Sink::Lens(key), given, results)).ok();
        for (place, (name, given)) in def.outputs.iter().enumerate() {
            drives.outputs.set(name, given.as_f64().unwrap_or_default()).ok();
            if given.is_object() {
                add(Sink::Output(place), given, Results::ANY_NUMBER).ok();
            }
        }
        (!drives.all.is_empty() || !def.outputs.is_empty() || is_mix).then_some(drives)
    }
}
