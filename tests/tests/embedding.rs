//! The host as a Rust library, with types of the game's own.

use camkit::api::prelude::*;
use camkit::{CameraType, Cast, Event, Hit, Host, Options, Physics, Registration, Transform};
use camkit_tests::{Ceiling, Project, Value};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[derive(Props)]
struct PoleProps {
    /// How high it stands.
    #[prop(default = 3.0, min = 0.0)]
    height: f64,
}

#[derive(Default, Serialize, Deserialize)]
struct Pole;

impl Camera for Pole {
    type Props = PoleProps;

    fn update(&mut self, props: &PoleProps, _: &Step) -> Option<Pose> {
        assert!(props.height < 100.0, "too tall");
        Some(Pose::new(DVec3::Y * props.height, DQuat::IDENTITY))
    }
}

const GAME: &str = r#"
manager = { primary_rig = "r", target = "p" }
rigs.r.cameras.spare.type = "fixed"
rigs.r.cameras.pole = { type = "pole", priority = 1, props = { height = 4 } }
"#;

fn pole() -> Registration {
    Registration::camera::<Pole>("pole", "Stands on a pole")
}

fn drawn(host: &mut Host) -> String {
    host.step(0.1).unwrap().views[0].camera_type.as_deref().unwrap().to_owned()
}

#[test]
fn a_disposer_takes_a_games_camera_away_until_it_is_registered_again() {
    let mut host = Host::new(Options::default());
    assert!(host.load_str(GAME).unwrap_err().to_string().contains("unknown camera type `pole`"));
    let disposer = host.register(pole()).unwrap();
    assert!(host.register(pole()).unwrap_err().to_string().contains("already registered"));
    host.load_str(GAME).unwrap();
    host.start().unwrap();
    assert_eq!(host.step(0.1).unwrap().views[0].position, [0.0, 4.0, 0.0]);

    host.dispose(disposer);
    assert_eq!(drawn(&mut host), "fixed");
    assert!(host.list_cameras().iter().all(|camera| camera.name != "pole"));
    host.register(pole()).unwrap();
    assert_eq!(drawn(&mut host), "pole");
}

#[test]
fn a_linked_kit_that_panics_is_benched_like_a_loaded_one() {
    let mut host = Host::new(Options::default());
    host.link(Kit::new("poles").camera::<Pole>("pole", "Stands on a pole")).unwrap();
    host.load_str(&GAME.replace("height = 4", "height = 400")).unwrap();
    host.start().unwrap();
    let frame = host.step(0.1).unwrap();
    assert_eq!(frame.views[0].camera.as_deref(), Some("ch0/spare"));
    assert!(
        frame
            .events
            .iter()
            .any(|event| matches!(event, Event::KitFault { message, .. } if message.contains("too tall")))
    );
}

#[test]
fn a_type_that_panics_is_not_called_again_however_many_instances_it_has() {
    static PANICS: AtomicU32 = AtomicU32::new(0);
    #[derive(Default, Serialize, Deserialize)]
    struct Doomed;
    impl Camera for Doomed {
        type Props = ();

        fn update(&mut self, _: &(), _: &Step) -> Option<Pose> {
            panic!("panic number {}", PANICS.fetch_add(1, Relaxed) + 1)
        }
    }
    let mut host = Host::new(Options::default());
    host.register(Registration::camera::<Doomed>("doomed", "Always panics")).unwrap();
    let channels = "{},".repeat(50);
    host.load_str(&format!(
        "manager = {{ enable_instanced_channels = true, primary_rig = 'r', channels = [{channels}] }}
        rigs.r.cameras = {{ spare.type = 'fixed', doomed = {{ type = 'doomed', priority = 1 }} }}"
    ))
    .unwrap();
    host.start().unwrap();
    assert_eq!(drawn(&mut host), "fixed");
    assert_eq!(PANICS.load(Relaxed), 1);
}

