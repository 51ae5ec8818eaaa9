//! The game's end of the control socket.

use super::chosen_socket;
use crate::platform::{self, Listener, Stream};
use crate::protocol::{self, Outcome};
use crate::reload::{Scan, Scanner, lock};
use camkit_core::{ErrorKind, Event};
use serde_json::Value;
use std::collections::VecDeque;
use std::io::{self, BufReader, Write};
use std::net::Shutdown;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

const MAX_CLIENTS: usize = 128;
/// How many events wait for a client before the oldest are dropped.
const MAX_QUEUED_EVENTS: usize = 1024;
/// How many requests one step answers. The rest wait for the next.
const MAX_REQUESTS_PER_STEP: usize = 16;

/// A call that is ready to be answered.
pub struct Request {
    pub method: String,
    pub params: Value,
    /// For `reload`: the files, which the client's thread has already read.
    pub scan: Option<Scan>,
    pub from: Arc<Connection>,
    pub reply: Sender<Outcome>,
}

/// One client. It lasts as long as that client's thread.
pub struct Connection {
    stream: Stream,
    pub queue: Mutex<Queue>,
}

/// The events that one client has yet to fetch.
#[derive(Default)]
pub struct Queue {
    pub events: VecDeque<Event>,
    pub dropped: u64,
}

/// What the frame's thread and the others share.
#[derive(Default)]
struct Shared {
    connections: Mutex<Vec<Weak<Connection>>>,
    closed: AtomicBool,
}

pub struct Server {
    pub path: PathBuf,
    requests: Receiver<Request>,
    shared: Arc<Shared>,
}

impl Server {
    pub fn start(path: Option<&Path>, scanner: Arc<Mutex<Scanner>>) -> Result<Self, String> {
        let path =
            chosen_socket(path).map_or_else(|| platform::default_socket(&new_name()), std::path::absolute);
        let path = path.map_err(|error| format!("cannot make a folder for the control socket: {error}"))?;
        let explain = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse if platform::is_socket(&path) => {
                format!("another game is listening on {}; choose another socket", path.display())
            }
            io::ErrorKind::AddrInUse => format!("{} exists, and is not a socket", path.display()),
            _ => format!("cannot listen on {}: {error}", path.display()),
        };
        let listener = Listener::at(&path).map_err(explain)?;

        let ((sender, requests), shared) = (mpsc::channel(), Arc::<Shared>::default());
        let acceptor = Acceptor { shared: shared.clone(), requests: sender, scanner };
        let thread = thread::Builder::new().name("camkit-control".to_owned());
        platform::without_signals(|| thread.spawn(move || acceptor.run(listener))).map_err(explain)?;
        Ok(Self { path, requests, shared })
    }

    /// Whether starting with this path would ask for the socket that it has.
    pub fn is_at(&self, path: Option<&Path>) -> bool {
        chosen_socket(path).is_some_and(|path| std::path::absolute(path).is_ok_and(|path| path == self.path))
    }

    /// The requests for this step.
    pub fn take_requests(&self) -> Vec<Request> {
        self.requests.try_iter().take(MAX_REQUESTS_PER_STEP).collect()
    }

    /// Queues a frame's events for every client.
    pub fn broadcast(&self, events: &[Event]) {
        if events.is_empty() {
            return;
        }
        for connection in lock(&self.shared.connections).iter().filter_map(Weak::upgrade) {
            let mut queue = lock(&connection.queue);
            queue.events.extend(events.iter().cloned());
            let excess = queue.events.len().saturating_sub(MAX_QUEUED_EVENTS);
            queue.events.drain(..excess);
            queue.dropped += excess as u64;
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.closed.store(true, Ordering::SeqCst);
        for connection in lock(&self.shared.connections).iter().filter_map(Weak::upgrade) {
            // This wakes a thread that is waiting to read or write there.
            connection.stream.shutdown(Shutdown::Both).ok();
        }
        // A last connection wakes the thread that is waiting for one.
        platform::connect(&self.path).ok();
        platform::remove_socket(&self.path);
    }
}

/// The process's id, with a count after it for each socket but the first.
fn new_name() -> String {
    static NAMED: AtomicU32 = AtomicU32::new(0);
    match NAMED.fetch_add(1, Ordering::Relaxed) {
        0 => std::process::id().to_string(),
        earlier => format!("{}-{earlier}", std::process::id()),
    }
}

#[derive(Clone)]
struct Acceptor {
    shared: Arc<Shared>,
    requests: Sender<Request>,
    scanner: Arc<Mutex<Scanner>>,
}

impl Acceptor {
    fn run(self, mut listener: Listener) {
        for stream in std::iter::repeat_with(|| listener.accept())
            .take_while(|_| !self.shared.closed.load(Ordering::SeqCst))
        {
            if stream.and_then(|stream| self.admit(stream)).is_err() {
                // Out of descriptors or threads, most likely, and trying again at once would only spin.
                thread::sleep(Duration::from_millis(50));
            }
        }
    }

    fn admit(&self, mut stream: Stream) -> io::Result<()> {
        let mut connections = lock(&self.shared.connections);
        connections.retain(|connection| connection.strong_count() > 0);
        // The server may have hung up on the others since this one came.
        if self.shared.closed.load(Ordering::SeqCst) {
            return Ok(());
        } else if connections.len() >= MAX_CLIENTS {
            drop(connections);
            let refusal =
                ErrorKind::Limit.because(format!("a game is limited to {MAX_CLIENTS} clients")).into();
            return writeln!(stream, "{}", protocol::reply(&Value::Null, Err(refusal)));
        }
        let connection = Arc::new(Connection { stream, queue: Mutex::default() });
        connections.push(Arc::downgrade(&connection));
        drop(connections);

        let acceptor = self.clone();
        let serve = move || {
            protocol::converse(BufReader::new(&connection.stream), &connection.stream, |method, params| {
                acceptor.forward(method, params, &connection)
            })
        };
        thread::Builder::new().name("camkit-client".to_owned()).spawn(serve).map(drop)
    }

    /// Hands a call to the frame's thread, and waits for the answer.
    fn forward(&self, method: &str, params: &Value, from: &Arc<Connection>) -> Outcome {
        let scan = (method == "reload").then(|| lock(&self.scanner).scan(true));
        let (reply, answer) = mpsc::channel();
        let request =
            Request { method: method.to_owned(), params: params.clone(), scan, from: from.clone(), reply };
        let answered = self.requests.send(request).ok().and_then(|()| answer.recv().ok());
        answered.unwrap_or_else(|| Err(ErrorKind::WrongState.because("the game has ended").into()))
    }
}
