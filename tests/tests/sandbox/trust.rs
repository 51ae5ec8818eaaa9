//! `kits.untrusted`.

use super::*;

const REFUSAL: &str = "only sandboxed `.wasm` kits load";

/// A library that leaves a file in the project as soon as any process loads it.
fn telltale(project: &Project) -> Vec<u8> {
    let source = format!(
        "#include <stdio.h>
        const int camkit_kit[2] = {{0}};
        __attribute__((constructor)) static void tell(void) {{ fclose(fopen({:?}, \"w\")); }}",
        project.path("it ran")
    );
    project.write("telltale.c", source);
    compile_c(project.path("telltale.c"), &[])
}

fn in_mods(project: &Project, stem: &str) -> std::path::PathBuf {
    project.path("mods").join(project.kit_path(stem).file_name().unwrap())
}

#[test]
fn a_native_library_there_is_never_run_however_it_or_its_folder_is_named() {
    for (settings, flags) in
        [("", &[][..]), ("kits.folders = ['kits/../mods']\n", &[]), ("", &["--kits", "mods"])]
    {
        let project = Project::new(&format!("kits.untrusted = ['mods']\n{settings}{}", sled()));
        let library = telltale(&project);
        project.write("kits/.keep", "");
        project.write("mods/ride.wasm", wasm_kit("ride"));
        project.write("mods/disguised.wasm", &library);
        project.write(in_mods(&project, "evil"), &library);
        let mut game = project.serve(&[&["--no-watch"], flags].concat());
        assert_eq!(game.step(DT)["views"][0]["type"], "ride");
        let problems = game.call("reload", json!({}))["kit_problems"].to_string();
        assert!(problems.contains(REFUSAL) && problems.contains("not a WebAssembly module"), "{problems}");

        // The running config's word holds while the file cannot be read.
        game.edit("kits.untrusted", "kits.untrusted oops");
        game.project.write("feeler.wasm", wasm_kit("feeler_c"));
        printed(game.project.run(&["kit", "install", "feeler.wasm", "--kits", "mods"]));
        assert!(!game.project.path("it ran").exists());

        // Nor does a later config open it.
        game.project.write("camkit.toml", "kits.folders = ['mods']");
        game.reload();
        assert!(!game.project.path("it ran").exists());
        game.project.run(&["check", "camkit.toml"]);
        assert!(game.project.path("it ran").exists(), "in a new game that trusts it, the library does tell");
    }
}

#[test]
fn a_native_kit_stops_when_its_folder_becomes_untrusted() {
    let mut game = Project::new("kits.folders = ['kits']").with_kit("camkit_ride").serve(&["--no-watch"]);
    game.step(DT);
    let frame = game.edit("folders", "untrusted");
    assert!(names(&frame).contains(&"kit_removed") && message_of(&frame, "kit_rejected").contains(REFUSAL));
}

#[test]
fn a_name_goes_to_a_trusted_kit_first_and_then_to_a_native_one() {
    let project = Project::new("kits.untrusted = ['mods']").with_kit("camkit_ride");
    ["kits/a.wasm", "mods/0.wasm"]
        .iter()
        .for_each(|file| project.write(file, [wasm_kit("ride"), vec![0, 2, 1, file.as_bytes()[0]]].concat()));
    let holder = |project: &Project| {
        let mut host = Host::new(Options::default().watch(false));
        host.load(project.path("camkit.toml")).unwrap();
        host.kit_problems().last().unwrap().split_once("already comes from").unwrap().1.to_owned()
    };
    assert!(holder(&project).contains("camkit_ride"));
    fs::remove_file(project.kit_path("camkit_ride")).unwrap();
    assert!(holder(&project).contains("a.wasm"));
}

#[test]
fn a_config_that_cannot_be_read_or_that_is_a_recordings_opens_no_folder() {
    let project = Project::new("kits.untrusted = ['mods']");
    printed(project.run(&["play", "camkit.toml", "--headless", "--seconds=0.1", "--record=run.jsonl"]));
    project.write(in_mods(&project, "evil"), telltale(&project));
    printed(project.run(&["replay", "run.jsonl", "--kits", "mods"]));
    project.edit("]", "");
    for command in ["check", "serve"] {
        complaint(project.run(&[command, "camkit.toml", "--kits", "mods"]));
    }
    assert!(!project.path("it ran").exists());
}

#[test]
fn the_kit_commands_run_no_native_library_in_a_folder_that_they_are_told_is_untrusted() {
    let project = Project::new("");
    let (library, stowaway) = (telltale(&project), in_mods(&project, "evil"));
    let native = stowaway.file_name().unwrap().to_str().unwrap();
    project.write(&stowaway, &library);
    project.write(native, &library);
    project.write("ride.wasm", wasm_kit("ride"));
    let kit = |words: &[&str]| project.run(&[&["kit"], words, &["--kits", "mods"]].concat());

    assert!(complaint(kit(&["install", native, "--untrusted"])).contains(REFUSAL));
    printed(kit(&["install", "ride.wasm", "--untrusted"]));
    let listed = printed(kit(&["list", "--untrusted"]));
    assert!(listed.contains(REFUSAL) && listed.contains("camera ride"), "{listed}");
    assert!(printed(kit(&["remove", "ride", "--untrusted"])).contains("ride.wasm"));
    // A file's name needs no flag, even where it is mistyped.
    for mistyped in [&format!("x{native}"), "mods/stowaway"] {
        assert!(complaint(kit(&["remove", mistyped])).contains("there is no kit"));
    }
    printed(kit(&["remove", native]));
    project.write(&stowaway, &library);
    printed(kit(&["remove", &format!("mods/{native}")]));
    assert!(!stowaway.exists() && !project.path("it ran").exists());

    project.write(&stowaway, &library);
    printed(kit(&["list"]));
    assert!(project.path("it ran").exists(), "the telltale tells");
}

#[test]
fn a_types_bare_name_goes_to_a_trusted_kit() {
    let project = with_wasm("kits.untrusted = ['mods']", &["feeler"]);
    let mut rival = wasm_kit("feeler");
    // The first is the kit's own name, and its camera keeps the same.
    let name = rival.windows(7).position(|bytes| bytes == b"feeler\0").unwrap();
    rival[name] = b'a';
    project.write("mods/a.wasm", rival);
    let cameras = project.serve(&["--no-watch"]).call("list_cameras", json!({}));
    let kit_of = |name| {
        cameras.as_array().unwrap().iter().find(|camera| camera["name"] == name).map(|camera| &camera["kit"])
    };
    assert_eq!(["feeler", "aeeler:feeler"].map(kit_of), [Some(&json!("feeler")), Some(&json!("aeeler"))]);
}
