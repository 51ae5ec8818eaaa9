//! The examples in `configs/` pass their audits, and fail them without the stages that they show off.

use camkit_tests::*;
use std::fs;

const SOUND: &str = "--max-hidden 0 --max-off-screen 0 --max-inside 0 --ignore-shake";

/// Returns the example's view. At 60 Hz, an acceleration of 500 m/s² lets no view pop by 14 cm.
///
/// Each fault is an edit, and the limit that the example is then past.
fn audited(example: &str, acceleration: u32, flags: &str, faults: &[[&str; 3]]) -> Value {
    let config = fs::read_to_string(repository().join("configs").join(example)).unwrap();
    let args = format!("camkit.toml {SOUND} --max-acceleration {acceleration} {flags}");
    for [from, to, limit] in faults {
        let project = Project::new(&config).with_kit("camkit_cinema").with_kit("camkit_ride");
        project.edit(from, to);
        let complaint =
            complaint(project.run(&["audit"].into_iter().chain(args.split(' ')).collect::<Vec<_>>()));
        assert!(complaint.contains(&format!("over {limit}")), "without {from}: {complaint}");
    }
    let mut report = Project::new(&config).with_kit("camkit_cinema").with_kit("camkit_ride").audit(&args);
    assert_eq!(report["warnings"], json!([]));
    report["views"][0].take()
}

#[test]
fn the_camera_stays_out_of_the_walls_for_a_lap_of_the_rooms() {
    let faults = [[r#"{ type = "collide""#, "#", "--max-inside"]];
    audited("rooms.toml", 500, "--seconds 22 --max-cuts 0 --max-turn-rate 120", &faults);
}

#[test]
fn the_platformer_is_played_to_its_end_with_no_jolt() {
    let faults = [["half_life = 0.1 ", "half_life = 0 ", "--max-acceleration"]];
    let view = audited("platformer.toml", 150, "--seconds 14 --max-cuts 0 --max-turn-rate 0", &faults);
    assert_eq!(view["warps"], 1);
}

#[test]
fn both_fighters_stay_in_view_through_the_boss_fight() {
    let faults = [
        [r#"{ type = "frame_group""#, "#", "--max-off-screen"],
        ["seconds = 2", "seconds = 0", "--max-cuts"],
    ];
    audited("boss.toml", 150, "--seconds 25 --target fighters --max-cuts 0 --max-turn-rate 40", &faults);
}

#[test]
fn the_cutscene_keeps_both_speakers_in_view_and_cuts_only_between_their_close_shots() {
    let limits = "--seconds 18.5 --max-cuts 3 --max-turn-rate 40";
    let faults = [
        ["look_at = [0, 1.3, -2]", "face = 'track'", "--max-off-screen"],
        ["to = \"master\"\nseconds = 2", "to = \"master\"\nseconds = 0", "--max-cuts"],
    ];
    assert_eq!(audited("cutscene.toml", 150, limits, &faults)["cuts"]["value"], 3.0);
    audited("cutscene.toml", 150, &format!("{limits} --target keeper"), &[]);
}

#[test]
fn the_duel_keeps_hero_and_knight_in_view() {
    let limits = "--seconds 20 --max-cuts 0 --max-turn-rate 60";
    audited("duel.toml", 30, limits, &[]);
    let faults = [["second = \"knight\", ", "", "--max-off-screen"]];
    audited("duel.toml", 30, &format!("{limits} --target knight"), &faults);
}

#[test]
fn the_racer_is_smooth_for_a_lap() {
    audited("racer.toml", 12, "--seconds 40 --max-cuts 0 --max-turn-rate 35", &[]);
}

#[test]
fn the_cavern_never_turns_and_moves_by_whole_pixels() {
    // A view that moves one pixel more than in the frame before has gained 3.75 m/s, which counts as 225 m/s² each way.
    audited("cavern.toml", 320, "--seconds 12 --max-cuts 0 --max-turn-rate 0", &[]);
}

#[test]
fn the_map_holds_still_over_its_scout() {
    audited("map.toml", 0, "--seconds 15 --max-cuts 0 --max-turn-rate 0", &[]);
}

#[test]
fn the_planet_is_walked_round_at_the_walkers_own_rate_of_turn() {
    audited("planet.toml", 45, "--seconds 30 --max-cuts 0 --max-turn-rate 15", &[]);
}

#[test]
fn the_reveal_cuts_once_and_blends_back_to_the_player() {
    let view = audited("reveal.toml", 30, "--seconds 13 --max-cuts 1 --max-turn-rate 30", &[]);
    assert_eq!(view["cuts"]["value"], 1.0);
}

#[test]
fn each_recipe_shows_the_toml_that_its_example_has() {
    let page = fs::read_to_string(repository().join("docs/recipes.md")).unwrap();
    let recipes: Vec<_> = page
        .split("\n## ")
        .filter_map(|recipe| Some((recipe, recipe.split_once("play configs/")?.1)))
        .collect();
    assert_eq!(recipes.len(), 6);
    for (recipe, command) in recipes {
        let example = command.split_whitespace().next().unwrap();
        let config = fs::read_to_string(repository().join("configs").join(example)).unwrap();
        let (shown, _) = recipe.split_once("```toml\n").unwrap().1.split_once("```").unwrap();
        assert!(shown.lines().all(|line| config.lines().any(|own| own == line)), "{example}");
    }
}
