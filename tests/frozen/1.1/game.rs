//! A game that was written against the Rust API of 1.1, with a kit of its own. It prints that kit's declarations.

use camkit::serde_json::json;
use camkit::{CameraType, Cast, Depth, Event, Hit, Host, Impulse, InputChange, Member, OnTrack, Options, Physics};
use camkit::{Contact, ErrorKind, LensChange, NewCamera, PropValue, Registration, Replay, Space, Transform, Up, Viewer};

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
            step.set_layers(&["solid"]);
            let met = step.contact(pose.position, pose.position + DVec3::Y * 9.0, 0.5);
            let room = met.map_or(0.0, |met| met.hit.distance);
            step.set_column("met", met.and_then(|met| met.id).unwrap_or(0) as f64);
            step.set_column("heat", step.value("heat").or(step.column("heat")).unwrap_or(0.0));
            if step.is_drawing() {
                step.draw_line(pose.position, pose.position + DVec3::Y * room, 0xffffff);
            }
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

    fn contact(&self, cast: &Cast) -> Option<Contact> {
        assert_eq!((cast.channel, cast.camera.as_deref()), (Some(0), Some("ch0/eye")));
        self.cast(cast).filter(|_| cast.layers.includes("solid")).map(|hit| Contact::new(hit, 7))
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

/// A second game, in Unreal's space, which keeps handles and rolls back.
fn play_by_handle() -> camkit::Result<()> {
    let mut host = new_host()?;
    host.set_space(Space::UNREAL)?;
    host.load_str(
        "values.heat = 0
         manager = { primary_rig = 'r', target = 'hero' }
         world.targets.hero = {}
         [rigs.r.cameras.eye]
         type = 'follow'
         props = { offset = [0, 0, 5], half_life = 0 }
         stages = [{ type = 'game:lift' }, { type = 'noise' }]",
    )?;
    host.start()?;
    let (hero, eye) = (host.target_handle("hero")?, host.camera_handle("ch0/eye")?);
    host.set_targets(&[(hero, Transform::at([0.0, 100.0, 0.0]))])?;
    host.set_prop(eye, "offset", [0, 0, 6])?;
    host.set_stage_prop(eye, "noise", "amplitude", PropValue::DEFAULT)?;
    host.set_stage_enabled(eye, "noise", false)?;
    let mut lens = LensChange::default();
    lens.f_stop = Some(2.0);
    host.set_lens(eye, lens)?;
    host.set_value("heat", 0.5, None)?;
    host.set_up(0, Some(Up::Target))?;
    host.set_aboard(0, None)?;
    let view = host.step_real(0.1, 0.1, None)?.views[0].clone();
    assert_at(view.position, [-600.0, 100.0, 0.0]);
    assert_at(view.subject.unwrap(), [0.0, 100.0, 0.0]);
    assert_eq!((view.cut, view.f_stop, view.outputs.get("heat")), (true, Some(2.0), Some(0.5)));
    assert!(view.heading.abs() < 1e-6 && view.shift == [0.0; 2] && view.focus_distance.is_some());

    let state: Vec<u8> = host.save_state()?;
    let mut tower = NewCamera::new("fixed", &[("position", [0, 9, 9].into())]).stage("noise", &[("amplitude", 0.0.into())]);
    tower.priority = 9;
    let tower = host.add_new_camera("tower", None, tower, None)?;
    assert_eq!(&*host.camera_name(tower)?, "level/tower");
    host.pick_camera_with(0, "side", &[("azimuth", 30.0.into())])?;
    host.load_state(&state)?;
    assert_eq!(host.camera_name(tower).unwrap_err().kind(), ErrorKind::Stale);
    assert_at(host.step(0.1)?.views[0].position, view.position);
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    play_by_handle()?;
    let mut host = new_host()?;
    host.load("game.toml")?;
    host.record("run.jsonl")?;
    host.start()?;

    let frame = host.step_with(1.0, &Ceiling(3.0))?.clone();
    assert!(frame.events.contains(&Event::Startup));
    assert!(frame.events.iter().any(|event| matches!(event, Event::SettingNewCam { camera, .. } if &**camera == "ch0/eye")));
    let view = &frame.views[0];
    assert_at(view.position, [1.0, 2.5, -6.0]);
    assert_eq!(view.outputs.get("met"), Some(7.0));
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
