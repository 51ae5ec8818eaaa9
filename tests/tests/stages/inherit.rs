//! Blends that `inherit`, into cameras with stages.

use crate::set::*;

const ORBIT: &str = "type = 'default'";
const INHERIT: &str = "[[blends]]\nseconds = 0.3\ninherit = true\n";

#[test]
fn a_swap_leaves_the_view_facing_as_it_did_whatever_the_stages_turn_it_by() {
    let tug = "[world.tugs.sight]\nposition = [3, 2, 0]\nradius = 20\n";
    let stages = [
        stage("compose", "screen_x = -0.2"),
        stage("compose", "screen_y = 0.3"),
        stage("tug", ""),
        String::new(),
    ];
    for (one, two) in stages.iter().flat_map(|one| stages.iter().map(move |two| (one, two))) {
        let mut game = film(ORBIT, one, &(other(ORBIT, two) + INHERIT + tug));
        look(&mut game, 50.0, 0.0);
        let aimed = game.steps(DT, 300);
        for (swap, camera) in (1..).zip(["other", "main", "other", "main"]) {
            rank(&mut game, camera, swap);
            let turned = turn(&aimed, &game.steps(DT, 60));
            assert!(turned < 0.01, "{one} and {two} turned {turned}° by swap {swap}");
        }
    }
}

#[test]
fn an_orbit_that_inherits_waits_out_its_delay_before_it_recentres() {
    let mut game = film("props.recenter_after = 2", "", &(other(ORBIT, "") + INHERIT));
    game.steps(DT, 180);
    rank(&mut game, "other", 1);
    game.steps(DT, 30);
    look(&mut game, 90.0, 0.0);
    rank(&mut game, "main", 2);
    assert_close(yaw(&game.steps(DT, 115)), -90.0, 1e-6);
    assert_close(yaw(&game.steps(DT, 600)), 0.0, 0.01);
}
