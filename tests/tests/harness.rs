//! `camkit_api::harness`, held against the maths and against a real host.

use camkit::{Host, InputChange, Options, Registration, Transform};
use camkit_api::harness::{self, Collider, TARGET};
use camkit_api::prelude::*;
use camkit_api::tether::{Rules, Tether};
use camkit_api::{Contact, Curve, DebugLine};
use camkit_tests::json;
use proptest::prelude::{ProptestConfig, prop_assert, proptest};
use std::panic::{AssertUnwindSafe, catch_unwind};

const DT: f64 = 1.0 / 60.0;

#[derive(Props)]
struct BoomProps {
    /// Its length.
    #[prop(default = 6.0)]
    length: f64,
}

/// It reads its target, input, a button, a value and the walls.
#[derive(Default, Serialize, Deserialize)]
struct Swinging {
    pivot: Damped<DVec3>,
    yaw: f64,
    tether: Tether,
}

impl Camera for Swinging {
    type Props = BoomProps;

    fn update(&mut self, props: &BoomProps, step: &Step) -> Option<Pose> {
        let target = step.target()?;
        let height = 1.0 + step.value("lift")? + f64::from(step.button("jump")) + target.velocity.x / 100.0;
        let pivot = self.pivot.follow(target.position + DVec3::Y * height, 0.2, step);
        self.yaw += step.look().x;
        let pose =
            Pose::looking_at(pivot + angle::rotation(self.yaw, -10.0) * DVec3::Z * props.length, pivot);
        let cast = |from, to, radius| step.cast(from, to, radius);
        let eye = self.tether.place(&pose, Rules::new(0.3, 0.0, 0.2), step.dt(), &cast);
        Some(Pose::looking_at(eye, pivot))
    }
}

fn host(config: &str) -> Host {
    let mut host = Host::new(Options::default());
    host.register(Registration::camera::<Swinging>("swinging", "For tests")).unwrap();
    host.load_str(config).unwrap();
    host.start().unwrap();
    host
}

#[test]
fn a_camera_does_in_a_harness_what_it_does_in_a_host() {
    let mut host = host(
        "manager = { primary_rig = 'r', target = 'p' }
        values.lift = 0
        rigs.r.cameras.c.type = 'swinging'
        world.colliders.wall.box = { center = [5, 0, 4], size = [3, 20, 1] }
        world.colliders.ball.sphere = { center = [12, 2, 3], radius = 1 }",
    );
    let mut camera = harness::camera::<Swinging>();
    camera.set_value("lift", 0.0);
    camera.add_collider(Collider::cuboid([5.0, 0.0, 4.0], [3.0, 20.0, 1.0]));
    camera.add_collider(Collider::sphere([12.0, 2.0, 3.0], 1.0));

    let (mut target, mut shortest) = (DVec3::X, f64::MAX);
    for frame in 0..240 {
        target.x += 0.1;
        if frame == 150 {
            target.z -= 100.0;
            host.warp_target("p", Transform::at(target)).unwrap();
            camera.warp_target(TARGET, target);
        }
        host.set_target("p", Transform::at(target)).unwrap();
        camera.set_target(TARGET, target);
        match frame {
            // The first is a pause, which the look must outlast.
            20 | 30 => {
                host.set_input(0, &InputChange::default().look(5.0, 0.0).look_rate(-3.0, 0.0)).unwrap();
                (camera.input.look.x, camera.input.look_rate.x) = (5.0, -3.0);
            }
            60 => {
                host.set_input(0, &InputChange::default().buttons(["aim", "jump"])).unwrap();
                camera.hold(&["aim", "jump"]);
            }
            90 => {
                host.set_value("lift", -0.5, None).unwrap();
                camera.set_value("lift", -0.5);
            }
            120 => camera.reload(),
            180 => {
                host.set_props("ch0/c", &json!({ "length": 4 })).unwrap();
                camera.set_props(|props| props.length = 4.0);
            }
            _ => {}
        }
        let dt = if frame == 20 { 0.0 } else { DT };
        let (pose, view) = (camera.step(dt).unwrap(), &host.step(dt).unwrap().views[0]);
        assert!(pose.position.distance(view.position.into()) < 1e-6, "{frame}: {pose:?} {view:?}");
        assert!(angle::between(pose.rotation, DQuat::from_array(view.rotation)) < 1e-4, "{frame}");
        shortest = shortest.min(pose.position.distance(pose.subject));
    }
    assert!(shortest < 3.5, "no wall was met");

    camera.remove_target(TARGET);
    assert_eq!(camera.step(DT), None);
    camera.set_target(TARGET, [500.0, 0.0, 0.0]);
    assert_eq!(camera.step(DT).unwrap().subject, DVec3::new(500.0, 1.5, 0.0), "it wakes, and so settles");
}

