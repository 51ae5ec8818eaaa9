//! A damaged level, exported over one in which a player walks with a camera that collides.

use crate::damage::{harmed, harms, spliced, splices};
use crate::{assert_sound, fuzz, new_host};
use camkit::InputChange;
use camkit_tests::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

const CONFIG: &str = "manager = { primary_rig = 'r', target = 'p' }
    rigs.r.cameras.c.stages = [{ type = 'collide' }]
    world.targets.p.mover.type = 'walk'
    world.colliders.level.mesh = 'level.glb'";

/// A floor with no indices, and a wall of which a mirrored copy hangs from a turned parent.
fn level() -> Gltf {
    let mut level = Gltf::default();
    let (cube, floor) =
        (level.cube(), level.mesh(&[[-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [0.0, 0.0, -9.0]], &[]));
    level.json["meshes"][floor]["primitives"][0]["mode"] = 4.into();
    level.node(json!({ "mesh": floor, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }));
    level.node(json!({ "mesh": cube, "translation": [0, 2, 3], "scale": [9, 4, 1] }));
    let child = level.child(json!({ "mesh": cube, "translation": [0, 0, -2], "scale": [-1, 2, 1] }));
    level.node(json!({ "children": [child], "rotation": [0, 0.6, 0, 0.8] }));
    level
}

#[test]
fn a_level_with_a_damaged_document_or_damaged_corners_plays_or_is_refused() {
    let (good, project) = (level(), Project::new(CONFIG));
    let word = select(&[0.0, 1e-40, 1e-9, 1e12, f32::MAX, f32::INFINITY, f32::NAN][..]);
    fuzz(150, (harms(3), prop::collection::vec((any::<Index>(), word), 0..3)), |(harms, words)| {
        let mut host = new_host();
        project.write("level.glb", good.glb());
        host.load(project.path("camkit.toml")).unwrap();
        host.start().unwrap();
        host.set_input(0, &InputChange::default().movement(0.3, 1.0).look_rate(200.0, -40.0)).unwrap();

        let mut damaged = Gltf { json: harmed(&good.json, &harms), bytes: good.bytes.clone() };
        for (at, word) in words {
            *at.get_mut(damaged.bytes.as_chunks_mut().0) = word.to_le_bytes();
        }
        project.write("level.glb", damaged.glb());
        let before = host.dump();
        let outcome = host.load(project.path("camkit.toml"));
        if let Err(error) = &outcome {
            assert!(error.to_string().contains("level.glb"), "it names no file: {error}");
            assert_eq!(host.dump(), before);
        }
        (0..8).for_each(|_| assert_sound(&json!(host.step(0.2).unwrap())));
        outcome.is_ok()
    });
}

#[test]
fn a_damaged_text_level_with_its_buffer_within_it_or_beside_it_is_read_or_refused() {
    let (good, project) = (level(), Project::new(""));
    project.write("the level.bin", &good.bytes);
    let mut triangle = Gltf::default();
    let mesh = triangle.mesh(&[[0.0; 3]; 3], &[]);
    triangle.node(json!({ "mesh": mesh }));
    let within = triangle.text(&format!("data:application/octet-stream;base64,{}", "A".repeat(48)));
    fuzz(200, (select(vec![good.text("the%20level.bin"), within]), splices()), |(text, splices)| {
        project.write("level.gltf", spliced(&text, &splices));
        camkit::read_mesh(&project.path("level.gltf")).is_ok()
    });
}
