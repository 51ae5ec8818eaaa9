//! The example level, which is built here.

use camkit_tests::*;

/// Numbers are rounded, so that the file is the same on every system.
fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

fn keep() -> Gltf {
    let mut file = Gltf::default();
    let side = |nth: u8| (f64::from(nth) * 30.0).to_radians().sin_cos();
    let round = Vec::from_iter((0..12).map(side).map(|(x, z)| [x, z].map(|part| rounded(part / 2.0) as f32)));
    let (cube, drum, cone) = (file.cube(), file.prism(&round, 1.0), file.prism(&round, 0.02));
    let mut put = |mesh: usize, [x, base, z]: [f64; 3], size: [f64; 3]| {
        let middle = [x, base + size[1] / 2.0, z].map(rounded);
        file.node(json!({ "mesh": mesh, "translation": middle, "scale": size.map(rounded) }));
    };

    put(cube, [0.0, -1.0, 0.0], [90.0, 1.0, 90.0]);
    put(cube, [0.0, 0.0, -12.5], [28.0, 3.0, 3.0]);
    put(cube, [0.0, 3.0, -13.8], [28.0, 0.8, 0.4]);
    put(cube, [0.0, 3.2, 14.0], [4.0, 0.8, 1.0]);
    for side in [-1.0, 1.0] {
        put(cube, [side * 14.0, 0.0, 0.0], [1.0, 4.0, 28.0]);
        put(cube, [side * 8.0, 0.0, 14.0], [12.0, 4.0, 1.0]);
        for z in [-15.0, 15.0] {
            put(drum, [side * 15.0, 0.0, z], [5.0, 8.0, 5.0]);
            put(cone, [side * 15.0, 8.0, z], [6.0, 3.5, 6.0]);
        }
    }
    for along in (-5..=5).map(|nth| f64::from(nth) * 2.2) {
        put(cube, [along, 3.8, -13.8], [1.2, 0.8, 0.4]);
        [-14.0, 14.0].into_iter().for_each(|x| put(cube, [x, 4.0, along], [1.0, 0.8, 1.2]));
    }
    for stair in (1..=15).map(f64::from) {
        put(cube, [-11.75, 0.0, -3.25 - stair * 0.5], [3.5, stair * 0.2, 0.5]);
    }

    // The hall has a door to the north and one to the west.
    put(cube, [0.0, 3.5, 4.0], [10.8, 0.4, 8.8]);
    put(cube, [0.0, 0.0, 8.0], [10.4, 3.5, 0.4]);
    put(cube, [5.0, 0.0, 4.0], [0.4, 3.5, 8.0]);
    put(cube, [0.0, 2.6, 0.0], [2.4, 0.9, 0.4]);
    put(cube, [-5.0, 2.6, 4.0], [0.4, 0.9, 2.4]);
    for side in [-1.0, 1.0] {
        put(cube, [side * 3.2, 0.0, 0.0], [4.0, 3.5, 0.4]);
        put(cube, [-5.0, 0.0, 4.0 + side * 2.6], [0.4, 3.5, 2.8]);
        put(drum, [2.5, 0.0, 4.0 + side * 2.0], [0.6, 3.5, 0.6]);
    }
    let ramp = file.mesh(
        &[[10.0, 3.0, -11.0], [13.5, 3.0, -11.0], [10.0, 0.0, -1.0], [13.5, 0.0, -1.0], [10.0, 0.0, -11.0]],
        &[0, 2, 1, 1, 2, 3, 0, 4, 2],
    );
    file.node(json!({ "mesh": ramp }));
    file
}

#[test]
fn the_example_level_is_the_one_that_is_built_here() {
    assert_current("configs/levels/keep.glb", keep().glb());
}

#[test]
fn its_orbit_never_enters_a_wall_and_would_without_collide() {
    let project =
        Project::new(&std::fs::read_to_string(repository().join("configs/levels/keep.toml")).unwrap());
    project.write("keep.glb", keep().glb());
    let report = project.audit("camkit.toml --seconds 25 --max-inside 0 --max-hidden 0");
    assert_eq!(report["warnings"], json!([]), "the walker gets round");

    project.edit(r#"{ type = "collide" },"#, "");
    let refusal =
        complaint(project.run(&["audit", "camkit.toml", "--seconds=25", "--max-inside=0", "--max-hidden=0"]));
    assert!(refusal.contains("--max-inside") && refusal.contains("--max-hidden"), "{refusal}");
}
