//! The game's own axes and units.

use crate::{FRAME, game, host};
use camkit::{
    Axis, Cast, Depth, ErrorKind, Hit, Host, Impulse, InputChange, Member, NewCamera, OnTrack, Options,
    Physics, Replay, Space, Transform, Up, View,
};
use camkit_api::glam::{DMat3, DMat4};
use camkit_tests::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RIGID: &str = "type = 'follow', props = { offset = [0, 2, 5] }";

#[test]
fn in_unreals_space_the_eye_is_in_centimetres_and_its_x_points_at_the_target() {
    let mut game = Game::new(&format!(
        "manager = {{ primary_rig = 'r', target = 'hero' }}\nrigs.r.cameras.cam = {{ {RIGID} }}"
    ));
    game.call("set_space", json!({ "preset": "unreal" }));
    game.call("set_target", json!({ "name": "hero", "position": [1000, 200, 0] }));
    let frame = game.step(FRAME);
    assert_near(position(&frame, 0), [500.0, 200.0, 200.0], 1e-9);
    assert_near(rotation(&frame, 0) * DVec3::X, DVec3::new(5.0, 0.0, -2.0).normalize(), 1e-9);
    assert_near(vector(&frame["views"][0]["subject"]), [1000.0, 200.0, 0.0], 1e-9);
    assert_about(&frame["views"][0]["focus_distance"], 100.0 * 29f64.sqrt(), 1e-9);
    assert_near(
        vector(&game.call("describe_entity", json!({ "entity": "world/hero" }))["position"]),
        [2.0, 0.0, -10.0],
        1e-9,
    );
}

#[test]
fn a_space_that_makes_no_sense_or_comes_late_is_refused() {
    let mut served = Game::new("");
    for (params, cause) in [
        (json!({ "preset": "unreel" }), "unreal"),
        (json!({}), "give either a `preset`"),
        (json!({ "preset": "unity", "units_per_metre": 2 }), "give either a `preset`"),
        (json!({ "right": "+x", "up": "-x", "forward": "+z" }), "three different axes"),
        (json!({ "right": "+x", "up": "y", "forward": "+z" }), "+y"),
        (json!({ "right": "+x", "up": "+y", "forward": "+z", "units_per_metre": 0 }), "units_per_metre"),
    ] {
        let answer = served.refused("set_space", params);
        assert!(answer.contains(cause), "{answer}");
    }
    let mut host = game(RIGID, "");
    host.step(0.0).unwrap();
    assert_eq!(host.set_space(Space::UNITY).unwrap_err().kind(), ErrorKind::WrongState);
    assert_eq!(host.space(), Space::CAMKIT);
    host.set_space(Space::CAMKIT).unwrap();
}

const CONFIG: &str = r#"
blends = [{ seconds = 0.3 }]
world.tracks.road.points = [[0, 0, 0], [0, 0, -60], [30, 0, -90]]
level.cores.tv = {}

[manager]
enable_instanced_channels = true
primary_rig = "r"
channels = [{ target = "hero" }, { target = "both" }, { target = "car" }]

[rigs.r.cameras]
orbit = { priority = 1, stages = [{ type = "collide" }, { type = "impulse" }] }
chase = { type = "chase", lens = { shift = [0.1, 0.2] } }
flat = { type = "side" }
post = { type = "fixed", props = { position = [0, 5, 5] } }
"#;

/// A game that thinks in a space, and is told what to do in camkit's. It converts by matrices, as camkit does not.
struct Engine {
    /// From camkit's directions to its own.
    axes: DMat3,
    units: f64,
}

impl Engine {
    fn of(space: Space) -> Self {
        let [right, up, forward] = space.axes().map(|axis| match axis {
            Axis::PlusX => DVec3::X,
            Axis::MinusX => DVec3::NEG_X,
            Axis::PlusY => DVec3::Y,
            Axis::MinusY => DVec3::NEG_Y,
            Axis::PlusZ => DVec3::Z,
            Axis::MinusZ => DVec3::NEG_Z,
        });
        Self { axes: DMat3::from_cols(right, up, -forward), units: space.units_per_metre() }
    }

    fn point(&self, point: impl Into<DVec3>) -> DVec3 {
        self.axes * point.into() * self.units
    }

