//! A release's games, in C and in Rust. Each checks its own numbers.

use crate::{copy, read, releases};
use camkit_tests::*;
use std::path::Path;
use std::process::Command;

/// Builds and runs a release's Rust game against today's crates, and returns the types that it exports.
pub fn play_in_rust(release: &Path) -> String {
    let project = Project::new("");
    copy(&release.join("game.toml"), &project.path("game.toml"));
    let mut rustc = rustc(&["camkit@1.", "serde@1."]);
    rustc.envs(["VERSION", "LICENSE", "DESCRIPTION"].map(|key| (format!("CARGO_PKG_{key}"), "")));
    printed(rustc.arg(release.join("game.rs")).arg("-o").arg(project.program("game")).output().unwrap());
    printed(Command::new(project.program("game")).current_dir(project.path("")).output().unwrap())
}

#[test]
fn a_rust_game_compiles_and_plays() {
    for release in releases() {
        assert!(play_in_rust(&release).contains("\"perch\""));
    }
}

#[test]
fn the_types_that_a_game_exported_still_check_its_config() {
    for release in releases() {
        let project = Project::new(&read(release.join("game.toml")));
        project.write("types.json", read(release.join("types.json")));
        let check = || project.run(&["check", "camkit.toml", "--types", "types.json"]);
        assert!(printed(check()).contains("perch"));
        project.edit("side = \"right\"", "distance = 10");
        assert!(complaint(check()).contains("out of range"));
    }
}

/// With its own header it is a game that was compiled then, and with today's it is one that is compiled again.
#[test]
fn a_c_game_plays_with_its_own_header_and_with_todays() {
    for release in releases() {
        let todays = ["host/c/include", "kit-api/include"].map(|folder| repository().join(folder));
        for headers in [&[release.join("include")][..], &todays] {
            let project = Project::new("");
            let mut cc = cc();
            cc.args(["-std=c11", "-Wall", "-Werror"]).arg(release.join("game.c"));
            cc.args(headers.iter().flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]));
            printed(
                cc.args(link_to_c_library(&project.path("")))
                    .args(["-lm", "-o"])
                    .arg(project.program("game"))
                    .output()
                    .unwrap(),
            );
            let output =
                Command::new(project.program("game")).current_dir(project.path("")).output().unwrap();
            assert_eq!(printed(output).trim(), env!("CARGO_PKG_VERSION"));
        }
    }
}

#[test]
fn every_constant_and_layout_in_the_headers_is_as_it_was() {
    let is_fixed = |line: &&str| {
        line.starts_with("#define CAMKIT_") && !line.contains('\\')
            || line.trim_start().starts_with("CAMKIT_HOST_")
            || line.starts_with("static_assert")
    };
    for release in releases() {
        for (folder, header) in [("kit-api/include", "camkit.h"), ("host/c/include", "camkit_host.h")] {
            let [then, now] =
                [release.join("include"), repository().join(folder)].map(|at| read(at.join(header)));
            let lost: Vec<_> =
                then.lines().filter(is_fixed).filter(|line| !now.lines().any(|kept| kept == *line)).collect();
            assert!(lost.is_empty(), "{header} has lost {lost:#?}");
        }
    }
}

#[test]
fn a_c_game_calls_every_function_of_its_release() {
    for release in releases() {
        let (header, game) = (read(release.join("include/camkit_host.h")), read(release.join("game.c")));
        let declared = header.lines().filter(|line| !line.starts_with("//"));
        let functions =
            declared.filter_map(|line| Some(line.split_once("camkit_host_")?.1.split_once('(')?.0));
        let is_called =
            |name: &&str| game.contains(&format!("OK({name},")) || game.contains(&format!("_host_{name}("));
        let (called, left_out): (Vec<_>, Vec<_>) = functions.partition(is_called);
        assert!(!called.is_empty() && left_out.is_empty(), "{left_out:?}");
    }
}
