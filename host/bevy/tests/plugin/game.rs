//! A game with a window, a clock that the test winds, and no renderer.

use bevy_app::{App, Last, TaskPoolPlugin};
use bevy_camera::{Camera, Camera3d, CameraProjectionPlugin, Projection};
use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_window::{PrimaryWindow, Window};
use camkit::{Event, Host, Options};
use camkit_bevy::{Camkit, CamkitCamera, CamkitMessage, CamkitPlugin, CamkitTarget};
use std::time::Duration;

/// One player, with a camera that keeps rigidly at [`OFFSET`].
pub const SOLO: &str = r#"
manager = { primary_rig = "r", target = "p0" }
rigs.r.cameras.eye = { type = "follow", props = { offset = [0, 2, 5], half_life = 0 }, lens = { fov = 40 } }
"#;

/// The same rig for two players, and a third who may join.
pub const SPLIT: &str = r#"
manager.enable_instanced_channels = true
manager.primary_rig = "r"
manager.channels = [{ target = "p0" }, { target = "p1" }, { target = "p2", enabled_by_default = false }]
rigs.r.cameras.eye = { type = "follow", props = { offset = [0, 2, 5], half_life = 0 }, lens = { fov = 40 } }
"#;

pub const OFFSET: Vec3 = Vec3::new(0.0, 2.0, 5.0);
/// Seconds in a frame.
pub const DT: f32 = 0.02;

pub struct Game {
    pub app: App,
    pub window: Entity,
}

#[derive(Resource, Default)]
struct Heard(Vec<Event>);

fn listen(mut messages: MessageReader<CamkitMessage>, mut heard: ResMut<Heard>) {
    heard.0.extend(messages.read().map(|message| message.0.clone()));
}

pub fn playing(config: &str) -> Host {
    let mut host = Host::new(Options::default());
    host.load_str(config).unwrap();
    host.start().unwrap();
    host
}

impl Game {
    pub fn new(config: &str) -> Self {
        Self::with(CamkitPlugin::default(), playing(config))
    }

    pub fn with(plugin: CamkitPlugin, host: Host) -> Self {
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            TimePlugin,
            TransformPlugin,
            CameraProjectionPlugin,
            plugin,
        ))
        .insert_resource(Camkit::new(host))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(DT)))
        .init_resource::<Heard>()
        .add_systems(Last, listen);
        let window = Window { resolution: (1600, 900).into(), ..Window::default() };
        let window = app.world_mut().spawn((window, PrimaryWindow)).id();
        Self { app, window }
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    /// A target that far along X.
    pub fn target(&mut self, name: &str, x: f32) -> Entity {
        self.spawn((CamkitTarget::new(name), Transform::from_xyz(x, 0.0, 0.0)))
    }

    pub fn camera(&mut self, channel: u32) -> Entity {
        self.spawn((CamkitCamera::channel(channel), Camera3d::default()))
    }

    /// Plays a frame, and returns the events that its messages held.
    pub fn update(&mut self) -> Vec<Event> {
        self.app.update();
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard>().0)
    }

    pub fn host(&mut self) -> &mut Host {
        self.app.world_mut().resource_mut::<Camkit>().into_inner().host()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    pub fn move_to(&mut self, entity: Entity, x: f32) {
        self.edit::<Transform>(entity).translation.x = x;
    }

    /// Where the renderer would find an entity.
    pub fn position(&self, entity: Entity) -> Vec3 {
        self.get::<GlobalTransform>(entity).translation()
    }

    /// Checks that a camera is at [`OFFSET`] from a point that far along X.
    #[track_caller]
    pub fn assert_follows(&self, camera: Entity, x: f32) {
        assert_near(self.position(camera), Vec3::X * x + OFFSET);
    }

    /// In degrees.
    pub fn fov(&self, camera: Entity) -> f32 {
        (2.0 * self.get::<Projection>(camera).get_clip_from_view().y_axis.y.recip().atan()).to_degrees()
    }

    pub fn aspect(&self, camera: Entity) -> f32 {
        let matrix = self.get::<Projection>(camera).get_clip_from_view();
        matrix.y_axis.y / matrix.x_axis.x
    }

    /// An active camera's `[x, y, width, height]`.
    pub fn viewport(&self, camera: Entity) -> Option<[u32; 4]> {
        let camera = self.get::<Camera>(camera);
        let viewport = camera.is_active.then(|| camera.viewport.as_ref().unwrap())?;
        let (corner, size) = (viewport.physical_position, viewport.physical_size);
        Some([corner.x, corner.y, size.x, size.y])
    }
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.distance(expected) < 1e-3, "{found} is not {expected}");
}

#[track_caller]
pub fn assert_close(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
}
