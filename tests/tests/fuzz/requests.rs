//! A session of every call, with some of them damaged.

use crate::damage::{harmed, harms, spliced, splices};
use crate::{assert_sound, fuzz, new_host};
use camkit::Host;
use camkit_tests::session::{CONFIG, every_change, project};
use camkit_tests::{Project, Value, json};
use proptest::prelude::*;
use proptest::sample::Index;

/// A host in its lobby, with the files that [`session`] needs.
pub fn lobby() -> (Host, Project) {
    let (mut host, project) = (new_host(), project(CONFIG));
    project.write("next.toml", CONFIG);
    host.load(project.path("camkit.toml")).unwrap();
    (host, project)
}

fn request(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params })
}

/// Every call that changes anything, other forms of some, and some that only read, each with a step after it.
pub fn session() -> Vec<Value> {
    let others = json!([
        ["explain", { "channel": 1 }],
        ["describe_entity", { "entity": "ch0/eye" }],
        ["step", { "dt": 0, "real_dt": 0.05 }],
        ["set_up", { "up": { "from": [0, -50, 0] } }],
        ["set_props", { "camera": "ch0/eye", "lens": { "f_stop": 2, "fov": { "by": "boost", "curve": [[0, 40], [1, 60]] } } }],
    ]);
    let calls = every_change().into_iter().chain(serde_json::from_value::<Vec<_>>(others).unwrap());
    calls
        .flat_map(|(method, params)| [request(&method, params), request("step", json!({ "dt": 0.05 }))])
        .collect()
}

/// Sends some bytes, checks the form of each reply, and returns them.
pub fn send(host: &mut Host, bytes: &[u8]) -> Vec<Value> {
    let mut output = Vec::new();
    camkit::protocol::serve(host, bytes, &mut output).unwrap();
    let read = |line| {
        let reply: Value = serde_json::from_str(line).unwrap();
        for reply in reply.as_array().map_or(std::slice::from_ref(&reply), Vec::as_slice) {
            assert_ne!(reply["error"]["message"].is_string(), reply.get("result").is_some(), "{reply}");
            if reply["result"].get("events").is_some() {
                assert_sound(&reply["result"]);
            }
        }
        reply
    };
    str::from_utf8(&output).unwrap().lines().map(read).collect()
}

#[test]
fn a_call_with_damaged_params_is_made_or_changes_nothing() {
    let session = session();
    fuzz(40, prop::collection::vec((any::<Index>(), harms(2)), 1..40), |damage| {
        let (mut host, _files) = lobby();
        let mut accepted = false;
        for (index, request) in session.iter().enumerate() {
            let Some((_, harms)) = damage.iter().find(|(at, _)| at.index(session.len()) == index) else {
                send(&mut host, request.to_string().as_bytes());
                continue;
            };
            let (mut request, before) = (request.clone(), host.dump());
            request["params"] = harmed(&request["params"], harms);
            let [reply] = &send(&mut host, request.to_string().as_bytes())[..] else {
                panic!("no one reply")
            };
            accepted = reply.get("result").is_some();
            assert!(accepted || host.dump() == before, "{request} changed something");
        }
        accepted
    });
}

#[test]
fn a_server_answers_on_after_damaged_lines() {
    let session = session();
    fuzz(40, (any::<Index>(), harms(3), splices()), |(from, harms, splices)| {
        let (mut host, _files) = lobby();
        let some: Value =
            session[..1].iter().chain(&session[from.index(session.len())..]).take(8).cloned().collect();
        let batch = harmed(&some, &harms);
        let lines: String = batch.as_array().unwrap().iter().map(|request| format!("{request}\n")).collect();
        let answers = send(&mut host, &spliced(&format!("{lines}{batch}"), &splices));
        let replies = send(&mut host, request("step", json!({ "dt": 0.1 })).to_string().as_bytes());
        assert!(replies[0]["result"]["views"].is_array());
        answers.iter().all(|answer| answer["error"]["code"] != -32700)
    });
}
