//! What a 2D game needs.

use crate::*;

#[test]
fn an_orthographic_view_is_put_on_whole_pixels() {
    let keys = "type = 'fixed', props = { position = [1.03, -0.05, 9], look_at = [1.03, -0.05, 0] }, \
                lens.ortho_half_height = 5, stages = [{ type = 'pixel_snap', props.pixels_per_metre = 16 }]";
    let frame = game(keys, "").step(0.0);
    assert_near(position(&frame, 0), [1.0, -0.0625, 9.0], 1e-12);
    let outputs = &frame["views"][0]["outputs"];
    assert_about(&outputs["subpixel_x"], 0.48, 0.0);
    assert_about(&outputs["subpixel_y"], 0.2, 0.0);
    assert_eq!(outputs.as_object().unwrap().len(), 2);
}

#[test]
fn each_axis_has_its_own_half_life() {
    for kind in ["follow", "side"] {
        let still = if kind == "side" { ", lead = 0, dead_width = 0, dead_height = 0" } else { "" };
        let mut game = game(&format!("type = '{kind}', props = {{ half_life = [0, 0.5, 1]{still} }}"), "");
        let start = position(&game.step(0.0), 0);
        put(&mut game, "hero", [8.0, 8.0, 8.0]);
        game.step(1e-9);
        assert_near(position(&game.step(1.0), 0) - start, [8.0, 6.0, 4.0], 1e-6);
    }
}

#[test]
fn a_side_view_holds_its_height_through_a_jump_and_follows_on_landing() {
    let mut game = game("type = 'side', props.jump_height = 3", "");
    let level = position(&game.step(0.5), 0).y;
    // It rises 2.5 m, and lands on a ledge at 2.4 m.
    for time in (1..=36).map(|step| f64::from(step) * FRAME) {
        put(&mut game, "hero", [4.0 * time, 10.0 * time - 10.0 * time * time, 0.0]);
        assert!((position(&game.step(FRAME), 0).y - level).abs() < 1e-9, "at {time}");
    }
    assert!(position(&game.steps(FRAME, 300), 0).y > level + 1.0);
}

/// Runs at 6 m/s through these points, in a polygon, with a view of 8 by 4 m. Returns the middle of the view in each frame.
fn run_through(polygon: &[[f64; 2]], route: &[[f64; 2]]) -> Vec<DVec3> {
    let flat = |points: &[[f64; 2]]| points.iter().map(|[x, y]| DVec3::new(*x, *y, 0.0)).collect::<Vec<_>>();
    let keys = format!(
        "type = 'side', props = {{ height = 0, dead_width = 0, dead_height = 0, lead = 0, half_life = 0 }}, lens.ortho_half_height = 2, \
         stages = [{{ type = 'confine', props.polygon = {} }}]",
        json!(flat(polygon))
    );
    let mut game = Game::new(&config(&keys, ""));
    game.call("set_screen", json!({ "width": 800, "height": 400 }));
    let mut middles = Vec::new();
    for leg in flat(route).windows(2) {
        let steps = (leg[0].distance(leg[1]) * 10.0) as u32;
        for step in 0..steps {
            let hero = leg[0].lerp(leg[1], f64::from(step) / f64::from(steps));
            put(&mut game, "hero", hero);
            let middle = position(&game.step(FRAME), 0).with_z(0.0);
            assert!(
                (hero - middle).abs().cmple(DVec3::new(4.1, 2.1, 0.0)).all(),
                "{hero} is lost from {middle}"
            );
            middles.push(middle);
        }
    }
    let fastest = middles.windows(2).map(|pair| pair[0].distance(pair[1]) / FRAME).fold(0.0, f64::max);
    assert!(fastest < 18.0, "it whips at {fastest} m/s");
    middles
}

#[test]
fn the_whole_view_stays_in_a_concave_polygon_with_no_whip_at_its_corner() {
    let ell = [[0.0, 0.0], [30.0, 0.0], [30.0, 30.0], [18.0, 30.0], [18.0, 8.0], [0.0, 8.0]];
    let middles = run_through(&ell, &[[1.0, 1.0], [20.0, 1.0], [20.0, 29.0], [20.0, 6.5], [1.0, 6.5]]);
    for at in &middles {
        let is_in_box = at.x > 4.0 - 1e-6 && at.x < 26.0 + 1e-6 && at.y > 2.0 - 1e-6 && at.y < 28.0 + 1e-6;
        assert!(is_in_box && (at.x > 22.0 - 1e-6 || at.y < 6.0 + 1e-6), "{at}");
    }
    assert!(middles.iter().any(|at| at.y > 27.0) && middles.last().unwrap().x < 4.5);
}

#[test]
fn it_goes_down_the_middle_of_a_passage_that_is_narrower_than_the_view() {
    let lower = [[0.0, -6.0], [14.0, -6.0], [14.0, -1.0], [34.0, -1.0], [34.0, -6.0], [48.0, -6.0]];
    let upper = lower.into_iter().rev().map(|[x, y]| [x, -y]);
    let middles =
        run_through(&lower.into_iter().chain(upper).collect::<Vec<_>>(), &[[2.0, 0.5], [46.0, 0.5]]);
    let within: Vec<_> = middles.iter().filter(|at| (20.0..28.0).contains(&at.x)).collect();
    assert!(within.len() > 60 && within.iter().all(|at| at.y.abs() < 0.05), "{within:?}");
    assert!(middles.last().unwrap().x > 43.0);
}

#[test]
fn it_goes_straight_up_a_shaft_with_its_subject() {
    let shaft = [
        [-20.0, 0.0],
        [20.0, 0.0],
        [20.0, 8.0],
        [1.0, 8.0],
        [1.0, 30.0],
        [-1.0, 30.0],
        [-1.0, 8.0],
        [-20.0, 8.0],
    ];
    let middles = run_through(&shaft, &[[0.0, 1.0], [0.0, 25.0], [0.0, 1.0]]);
    assert!(middles.iter().all(|at| at.x.abs() < 1e-6));
}
