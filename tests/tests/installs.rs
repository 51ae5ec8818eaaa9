//! Each way of installing camkit, and then using it away from the checkout.

// These run the docs' commands, in bash.
#![cfg(target_os = "linux")]

use camkit_tests::*;
use std::fs;

/// Plays, starts a project, and writes and loads kits, in an empty folder.
#[track_caller]
fn assert_has_a_working_camkit(user: &User) {
    let output = user.run(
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
    assert!(output.trim_start().starts_with("0.0 s  ch0/") && output.contains("ch0/eye (drone)"), "{output}");

    // The guide's test builds the Rust kit that the checkout's binary writes.
    printed(user.0.run(&["kit", "new", "kite"]));
    user.run("diff --recursive ~/kite ~/empty/kite >&2");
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
    assert_has_a_working_camkit(&user);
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
    assert_has_a_working_camkit(&user);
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

    user.run("diff --recursive csharp ~/camkit-*/csharp >&2");
    assert_builds_games_with_cmake_and_pkg_config(&user);
}

/// Given a user who has unpacked the archive, and has the docs' program in `game.c`.
fn assert_builds_games_with_cmake_and_pkg_config(user: &User) {
    let keeps_libm = "#include <errno.h>\n#include <math.h>\n#include <stdlib.h>
        static volatile double negative = -1;
        __attribute__((constructor)) static void check_libm(void) { if (!isnan(sqrt(negative)) || errno != EDOM) abort(); }\n";
    let game = fs::read_to_string(user.0.path("game.c")).unwrap();
    let lists = code_after("docs/c.md", "## CMake and pkg-config", "cmake");
    let commands = code_after("docs/c.md", "## CMake and pkg-config", "sh");
    // A shell splits what pkg-config prints at every space, and the user's home has one.
    let elsewhere = tempfile::tempdir().unwrap();
    let camkit = format!("camkit={}/camkit", elsewhere.path().display());
    user.run(&format!("{camkit}; mv ~/camkit-*/ $camkit"));

    for (target, package) in [("camkit::shared", "camkit"), ("camkit::static", "camkit-static")] {
        let is_static = package == "camkit-static";
        user.0
            .write(format!("{package}/game.c"), format!("{}{game}", if is_static { keeps_libm } else { "" }));
        user.0.write(format!("{package}/CMakeLists.txt"), lists.replace("camkit::shared", target));
        let commands = commands.replace("--libs camkit", &format!("--libs {package}"));
        let output = user.run(&format!(
            "{camkit}; cd ~/{package}; cp $camkit/camkit.toml .; cp -R $camkit/kits .
            {commands}
            build/game; LD_LIBRARY_PATH=$camkit/lib ./game; readelf --dynamic build/game game"
        ));
        assert_eq!(output.matches("ch0/ride is at").count(), 2 * 60, "{output}");
        assert_eq!(output.matches("[libcamkit_host.so]").count(), if is_static { 0 } else { 2 }, "{output}");
    }

    user.0.write(
        "later/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.16)\nproject(later NONE)\nfind_package(camkit 99)",
    );
    let output =
        user.run(&format!("{camkit}; cmake -S ~/later -B ~/later/build -DCMAKE_PREFIX_PATH=$camkit 2>&1"));
    assert!(output.contains(concat!("version: ", env!("CARGO_PKG_VERSION"))), "{output}");
}
