//! Each stated limit: what reaches it works, and what passes it is refused by name.

use camkit::{Host, Member, Options, Transform};
use camkit_tests::*;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

const MIB: usize = 1 << 20;

/// Checks that the game refuses its config as it now is, in a message of a size to read.
#[track_caller]
fn assert_refused(game: &mut Game, limit: &str) {
    let reply = game.call("reload", json!({}));
    let message = reply["config_error"].as_str().expect("a refusal");
    assert!(message.len() < 2000, "the message has {} bytes", message.len());
    assert!(message.contains(limit), "{message}");
}

/// Checks that a game takes the config for `most`, and refuses that for one more.
#[track_caller]
fn assert_limit(most: usize, config: impl Fn(usize) -> String, limit: &str) {
    let mut game = Game::new(&config(most));
    game.step(0.0);
    game.project.write("camkit.toml", config(most + 1));
    assert_refused(&mut game, limit);
}

/// A file of that size which takes no room, so that nothing but a refusal is quick.
fn make_hollow(path: &Path, bytes: usize) {
    File::create(path).unwrap().set_len(bytes as u64).unwrap();
}

/// So many channels, of which none plays yet, on a rig of so many cameras.
fn crowd(channels: usize, cameras: usize) -> String {
    let cameras: String = (0..cameras).map(|index| format!("c{index} = {{}}\n")).collect();
    format!(
        "[manager]\nenable_instanced_channels = true\nprimary_rig = 'r'\nactive_channel_count = 0\n\
         channels = [{}]\n[rigs.r.cameras]\n{cameras}",
        "{},".repeat(channels)
    )
}

#[test]
fn a_config_file_is_limited_in_size() {
    assert_limit(32 * MIB, |bytes| "#".repeat(bytes), "a config file is limited to 32 MiB");
}

#[test]
fn includes_are_limited_in_size_all_together() {
    let mut game = Game::new("");
    game.step(0.0);
    game.project.write("big.toml", "#".repeat(MIB));
    game.project.write("camkit.toml", format!("include = [{}]", "'big.toml',".repeat(10_000)));
    assert_refused(&mut game, "limited to 64 MiB in all");
}

#[test]
fn includes_are_limited_in_depth() {
    let project = Project::new("include = ['1.toml']");
    for depth in 1..32 {
        project.write(format!("{depth}.toml"), format!("include = ['{}.toml']", depth + 1));
    }
    project.write("32.toml", "level.cores.deep = {}");
    let mut game = project.serve(&["--no-watch"]);
    assert_eq!(game.describe("level/deep")["kind"], "core");
    game.project.write("32.toml", "include = ['33.toml']");
    game.project.write("33.toml", "");
    assert_refused(&mut game, "includes are limited to 32 deep");
}

#[test]
fn includes_and_kit_folders_are_limited_in_number() {
    let mut game = Game::new("");
    game.project.write("empty.toml", "");
    let includes = |count| format!("include = [{}]", "'empty.toml',".repeat(count));
    game.project.write("camkit.toml", includes(4096));
    assert_eq!(game.call("reload", json!({}))["config_error"], Value::Null);
    game.project.write("camkit.toml", includes(4097));
    assert_refused(&mut game, "limited to 4096 includes");
    assert_limit(256, |count| format!("kits.folders = [{}]", "'kits',".repeat(count)), "256 kit folders");
}

#[test]
fn values_are_limited_in_depth_however_they_nest() {
    let dotted = |depth| format!("{}z", "a.".repeat(depth));
    let nested =
        |outer, inner| format!("{}1{}", format!("{{ {} = ", dotted(inner)).repeat(outer), "}".repeat(outer));
    let lists_of_tables: String =
        (0..63).map(|depth| format!("[[{}]]\n", dotted(depth).replace('z', "a"))).collect();
    let limit = "limited to 64 deep";
    let mut game = Project::new("").serve(&[]);
    game.step(0.0);
    for (config, cause) in [
        (format!("x = {}", nested(70, 70)), limit),
        (format!("x = {}", nested(65, 0)), limit),
        (format!("{lists_of_tables}x = {}", nested(64, 0)), "unknown key `a`"),
        (format!("x = [1\n{}", "a.b.c = 1.5\n".repeat(99)), "camkit.toml:2:"),
    ] {
        // The watcher's thread has the smallest stack.
        game.project.write("camkit.toml", config);
        let frame = game.wait_for("reload_failed");
        assert!(frame["events"][0]["message"].as_str().unwrap().contains(cause), "{frame}");
    }
}