#[derive(Props)]
struct FeelerProps {
    /// Where its cast starts.
    from: DVec3,
    /// Where it ends.
    to: DVec3,
    /// Its radius.
    radius: f64,
    /// What stops it.
    layers: Vec<String>,
}

/// Makes one cast, and shows what it met.
#[derive(Default, Serialize, Deserialize)]
struct Feeler {
    #[serde(skip)]
    met: Option<Contact>,
}

impl Stage for Feeler {
    type Props = FeelerProps;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &FeelerProps, step: &Step, pose: Pose) -> Pose {
        step.set_layers(&props.layers);
        self.met = step.contact(props.from, props.to, props.radius);
        if let Some(Contact { hit, .. }) = self.met {
            step.set_column("distance", hit.distance);
            step.draw_point(props.from.move_towards(props.to, hit.distance), 0xff0000);
        }
        pose
    }
}

fn feel(collider: Collider, from: [f64; 3], to: [f64; 3], radius: f64) -> Option<(f64, DVec3)> {
    let mut stage = harness::stage::<Feeler>();
    stage.add_collider(collider);
    stage.set_props(|props| (props.from, props.to, props.radius) = (from.into(), to.into(), radius));
    stage.step(0.0);
    stage.state.met.map(|met| (met.hit.distance, met.hit.normal.into()))
}

#[test]
fn a_sphere_stops_where_geometry_says() {
    let cube = || Collider::cuboid([0.0; 3], [2.0; 3]);
    let cases = [
        (Collider::ground(1.0), [0.0, 5.0, 0.0], [6.0, -3.0, 0.0], 1.0, 3.75, DVec3::Y),
        (
            Collider::sphere([0.0; 3], 4.0),
            [9.0, 3.0, 0.0],
            [-9.0, 3.0, 0.0],
            1.0,
            5.0,
            DVec3::new(0.8, 0.6, 0.0),
        ),
        (cube(), [-9.0, 0.5, 0.5], [9.0, 0.5, 0.5], 0.0, 8.0, DVec3::NEG_X),
        (cube(), [9.0, 1.3, 0.0], [-9.0, 1.3, 0.0], 0.5, 7.6, DVec3::new(0.8, 0.6, 0.0)),
        (cube(), [0.0, 0.0, -0.9], [0.0, 0.0, -0.9], 0.0, 0.0, DVec3::NEG_Z),
    ];
    for (collider, from, to, radius, distance, normal) in cases {
        let met = feel(collider, from, to, radius).unwrap();
        assert!((met.0 - distance).abs() < 1e-9 && met.1.abs_diff_eq(normal, 1e-9), "{from:?}: {met:?}");
    }
    assert_eq!(feel(cube(), [9.0, 1.6, 0.0], [-9.0, 1.6, 0.0], 0.5), None);
    assert_eq!(feel(cube(), [9.0, 0.0, 0.0], [1.6, 0.0, 0.0], 0.5), None);
    assert_eq!(feel(Collider::ground(0.0), [0.0, 0.5, 0.0], [9.0, 0.5, 0.0], 0.5), None);
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_sweep_stops_at_its_first_touch_of_a_box(
        from in [-4.0..4.0, -4.0..4.0, -4.0..4.0f64], to in [-4.0..4.0, -4.0..4.0, -4.0..4.0f64], radius in 0.01..1.0f64,
    ) {
        let (half, start, end) = (DVec3::new(1.0, 2.0, 0.5), DVec3::from(from), DVec3::from(to));
        let gap = |metres| {
            let centre = start.move_towards(end, metres);
            centre.distance(centre.clamp(-half, half)) - radius
        };
        let met = feel(Collider::cuboid([0.0; 3], half * 2.0), from, to, radius).map(|met| met.0);
        prop_assert!(met.is_none_or(|distance| gap(distance) < 1e-9));
        let free = met.unwrap_or(start.distance(end));
        prop_assert!(free == 0.0 || (0..=100).all(|share| gap(free * f64::from(share) / 100.0) > -1e-9));
    }
}

#[test]
fn layers_choose_what_is_met_and_its_id_column_and_drawing_can_be_read() {
    let mut stage = harness::stage::<Feeler>();
    let wall = |x| Collider::cuboid([x, 0.0, 0.0], [2.0; 3]);
    stage.add_collider(wall(9.0).on_layers(&["solid", "stone"]).with_id(0));
    stage.add_collider(wall(6.0).on_layers(&["glass"]).with_id(7));
    stage.add_collider(wall(3.0));
    for (layers, distance, id) in [("", 2.0, None), ("stone glass", 5.0, Some(7)), ("solid", 8.0, Some(0))] {
        let layers = layers.split_whitespace().map(String::from).collect();
        stage.set_props(|props| (props.to.x, props.layers) = (20.0, layers));
        assert_eq!(stage.step(DT).unwrap().position, DVec3::new(0.0, 2.0, 5.0));
        assert_eq!((stage.column("distance"), stage.state.met.unwrap().id), (Some(distance), id));
        assert_eq!(stage.lines(), [DebugLine::new(DVec3::X * distance, DVec3::X * distance, 0xff0000)]);
    }
    stage.reload();
    assert_eq!(stage.state.met, None, "what is not saved is lost");
    stage.set_props(|props| props.layers = vec!["water".to_owned()]);
    assert_eq!((stage.column("distance"), stage.lines()), (None, vec![]));
}

