//! Every other call, through the protocol.

use crate::handles::{Handle, with_game};
use crate::pointers::{Slot, Text};
use crate::status::{ErrorKind, Failure, Result, Status};
use crate::texts::c_string;
use camkit::Host;
use serde_json::{Value, json};
use std::ffi::c_char;

/// Calls any method in docs/protocol.md. `params` is a JSON object, or null for none. `result` may be null; it gets
/// JSON that lasts until this host's next `camkit_host_call`, or "" after a failure.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_call(
    host: Handle,
    method: Text,
    params: Text,
    result: Slot<*const c_char>,
) -> Status {
    result.put(c"".as_ptr());
    with_game(host, |game| {
        let method = method.required("method")?;
        let params = serde_json::from_str(params.optional("params")?.unwrap_or("{}"))
            .map_err(|error| Failure::bad_argument(format!("`params` is not JSON: {error}")))?;
        let answer = ask(&mut game.host, method, params)?;
        if method == "step" {
            game.texts.begin_frame();
        }
        game.result = c_string(&answer.to_string());
        result.put(game.result.as_ptr());
        Ok(())
    })
}

fn ask(host: &mut Host, method: &str, params: Value) -> Result<Value> {
    let request = json!({ "jsonrpc": "2.0", "id": 0, "method": method, "params": params }).to_string();
    let mut reply = Vec::new();
    camkit::protocol::serve(host, request.as_bytes(), &mut reply).expect("memory can be read and written");
    let mut reply: Value = serde_json::from_slice(&reply).expect("a request with an id gets one reply");
    match reply["error"]["message"].as_str() {
        Some(cause) => {
            let kind = serde_json::from_value::<camkit::ErrorKind>(reply["error"]["data"]["kind"].clone());
            Err(Failure(Status::Refused, kind.map_or(ErrorKind::Other, Into::into), cause.to_owned()))
        }
        None => Ok(reply["result"].take()),
    }
}
