//! Whose code a C or C++ kit runs, however it was built. Each kit stands at the x that its function `place` gives.

// These are about how ELF's names are bound. A DLL's are its own.
#![cfg(target_os = "linux")]

use camkit_tests::*;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const TRAILED: &str = "manager = { primary_rig = 'r', target = 'p' }
rigs.r.cameras.c.type = 'trailer'
world.targets.p = {}
";

/// A project whose folder `mine` has a kit's source, with these other files.
fn project(settings: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::new(&format!("{settings}\n{TRAILED}"));
    project.write(
        "mine/kit.c",
        format!("#define PLACED\n#include {:?}\n", repository().join("tests/kits/faulty.c")),
    );
    files.iter().for_each(|(name, text)| project.write(format!("mine/{name}"), text));
    fs::create_dir(project.path("kits")).unwrap();
    project
}

/// Runs a line of shell in `mine`.
#[track_caller]
fn shell(project: &Project, line: &str) {
    printed(Command::new("sh").args(["-c", line]).current_dir(project.path("mine")).output().unwrap());
}

/// Builds the kit with none of the flags that would keep its names to itself.
#[track_caller]
fn build_by_hand(project: &Project, rest: &str) {
    shell(project, &format!("cc -shared -fPIC -o ../kits/libmine.so kit.c {rest} -lm"));
}

#[track_caller]
fn kit_build(project: &Project, variables: &[(&str, &str)]) {
    let built =
        printed(project.command(&["kit", "build", "mine"]).envs(variables.to_vec()).output().unwrap());
    fs::copy(PathBuf::from(built.trim()), project.kit_path("mine")).unwrap();
}

fn place(project: Project) -> f64 {
    position(&project.serve(&["--no-watch"]).step(0.0), 0).x
}

#[test]
fn a_kit_uses_its_own_functions_and_data_where_libc_has_the_same_names() {
    let source = "double step(double x) { return x + 1; }
        double y1 = 20, (*through_a_pointer)(double) = step;
        int opterr = 300;
        double place(void) { return step(y1) + through_a_pointer(opterr); }";
    for settings in ["", "kits.isolate = true"] {
        let project = project(settings, &[("place.c", source)]);
        build_by_hand(&project, "-fno-builtin place.c");
        printed(project.run(&["kit", "check", "kits/libmine.so"]));
        assert_eq!(place(project), 322.0);
    }
}