    fn turn(&self, turn: DQuat) -> DQuat {
        DQuat::from_mat3(&(self.axes * DMat3::from_quat(turn) * self.axes.transpose()))
    }

    fn play(&self, host: &mut Host, (call, place, number): Move) {
        let (point, turn) = (self.point(place), self.turn(DQuat::from_scaled_axis(DVec3::from(place) / 9.0)));
        let (to, length) = (Transform::at(point).rotated(turn), number * self.units);
        let way = self.axes * (DVec3::from(place) / 30.0 + DVec3::Y);
        let on_road = OnTrack::new("road", [length * 20.0, length, length / 2.0]);
        match call {
            0 => host.set_target("hero", to),
            1 => host.target_handle("hero").and_then(|hero| host.set_targets(&[(hero, to)])),
            2 => host.add_target_sample("car", to).and(host.set_sample_fraction(0.5)),
            3 => host.warp_target("hero", to),
            4 => host.set_track_position("car", &on_road),
            5 => host.warp_target_on_track("car", &on_road),
            6 => host.add_group_member("both", Member::new("car").radius(length)),
            7 => host.add_impulse(&Impulse::default().at(point).direction(way)),
            8 => host.add_impulse(&Impulse::default()),
            9 => host.rebase_origin(point),
            10 => host.set_up(0, Some(Up::Direction(way.into()))),
            11 => host.set_up(2, Some(Up::AwayFrom(self.point([0.0, -90.0, 0.0]).into()))),
            12 => host.set_prop("ch1/post", "position", point).and(host.set_priority("ch1/post", 5)),
            13 => host.pick_camera_with(2, "fixed", &[("position", point.into())]),
            14 => {
                let camera = NewCamera::new("fixed", &[("position", point.into())]);
                host.remove_camera("level/new").ok();
                host.add_new_camera("new", None, camera, None)
                    .and_then(|_| host.dispatch("level/tv", "level/new"))
            }
            15 => host.set_priority("ch0/chase", 5),
            16 => host.set_priority("ch2/flat", 5),
            _ => host.set_input(0, &InputChange::default().look(place[0] * 9.0, place[1])),
        }
        .unwrap()
    }

    fn start(&self, host: &mut Host, space: Space) {
        host.set_space(space).unwrap();
        host.set_target("hero", Transform::at(self.point([0.0, 0.0, -1.0]))).unwrap();
        host.set_target("car", Transform::at(self.point([2.0, 0.0, 0.0]))).unwrap();
        host.set_group("both", [Member::new("hero").radius(self.units)]).unwrap();
    }

    fn assert_shows(&self, view: &View, own: &View) {
        let assert_same = |found: f64, expected: f64| {
            assert!((found - expected).abs() <= 1e-6 * (1.0 + expected.abs()), "{view:?}\n{own:?}")
        };
        assert_near(view.position.into(), self.point(own.position), 1e-6 * self.units);
        assert_near(view.stable_position.into(), self.point(own.stable_position), 1e-6 * self.units);
        assert_near(
            view.subject.unwrap_or_default().into(),
            self.point(own.subject.unwrap_or_default()),
            1e-6 * self.units,
        );
        for (found, expected) in [(view.rotation, own.rotation), (view.stable_rotation, own.stable_rotation)]
        {
            assert_same(DQuat::from_array(found).dot(self.turn(DQuat::from_array(expected))).abs(), 1.0);
        }
        let lengths = |view: &View| {
            [view.near, view.far, view.ortho_half_height.unwrap_or(0.0), view.focus_distance.unwrap_or(0.0)]
        };
        lengths(view)
            .into_iter()
            .zip(lengths(own))
            .for_each(|(found, own)| assert_same(found / self.units, own));

        let headed = DQuat::from_axis_angle(self.axes.y_axis, view.heading.to_radians());
        assert_same(headed.dot(self.turn(DQuat::from_rotation_y(own.heading.to_radians()))).abs(), 1.0);

        let seen = DVec3::from(own.position) + DQuat::from_array(own.rotation) * DVec3::new(1.0, 0.5, -7.0);
        let on_screen = |view: &View, point| {
            let [to_clip, to_eye] = [view.projection_matrix(Depth::OneToZero), view.view_matrix()];
            (DMat4::from_cols_array_2d(&to_clip) * DMat4::from_cols_array_2d(&to_eye)).project_point3(point)
        };
        assert_near(on_screen(view, self.point(seen)), on_screen(own, seen), 1e-5);
        assert_eq!((view.cut, &view.camera), (own.cut, &own.camera));
    }
}

