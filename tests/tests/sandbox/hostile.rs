//! Modules that no compiler of a kit would make. The seed is fixed, and `PROPTEST_CASES` makes the random ones run for longer.

use super::*;
use camkit::api::abi::{self, Job, Span};
use camkit::api::driver::{Declaration, Role};
use camkit::api::props::{Kind, Prop, Value as PropValue};
use camkit::api::wire::{self, Reply, Returned};
use camkit::api::{Bounds, DebugLine, Lens, Manifest, Pose, TrackRef};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

const CONFIG: &str = "kits.deadline = 0.05
manager = { primary_rig = 'r', target = 't', arbiter.type = 'x' }
rigs.r.cameras = { c = { type = 'x', priority = 1, stages = [{ type = 'x' }, { type = 'collide' }] }, spare = {} }
world.targets.t = { track.name = 'a', mover.type = 'x' }
world.tracks.a = { points = [[0, 0, 0], [0, 0, -9], [9, 0, 0]], closed = true }
world.triggers.gate = { track = 'a', along = [1, 2] }
world.colliders.c.sphere = { center = [0, 0, 3], radius = 1 }";

fn module(body: &str, rest: &str) -> Vec<u8> {
    wat::parse_str(format!(
        r#"(module
            (import "camkit" "read_bytes" (func $read (param i32 i32) (result i32)))
            (import "camkit" "write_bytes" (func $write (param i32 i32) (result i32)))
            {rest}
            (func (export "camkit_wire_1") (local $at i32) {body}))"#
    ))
    .unwrap()
}

const MEMORY: &str = r#"(memory (export "memory") 32)"#;

fn sent(replies: &[Reply]) -> Vec<u8> {
    let mut bytes = Vec::new();
    replies.iter().for_each(|reply| wire::send(&mut bytes, &mut Vec::new(), reply).unwrap());
    bytes
}

fn greeting(props: &[Prop], types: usize) -> Vec<u8> {
    let declare = |role| Declaration {
        role,
        name: "x".into(),
        description: String::new(),
        props: props.to_vec(),
        flags: abi::TYPE_EVERY_STEP,
        state_version: 1,
        lens: Lens::STANDARD,
    };
    let manifest = Manifest::new(["hostile", "1", "", ""].map(String::from));
    sent(&[Reply::Greeting {
        manifest,
        declarations: Role::ALL.into_iter().cycle().take(types).map(declare).collect(),
    }])
}

/// What a module sends: its greeting, and then its answer to each kind of call, whichever type that is for.
fn sound_script() -> [Vec<u8>; 7] {
    let returns = |returned| sent(&[Reply::Outcome(Ok(returned))]);
    let nothing = || returns(Returned::Nothing);
    let mut props = [Prop::new("p", "", Kind::List(Kind::Float.into()))];
    props[0].default = PropValue::List(Vec::new());
    let [instance, state] = [Returned::Instance(1), Returned::State(vec![1])].map(returns);
    [
        greeting(&props, 4),
        instance,
        nothing(),
        nothing(),
        state,
        nothing(),
        returns(Returned::Jobs(vec![Job::BLANK])),
    ]
}

/// Each part lies 256 KiB after the last, behind its length. The sixth byte of a request says which call it is.
fn scripted(script: &[Vec<u8>; 7]) -> Vec<u8> {
    scripted_with(script, "")
}

fn scripted_with(script: &[Vec<u8>; 7], after_each_request: &str) -> Vec<u8> {
    let parts = (0..).zip(script).map(|(nth, part): (u32, _)| {
        let bytes = (part.len() as u32).to_le_bytes().into_iter().chain(part.iter().copied());
        format!(
            "(data (i32.const {}) \"{}\")",
            nth << 18,
            String::from_iter(bytes.map(|byte| format!("\\{byte:02x}")))
        )
    });
    let body = format!(
        "(loop $next
        (drop (call $write (i32.add (local.get $at) (i32.const 4)) (i32.load (local.get $at))))
        (drop (call $read (i32.const 0x1c0000) (i32.const 0x40000)))
        {after_each_request}
        (local.set $at (i32.shl (i32.add (i32.load8_u (i32.const 0x1c0005)) (i32.const 1)) (i32.const 18)))
        (br $next))"
    );
    module(&body, &(MEMORY.to_owned() + &String::from_iter(parts)))
}

fn refusal(module: &[u8]) -> String {
    Host::new(Options::default()).load_kit(module).unwrap_err().to_string()
}

