//! Casts and debug lines from real libraries, in Rust and in C, in the game's process and in their own. Also the `layers`
//! of the types that come with camkit.

use camkit::{Cast, Contact, Event, Hit, Host, Options, Physics};
use camkit_api::DebugLine;
use camkit_tests::*;
use std::cell::RefCell;
use std::fs;

const DT: f64 = 1.0 / 60.0;

const GAME: &str = "
[manager]
enable_instanced_channels = true
channels = [{ target = 'a', rig = 'any' }, { target = 'b', rig = 'picky' }]

[rigs]
any.cameras.eye.type = 'feeler'
picky.cameras.eye = { type = 'feeler', props.layers = ['solid', 'é'] }

[world]
targets = { a = {}, b.position = [50, 0, 0] }
colliders.leaves = { box = { center = [0, 3, 0], size = [200, 2, 2] }, layers = ['foliage'] }
";

/// A roof on every layer, whose id needs all 64 bits. It notes each cast.
#[derive(Default)]
struct Roof(RefCell<Vec<String>>);

impl Physics for Roof {
    fn cast(&self, _: &Cast) -> Option<Hit> {
        unreachable!("the host asks for contacts")
    }

    fn contact(&self, cast: &Cast) -> Option<Contact> {
        let [camera, target] = [&cast.camera, &cast.target].map(|name| name.as_deref().unwrap_or("none"));
        let layers = Vec::from_iter(cast.layers.iter());
        self.0.borrow_mut().push(format!("{:?} {camera} {target} {layers:?}", cast.channel));
        Some(Contact::new(Hit { distance: 6.0, normal: [0.0, -1.0, 0.0] }, 77 << 32))
    }
}

fn in_c(flags: &[&str]) -> Vec<u8> {
    compile_c("tests/kits/feeler.c", flags)
}

/// The game with that library in its process, and then with it isolated.
fn hosts(library: &[u8]) -> [(Host, Project); 2] {
    [false, true].map(|isolate| {
        let project = Project::new(&format!("kits = {{ isolate = {isolate}, deadline = 60 }}\n{GAME}"));
        project.write(project.kit_path("feeler"), library);
        let mut host = Host::new(Options::default().watch(false).prober(camkit().get_program()));
        host.load(project.path("camkit.toml")).unwrap();
        host.start().unwrap();
        (host, project)
    })
}

fn in_each_language_and_process() -> impl Iterator<Item = (Host, Project)> {
    [fs::read(library("feeler")).unwrap(), in_c(&[])].into_iter().flat_map(|library| hosts(&library))
}

/// Each view's height, and an output.
fn step(host: &mut Host, physics: &Roof, output: &str) -> [(f64, Option<f64>); 2] {
    let frame = host.step_with(DT, physics).unwrap();
    [0, 1].map(|view| (frame.views[view].position[1], frame.views[view].outputs.get(output)))
}

fn faults(host: &mut Host) -> Vec<String> {
    let message = |event: &Event| {
        if let Event::KitFault { message, .. } = event { Some(message.clone()) } else { None }
    };
    host.step(DT).unwrap().events.iter().filter_map(message).collect()
}