/// A wall that faces camkit's −Z, 2 m behind the origin.
impl Physics for Engine {
    fn cast(&self, cast: &Cast) -> Option<Hit> {
        let (from, to, normal) = (DVec3::from(cast.from), DVec3::from(cast.to), -self.axes.z_axis);
        let [start, end] = [from, to].map(|point| point.dot(normal) + 2.0 * self.units - cast.radius);
        let share = if start < 0.0 { 0.0 } else { start / (start - end) };
        (start.min(end) < 0.0).then(|| Hit { distance: share * from.distance(to), normal: normal.into() })
    }
}

type Move = (u8, [f64; 3], f64);

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_same_game_in_any_space_gets_the_same_shots(
        moves in prop::collection::vec((0u8..19, prop::array::uniform3(-6.0..6.0), 0.1..3.0), 40),
    ) {
        let presets = ["godot", "unity", "o3de", "unreal"].map(|name| Space::preset(name).unwrap());
        let odd = Space::new(Axis::MinusZ, Axis::MinusX, Axis::MinusY, 39.37).unwrap();
        let views_in = |space| {
            let (engine, mut host) = (Engine::of(space), host(CONFIG));
            engine.start(&mut host, space);
            Vec::from_iter(moves.iter().flat_map(|next| {
                engine.play(&mut host, *next);
                host.step_with(0.05, &engine).unwrap().views.clone()
            }))
        };
        let own = views_in(Space::CAMKIT);
        for space in presets.into_iter().chain([odd]) {
            views_in(space).iter().zip(&own).for_each(|(view, own)| Engine::of(space).assert_shows(view, own));
        }
    }
}

#[test]
fn a_recording_replays_in_the_games_space() {
    let (project, engine, mut game) = (Project::new(CONFIG), Engine::of(Space::UNREAL), host(CONFIG));
    game.record(project.path("run.jsonl")).unwrap();
    engine.start(&mut game, Space::UNREAL);
    let played = Vec::from_iter((0..19).map(|call| {
        engine.play(&mut game, (call, [1.0, 2.0, -3.0], 1.5));
        game.step_with(FRAME, &engine).unwrap().clone()
    }));

    let (mut replay, mut host) =
        (Replay::open(project.path("run.jsonl")).unwrap(), Host::new(Options::default()));
    played.iter().for_each(|frame| assert_eq!(replay.step(&mut host).unwrap(), Some(frame)));
    assert!(replay.is_exact());
}

#[test]
fn a_height_that_is_a_place_is_along_the_games_up_and_any_other_prop_stays_in_metres() {
    let mut host = game(RIGID, "");
    host.set_space(Space::UNREAL).unwrap();
    host.rebase_origin([0.0, 0.0, 300.0]).unwrap();
    host.set_prop("ch0/cam", "offset", [0.0, 1.0, 4.0]).unwrap();
    assert_near(host.step(0.0).unwrap().views[0].position.into(), [-400.0, 0.0, -200.0], 1e-9);

    let driven = json!([{ "by": "camera:time", "curve": [[0, 100], [1, 200]] }, 300, 400]);
    host.pick_camera(0, "fixed", &json!({ "position": driven })).unwrap();
    assert_near(host.step(0.5).unwrap().views[0].position.into(), [150.0, 300.0, 400.0], 1e-9);
}

#[test]
fn a_place_aboard_a_carrier_is_in_the_games_axes_but_not_from_its_origin() {
    let mut host = game(RIGID, "presets.cab = { type = 'fixed', aboard = 'hero', priority = 9 }");
    host.set_space(Space::UNREAL).unwrap();
    host.rebase_origin([1000.0, 0.0, 0.0]).unwrap();
    let keys = json!({ "extends": "cab", "props": { "position": [-500, 0, 200] } });
    host.add_camera("cab", Some("ch0"), &keys, None).unwrap();
    assert_near(host.step(0.0).unwrap().views[0].position.into(), [-1500.0, 0.0, 200.0], 1e-9);
}