#[test]
fn a_module_that_is_no_sound_kit_is_refused_with_the_cause() {
    let writing = |address: u32, len: u32| {
        module(&format!("(drop (call $write (i32.const {address}) (i32.const {len})))"), MEMORY)
    };
    let saying = |greeting: Vec<u8>| scripted(&std::array::from_fn(|_| greeting.clone()));
    // A greeting whose one prop is a list of a list of a list, and so on.
    let deep = [&[10, 1, b'k', 0, 0, 0, 1, 0, 1, b'x', 0, 1, 1, b'p', 0][..], &[12; 60_000]].concat();
    // Each list's default is 50 tables, and each of those has such a list.
    let multiplying = (0..6).fold(Vec::new(), |fields, _| {
        let mut list = Prop::new("p", "", Kind::List(Kind::Record(fields).into()));
        list.default = PropValue::List(vec![PropValue::List(Vec::new()); 50]);
        vec![list]
    });
    for (module, cause) in [
        (saying(greeting(&multiplying, 1)), "over 20000 values"),
        (saying(greeting(&[], 129)), "over 128 types"),
        (saying(sent(&[Reply::Abort { cause: "one\ntwo" }])), r"one\ntwo"),
        (Vec::new(), "not a WebAssembly module"),
        (vec![0; (16 << 20) + 1], "limited to 16 MiB"),
        (wat::parse_str("(module)").unwrap(), "exports no `camkit_wire_1`"),
        (wat::parse_str(r#"(module (func (export "camkit_wire_2")))"#).unwrap(), "built for wire 2"),
        (
            module("", r#"(import "wasi_snapshot_preview1" "clock_time_get" (func))"#),
            "imports `clock_time_get`",
        ),
        (module("", r#"(import "camkit" "memory" (memory 1))"#), "imports `memory`"),
        (module("", ""), "exports no `memory`"),
        (module("", r#"(memory (export "memory") 65536)"#), "a sandbox of 64 MiB"),
        (module("", &format!("{MEMORY} (table 9000000 funcref)")), "cannot start"),
        (module("", &format!("{MEMORY} (func $spin (loop (br 0))) (start $spin)")), "start"),
        (module("", MEMORY), "it has ended"),
        (module("(loop (br 0))", MEMORY), "ran out of fuel"),
        (module("(drop (memory.grow (i32.const 65000)))", MEMORY), "more memory"),
        (module("(drop (call $read (i32.const 0) (i32.const 4)))", MEMORY), "out of turn"),
        (writing(0xffff_fff0, 32), "outside its memory"),
        (writing(8, u32::MAX), "outside its memory"),
        (saying(vec![0xff; 8]), "a message of over 256 KiB"),
        (saying([&(deep.len() as u32).to_le_bytes()[..], &deep].concat()), "it sent nonsense"),
        (saying(sent(&[Reply::Log { text: "hello" }])), "it sent nonsense"),
    ] {
        let refusal = refusal(&module);
        assert!(refusal.contains(cause), "{cause}: {refusal}");
    }
}

/// Returns whether the kit loaded and never faulted. Whichever it is, every frame must be finite.
fn survive(module: &[u8], config: &str) -> bool {
    let mut host = Host::new(Options::default());
    if host.load_kit(module).and_then(|()| host.load_str(config)).and_then(|()| host.start()).is_err() {
        return false;
    }
    host.set_debug_drawing(true);
    for round in 0..4 {
        assert_finite(&json!(host.step(0.1).unwrap()));
        match round {
            0 => drop((host.dump(), host.describe_scene(), host.config_schema(), host.export_types())),
            1 => drop(host.save_state().and_then(|state| host.load_state(&state))),
            _ => drop(host.load_kit(module)),
        }
    }
    host.kit_problems().next().is_none()
}

fn run_seeded(cases: u32, case: impl Fn(&mut TestRng) -> bool) {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let sound = (0..cases).filter(|_| case(&mut random)).count() as u32;
    assert!((1..cases).contains(&sound), "{sound} of {cases} were sound");
}

fn pick<T: Copy>(random: &mut TestRng, choices: &[T]) -> T {
    choices[random.random_range(0..choices.len())]
}

fn damage(random: &mut TestRng, bytes: &mut [u8]) {
    for _ in 0..random.random_range(1..4) {
        let any = random.random();
        bytes[random.random_range(0..bytes.len())] = pick(random, &[0, 1, 0x7f, 0x80, 0xff, any]);
    }
}

#[test]
fn damaged_modules_are_survived() {
    let config = "kits.deadline = 0.05\nmanager = { primary_rig = 'r', target = 't' }\nworld.targets.t = {}\nrigs.r.cameras.c.type = 'feeler'";
    let sound = wasm_kit("feeler_c");
    run_seeded(60, |random| {
        let mut module = sound.clone();
        damage(random, &mut module);
        survive(&module, config)
    });
}

#[test]
fn damaged_answers_are_survived() {
    assert!(survive(&scripted(&sound_script()), &CONFIG.replace("0.05", "600")));
    run_seeded(150, |random| {
        let mut script = sound_script();
        let part = pick(random, &[0, 0, 0, 1, 4, 6, 6]);
        damage(random, &mut script[part]);
        survive(&scripted(&script), CONFIG)
    });
}

#[test]
fn well_formed_answers_with_wild_numbers_are_survived() {
    run_seeded(300, |random| {
        let wildness = random.random_range(0.0..0.3);
        let number = |random: &mut TestRng, tame: f64| match random.random_bool(wildness) {
            true => pick(random, &[f64::NAN, f64::INFINITY, -1e308, 1e12, -1e12, 1e150, 5e-324, 0.0, -1.0]),
            false => tame,
        };
        let index = |random: &mut TestRng| {
            if random.random_bool(wildness) { pick(random, &[1, 2, 99, u32::MAX - 1, u32::MAX]) } else { 0 }
        };
        let point = |random: &mut TestRng| DVec3::from([1.0, 2.0, 3.0].map(|tame| number(random, tame)));
        let mut pose = Pose::ORIGIN;
        (pose.position, pose.subject, pose.pivot) = (point(random), point(random) * 2.0, point(random));
        (pose.clearance, pose.heading, pose.flags) =
            (number(random, 0.1), number(random, 0.0), random.random());
        (pose.rotation.w, pose.lens.fov, pose.lens.roll) =
            (number(random, 1.0), number(random, 50.0), number(random, 0.0));
        let mut job =
            Job { pose, result: pick(random, &[0, 1, 1, 1, 2, 3]), winner: index(random), ..Job::BLANK };
        (job.track.track, job.track.lap) = (TrackRef(index(random)), index(random) as i32);
        [job.track.along, job.track.across] = [number(random, 1.0), number(random, 0.0)];
        (job.instance, job.channel, job.target, job.candidates) =
            (random.random(), 99, 99, Span { first: 99, count: 99 });

        let (whose, from, to) = (index(random) as usize, point(random), point(random));
        let bounds = Bounds { center: from, size: to, kind: index(random) };
        let name = pick(random, &["glow", abi::BACKDATE, abi::PIXELS_PER_METRE, "", "\0"]);
        let aside = match random.random_range(0..6) {
            0 => Reply::CastFor { job: whose, from: from.into(), to: to.into(), radius: number(random, 0.1) },
            1 => Reply::Cast { from: from.into(), to: to.into(), radius: number(random, 0.1) },
            2 => Reply::SetColumn { job: whose, name, value: number(random, 0.1) },
            3 => Reply::SetBounds { job: whose, bounds },
            4 => Reply::Value { channel: index(random), name },
            _ => Reply::Draw { job: whose, line: DebugLine::new(from, to, 0) },
        };
        let mut script = sound_script();
        script[6] = sent(&[aside, Reply::Outcome(Ok(Returned::Jobs(vec![job])))]);
        survive(&scripted(&script), CONFIG)
    });
}

#[test]
fn a_kit_that_dawdles_over_each_instance_runs_out_of_fuel() {
    // It spins for about a million instructions before each answer.
    let dawdle = "(local.set $at (i32.const 150000)) (loop (br_if 0 (local.tee $at (i32.sub (local.get $at) (i32.const 1)))))";
    let mut host = Host::new(Options::default());
    host.load_kit(&scripted_with(&sound_script(), dawdle)).unwrap();
    let cameras = String::from_iter((0..200).map(|nth| format!("rigs.r.cameras.c{nth}.type = 'x'\n")));
    host.load_str(&format!("{PATIENT}manager.primary_rig = 'r'\n{cameras}"))
        .and_then(|()| host.start())
        .unwrap();
    assert!(message_of(&json!(host.step(DT).unwrap()), "kit_fault").contains("ran out of fuel"));
}

/// A browser cannot catch a panic, so not even one that would count against the kit will do.
#[test]
fn no_cast_makes_a_collider_panic() {
    let mut host = Host::new(Options::default());
    host.load_str(
        "[world.colliders]
        box.box = { center = [0, 0, 0], size = [2, 2, 2] }
        sheet.box = { center = [0, 1, 0], size = [1e9, 0.001, 2], rotation = { yaw = 45 } }
        ball.sphere = { center = [1, 1, 1], radius = 1 }
        rod.capsule = { center = [0, 0, 0], radius = 1, height = 4 }",
    )
    .unwrap();
    run_seeded(20_000, |random| {
        let sizes = [0.0, 1e-320, 1e-160, 1e-9, 0.5, 1.0, 1.0 + 1e-15, 2.0, 1e9, 1e12, 1e15, 1e308];
        let mut point = || [(); 3].map(|()| pick(random, &sizes) * pick(random, &[-1.0, 1.0]));
        host.cast(point(), point(), pick(random, &sizes)).is_some()
    });
}