#[test]
fn channels_are_limited() {
    assert_limit(65_536, |channels| crowd(channels, 1), "limited to 65536 channels");
}

#[test]
fn track_points_are_limited_in_each_track_and_in_all() {
    let track = |name: &str, points| {
        let points: String = (0..points).map(|z| format!("[0,0,{z}],")).collect();
        format!("world.tracks.{name}.points = [{points}]\n")
    };
    assert_limit(100_000, |points| track("a", points), "limited to 100000 points");
    let mut game = Game::new("");
    game.step(0.0);
    game.project.write("camkit.toml", track("a", 100_000) + &track("b", 100_000) + &track("c", 50_001));
    assert_refused(&mut game, "limited to 250000 track points in all");
}

#[test]
fn a_configs_tables_are_limited() {
    let entries = |count| (0..count).map(|index| format!("e{index} = {{}}\n")).collect::<String>();
    let mut game = Game::new(&format!("[world.targets]\n{}", entries(100_000)));
    game.step(0.0);
    for (config, limit) in [
        (format!("[world.targets]\n{}", entries(100_001)), "world.targets: this table is limited to 100000"),
        (format!("[level.cores]\n{}", entries(100_001)), "limited to 100000 cores"),
        ("[[blends]]\n".repeat(100_001), "limited to 100000 blends"),
    ] {
        game.project.write("camkit.toml", config);
        assert_refused(&mut game, limit);
    }
}

#[test]
fn calls_make_no_target_or_group_past_the_limit_but_a_config_still_does() {
    let mut host = Host::new(Options::default().watch(false));
    let place = |host: &mut Host, name: &str| host.set_target(name, Transform::default());
    (0..250_000).for_each(|index| place(&mut host, &index.to_string()).unwrap());
    for refusal in [place(&mut host, "late"), host.set_group("late", [])] {
        assert_eq!(refusal.unwrap_err().to_string(), "a game is limited to 250000 targets and groups");
    }
    place(&mut host, "7").unwrap();
    host.remove_target("7").unwrap();
    place(&mut host, "late").unwrap();
    host.load_str("world.targets.hero = {}").unwrap();
    assert_eq!(host.describe_entity("world/hero").unwrap()["kind"], "target");
}

#[test]
fn a_groups_members_and_a_targets_influences_are_limited() {
    let mut host = Host::new(Options::default().watch(false));
    host.set_group("all", (0..65_536).map(|index| Member::new(&index.to_string()))).unwrap();
    let refusal = host.add_group_member("all", Member::new("late")).unwrap_err();
    assert_eq!(refusal.to_string(), "members: a group is limited to 65536 members");

    let mut influence = |source: u32, target| host.add_influence(&source.to_string(), Some(target), "eye", 1);
    (0..4096).for_each(|source| influence(source, "hero").unwrap());
    assert_eq!(influence(4096, "hero").unwrap_err().to_string(), "a target is limited to 4096 influences");
    influence(7, "hero").unwrap();
    influence(4096, "rival").unwrap();
}

const CAMERAS: &str = "limited to 1000000 cameras";

#[test]
fn cameras_are_counted_for_every_channel_with_the_levels_and_their_clones() {
    assert_limit(100, |cameras| crowd(10_000, cameras), CAMERAS);
    let with_level = |count, keys: &str| {
        let level: String = (0..count).map(|index| format!("l{index} = {{ {keys} }}\n")).collect();
        format!("{}[level.cameras]\n{level}", crowd(999, 1000))
    };
    assert_limit(1000, |count| with_level(count, ""), CAMERAS);
    assert_limit(1, |count| with_level(count, "scope = 'all_channels', clone_per_channel = true"), CAMERAS);
    assert_limit(1, |count| with_level(count, "scope = 'true_unique', all_channels_share = true"), CAMERAS);
}

