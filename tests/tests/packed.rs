//! Configs that the game reads for camkit, from its own packed files.

use camkit::{Client, ErrorKind, Event, Host, Options, Transform};
use camkit_tests::*;
use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

const MANAGER: &str = "manager = { primary_rig = 'main', target = 'hero' }\n";
const RIG: &str = "[rigs.main.cameras.eye]\ntype = 'follow'\nprops = { offset = [0, 2, 5], half_life = 0 }\n";

/// Some files, and who has asked for which.
#[derive(Clone, Default)]
struct Pack {
    files: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    reads: Arc<Mutex<Vec<(ThreadId, String)>>>,
}

impl Pack {
    fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.files.lock().unwrap().insert(path.to_owned(), contents.as_ref().to_vec());
        self
    }

    fn options(&self) -> Options {
        let Self { files, reads } = self.clone();
        Options::default().packed_files(move |path| {
            reads.lock().unwrap().push((thread::current().id(), path.to_owned()));
            files.lock().unwrap().get(path).cloned().ok_or_else(|| io::Error::other("it is not in the pack"))
        })
    }

    fn play(&self, path: &str) -> Host {
        let mut host = Host::new(self.options());
        host.load(path).unwrap();
        host.start().unwrap();
        host.set_target("hero", Transform::at([0.0; 3])).unwrap();
        host
    }

    fn refusal(&self, path: &str) -> String {
        let error = Host::new(self.options()).load(path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Config);
        error.to_string()
    }

    fn paths_read(&self) -> Vec<String> {
        self.reads.lock().unwrap().iter().map(|(_, path)| path.clone()).collect()
    }
}

fn eye(host: &mut Host) -> [f64; 3] {
    host.step(0.1).unwrap().views[0].position
}

#[test]
fn includes_are_asked_for_beside_their_file_whatever_the_games_paths_begin_with() {
    for root in ["", "/", "res://", "jar:file:///game.apk!/assets/"] {
        let paths = ["main.toml", "levels/one.toml", "rigs/eye.toml"].map(|path| format!("{root}{path}"));
        let pack = Pack::default()
            .with(&paths[0], "include = ['./levels/one.toml']")
            .with(&paths[1], format!("include = ['../rigs/eye.toml']\n{MANAGER}"))
            .with(&paths[2], RIG);
        assert_eq!(eye(&mut pack.play(&paths[0])), [0.0, 2.0, 5.0]);
        assert_eq!(pack.paths_read(), paths);
    }
}

#[test]
fn a_config_that_is_given_as_text_includes_from_the_pack() {
    let pack = Pack::default().with("rigs/eye.toml", RIG);
    Host::new(pack.options()).load_str(&format!("include = ['rigs/eye.toml']\n{MANAGER}")).unwrap();
    assert_eq!(pack.paths_read(), ["rigs/eye.toml"]);
}

#[test]
fn an_error_names_the_packed_path_and_the_line() {
    let pack = Pack::default().with("res://a/main.toml", format!("{MANAGER}include = ['../eye.toml']"));
    let assert_says = |pack: &Pack, parts: [&str; 2]| {
        let message = pack.refusal("res://a/main.toml");
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    };
    assert_says(&pack, ["cannot read res://eye.toml: it is not in the pack", "--> res://a/main.toml:2:"]);
    for (contents, parts) in [
        (RIG.replace("follow", "folow").into_bytes(), ["`folow`", "--> res://eye.toml:2:"]),
        (b"include = ['a/./main.toml']".to_vec(), ["a cycle: res://a/main.toml", "--> res://eye.toml:1:"]),
        (b"\n\xff".to_vec(), ["cannot read res://eye.toml", "line 2 is not UTF-8"]),
        (vec![b' '; (32 << 20) + 1], ["cannot read res://eye.toml", "limited to 32 MiB"]),
    ] {
        assert_says(&pack.clone().with("res://eye.toml", contents), parts);
    }
}

#[test]
fn a_reader_that_panics_refuses_the_load_and_leaves_the_running_config() {
    let mut host = Host::new(Options::default().packed_files(|path| {
        assert_eq!(path, "good.toml", "a slip");
        Ok(format!("{MANAGER}world.targets.hero.position = [0, 0, 0]\n{RIG}").into())
    }));
    host.load("good.toml").unwrap();
    host.start().unwrap();
    assert!(host.load("bad.toml").unwrap_err().to_string().contains("a slip"));
    host.reload();
    assert_eq!((eye(&mut host), host.config_error()), ([0.0, 2.0, 5.0], None));
}

