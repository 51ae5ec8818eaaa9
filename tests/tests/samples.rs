//! The C and C++ in the docs. `--test csharp` has their C#, `--test c_library` runs what is in `docs/c.md`, and
//! `--test kit_docs` has the kit author's pages.

use camkit_tests::*;
use std::fs;

#[test]
fn every_sample_in_c_cpp_or_csharp_is_on_a_page_whose_samples_are_compiled() {
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|page| page.unwrap().file_name());
    let pages = pages.map(|page| format!("docs/{}", page.display())).filter(|page| page.ends_with(".md"));
    for page in pages.chain(["README.md".to_owned()]) {
        let compiled: &[_] = match page.as_str() {
            "docs/c.md" | "docs/kits.md" => &["c"],
            "docs/csharp.md" => &["csharp"],
            "docs/engines.md" => &["cpp", "csharp"],
            _ => &[],
        };
        let languages = ["c", "cpp", "c++", "csharp", "cs"].into_iter();
        let found = Vec::from_iter(languages.filter(|language| !samples_in(&page, language).is_empty()));
        assert_eq!(found, compiled, "in {page}");
    }
}

#[test]
fn the_engines_config_loads_with_no_warning() {
    let mut host = camkit::Host::new(Default::default());
    host.load_str(&code_after("docs/engines.md", "# ", "toml")).unwrap();
    host.start().unwrap();
    host.set_target("hero", camkit::Transform::at([0.0; 3])).unwrap();
    let frame = host.step(0.1).unwrap();
    assert_eq!(frame.views[0].camera.as_deref(), Some("ch0/eye"));
    assert!(!frame.events.iter().any(|event| matches!(event, camkit::Event::Warning { .. })), "{frame:?}");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_samples_for_unreal_and_o3de_compile_against_their_stand_ins() {
    let (project, samples) = (Project::new(""), samples_in("docs/engines.md", "cpp"));
    assert_eq!(samples.len(), 2);
    for (sample, stand_in) in samples.iter().zip(["unreal.h", "o3de.h"]) {
        project.write("sample.cpp", sample);
        let mut cxx = cxx();
        cxx.args(["-std=c++17", "-fsyntax-only", "-Wall", "-Werror", "-I"])
            .arg(repository().join("host/c/include"));
        cxx.arg("-include").arg(repository().join("tests/stand_ins").join(stand_in));
        printed(cxx.arg(project.path("sample.cpp")).output().unwrap());
    }
}