#[test]
fn stages_are_limited_on_a_camera_and_in_a_game() {
    let stages = |count| format!("stages = [{}]", "{ type = 'noise' },".repeat(count));
    assert_limit(
        64,
        |count| format!("level.cameras.c.{}", stages(count)),
        "a camera is limited to 64 stages",
    );
    let in_crowd = |count| format!("{}c.{}", crowd(50_000, 0), stages(count));
    assert_limit(40, in_crowd, "limited to 2000000 stages");

    let mut game = Game::new(&in_crowd(40));
    let staged = |count| json!({ "name": "late", "stages": vec![json!({ "type": "noise" }); count] });
    assert!(game.try_call("add_camera", staged(65)).unwrap_err().contains("limited to 64 stages"));
    assert!(game.try_call("add_camera", staged(1)).unwrap_err().contains("limited to 2000000 stages"));
}

#[test]
fn props_are_limited_in_size_counting_each_copy() {
    // The brackets and quotes round a tag take four bytes.
    let tagged =
        |bytes: usize| format!("[{{ type = 'impulse', props.tags = ['{}'] }}]", "x".repeat(bytes - 4));
    let limit = "limited to 64000000 bytes of props";
    assert_limit(64_000, |bytes| format!("{}c.stages = {}", crowd(1000, 0), tagged(bytes)), limit);

    let mut game = Project::new(&crowd(1000, 0)).with_kit("sampler").serve(&["--no-watch"]);
    let clone = json!({ "name": "c", "type": "perch", "scope": "all_channels", "clone_per_channel": true });
    game.call("add_camera", clone);
    let props = json!({ "label": "x".repeat(64_000) });
    assert!(game.refused("set_props", json!({ "camera": "level/c", "props": props })).contains(limit));
}

#[test]
fn cameras_nest_as_deep_by_call_as_in_a_config() {
    let chain = |depth| {
        let links: String = (0..depth).map(|index| format!("c{}.parent = 'c{index}'\n", index + 1)).collect();
        format!("[level.cameras]\nc0 = {{}}\n{links}")
    };
    assert_limit(64, chain, "more than 64 deep");
    let mut game = Game::new(&chain(63));
    game.call("add_camera", json!({ "name": "c64", "parent": "level/c63" }));
    let refusal = game.refused("add_camera", json!({ "name": "c65", "parent": "level/c64" }));
    assert_eq!(refusal, "parent: a camera is limited to 64 cameras above it");
}

#[test]
fn cameras_that_calls_add_count_until_they_are_removed() {
    // That leaves room for 1,000: a clone and its 999 copies.
    let mut game = Game::new(&crowd(999, 1000));
    let clone = json!({ "name": "clone", "scope": "all_channels", "clone_per_channel": true });
    game.call("add_camera", clone.clone());
    assert!(game.refused("add_camera", json!({ "name": "one" })).contains(CAMERAS));
    game.project.edit("c0 = {}", "c0 = {}\nanother = {}");
    assert_refused(&mut game, CAMERAS);

    game.call("remove_camera", json!({ "camera": "level/clone" }));
    game.call("add_camera", json!({ "name": "one" }));
    assert!(game.refused("add_camera", clone).contains(CAMERAS));
}

#[test]
fn a_request_is_refused_as_soon_as_it_is_too_long() {
    let mut game = Game::new("");
    let request = r#"{"jsonrpc": "2.0", "id": 1, "method": "step", "params": {"dt": 1}}"#;
    let longest = request.to_owned() + &" ".repeat(4 * MIB - request.len());
    game.send(format!("{longest}\n").as_bytes());
    assert_eq!(game.reply()["result"]["time"], 1.0);

    game.send(format!("{longest} ").as_bytes());
    assert_eq!(game.reply()["error"]["message"], "a request is limited to 4 MiB");
    game.send(format!("{request}\n").as_bytes());
    assert_eq!(game.step(0.0)["time"], 1.0, "the rest of the line is no request");
}

