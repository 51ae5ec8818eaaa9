//! A game whose memory is capped refuses what would not fit, and goes on.

use camkit::{Event, Host, Member, Options};
use camkit_tests::*;
use std::process::Command;

const CONFIG: &str =
    "manager = { primary_rig = 'r', target = 'hero' }\nrigs.r.cameras.old = {}\nworld.targets.hero = {}";
const NO_MEMORY: &str = "MiB of memory, which is more than the game can get";

/// Serves [`CONFIG`] in so many MiB of address space.
fn capped(mebibytes: usize, flags: &[&str]) -> Game {
    let (project, mut shell) = (Project::new(CONFIG), Command::new("sh"));
    let script = format!(r#"ulimit -v {}; exec "$0" serve camkit.toml --no-watch "$@""#, mebibytes << 10);
    shell.args(["-c", &script]).arg(camkit().get_program()).args(flags).current_dir(project.path(""));
    Game::spawn(project, &mut shell)
}

fn each(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(entry).collect()
}

#[track_caller]
fn assert_keeps_its_config(game: &mut Game, config: &str, cause: &str) {
    game.project.write("camkit.toml", config);
    let reply = game.call("reload", json!({}));
    assert!(
        reply["config_error"].as_str().is_some_and(|error| error.contains(cause)),
        "{config:.40}: {reply}"
    );
    assert_eq!(game.step(0.1)["views"][0]["camera"], "ch0/old");
}

#[test]
fn a_dense_config_is_refused_before_it_is_parsed() {
    let mut game = capped(2048, &[]);
    game.step(0.0);
    let config = format!("a = [{}]", "0,".repeat(31 << 19));
    assert_keeps_its_config(&mut game, &config, "limited to 8000000 keys and items of lists");
}

#[test]
fn a_config_that_needs_more_than_there_is_is_refused_at_the_stage_that_needs_it() {
    let mut game = capped(512, &[]);
    game.step(0.0);
    let crowd = |cameras| {
        let manager = format!(
            "enable_instanced_channels = true, primary_rig = 'r', channels = [{}]",
            "{},".repeat(1000)
        );
        format!(
            "manager = {{ {manager} }}\n[rigs.r.cameras]\n{}",
            each(cameras, |id| format!("c{id} = {{}}\n"))
        )
    };
    let zigzag = each(100_000, |id| format!("[{},0,{id}],", id % 2));
    let overlaps = each(10_000, |id| format!("targets.p{id}.track.name = 't'\ntriggers.q{id}.track = 't'\n"));
    for (config, stage) in [
        (format!("a = [{}]", "[0],".repeat(700_000)), "reading camkit.toml"),
        (each(100_000, |id| format!("k{id}.a.a.a.a.a.a.a.a = 0\n")), "reading camkit.toml"),
        ("\n".repeat(10 << 20), "reading camkit.toml"),
        (format!("world.tracks.t.points = [{zigzag}]"), "sampling the tracks"),
        (crowd(1000), "playing this config"),
        (format!("[world]\ntracks.t.points = [[0, 0, 0], [0, 0, 9]]\n{overlaps}"), "playing this config"),
    ] {
        assert_keeps_its_config(&mut game, &config, &format!("{stage} may take"));
    }
    game.project.write("camkit.toml", crowd(1));
    assert_eq!(game.reload()["views"].as_array().unwrap().len(), 1000);
}

#[test]
fn calls_that_keep_adding_are_refused_before_memory_runs_out() {
    let members = |call| Vec::from_iter((0..20_000).map(|id| format!("{call}_{id}")));
    let calls: [(&str, &dyn Fn(usize) -> Value); 3] = [
        ("set_group", &|call| json!({ "name": format!("g{call}"), "members": members(call) })),
        (
            "add_influence",
            &|call| json!({ "source": format!("{call}{}", "x".repeat(1 << 20)), "camera": "old", "amount": 1 }),
        ),
        ("add_camera", &|call| {
            let stage = json!({ "type": "impulse", "props": { "tags": vec!["a"; 50_000] } });
            json!({ "name": format!("c{call}"), "priority": -1, "stages": [stage] })
        }),
    ];
    for (method, params) in calls {
        let mut game = capped(400, &[]);
        game.step(0.0);
        let refusal = (0..).find_map(|call| game.try_call(method, params(call)).err()).unwrap();
        assert!(refusal.contains(NO_MEMORY), "{refusal}");
        assert_eq!(game.step(0.1)["views"][0]["camera"], "ch0/old");
    }
}

#[test]
fn a_report_that_would_not_fit_is_refused() {
    let mut game = capped(512, &[]);
    let tracks = each(40, |id| format!("world.tracks.t{id}.points = [[0, 0, 0], [0, 0, 9000]]\n"));
    game.project.write("camkit.toml", format!("{CONFIG}\n{tracks}"));
    game.reload();
    let members = Vec::from_iter((0..30_000).map(|id| id.to_string()));
    for name in 0..12 {
        game.call("set_group", json!({ "name": format!("g{name}"), "members": members }));
    }
    for method in ["dump", "describe_scene", "describe_world"] {
        assert!(game.try_call(method, json!({})).unwrap_err().contains(NO_MEMORY), "{method}");
    }
}

#[test]
fn so_is_one_that_lists_an_influence_in_every_channel() {
    let mut game = capped(512, &[]);
    let channels = format!("enable_instanced_channels = true, channels = [{}], target", "{},".repeat(1000));
    game.project.write("camkit.toml", CONFIG.replacen("target", &channels, 1));
    game.reload();
    game.call("add_influence", json!({ "source": "x".repeat(1 << 20), "camera": "old", "amount": 1 }));
    assert!(game.try_call("dump", json!({})).unwrap_err().contains(NO_MEMORY));
}

#[test]
fn a_call_before_the_first_step_is_kept_as_the_call_that_it_was() {
    let mut game = capped(256, &["--record", "run.jsonl"]);
    game.call("set_group", json!({ "name": "all", "members": [] }));
    for id in 0..5000 {
        game.call("add_group_member", json!({ "group": "all", "target": format!("p{id}") }));
    }
    game.step(0.1);
    assert_eq!(game.describe("world/all")["members"][4999]["target"], "p4999");
    assert!(game.project.path("run.jsonl").metadata().unwrap().len() < 5000 * 120);
    printed(game.project.run(&["replay", "run.jsonl", "--check", "--quiet"]));
}

#[test]
fn a_host_keeps_only_so_much_for_a_recording_that_has_not_begun() {
    let (project, mut host) = (Project::new(""), Host::new(Options::default().watch(false)));
    let members = Vec::from_iter((0..4096).map(|id| Member::new(&format!("{id:x>256}"))));
    (0..64).for_each(|_| host.set_group("all", members.clone()).unwrap());
    // It has let those calls go, so the recording starts from a snapshot.
    host.record(project.path("run.jsonl")).unwrap();
    assert!(project.path("run.jsonl").metadata().unwrap().len() < 4 << 20);
    host.step(0.1).unwrap();
}

#[test]
fn a_frame_has_only_so_many_events_and_riders_still_enter_their_triggers() {
    let entries = each(710, |id| format!("targets.p{id}.track.name = 't'\ntriggers.q{id}.track = 't'\n"));
    let mut host = Host::new(Options::default().watch(false));
    host.load_str(&format!("[world]\ntracks.t.points = [[0, 0, 0], [0, 0, 9]]\n{entries}")).unwrap();
    let events = &host.step(1.0).unwrap().events;
    assert_eq!(events.len(), 500_001);
    assert!(matches!(&events[500_000], Event::Warning { message, .. } if message.contains("500000 events")));
    assert_eq!(host.describe_entity("world/p709").unwrap()["triggers"].as_array().unwrap().len(), 710);
}
