//! `camkit kit build --target wasm`.

use super::*;

fn build(project: &Project, folder: &str) -> std::process::Output {
    project.run(&["kit", "build", folder, "--target", "wasm"])
}

#[test]
#[ignore = "needs compilers for WebAssembly"]
fn each_scaffold_builds_unchanged_passes_its_checks_and_plays() {
    for language in ["rust", "c"] {
        let project = Project::new("");
        printed(project.run(&["kit", "new", "drone", "--lang", language]));
        let module = printed(build(&project, "drone"));
        assert!(module.trim_end().ends_with("/drone.wasm"), "{module}");
        printed(project.run(&["kit", "install", module.trim_end(), "--kits", "drone/kits"]));
        let report = printed(project.run(&["play", "drone/camkit.toml", "--headless", "--seconds", "0.5"]));
        assert!(report.contains("ch0/eye (drone)"), "{report}");
    }
}

#[test]
#[ignore = "needs compilers for WebAssembly"]
fn cpp_has_its_library_and_its_constructors_and_no_clock() {
    let project = Project::new("");
    printed(project.run(&["kit", "new", "drone", "--lang", "c"]));
    let source = fs::read_to_string(project.path("drone/kit.c")).unwrap();
    let calling = source.replace("name, CAMKIT_CAMERAS) == 0", "name, CAMKIT_CAMERAS) == 0 && digits() == 4");
    project.write("drone/kit.c", format!("int digits(void);\n{calling}"));
    let cpp = "#include <ctime>\n#include <string>\nstd::string text = std::to_string(1234);\nextern \"C\" int digits() { return text.size(); }";
    project.write("drone/more.cpp", cpp);
    printed(project.run(&["kit", "check", printed(build(&project, "drone")).trim_end()]));

    project.write("drone/more.cpp", cpp.replace("1234", "time(0)"));
    assert!(complaint(build(&project, "drone")).contains("it imports `clock_time_get`"));
}
