//! `camkit mcp` with a client that makes mistakes, changes its mind or leaves.

#![cfg(unix)]

use camkit_tests::*;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::time::{Duration, Instant};

fn send(server: &mut Game, mut message: Value) {
    message["jsonrpc"] = json!("2.0");
    server.send(format!("{message}\n").as_bytes());
}

fn use_tool(server: &mut Game, id: u32, name: &str) {
    send(server, json!({ "id": id, "method": "tools/call", "params": { "name": name } }));
}

/// A game that answers only when it is told to.
struct SlowGame(BufReader<UnixStream>);

impl SlowGame {
    /// The game, and a server whose call 2 is waiting on it.
    fn with_a_call() -> (Self, Game) {
        let project = Project::new("");
        let listener = UnixListener::bind(project.path("game.sock")).unwrap();
        let mut server = project.mcp(&["--socket", "game.sock"]);
        use_tool(&mut server, 2, "dump");
        (Self(BufReader::new(listener.accept().unwrap().0)), server)
    }

    /// Answers the next call, and returns its method.
    fn answer(&mut self) -> Value {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        writeln!(self.0.get_mut(), "{}", json!({ "jsonrpc": "2.0", "id": 1, "result": {} })).unwrap();
        serde_json::from_str::<Value>(&line).unwrap()["method"].take()
    }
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
    use_tool(&mut server, 3, "reload");
    use_tool(&mut server, 4, "frame");
    use_tool(&mut server, 5, "explain");
    send(&mut server, json!({ "method": "notifications/cancelled", "params": { "requestId": 3 } }));
    server.call("ping", json!({}));

    for (method, id) in [("dump", 2), ("frame", 4), ("explain", 5)] {
        assert_eq!((game.answer(), server.reply()["id"].take()), (json!(method), json!(id)));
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
