//! Building on Linux for other systems. What is built for Windows is then run under Wine.

#![cfg(target_os = "linux")]

use camkit_tests::*;
use std::fs;

/// It takes C++'s own library into the kit.
const CPP: &str = r#"#include <string>
extern "C" int digits(int number) { try { return std::to_string(number).size(); } catch (...) { return 0; } }"#;

fn with_c_kit() -> Project {
    let project = Project::new("");
    printed(project.run(&["kit", "new", "drone", "--lang", "c"]));
    project
}

#[test]
fn a_missing_compiler_is_named_with_its_package() {
    let project = with_c_kit();
    let refusal = |target| {
        let mut build = project.command(&["kit", "build", "drone", "--target", target]);
        complaint(build.env("PATH", project.path("")).env_remove("CC").env_remove("CXX").output().unwrap())
    };
    for (target, cure) in [
        ("windows", "gcc-mingw-w64-x86-64"),
        ("i686-pc-windows-gnu", "gcc-mingw-w64-i686"),
        ("x86_64-pc-windows-msvc", "clang-cl and lld"),
        ("macos", "a macOS SDK"),
        ("wasm", "wasi-libc"),
        ("armv7-unknown-linux-gnueabihf", "gcc-arm-linux-gnueabihf"),
    ] {
        assert!(refusal(target).contains(cure), "{}", refusal(target));
    }
    project.write("drone/more.cpp", CPP);
    assert!(refusal("windows").contains("g++-mingw-w64-x86-64"));
}

#[test]
fn a_missing_rust_target_is_named_with_its_command() {
    let project = Project::new("");
    project.write("kite/Cargo.toml", "package.name = 'kite'\nlib.crate-type = ['cdylib']\n[workspace]");
    project.write("kite/src/lib.rs", "");
    let refusal = |target| complaint(project.run(&["kit", "build", "kite", "--target", target]));
    let said = refusal("s390x-unknown-linux-gnu");
    assert!(said.contains("`rustup target add s390x-unknown-linux-gnu`"), "{said}");
    assert!(
        said.contains("gcc-s390x-linux-gnu") && said.contains("CARGO_TARGET_S390X_UNKNOWN_LINUX_GNU_LINKER")
    );
    assert!(refusal("x86_64-pc-widows-gnu").contains("rustc --print target-list"));
}

#[test]
fn a_target_that_is_no_system_or_triple_is_wrong_usage() {
    for target in ["win", "../../elsewhere", "a-b-../c", ""] {
        let output = with_c_kit().run(&["kit", "build", "drone", "--target", target]);
        assert_eq!(output.status.code(), Some(2), "{target}");
        assert!(
            String::from_utf8_lossy(&output.stderr)
                .contains("`linux`, `windows`, `macos`, `wasm`, or a triple")
        );
    }
}

#[test]
fn a_compiler_that_builds_for_this_system_instead_leaves_no_library() {
    let project = with_c_kit();
    let mut build = project.command(&["kit", "build", "drone", "--target", "aarch64-apple-darwin"]);
    let said = complaint(build.env("CC", "cc -fPIC").output().unwrap());
    assert!(
        said.contains("not for aarch64-apple-darwin") && said.contains("CC_aarch64_apple_darwin"),
        "{said}"
    );
    assert_eq!(project.list("drone/build/aarch64-apple-darwin"), [".objects"]);
}