#[test]
fn the_game_is_told_whose_cast_it_is_and_the_kit_what_it_met() {
    for (mut host, _project) in in_each_language_and_process() {
        let roof = Roof::default();
        assert_eq!(step(&mut host, &roof, "id"), [(2.0, None), (6.0, Some(77.0))]);
        assert_eq!(roof.0.take(), ["Some(0) ch0/eye a []", r#"Some(1) ch1/eye b ["solid", "é"]"#]);
    }
}

#[test]
fn a_kit_that_names_no_job_still_has_its_casts_told_apart() {
    for (mut host, _project) in hosts(&in_c(&["-DJOBLESS"])) {
        let roof = Roof::default();
        assert_eq!(step(&mut host, &roof, "id")[0], (2.0, None));
        let whose = Vec::from_iter(roof.0.take().into_iter().map(|cast| cast[..17].to_owned()));
        assert_eq!(whose, ["Some(0) ch0/eye a", "Some(1) ch1/eye b"]);
    }
}

#[test]
fn in_a_host_with_no_extensions_a_c_kit_meets_every_layer_and_draws_nothing() {
    for (mut host, _project) in hosts(&in_c(&["-DOLD_HOST", "-DON_HIT=top.y += met.id + met.has_id"])) {
        host.set_debug_drawing(true);
        assert_eq!(step(&mut host, &Roof::default(), "id"), [(2.0, None); 2]);
        assert_eq!(host.debug_lines(), []);
    }
}

#[test]
fn lines_and_points_last_a_step_and_arrive_only_while_someone_looks() {
    let drawn = [(0.0, 2.0), (50.0, 6.0)].map(|(x, top)| {
        let (target, point) = (DVec3::X * x, DVec3::X * (x + 3.0));
        [DebugLine::new(target, target.with_y(top), 0xff00ff), DebugLine::new(point, point, 0x0000ff)]
    });
    for (mut host, _project) in in_each_language_and_process() {
        for is_on in [false, true, true, false] {
            host.set_debug_drawing(is_on);
            let drawing = Some(f64::from(is_on));
            assert_eq!(step(&mut host, &Roof::default(), "drawing"), [(2.0, drawing), (6.0, drawing)]);
            assert_eq!(host.debug_lines(), if is_on { drawn.as_flattened() } else { &[] });
        }
    }
}

#[test]
fn a_wrong_job_or_layer_is_a_fault_that_says_so() {
    let long = format!(r#"camkit_set_layers(scene, job, (const char *[]){{"{}"}}, 1)"#, "a".repeat(64));
    for (misdeed, cause) in [
        ("camkit_cast(scene, count, at, top, 0, &met)", "a job that it was not given"),
        ("camkit_set_layers(scene, -1, NULL, 0)", "a job that it was not given"),
        ("camkit_set_layers(scene, job, (const char *[17]){0}, 17)", "at most 16 layers, not 17"),
        ("camkit_set_layers(scene, job, (const char *[]){NULL}, 1)", "from 1 to 63 bytes"),
        (&long, "unlike \"aaaa"),
    ] {
        for (mut host, _project) in hosts(&in_c(&[&format!("-DFIRST={misdeed}")])) {
            let faults = faults(&mut host);
            assert!(faults.len() == 1 && faults[0].contains(cause), "{misdeed}: {faults:?}");
        }
    }
}

/// A hero at the origin, with a hedge 2 m along Z, a wall at 4 m, and a canopy 8 m up.
fn garden(rest: &str) -> String {
    format!(
        "manager = {{ primary_rig = 'r', target = 'hero' }}
        {rest}
        [world.colliders]
        hedge = {{ box = {{ center = [0, 0, 2.25], size = [20, 10, 0.5] }}, layers = ['foliage'] }}
        wall = {{ box = {{ center = [0, 0, 4.25], size = [20, 10, 0.5] }}, layers = ['solid'] }}
        canopy = {{ box = {{ center = [0, 7.5, 0], size = [1, 1, 1] }}, layers = ['foliage'] }}"
    )
}

fn boom(stage: &str, layers: &str) -> String {
    garden(&format!(
        "world.targets.hero = {{}}
        rigs.r.cameras.c = {{ type = 'follow', props.offset = [0, 0, 6], stages = [{{ type = '{stage}', props.layers = {layers} }}] }}"
    ))
}

#[test]
fn only_its_layers_stop_a_colliding_camera() {
    for stage in ["collide", "deocclude"] {
        for (layers, length) in
            [("[]", 1.8), ("['solid']", 3.8), ("['solid', 'foliage']", 1.8), ("['water']", 6.0)]
        {
            let eye = position(&Game::new(&boom(stage, layers)).steps(DT, 3), 0);
            assert!((eye.z - length).abs() < 1e-9, "{stage} {layers}: {eye}");
        }
    }
}

#[test]
fn layers_that_cannot_be_cast_through_are_refused_by_name() {
    let many = format!("{:?}", ["a"; 17]);
    for (layers, cause) in [
        ("['']".to_owned(), "from 1 to 63 bytes"),
        (format!("['{}']", "a".repeat(64)), "from 1 to 63 bytes"),
        (many, "16 layers"),
    ] {
        let refusal =
            Host::new(Options::default()).load_str(&boom("collide", &layers)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{layers}: {refusal}");
    }
}

#[test]
fn only_its_layers_stop_a_walker_or_are_ground_to_a_strategy_camera() {
    for (layers, stop, ground) in [("[]", 2.0, 8.0), ("['solid']", 4.0, 0.0)] {
        let mut game = Game::new(&garden(&format!(
            "world.targets.hero.mover = {{ type = 'walk', props = {{ relative_to = 'world', layers = {layers} }} }}
            rigs.r.cameras.c = {{ type = 'strategy', props.layers = {layers} }}"
        )));
        game.call("set_input", json!({ "move": [0, -1] }));
        game.step(0.0);
        assert!((vector(&game.step(0.0)["views"][0]["subject"]).y - ground).abs() < 1e-9, "{layers}");
        game.steps(DT, 120);
        let feet = vector(&game.describe("world/hero")["position"]);
        assert!((feet.z - (stop - 0.35)).abs() < 0.01, "{layers}: {feet}");
    }
}

#[test]
fn only_its_layers_block_a_clear_shot() {
    for (layers, winner) in [("[]", "ch0/front"), ("['solid']", "ch0/behind_hedge")] {
        let config = garden(
            "world.targets.hero = {}
            rigs.r.cameras.behind_hedge = { type = 'fixed', priority = 1, props.position = [0, 1, 3.5] }
            rigs.r.cameras.front = { type = 'fixed', props.position = [0, 1, -5] }",
        );
        let arbiter = format!("'hero', arbiter = {{ type = 'clear_shot', props.layers = {layers} }} }}");
        let project = Project::new(&config.replace("'hero' }", &arbiter)).with_kit("camkit_cinema");
        assert_eq!(project.serve(&["--no-watch"]).steps(DT, 120)["views"][0]["camera"], winner);
    }
}
