//! Snapshots from all through a game, forged so that their checksums still hold, and then played on from.

use crate::requests::{lobby, send, session};
use crate::{fuzz, new_host};
use camkit_tests::{json, repository};
use proptest::prelude::*;
use proptest::sample::Index;
use std::cell::RefCell;

const HEADER_BYTES: usize = 16;

/// One after each call.
fn snapshots() -> Vec<Vec<u8>> {
    let (mut host, _project) = lobby();
    let extra = json!({ "type": "mix", "priority": 7, "props": { "cameras": [{ "camera": "eye" }, { "camera": "tower" }] } });
    let after = |request: &camkit_tests::Value| {
        send(&mut host, request.to_string().as_bytes());
        host.add_camera("mixed", Some("ch1"), &extra, None).ok();
        host.save_state().unwrap()
    };
    session().iter().map(after).collect()
}

fn sealed(header: &[u8], body: &[u8]) -> Vec<u8> {
    [&header[..HEADER_BYTES - 4], &crc32fast::hash(body).to_le_bytes(), body].concat()
}

/// Changes a few bytes, mostly so that the rest still reads.
fn forge(body: &mut Vec<u8>, (place, way, byte): (Index, u8, u8)) {
    let among = |is_wanted: fn(&[u8]) -> bool| {
        let places = Vec::from_iter((2..body.len()).filter(|at| is_wanted(&body[at - 2..=*at])));
        *place.get(&places)
    };
    match way {
        // An index, a count or a flag. A long run of zeros is mostly floats.
        0..=4 => {
            let at = among(|bytes| bytes[2] < 16 && bytes != [0; 3]);
            body[at] = [byte % 2, byte % 14, byte % 14, body[at] + 1, body[at] ^ 1][usize::from(way)];
        }
        5 => {
            let at = among(|bytes| bytes[2] < 16 && bytes != [0; 3]);
            body.splice(at..=at, [vec![0xff; usize::from(byte % 10)], vec![1]].concat());
        }
        // The top of a float becomes that of a NaN, an infinity, a huge one or a tiny one.
        6 => {
            let at = among(|bytes| matches!(bytes[2] & 0x7f, 0x3f | 0x40));
            let tops = [[0xf8, 0x7f], [0xf0, 0x7f], [0xf0, 0xff], [0xe0, 0x7f], [0, 0]];
            body[at - 1..=at].copy_from_slice(&tops[usize::from(byte) % tops.len()]);
        }
        7 => {
            let at = among(|bytes| bytes.iter().all(u8::is_ascii_graphic));
            body[at] = b"012a/"[usize::from(byte) % 5];
        }
        8 => drop(body.remove(place.index(body.len()))),
        _ => *place.get_mut(body) = byte,
    }
}

/// Says whether it was accepted. If so, every call can still be made, though the views may be nonsense.
fn load(state: &[u8], first_call: usize) -> bool {
    let ((mut host, _project), requests) = (lobby(), session());
    let before = host.save_state().unwrap();
    if host.load_state(state).is_err() {
        assert!(host.save_state().unwrap() == before, "a refusal changed the game");
        return false;
    }
    host.dump();
    host.save_state().ok();
    for request in requests.iter().cycle().skip(first_call).take(14) {
        camkit::protocol::serve(&mut host, request.to_string().as_bytes(), std::io::sink()).unwrap();
    }
    host.step(0.1).unwrap();
    host.describe_scene();
    true
}

#[test]
fn a_forged_snapshot_is_refused_or_plays_on() {
    let snapshots = snapshots();
    let forgeries = prop::collection::vec((any::<Index>(), 0..10u8, any::<u8>()), 1..3);
    fuzz(500, (any::<Index>(), forgeries), |(which, forgeries)| {
        let (header, body) = which.get(&snapshots).split_at(HEADER_BYTES);
        let mut body = body.to_vec();
        forgeries.into_iter().for_each(|forgery| forge(&mut body, forgery));
        load(&sealed(header, &body), which.index(snapshots.len()) + 1)
    });
}

/// The session's game has few types. This one has the state of them all.
#[test]
fn a_forged_snapshot_of_every_built_in_type_is_refused_or_plays_on() {
    let mut host = new_host();
    host.load(repository().join("tests/frozen/1.1/every_type/camkit.toml")).unwrap();
    host.start().unwrap();
    host.add_impulse(&Default::default()).unwrap();
    (0..5).for_each(|_| _ = host.step(0.1).unwrap());
    let (state, host) = (host.save_state().unwrap(), RefCell::new(host));
    let (header, body) = state.split_at(HEADER_BYTES);
    fuzz(100, prop::collection::vec((any::<Index>(), 0..10u8, any::<u8>()), 1..3), |forgeries| {
        let (mut body, host) = (body.to_vec(), &mut *host.borrow_mut());
        forgeries.into_iter().for_each(|forgery| forge(&mut body, forgery));
        host.load_state(&state).unwrap();
        let is_accepted = host.load_state(&sealed(header, &body)).is_ok();
        (0..2).for_each(|_| _ = host.step(0.1).unwrap());
        is_accepted
    });
}