#[test]
fn the_files_and_kits_at_the_same_paths_on_disk_are_neither_read_nor_written() {
    let project = Project::new("not TOML");
    project.write(project.kit_path("junk"), "not a library");
    let path = project.path("camkit.toml").to_str().unwrap().replace('\\', "/");
    let mut host =
        Pack::default().with(&path, format!("{MANAGER}kits.folders = ['kits']\n{RIG}")).play(&path);
    assert_eq!(host.kit_problems().count(), 0);

    host.set_prop("ch0/eye", "half_life", 1.0).unwrap();
    let error = host.save_props("ch0/eye").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::File);
    assert!(error.to_string().contains("packed files"), "{error}");
    assert_eq!(std::fs::read_to_string(project.path("camkit.toml")).unwrap(), "not TOML");
}

#[test]
fn only_the_games_own_reload_reads_the_pack_again() {
    let (project, config) =
        (Project::new(""), format!("{MANAGER}world.targets.hero.position = [0, 0, 0]\n{RIG}"));
    let pack = Pack::default().with("main.toml", &config);
    let mut host = Host::new(pack.options().kits(project.path("kits")));
    host.load("main.toml").unwrap();
    host.start().unwrap();
    host.reload();
    assert!(!host.pending_events().contains(&Event::ConfigReloaded));

    // A change to a kit folder has the watcher look at everything that it may.
    let pack = pack.with("main.toml", config.replace("[0, 2, 5]", "[0, 3, 9]"));
    project.write(project.kit_path("junk"), "not a library");
    wait_until("the junk is refused", || {
        assert_eq!(eye(&mut host), [0.0, 2.0, 5.0]);
        host.kit_problems().count() == 1
    });

    host.reload();
    assert_eq!(eye(&mut host), [0.0, 3.0, 9.0]);
    assert!(pack.reads.lock().unwrap().iter().all(|(reader, _)| *reader == thread::current().id()));
}

#[test]
fn a_stage_load_names_its_config_from_the_running_ones_folder() {
    let pack =
        Pack::default().with("res://levels/one.toml", format!("{MANAGER}{RIG}")).with("res://two.toml", "");
    let request = json!({ "jsonrpc": "2.0", "id": 1, "method": "begin_load_stage", "params": { "config": "../two.toml" } });
    let mut host = pack.play("res://levels/one.toml");
    camkit::protocol::serve(&mut host, request.to_string().as_bytes(), io::sink()).unwrap();
    assert!(host.is_loading_stage());
    assert_eq!(pack.paths_read(), ["res://levels/one.toml", "res://two.toml"]);
}

#[test]
fn an_include_and_a_stage_load_reach_the_same_file_however_its_path_is_spelled() {
    for (root, asked_for_root, written, asked) in [
        ("res://cam/main.toml", "res://cam/main.toml", "res://shared/s.toml", "res://shared/s.toml"),
        ("res://cam/main.toml", "res://cam/main.toml", "user://a/../s.toml", "user://s.toml"),
        ("res://main.toml", "res://main.toml", "../s.toml", "res://../s.toml"),
        ("cam/main.toml", "cam/main.toml", "/s.toml", "/s.toml"),
        ("cam/main.toml", "cam/main.toml", r"C:\game\s.toml", "C:/game/s.toml"),
        ("cam/main.toml", "cam/main.toml", "a:b.toml", "cam/a:b.toml"),
        ("a/b//main.toml", "a/b/main.toml", "..//../s.toml", "s.toml"),
        (r"cam\main.toml", "cam/main.toml", r"rigs\s.toml", "cam/rigs/s.toml"),
    ] {
        let pack = Pack::default().with(asked_for_root, format!("include = ['{written}']")).with(asked, "");
        let request =
            json!({ "jsonrpc": "2.0", "method": "begin_load_stage", "params": { "config": written } });
        camkit::protocol::serve(&mut pack.play(root), request.to_string().as_bytes(), io::sink()).unwrap();
        assert_eq!(pack.paths_read(), [asked_for_root, asked, asked]);
    }
}

#[test]
fn a_client_of_the_socket_cannot_have_the_pack_read_inside_a_step() {
    let (project, pack) = (Project::new(""), Pack::default().with("one.toml", "").with("two.toml", ""));
    let mut host = pack.play("one.toml");
    assert!(host.load("absent.toml").is_err());
    let socket = host.listen(Some(&project.path("game.sock"))).unwrap().to_owned();
    let tool = thread::spawn(move || {
        let mut client = Client::connect(Some(&socket)).unwrap();
        client.call("reload", &json!({})).unwrap();
        for method in ["begin_load_stage", "load_stage_complete"] {
            let error = client.call(method, &json!({ "config": "two.toml" })).unwrap_err();
            assert!(error.to_string().contains("packed files"), "{error}");
            client.call(method, &json!({})).unwrap();
        }
    });
    wait_until("the tool is done", || host.step(0.0).is_ok() && tool.is_finished());
    tool.join().unwrap();
    assert_eq!(pack.paths_read(), ["one.toml", "absent.toml"]);
}
