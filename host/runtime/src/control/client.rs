//! A tool's end of the control socket.

use super::{SOCKET_VARIABLE, chosen_socket};
use crate::platform::{Stream, connect, find_sockets};
use camkit_core::{ErrorKind, one_line};
use serde::Deserialize;
use serde_json::{Value, json};
use std::fmt;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

/// A game answers between two steps, so one that takes this long has stopped stepping.
const TIME_LIMIT: Duration = Duration::from_secs(30);

/// Why a call through a [`Client`] failed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CallError {
    /// The game could not be reached, or has gone. The message says what to do.
    Unreachable(String),
    /// The game did not answer in time. It may yet make the call, and its late reply spoils this connection.
    TimedOut(String),
    /// The game refused the call, for this cause. [`Client::refusal_kind`] gives its kind.
    Refused(String),
}

impl fmt::Display for CallError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Unreachable(message) | Self::TimedOut(message) | Self::Refused(message)) = self;
        f.write_str(message)
    }
}

impl std::error::Error for CallError {}

/// A connection to a running game.
pub struct Client {
    stream: BufReader<Stream>,
    refusal_kind: Option<ErrorKind>,
}

impl Client {
    /// Connects to that socket, or else to the one in `CAMKIT_SOCKET`, or else to this user's one running game.
    pub fn connect(socket: Option<&Path>) -> Result<Self, CallError> {
        let stream = match chosen_socket(socket) {
            Some(path) => connect(&path).map_err(|error| {
                format!(
                    "no game is listening on {} ({error}); start one with `camkit play --socket PATH`",
                    one_line(path.display())
                )
            }),
            None => discover(),
        };
        let stream = stream.map_err(CallError::Unreachable)?;
        // That fails only if the game has already gone, which the first call will find.
        stream.set_read_timeout(Some(TIME_LIMIT)).ok();
        Ok(Self { stream: BufReader::new(stream), refusal_kind: None })
    }

    /// Makes a call of the protocol, with a JSON object of params, and returns its result.
    pub fn call(&mut self, method: &str, params: &Value) -> Result<Value, CallError> {
        self.refusal_kind = None;
        let mut reply = self
            .exchange(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }))
            .map_err(|error| match error.kind() {
                io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut => CallError::TimedOut(format!(
                    "the game did not answer within {} seconds; is it stopped? It may still make the call",
                    TIME_LIMIT.as_secs()
                )),
                _ => CallError::Unreachable(format!("the game has gone ({error})")),
            })?;
        self.refusal_kind = ErrorKind::deserialize(&reply["error"]["data"]["kind"]).ok();
        match reply["error"]["message"].as_str() {
            Some(cause) => Err(CallError::Refused(cause.to_owned())),
            None => Ok(reply.get_mut("result").map(Value::take).unwrap_or_default()),
        }
    }

    /// The kind of the last call's refusal. It is `None` if that call was not [refused](CallError::Refused), or if the
    /// game is of another release and gave no kind that this one knows.
    pub fn refusal_kind(&self) -> Option<ErrorKind> {
        self.refusal_kind
    }

    fn exchange(&mut self, request: &Value) -> io::Result<Value> {
        // A game that turns a client away says why and hangs up, so its reply counts even if sending failed.
        let sent = self.stream.get_mut().write_all(format!("{request}\n").as_bytes());
        let mut line = String::new();
        if self.stream.read_line(&mut line)? == 0 {
            return sent.and(Err(io::ErrorKind::UnexpectedEof.into()));
        }
        Ok(serde_json::from_str(&line)?)
    }
}

fn discover() -> Result<Stream, String> {
    let sockets = find_sockets().into_iter();
    let mut games: Vec<_> = sockets.filter_map(|path| Some((connect(&path).ok()?, path))).collect();
    if games.len() > 1 {
        let mut paths: Vec<_> =
            games.iter().map(|(_, path)| format!("\n  {}", one_line(path.display()))).collect();
        paths.sort();
        return Err(format!(
            "several games are running; choose one with `--socket PATH` or {SOCKET_VARIABLE}. Each is named for its process:{}",
            paths.concat()
        ));
    }
    games
        .pop()
        .map(|(stream, _)| stream)
        .ok_or_else(|| "no game is running; start one with `camkit play`".to_owned())
}
