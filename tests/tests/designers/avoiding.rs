//! `collide` keeping its distance.

use crate::*;

/// Where the eye, which would be 6 m behind the pivot, comes to rest, as seen from the pivot.
fn rests(props: &str, obstacle: &str) -> DVec3 {
    let keys = format!(
        "type = 'follow', props = {{ offset = [0, 0, 6], half_life = 0 }}, stages = [{{ type = 'collide', props = {{ {props} }} }}]"
    );
    position(&game(&keys, &format!("world.colliders.it.box = {obstacle}")).steps(FRAME, 300), 0)
}

#[test]
fn it_closes_in_rises_or_swings_as_it_is_told() {
    let post = "{ center = [0, 0, 3], size = [1, 2, 1] }";
    assert!(rests("", post).length() < 2.5);
    let (risen, swung) = (rests("avoid = 'rise'", post), rests("avoid = 'swing'", post));
    assert!(risen.x.abs() < 1e-9 && (2.0..4.5).contains(&risen.y), "{risen}");
    assert!(swung.y.abs() < 1e-9 && (1.0..3.0).contains(&swung.x.abs()), "{swung}");
    assert!([risen, swung].iter().all(|eye| eye.length() > 5.9), "{risen} {swung}");
}

#[test]
fn with_no_way_past_it_comes_in() {
    let eye = rests("avoid = 'swing'", "{ center = [0, 0, 3], size = [100, 100, 1] }");
    assert!(eye.z < 2.5, "{eye}");
}

#[test]
fn it_rises_along_a_wall_to_keep_its_least_distance() {
    let wall = "{ center = [0, 0, 1.5], size = [100, 100, 1] }";
    assert!(rests("", wall).length() < 1.0);
    let eye = rests("min_distance = 2", wall);
    assert!(eye.length() >= 2.0 && eye.z < 1.0 && eye.y > 1.0, "{eye}");
}

/// The frames of a walk past an obstacle, which comes between the target and the eye.
fn walk_past(props: &str, obstacle: &str) -> Vec<(DVec3, Value)> {
    let keys = format!("stages = [{{ type = 'collide', props = {{ {props} }} }}]");
    let mut game = Game::new(&config(&keys, &format!("world.colliders.it.box = {obstacle}")));
    let step = |step| {
        let hero = DVec3::X * (f64::from(step) * FRAME * 2.0 - 4.0);
        put(&mut game, "hero", hero);
        (hero, game.step(FRAME))
    };
    (0..150).map(step).collect()
}

#[test]
fn it_gets_out_of_the_way_in_time_with_no_pop_or_whip() {
    for (props, obstacle, nearest) in [
        ("avoid = 'rise'", "{ center = [0, 1.5, 3], size = [1, 3, 1] }", 5.0),
        ("avoid = 'swing'", "{ center = [0, 1.5, 3], size = [1, 30, 1] }", 5.0),
        ("min_distance = 2", "{ center = [0, 1.5, 1.2], size = [4, 3, 1] }", 2.0),
    ] {
        for pair in walk_past(props, obstacle).windows(2) {
            let [(_, before), (hero, after)] = pair else { unreachable!() };
            let (distance, turned) = (position(after, 0).distance(*hero), turned(before, after));
            assert!(distance > nearest && turned < 8.0, "{props}: {distance} m and {turned}° at {hero}");
        }
    }
}
