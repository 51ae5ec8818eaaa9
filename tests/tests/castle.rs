//! A C++ game as it ships, in Unreal's space. `--test csharp` holds its twin to the same frames.

// The linker's flags here are GNU's.
#![cfg(not(target_os = "macos"))]

use camkit_tests::*;

struct Shot<'a> {
    camera: &'a str,
    is_blending: bool,
    eye: DVec3,
    rotation: DQuat,
}

fn read(frame: &str) -> Shot<'_> {
    let words: Vec<_> = frame.split(' ').collect();
    let numbers =
        Vec::from_iter(words[4..].iter().map(|bits| f64::from_bits(u64::from_str_radix(bits, 16).unwrap())));
    let (eye, rotation) = (DVec3::from_slice(&numbers), DQuat::from_slice(&numbers[3..]));
    Shot { camera: words[1], is_blending: words[2] == "1", eye, rotation }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_game_with_a_packed_rig_and_a_linked_kit_resumes_a_blend_in_a_new_process_bit_for_bit() {
    let castle = Castle::build();
    let frames = castle.run("play");
    let [early, saved, last] = [30, Castle::SAVE_TICK, 240].map(|tick| read(&frames[tick - 1]));

    // The rig's 3 m of height is under the game's ceiling of 200 cm, and the knight has come 150 cm along X.
    assert_eq!((early.camera, early.is_blending), ("ch0/behind", false));
    assert!((150.0..200.0).contains(&early.eye.z) && early.eye.x < -150.0, "{}", early.eye);
    assert_eq!((saved.camera, saved.is_blending), ("ch0/tower", true));
    // The tower is 20 m forward, 10 m right and 1.5 m up. Its own X points at the knight, less its lag.
    assert!(
        !last.is_blending && last.eye.abs_diff_eq(DVec3::new(2000.0, 1000.0, 150.0), 1e-6),
        "{}",
        last.eye
    );
    let to_knight = DVec3::new(1200.0, -192.0, 90.0) - last.eye;
    assert!(
        (last.rotation * DVec3::X).angle_between(to_knight) < 0.25 && (last.rotation * DVec3::Z).z > 0.99
    );

    assert_eq!(castle.run("resume"), frames[Castle::SAVE_TICK..]);
}
