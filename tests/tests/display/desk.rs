//! A screen with the window on it, and a hand for its keys and mouse.

use crate::picture::Picture;
use camkit_tests::*;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// A display of the test's own, with the game's window on it.
pub struct Desk {
    pub game: Playing,
    pub project: Project,
    server: Option<Child>,
    display: String,
}

impl Desk {
    pub fn new(config: &str) -> Self {
        Self::open(Project::new(config), &["play", "camkit.toml"])
    }

    pub fn open(project: Project, args: &[&str]) -> Self {
        // Wine has one display for all its programs.
        let mut server = cfg!(unix).then(|| {
            let mut server = Command::new("Xvfb");
            server.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]);
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed")
        });
        let number = |server: &mut Child| BufReader::new(server.stdout.as_mut().unwrap()).lines().next();
        let display =
            format!(":{}", server.as_mut().and_then(number).map(Result::unwrap).unwrap_or_default());
        let game = Playing::start(&project, project.command(args).env("DISPLAY", &display));
        let desk = Self { game, project, server, display };
        // With no window manager, nothing else gives it the keyboard.
        desk.xdotool(
            "search --sync --onlyvisible --name camkit windowmove 0 0 windowfocus --sync mousemove 300 400",
        );
        desk.await_frames();
        desk
    }

    pub fn xdotool(&self, script: &str) {
        printed(
            Command::new("xdotool").args(script.split(' ')).env("DISPLAY", &self.display).output().unwrap(),
        );
    }

    /// Lets the window see each before the next.
    pub fn slowly(&self, scripts: &[&str]) {
        for script in scripts {
            self.xdotool(script);
            self.await_frames();
        }
    }

    pub fn describe(&self, entity: &str) -> Value {
        self.game.call("describe_entity", json!({ "entity": entity }))
    }

    pub fn config(&self) -> String {
        std::fs::read_to_string(self.project.path("camkit.toml")).unwrap()
    }

    pub fn frame(&self) -> Value {
        self.game.call("frame", json!({}))
    }

    /// Each call is answered by a frame of its own.
    pub fn await_frames(&self) {
        (0..4).for_each(|_| drop(self.frame()));
    }

    pub fn target(&self, name: &str) -> DVec3 {
        vector(&self.describe(&format!("world/{name}"))["position"])
    }

    pub fn grab(&self) -> Picture {
        let output = Command::new("import")
            .args(["-window", "root", "png24:-"])
            .env("DISPLAY", &self.display)
            .output();
        Picture::decode(&output.unwrap().stdout)
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.game.kill();
        // Asked to stop, it removes its own socket.
        for server in self.server.iter_mut() {
            Command::new("kill").arg(server.id().to_string()).status().ok();
            server.wait().ok();
        }
    }
}
