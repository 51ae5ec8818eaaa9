//! MCP's messages on stdin and stdout, one a line. rmcp's own transport answers nothing to a line that is not JSON,
//! and so leaves its sender waiting.

use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};
use tokio::sync::mpsc::{self, Receiver, Sender};

const MAX_LINE_BYTES: u64 = 16 << 20;
const REQUEST_FORM: &str = "a request is one object, with `jsonrpc` as \"2.0\", a string or a whole number as `id`, a \
    string as `method`, and an object as any `params`";

pub struct Stdio {
    messages: Receiver<ClientJsonRpcMessage>,
    replies: Replies,
}

impl Stdio {
    /// Starts a thread that reads stdin.
    pub fn new(stdin: File, stdout: File) -> Self {
        let ((sender, messages), replies) = (mpsc::channel(1), Replies(Arc::new(stdout.into())));
        let refusals = replies.clone();
        std::thread::spawn(move || read(io::BufReader::new(stdin), &sender, &refusals));
        Self { messages, replies }
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + 'static {
        let replies = self.replies.clone();
        async { tokio::task::spawn_blocking(move || replies.send(&message)).await? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.messages.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone)]
struct Replies(Arc<Mutex<File>>);

impl Replies {
    fn send(&self, message: &impl Serialize) -> io::Result<()> {
        let line = serde_json::to_string(message)? + "\n";
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes())
    }

    fn refuse(&self, id: Option<&Value>, error: ErrorData) -> io::Result<()> {
        self.send(&json!({ "jsonrpc": "2.0", "id": id, "error": error }))
    }
}

/// Passes on each message until the input ends, and answers each line that is none.
fn read(
    mut input: impl BufRead,
    messages: &Sender<ClientJsonRpcMessage>,
    replies: &Replies,
) -> io::Result<()> {
    loop {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        if line.len() as u64 > MAX_LINE_BYTES && !line.ends_with(b"\n") {
            let cause = format!("a message is limited to {} MiB", MAX_LINE_BYTES >> 20);
            replies.refuse(None, ErrorData::invalid_request(cause, None))?;
            input.skip_until(b'\n')?;
        } else if !text.is_empty()
            && let Some(message) = parse(text, replies)?
        {
            messages.blocking_send(message).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
    }
}

/// The message on a line. If there is none, its sender is told why.
fn parse(text: &[u8], replies: &Replies) -> io::Result<Option<ClientJsonRpcMessage>> {
    let value: Value = match serde_json::from_slice(text) {
        Ok(value) => value,
        Err(error) => {
            let error = ErrorData::parse_error(format!("the message is not JSON: {error}"), None);
            return replies.refuse(None, error).map(|()| None);
        }
    };
    let is_notification = value["method"].is_string() && value.get("id").is_none();
    match ClientJsonRpcMessage::deserialize(&value) {
        // rmcp takes a request with a bad id for a notification.
        Ok(ClientJsonRpcMessage::Notification(_)) if !is_notification => {}
        Ok(message) => return Ok(Some(message)),
        // A notification gets no reply, whatever is wrong with it.
        Err(_) if is_notification => return Ok(None),
        Err(_) => {}
    }
    let id = value.get("id").filter(|id| id.is_string() || id.is_number());
    replies.refuse(id, ErrorData::invalid_request(REQUEST_FORM, None)).map(|()| None)
}
