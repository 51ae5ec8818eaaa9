//! A scratch folder with a config and a kit folder in it.

use crate::{Game, compile_c, library, repository};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Mutex;
use tempfile::TempDir;

/// A game's files. Its path has a space in it.
pub struct Project(TempDir);

impl Project {
    /// A project whose `camkit.toml` holds this text.
    pub fn new(config: &str) -> Self {
        let project = Self(tempfile::Builder::new().prefix("my game ").tempdir().unwrap());
        project.write("camkit.toml", config);
        project
    }

    /// The same, with a built kit in its `kits` folder.
    pub fn with_kit(self, name: &str) -> Self {
        self.install(name, name);
        self
    }

    /// The same, with every kit in the repository's `kits`.
    pub fn with_every_kit(self) -> Self {
        let kits = fs::read_dir(repository().join("kits")).unwrap().map(Result::unwrap);
        kits.fold(self, |project, kit| project.with_shipped_kit(kit.file_name().to_str().unwrap()))
    }

    /// The same, with the kit in that folder of the repository's `kits`, in whichever language.
    pub fn with_shipped_kit(self, name: &str) -> Self {
        static COMPILED: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());
        if repository().join("kits").join(name).join("Cargo.toml").exists() {
            return self.with_kit(&format!("camkit_{name}"));
        }
        let compile = || compile_c(format!("kits/{name}/{name}.c"), &[]);
        self.write(self.kit_path(name), COMPILED.lock().unwrap().entry(name.into()).or_insert_with(compile));
        self
    }

    /// A path in the project.
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    /// A program that has been built in it.
    pub fn program(&self, name: &str) -> PathBuf {
        self.path(format!("{name}{}", std::env::consts::EXE_SUFFIX))
    }

    /// The path of a library in its `kits` folder.
    pub fn kit_path(&self, stem: &str) -> PathBuf {
        self.path(crate::native(&format!("kits/lib{stem}.so")))
    }

    /// Writes a file in place, and makes its folder if need be.
    pub fn write(&self, relative: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Replaces some text, which must be there, in `camkit.toml`.
    pub fn edit(&self, from: &str, to: &str) {
        let config = fs::read_to_string(self.path("camkit.toml")).unwrap();
        assert!(config.contains(from), "the config lacks {from:?}");
        self.write("camkit.toml", config.replace(from, to));
    }

    /// The names in one of its folders, in order.
    pub fn list(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Like [`command`](Self::command), with the project's `tmp` as the system's temporary folder.
    pub fn command_with_tmp(&self, args: &[&str]) -> Command {
        fs::create_dir_all(self.path("tmp")).unwrap();
        let mut command = self.command(args);
        command.envs(["TMPDIR", "TMP"].map(|name| (name, self.path("tmp"))));
        command
    }

    /// Copies a built kit over the library `stem`, in place.
    pub fn install(&self, name: &str, stem: &str) {
        self.write(self.kit_path(stem), fs::read(library(name)).unwrap());
    }

    /// Runs `camkit` in the project, to its end.
    pub fn run(&self, args: &[&str]) -> Output {
        self.command(args).output().unwrap()
    }

    /// Runs an audit that must pass, with arguments that are split at spaces, and returns its JSON.
    #[track_caller]
    pub fn audit(&self, args: &str) -> serde_json::Value {
        let args: Vec<_> = ["audit", "--json"].into_iter().chain(args.split(' ')).collect();
        serde_json::from_str(&crate::printed(self.run(&args))).unwrap()
    }

    /// A `camkit mcp` with these flags, which has shaken hands.
    pub fn mcp(self, flags: &[&str]) -> Game {
        let mut command = self.command(&["mcp"]);
        let mut server = Game::spawn(self, command.args(flags));
        let hello = serde_json::json!({
            "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": { "name": "agent", "version": "1" },
        });
        server.call("initialize", hello);
        server.send(b"{\"jsonrpc\": \"2.0\", \"method\": \"notifications/initialized\"}\n");
        server
    }

    /// Removes a folder with all that is in it. Under Wine only the files go: it keeps a folder for as long as that is
    /// watched, and never tells the watcher to let go.
    pub fn remove_folder(&self, folder: impl AsRef<Path>) {
        if !(cfg!(windows) && std::env::var_os("WINEPREFIX").is_some()) {
            return fs::remove_dir_all(self.path(folder)).unwrap();
        }
        for entry in fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap().path()) {
            if entry.is_dir() { self.remove_folder(entry) } else { fs::remove_file(entry).unwrap() }
        }
    }

    /// Serves `camkit.toml` with these flags.
    pub fn serve(self, flags: &[&str]) -> Game {
        Game::start(self, "camkit.toml", flags)
    }
}
