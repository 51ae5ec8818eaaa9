//! Each file that a command writes appears whole or not at all.

use camkit_tests::*;
use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::{Command, Output};

const CONFIG: &str = "[manager]\nprimary_rig = 'r'\ntarget = 'p'\n[rigs.r.cameras.c]\n[world.targets.p]\n";

/// What befalls a command at the write that would take a file past its room.
#[derive(Clone, Copy)]
enum Mishap {
    FullDisk,
    Killed,
}

/// Runs `camkit` with room for so many blocks of 512 bytes in each file.
fn run_short_of_room(project: &Project, mishap: Mishap, blocks: u32, words: &str) -> Output {
    let trap = if matches!(mishap, Mishap::FullDisk) { "trap '' XFSZ;" } else { "" };
    let script = format!(r#"{trap} ulimit -c 0; ulimit -f {blocks}; exec "$0" {words}"#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).arg(camkit().get_program()).current_dir(project.path(""));
    shell.env("XDG_DATA_HOME", project.path("data")).output().unwrap()
}

fn run(project: &Project, words: &str) -> Output {
    project.run(&Vec::from_iter(words.split(' ')))
}

fn read(project: &Project, file: &str) -> Vec<u8> {
    fs::read(project.path(file)).unwrap()
}

#[test]
fn a_new_project_or_kit_that_cannot_be_finished_is_no_obstacle_to_a_retry() {
    for words in ["new mine", "kit new mine --lang c", "kit new mine"] {
        let whole = Project::new("");
        printed(run(&whole, words));
        for mishap in [Mishap::FullDisk, Mishap::Killed] {
            let project = Project::new("");
            assert!(!run_short_of_room(&project, mishap, 8, words).status.success(), "{words}");
            assert!(!project.path("mine/camkit.toml").exists(), "{words}");
            printed(run(&project, words));
            assert_eq!(project.list("mine"), whole.list("mine"), "{words}");
        }
    }
}

#[test]
fn a_retry_finishes_a_project_of_which_only_some_files_came_and_spares_one_that_was_edited() {
    let project = Project::new("");
    printed(run(&project, "new mine"));
    let schema = read(&project, "mine/camkit.schema.json");
    fs::remove_file(project.path("mine/camkit.schema.json")).unwrap();
    printed(run(&project, "new mine"));
    assert_eq!(read(&project, "mine/camkit.schema.json"), schema);

    fs::remove_file(project.path("mine/camkit.schema.json")).unwrap();
    project.write("mine/camkit.toml", "# Mine");
    assert!(complaint(run(&project, "new mine")).contains("already exists"));
    assert_eq!(project.list("mine"), ["camkit.toml", "kits"]);
}

#[test]
fn a_report_or_a_recording_that_cannot_be_written_leaves_the_last_one() {
    let project = Project::new(CONFIG);
    let commands = [
        ("audit camkit.toml --seconds 1 --out out/a.html", 2, &["out/a.html", "out/a.json"][..]),
        ("serve camkit.toml --record out/run.jsonl", 0, &["out/run.jsonl"]),
    ];
    for (words, blocks, files) in commands {
        printed(run(&project, words));
        let state = || Vec::from_iter(files.iter().map(|file| read(&project, file)));
        let (before, names, longer) =
            (state(), project.list("out"), words.replace("--seconds 1", "--seconds 2"));

        let said = complaint(run_short_of_room(&project, Mishap::FullDisk, blocks, &longer));
        assert!(said.contains(files[0]) && said.contains("too large"), "{said}");
        assert_eq!((state(), project.list("out")), (before.clone(), names.clone()));

        assert_eq!(run_short_of_room(&project, Mishap::Killed, blocks, &longer).status.code(), None);
        assert_eq!(state(), before);
        printed(run(&project, &longer));
        assert_eq!(project.list("out"), names);
    }
}

#[test]
fn a_recording_with_room_for_its_header_but_not_its_config_leaves_the_last_one() {
    let project = Project::new(CONFIG);
    project.write("calls", "{\"jsonrpc\":\"2.0\",\"method\":\"step\",\"params\":{\"dt\":0.1}}\n");
    printed(run(&project, "serve camkit.toml --record run.jsonl"));
    let before = read(&project, "run.jsonl");
    let crowd = String::from_iter((0..200).map(|id| format!("[world.targets.q{id}]\n")));
    project.write("camkit.toml", format!("{CONFIG}{crowd}"));
    run_short_of_room(&project, Mishap::FullDisk, 1, "serve camkit.toml --record run.jsonl <calls");
    assert_eq!(read(&project, "run.jsonl"), before);
}

#[test]
fn a_recording_that_fills_the_disk_ends_with_a_whole_line() {
    let project = Project::new(CONFIG);
    project.write("calls", "{\"jsonrpc\":\"2.0\",\"method\":\"step\",\"params\":{\"dt\":0.1}}\n".repeat(200));
    let output =
        run_short_of_room(&project, Mishap::FullDisk, 8, "serve camkit.toml --record run.jsonl <calls");
    assert!(
        output.status.success() && String::from_utf8_lossy(&output.stderr).contains("too large"),
        "{output:?}"
    );
    assert!(read(&project, "run.jsonl").ends_with(b"\n"));
    printed(run(&project, "replay run.jsonl --quiet"));
}

#[test]
fn a_report_is_written_through_a_symlink() {
    let project = Project::new(CONFIG);
    project.write("site/index.html", "");
    symlink("site/index.html", project.path("audit.html")).unwrap();
    printed(run(&project, "audit camkit.toml --seconds 1"));
    assert!(project.path("audit.html").is_symlink());
    assert!(fs::read_to_string(project.path("site/index.html")).unwrap().contains("<svg"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_keeps_extended_attributes_such_as_an_access_list() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    let mut game = Game::new(CONFIG);
    let (path, mut kept) = (game.project.path("camkit.toml"), [0; 4]);
    if setxattr(&path, "user.note", b"mine", XattrFlags::empty()) == Err(rustix::io::Errno::NOTSUP) {
        return eprintln!("The temporary folder has no extended attributes.");
    }
    game.call("set_props", json!({ "camera": "ch0/c", "props": { "distance": 3 } }));
    game.call("save_props", json!({ "camera": "ch0/c" }));
    assert_eq!((getxattr(&path, "user.note", &mut kept), &kept), (Ok(4), b"mine"));
}

#[test]
fn a_save_keeps_the_owner_the_mode_and_hard_links() {
    for is_linked in [false, true] {
        let mut game = Game::new(CONFIG);
        let path = game.project.path("camkit.toml");
        // Only root can give a file away.
        chown(&path, Some(4242), Some(4243)).ok();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        if is_linked {
            fs::hard_link(&path, game.project.path("twin.toml")).unwrap();
        }
        let identity =
            || fs::metadata(&path).map(|file| (file.uid(), file.gid(), file.mode(), file.nlink())).unwrap();
        let before = identity();

        // The second save makes the file shorter.
        for distance in ["3.125", "4"] {
            let props = json!({ "distance": distance.parse::<Value>().unwrap() });
            game.call("set_props", json!({ "camera": "ch0/c", "props": props }));
            game.call("save_props", json!({ "camera": "ch0/c" }));
            game.reload();
            let text = fs::read_to_string(&path).unwrap();
            assert!(
                text.contains(&format!("distance = {distance}")) && text.ends_with("targets.p]\n"),
                "{text}"
            );
            assert_eq!(identity(), before);
            assert!(!is_linked || read(&game.project, "twin.toml") == text.as_bytes());
        }
    }
}