#[test]
fn a_kit_frees_with_the_allocator_that_libc_allocates_with() {
    let source = "#include <string.h>
        void abort(void);
        void free(void *block) { abort(); }
        double place(void) { free(strdup(\"text\")); return 7; }";
    let project = project("", &[("place.c", source)]);
    build_by_hand(&project, "-fno-builtin place.c");
    assert_eq!(place(project), 7.0);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn each_build_of_a_cpp_kit_has_its_own_statics() {
    let source = "#include <map>
        #include <stdexcept>
        #include <string>
        inline double &in_a_function() { static double x = std::stod(std::to_string(BUILD)); return x; }
        template <class T> struct Holder { static T x; };
        template <class T> T Holder<T>::x = 10 * BUILD;
        inline std::map<std::string, double> table = {{\"x\", 100 * BUILD}};
        inline thread_local double per_thread = 1000 * BUILD;
        extern \"C\" double place() {
            try { return table.at(\"missing\"); } catch (const std::out_of_range &) {}
            return in_a_function() + Holder<double>::x + table[\"x\"] + per_thread;
        }";
    for settings in ["", "kits.unload = true"] {
        let project = project(settings, &[("place.cpp", source)]);
        build_by_hand(&project, "-DBUILD=1 place.cpp -lstdc++");
        let mut game = project.serve(&["--no-watch"]);
        assert_eq!(position(&game.step(0.0), 0).x, 1111.0);
        build_by_hand(&game.project, "-DBUILD=2 place.cpp -lstdc++");
        game.reload();
        assert_eq!(position(&game.step(1.0), 0).x, 2222.0);
    }
}

#[test]
fn a_library_that_only_origin_could_find_is_named_with_the_cure() {
    let project = project("", &[("place.c", "double place(void) { return 7; }")]);
    shell(&project, "cc -shared -fPIC -Wl,-soname,libplace.so.1 -o ../kits/libplace.so.1 place.c");
    for rpath in ["-rpath,'$ORIGIN'", "--disable-new-dtags,-rpath,'${ORIGIN}/../kits'"] {
        build_by_hand(&project, &format!("../kits/libplace.so.1 -Wl,{rpath}"));
        for args in [["check", "camkit.toml"].as_slice(), &["kit", "install", "kits/libmine.so"]] {
            let said = complaint(project.run(args));
            assert!(said.contains("needs libplace.so.1, and `$ORIGIN`") && said.contains("copy"), "{said}");
        }
    }
    build_by_hand(&project, "../kits/libplace.so.1");
    assert!(!complaint(project.run(&["check", "camkit.toml"])).contains("ORIGIN"));
    build_by_hand(&project, "../kits/libplace.so.1 -Wl,-rpath,\"$PWD/../kits\"");
    assert_eq!(place(project), 7.0);
}

#[test]
#[ignore = "needs the right to mount a folder"]
fn a_temporary_folder_where_no_code_may_run_is_named_with_the_cure() {
    let project = project("", &[("place.c", "double place(void) { return 7; }")]);
    build_by_hand(&project, "place.c");
    fs::create_dir(project.path("tmp")).unwrap();
    for args in ["check camkit.toml", "kit install kits/libmine.so"] {
        let script = format!("mount -t tmpfs -o noexec none tmp && TMPDIR=$PWD/tmp exec \"$0\" {args}");
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", &script]).arg(camkit().get_program());
        let said = complaint(unshare.current_dir(project.path("")).output().unwrap());
        assert!(said.contains("/tmp, which is mounted `noexec`; set TMPDIR"), "{said}");
    }
}

#[test]
fn build_takes_its_compiler_and_flags_from_the_environment() {
    let source = "double more(void);\ndouble place(void) { return A + B + C + more(); }";
    let project =
        project("", &[("place.c", source), ("my libs/more.c", "double more(void) { return 4000; }")]);
    shell(&project, "cd 'my libs' && cc -c -fPIC more.c && ar rc libmore.a more.o");
    let variables = [
        ("CC", "cc -DA=1"),
        ("CFLAGS", "-O0 -DB='10 + 10'"),
        ("CPPFLAGS", "-DC=300"),
        ("LDFLAGS", "-L'my libs'"),
        ("LDLIBS", "-lmore"),
    ];
    kit_build(&project, &variables);

    for (variable, value, cause) in
        [("CFLAGS", "'", "CFLAGS has a quote"), ("CC", "no-such-cc", "no-such-cc")]
    {
        let build = project.command(&["kit", "build", "mine"]).env(variable, value).output();
        assert!(complaint(build.unwrap()).contains(cause));
    }
    assert_eq!(place(project), 4321.0);
}

#[test]
fn build_knows_success_from_failure_when_it_inherits_an_ignored_sigchld() {
    let project = project("", &[]);
    for (source, status) in [("double place(void) { return 7; }", 0), ("mistake", 1)] {
        project.write("mine/place.c", source);
        let mut bash = Command::new("bash");
        bash.args(["-c", "trap '' CHLD; exec \"$0\" kit build mine"]).arg(camkit().get_program());
        assert_eq!(bash.current_dir(project.path("")).output().unwrap().status.code(), Some(status));
    }
}

#[test]
#[ignore = "needs a C++ compiler and make"]
fn build_and_the_makefile_take_cpp_files_beside_c_ones() {
    let files = [
        (
            "kit.cpp",
            "#include <string>\nint more();\nextern \"C\" double place() { return std::stod(A) + more(); }",
        ),
        ("more.cc", "int more() { return 20; }"),
    ];
    let (built, made) = (project("", &files), project("", &files));
    kit_build(&built, &[("CFLAGS", "-std=c17 -D_GNU_SOURCE -Werror"), ("CXXFLAGS", "-DA='\"1\"'")]);
    assert_eq!(place(built), 21.0);

    printed(made.run(&["kit", "new", "other", "--lang", "c"]));
    shell(&made, r#"CXXFLAGS="-DA='\"2\"'" make -f ../other/Makefile && cp build/libother.so ../kits"#);
    assert_eq!(place(made), 22.0);
}
