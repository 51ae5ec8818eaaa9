//! The real gdb, on kits as `camkit kit new` writes them and `play --build` runs them.

use camkit_tests::*;
use rustix::process::{Pid, Resource, getrlimit, prlimit};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Longer than the default deadline, three times over.
const HOLD: &str = "shell sleep 1.5";

/// A scaffold, and what gdb calls its parts.
struct Scaffold {
    name: &'static str,
    language: &'static str,
    source: &'static str,
    /// Its update, as `break` takes it, and as a backtrace shows it.
    function: [&'static str; 2],
    /// The start of a line in that.
    line: &'static str,
    /// What prints its `height` there, which is 6.
    height: &'static str,
    /// A function to add, `added`, which is never inlined, and a call of that.
    addition: [&'static str; 2],
    crash: &'static str,
    /// Where `--build` leaves the library.
    built: &'static str,
}

const C: Scaffold = Scaffold {
    name: "drone",
    language: "c",
    source: "kit.c",
    function: ["kit.c:update", "update ("],
    line: "CamkitVec3 eye = camkit_follow(",
    height: "print camera->props[0]",
    addition: [
        "__attribute__((noinline)) void added(void) { __asm__(\"nop\"); }",
        "void added(void); added();",
    ],
    crash: "*(volatile int *)0 = 1;",
    built: "build",
};

const RUST: Scaffold = Scaffold {
    name: "kite",
    language: "rust",
    source: "src/lib.rs",
    function: ["camkit_kite::{impl#0}::update", "::update ("],
    line: "let eye = self.eye.follow(",
    height: "print props.height",
    addition: ["#[unsafe(no_mangle)] fn added() {}", "added();"],
    crash: "if step.dt() >= 0.0 { std::process::abort() }",
    built: "target/debug",
};

struct Session {
    game: Playing,
    project: Project,
    scaffold: Scaffold,
    original: String,
}

/// Runs gdb to its end, and returns all that it printed.
fn gdb(project: &Project, arguments: &[&str], commands: &[&str]) -> String {
    let mut gdb = Command::new("timeout");
    gdb.args(["120", "gdb", "-nx", "-batch", "-iex", "set debuginfod enabled off", "-iex", "set width 0"]);
    gdb.args(commands.iter().flat_map(|command| ["-ex", command])).args(arguments);
    let output = gdb.current_dir(project.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{said}");
    said
}

#[track_caller]
fn assert_has_line(said: &str, parts: &[&str]) {
    assert!(
        said.lines().any(|line| parts.iter().all(|part| line.contains(part))),
        "{parts:?} is not in\n{said}"
    );
}

/// Builds in the kit's own folder, for a user who has told Cargo to leave debug symbols out.
fn as_a_user(command: &mut Command) -> &mut Command {
    for variable in ["CARGO_TARGET_DIR", "RUSTFLAGS", "CFLAGS"] {
        command.env_remove(variable);
    }
    command.env("CARGO_PROFILE_DEV_DEBUG", "false")
}

impl Session {
    fn start(scaffold: Scaffold) -> Self {
        let project = Project::new("");
        printed(project.run(&["kit", "new", scaffold.name, "--lang", scaffold.language]));
        if scaffold.language == "rust" {
            // The second leaves `play` nothing to wait for.
            let [tested, _] = ["test", "build"].map(|verb| {
                let mut cargo = Command::new(env!("CARGO"));
                let cargo = as_a_user(cargo.arg(verb).current_dir(project.path(scaffold.name)));
                let output = cargo.output().unwrap();
                assert!(!String::from_utf8_lossy(&output.stderr).contains("warning"), "{output:?}");
                printed(output)
            });
            assert!(tested.contains("test result: ok. 2 passed"), "{tested}");
        }
        let config = format!("{}/camkit.toml", scaffold.name);
        let mut play = project.command_with_tmp(&["play", &config, "--headless", "--build", scaffold.name]);
        let game = Playing::start(&project, as_a_user(&mut play));
        let mut cores = getrlimit(Resource::Core);
        cores.current = cores.maximum;
        prlimit(Pid::from_raw(game.process() as i32), Resource::Core, cores).unwrap();
        let original = fs::read_to_string(project.path(scaffold.name).join(scaffold.source)).unwrap();
        let session = Self { game, project, scaffold, original };
        session.await_play();
        session
    }

    /// Waits for the kit's camera to be drawn in a later step.
    fn await_play(&self) {
        let frame = || self.game.call("frame", json!({}));
        let began = frame()["time"].as_f64();
        wait_until("the kit plays", || {
            let frame = frame();
            frame["time"].as_f64() > began && frame["views"][0]["type"] == self.scaffold.name
        });
    }

    fn source(&self) -> PathBuf {
        Path::new(self.scaffold.name).join(self.scaffold.source)
    }

    /// Such as `kit.c:33`.
    fn place(&self) -> String {
        let line = self.original.lines().position(|line| line.contains(self.scaffold.line)).unwrap();
        format!("{}:{}", self.scaffold.source, line + 1)
    }

    /// The source, with more at the start of that line.
    fn with(&self, code: &str) -> String {
        self.original.replace(self.scaffold.line, &format!("{code} {}", self.scaffold.line))
    }

    /// The kit's process, as the log last named it.
    fn kit_process(&self) -> u32 {
        let (log, words) = (self.game.log(), format!("The kit `{}` runs in process ", self.scaffold.name));
        log.rsplit_once(&words).unwrap().1.lines().next().unwrap().parse().unwrap()
    }

    fn attach(&self, process: u32, commands: &[&str]) -> String {
        gdb(&self.project, &["-p", &process.to_string()], commands)
    }

    /// Stops in the kit by function and then by line, for longer than the deadline each time.
    fn stop_twice_in(&self, process: u32) {
        let Scaffold { function: [function, shown], height, source, .. } = self.scaffold;
        let breaks = [format!("break {function}"), format!("break {}/{}", self.scaffold.name, self.place())];
        let said = self.attach(
            process,
            &[HOLD, &breaks[0], "continue", HOLD, "delete", &breaks[1], "continue", height, HOLD, "detach"],
        );
        assert_has_line(&said, &["Breakpoint 1", shown, &format!("{source}:")]);
        assert_has_line(&said, &["Breakpoint 2", shown, &self.place()]);
        assert_has_line(&said, &[self.scaffold.line]);
        assert_has_line(&said, &["$1 = 6"]);
        self.await_play();
        assert!(!self.game.log().contains("deadline"), "{}", self.game.log());
    }

    fn switch_isolation_off(&self) {
        let config = Path::new(self.scaffold.name).join("camkit.toml");
        let text = fs::read_to_string(self.project.path(&config)).unwrap();
        self.project.write(config, text.replace("isolate = true", "isolate = false"));
        wait_until("the kit has moved into the game", || self.game.log().contains("from true to false"));
        self.await_play();
    }

    /// Takes the one core that has been dumped, and checks that its backtrace has the crash.
    fn read_core(&self, settings: &[&str]) {
        let [core] = &self.cores()[..] else { panic!("there is not one core: {:?}", self.cores()) };
        let mut arguments: Vec<_> = settings.iter().flat_map(|setting| ["-iex", setting]).collect();
        let program = camkit().get_program().to_str().unwrap().to_owned();
        arguments.extend([program.as_str(), core]);
        let said = gdb(&self.project, &arguments, &["backtrace"]);
        assert_has_line(&said, &["#", self.scaffold.function[1], &self.place()]);
    }

    fn cores(&self) -> Vec<String> {
        self.project.list("").into_iter().filter(|name| name.starts_with("core")).collect()
    }

    /// Runs another camkit, which clears what earlier ones have left.
    fn sweep(&self) {
        printed(self.project.command_with_tmp(&["serve", "camkit.toml"]).output().unwrap());
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.game.log());
        }
    }
}

fn dumps_cores_here() -> bool {
    let pattern = fs::read_to_string("/proc/sys/kernel/core_pattern").unwrap();
    let does = pattern.starts_with("core") && getrlimit(Resource::Core).maximum != Some(0);
    if !does {
        eprintln!("This system writes no core in a process's own folder, so reading one goes untested.");
    }
    does
}

fn debug(scaffold: Scaffold) {
    let session = Session::start(scaffold);
    let Session { game, project, scaffold, .. } = &session;
    let first = session.kit_process();
    session.stop_twice_in(first);
    assert!(is_running(first));

    // An isolated kit's core is read after its process has gone, its library has been rebuilt, and a sweep.
    if dumps_cores_here() {
        project.write(session.source(), session.with(scaffold.crash));
        wait_until("the crash is rolled back", || game.log().contains("previous build"));
        assert!(game.log().contains("core dumped"), "{}", game.log());
        assert_eq!((session.kit_process(), game.log().matches("runs in process").count()), (first, 3));
        project.write(session.source(), &session.original);
        wait_until("the mended build runs", || session.kit_process() != first);
        session.await_play();
        session.sweep();
        session.read_core(&[]);
        fs::remove_file(project.path(&session.cores()[0])).unwrap();
    }

    // In the game's own process, one gdb follows the kit through a reload.
    session.switch_isolation_off();
    session.stop_twice_in(game.process());
    let [function, call] = scaffold.addition;
    project.write("edited", format!("{}\n{function}\n", session.with(call)));
    let save = format!("shell cp edited {}", session.source().display());
    let commands = ["set breakpoint pending on", "break added", &save, "continue", "backtrace 2", "detach"];
    let said = session.attach(game.process(), &commands);
    assert_has_line(&said, &["#1 ", scaffold.function[1], &session.place()]);

    // The game's own core has the symbols until the next camkit runs. After that, the library that was built has them.
    if dumps_cores_here() {
        project.write(session.source(), session.with(scaffold.crash));
        wait_until("the game has crashed", || {
            // Its first thread is a zombie before the last has finished the core.
            !is_running(game.process()) && project.list(format!("/proc/{}/task", game.process())).len() == 1
        });
        session.read_core(&[]);
        session.sweep();
        session.read_core(&[&format!("set solib-search-path {}/{}", scaffold.name, scaffold.built)]);
    }
}

#[test]
#[ignore = "needs gdb"]
fn gdb_stops_in_a_new_c_kit_and_reads_its_cores() {
    debug(C);
}

#[test]
#[ignore = "needs gdb, and builds a Rust kit and its dependencies from nothing"]
fn a_new_rust_kit_passes_its_own_tests_and_gdb_stops_in_it_and_reads_its_cores() {
    debug(RUST);
}
