//! The forms in which exporters write a level.

use super::*;
use base64::Engine;

fn load(level: &Gltf) -> Host {
    open(&with_level(LEVEL, level)).unwrap()
}

#[test]
fn a_nodes_transform_applies_within_its_parents() {
    let mut file = Gltf::default();
    let mesh = file.mesh(&SQUARE, &SQUARE_INDICES);
    // The child is 2 m along its parent's X, which is scaled by 3 and turned to −Z. So it is at z = −4 − 6.
    let matrix = [0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 2, 0, 0, 1];
    let child = file.child(json!({ "mesh": mesh, "matrix": matrix }));
    let quarter = DQuat::from_rotation_y(90f64.to_radians());
    file.node(
        json!({ "children": [child], "translation": [0, 0, -4], "rotation": quarter, "scale": [3, 2, 1] }),
    );
    file.child(json!({ "mesh": mesh, "name": "in no scene" , "translation": [0, 0, -1] }));
    let host = load(&file);
    assert_eq!(
        [(0.9, 1.9), (1.1, 0.0), (0.0, 2.1)].map(|(x, y)| depth(&host, x, y)),
        [Some(10.0), None, None]
    );
}

#[test]
fn lists_strips_and_fans_are_the_same_square_with_or_without_indices() {
    for (mode, order) in [(4, &SQUARE_INDICES[..]), (5, &[0, 1, 2, 3]), (6, &[0, 1, 3, 2])] {
        for is_indexed in [true, false] {
            let (mut file, listed) =
                (Gltf::default(), Vec::from_iter(order.iter().map(|index| SQUARE[*index as usize])));
            let mesh = if is_indexed { file.mesh(&SQUARE, order) } else { file.mesh(&listed, &[]) };
            file.json["meshes"][mesh]["primitives"][0]["mode"] = mode.into();
            file.node(json!({ "mesh": mesh, "translation": [0, 0, -5] }));
            let host = load(&file);
            for [x, y] in [[0.9, 0.0], [-0.9, 0.0], [0.0, 0.9], [0.0, -0.9]] {
                assert_eq!(depth(&host, x, y), Some(5.0), "mode {mode}");
                let on_it = host.cast([x, y, -5.0], [x, y, -5.0], 0.05).unwrap();
                assert_eq!(on_it.normal, [0.0, 0.0, 1.0], "each triangle of mode {mode} has the same front");
            }
        }
    }
}

#[test]
fn a_mirrored_copy_stops_casts_and_keeps_its_front() {
    let mut file = Gltf::default();
    let mesh = file.mesh(&SQUARE.map(|[x, y, _]| [x + 3.0, y, -5.0]), &SQUARE_INDICES);
    file.node(json!({ "mesh": mesh }));
    file.node(json!({ "mesh": mesh, "scale": [-1, 1, 1] }));
    for config in [LEVEL, &LEVEL.replace(" }", ", scale = [-1, 1, 1] }")] {
        let host = open(&with_level(config, &file)).unwrap();
        assert_eq!([-3.0, 0.0, 3.0].map(|x| depth(&host, x, 0.0)), [Some(5.0), None, Some(5.0)]);
        for x in [-3.2, 3.2] {
            assert_eq!(host.cast([x, 0.0, -5.0], [x, 0.0, -5.0], 0.1).unwrap().normal, [0.0, 0.0, 1.0]);
        }
    }
}

#[test]
fn a_nodes_instances_are_each_in_their_place() {
    let mut file = wall_at(-5.0);
    let (places, sizes) =
        (file.vectors(&[[10.0, 0.0, 0.0], [20.0, 0.0, -2.0]]), file.vectors(&[[1.0; 3], [3.0; 3]]));
    let instancing = json!({ "attributes": { "TRANSLATION": places, "SCALE": sizes } });
    file.json["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": instancing });
    file.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    let host = load(&file);
    assert_eq!([0.0, 10.0, 12.5, 22.5].map(|x| depth(&host, x, 0.0)), [None, Some(5.0), None, Some(7.0)]);
}