/// Apple's SDK cannot be had here, so it goes without the C library, as a kit that calls nothing can.
#[test]
#[ignore = "needs clang and lld"]
fn clang_builds_for_macos_and_a_linux_host_says_nothing_of_that() {
    let project = Project::new("");
    project.write("bare/kit.c", "const int camkit_kit = 1;");
    let mut build = project.command(&["kit", "build", "bare", "--target", "macos"]);
    assert!(complaint(build.output().unwrap()).contains("a macOS SDK in SDKROOT"));
    let library = printed(build.env("LDFLAGS", "-nostdlib").output().unwrap());
    assert!(library.ends_with("/bare/build/aarch64-apple-darwin/libbare.dylib\n"), "{library}");
    let said = String::from_utf8(project.run(&["kit", "check", library.trim()]).stdout).unwrap();
    assert!(said.contains("built for macOS"), "{said}");

    project.write("kits/libbare.dylib", fs::read(library.trim()).unwrap());
    assert_eq!(project.run(&["check", "camkit.toml"]).stderr, b"");
}

#[test]
#[ignore = "packs the whole product, and needs what tests/wine/run and scripts/archive do"]
fn the_windows_zip_plays_takes_kits_that_were_built_on_linux_and_links_into_a_c_game() {
    let user = User::new();
    fs::copy(camkit().get_program(), user.0.path("bin/camkit")).unwrap();
    user.0.write("more.cpp", CPP);
    user.0.write("game.c", code_after("docs/c.md", "# ", "c"));
    let link = code_after("docs/c.md", "## On Windows", "sh").replace("gcc", "x86_64-w64-mingw32-gcc");
    let link = link.replace("# static", "-o static.exe").replace("# shared", "-o shared.exe");
    user.run(&format!(
        r#"archive=$(CARGO_TARGET_DIR=$REAL_TARGET scripts/archive --debug --target windows)
        cd && unzip -q "$archive" && rm "$archive" && mv camkit-*-x86_64-pc-windows-gnu game
        camkit kit new kite && camkit kit new drone --lang c && camkit kit new crane --lang c && cp more.cpp crane
        for kit in kite drone crane; do cp "$(camkit kit build $kit --target windows)" game/kits; done
        for kit in drone crane; do cp "$(camkit kit build $kit)" game/kits; done
        make -C crane CC=x86_64-w64-mingw32-gcc CXX=x86_64-w64-mingw32-g++

        cd game && cp ../game.c lib/camkit_host.dll . && cp configs/sled.toml camkit.toml
        {link}
        echo 'int _fltused;' >runtime.c # Microsoft's runtime has this, and Wine's does not.
        clang --driver-mode=cl -fuse-ld=lld -WX -GS- -I include -imsvc/usr/include/wine/wine/{{msvcrt,windows}} game.c runtime.c -Femsvc.exe \
            -link -NODEFAULTLIB -ENTRY:mainCRTStartup -SUBSYSTEM:CONSOLE lib/camkit_host.dll.lib \
            /usr/lib/x86_64-linux-gnu/wine/x86_64-windows/lib{{ucrtbase,kernel32}}.a"#
    ));
    let under_wine = |script: &str| {
        user.0.write("script", script);
        user.run(r#"run=$PWD/tests/wine/run; cd ~/game; HOME=$REAL_HOME CARGO_TARGET_DIR=$REAL_TARGET "$run" -- sh -e ~/script"#)
    };

    let output = under_wine(
        r"for kit in kits/camkit_kite kits/drone kits/crane ../crane/build/crane; do wine bin/camkit.exe kit check $kit.dll; done
        for game in static shared msvc; do wine $game.exe; done
        wine bin/camkit.exe play 'configs\sled.toml' --kits kits --headless --seconds 2",
    );
    assert_eq!(output.matches("ch0/ride is at").count(), 3 * 60, "{output}");
    assert_the_sled_slides(&output);

    // One folder now has builds for both systems.
    let shipped = fs::read_dir(repository().join("kits")).unwrap().count();
    for (listed, count) in [
        (under_wine("wine bin/camkit.exe kit list --json"), shipped + 3),
        (user.run("cd ~/game; camkit kit list --json"), 2),
    ] {
        let kits: Vec<Value> = serde_json::from_str(&listed).unwrap();
        assert!(kits.len() == count && kits.iter().all(|kit| kit["refused"].is_null()), "{listed}");
    }
}
