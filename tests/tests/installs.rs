//! Each way of installing camkit, and then using it away from the checkout.
//!
//! They build with the dev profile in the checkout's target folder, to reuse what is compiled there. So run them one
//! at a time, and beside no other test.

// These run the docs' commands, in bash.
#![cfg(target_os = "linux")]

use camkit_tests::*;
use std::env;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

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
struct User(Project);

impl User {
    fn new() -> Self {
        let home = Project::new("");
        home.write("bin/cargo", CARGO);
        fs::set_permissions(home.path("bin/cargo"), PermissionsExt::from_mode(0o755)).unwrap();
        Self(home)
    }

    /// Runs commands that must all succeed, starting in the checkout, and returns what they print.
    #[track_caller]
    fn run(&self, script: &str) -> String {
        let (home, bin) = (self.0.path(""), self.0.path("bin"));
        let mut shell = Command::new("bash");
        shell.args(["-euo", "pipefail", "-c", script]).current_dir(repository());
        shell.envs(["HOME", "CARGO_INSTALL_ROOT", "XDG_RUNTIME_DIR"].map(|name| (name, &home)));
        shell.env("PATH", format!("{}:{}", bin.display(), env::var("PATH").unwrap()));
        shell.env("CARGO", bin.join("cargo")).env("REAL_CARGO", env!("CARGO"));
        shell.env("REAL_HOME", env::home_dir().unwrap());
        shell.env("REAL_TARGET", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
        shell.env_remove("CAMKIT_SOCKET").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        printed(shell.output().unwrap())
    }

    /// Plays, starts a project, and writes and loads kits, in an empty folder.
    #[track_caller]
    fn assert_has_a_working_camkit(&self) {
        let output = self.run(
            r#"[[ $(command -v camkit) -ef ~/bin/camkit ]]
            mkdir ~/empty && cd ~/empty
            camkit play --headless --seconds 0
            camkit new game
            camkit kit new kite
            camkit kit new drone --lang c
            cp "$(camkit kit build drone)" game/kits
            cp drone/camkit.toml game/drone.toml
            camkit check game/camkit.toml
            camkit play game/drone.toml --headless --seconds 0"#,
        );
        assert!(
            output.trim_start().starts_with("0.0 s  ch0/") && output.contains("ch0/eye (drone)"),
            "{output}"
        );

        // The guide's test builds the Rust kit that the checkout's binary writes.
        printed(self.0.run(&["kit", "new", "kite"]));
        self.run("diff --recursive ~/kite ~/empty/kite >&2");
    }
}

#[track_caller]
fn assert_the_sled_slides(output: &str) {
    let rides = output.lines().filter(|line| line.contains("ch0/ride (ride)"));
    let along = |line: &str| line.strip_suffix(" m along hill")?.rsplit(' ').next()?.parse::<f64>().ok();
    let places: Vec<_> = rides.filter_map(along).collect();
    assert!(places.len() > 1 && places.last() > places.first(), "{output}");
}

#[test]
#[ignore = "builds camkit again"]
fn the_readmes_commands_get_an_installed_user_riding_the_sled() {
    assert_the_sled_slides(&User::new().run(&code_after("README.md", "## Install", "sh")));
}

#[test]
#[ignore = "builds camkit again"]
fn the_last_commit_installs_from_git() {
    let user = User::new();
    // Cargo would take the checkout's build for the clone's. A new setting for the crate that all ours depend on makes
    // it compile them from the clone.
    user.run(
        r#"url=file://$PWD
        cd
        cargo install --locked --git "$url" camkit-cli --config "profile.dev.package.camkit-api-derive.codegen-units=$$""#,
    );
    user.assert_has_a_working_camkit();
}

#[test]
#[ignore = "builds camkit again"]
fn the_packages_install_with_no_checkout() {
    let user = User::new();
    let version = env!("CARGO_PKG_VERSION");
    // A package has no profiles, so a config file gives the workspace's. With `--config` they would overrule
    // the environment's too, and everything would be built again.
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    user.0.write("profiles.toml", &manifest[manifest.find("[profile.").unwrap()..]);
    // Patches stand in for a registry that has the packages. Building from them is what verifies them.
    let output = user.run(&format!(
        r#"cargo package --workspace --locked --no-verify --allow-dirty
        sled=$PWD/configs/sled.toml
        mkdir -p ~/packages/.cargo && cd ~/packages
        for name in camkit{{,-api,-api-derive,-core,-viewer,-cli,-ride}}; do
            tar -xzf "$REAL_TARGET/package/$name-{version}.crate" --touch
            echo "patch.crates-io.$name.path = '$name-{version}'" >>.cargo/config.toml
        done
        cat ~/profiles.toml >>.cargo/config.toml
        cargo install --locked --path camkit-cli-{version}
        camkit play "$sled" --build camkit-ride-{version} --headless --seconds 2
        rm -r ~/packages"#
    ));
    // A kit's file name has no hash, so that build has replaced the checkout's own.
    user.run("cargo clean --package camkit-ride");
    assert_the_sled_slides(&output);
    user.assert_has_a_working_camkit();
}

#[test]
#[ignore = "packs the whole product"]
fn the_release_archive_rides_the_sled_and_builds_a_c_game_wherever_it_is_unpacked() {
    let user = User::new();
    user.run(r#"archive=$(CARGO_TARGET_DIR=$REAL_TARGET scripts/archive --debug); mv "$archive" ~"#);
    let commands = code_after("docs/install.md", "## From the archive", "sh");
    assert_the_sled_slides(&user.run(&format!("cd\n{commands}")));

    let kits = user.run("cd ~/camkit-*/; bin/camkit kit list --json");
    let kits: Vec<Value> = serde_json::from_str(&kits).unwrap();
    assert_eq!(kits.len(), fs::read_dir(repository().join("kits")).unwrap().count());
    assert!(kits.iter().all(|kit| kit["refused"].is_null()), "{kits:?}");

    user.0.write("game.c", format!("#include <camkit.h>\n{}", code_after("docs/c.md", "# ", "c")));
    let output = user.run(
        r#"cd ~/camkit-*/
        for config in configs/*.toml examples/raylib/race.toml; do bin/camkit check "$config" --kits kits; done
        cc -I include ~/game.c -lm lib/libcamkit_host.a -lm -lpthread -ldl -o static
        cc -I include ~/game.c -L lib -lcamkit_host -Wl,-rpath,'$ORIGIN/lib' -o shared
        cp configs/sled.toml camkit.toml
        ./static
        ./shared"#,
    );
    assert_eq!(output.matches("ch0/ride is at").count(), 2 * 60, "{output}");
}
