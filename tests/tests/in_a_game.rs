//! What an engine needs of the library: matrices, fixed ticks, a moving origin, its own stages, and tools.

use camkit::api::glam::{DMat4, DVec4};
use camkit::api::prelude::*;
use camkit::{Cast, Client, Depth, Hit, Host, Impulse, Options, Physics, Registration, Transform, View};
use camkit_tests::{Project, Value, assert_near, complaint, json, printed, wait_until};

/// A game of one camera, with these keys, whose target is `p`.
fn config(camera: &str) -> String {
    format!("manager = {{ primary_rig = 'r', target = 'p' }}\n[rigs.r.cameras.c]\n{camera}")
}

fn start(mut host: Host, camera: &str) -> Host {
    host.load_str(&config(camera)).unwrap();
    host.start().unwrap();
    host
}

fn game(camera: &str) -> Host {
    start(Host::new(Options::default()), camera)
}

/// On a 2:1 screen, from (10, 5, 0) along +X, so that +Z is to the right. It sees from 1 m to 101 m.
fn view_through(lens: &str) -> View {
    let mut host = game(&format!(
        "type = 'fixed'\nprops = {{ position = [10, 5, 0], look_at = [20, 5, 0] }}\nlens = {{ near = 1, far = 101, {lens} }}"
    ));
    host.set_screen(1000.0, 500.0).unwrap();
    host.step(0.1).unwrap().views[0].clone()
}

/// `expected` has its depth from 0 to 1.
#[track_caller]
fn assert_projects(view: &View, [x, y, z]: [f64; 3], expected: [f64; 3]) {
    let [across, up, deep] = expected;
    for (depth, deep) in [(Depth::ZeroToOne, deep), (Depth::MinusOneToOne, 2.0 * deep - 1.0)] {
        let [projection, to_eye] = [view.projection_matrix(depth), view.view_matrix()]
            .map(|columns| DMat4::from_cols_array_2d(&columns));
        let clip = projection * to_eye * DVec4::new(x, y, z, 1.0);
        assert!(clip.w > 0.0);
        assert_near(clip.truncate() / clip.w, [across, up, deep], 1e-12);
    }
}

#[test]
fn a_perspective_view_projects_its_frustum_onto_the_clip_volume() {
    let view = view_through("fov = 90");
    assert_projects(&view, [11.0, 6.0, 2.0], [1.0, 1.0, 0.0]);
    assert_projects(&view, [111.0, -96.0, -202.0], [-1.0, -1.0, 1.0]);
    // Depth is far · (d − near) / (d · (far − near)).
    assert_projects(&view, [20.0, 10.0, 5.0], [0.25, 0.5, 0.909]);
}

#[test]
fn an_orthographic_view_projects_its_box_onto_the_clip_volume() {
    let view = view_through("ortho_half_height = 4");
    assert_projects(&view, [11.0, 9.0, 8.0], [1.0, 1.0, 0.0]);
    assert_projects(&view, [111.0, 1.0, -8.0], [-1.0, -1.0, 1.0]);
    assert_projects(&view, [36.0, 7.0, 2.0], [0.25, 0.5, 0.25]);
}

#[test]
fn a_view_that_is_rolled_right_shows_the_sky_to_its_left() {
    let (sin, cos) = (0.5, 0.75_f64.sqrt());
    assert_projects(&view_through("fov = 90, roll = 30"), [20.0, 15.0, 0.0], [-sin / 2.0, cos, 0.909]);
    assert_projects(&view_through("ortho_half_height = 4, roll = 90"), [36.0, 9.0, 0.0], [-0.5, 0.0, 0.25]);
}

#[test]
fn a_target_that_ticks_at_50_hz_moves_evenly_at_144() {
    const TICK: f64 = 1.0 / 50.0;
    let mut host = game("type = 'follow'\nprops.half_life = 0");
    host.add_target_sample("p", Transform::at([0.0; 3])).unwrap();
    let (mut ticks, mut unspent, mut path) = (0.0, 0.0, Vec::new());
    for _ in 0..300 {
        unspent += 1.0 / 144.0;
        while unspent >= TICK {
            (ticks, unspent) = (ticks + 1.0, unspent - TICK);
            host.add_target_sample("p", Transform::at([10.0 * ticks * TICK, 0.0, 0.0])).unwrap();
        }
        host.set_sample_fraction(unspent / TICK).unwrap();
        path.push(host.step(1.0 / 144.0).unwrap().views[0].position[0]);
    }
    // The first tick comes in the third frame.
    for pair in path[2..].windows(2) {
        assert!((pair[1] - pair[0] - 10.0 / 144.0).abs() < 1e-9, "{pair:?}");
    }
}

