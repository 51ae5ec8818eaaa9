//! `camkit_host.h` is generated from the C library. `CAMKIT_UPDATE=1 cargo test --test host_header` writes it.

use camkit_tests::{Project, assert_current, cc, cxx, printed, repository};
use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

const PREFACE: &str = "\
/* The camkit library, for games in C11 or C++11. It is generated, so do not edit it.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * - Zero each struct and set its `size` before a call, whether camkit reads it or fills it in. Later versions add
 *   fields only at the end, so a compiled game goes on working.
 * - A pointer is null or points to what its type says. Null is an error wherever no meaning is given for it.
 * - Text is UTF-8 and ends in NUL. camkit keeps none of the game's pointers after a call, unless it says so.
 * - Text from camkit is never null, and is empty where there is none. Do not free it. Unless a function says otherwise,
 *   it lasts until that host's next step or until it closes.
 * - Any thread may call. Calls to one host take turns.
 * - Seconds and degrees. Lengths are metres, Y is up and forward is -Z, unless the game sets its own space.
 */";

const INCLUDES: &str = "\
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Stands for no channel or no view.
#define CAMKIT_HOST_NONE UINT32_MAX

// camkit.h defines these.
struct CamkitEntry;
struct CamkitTypeDecl;";

/// The modules that C sees, in the header's order.
const MODULES: &[&str] = &[
    "status",
    "log",
    "handles",
    "files",
    "open",
    "linking",
    "lifecycle",
    "snapshots",
    "space",
    "targets",
    "groups",
    "props",
    "tuning",
    "cameras",
    "routing",
    "channels",
    "signals",
    "physics",
    "frame",
    "projection",
    "event",
    "world",
    "call",
];

/// The library's pointer types, and what cbindgen writes as the plain pointers that they wrap.
const POINTERS: &[(&str, &str)] = &[
    (": Bytes", ": *const c_void"),
    (": Matrix", ": *mut f64"),
    (": Numbers", ": *const f64"),
    (": Choice<", ": MaybeUninit<"),
    (": In<", ": Option<&"),
    (": Out<", ": NonNull<"),
    (": Slot<", ": NonNull<"),
    (": TextList", ": *const *const c_char"),
    (": Text,", ": *const c_char,"),
    (": Text)", ": *const c_char)"),
];

fn generate() -> String {
    let mut config = cbindgen::Config {
        language: cbindgen::Language::C,
        cpp_compat: true,
        no_includes: true,
        header: Some(PREFACE.to_owned()),
        include_guard: Some("CAMKIT_HOST_H".to_owned()),
        after_includes: Some(INCLUDES.to_owned()),
        documentation_style: cbindgen::DocumentationStyle::C99,
        line_length: 120,
        tab_width: 4,
        usize_is_size_t: true,
        ..Default::default()
    };
    config.export.prefix = Some("CamkitHost".to_owned());
    config.enumeration.rename_variants = "QualifiedScreamingSnakeCase".parse().unwrap();

    let (scratch, mut builder) = (Project::new(""), cbindgen::Builder::new().with_config(config));
    for file in MODULES.iter().map(|module| format!("{module}.rs")) {
        let source = fs::read_to_string(repository().join("host/c/src").join(&file)).unwrap();
        scratch.write(&file, POINTERS.iter().fold(source, |source, (from, to)| source.replace(from, to)));
        builder = builder.with_src(scratch.path(file));
    }
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    String::from_utf8(header)
        .unwrap()
        .replace("CAMKIT_HOST_STATUS_", "CAMKIT_HOST_")
        .replace("CAMKIT_HOST_LOG_LEVEL_", "CAMKIT_HOST_LOG_")
        .replace("CAMKIT_HOST_ERROR_KIND_", "CAMKIT_HOST_ERROR_")
        .replace("CamkitHostHandle", "CamkitHost")
        .replace("struct CamkitHost", "CamkitHost")
        .replace("typedef CamkitHost", "typedef struct CamkitHost")
        .replace("CAMKIT_HOST_PROP_KIND_", "CAMKIT_HOST_PROP_")
        .replace("const CamkitHostProp *items", "const struct CamkitHostProp *items")
        .replace("const KitEntry", "const struct CamkitEntry")
        .replace("const KitTypeDecl", "const struct CamkitTypeDecl")
        .replace("const CamkitHostKit", "const struct Camkit")
}

