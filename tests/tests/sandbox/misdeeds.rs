//! A kit that misbehaves is a fault in that step, and the game goes on.

use super::*;

fn rogue(settings: &str, misdeed: &str) -> Game {
    let config = format!(
        "{settings}manager.primary_rig = 'r'
        rigs.r.cameras = {{ rogue = {{ type = 'rogue', priority = 1, props.misdeed = '{misdeed}' }}, spare.type = 'fixed' }}"
    );
    let mut game = with_wasm(&config, &["rogue"]).serve(&["--no-watch"]);
    assert_eq!(position(&game.step(0.5), 0), DVec3::new(1.0, 2.0, 3.0));
    game
}

#[test]
fn each_is_named_and_the_kit_comes_back_with_new_props() {
    for (misdeed, cause) in [
        ("loop", "ran out of fuel"),
        ("trap", "it trapped"),
        ("recurse", "overflowed its stack"),
        ("big_frames", "out of bounds"),
        ("hoard", "more memory than the sandbox's 64 MiB"),
        ("wild", "out of bounds"),
        ("exit", "it called `exit`"),
        ("casts", "over 256 casts"),
    ] {
        let mut game = rogue(PATIENT, misdeed);
        let frame = game.step(1.0);
        assert!(message_of(&frame, "kit_fault").contains(cause), "{misdeed}: {frame}");
        assert_eq!(frame["views"][0]["camera"], "ch0/spare");
        #[cfg(target_os = "linux")]
        {
            let status = fs::read_to_string(format!("/proc/{}/status", game.process())).unwrap();
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
            assert!(peak.unwrap().parse::<u32>().unwrap() < 128 << 10, "{misdeed}: {peak:?} KiB");
        }
        game.edit(&format!("'{misdeed}'"), "'none'");
        assert_eq!(game.step(DT)["views"][0]["camera"], "ch0/rogue", "{misdeed}");
    }
}

#[test]
fn the_deadline_stops_one_that_has_fuel_left() {
    for misdeed in ["loop", "columns"] {
        let mut game = rogue(PATIENT, misdeed);
        game.edit("600", "0.02");
        assert_eq!(game.step(1.0)["views"][0]["camera"], "ch0/spare");
        assert!(game.log().contains("its share of the deadline of 20ms"), "{}", game.log());
    }
}

#[test]
fn its_log_is_cut_short() {
    let mut game = rogue(PATIENT, "logs");
    assert_eq!(game.steps(1.0, 3)["views"][0]["camera"], "ch0/rogue");
    let log = game.log();
    assert!((999..1010).contains(&log.matches("chatter").count()));
    assert!(log.contains(&"x".repeat(1024)) && !log.contains(&"x".repeat(1025)));
}

#[test]
fn a_state_that_is_too_large_is_refused() {
    let mut game = rogue(PATIENT, "big_state");
    let said = format!("{:?} {}", game.try_call("save_state", json!({})).err(), game.step(DT));
    assert!(said.contains("a message of over 256 KiB"), "{said}");
}

#[test]
fn a_panic_says_where_it_was_and_the_kit_starts_afresh() {
    let config = format!(
        "{PATIENT}manager.primary_rig = 'r'\nrigs.r.cameras.c = {{ type = 'unruly', props.misdeed = 'panic' }}"
    );
    let mut game = with_wasm(&config, &["unruly"]).serve(&["--no-watch"]);
    let cause = message_of(&game.step(2.0), "kit_fault");
    assert!(
        cause.contains("it panicked: it lost its temper (at ") && cause.contains("unruly.rs:"),
        "{cause}"
    );
    game.edit("'panic'", "'print'");
    assert_eq!(position(&game.step(DT), 0), DVec3::X);
}
