//! The package at work.

use crate::runtimes::{Runtime, dotnet, succeed};
use camkit_tests::*;
use std::process::Command;

fn assert_passes_its_tests(runtime: Runtime) {
    let project = Project::new("").with_kit("camkit_cinema");
    let output = printed(
        runtime.tests(&project).arg("test").env("CAMKIT_PROBER", camkit().get_program()).output().unwrap(),
    );
    assert!(output.contains("ASteadyFrameMakesNoGarbage"), "{output}");
    assert_eq!(output.lines().last(), Some(env!("CARGO_PKG_VERSION")));
}

#[test]
#[ignore = "needs dotnet"]
fn the_package_passes_its_tests_under_dotnet() {
    assert_passes_its_tests(Runtime::Dotnet);
}

#[test]
#[ignore = "needs dotnet and Mono"]
fn the_package_passes_its_tests_under_mono() {
    assert_passes_its_tests(Runtime::Mono);
}

#[test]
#[ignore = "needs dotnet and Mono"]
fn each_runtime_lays_the_structs_out_as_the_c_compiler_does_and_finds_every_import() {
    for runtime in Runtime::ALL {
        let project = Project::new("");
        let assertions = printed(runtime.tests(&project).arg("layouts").output().unwrap());
        assert!(assertions.contains("offsetof(CamkitHostView, view_matrix)"), "{assertions}");
        project.write("layouts.c", assertions);
        let mut cc = cc();
        cc.args(["-std=c11", "-fsyntax-only", "-I"]).arg(repository().join("host/c/include"));
        succeed(cc.arg(project.path("layouts.c")));
    }
}

/// Runs one of the cases in `Interruptions.cs` for each kind of callback. It must end, and well.
fn assert_survives(runtime: Runtime, interruption: &str) {
    for callback in ["cast", "read", "log"] {
        let project = Project::new("");
        let tests = runtime.tests(&project);
        let mut limited = Command::new("timeout");
        limited.args(["--signal=KILL", "30"]).arg(tests.get_program()).args(tests.get_args());
        limited.envs(tests.get_envs().filter_map(|(name, value)| Some((name, value?))));
        let output = limited.args([interruption, callback]).current_dir(project.path("")).output().unwrap();
        assert!(output.status.success(), "{runtime:?}, {callback}: {output:?}");
    }
}

#[test]
#[ignore = "needs dotnet and Mono"]
fn a_callback_may_end_the_process() {
    Runtime::ALL.into_iter().for_each(|runtime| assert_survives(runtime, "exit"));
}

#[test]
#[ignore = "needs dotnet and Mono"]
fn a_thread_that_is_aborted_in_a_callback_ends_and_leaves_its_host_sound() {
    assert_survives(Runtime::Mono, "abort");
}

#[test]
#[ignore = "needs dotnet"]
fn dotnet_format_finds_nothing_to_change() {
    // It would restore the project while the build does.
    Runtime::Dotnet.tests(&Project::new(""));
    let project = repository().join("tests/csharp/Tests.csproj");
    succeed(dotnet().args(["format", "--verify-no-changes", "--no-restore"]).arg(project));
}