#[test]
fn a_games_camera_that_is_benched_can_be_registered_again() {
    let mut host = Host::new(Options::default());
    host.register(pole()).unwrap();
    host.load_str(&GAME.replace("height = 4", "height = 400")).unwrap();
    host.start().unwrap();
    assert_eq!(drawn(&mut host), "fixed");
    host.load_str(GAME).unwrap();
    host.register(pole()).unwrap();
    assert_eq!(drawn(&mut host), "pole");
}

#[test]
fn every_built_in_name_is_listed_and_can_be_picked() {
    let mut host = Host::new(Options::default());
    host.load_str("level.cores.main = {}").unwrap();
    host.start().unwrap();
    let listed: Vec<_> = host.list_cameras().into_iter().map(|camera| camera.name).collect();
    assert_eq!(
        listed,
        [
            "default", "shooter", "classic", "side", "chase", "fly", "fixed", "follow", "dolly", "lock_on",
            "strategy", "mix"
        ]
    );
    for camera_type in CameraType::ALL {
        host.pick_camera(0, camera_type, &Value::Null).unwrap();
        assert_eq!(drawn(&mut host), camera_type.name());
    }
}

#[test]
fn a_kits_casts_reach_the_games_physics_on_any_thread() {
    let config =
        "manager.primary_rig = 'r'\nrigs.r.cameras.c = { type = 'fixed', stages = [{ type = 'lift' }] }";
    let project = Project::new(config).with_kit("sampler");
    let mut host = Host::open(project.path("camkit.toml")).unwrap();
    assert_eq!(host.step(0.1).unwrap().views[0].position[1], 6.0);
    let under_ceiling =
        std::thread::spawn(move || host.step_with(0.1, &Ceiling(5.25)).unwrap().views[0].position[1]);
    assert_eq!(under_ceiling.join().unwrap(), 5.25);
}

#[test]
fn physics_that_panics_under_a_kits_cast_is_a_fault_and_no_abort() {
    struct Brittle;
    impl Physics for Brittle {
        fn cast(&self, _: &Cast) -> Option<Hit> {
            panic!("no such ray")
        }
    }
    let config =
        "manager.primary_rig = 'r'\nrigs.r.cameras.c = { type = 'fixed', stages = [{ type = 'lift' }] }";
    let project = Project::new(config).with_kit("sampler");
    let mut host = Host::open(project.path("camkit.toml")).unwrap();
    let events = &host.step_with(0.1, &Brittle).unwrap().events;
    let cause = "it called the game's physics, and it panicked: no such ray";
    assert!(
        events
            .iter()
            .any(|event| matches!(event, Event::KitFault { message, .. } if message.contains(cause)))
    );
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    let mut host = Host::new(Options::default());
    assert!(host.set_target("p", Transform::at([f64::NAN, 0.0, 0.0])).is_err());
    assert!(host.set_input(0, &camkit::InputChange::default().look(f64::INFINITY, 0.0)).is_err());
    assert!(host.step(f64::NAN).is_err());
    assert_eq!(host.step(0.5).unwrap().time, 0.5);
}

#[test]
fn a_games_own_arbiter_overrides_the_standard_one_and_can_fall_back_on_it() {
    #[derive(Default, Serialize, Deserialize)]
    struct RunnerUp;
    impl Arbiter for RunnerUp {
        type Props = ();

        fn evaluate_channel(&mut self, _: &(), ballot: &Ballot) -> Option<usize> {
            if ballot.candidates().len() > 1 { Some(1) } else { ballot.standard() }
        }
    }
    let mut host = Host::new(Options::default());
    host.register(pole()).unwrap();
    host.register(Registration::arbiter::<RunnerUp>("runner_up", "Prefers the second best")).unwrap();
    host.load_str(&GAME.replace("target = \"p\"", "arbiter.type = \"runner_up\"")).unwrap();
    host.start().unwrap();
    assert_eq!(drawn(&mut host), "fixed");
    host.disable_camera("ch0/spare").unwrap();
    assert_eq!(drawn(&mut host), "pole");
}
