//! Entities as targets.

use crate::Camkit;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use camkit::Host;
use std::collections::BTreeMap;

/// Makes an entity the target of that name, until it is despawned or disabled, or loses this component.
///
/// The target takes the entity's position and rotation in the world, and faces along its −Z.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct CamkitTarget {
    name: String,
    track: Option<String>,
    fixed_step: bool,
    warped: bool,
    /// Its last place was refused, and the log has said why.
    refused: bool,
}

impl CamkitTarget {
    /// The target that the config and calls know by this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), track: None, fixed_step: false, warped: false, refused: false }
    }

    /// Rides one of the config's tracks. Its track position follows by projection.
    pub fn riding(self, track: impl Into<String>) -> Self {
        Self { track: Some(track.into()), ..self }
    }

    /// For an entity that moves in `FixedUpdate`. It is sampled at each tick, and cameras see it move evenly between
    /// its last two samples.
    pub fn fixed_step(self) -> Self {
        Self { fixed_step: true, ..self }
    }

    /// The target's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Says that the entity has just been teleported. Its cameras go along with their lag, and it crosses no trigger.
    pub fn warp(&mut self) {
        self.warped = true;
    }

    /// Logs a refusal when it begins, and not at each frame.
    fn note(&mut self, entity: Entity, refusal: Option<impl std::fmt::Display>) {
        if !std::mem::replace(&mut self.refused, refusal.is_some())
            && let Some(cause) = refusal
        {
            tracing::warn!(
                "The entity {entity} cannot place the target `{}`: {cause}",
                camkit::one_line(&self.name)
            );
        }
    }
}

/// The entity behind each target that the plugin has placed.
pub type Roster = BTreeMap<String, Entity>;

/// Where entities are now. A `GlobalTransform` would say where they were in the last frame.
#[derive(SystemParam)]
pub struct Places<'w, 's> {
    transforms: Query<'w, 's, &'static Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
}

impl Places<'_, '_> {
    fn of<'a>(&self, entity: Entity, track: Option<&'a str>) -> camkit::Transform<'a> {
        // Unlike a product of matrices, this keeps the rotation of an entity that is mirrored or scaled to nothing.
        let lineage = std::iter::once(entity).chain(self.parents.iter_ancestors(entity));
        let transforms = lineage.map_while(|entity| self.transforms.get(entity).ok());
        let world = transforms.fold(Transform::IDENTITY, |child, parent| *parent * child);
        let place = camkit::Transform::at(world.translation.as_dvec3()).rotated(world.rotation.as_dquat());
        track.map_or(place, |track| place.riding(track))
    }
}

/// Brings the host's targets into line with the entities, once a frame.
pub fn feed(
    mut camkit: ResMut<Camkit>,
    mut targets: Query<(Entity, &mut CamkitTarget)>,
    places: Places,
    clock: Res<Time<Fixed>>,
) -> Result {
    let Camkit { host, roster, has_loaded } = &mut *camkit;
    let host = host.get();
    let has_left = |name: &String, entity: &mut Entity| {
        !targets.get(*entity).is_ok_and(|(_, target)| target.name == *name)
    };
    let left: Vec<_> = roster.extract_if(.., has_left).collect();

    for (entity, mut target) in &mut targets {
        let target = target.bypass_change_detection();
        match roster.get(&target.name) {
            Some(owner) if *owner != entity => {
                target.note(entity, Some(format_args!("the entity {owner} has that name")));
            }
            Some(_) if target.fixed_step && !target.warped => {}
            Some(_) => report(host, entity, target, &places),
            None => {
                // The config or an earlier entity may have left the target somewhere else. A snapshot has not.
                target.warped |= !*has_loaded;
                report(host, entity, target, &places);
                roster.extend((!target.refused).then(|| (target.name.clone(), entity)));
            }
        }
    }

    for (name, _) in left.iter().filter(|(name, _)| !roster.contains_key(name)) {
        // A call or a reload may have removed it first.
        host.remove_target(name).ok();
    }
    Ok(host.set_sample_fraction(clock.overstep_fraction_f64().min(1.0))?)
}

/// Samples the fixed-step targets, once a tick.
pub fn sample(mut camkit: ResMut<Camkit>, mut targets: Query<(Entity, &mut CamkitTarget)>, places: Places) {
    let Camkit { host, roster, .. } = &mut *camkit;
    for (entity, mut target) in &mut targets {
        if target.fixed_step && roster.get(&target.name) == Some(&entity) {
            report(host.get(), entity, target.bypass_change_detection(), &places);
        }
    }
}

fn report(host: &mut Host, entity: Entity, target: &mut CamkitTarget, places: &Places) {
    let (name, place) = (&target.name, places.of(entity, target.track.as_deref()));
    let outcome = if target.warped {
        // Only a target that exists can be warped.
        host.set_target(name, place).and_then(|()| host.warp_target(name, place))
    } else if target.fixed_step {
        host.add_target_sample(name, place)
    } else {
        host.set_target(name, place)
    };
    target.warped &= outcome.is_err();
    target.note(entity, outcome.err());
}
