//! JSON-RPC 2.0 over a [`Host`], with one message a line. `docs/protocol.md` lists the methods.

mod methods;
mod refusal;

#[doc(hidden)]
pub use methods::{Method, methods};
pub(crate) use methods::{check_count, read};
pub(crate) use refusal::Refusal;

use crate::Host;
use crate::survey::Survey;
use camkit_core::{Error, ErrorKind, check_memory, excerpt, one_line};
use refusal::{INVALID_PARAMS, INVALID_REQUEST, PARSE_ERROR};
use serde_json::{Value, json};
use std::io::{self, BufRead, BufWriter, Read, Write};

const MAX_REQUEST_BYTES: u64 = 4 << 20;
/// How many copies of its params a call may hold at once.
const COPIES: usize = 3;

pub(crate) type Outcome = Result<Value, Refusal>;

/// Answers a method, given its params as an object.
trait Handler: FnMut(&str, &Value) -> Outcome {}

impl<F: FnMut(&str, &Value) -> Outcome> Handler for F {}

/// Answers requests until the input ends. A bad request gets an error reply, and the next is served.
pub fn serve(host: &mut Host, input: impl BufRead, output: impl Write) -> io::Result<()> {
    converse(input, output, |method, params| {
        #[cfg(feature = "watch")]
        host.apply_finished_reloads();
        let outcome = read(method, params).and_then(|command| Ok(methods::run(host, command)?));
        host.log_events();
        outcome
    })
}

/// Answers a client of the control socket. The game keeps its own time, so `frame` stands in for `step`.
#[cfg(feature = "control")]
pub(crate) fn answer_client(host: &mut Host, request: crate::control::Request) {
    use camkit_core::Command;
    let crate::control::Request { method, params, scan, from, reply } = request;
    let answer = |command| match (command, scan) {
        (Command::Frame {}, _) => {
            let (mut frame, queue) =
                (json!(host.frame()), std::mem::take(&mut *crate::reload::lock(&from.queue)));
            (frame["events"], frame["events_dropped"]) = (json!(queue.events), json!(queue.dropped));
            Ok(frame)
        }
        (Command::Reload {}, Some(scan)) => {
            host.apply_scan(&scan);
            Ok(methods::describe_problems(host))
        }
        (Command::BeginLoadStage { config: Some(_) } | Command::LoadStageComplete { config: Some(_) }, _)
            if host.has_packed_files() =>
        {
            Err(ErrorKind::File
                .because("this game's configs are packed files, which only the game itself can load")
                .at("config")
                .into())
        }
        (command, _) => Ok(methods::run(host, command)?),
    };
    let outcome = match method.as_str() {
        "step" => Err(ErrorKind::WrongState
            .because("a running game keeps its own time; `frame` returns its latest frame")
            .into()),
        _ => read(&method, &params).and_then(answer),
    };
    // A client that has left has no use for it.
    reply.send(outcome).ok();
}

/// Reads requests and writes replies until the input ends.
pub(crate) fn converse(
    mut input: impl BufRead,
    output: impl Write,
    mut handler: impl FnMut(&str, &Value) -> Outcome,
) -> io::Result<()> {
    let (mut line, mut output) = (Vec::new(), BufWriter::new(output));
    loop {
        line.clear();
        if input.by_ref().take(MAX_REQUEST_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        if line.len() as u64 > MAX_REQUEST_BYTES && !line.ends_with(b"\n") {
            let cause = format!("a request is limited to {} MiB", MAX_REQUEST_BYTES >> 20);
            writeln!(
                output,
                "{}",
                reply(&Value::Null, Err(Refusal(INVALID_REQUEST, ErrorKind::Limit.because(cause))))
            )?;
            // The refusal goes first, since the line may never end.
            output.flush()?;
            input.skip_until(b'\n')?;
        } else if !line.trim_ascii().is_empty() {
            respond(&mut handler, &line, &mut output)?;
            output.flush()?;
        }
    }
}

/// Refuses a line of JSON whose calls there is no memory to make.
pub(crate) fn check_room(line: &[u8]) -> Result<(), Error> {
    check_memory(Survey::of_json(line).tree_bytes * COPIES, "this request")
}

/// Writes the reply to one line. A notification gets none.
fn respond(handler: &mut impl Handler, line: &[u8], output: &mut impl Write) -> io::Result<()> {
    if let Err(error) = check_room(line) {
        return writeln!(output, "{}", reply(&Value::Null, Err(Refusal(INVALID_REQUEST, error))));
    }
    match serde_json::from_slice(line) {
        Err(error) => {
            let refusal = Refusal(PARSE_ERROR, Error::new(format!("the request is not JSON: {error}")));
            writeln!(output, "{}", reply(&Value::Null, Err(refusal)))
        }
        // Each reply goes as it is made, since together they can be far larger than the line.
        Ok(Value::Array(batch)) if !batch.is_empty() => {
            let mut replies = batch.iter().filter_map(|request| answer(handler, request));
            let Some(first) = replies.next() else { return Ok(()) };
            write!(output, "[{}", one_line(first))?;
            replies.try_for_each(|reply| write!(output, ",{}", one_line(reply)))?;
            writeln!(output, "]")
        }
        Ok(request) => {
            answer(handler, &request).map_or(Ok(()), |reply| writeln!(output, "{}", one_line(reply)))
        }
    }
}

fn answer(handler: &mut impl Handler, request: &Value) -> Option<Value> {
    let id = request.get("id");
    let invalid = |cause: &str| {
        let id = id.filter(|id| id.is_string() || id.is_number());
        Some(reply(id.unwrap_or(&Value::Null), Err(Refusal(INVALID_REQUEST, Error::new(cause)))))
    };
    let Some(method) = request["method"].as_str().filter(|_| request["jsonrpc"] == "2.0") else {
        return invalid(r#"a request is an object with "jsonrpc": "2.0" and a "method""#);
    };
    if id.is_some_and(|id| id.is_boolean() || id.is_array() || id.is_object()) {
        return invalid("an id is a number or a string");
    }

    let outcome = match &request["params"] {
        Value::Null => handler(method, &json!({})),
        params @ Value::Object(_) => handler(method, params),
        _ => Err(Refusal(INVALID_PARAMS, Error::new("params are named, so they go in an object"))),
    };
    if let Err(Refusal(_, cause)) = &outcome {
        tracing::warn!("The call `{}` is refused: {cause}", excerpt(method));
    }
    id.map(|id| reply(id, outcome))
}

pub(crate) fn reply(id: &Value, outcome: Outcome) -> Value {
    match outcome {
        // The result is moved in, since it can be large.
        Ok(result) => Value::from_iter([("jsonrpc", "2.0".into()), ("id", id.clone()), ("result", result)]),
        Err(Refusal(code, error)) => {
            let error =
                json!({ "code": code, "message": error.to_string(), "data": { "kind": error.kind() } });
            json!({ "jsonrpc": "2.0", "id": id, "error": error })
        }
    }
}