#[test]
fn the_header_is_current_and_declares_every_function() {
    let header = generate();
    assert_current("host/c/include/camkit_host.h", &header);
    for file in fs::read_dir(repository().join("host/c/src")).unwrap() {
        let source = fs::read_to_string(file.unwrap().path()).unwrap();
        for (name, _) in source.split("pub extern \"C\" fn ").skip(1).filter_map(|rest| rest.split_once('('))
        {
            assert!(header.contains(&format!("{name}(")), "{name} is in none of `MODULES`");
        }
    }
}

#[test]
fn every_call_that_a_game_makes_in_play_has_a_typed_function() {
    /// These describe things to tools, and their answers are JSON in any language.
    const FOR_TOOLS: [&str; 8] = [
        "list_cameras",
        "list_types",
        "export_types",
        "describe_entity",
        "describe_world",
        "describe_scene",
        "explain",
        "dump",
    ];
    let header = generate();
    let has_function =
        |name: &str| ["", "get_"].iter().any(|get| header.contains(&format!(" camkit_host_{get}{name}(")));
    let methods = camkit::protocol::methods().iter().map(|method| method.name.as_str());
    let untyped: BTreeSet<_> = methods.filter(|name| !has_function(name)).collect();
    assert_eq!(untyped, BTreeSet::from(FOR_TOOLS));
}

#[test]
fn the_games_in_the_tests_call_every_function() {
    let games = fs::read_dir(repository().join("tests/c")).unwrap().map(|file| file.unwrap().path());
    let games: String =
        games.filter(|file| file.is_file()).map(|file| fs::read_to_string(file).unwrap()).collect();
    let header = generate();
    let functions = header.split([' ', '*']).filter_map(|word| word.split_once('(')).map(|(name, _)| name);
    let uncalled =
        functions.filter(|name| name.starts_with("camkit_host_") && !games.contains(&format!("{name}(")));
    assert_eq!(uncalled.collect::<Vec<_>>(), [""; 0]);
}

/// A compiler that finds both headers, and takes any warning for an error.
fn strict(compiler: fn() -> Command, standard: &str) -> Command {
    let mut compile = compiler();
    compile.args([standard, "-Wall", "-Wextra", "-pedantic", "-Werror"]);
    for folder in ["kit-api/include", "host/c/include"] {
        compile.arg("-I").arg(repository().join(folder));
    }
    compile
}

/// Compiles a file that includes the kit header and this one, in each order.
fn compile_both_headers(compiler: fn() -> Command, file: &str, standard: &str) {
    let project = Project::new("");
    for [first, second] in [["camkit.h", "camkit_host.h"], ["camkit_host.h", "camkit.h"]] {
        project.write(file, format!("#include <{first}>\n#include <{second}>\n#include <{first}>\n"));
        printed(strict(compiler, standard).arg("-fsyntax-only").arg(project.path(file)).output().unwrap());
    }
}

/// What windows.h defines that could be a name in a header.
const WINDOWS_H: &str = "
#ifdef _WIN32
#include <windows.h>
#else
#define near
#define far
#define pascal
#define cdecl
#define IN
#define OUT
#define OPTIONAL
#define ERROR 0
#define small char
#define hyper long long
#define interface struct
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#endif
";

const USES_A_LENS: &str = r#"
int main(void) {
    static const CamkitPropDecl prop = CAMKIT_FLOAT_PROP("height", 3, 0, 10, "m", "");
    CamkitLens near lens = CAMKIT_LENS(60, 1, 9), far other = lens;
    camkit_set_planes(&other, 2, 8);
    return camkit_near_plane(&lens) != 1 || camkit_far_plane(&lens) != 9 || camkit_near_plane(&other) != 2
        || camkit_far_plane(&other) != 8 || prop.max != 10;
}
"#;

/// Runs a program that has windows.h's macros before the two headers, and needs them after.
fn use_headers_after_windows_h(compiler: fn() -> Command, file: &str, standard: &str) {
    let project = Project::new("");
    project.write(file, format!("{WINDOWS_H}#include <camkit.h>\n#include <camkit_host.h>\n{USES_A_LENS}"));
    let program = project.program("program");
    printed(strict(compiler, standard).arg(project.path(file)).arg("-o").arg(&program).output().unwrap());
    printed(Command::new(program).output().unwrap());
}

#[test]
fn a_c_file_can_include_windows_h_first() {
    use_headers_after_windows_h(cc, "late.c", "-std=c11");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_cpp_file_can_include_windows_h_first() {
    use_headers_after_windows_h(cxx, "late.cpp", "-std=c++11");
}

#[test]
fn one_c_file_can_include_both_headers() {
    compile_both_headers(cc, "both.c", "-std=c11");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn one_cpp_file_can_include_both_headers() {
    compile_both_headers(cxx, "both.cpp", "-std=c++11");
}
