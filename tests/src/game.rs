//! A running `camkit serve`.

use crate::{Project, camkit, wait_until};
use serde_json::{Value, json};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

/// The server, and the project that it serves.
pub struct Game {
    /// Its files.
    pub project: Project,
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Game {
    /// Serves this config, and looks at files only on `reload`.
    pub fn new(config: &str) -> Self {
        Project::new(config).serve(&["--no-watch"])
    }

    /// Serves any config, from the project's folder. It has read its files by the time that this returns.
    pub fn start(project: Project, config: impl AsRef<OsStr>, flags: &[&str]) -> Self {
        let mut command = camkit();
        command.arg("serve").arg(config).args(flags).current_dir(project.path(""));
        command.env("XDG_DATA_HOME", project.path("data"));
        let mut game = Self::spawn(project, &mut command);
        game.call("frame", json!({}));
        game
    }

    /// Starts a `serve` command that the test has set up.
    pub fn spawn(project: Project, command: &mut Command) -> Self {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(project.path("log.txt")).unwrap());
        let mut child = command.spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        Self { project, child, replies }
    }

    /// Its process id.
    pub fn process(&self) -> u32 {
        self.child.id()
    }

    /// All that it has written to stderr.
    pub fn log(&self) -> String {
        fs::read_to_string(self.project.path("log.txt")).unwrap()
    }

    /// Sends bytes as they are.
    pub fn send(&mut self, bytes: &[u8]) {
        let sent = self.child.stdin.as_mut().unwrap().write_all(bytes);
        sent.unwrap_or_else(|error| panic!("{error}\n{}", self.log()));
    }

    /// Reads one whole reply.
    pub fn reply(&mut self) -> Value {
        let mut line = String::new();
        self.replies.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("no reply, but {line:?}\n{}", self.log()))
    }

    /// Makes a call, and returns its result or its error's message.
    pub fn try_call(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.send(
            format!("{}\n", json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }))
                .as_bytes(),
        );
        let mut reply = self.reply();
        reply["error"]["message"].as_str().map(str::to_owned).map_or_else(|| Ok(reply["result"].take()), Err)
    }

    /// Makes a call that must succeed.
    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        match self.try_call(method, params) {
            Ok(result) => result,
            Err(message) => panic!("{method} was refused: {message}"),
        }
    }

    /// Makes a call that must be refused and change nothing, and returns why.
    #[track_caller]
    pub fn refused(&mut self, method: &str, params: Value) -> String {
        let before = self.call("dump", json!({}));
        let message = self.try_call(method, params).expect_err("the call was accepted");
        assert_eq!(self.call("dump", json!({})), before, "the refused call changed something");
        message
    }

    /// One step's frame.
    #[track_caller]
    pub fn step(&mut self, dt: f64) -> Value {
        self.steps(dt, 1)
    }

    /// The frame after several steps.
    #[track_caller]
    pub fn steps(&mut self, dt: f64, count: u32) -> Value {
        self.call("step", json!({ "dt": dt, "count": count }))
    }

    /// `describe_entity`.
    #[track_caller]
    pub fn describe(&mut self, entity: &str) -> Value {
        self.call("describe_entity", json!({ "entity": entity }))
    }

    /// Calls `reload`, and returns a frame in which no time has passed.
    pub fn reload(&mut self) -> Value {
        self.call("reload", json!({}));
        self.step(0.0)
    }

    /// Edits the config, and [reloads](Self::reload).
    pub fn edit(&mut self, from: &str, to: &str) -> Value {
        self.project.edit(from, to);
        self.reload()
    }

    /// Takes steps of no time until the watcher brings this event. The frame holds every event on the way.
    #[track_caller]
    pub fn wait_for(&mut self, event: &str) -> Value {
        let (mut frame, mut seen) = (Value::Null, Vec::new());
        wait_until(&format!("there is a {event} event"), || {
            frame = self.step(0.0);
            seen.append(frame["events"].as_array_mut().unwrap());
            seen.iter().any(|seen| seen["event"] == event)
        });
        frame["events"] = seen.into();
        frame
    }

    /// Ends its input, and returns whether it then exited cleanly.
    pub fn finish(&mut self) -> bool {
        drop(self.child.stdin.take());
        self.child.wait().unwrap().success()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.log());
        }
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
