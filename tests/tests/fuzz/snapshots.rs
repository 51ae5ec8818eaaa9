//! Snapshots from all through a game, forged so that their checksums still hold, and then played on from.

use crate::fuzz;
use crate::requests::{lobby, send, session};
use camkit_tests::json;
use proptest::prelude::*;
use proptest::sample::Index;
use rmpv::Value as Packed;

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

/// Visits it and all within it, but for numbers with fractions, which are most of it and tell little.
fn visit(value: &mut Packed, each: &mut impl FnMut(&mut Packed)) {
    match value {
        Packed::Array(items) => items.iter_mut().for_each(|item| visit(item, each)),
        Packed::Map(entries) => entries.iter_mut().for_each(|(_, item)| visit(item, each)),
        Packed::F64(_) => return,
        _ => {}
    }
    each(value);
}

/// Changes one value to another that reads as well.
fn forge(whole: &mut Packed, (place, choice): (Index, usize)) {
    let (mut texts, mut count) = (Vec::new(), 0);
    visit(whole, &mut |value| {
        count += 1;
        texts.extend(value.is_str().then(|| value.clone()));
    });
    let (chosen, mut seen) = (place.index(count), 0);
    visit(whole, &mut |value| {
        seen += 1;
        match value {
            _ if seen != chosen + 1 => {}
            Packed::Boolean(flag) => *flag ^= true,
            Packed::Integer(_) | Packed::Nil if choice % 9 == 0 => {
                *value = [u64::from(u32::MAX), u64::MAX, 70_000][choice % 27 / 9].into()
            }
            Packed::Integer(_) | Packed::Nil => *value = (choice % 14).into(),
            Packed::String(_) => *value = texts[choice % texts.len()].clone(),
            Packed::Binary(bytes) => bytes.truncate(choice % 9),
            Packed::Array(items) if !items.is_empty() => {
                let (at, other) = (choice / 5 % items.len(), choice / 55 % items.len());
                match (choice % 5, items[at].is_f64()) {
                    (_, true) => items[at] = [0.0, -1.0, 1e100, -1e100, f64::NAN][choice % 5].into(),
                    (0, _) => drop(items.remove(at)),
                    (1, _) => items.push(items[at].clone()),
                    (2, _) => items.swap(at, other),
                    (3, _) => items[at] = Packed::Nil,
                    _ => items.clear(),
                }
            }
            _ => {}
        }
    });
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
fn a_snapshot_with_forged_values_is_refused_or_plays_on() {
    let snapshots = snapshots();
    let forgeries = prop::collection::vec((any::<Index>(), 0..10_000usize), 1..3);
    fuzz(300, (any::<Index>(), forgeries), |(which, forgeries)| {
        let (state, mut body) = (which.get(&snapshots), Vec::new());
        let mut whole = rmpv::decode::read_value(&mut &state[HEADER_BYTES..]).unwrap();
        forgeries.into_iter().for_each(|forgery| forge(&mut whole, forgery));
        rmpv::encode::write_value(&mut body, &whole).unwrap();
        load(&sealed(state, &body), which.index(snapshots.len()) + 1)
    });
}

#[test]
fn a_snapshot_with_forged_bytes_is_refused_or_plays_on() {
    let snapshots = snapshots();
    fuzz(200, any::<(Index, Index, u8)>(), |(which, place, byte)| {
        let state = which.get(&snapshots);
        let mut body = state[HEADER_BYTES..].to_vec();
        *place.get_mut(&mut body) = byte;
        load(&sealed(state, &body), which.index(snapshots.len()) + 1)
    });
}
