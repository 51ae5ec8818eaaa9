//! A snapshot that is refused changes nothing.

use crate::{bits, in_mid_blend, open, play, project};
use camkit::{ErrorKind, Space};
use camkit_tests::*;

#[test]
fn each_kind_of_bad_snapshot_is_refused_for_what_it_is() {
    let project = project();
    let (mut host, mut untouched) = (in_mid_blend(&project), in_mid_blend(&project));
    let good = open(&project).save_state().unwrap();
    let with = |place: usize, byte: u8| [&good[..place], &[byte], &good[place + 1..]].concat();
    let mut elsewhere = open(&project);
    elsewhere.set_space(Space::UNREAL).unwrap();
    for (state, kind, cause) in [
        (Vec::new(), ErrorKind::Invalid, "not a camkit snapshot"),
        (b"manager = {}".to_vec(), ErrorKind::Invalid, "not a camkit snapshot"),
        (good[..12].to_vec(), ErrorKind::Invalid, "cut short"),
        (good[..good.len() - 1].to_vec(), ErrorKind::Invalid, "checksum"),
        (with(200, !good[200]), ErrorKind::Invalid, "checksum"),
        (with(8, 2), ErrorKind::Invalid, "of format 2"),
        (vec![0; (32 << 20) + 1], ErrorKind::Limit, "limited to 32 MiB"),
        (elsewhere.save_state().unwrap(), ErrorKind::WrongState, "another space"),
    ] {
        let error = host.load_state(&state).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}");
    }
    assert_eq!(bits(play(&mut host, 50)), bits(play(&mut untouched, 50)));
    assert!(
        Game::new("").refused("load_state", json!({ "state": "?" })).starts_with("state: it is not base64")
    );
}

#[test]
fn a_game_that_has_not_said_what_its_space_is_takes_the_snapshots() {
    let project = project();
    let (mut first, mut second) = (open(&project), open(&project));
    first.set_space(Space::UNREAL).unwrap();
    play(&mut first, 0);
    second.load_state(&first.save_state().unwrap()).unwrap();
    assert_eq!(bits(play(&mut second, 1)), bits(play(&mut first, 1)));
    assert_eq!(second.set_space(Space::UNITY).unwrap_err().kind(), ErrorKind::WrongState);
}