#[test]
fn positions_may_be_quantised_interleaved_and_sparse() {
    let mut file = wall_at(-5.0);
    let shorts = SQUARE.into_iter().flat_map(|[x, y, _]| [x as i16 * i16::MAX, y as i16 * i16::MAX, 0, 77]);
    let view = file.view(shorts.flat_map(i16::to_le_bytes));
    file.json["bufferViews"][view]["byteStride"] = 8.into();
    // The last corner comes down to the middle of the right edge.
    let (places, values) =
        (file.view([3]), file.view([i16::MAX, 0, 0].into_iter().flat_map(i16::to_le_bytes)));
    let sparse = json!({ "count": 1, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": values } });
    file.json["accessors"][0] = json!({ "bufferView": view, "componentType": 5122, "normalized": true, "count": 4, "type": "VEC3", "sparse": sparse });
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let host = load(&file);
    assert_eq!(
        [(0.9, -0.1), (0.9, 0.5), (1.1, -0.5)].map(|(x, y)| depth(&host, x, y)),
        [Some(5.0), None, None]
    );
}

#[test]
fn textures_materials_lines_and_empty_scenes_do_not_matter() {
    let mut file = wall_at(-5.0);
    file.json["extensionsRequired"] = json!(["EXT_texture_webp", "VENDOR_sparkle", "KHR_lights_punctual"]);
    file.json["images"] = json!([{ "uri": "../missing.webp" }]);
    file.json["textures"] = json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]);
    file.json["materials"] = json!([{ "extensions": { "VENDOR_sparkle": {} }, "alphaMode": 7 }]);
    file.json["nodes"][0]["extensions"] = json!({ "KHR_lights_punctual": { "light": 0 } });
    file.json["scenes"] = json!([{ "name": "Empty" }, file.json["scenes"][0]]);
    file.json["scene"] = 1.into();
    file.json["meshes"][0]["primitives"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "attributes": { "POSITION": 0 }, "mode": 1 }));
    assert_eq!(load(&file).describe_world()["meshes"][0]["triangles"], 2);
}

#[test]
fn a_gltf_has_its_buffer_beside_it_or_within_it() {
    let file = wall_at(-5.0);
    let embedded = base64::engine::general_purpose::STANDARD.encode(&file.bytes);
    for uri in ["data/my%20w%C3%A4ll.bin", &format!("data:application/octet-stream;base64,{embedded}")] {
        let project = Project::new("include = ['levels/one.toml']");
        project.write("levels/one.toml", "world.colliders.level.mesh = 'art/One.GLTF'");
        project.write("levels/art/One.GLTF", format!("\u{feff}{}\r\n", file.text(uri)));
        project.write("levels/art/data/my wäll.bin", &file.bytes);
        assert_eq!(depth(&open(&project).unwrap(), 0.0, 0.0), Some(5.0));
    }
}

#[test]
fn a_packed_game_reads_its_level_through_its_own_reader() {
    let file = wall_at(-5.0);
    let read = move |path: &str| match path {
        "res://main.toml" => Ok(b"world.colliders.level.mesh = 'art/one.gltf'".to_vec()),
        "res://art/one.gltf" => Ok(file.text("one.bin").into()),
        "res://art/one.bin" => Ok(file.bytes.clone()),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    let mut host = Host::new(Options::default().packed_files(read));
    host.load("res://main.toml").unwrap();
    assert_eq!(depth(&host, 0.0, 0.0), Some(5.0));
}

#[test]
fn a_collider_scales_turns_and_then_moves_its_mesh() {
    let mut file = Gltf::default();
    let cube = file.cube();
    file.node(json!({ "mesh": cube, "translation": [1, 0, 0] }));
    let placed =
        LEVEL.replace(" }", ", scale = [4, 1, 2], rotation = { yaw = 90 }, position = [0, 5, -10] }");
    let host = open(&with_level(&placed, &file)).unwrap();
    // It spans 2 to 6 m along its own X, which is now −Z.
    assert_eq!(
        [(0.9, 5.4), (1.1, 5.0), (0.0, 5.6)].map(|(x, y)| depth(&host, x, y)),
        [Some(12.0), None, None]
    );
    assert_close(host.cast([0.0, 5.0, 0.0], [0.0, 5.0, -50.0], 0.25).unwrap().distance, 11.75, 1e-9);
}
