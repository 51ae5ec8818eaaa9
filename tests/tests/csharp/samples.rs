//! The C# in the docs, and the twin of the game in `tests/castle`.

use crate::runtimes::{Runtime, compile_for_mono, mono};
use camkit_tests::*;

#[test]
#[ignore = "needs dotnet and Mono"]
fn the_packages_page_is_one_program_that_follows_its_hero_as_each_releases_does() {
    let project = Project::new(
        "manager = { primary_rig = 'main', target = 'hero' }
         rigs.main.cameras.eye = { type = 'follow', props = { offset = [0, 2, 5], half_life = 0 }, stages = [{ type = 'collide' }] }",
    );
    project.write("Page.cs", samples_in("docs/csharp.md", "csharp").concat());
    let releases = std::fs::read_dir(repository().join("tests/frozen")).unwrap();
    let frozen = releases.map(|release| release.unwrap().path().join("game.cs")).filter(|game| game.exists());
    for source in frozen.chain([project.path("Page.cs")]) {
        let program = compile_for_mono("Page.exe", &[source], &["-nullable"]);
        let output = printed(mono(&program, &project).output().unwrap());
        assert_eq!(output.lines().last(), Some("ch0/eye is at (6, 2, 5)"));
    }
}

#[test]
#[ignore = "needs dotnet and Mono"]
fn the_samples_for_unity_and_godot_compile_against_their_stand_ins() {
    let (project, samples) = (Project::new(""), samples_in("docs/engines.md", "csharp"));
    assert_eq!(samples.len(), 2);
    for (sample, engine) in samples.iter().zip(["Unity", "Godot"]) {
        project.write("Sample.cs", sample);
        let sources = [project.path("Sample.cs"), repository().join(format!("tests/stand_ins/{engine}.cs"))];
        compile_for_mono(&format!("{engine}Sample.dll"), &sources, &[]);
    }
}

#[test]
#[ignore = "needs dotnet, Mono and a C++ compiler"]
fn each_runtime_plays_the_cpp_games_rig_bit_for_bit_and_they_resume_each_others_saves() {
    let castle = Castle::build();
    castle.0.write("libcastle.so", compile_c("tests/castle/kit.c", &[]));
    for runtime in Runtime::ALL {
        let run = |mode| {
            let output = printed(runtime.tests(&castle.0).arg(mode).output().unwrap());
            Vec::from_iter(output.lines().map(str::to_owned))
        };
        let frames = castle.run("play");
        assert_eq!(run("resume"), frames[Castle::SAVE_TICK..], "{runtime:?}");
        std::fs::remove_file(castle.0.path("castle.save")).unwrap();
        assert_eq!(run("play"), frames, "{runtime:?}");
        assert_eq!(castle.run("resume"), frames[Castle::SAVE_TICK..], "{runtime:?}");
    }
}
