//! `camkit mcp` with a client that makes mistakes, changes its mind or leaves.

use camkit_tests::*;
use std::time::{Duration, Instant};

fn send(server: &mut Game, mut message: Value) {
    message["jsonrpc"] = json!("2.0");
    server.send(format!("{message}\n").as_bytes());
}

fn use_tool(server: &mut Game, id: u32, name: &str) {
    send(server, json!({ "id": id, "method": "tools/call", "params": { "name": name } }));
}

/// A game that answers only when it is told to.
struct SlowGame(camkit::Host);

impl SlowGame {
    /// The game, and a server whose call 2 is waiting on it.
    fn with_a_call() -> (Self, Game) {
        let project = Project::new("level.cameras = { a = {}, b = {}, c = {}, d = {} }");
        let mut host = camkit::Host::open(project.path("camkit.toml")).unwrap();
        host.listen(Some(&project.path("game.sock"))).unwrap();
        let mut server = project.mcp(&["--socket", "game.sock"]);
        raise(&mut server, 2, "a");
        (Self(host), server)
    }

    fn raised(&self) -> String {
        let is_raised =
            |name: &char| self.0.describe_entity(&format!("level/{name}")).unwrap()["priority"] == 1;
        "abcd".chars().filter(is_raised).collect()
    }

    /// Answers the next call, and returns the cameras that calls have raised.
    fn answer(&mut self) -> String {
        let before = self.raised();
        wait_until("a call comes", || self.0.step(0.0).is_ok() && self.raised() != before);
        self.raised()
    }
}

fn raise(server: &mut Game, id: u32, camera: &str) {
    let arguments = json!({ "camera": format!("level/{camera}"), "priority": 1 });
    send(
        server,
        json!({ "id": id, "method": "tools/call", "params": { "name": "set_priority", "arguments": arguments } }),
    );
}

#[test]
fn each_line_that_is_no_request_gets_an_error_and_the_server_goes_on() {
    let mut server = Project::new("").mcp(&[]);
    let (too_long, too_deep) = (vec![b'1'; 17 << 20], vec![b'['; 10_000]);
    let lines: [(&[u8], i32, Value); 10] = [
        (b"this is not JSON", -32700, Value::Null),
        (br#"{"jsonrpc": "2.0", "id": 5, "meth"#, -32700, Value::Null),
        (b"\"\xff\"", -32700, Value::Null),
        (&too_deep, -32700, Value::Null),
        (&too_long, -32600, Value::Null),
        (b"[]", -32600, Value::Null),
        (b"7", -32600, Value::Null),
        (br#"{"jsonrpc": "2.0", "id": 5}"#, -32600, json!(5)),
        (br#"{"id": "a", "method": "ping"}"#, -32600, json!("a")),
        (br#"{"jsonrpc": "2.0", "id": {}, "method": "ping"}"#, -32600, Value::Null),
    ];
    for (line, code, id) in lines {
        server.send(&[line, b"\n"].concat());
        let reply = server.reply();
        assert_eq!((&reply["error"]["code"], reply.get("id")), (&json!(code), Some(&id)), "{reply}");
        assert_eq!(server.call("ping", json!({})), json!({}));
    }
    server.send(b"\r\n{\"method\": \"notifications/unheard_of\"}\n");
    assert_eq!(server.call("ping", json!({})), json!({}));
}

#[test]
fn a_call_that_is_cancelled_while_it_waits_its_turn_never_reaches_the_game() {
    let (mut game, mut server) = SlowGame::with_a_call();
    raise(&mut server, 3, "b");
    raise(&mut server, 4, "c");
    raise(&mut server, 5, "d");
    send(&mut server, json!({ "method": "notifications/cancelled", "params": { "requestId": 3 } }));
    server.call("ping", json!({}));

    for (raised, id) in [("a", 2), ("ac", 4), ("acd", 5)] {
        assert_eq!((game.answer(), server.reply()["id"].take()), (raised.to_owned(), json!(id)));
    }
}

#[test]
fn it_ends_with_its_input_though_the_game_has_stopped() {
    let (_game, mut server) = SlowGame::with_a_call();
    use_tool(&mut server, 3, "frame");
    let began = Instant::now();
    assert!(server.finish());
    // The call itself would give up only after 30 s.
    assert!(began.elapsed() < Duration::from_secs(20));
}

#[test]
fn a_call_that_came_just_before_the_end_is_answered() {
    let project = Project::new("");
    let _game = project.play(&["--no-watch"]);
    let mut server = project.mcp(&[]);
    use_tool(&mut server, 2, "dump");
    assert!(server.finish());
    assert_eq!(server.reply()["result"]["isError"], false);
}

#[test]
fn it_ends_quietly_when_no_client_comes() {
    assert_eq!(printed(Project::new("").run(&["mcp"])), "");
}
