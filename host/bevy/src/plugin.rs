//! Where camkit sits in Bevy's frame.

use crate::{Camkit, CamkitMessage, cut, lens, pose, screen, step, target};
use bevy_app::{AnimationSystems, App, FixedLast, Plugin, PostUpdate};
use bevy_camera::CameraUpdateSystems;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ScheduleSystem, SystemParam};
use bevy_transform::TransformSystems;
use camkit::Physics;

/// Steps the [`Camkit`] resource once a frame by Bevy's virtual clock, and rests while there is no such resource.
#[derive(Clone, Copy, Debug)]
pub struct CamkitPlugin {
    step: fn() -> ScheduleSystem,
}

/// The plugin's systems.
///
/// In `PostUpdate` they come after animation, and before transforms propagate and cameras update: move targets
/// before this set, and adjust cameras after it. In `FixedLast` they sample the fixed-step targets.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CamkitSystems;

impl Default for CamkitPlugin {
    fn default() -> Self {
        Self { step: || Box::new(IntoSystem::into_system(step::step)) }
    }
}

impl CamkitPlugin {
    /// Has a system parameter of the game's answer the cameras' casts.
    ///
    /// ```
    /// # use {bevy_app::App, bevy_ecs::{prelude::*, system::SystemParam}};
    /// use camkit_bevy::CamkitPlugin;
    /// use camkit_bevy::camkit::{Cast, Hit, Physics};
    ///
    /// #[derive(Resource)]
    /// struct SeaLevel(f64);
    ///
    /// #[derive(SystemParam)]
    /// struct Sea<'w>(Res<'w, SeaLevel>);
    ///
    /// impl Physics for Sea<'_> {
    ///     fn cast(&self, &Cast { from, to, radius, .. }: &Cast) -> Option<Hit> {
    ///         let (room, drop) = (from[1] - radius - self.0.0, from[1] - to[1]);
    ///         let length = (to[0] - from[0]).hypot(drop).hypot(to[2] - from[2]);
    ///         (0.0..drop).contains(&room).then(|| Hit { distance: length * room / drop, normal: [0.0, 1.0, 0.0] })
    ///     }
    /// }
    ///
    /// App::new().insert_resource(SeaLevel(0.0)).add_plugins(CamkitPlugin::default().with_physics::<Sea>());
    /// ```
    pub fn with_physics<P>(mut self) -> Self
    where
        P: SystemParam + 'static,
        for<'w, 's> P::Item<'w, 's>: Physics,
    {
        self.step = || Box::new(IntoSystem::into_system(step::step_with::<P>));
        self
    }
}

impl Plugin for CamkitPlugin {
    fn build(&self, app: &mut App) {
        let running = || CamkitSystems.run_if(resource_exists::<Camkit>);
        // Targets are read from their `Transform`s, and not once those have propagated. So the one propagation
        // carries each camera, and whatever hangs from it, in the frame in which its target moved.
        let in_time =
            running().after(AnimationSystems).before(TransformSystems::Propagate).before(CameraUpdateSystems);
        let systems = (
            target::feed,
            screen::measure,
            (self.step)(),
            pose::place,
            screen::tile,
            lens::project,
            lens::shift,
            cut::note,
        );
        #[cfg(feature = "depth-of-field")]
        let systems = (systems.chain(), lens::focus);
        app.add_message::<CamkitMessage>()
            .configure_sets(FixedLast, running())
            .configure_sets(PostUpdate, in_time)
            .add_systems(FixedLast, target::sample.in_set(CamkitSystems))
            .add_systems(PostUpdate, systems.chain().in_set(CamkitSystems));
        #[cfg(feature = "temporal-effects")]
        app.add_systems(
            PostUpdate,
            cut::reset_effects
                .after(TransformSystems::Propagate)
                .after(CameraUpdateSystems)
                .run_if(resource_exists::<Camkit>),
        );
    }
}
