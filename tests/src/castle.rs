//! The game in `tests/castle`, which is in C++ and has a twin in C#.

use crate::{Project, compile_kit_to_link, cxx, link_to_c_library, printed, repository};
use std::fs;
use std::process::Command;

/// Its folder, which has the built game and `cameras.pak`, and no config that is not packed.
pub struct Castle(pub Project);

impl Castle {
    /// The tick after which it saves.
    pub const SAVE_TICK: usize = 100;

    /// Packs its rig and compiles it.
    pub fn build() -> Self {
        let (project, sources) = (Project::new(""), repository().join("tests/castle"));
        let packed = |path| format!("{path}\0{}\0", fs::read_to_string(sources.join(path)).unwrap());
        project.write("cameras.pak", ["cameras/main.toml", "cameras/rigs/knight.toml"].map(packed).concat());

        let mut cxx = cxx();
        // A fused multiply would round its casts differently from its twin's.
        cxx.args(["-std=c++11", "-ffp-contract=off", "-Wall", "-Wextra", "-pedantic", "-Werror", "-I"]);
        cxx.arg(repository().join("host/c/include")).arg(sources.join("game.cpp"));
        cxx.arg(compile_kit_to_link(&project, "tests/castle/kit.c", "telephoto_kit"));
        cxx.args(link_to_c_library(&project.path(""))).args(cfg!(windows).then_some("-Wl,-Bstatic"));
        printed(cxx.arg("-o").arg(project.program("game")).output().unwrap());
        Self(project)
    }

    /// Has it `play` or `resume` in a new process, and returns a line for each frame.
    pub fn run(&self, mode: &str) -> Vec<String> {
        let output = Command::new(self.0.program("game")).arg(mode).current_dir(self.0.path("")).output();
        printed(output.unwrap()).lines().map(str::to_owned).collect()
    }
}
