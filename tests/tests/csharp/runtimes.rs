//! Building and running C#.

use camkit_tests::*;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug)]
pub enum Runtime {
    /// The package's sources are part of the game's project, as in Godot.
    Dotnet,
    /// The package is an assembly of its own, from Roslyn's C# 9 and Mono's libraries, as in Unity.
    Mono,
}

impl Runtime {
    pub const ALL: [Self; 2] = [Self::Dotnet, Self::Mono];

    /// The program in `tests/csharp`, ready for its arguments.
    pub fn tests(self, project: &Project) -> Command {
        static FOR_DOTNET: LazyLock<PathBuf> = LazyLock::new(|| {
            let mut build = dotnet();
            build.args(["build", "--configuration=Release", "--disable-build-servers"]);
            succeed(build.arg(repository().join("tests/csharp")));
            repository().join("target/csharp/bin/Tests/release/Tests.dll")
        });
        static FOR_MONO: LazyLock<PathBuf> =
            LazyLock::new(|| compile_for_mono("Tests.exe", &sources_in("tests/csharp"), &["-nullable"]));
        match self {
            Self::Dotnet => in_project(dotnet(), &FOR_DOTNET, project),
            Self::Mono => mono(&FOR_MONO, project),
        }
    }
}

pub fn dotnet() -> Command {
    let mut dotnet = Command::new("dotnet");
    let switches = [
        "CLI_TELEMETRY_OPTOUT",
        "NOLOGO",
        "CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE",
        "SYSTEM_GLOBALIZATION_INVARIANT",
    ];
    dotnet.envs(switches.map(|switch| (format!("DOTNET_{switch}"), "true")));
    dotnet
        .env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false")
        .env("DOTNET_CLI_HOME", repository().join("target/csharp"));
    dotnet
}

pub fn mono(program: &Path, project: &Project) -> Command {
    in_project(Command::new("mono"), program, project)
}

fn in_project(mut runtime: Command, program: &Path, project: &Project) -> Command {
    let folders = [library("camkit_host").parent().unwrap(), &project.path("")];
    runtime
        .arg(program)
        .current_dir(project.path(""))
        .env("LD_LIBRARY_PATH", std::env::join_paths(folders).unwrap());
    runtime
}

/// Compilers write their errors to stdout.
#[track_caller]
pub fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}

/// Compiles a program or a library that uses the package.
pub fn compile_for_mono(name: &str, sources: &[PathBuf], flags: &[&str]) -> PathBuf {
    static PACKAGE: LazyLock<PathBuf> = LazyLock::new(|| {
        roslyn(
            "Camkit.dll",
            &[sources_in("csharp/Runtime"), sources_in("csharp/Runtime/Interop")].concat(),
            &["-unsafe"],
        )
    });
    roslyn(name, sources, &[flags, &[&format!("-reference:{}", PACKAGE.display())]].concat())
}

fn roslyn(name: &str, sources: &[PathBuf], flags: &[&str]) -> PathBuf {
    let sdks = printed(dotnet().arg("--list-sdks").output().unwrap());
    let (version, folder) =
        sdks.lines().last().and_then(|sdk| sdk.strip_suffix(']')?.split_once(" [")).unwrap();
    let built = repository().join("target/csharp/mono").join(name);
    fs::create_dir_all(built.parent().unwrap()).unwrap();

    let mut csc = dotnet();
    csc.arg(format!("{folder}/{version}/Roslyn/bincore/csc.dll"));
    csc.args([
        "-nologo",
        "-nostdlib",
        "-langversion:9",
        "-optimize",
        "-warnaserror",
        "-lib:/usr/lib/mono/4.5",
    ]);
    csc.args(["-reference:mscorlib.dll,System.dll,System.Core.dll", &format!("-out:{}", built.display())]);
    succeed(csc.args(name.ends_with(".dll").then_some("-target:library")).args(flags).args(sources));
    built
}

fn sources_in(folder: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(repository().join(folder)).unwrap().map(|file| file.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|extension| extension == "cs")).collect()
}