#[test]
fn no_message_repeats_the_whole_of_a_huge_key_or_value() {
    let huge = "é ".repeat(20_000);
    let mut game = Game::new("world.groups.g = {}\nlevel.cameras.c = {}");
    game.step(0.0);
    let mut messages = Vec::new();
    for (config, cause) in [
        ("'HUGE' = 1", "unknown key"),
        ("'HUGE' = 1\n'HUGE' = 2", "is defined twice"),
        ("format = 'HUGE'", "expected a whole number"),
        ("format = HUGE", "must be quoted"),
        ("format = 1ZEROS.0", "is not a finite number"),
        ("include = ['HUGE']", "cannot read"),
        ("manager.layout = 'HUGE'", "unknown name"),
        ("manager.primary_rig = 'r'\nrigs.'HUGE' = {}", "unknown rig"),
        ("level.cameras.'HUGE' = {}", "limited to 256 bytes"),
        ("level.cameras.c.type = 'HUGE'", "unknown camera type"),
        ("level.cameras.c.props.'HUGE' = 1", "unknown prop"),
        ("[[level.cameras]]\nc = 'HUGE'\nd = 'HUGE'", "expected a table"),
        ("world.groups.g.members = [[\nLINES]]", "expected a target's name"),
    ] {
        let config = config.replace("ZEROS", &"0".repeat(50_000)).replace("LINES", &"1,\n".repeat(20_000));
        game.project.write("camkit.toml", config.replace("HUGE", &huge));
        messages.push((game.call("reload", json!({}))["config_error"].as_str().unwrap().to_owned(), cause));
    }
    for (method, params, cause) in [
        (&*huge, json!({}), "unknown method"),
        ("dump", json!({ &huge: 1 }), "unknown key"),
        ("describe_entity", json!({ "entity": huge }), "unknown entity"),
        ("remove_group_member", json!({ "group": "g", "target": huge }), "is not in the group"),
        ("begin_load_stage", json!({ "config": huge }), "cannot read"),
    ] {
        messages.push((game.refused(method, params), cause));
    }
    for (message, cause) in messages {
        assert!(message.contains(cause), "{message:.300} lacks {cause:?}");
        assert!(message.len() < 5000, "{cause:?} has {} bytes", message.len());
    }
    assert!(game.log().lines().all(|line| line.len() < 5000));
}

#[test]
fn clients_are_limited_until_one_leaves() {
    let project = Project::new("");
    let game = project.play(&[]);
    let connect = || connect(&game.socket());
    let mut clients: Vec<_> = (0..128).map(|_| connect()).collect();
    let limit = "limited to 128 clients";
    assert!(complaint(project.run(&["call", "frame"])).contains(limit));

    // This one asks only after the game has refused it and hung up, which the next one's refusal shows.
    let mut slow = camkit::Client::connect(Some(&game.socket())).unwrap();
    assert!(BufReader::new(connect()).lines().next().unwrap().unwrap().contains(limit));
    let refusal = slow.call("frame", &json!({})).unwrap_err().to_string();
    assert!(refusal.contains(limit), "{refusal}");

    clients.pop();
    wait_until("there is room", || project.run(&["call", "frame"]).status.success());
}

#[test]
fn a_library_is_limited_in_size() {
    let limit = "a library is limited to 1024 MiB";
    let project = Project::new("");
    let huge = native("kits/libhuge.so");
    project.write(&huge, "");
    make_hollow(&project.path(&huge), 1024 * MIB + 1);
    for verb in ["check", "install"] {
        let output = project.run(&["kit", verb, &huge]);
        assert_eq!(output.status.code(), Some(1));
        assert!(
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap().contains(limit),
            "{verb}"
        );
    }
    let frame = project.serve(&["--no-watch"]).step(0.0);
    assert!(events(&frame, "kit_rejected")[0]["message"].as_str().unwrap().contains(limit));
}
