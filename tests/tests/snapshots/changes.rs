//! A snapshot that meets another config or kit acts as a reload would.

use crate::{CONFIG, FRAME, in_mid_blend, open, play, project};
use camkit::{Event, Host};
use camkit_tests::*;
use std::fs;

fn warnings(host: &mut Host) -> String {
    let events = host.step(FRAME).unwrap().events.iter();
    events
        .filter_map(
            |event| if let Event::Warning { message, .. } = event { Some(message.as_str()) } else { None },
        )
        .collect()
}

#[test]
fn loading_under_an_edited_config_is_loading_and_then_editing() {
    let edits = [
        ("distance = 9", "distance = 4"),
        ("near = {", "close = {"),
        (r#"type = "chase""#, r#"type = "follow""#),
        (r#"{ type = "collide" }, "#, ""),
        ("values.boost = 0", "values = { boost = 0.5, fear = 1 }"),
        ("[90, 0, -400]", "[-90, 0, -300]"),
        ("along = [5, 9]", "along = [0, 500]"),
        (r#"{ name = "hill" }"#, r#"{ name = "hill", across = 2 }"#),
        (r#", mover = { type = "sled" }"#, ""),
        (
            r#", { target = "sled", rig = "snow" }"#,
            r#", { target = "hero", rig = "foot" }, { rig = "snow" }"#,
        ),
        (
            "[manager]",
            "world.zones.z = { sphere = { center = [0, 0, 0], radius = 9 }, camera = 'near', amount = 9 }\n[manager]",
        ),
        ("[manager]", "level.cores.tv = {}\nworld.targets.first = {}\n[manager]"),
    ];
    for (from, to) in edits {
        let project = project();
        let mut reloaded = in_mid_blend(&project);
        reloaded.set_prop("ch0/far", "elevation", 33.0).unwrap();
        let state = reloaded.save_state().unwrap();
        project.edit(from, to);
        reloaded.reload();
        assert_eq!(reloaded.config_error(), None);
        let mut loaded = open(&project);
        loaded.load_state(&state).unwrap();
        for frame in 50..90 {
            assert_eq!(
                play(&mut loaded, frame).views,
                play(&mut reloaded, frame).views,
                "{to}, frame {frame}"
            );
        }
    }
}

#[test]
fn a_kit_that_cannot_read_its_state_starts_afresh_with_a_warning() {
    let project = project();
    let state = in_mid_blend(&project).save_state().unwrap();
    project.install("ride_renamed", "camkit_ride");
    let mut host = open(&project);
    host.load_state(&state).unwrap();
    assert!(warnings(&mut host).contains("starts afresh"));
    assert!(host.frame().views[1].blending);
}

#[test]
fn a_save_outlives_a_kit_that_the_game_has_dropped_and_a_camera_waits_for_one_that_is_missing() {
    let project = project();
    let mut first = in_mid_blend(&project);
    first.add_camera("extra", Some("ch1"), &json!({ "type": "ride", "priority": 50 }), None).unwrap();
    let state = first.save_state().unwrap();
    drop(first);
    fs::remove_file(project.kit_path("camkit_ride")).unwrap();
    let plain = CONFIG
        .replace(r#"type = "ride""#, r#"type = "follow""#)
        .replace(r#", mover = { type = "sled" }"#, "");
    project.write("camkit.toml", plain);

    let mut host = open(&project);
    host.load_state(&state).unwrap();
    assert_eq!(warnings(&mut host), "ch1/extra came from a snapshot, and waits for its type `ride`");
    assert_eq!(host.frame().views[1].camera_type.as_deref(), Some("follow"));

    project.install("camkit_ride", "camkit_ride");
    host.reload();
    assert_eq!(host.step(FRAME).unwrap().views[1].camera.as_deref(), Some("ch1/extra"));
}

#[test]
fn a_channel_is_judged_again_if_its_winners_kit_has_gone_or_come_back() {
    let project = project();
    let mut host = in_mid_blend(&project);
    let with_kit = host.save_state().unwrap();
    fs::remove_file(project.kit_path("camkit_ride")).unwrap();
    host.reload();
    let winner_after = |host: &mut Host, state: &[u8]| {
        host.load_state(state).unwrap();
        host.step(FRAME).unwrap().views[1].camera.clone().unwrap()
    };
    assert_eq!(&*winner_after(&mut host, &with_kit), "ch1/high");

    let without = host.save_state().unwrap();
    project.install("camkit_ride", "camkit_ride");
    assert_eq!(&*winner_after(&mut open(&project), &without), "ch1/ride");
}
