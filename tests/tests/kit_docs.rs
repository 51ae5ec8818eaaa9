//! Every code sample in the kit author's pages compiles, and the one that is a test passes.

use camkit_tests::*;
use std::fs;
use std::process::Command;

fn samples(language: &str) -> Vec<String> {
    let pages = ["docs/kits.md", "docs/debugging.md"]
        .map(|page| fs::read_to_string(repository().join(page)).unwrap());
    let blocks = pages.concat();
    let blocks = blocks.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned())).collect()
}

#[test]
fn the_rust_samples_compile_and_their_test_passes() {
    // A lone `update` is a stage's.
    let complete = |(index, sample): (usize, String)| {
        match sample.starts_with("fn update") {
        true => format!(
            "#[derive(Default, Serialize, Deserialize)] pub struct Sample{index};
            impl Stage for Sample{index} {{ type Props = (); const PHASE: Phase = Phase::Reposition; {sample} }}"
        ),
        false => sample,
    }
    };
    let project = Project::new("");
    project.write("kite.rs", String::from_iter(samples("rust").into_iter().enumerate().map(complete)));
    let mut rustc = rustc(&["camkit-api@", "serde@1."]);
    rustc.args(["--test", "-Dwarnings", "kite.rs"]).current_dir(project.path(""));
    rustc.envs(["NAME", "VERSION", "LICENSE", "DESCRIPTION"].map(|key| (format!("CARGO_PKG_{key}"), "kite")));
    printed(rustc.output().unwrap());
    let report = printed(Command::new(project.program("kite")).output().unwrap());
    assert!(report.contains("ok. 1 passed"), "{report}");
}

#[test]
fn the_c_samples_compile() {
    let (project, samples) = (Project::new(""), samples("c"));
    assert!(!samples.is_empty());
    for sample in samples {
        project.write("sample.c", format!("#include <camkit.h>\n{sample}"));
        let mut cc = cc();
        cc.args(["-fsyntax-only", "-std=c11", "-Wall", "-pedantic", "-Werror", "sample.c", "-I"]);
        printed(cc.arg(repository().join("kit-api/include")).current_dir(project.path("")).output().unwrap());
    }
}
