//! Levels that are refused, each with its cause and the line that names it.

use super::*;

#[track_caller]
fn assert_refused(project: &Project, cause: &str) {
    let refusal = open(project).err().expect("it is refused");
    assert!(refusal.contains(cause) && refusal.contains("camkit.toml:1"), "{refusal}");
}

#[test]
fn a_damaged_document_names_what_is_wrong() {
    let draco = json!({ "KHR_draco_mesh_compression": { "bufferView": 0, "attributes": {} } });
    let damages = [
        ("/asset/version", json!("1.0"), "it is glTF 1.0"),
        ("/scene", json!(4), "refers to scene 4"),
        ("/scenes/0/nodes", json!([9]), "refers to node 9"),
        ("/scenes/0/nodes", json!([]), "has no triangles"),
        ("/nodes/0", json!({ "children": [0] }), "node 0 is in its scene twice, or within itself"),
        ("/nodes/0/mesh", json!(3), "refers to mesh 3"),
        ("/nodes/0/translation", json!([0, 0, 1e30]), "no finite place"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(8), "refers to accessor 8"),
        (
            "/meshes/0/primitives/0",
            json!({ "attributes": { "POSITION": 0 }, "extensions": draco }),
            "needs `KHR_draco_mesh_compression`",
        ),
        ("/accessors/0/count", json!(3), "uses vertex 3, and there are only 3"),
        ("/accessors/0/count", json!(u64::MAX), "reaches past"),
        ("/accessors/0/type", json!("VEC2"), "must have 3 numbers"),
        (
            "/accessors/1/count",
            json!(15_000_003),
            "it has 5000001 triangles, and a level is limited to 5000000",
        ),
        ("/bufferViews/0/byteOffset", json!(9999), "reaches past"),
        ("/bufferViews/0/buffer", json!(2), "refers to buffer 2"),
    ];
    for (place, value, cause) in damages {
        let mut file = wall_at(-5.0);
        file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
        *file.json.pointer_mut(place).unwrap() = value;
        assert_refused(&with_level(LEVEL, &file), cause);
    }
}

#[test]
fn a_file_that_is_missing_short_huge_or_of_another_kind_says_so() {
    let project = Project::new(LEVEL);
    project.write("levels.glb", "");
    assert_refused(&project, "Did you mean `levels.glb`?");
    project.write("level.glb", &wall_at(0.0).glb()[..200]);
    assert_refused(&project, "cut short");
    project.write("level.glb", "v 0 0 0\n");
    assert_refused(&project, "it is not glTF 2.0");
    project.write("level.glb", "version https://git-lfs.github.com/spec/v1\n");
    assert_refused(&project, "it is not glTF 2.0");
    std::fs::File::create(project.path("level.glb")).unwrap().set_len((1 << 30) + 1).unwrap();
    assert_refused(&project, "limited to 1024 MiB");
}

#[test]
fn a_buffer_is_read_only_from_the_levels_own_folder() {
    let (project, file) = (Project::new("world.colliders.level.mesh = 'art/level.gltf'"), wall_at(-5.0));
    project.write("outside.bin", &file.bytes);
    let whole = project.path("outside.bin").display().to_string();
    let mut uris =
        vec!["../outside.bin", "%2E%2E/outside.bin", "..\\outside.bin", &whole, "file:outside.bin"];
    project.write("art/level.gltf", "");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../outside.bin", project.path("art/link.bin")).unwrap();
    uris.extend(cfg!(unix).then_some("link.bin"));
    for uri in uris {
        project.write("art/level.gltf", file.text(uri));
        assert_refused(&project, "is outside its folder");
    }
    project.write("art/level.gltf", file.text("lost.bin"));
    assert_refused(&project, "lost.bin");
}

#[test]
fn keys_that_do_not_go_together_are_refused() {
    let sphere = "sphere = { center = [0, 0, 0], radius = 1 }";
    for (keys, cause) in [
        (&*format!("{sphere}, mesh = 'level.glb'"), "give one of"),
        (&format!("{sphere}, position = [1, 0, 0]"), "it is for a `mesh`"),
        ("mesh = 'level.glb', scale = [1, 0, 1]", "a scale cannot be"),
        ("mesh = 'level.glb', rotation = [0, 0, 0, 0]", "cannot be all zeros"),
        ("plane = {}, target = 'lift'", "a plane cannot move"),
        ("capsule = { center = [0, 0, 0], radius = 1, height = 0 }", "capsule.height"),
    ] {
        assert_refused(&with_level(&format!("world.colliders.c = {{ {keys} }}"), &wall_at(0.0)), cause);
    }
}

#[test]
fn no_damage_to_a_byte_does_worse_than_a_refusal() {
    let (sound, project) = (wall_at(-5.0).glb(), Project::new(LEVEL));
    let loads = (0..sound.len()).flat_map(|place| [0, b'9', 0xff].map(|byte| (place, byte))).filter(
        |&(place, byte)| {
            project.write("level.glb", [&sound[..place], &[byte], &sound[place + 1..]].concat());
            camkit::read_mesh(&project.path("level.glb")).is_ok()
        },
    );
    assert!((100..2 * sound.len()).contains(&loads.count()));
}