#[test]
fn a_game_with_fixed_ticks_warps_and_then_gives_that_ticks_sample() {
    let mut host = game("type = 'follow'\nprops.half_life = 0");
    let x_at = |host: &mut Host, fraction| {
        host.set_sample_fraction(fraction).unwrap();
        host.step(0.01).unwrap().views[0].position[0]
    };
    let at = |x| Transform::at([x, 0.0, 0.0]);
    [0.0, 1.0].into_iter().for_each(|x| host.add_target_sample("p", at(x)).unwrap());
    assert_eq!(x_at(&mut host, 0.5), 0.5);
    host.warp_target("p", at(100.0)).and_then(|()| host.add_target_sample("p", at(100.0))).unwrap();
    assert_eq!(x_at(&mut host, 0.5), 100.0);
    host.add_target_sample("p", at(101.0)).unwrap();
    assert_eq!(x_at(&mut host, 0.5), 100.5);
}

/// Solid beyond this Z.
struct Wall(f64);

impl Physics for Wall {
    fn cast(&self, &Cast { from, to, radius, .. }: &Cast) -> Option<Hit> {
        let (face, length) = (self.0 - radius, DVec3::from(from).distance(to.into()));
        let share = if from[2] >= face { 0.0 } else { (face - from[2]) / (to[2] - from[2]) };
        (from[2].max(to[2]) >= face).then_some(Hit { distance: share * length, normal: [0.0, 0.0, -1.0] })
    }
}

#[test]
fn after_a_rebase_the_frames_go_on_unchanged_but_for_the_offset() {
    let run = |shift: DVec3| {
        let mut host = game(
            "type = 'follow'\nprops = { offset = [0, 2, 5], half_life = 0.3 }
             stages = [{ type = 'collide' }, { type = 'impulse' }, { type = 'noise' }]
             [level.cameras.tower]\ntype = 'fixed'\nprops.position = [9, 9, -9]\npriority = -1
             [[blends]]\nseconds = 0.5",
        );
        let (mut origin, mut views) = (DVec3::ZERO, Vec::new());
        for step in 0..90 {
            let hero = DVec3::new(0.2, 0.0, 0.01) * f64::from(step);
            host.set_target("p", Transform::at(hero - origin)).unwrap();
            if step % 20 == 10 {
                host.rebase_origin(shift).unwrap();
                origin += shift;
            }
            match step {
                15 => host.add_impulse(&Impulse::default().at(hero - origin)).unwrap(),
                35 => host.warp_target("p", Transform::at(hero - origin)).unwrap(),
                45 => host.set_priority("level/tower", 9).unwrap(),
                _ => {}
            }
            let view = &host.step_with(0.02, &Wall(3.0 - origin.z)).unwrap().views[0];
            views.push((DVec3::from(view.position) + origin, DQuat::from_array(view.rotation)));
        }
        assert_eq!(host.origin(), origin.to_array());
        views
    };
    let (plain, rebased) = (run(DVec3::ZERO), run(DVec3::new(4096.5, -30.0, 1e5)));
    assert!(plain[..45].iter().all(|(eye, _)| eye.z < 3.0), "the wall is in the way");
    assert_near(plain[89].0, [9.0, 9.0, -9.0], 1e-9);
    for ((eye, turn), (expected_eye, expected_turn)) in rebased.into_iter().zip(plain) {
        assert_near(eye, expected_eye, 1e-6);
        assert!(turn.abs_diff_eq(expected_turn, 1e-6));
    }
}

#[test]
fn a_rebase_moves_the_latest_frame_at_once_and_leaves_descriptions_alone() {
    let mut host = game("type = 'fixed'\nprops.position = [10, 2, 0]");
    host.step(0.1).unwrap();
    host.rebase_origin([8.0, 0.0, 0.0]).unwrap();
    assert_eq!(host.frame().views[0].position, [2.0, 2.0, 0.0]);
    assert_eq!(host.describe_scene()["views"][0]["position"], json!([10.0, 2.0, 0.0]));
}

#[derive(Props)]
enum Way {
    Up,
    Down,
}

#[derive(Props)]
#[allow(dead_code, reason = "only its declaration matters")]
struct Stop {
    /// Whose it is.
    of: TargetRef,
    /// How long it lasts.
    #[prop(default = 2, max = 9)]
    beats: i64,
}

#[derive(Props)]
struct HoistProps {
    /// How far it goes.
    #[prop(default = 1.5, min = 0.0, unit = "m")]
    by: f64,
    /// Which way.
    #[prop(default = Way::Down)]
    way: Way,
    /// Every other kind of prop.
    #[prop(default = vec![[1.0, 2.0, 3.0]])]
    _points: Vec<DVec3>,
    /// A list of records.
    _stops: Vec<Stop>,
    /// An optional reference.
    _rail: Option<TrackRef>,
    /// Text.
    #[prop(default = "rope")]
    _sound: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct Hoist;

impl Stage for Hoist {
    type Props = HoistProps;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &HoistProps, _: &Step, mut pose: Pose) -> Pose {
        pose.position.y += if matches!(props.way, Way::Up) { props.by } else { -props.by };
        pose
    }
}

impl Camera for Hoist {
    type Props = Stop;
    const LENS: Lens = Lens { far: 50.0, ..Lens::STANDARD };

    fn update(&mut self, _: &Stop, _: &Step) -> Option<Pose> {
        Some(Pose::ORIGIN)
    }
}

