//! Split screen. Red drives with WASD and blue with the arrows; Enter brings green in or out, on IJKL. The views
//! merge when everyone is on the gold disc.
//!
//! While it runs, edit `split_screen.toml`, or try `camkit play camera side`.

use bevy::color::palettes::css;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use camkit_bevy::camkit::{Event, Host};
use camkit_bevy::{Camkit, CamkitCamera, CamkitMessage, CamkitPlugin, CamkitTarget};

/// Metres a second.
const SPEED: f32 = 6.0;
/// Radians a second.
const TURN_RATE: f32 = 2.0;
const GUEST_CHANNEL: u32 = 2;

#[derive(Component)]
struct Player {
    channel: u32,
    /// Forward, left, back and right.
    keys: [KeyCode; 4],
}

fn main() -> Result<AppExit> {
    let mut host = Host::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/split_screen.toml"))?;
    host.listen(None)?;
    Ok(App::new()
        .add_plugins((DefaultPlugins, CamkitPlugin::default()))
        .insert_resource(Camkit::new(host))
        .insert_resource(ClearColor(css::SKY_BLUE.into()))
        .add_systems(Startup, (spawn_players, spawn_level))
        .add_systems(Update, (drive, join_or_drop, show_who_plays))
        .run())
}

fn spawn_players(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    use KeyCode::*;
    let players = [
        ("red", css::CRIMSON, -2.0, [KeyW, KeyA, KeyS, KeyD]),
        ("blue", css::ROYAL_BLUE, 2.0, [ArrowUp, ArrowLeft, ArrowDown, ArrowRight]),
        ("green", css::LIME, 0.0, [KeyI, KeyJ, KeyK, KeyL]),
    ];
    for (channel, (name, color, x, keys)) in (0..).zip(players) {
        commands.spawn((
            CamkitTarget::new(name),
            Player { channel, keys },
            Transform::from_xyz(x, 0.3, 0.0),
            Visibility::Hidden,
            Mesh3d(meshes.add(Cuboid::new(1.0, 0.6, 1.6))),
            MeshMaterial3d(materials.add(Color::from(color))),
        ));
        commands.spawn((
            CamkitCamera::channel(channel),
            Camera3d::default(),
            // Bevy wants an order among the cameras of one window.
            Camera { order: channel as isize, ..default() },
            // The default needs lookup tables, which this small build of Bevy leaves out.
            Tonemapping::None,
        ));
    }
}

fn spawn_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut solid = |mesh: Mesh, color: Srgba, at: Vec3| {
        let material = MeshMaterial3d(materials.add(Color::from(color)));
        commands.spawn((Mesh3d(meshes.add(mesh)), material, Transform::from_translation(at)));
    };
    solid(Plane3d::new(Vec3::Y, Vec2::splat(200.0)).into(), css::DARK_SEA_GREEN, Vec3::ZERO);
    solid(Cylinder::new(5.0, 0.1).into(), css::GOLD, vec3(0.0, 0.0, -16.0));
    for z in [2.0, -4.0, -10.0, -22.0, -28.0] {
        for x in [-6.0, 6.0] {
            solid(Cuboid::new(1.0, 3.0, 1.0).into(), css::BEIGE, vec3(x, 1.5, z));
        }
    }
    let sun = DirectionalLight { illuminance: 3000.0, ..default() };
    commands.spawn((sun, Transform::from_xyz(2.0, 6.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y)));
}

fn drive(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut players: Query<(&Player, &mut Transform)>) {
    for (player, mut transform) in &mut players {
        let [forward, left, back, right] = player.keys.map(|key| f32::from(keys.pressed(key)));
        transform.rotate_y((left - right) * TURN_RATE * time.delta_secs());
        let velocity = transform.forward() * (forward - back) * SPEED;
        transform.translation += velocity * time.delta_secs();
    }
}

fn join_or_drop(keys: Res<ButtonInput<KeyCode>>, mut camkit: ResMut<Camkit>) -> Result {
    if keys.just_pressed(KeyCode::Enter) {
        let host = camkit.host();
        match CamkitCamera::channel(GUEST_CHANNEL).view(host.frame()) {
            Some(_) => host.disable_channel(GUEST_CHANNEL)?,
            None => host.enable_channel(GUEST_CHANNEL)?,
        }
    }
    Ok(())
}

/// Goes by messages, so a join by `camkit call` or by an edit to the config counts too.
fn show_who_plays(
    mut messages: MessageReader<CamkitMessage>,
    mut players: Query<(&Player, &mut Visibility)>,
) {
    for CamkitMessage(event) in messages.read() {
        let (channel, shown) = match event {
            Event::ChannelSpawned { channel, .. } => (*channel, Visibility::Inherited),
            Event::ChannelDespawned { channel, .. } => (*channel, Visibility::Hidden),
            _ => continue,
        };
        for (_, mut visibility) in players.iter_mut().filter(|(player, _)| player.channel == channel) {
            *visibility = shown;
        }
    }
}
