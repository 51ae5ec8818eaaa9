//! How the world looks: its scenery, its players and its cameras.

use super::mesh::{Colour, Mesh};
use super::pen::CORNERS;
use crate::world::{Body, Capsule, Cuboid, Eye, Frustum, Moment, Scenery, Shape, Slice, Track, Volume};
use camkit::api::angle;
use glam::{DQuat, DVec2, DVec3};
use std::collections::{HashMap, HashSet};

const SNOW: [Colour; 2] = [[0.98, 0.99, 1.0], [0.84, 0.9, 0.97]];
const BANK: [Colour; 2] = [[0.74, 0.8, 0.84], [0.7, 0.77, 0.82]];
const FENCE: Colour = [0.82, 0.3, 0.22];
const POST: Colour = [0.4, 0.3, 0.25];
const STONE: [Colour; 3] = [[0.86, 0.78, 0.66], [0.72, 0.74, 0.8], [0.8, 0.66, 0.58]];
pub const GOLD: Colour = [1.0, 0.8, 0.2];
const DARK: Colour = [0.14, 0.16, 0.2];
const FRUSTUM: Colour = [1.0, 0.35, 0.85];
const STANDBY_FRUSTUM: Colour = [0.5, 0.42, 0.55];
const PLAYERS: [Colour; 6] = [
    [1.0, 0.33, 0.28],
    [0.25, 0.55, 1.0],
    [1.0, 0.78, 0.2],
    [0.75, 0.42, 1.0],
    [0.2, 0.88, 0.85],
    [1.0, 0.55, 0.8],
];
/// A walker's height in metres, unless its mover gives another.
const HEIGHT: f64 = 1.7;

pub fn scenery(scenery: &Scenery) -> Mesh {
    let slices = scenery.tracks.iter().flat_map(|track| &track.slices).map(|slice| slice.position);
    let volumes = scenery.colliders.iter().chain(&scenery.zones).map(|volume| volume.shape.center());
    let (mut mesh, ground) =
        (Mesh::around(slices.chain(volumes).next().unwrap_or_default()), scenery.ground());
    for track in scenery.tracks.iter().filter(|track| !track.is_rail()) {
        add_track(&mut mesh, track, ground);
    }
    for entrance in scenery.triggers.iter().filter_map(|trigger| trigger.entrance) {
        add_gate(&mut mesh, &entrance);
    }
    add_colliders(&mut mesh, scenery, |collider| collider.target.is_none().then_some(collider.shape));
    for zone in &scenery.zones {
        add_footprint(&mut mesh, zone.shape, ground);
    }
    mesh
}

/// `place` gives the shape of each that is wanted.
fn add_colliders(mesh: &mut Mesh, scenery: &Scenery, place: impl Fn(&Volume) -> Option<Shape>) {
    for (collider, colour) in scenery.colliders.iter().zip(STONE.into_iter().cycle()) {
        match place(collider) {
            Some(Shape::Box(Cuboid { center, rotation, size })) => {
                mesh.cuboid(center, rotation, size, colour)
            }
            Some(Shape::Capsule(shape @ Capsule { center, rotation, radius, .. })) => {
                mesh.capsule(center, rotation * DVec3::Y, radius, shape.trunk(), 20, colour)
            }
            None => {}
        }
    }
}

/// A striped surface with a fence and a bank on each side.
fn add_track(mesh: &mut Mesh, track: &Track, ground: f64) {
    for (index, pair) in track.slices.windows(2).enumerate() {
        let (near, far, stripe) = (&pair[0], &pair[1], index / 2 % 2);
        mesh.quad([near.across(-1.0), near.across(1.0), far.across(1.0), far.across(-1.0)], SNOW[stripe]);
        for side in [-1.0, 1.0] {
            // The bank leans out only a little, so that it does not bury a stretch that passes close by.
            let foot = |slice: &Slice| {
                let edge = slice.across(side);
                edge.with_y(ground) + slice.right.with_y(0.0) * side * (0.3 + 0.35 * (edge.y - ground))
            };
            let mut bank = [near.across(side), foot(near), foot(far), far.across(side)];
            if side < 0.0 {
                bank.reverse();
            }
            mesh.quad(bank, BANK[stripe]);

            let rail = |slice: &Slice, height: f64| slice.across(side) + slice.up * height;
            let mut plank = [rail(near, 0.55), rail(far, 0.55), rail(far, 0.8), rail(near, 0.8)];
            mesh.quad(plank, FENCE);
            plank.reverse();
            mesh.quad(plank, FENCE);
            if index % 2 == 0 {
                mesh.beam(rail(near, 0.0), rail(near, 0.85), 0.14, POST);
            }
        }
    }
}

/// An arch over the start of a trigger, high enough for a camera to pass under.
fn add_gate(mesh: &mut Mesh, slice: &Slice) {
    let [left, right] = [-1.0, 1.0].map(|side| slice.across(side));
    let rise = slice.up * 5.5;
    for (from, to) in [(left, left + rise), (right, right + rise), (left + rise, right + rise)] {
        mesh.beam(from, to, 0.3, GOLD);
    }
}