#[derive(Props)]
struct ChaserProps {
    /// Whom it goes to.
    quarry: TargetRef,
    /// How fast.
    #[prop(min = 2.0)]
    speed: f64,
    /// A prop of a kind that has no empty value.
    pace: Curve,
}

#[derive(Default, Serialize, Deserialize)]
struct Chaser;

impl Mover for Chaser {
    type Props = ChaserProps;

    fn update(&mut self, props: &ChaserProps, step: &Step) -> Option<Placement> {
        let (from, to) = (step.target()?.position, step.find(props.quarry)?.position);
        step.set_column("speed", step.target()?.velocity.length());
        let metres = (props.speed + props.pace.at(step.time())) * step.dt();
        Some(Placement::World(from.move_towards(to, metres), step.view()?.rotation))
    }
}

#[test]
fn a_mover_moves_its_target_while_time_passes() {
    let (mut mover, rotation) = (harness::mover::<Chaser>(), angle::rotation(90.0, 0.0));
    mover.view = Some(Pose::new(DVec3::ZERO, rotation));
    assert_eq!(mover.step(1.0), None, "its prop names nobody yet");
    let quarry = mover.add_target([0.0, 0.0, 9.0]);
    mover.set_props(|props| props.quarry = quarry);
    assert_eq!(
        [0.0, 0.5, 1.0].map(|dt| mover.step(dt).map(|pose| pose.position.z)),
        [None, Some(1.0), Some(3.0)]
    );
    let target = mover.target(TARGET).unwrap();
    assert_eq!((target.position.z, target.velocity.z), (3.0, 2.0));
    assert_eq!(mover.column("speed"), Some(2.0));
    assert!(target.rotation.abs_diff_eq(rotation, 1e-12));

    mover.turn_target(quarry, rotation);
    assert_eq!(mover.target(quarry).unwrap().rotation, DQuat::IDENTITY);
    mover.step(1.0);
    assert_eq!(mover.target(quarry).unwrap().rotation, rotation);
}

#[test]
fn a_wrong_use_or_a_fault_panics_with_its_cause() {
    type Act = fn(&mut harness::Harness<Feeler, FeelerProps>);
    let cases: [(Act, &str); 18] = [
        (|stage| _ = stage.step(-1.0), "not -1"),
        (|stage| stage.set_target(TargetRef(5), [0.0; 3]), "no TargetRef(5)"),
        (|stage| stage.set_target(TARGET, DVec3::NAN), "must be finite"),
        (|stage| stage.hold(&[&"a".repeat(64)]), "at most 63 bytes"),
        (|stage| stage.add_collider(Collider::sphere([0.0; 3], -1.0)), "radius"),
        (|stage| stage.set_props(|props| props.layers = vec![String::new()]), "a layer's name"),
        (|stage| stage.view = Some(Pose::new(DVec3::NAN, DQuat::IDENTITY)), "not finite"),
        (|stage| stage.lens.fov = 200.0, "lens"),
        (|stage| _ = stage.add_target(DVec3::NAN), "position must be finite"),
        (|stage| stage.set_value("speed", f64::NAN), "`speed` must be finite"),
        (|_| _ = Collider::ground(f64::NAN), "height must be finite"),
        (|_| _ = Collider::sphere(DVec3::NAN, 1.0), "centre must be finite"),
        (|_| _ = Collider::sphere(DVec3::ZERO, f64::INFINITY), "radius must be finite"),
        (|_| _ = Collider::cuboid(DVec3::NAN, DVec3::ONE), "centre must be finite"),
        (|_| _ = Collider::cuboid(DVec3::ZERO, DVec3::INFINITY), "sides must be finite"),
        (|stage| stage.input.look.x = f64::NAN, "`input`"),
        (|stage| stage.input.zoom = f64::NAN, "`input`"),
        (|stage| stage.aspect = 0.0, "`aspect`"),
    ];
    for (act, cause) in cases {
        let panic = catch_unwind(AssertUnwindSafe(|| {
            let mut stage = harness::stage::<Feeler>();
            act(&mut stage);
            stage.step(DT);
        }));
        let message = camkit_api::driver::describe_panic(&*panic.unwrap_err());
        assert!(message.contains(cause), "{message}");
    }
}