fn with_own_types() -> Host {
    let mut host = Host::new(Options::default());
    host.register(Registration::stage::<Hoist>("hoist", "Lifts or lowers any camera")).unwrap();
    host.link(
        Kit::new("yard").camera::<Hoist>("crane", "Stands still").camera::<Hoist>("chase", "A namesake"),
    )
    .unwrap();
    host
}

#[test]
fn a_games_own_stage_works_on_a_built_in_camera() {
    let camera =
        "type = 'fixed'\nprops.position = [0, 2, 0]\nstages = [{ type = 'hoist', props.way = 'up' }]";
    assert_eq!(start(with_own_types(), camera).step(0.1).unwrap().views[0].position, [0.0, 3.5, 0.0]);
}

#[test]
fn exported_types_let_the_tools_judge_a_config_as_the_game_does() {
    let camera = "type = 'crane'\nprops.of = 'p'\nstages = [{ type = 'hoist', props.by = 2 }]";
    let (project, host) = (Project::new(&config(camera)), with_own_types());
    let exported = host.export_types();
    assert_eq!(exported["types"].as_array().unwrap().len(), 3);
    project.write("types.json", format!("\u{feff}{exported:#}").replace('\n', "\r\n"));
    let check = || project.run(&["check", "camkit.toml", "--types", "types.json"]);

    assert!(complaint(project.run(&["check", "camkit.toml"])).contains("unknown camera type `crane`"));
    let report = printed(check());
    assert!(report.contains("starts on ch0/c") && !report.contains("warning"), "{report}");
    for (from, to, cause) in [
        ("by = 2", "by = -2", "it must be 0 or more"),
        ("by = 2", "way = 'upp'", "Did you mean `up`?"),
        ("props.of = 'p'", "", "the prop `of` is missing"),
        ("'crane'", "'yard:chase'\nlens.near = 60", "the far plane (50)"),
    ] {
        project.write("camkit.toml", config(&camera.replace(from, to)));
        assert!(complaint(check()).contains(cause), "{to}");
    }
    let schema: Value =
        serde_json::from_str(&printed(project.run(&["schema", "--types", "types.json"]))).unwrap();
    assert_eq!(schema, host.config_schema());
}

#[test]
fn a_types_file_that_is_damaged_or_newer_is_refused_with_the_cause() {
    let (project, whole) = (Project::new(""), with_own_types().export_types().to_string());
    for (from, to, cause) in [
        ("{", "<", "it is not JSON"),
        (&whole, "[]", "it is not what `export_types` returns"),
        ("\"camkit_types\":1", "\"camkit_types\":2", "it is of format 2"),
        ("\"float\"", "\"flaot\"", "props.by.kind: unknown kind `flaot`"),
        ("1.5", "-1.5", "it must be 0 or more"),
    ] {
        project.write("types.json", whole.replace(from, to));
        let said = complaint(project.run(&["check", "camkit.toml", "--types", "types.json"]));
        assert!(said.contains("types.json") && said.contains(cause), "{said}");
    }
}

#[test]
fn tools_steer_a_game_that_listens_until_it_ends() {
    let (project, mut host) = (Project::new(""), start(with_own_types(), "type = 'fixed'"));
    let socket = host.listen(Some(&project.path("game.sock"))).unwrap().to_owned();
    let tool = std::thread::spawn(move || {
        let mut client = Client::connect(Some(&socket)).unwrap();
        client.call("pick_camera", &json!({ "type": "crane", "props": { "of": "p" } })).unwrap();
        client.call("export_types", &json!({})).unwrap()
    });
    wait_until("the tool is done", || host.step(0.01).is_ok() && tool.is_finished());
    assert_eq!(tool.join().unwrap(), host.export_types());
    assert_eq!(host.frame().views[0].camera_type.as_deref(), Some("crane"));
    drop(host);
    assert!(!project.path("game.sock").exists());
}

#[test]
fn a_socket_outlasts_a_repeated_or_refused_listen() {
    let (project, mut host) = (Project::new(""), game("type = 'fixed'"));
    let socket = project.path("game.sock");
    assert_eq!(host.listen(Some(&socket)).unwrap(), socket);
    assert_eq!(host.listen(Some(&socket)).unwrap(), socket);
    let (taken, mut other) = (project.path("other.sock"), game("type = 'fixed'"));
    other.listen(Some(&taken)).unwrap();
    assert!(host.listen(Some(&taken)).is_err());
    assert!(Client::connect(Some(&socket)).is_ok());
}

#[test]
fn two_hosts_in_one_game_each_get_a_socket() {
    let mut hosts = [game("type = 'fixed'"), game("type = 'fixed'")];
    let [first, second] = hosts.each_mut().map(|host| host.listen(None).unwrap());
    assert_ne!(first, second);
}

#[test]
fn a_prober_that_cannot_be_run_is_named_in_full() {
    let project = Project::new("").with_kit("camkit_ride");
    let mut host = Host::new(Options::default().prober("tools/camkit"));
    host.load(project.path("camkit.toml")).unwrap();
    let prober = std::env::current_dir().unwrap().join(camkit_tests::native("tools/camkit"));
    let problem = host.kit_problems().next().unwrap();
    assert!(problem.contains(&format!("cannot run the prober {}", prober.display())), "{problem}");
}
