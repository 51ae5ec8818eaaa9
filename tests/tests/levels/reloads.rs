//! A level that is exported again during play, and one that a recording names.

use super::*;
use std::sync::{Arc, Mutex};
use std::thread;

/// A rigid camera whose boom runs 8 m along −Z from the origin.
const GAME: &str = "world.colliders.level = { mesh = 'level.glb' }
manager = { primary_rig = 'r', target = 'p' }
world.targets.p = {}
rigs.r.cameras.c = { type = 'follow', props.offset = [0, 0, -8], stages = [{ type = 'collide', props.half_life = 0 }] }";

#[test]
fn the_watcher_loads_a_new_export_on_its_own_thread_and_a_bad_one_leaves_the_old() {
    let (project, reports) = (with_level(GAME, &wall_at(-5.0)), Arc::new(Mutex::new(Vec::new())));
    let heard = reports.clone();
    let mut host = Host::new(
        Options::default()
            .on_progress(move |_, share| heard.lock().unwrap().push((thread::current().id(), share))),
    );
    host.load(project.path("camkit.toml")).and_then(|()| host.start()).unwrap();
    let mut until =
        |what, holds: &dyn Fn(&Host) -> bool| wait_until(what, || host.step(0.0).is_ok() && holds(&host));
    let take_reports = || std::mem::take(&mut *reports.lock().unwrap());
    take_reports();

    project.write("level.glb", wall_at(-3.0).glb());
    until("the wall is nearer", &|host| depth(host, 0.0, 0.0) == Some(3.0));
    let shares = take_reports();
    assert!(shares.iter().all(|(loader, _)| *loader != thread::current().id()));
    assert!(shares.first().unwrap().1 == 0.0 && shares.last().unwrap().1 == 1.0 && shares.len() > 2);

    project.edit("offset = [0, 0, -8]", "offset = [0, 0, -2]");
    until("the edit applies", &|host| host.describe_entity("ch0/c").unwrap()["props"]["offset"][2] == -2);
    assert!(take_reports().is_empty(), "an edit to the config does not load the level again");

    project.write("level.glb", "glTF and then nothing");
    until("the export is refused", &|host| {
        host.config_error().is_some() && depth(host, 0.0, 0.0) == Some(3.0)
    });
    project.write("level.glb", wall_at(-4.0).glb());
    until("it is mended", &|host| host.config_error().is_none() && depth(host, 0.0, 0.0) == Some(4.0));
}

#[test]
fn a_buffer_is_watched_too_even_while_it_is_missing() {
    let project = Project::new(&GAME.replace(".glb", ".gltf"));
    let mut file = wall_at(-5.0);
    project.write("level.gltf", file.text("level.bin"));
    project.write("level.bin", &file.bytes);
    let mut game = project.serve(&[]);
    std::fs::remove_file(game.project.path("level.bin")).unwrap();
    assert!(game.wait_for("reload_failed").to_string().contains("level.bin"));
    assert_close(position(&game.step(0.1), 0).z, -4.8, 1e-9);

    file.bytes.splice(..48, SQUARE.into_iter().flat_map(|[x, y, _]| [x, y, 2.0]).flat_map(f32::to_le_bytes));
    game.project.write("level.bin", &file.bytes);
    game.wait_for("config_reloaded");
    assert_close(position(&game.step(0.1), 0).z, -2.8, 1e-9);
}

#[test]
fn a_recording_gets_its_level_only_for_the_user_who_made_it() {
    let mut game = with_level(GAME, &wall_at(-5.0)).serve(&["--no-watch", "--record", "run.jsonl"]);
    game.steps(0.1, 3);
    assert!(game.finish());
    let replay = |flags: &[&str]| {
        let output = game.project.run(&[&["replay", "run.jsonl"], flags].concat());
        let last: Value =
            serde_json::from_str(String::from_utf8(output.stdout).unwrap().lines().last().unwrap()).unwrap();
        ((position(&last, 0).z * 1e6).round() / 1e6, String::from_utf8(output.stderr).unwrap())
    };
    let (z, said) = replay(&[]);
    assert!(z == -4.8 && said.contains("the same as recorded") && !said.contains("warning"), "{said}");

    game.project.write("level.glb", wall_at(-3.0).glb());
    let (z, said) = replay(&[]);
    assert!(z == -2.8 && said.contains("has changed since it was recorded"), "{said}");

    // Anyone else's has a seal that was made with another key.
    let recording = std::fs::read_to_string(game.project.path("run.jsonl")).unwrap();
    game.project.write("run.jsonl", recording.replace(r#""seal":""#, r#""seal":"0"#));
    let (z, said) = replay(&[]);
    assert!(z == -8.0 && said.contains("is not read on a recording's word"), "{said}");
    assert_eq!(replay(&["--config", "camkit.toml"]).0, -2.8);
}
