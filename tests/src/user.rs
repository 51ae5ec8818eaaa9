//! A user at a shell, who builds and installs from the checkout.
//!
//! Builds take the dev profile and the checkout's target folder, to reuse what is compiled there. So run such tests one
//! at a time, and beside no other.

use crate::{Project, printed, repository};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, fs};

/// Stands in for `cargo`, and turns each release build into a dev one.
const CARGO: &str = r#"#!/usr/bin/env bash
arguments=()
for argument; do
    [[ $argument == --release ]] || arguments+=("$argument")
done
[[ $1 != install ]] || arguments+=(--debug)
HOME=$REAL_HOME CARGO_TARGET_DIR=$REAL_TARGET exec "$REAL_CARGO" "${arguments[@]}"
"#;

/// Someone with an empty home and no display. What they install goes in its `bin`.
pub struct User(pub Project);

impl User {
    /// Moves in.
    #[expect(clippy::new_without_default, reason = "it makes a folder")]
    pub fn new() -> Self {
        let home = Project::new("");
        home.write("bin/cargo", CARGO);
        fs::set_permissions(home.path("bin/cargo"), PermissionsExt::from_mode(0o755)).unwrap();
        Self(home)
    }

    /// Runs commands that must all succeed, starting in the checkout, and returns what they print.
    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        let (home, bin) = (self.0.path(""), self.0.path("bin"));
        let mut shell = Command::new("bash");
        shell.args(["-euo", "pipefail", "-c", script]).current_dir(repository());
        shell.envs(["HOME", "CARGO_INSTALL_ROOT", "XDG_RUNTIME_DIR"].map(|name| (name, &home)));
        shell.env("PATH", format!("{}:{}", bin.display(), env::var("PATH").unwrap()));
        shell.env("CARGO", bin.join("cargo")).env("REAL_CARGO", env!("CARGO"));
        shell.env("REAL_HOME", env::home_dir().unwrap());
        shell.env("REAL_TARGET", env::current_exe().unwrap().ancestors().nth(3).unwrap());
        shell.env_remove("CAMKIT_SOCKET").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        printed(shell.output().unwrap())
    }
}

/// Given what a headless `play` of the sled printed.
#[track_caller]
pub fn assert_the_sled_slides(output: &str) {
    let rides = output.lines().filter(|line| line.contains("ch0/ride (ride)"));
    let along = |line: &str| line.strip_suffix(" m along hill")?.rsplit(' ').next()?.parse::<f64>().ok();
    let places: Vec<_> = rides.filter_map(along).collect();
    assert!(places.len() > 1 && places.last() > places.first(), "{output}");
}
