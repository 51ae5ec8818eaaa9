//! Kits as DLLs.

use crate::{NOTHING, TRAILED, faulty, hold, trailed};
use camkit_tests::*;
use std::fs;
use std::path::{Path, PathBuf};

/// The one file that a process has loaded a kit from.
fn loaded_copy(process: u32) -> PathBuf {
    let copies =
        Vec::from_iter(loaded_files(process).into_iter().filter(|file| file.contains("camkit-scratch")));
    copies.last().unwrap().into()
}

/// The PDB that a DLL names, which follows a signature, a GUID and a count.
fn pdb_named_by(library: &Path) -> String {
    let bytes = fs::read(library).unwrap();
    let at = bytes.windows(4).position(|window| window == b"RSDS").unwrap() + 24;
    String::from_utf8(bytes[at..].split(|byte| *byte == 0).next().unwrap().to_vec()).unwrap()
}

#[test]
fn a_failed_assert_is_told_and_opens_no_dialog() {
    let mut game = Project::new("").serve(&["--no-watch"]);
    game.step(0.0);
    let library = faulty(&["-include", "assert.h", "-DON_LOAD=assert(!\"sound\")"]);
    game.project.write("kits/faulty.dll", library);
    let said = game.reload()["events"][0]["message"].to_string();
    assert!(said.contains("crashed or exited") && said.contains("sound"), "{said}");
}

#[test]
fn the_exit_code_of_a_child_that_windows_could_not_start_is_named() {
    let mut game = Project::new("").serve(&["--no-watch"]);
    game.step(0.0);
    game.project.write("kits/faulty.dll", faulty(&["-include", "stdlib.h", "-DON_LOAD=_Exit(0xC0000142)"]));
    let said = game.reload()["events"][0]["message"].to_string();
    assert!(said.contains("a failure of Windows to start it"), "{said}");
}

#[test]
fn a_kit_is_rebuilt_where_it_is_loaded_from_and_a_debugger_is_led_to_a_copy_of_its_pdb() {
    for isolate in [false, true] {
        let project = Project::new(&format!("kits = {{ isolate = {isolate}, deadline = 60 }}{TRAILED}"));
        let (library, pdb) = (project.path("kits/faulty.dll"), project.path(r"symbols\faulty.pdb"));
        // GNU's linker records only a file name, so a long one makes room for the whole path that MSVC's would.
        let placeholder = format!("{}.pdb", "x".repeat(200));
        let build = |project: &Project, level| {
            let mut bytes = faulty(&[level, &format!("-Wl,--pdb={placeholder}")]);
            let at =
                bytes.windows(placeholder.len()).position(|window| window == placeholder.as_bytes()).unwrap();
            let path = format!("{}\0", pdb.display());
            bytes[at..][..path.len()].copy_from_slice(path.as_bytes());
            project.write(&pdb, level);
            project.write(&library, bytes);
        };
        build(&project, "-O0");
        let mut game = project.serve(&["--no-watch"]);
        game.step(0.0);
        for level in ["-O2", "-Os"] {
            drop([&library, &pdb].map(|file| hold(file.clone(), NOTHING)));
            let before = children(game.process());
            build(&game.project, level);
            assert_eq!(names(&game.reload())[0], "kit_reloaded");
            let newest = children(game.process()).into_iter().find(|child| !before.contains(child));
            let copy = loaded_copy(newest.unwrap_or(game.process()));
            assert_eq!(pdb_named_by(&copy), "faulty.pdb");
            assert_eq!(fs::read_to_string(copy.with_file_name("faulty.pdb")).unwrap(), level);
        }
    }
}

#[test]
fn a_dll_that_a_kit_needs_is_named_with_the_cure_and_is_found_on_the_path() {
    let project = Project::new(TRAILED);
    project.write("place.c", "double place(void) { return 7; }");
    project.write("helpers/README", "");
    printed(
        cc().args(["-shared", "place.c", "-o", "helpers/place.dll"])
            .current_dir(project.path(""))
            .output()
            .unwrap(),
    );
    project
        .write("kits/faulty.dll", faulty(&["-DPLACED", project.path("helpers/place.dll").to_str().unwrap()]));
    let said = complaint(project.run(&["check", "camkit.toml"]));
    assert!(said.contains("it needs place.dll") && said.contains("PATH"), "{said}");

    let mut command = project.command(&["serve", "camkit.toml"]);
    command.env("PATH", project.path("helpers"));
    assert_eq!(position(&Game::spawn(project, &mut command).step(0.0), 0).x, 7.0);
}

#[test]
fn what_a_kit_prints_by_any_runtime_stays_out_of_the_protocol() {
    let speak = r#"-DAFTER_A_SECOND=puts("by msvcrt"); fflush(stdout);
        HMODULE ucrt = LoadLibraryA("ucrtbase.dll");
        ((int (*)(int, const char *, unsigned))(void *)GetProcAddress(ucrt, "_write"))(1, "by ucrt\n", 8);
        WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), "by handle\n", 10, &(DWORD){0}, NULL)"#;
    for settings in ["", "kits = { isolate = true, deadline = 60 }"] {
        let project = trailed(settings);
        project.write("kits/faulty.dll", faulty(&["--include=windows.h", &speak.replace("\n ", " ")]));
        let mut game = project.serve(&["--no-watch"]);
        game.step(0.0);
        assert_eq!(names(&game.step(2.0)), [""; 0]);
        assert!(
            ["by msvcrt", "by ucrt", "by handle"].iter().all(|line| game.log().contains(line)),
            "{}",
            game.log()
        );
    }
}

/// Microsoft's headers and libraries cannot be had under Wine, so its own stand in, and the DLL goes without startup code.
#[test]
#[ignore = "needs clang, lld and Wine's headers"]
fn the_c_scaffold_builds_with_msvcs_flags_and_no_warning_and_passes_its_check() {
    let project = Project::new("");
    printed(project.run(&["kit", "new", "my kite", "--lang", "c"]));
    project.write(
        "my kite/more.cpp",
        "#include \"camkit.h\"\nextern \"C\" { int _fltused; }\nCamkitVec2 v = {.x = 1, .y = 2};",
    );
    let flags = "-WX -GS- -imsvc/usr/include/wine/wine/msvcrt -imsvc/usr/include/wine/wine/windows";
    let compiler = "clang --driver-mode=cl -fuse-ld=lld -Qunused-arguments";
    let mut build = project.command(&["kit", "build", "my kite"]);
    build.envs([
        ("CC", compiler),
        ("CXX", compiler),
        ("CPPFLAGS", flags),
        ("LDFLAGS", "-NODEFAULTLIB -NOENTRY"),
    ]);
    build.env("LDLIBS", "/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/libucrtbase.a");
    let output = build.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let library = PathBuf::from(printed(output).trim());
    assert_eq!(pdb_named_by(&library), "my kite.pdb");
    assert!(library.with_extension("pdb").exists());
    printed(project.run(&["kit", "check", library.to_str().unwrap()]));
}