/// An upright zone's outline where it meets the ground, or else where it comes nearest. A tilted one has only its cage.
fn add_footprint(mesh: &mut Mesh, shape: Shape, ground: f64) {
    let is_upright = |rotation: DQuat| (rotation * DVec3::Y).y > 1.0 - 1e-9;
    let corners: Vec<_> = match shape {
        Shape::Box(Cuboid { center, rotation, size }) if is_upright(rotation) => {
            let floor = center.with_y(ground.max(center.y - size.y / 2.0));
            CORNERS.map(|corner| floor + rotation * (size * DVec3::new(corner.x, 0.0, corner.y) / 2.0)).into()
        }
        Shape::Capsule(shape @ Capsule { center, rotation, radius, .. }) if is_upright(rotation) => {
            let center =
                center.with_y(ground.clamp(center.y - shape.trunk() / 2.0, center.y + shape.trunk() / 2.0));
            let drop = Some(center.y - ground).filter(|drop| drop.abs() < radius).unwrap_or(0.0);
            let reach = (radius * radius - drop * drop).sqrt();
            (0..36)
                .map(|tens| center - DVec3::Y * drop + angle::direction(f64::from(tens) * 10.0) * reach)
                .collect()
        }
        _ => return,
    };
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        mesh.beam(*from, *to, 0.14, GOLD);
    }
}

/// The solid things that move, and their shadows.
pub fn moment(moment: &Moment, scenery: &Scenery, ground: f64) -> [Mesh; 2] {
    let origin = moment.eyes.first().map_or(DVec3::ZERO, |eye| eye.position);
    let [mut solids, mut shadows] = [Mesh::around(origin), Mesh::around(origin)];
    let heights: HashMap<_, _> = scenery.walk_props("height").collect();
    add_colliders(&mut solids, scenery, |collider| {
        Some(collider.shape.carried(moment.places.of(Some(collider.target.as_deref()?))?))
    });
    // A platform is drawn as its collider alone.
    let carriers = scenery.colliders.iter().map(|collider| &collider.target);
    let carriers: HashSet<_> = carriers
        .chain(scenery.meshes.iter().map(|level| &level.target))
        .flatten()
        .map(String::as_str)
        .collect();
    for (body, colour) in
        moment.bodies.iter().filter(|body| !carriers.contains(body.name())).zip(PLAYERS.into_iter().cycle())
    {
        let height = heights.get(body.name()).and_then(|height| height.as_f64());
        let scale = height.map_or(1.0, |height| height / HEIGHT).max(0.1);
        add_player(&mut solids, body, scale, colour, &moment.eyes);
        let (floor, tilt) = match (&body.track, &body.floor) {
            (Some(place), _) => (body.position - body.rotation * DVec3::Y * place.above, body.rotation),
            (None, Some(floor)) => (floor.position, DQuat::from_rotation_arc(DVec3::Y, floor.normal)),
            (None, None) => (body.position.with_y(body.position.y.min(ground)), DQuat::IDENTITY),
        };
        shadows.disc(floor + tilt * DVec3::Y * 0.06, tilt, 0.62 * scale, DARK);
    }
    for frustum in &moment.frusta {
        add_frustum(&mut solids, frustum);
    }
    [solids, shadows]
}

/// A walker stands on its position, and a rider sits at it. The visor shows which way it faces.
fn add_player(mesh: &mut Mesh, body: &Body, scale: f64, colour: Colour, eyes: &[Eye]) {
    let at = |x: f64, y: f64, z: f64| body.position + body.rotation * DVec3::new(x, y, z) * scale;
    let height = if body.track.is_some() {
        mesh.cuboid(at(0.0, -0.16, -0.1), body.rotation, DVec3::new(0.85, 0.1, 1.7), POST);
        for side in [-0.38, 0.38] {
            mesh.cuboid(at(side, -0.33, -0.15), body.rotation, DVec3::new(0.07, 0.26, 1.9), DARK);
        }
        0.95
    } else {
        HEIGHT
    };
    mesh.capsule(
        at(0.0, height / 2.0, 0.0),
        body.rotation * DVec3::Y,
        0.36 * scale,
        (height - 0.72) * scale,
        16,
        colour,
    );
    // The body cannot be seen from within, but the visor would fill a first-person view.
    if eyes.iter().any(|eye| eye.position.distance(at(0.0, height - 0.3, 0.0)) < 0.45 * scale) {
        return;
    }
    mesh.cuboid(at(0.0, height - 0.36, -0.24), body.rotation, DVec3::new(0.5, 0.17, 0.32) * scale, DARK);
}

fn add_frustum(mesh: &mut Mesh, frustum: &Frustum) {
    const DEPTH: f64 = 2.0;
    let [backs, corners] = [0.0, DEPTH].map(|depth| {
        let half_size = DVec2::new(frustum.aspect, 1.0) * frustum.zoom.half_height(depth);
        CORNERS.map(|corner| frustum.position + frustum.rotation * (corner * half_size).extend(-depth))
    });
    mesh.cuboid(frustum.position, frustum.rotation, DVec3::new(0.3, 0.24, 0.4), DARK);
    let (width, colour) = if frustum.live { (0.04, FRUSTUM) } else { (0.025, STANDBY_FRUSTUM) };
    for side in 0..4 {
        mesh.beam(backs[side], corners[side], width, colour);
        mesh.beam(corners[side], corners[(side + 1) % 4], width, colour);
    }
}
