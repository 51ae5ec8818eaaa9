//! Each function of a registration.

use crate::allocations::counted;
use crate::host::{Host, Open, World};
use camkit_api::abi::*;
use camkit_api::driver::Role;
use camkit_api::glam::{DQuat, DVec3};
use camkit_api::props::Value::{self, Bool, Float, Index, Int, List, Text, Vector};
use camkit_api::{CameraRef, TargetRef};

fn every_kind(flag: bool, maybe: Value) -> Vec<Value> {
    let rows = List(vec![List(vec![Index(1), List(vec![Text("a".into()), Text(String::new())])])]);
    let plain = [Bool(flag), Int(i64::MIN), Float(2.5), Text("é\0!".into()), Vector([4.0, 5.0, 6.0])];
    plain.into_iter().chain([Index(0), Index(0), Index(8), maybe, rows]).collect()
}

/// One or two of everything.
fn full_world() -> World {
    let (label, first) = (|name| Label::named(name).unwrap(), Span { first: 0, count: 1 });
    let (position, forward, right) = (DVec3::X, DVec3::NEG_Z, DVec3::X);
    let sample = |along| TrackSample { along, position: forward * along, forward, right, width: 1.0 };
    let tug = |radius, first| {
        let tags = Span { first, count: 1 };
        Tug { position, inner_radius: 0.0, radius, strength: 1.0, tags, target: TargetRef(0) }
    };
    let candidate = |score| Candidate {
        name: CameraRef(0),
        target: TargetRef(0),
        score,
        pose: Pose::ORIGIN,
        aspect: 1.0,
        flags: 0,
    };
    World {
        targets: vec![Target {
            position,
            rotation: DQuat::IDENTITY,
            velocity: DVec3::ZERO,
            radius: 0.0,
            track: TrackPosition::OFF_TRACK,
            members: first,
            flags: TARGET_PRESENT,
        }],
        members: vec![Member { target: TargetRef(0), weight: 0.25, radius: 0.0 }],
        tracks: vec![TrackSpan { samples: Span { first: 0, count: 2 }, closed: 0 }],
        samples: vec![sample(0.0), sample(40.0)],
        inputs: vec![Input { buttons: 1, ..Input::default() }],
        buttons: vec![label("jump")],
        states: vec![label("swimming")],
        // Both are 2 m from the origin.
        tugs: vec![tug(2.0, 0), tug(1.9, 1)],
        tags: vec![label("reaches"), label("falls short")],
        impulses: vec![Impulse {
            time: 0.0,
            position,
            push: forward,
            tag: label("blast"),
            channel: NONE,
            flags: 0,
        }],
        candidates: vec![candidate(5), candidate(-5)],
    }
}

#[test]
fn a_camera_is_given_every_kind_of_prop_and_the_whole_scene() {
    let (kit, host) = (Open::new(), Host::default());
    let camera = kit.only(Role::Camera);
    let job = Job { channel: 0, ..camera.create(every_kind(true, Value::None)).unwrap() };
    let answer = camera.update(full_world(), &host, vec![job]).unwrap()[0];
    assert_eq!((answer.result, answer.pose), (RESULT_POSE, Pose::looking_at(DVec3::X * 0.5, DVec3::NEG_X)));

    camera.set_props(&job, every_kind(true, Float(0.5))).unwrap();
    camera.update(World::default(), &host, vec![job]).unwrap();
    assert_eq!(
        host.log.into_inner(),
        [
            r#"-9223372036854775808 2.5 é ! [4, 5, 6] 8 None [(Right, ["a", ""])]"#,
            r#"3 0.25 40 true swimming ["reaches"] blast"#,
            r#"-9223372036854775808 2.5 é ! [4, 5, 6] 8 Some(0.5) [(Right, ["a", ""])]"#,
        ]
    );
}

#[test]
fn state_outlives_the_kit_that_saved_it() {
    let play = |state: Option<Vec<u8>>| {
        let kit = Open::new();
        let camera = kit.only(Role::Camera);
        let job = camera.create(every_kind(true, Value::None)).unwrap();
        assert!(camera.restore(&job, vec![]).is_err() && camera.restore(&job, vec![0xc1]).is_err());
        state.into_iter().for_each(|state| camera.restore(&job, state).unwrap());
        let age = camera.update(World::default(), &Host::default(), vec![job]).unwrap()[0].pose.position.x;
        (age, camera.save(&job).unwrap())
    };
    let (age, state) = play(None);
    assert_eq!([age, play(Some(state)).0], [0.5, 1.0]);
}

