//! A running `camkit play`, and the commands that talk to it.

use crate::{Project, camkit, wait_until};
use serde_json::Value;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};

/// A game in real time. It and its clients keep their sockets in their project, apart from any other test's.
pub struct Playing {
    child: Child,
    runtime: PathBuf,
    log: PathBuf,
}

impl Project {
    /// `camkit` as it runs in this project, with no display.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = camkit();
        command.args(args).current_dir(self.path(""));
        command.env("XDG_RUNTIME_DIR", self.path("")).env("LOCALAPPDATA", self.path(""));
        command.env("XDG_DATA_HOME", self.path("data"));
        command.env_remove("CAMKIT_SOCKET").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Plays `camkit.toml` with no window and these further arguments.
    pub fn play(&self, args: &[&str]) -> Playing {
        Playing::start(self, self.command(&["play", "camkit.toml", "--headless"]).args(args))
    }
}

impl Playing {
    /// Starts a command made by [`Project::command`], and waits for it to listen.
    pub fn start(project: &Project, command: &mut Command) -> Self {
        let log =
            (0..).map(|index| project.path(format!("log{index}.txt"))).find(|log| !log.exists()).unwrap();
        let child = command.stdout(Stdio::null()).stderr(File::create(&log).unwrap()).spawn().unwrap();
        let mut game = Self { child, runtime: project.path(""), log };
        wait_until("the game listens", || {
            assert!(game.child.try_wait().unwrap().is_none(), "{}", game.log());
            game.log().contains("Listening on") && game.log().ends_with('\n')
        });
        game
    }

    /// Its process id.
    pub fn process(&self) -> u32 {
        self.child.id()
    }

    /// All that it has written to stderr.
    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// The socket that it said it listens on.
    pub fn socket(&self) -> PathBuf {
        self.runtime.join(self.log().lines().find_map(|line| line.split_once("Listening on ")).unwrap().1)
    }

    /// Makes a call that must succeed.
    #[track_caller]
    pub fn call(&self, method: &str, params: Value) -> Value {
        camkit::Client::connect(Some(&self.socket())).unwrap().call(method, &params).unwrap()
    }

    /// Kills it, as a crash would.
    pub fn kill(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.kill();
    }
}

/// What a command that must succeed printed.
#[track_caller]
pub fn printed(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Why a command that must fail did so.
#[track_caller]
pub fn complaint(output: Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stderr).unwrap()
}
