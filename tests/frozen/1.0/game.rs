//! A game that was written against the Rust API of 1.0, with a kit of its own. It prints that kit's declarations.

use camkit::serde_json::json;
use camkit::{CameraType, Cast, Depth, Event, Hit, Host, Impulse, InputChange, Member, OnTrack, Options, Physics};
use camkit::{Registration, Replay, Transform, Viewer};

mod kit {
    use camkit::api::prelude::*;

    #[derive(Props)]
    pub enum Side {
        Left,
        Right,
    }

    #[derive(Props)]
    pub struct PerchProps {
        /// How far back it sits.
        #[prop(default = 4.0, min = 1.0, max = 9.0, unit = "m")]
        distance: f64,
        #[prop(default = Side::Left)]
        side: Side,
        on: Option<TargetRef>,
        #[prop(flatten)]
        steering: Steering,
    }

    #[derive(Default, Serialize, Deserialize)]
    pub struct Perch(Damped<DVec3>, Orbit);

    impl Camera for Perch {
        type Props = PerchProps;
        const LENS: Lens = Lens::STANDARD.with_fov(50.0);
        const STATE_VERSION: u32 = 2;

        fn update(&mut self, props: &PerchProps, step: &Step) -> Option<Pose> {
            let target: &Target = props.on.map_or(step.target(), |on| step.find(on))?;
            let aside = angle::direction(if matches!(props.side, Side::Left) { 90.0 } else { -90.0 });
            let pivot = self.0.follow(target.position + aside, 0.0, step);
            Some(self.1.update(pivot, &Boom::new(props.distance, 0.0).steering(props.steering), step))
        }
    }

    /// Rises to the ceiling.
    #[derive(Default, Serialize, Deserialize)]
    pub struct Lift;

    impl Stage for Lift {
        type Props = ();
        const PHASE: Phase = Phase::Reposition;

        fn update(&mut self, _: &(), step: &Step, pose: Pose) -> Pose {
            let room = step.cast(pose.position, pose.position + DVec3::Y * 9.0, 0.5).map_or(0.0, |hit| hit.distance);
            Pose { position: pose.position + DVec3::Y * room, ..pose }
        }
    }

    /// Rides a tenth of its track each second.
    #[derive(Default, Serialize, Deserialize)]
    pub struct Roll;

    impl Mover for Roll {
        type Props = ();

        fn update(&mut self, _: &(), step: &Step) -> Option<Placement> {
            let place = step.target()?.track_position()?;
            let track: Track = step.track(place.track)?;
            Some(Placement::Track(TrackPosition { along: place.along + track.length() * step.dt() / 10.0, ..place }))
        }
    }

    #[derive(Props)]
    pub struct FavouriteProps {
        cameras: Vec<CameraRef>,
    }

    #[derive(Default, Serialize, Deserialize)]
    pub struct Favourite;

    impl Arbiter for Favourite {
        type Props = FavouriteProps;

        fn evaluate_channel(&mut self, props: &FavouriteProps, ballot: &Ballot) -> Option<usize> {
            props.cameras.iter().find_map(|name| ballot.find(*name)).or(ballot.standard())
        }
    }

    export_kit!(name = "own", |kit| kit
        .camera::<Perch>("perch", "Sits to one side")
        .mover::<Roll>("roll", "Rides a track")
        .arbiter::<Favourite>("favourite", "Prefers some cameras"));
}

/// At that height.
struct Ceiling(f64);

impl Physics for Ceiling {
    fn cast(&self, cast: &Cast) -> Option<Hit> {
        (cast.to[1] > self.0).then_some(Hit { distance: self.0 - cast.radius - cast.from[1], normal: [0.0, -1.0, 0.0] })
    }
}

fn new_host() -> camkit::Result<Host> {
    let mut host = Host::new(Options::default().watch(false));
    host.link(kit::register())?;
    host.register(Registration::stage::<kit::Lift>("lift", "Rises"))?;
    Ok(host)
}

#[track_caller]
fn assert_at(found: [f64; 3], expected: [f64; 3]) {
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() < 1e-6), "{found:?} is not {expected:?}");
}

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut host = new_host()?;
    host.load("game.toml")?;
    host.record("run.jsonl")?;
    host.start()?;

    let frame = host.step_with(1.0, &Ceiling(3.0))?.clone();
    assert!(frame.events.contains(&Event::Startup));
    assert!(frame.events.iter().any(|event| matches!(event, Event::SettingNewCam { camera, .. } if &**camera == "ch0/eye")));
    let view = &frame.views[0];
    assert_at(view.position, [1.0, 2.5, -6.0]);
    assert_eq!((view.channel, view.camera_type.as_deref(), view.fov), (Some(0), Some("perch"), 50.0));
    assert_eq!(view.projection_matrix(Depth::ZeroToOne)[2][3], -1.0);

    host.set_target("ball", Transform::at([6.0, 0.0, 0.0]).rotated([0.0, 0.0, 0.0, 1.0]))?;
    host.warp_target_on_track("hero", &OnTrack::new("line", [20.0, 2.0, 0.0]))?;
    host.set_group("both", [Member::new("hero"), Member::new("ball").weight(3.0)])?;
    host.set_channel_target(0, Some("both"))?;
    host.set_input(0, &InputChange::default().movement(0.0, 1.0).buttons(["aim"]))?;
    host.add_impulse(&Impulse::default().at([0.0; 3]).strength(2.0))?;
    host.pick_camera(0, CameraType::Follow, &json!({ "offset": [0, 1, 1], "half_life": 0 }))?;
    host.set_main_view(Viewer::Channel(0))?;
    assert_at(host.step(1.0)?.views[0].position, [5.0, 1.0, -6.5]);
    assert!(host.set_priority("ch0/nobody", 1).is_err());
    assert!(host.list_cameras().iter().any(|camera| camera.kit.as_deref() == Some("own")));

    let (mut replay, mut again) = (Replay::open("run.jsonl")?, new_host()?);
    while replay.step(&mut again)?.is_some() {}
    assert_eq!((again.frame(), replay.is_exact()), (host.frame(), true));

    println!("{}", std::thread::spawn(move || host.export_types()).join().unwrap());
    Ok(())
}
