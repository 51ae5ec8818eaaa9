//! `tug`, and `[world.tugs]`.

use crate::set::*;

const STATUE: &str = "
[world.tugs.statue]
position = [4, 0, 0]
inner_radius = 5
radius = 15
tags = ['sight', '1']
";

fn lean(props: &str, world: &str) -> DVec3 {
    eye(&film(BEHIND, &stage("tug", &format!("by = 'moving', {props}")), world).step(DT)) - DVec3::Z * 10.0
}

#[test]
fn the_aim_or_the_camera_leans_by_the_tugs_strength() {
    assert_near(lean("", STATUE), [2.0, 0.0, 0.0], 1e-12);
    let frame = film(BEHIND, &stage("tug", ""), STATUE).step(DT);
    assert_near(eye(&frame), [0.0, 0.0, 10.0], 1e-12);
    assert!(on_screen(&frame, [2.0, 0.0, 0.0]).length() < 1e-9);
}

#[test]
fn the_pull_fades_to_nothing_at_the_radius() {
    let mut game = film(BEHIND, &stage("tug", "by = 'moving', half_life = 0"), STATUE);
    assert_close(eye(&move_to(&mut game, [-6.0, 0.0, 0.0], DT)).x, -6.0 + 10.0 * 0.5 * 0.5, 1e-12);
    assert_close(eye(&move_to(&mut game, [-11.0, 0.0, 0.0], DT)).x, -11.0, 1e-12);
}

#[test]
fn a_stage_answers_to_the_tugs_that_share_a_tag_with_it() {
    for (tags, leans) in [("'sight'", 2.0), ("'danger', '1'", 2.0), ("'danger'", 0.0), ("'0'", 0.0)] {
        assert_close(lean(&format!("tags = [{tags}]"), STATUE).x, leans, 1e-12);
    }
}

#[test]
fn it_never_leans_past_the_tugs_or_its_limit() {
    assert_close(lean("gain = 50, max_lean = 9", STATUE).x, 4.0, 1e-12);
    assert_close(lean("max_lean = 0.5", STATUE).x, 0.5, 1e-12);
}

#[test]
fn a_tug_goes_where_its_target_goes_and_lets_go_gently_when_that_is_removed() {
    let world = STATUE.replace("position", "target = 'boss'\nposition");
    let mut game = film(BEHIND, &stage("tug", "by = 'moving', half_life = 0.4"), &world);
    game.call("set_target", json!({ "name": "boss", "position": [-4, 3, 0] }));
    game.step(60.0);
    assert_near(eye(&game.step(60.0)), [0.0, 1.5, 10.0], 1e-9);
    game.call("remove_target", json!({ "name": "boss" }));
    assert_close(eye(&game.step(0.0)).y, 1.5, 1e-9);
    assert_close(eye(&game.step(0.4)).y, 0.75, 1e-9);
}

#[test]
fn an_edited_tug_is_glided_to() {
    let mut game = film(BEHIND, &stage("tug", "by = 'moving', half_life = 0.4"), STATUE);
    assert_close(eye(&game.edit("[4, 0, 0]", "[-4, 0, 0]")).x, 2.0, 1e-9);
    assert_close(eye(&game.step(0.4)).x, 0.0, 1e-9);
}

#[test]
fn a_bad_tug_is_refused_by_its_key() {
    let edits = [
        ("radius = 15", "radius = 1", "inner_radius"),
        ("radius = 15", "radius = 15\nstrength = 2", "strength"),
    ];
    for (from, to, key) in edits.into_iter().chain([("'1'", "1", "tags")]) {
        let frame = film(BEHIND, "", STATUE).edit(from, to);
        let message = events(&frame, "reload_failed")[0]["message"].as_str().unwrap();
        assert!(message.contains(&format!("world.tugs.statue.{key}")), "{message}");
    }
}