#[test]
fn a_mistake_or_a_panic_comes_back_as_a_failure() {
    let (kit, host) = (Open::new(), Host::default());
    let camera = kit.only(Role::Camera);
    assert_eq!(camera.create(vec![Int(1)]).unwrap_err(), "the props do not match their declaration");

    let job = camera.create(every_kind(false, Value::None)).unwrap();
    let cause = camera.update(World::default(), &host, vec![job]).unwrap_err();
    assert!(cause.starts_with("it panicked: the flag is down"), "{cause}");

    let state = camera.save(&job).unwrap();
    camera.destroy(&job).unwrap();
    let failures = [
        camera.destroy(&job).err(),
        camera.save(&job).err(),
        camera.restore(&job, state).err(),
        camera.set_props(&job, every_kind(true, Value::None)).err(),
        camera.update(World::default(), &host, vec![job]).err(),
    ];
    assert_eq!(failures.each_ref().map(Option::as_deref), [Some("there is no instance 0"); 5]);
}

#[test]
fn a_stage_casts_and_uses_its_own_jobs_columns_with_no_allocation() {
    let name = "n".repeat(63);
    let columns = |values: [Option<f64>; 2]| vec![(0, name.clone(), values[0]), (1, name.clone(), values[1])];
    let (kit, host) =
        (Open::new(), Host { columns: Some(columns([None, Some(0.3)]).into()), ..Host::default() });
    let stage = kit.only(Role::Stage);
    let jobs = [1.0, -20.0].map(|height| Job {
        pose: Pose::new(DVec3::Y * height, DQuat::IDENTITY),
        ..stage.create(vec![Text(name.clone())]).unwrap()
    });
    let jobs = Vec::from(jobs);
    let (jobs, allocations) = counted(|| stage.update(World::default(), &host, jobs).unwrap());
    assert_eq!(([jobs[0].pose.position.y, jobs[1].pose.position.y], allocations), ([3.5, -10.0], 0));
    assert_eq!(host.columns.unwrap().into_inner(), columns([Some(1.0), Some(0.6)]));
}

#[test]
fn a_name_that_is_too_long_reaches_the_host_whole_for_it_to_refuse() {
    let name = "é".repeat(32);
    let (kit, host) =
        (Open::new(), Host { columns: Some(vec![(0, name.clone(), None)].into()), ..Host::default() });
    let stage = kit.only(Role::Stage);
    stage.update(World::default(), &host, vec![stage.create(vec![Text(name)]).unwrap()]).unwrap();
    assert_eq!(host.columns.unwrap().into_inner()[0].2, Some(1.0));
}

#[test]
fn a_stage_that_uses_columns_runs_in_a_host_that_offers_none() {
    let kit = Open::new();
    let stage = kit.only(Role::Stage);
    let job = stage.create(vec![Text("vignette".into())]).unwrap();
    assert_eq!(stage.update(World::default(), &Host::default(), vec![job]).unwrap()[0].pose.position.y, 3.5);
}

#[test]
fn a_mover_moves_its_target_and_holds_with_none() {
    let kit = Open::new();
    let mover = kit.only(Role::Mover);
    let job = mover.create(vec![]).unwrap();
    let jobs = mover.update(full_world(), &Host::default(), vec![Job { target: 0, ..job }, job]).unwrap();
    assert_eq!([jobs[0].result, jobs[1].result], [RESULT_POSE, RESULT_HOLD]);
    assert_eq!(jobs[0].pose.position, DVec3::new(1.0, 0.5, 0.0));
}

#[test]
fn each_ballot_of_each_arbiter_is_its_own_job() {
    let columns = |value: fn(usize) -> Option<f64>| {
        Vec::from([0, 1, 2].map(|job| (job, "channel".to_owned(), value(job))))
    };
    let (kit, host) = (Open::new(), Host { columns: Some(columns(|_| None).into()), ..Host::default() });
    let arbiter = kit.only(Role::Arbiter);
    let [first, second] = [(); 2].map(|()| arbiter.create(vec![]).unwrap());
    let jobs = [(first, 0, 2), (first, 1, 1), (second, 2, 2)].map(|(job, channel, count)| Job {
        channel,
        candidates: Span { first: 0, count },
        ..job
    });
    let jobs = arbiter.update(full_world(), &host, jobs.into()).unwrap();
    assert_eq!(jobs.iter().map(|job| job.winner).collect::<Vec<_>>(), [1, NONE, 1]);
    assert_eq!(host.columns.unwrap().into_inner(), columns(|job| Some(job as f64)));
}
