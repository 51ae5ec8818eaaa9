//! What is asked of each registration. A check that returns an error has failed, for that reason.

use super::Outcome::{self, Pass, Skip};
use super::casting::{Casting, PATH, RIVAL, VALUE};
use super::observed::{Asked, Tamper};
use super::rehearsal::{DT, HERO, Rehearsal, Sight, Subject};
use super::scenery::{COURSE_STEPS, LAYERS, Scenery};
use camkit_api::driver::Role;
use camkit_api::props::{Kind, Prop};
use camkit_core::{InputChange, Manager};
use serde_json::{Value, json};
use std::time::Duration;

type Finding = Result<(Outcome, String), String>;
type Check = fn(&Subject) -> Finding;

pub const ALL: [(&str, Check); 13] = [
    ("props", props),
    ("instances", instances),
    ("focus", focus),
    ("frame_rate", frame_rate),
    ("pause", pause),
    ("long_step", long_step),
    ("warp", warp),
    ("missing_target", missing_target),
    ("colliders", colliders),
    ("values", values),
    ("state", state),
    ("bad_state", bad_state),
    ("speed", speed),
];

/// Metres and degrees by which runs at different frame rates may differ.
const RATE_TOLERANCE: (f64, f64) = (0.02, 0.2);
/// The same, for runs that should not differ.
const EXACT: (f64, f64) = (1e-6, 1e-5);
/// The same, for runs a kilometre apart. It leaves room for a kit that works in single precision.
const WARP_TOLERANCE: (f64, f64) = (1e-3, 0.02);
/// What stands in for the end of a range that has none.
const FAR: f64 = 1e6;
/// What each value is set to, in turn.
const VALUES: [f64; 6] = [0.0, 0.5, 1.0, 2.0, -1.0, 0.0];
const SLOW: Duration = Duration::from_micros(500);
/// More than a whole frame.
const STALL: Duration = Duration::from_millis(30);

fn pass(reason: impl Into<String>) -> Finding {
    Ok((Pass, reason.into()))
}

/// Fails unless two views agree.
fn agree(a: &Sight, b: &Sight, tolerance: (f64, f64), what: &str) -> Result<(), String> {
    let (metres, degrees) = a.gap(b);
    if metres <= tolerance.0 && degrees <= tolerance.1 {
        Ok(())
    } else {
        Err(format!("{what} changes the view by {metres:.6} m and {degrees:.5}°"))
    }
}

fn props(subject: &Subject) -> Finding {
    let declared = &subject.declaration.props;
    if subject.declaration.description.is_empty() {
        return Err("it has no description".to_owned());
    } else if let Some(prop) = declared.iter().find(|prop| prop.help.is_empty()) {
        return Err(format!("the prop `{}` has no help", prop.name));
    }
    let mut tried = 0;
    for prop in declared {
        for value in extremes(prop, &prop.kind) {
            // A crash is reported with the last thing that was printed.
            eprintln!("trying `{}` = {value}", prop.name);
            let props = json!({ &prop.name: value });
            let play = || {
                subject.start_with(&props)?.steps(DT, 5)?;
                let mut edited = subject.start()?;
                edited.edit(&props, 1).and_then(|()| edited.steps(DT, 5))
            };
            play().map_err(|cause| format!("with `{}` = {value}, {cause}", prop.name))?;
            tried += 1;
        }
    }
    pass(format!("its {} props have help, and it runs with {tried} extreme values", declared.len()))
}

fn extremes(prop: &Prop, kind: &Kind) -> Vec<Value> {
    let (low, high) = (prop.min.max(-FAR).min(prop.max), prop.max.min(FAR).max(prop.min));
    let numbers = [low, high].into_iter().chain((low < 0.0 && 0.0 < high).then_some(0.0));
    match kind {
        Kind::Bool => vec![json!(false), json!(true)],
        Kind::Int => numbers.map(|number| json!(number.max(low.ceil()).floor())).collect(),
        Kind::Curve => numbers.map(|number| json!([[0, number]])).collect(),
        Kind::Float | Kind::PerAxis => numbers.map(|number| json!(number)).collect(),
        Kind::Vector => numbers.map(|number| json!([number, number, number])).collect(),
        Kind::Text if prop.unit == camkit_api::abi::UNIT_VALUE => vec![json!(VALUE)],
        Kind::Text if prop.unit == camkit_api::abi::UNIT_LAYER => {
            LAYERS.into_iter().chain(["nothing"]).map(|name| json!(name)).collect()
        }
        Kind::Text => vec![json!(""), json!("é".repeat(1000))],
        Kind::Choice(names) => names.iter().map(|name| json!(name)).collect(),
        Kind::Target => vec![json!(HERO), json!("nobody")],
        Kind::Track => vec![json!(PATH)],
        Kind::Camera => vec![json!(RIVAL)],
        Kind::Optional(kind) => extremes(prop, kind),
        Kind::List(kind) => {
            extremes(prop, kind).into_iter().map(|item| json!([item, item])).chain([json!([])]).collect()
        }
        Kind::Record(fields) => {
            let with = |field: &Prop, value| {
                let mut record = Casting::PLAINEST.props(fields);
                record[&field.name] = value;
                record
            };
            fields
                .iter()
                .flat_map(|field| {
                    extremes(field, &field.kind).into_iter().map(move |value| with(field, value))
                })
                .collect()
        }
    }
}

fn instances(subject: &Subject) -> Finding {
    let mut game = subject.start()?;
    game.edit(&Value::Null, 2).and_then(|()| game.steps(DT, 10))?;
    if let Some(channel) =
        (0..2).find(|channel| subject.declaration.role == Role::Camera && !game.has_pose(*channel))
    {
        return Err(format!("with two players, it gives channel {channel} no pose"));
    }
    game.edit(&Value::Null, 1).and_then(|()| game.steps(DT, 5))?;
    pass("a second player joins, plays and leaves")
}

fn focus(subject: &Subject) -> Finding {
    if !subject.aims() {
        return Ok((Skip, "it does not claim to aim at a target".to_owned()));
    }
    let mut game = subject.start()?;
    for step in 1..=120 {
        if !game.step(DT)?.shows(game.hero()) {
            return Err(format!(
                "a target going at 10 m/s is out of view after {:.2} s",
                f64::from(step) * DT
            ));
        }
    }
    pass("a target going at 10 m/s stays in view")
}

fn frame_rate(subject: &Subject) -> Finding {
    // When a contact is noticed rightly depends on the steps.
    let subject = subject.among(Scenery::Nothing);
    let run = |rate: u32| {
        let mut game = subject.start()?;
        game.call(|manager| manager.set_input(0, &InputChange::default().look_rate(20.0, 0.0)))?;
        game.steps(1.0 / f64::from(rate), 2 * rate)
    };
    let fastest = run(144)?;
    for rate in [30, 60] {
        agree(&run(rate)?, &fastest, RATE_TOLERANCE, &format!("playing at {rate} Hz and not 144"))
            .map_err(|cause| cause + "; `Damped` and `camkit_follow` are exact at any rate")?;
    }
    pass(format!("30, 60 and 144 Hz agree within {} m and {}°", RATE_TOLERANCE.0, RATE_TOLERANCE.1))
}

fn pause(subject: &Subject) -> Finding {
    let (mut game, mut control) = (subject.start()?, subject.start()?);
    let before = control.steps(DT, 30).and(game.steps(DT, 30))?;
    agree(&game.steps(0.0, 100)?, &before, EXACT, "a pause")?;
    agree(&game.steps(DT, 5)?, &control.steps(DT, 5)?, EXACT, "after it ends, a pause")?;
    among_obstacles(subject, "a pause", |game| game.steps(0.0, 3).map(drop))?;
    pass("100 steps of no time change nothing, then or later")
}

fn long_step(subject: &Subject) -> Finding {
    let mut game = subject.start()?;
    let settled = game.step(0.0)?.position.distance(game.hero());
    let running = game.steps(DT, 30)?.position.distance(game.hero());
    game.along = None;
    for dt in [10.0, 10_000.0] {
        let distance = game.step(dt)?.position.distance(game.hero());
        if subject.follows() && distance > 2.0 * settled.max(running) + 1.0 {
            return Err(format!(
                "a step of {dt} s overshoots, to {distance:.0} m from a target that stood still"
            ));
        }
    }
    game.steps(DT, 5).and(pass("steps of 10 s and 10,000 s are finite, with no overshoot"))
}

fn warp(subject: &Subject) -> Finding {
    let (mut game, mut control) = (subject.start()?, subject.start()?);
    control.steps(DT, 30).and(game.steps(DT, 30))?;
    let (from, along) = (game.hero(), game.along.unwrap_or(0.0) + 1000.0);
    game.place(along, Manager::warp_target_on_track)?;
    let shift = game.hero() - from;
    game.along = game.along.and(Some(along));
    for _ in 0..30 {
        let (warped, unwarped) = (game.step(DT)?, control.step(DT)?);
        if subject.follows() {
            agree(
                &Sight { position: warped.position - shift, ..warped },
                &unwarped,
                WARP_TOLERANCE,
                "seen from the target, a warp",
            )?;
        }
    }
    pass(if subject.follows() {
        "it goes along with a warp of 1 km, and keeps its lag"
    } else {
        "it runs through a warp of 1 km"
    })
}

fn missing_target(subject: &Subject) -> Finding {
    let mut never_had = subject.start_with(&Value::Null)?;
    never_had.along = None;
    never_had.call(|manager| manager.remove_target(HERO))?;
    never_had.steps(DT, 5)?;
    never_had.call(|manager| manager.set_channel_target(0, None))?;
    never_had.steps(DT, 5)?;

    let mut game = subject.start()?;
    let before = game.steps(DT, 30)?;
    let along = game.along.take();
    game.call(|manager| manager.remove_target(HERO))?;
    let after = game.steps(DT, 30)?;
    if subject.declaration.role == Role::Camera && (subject.follows() || subject.aims()) {
        agree(&after, &before, EXACT, "removing the target")?;
    }
    game.along = along;
    game.steps(DT, 5).and(pass("it holds with no target, and carries on when one is back"))
}

/// Takes a subject past every obstacle.
fn run_course(subject: &Subject) -> Result<Asked, String> {
    let subject = subject.among(Scenery::Obstacles);
    let mut game = subject.start()?;
    game.steps(DT, COURSE_STEPS).map(|_| game.notes().asked)
}

/// Fails if something that is done now and then changes the view of a subject that casts.
fn among_obstacles(
    subject: &Subject,
    what: &str,
    act: fn(&mut Rehearsal) -> Result<(), String>,
) -> Result<(), String> {
    // A fault there is for `colliders` to report.
    if !run_course(subject).is_ok_and(|asked| asked.casts > 0) {
        return Ok(());
    }
    let (subject, what) = (subject.among(Scenery::Obstacles), format!("among obstacles, {what}"));
    let (mut game, mut control) = (subject.start()?, subject.start()?);
    (1..=COURSE_STEPS).try_for_each(|step| {
        agree(&game.step(DT)?, &control.step(DT)?, EXACT, &what)?;
        if step % 10 == 0 { act(&mut game) } else { Ok(()) }
    })
}

fn colliders(subject: &Subject) -> Finding {
    match run_course(subject).map_err(|cause| format!("among obstacles, {cause}"))? {
        Asked { casts: 0, .. } => Ok((Skip, "it makes no casts".to_owned())),
        Asked { casts, hits, .. } => pass(format!(
            "it runs past a bush, a roof and posts, and through a wall; {hits} of its {casts} casts hit"
        )),
    }
}

fn values(subject: &Subject) -> Finding {
    let subject = subject.with_every_value();
    let mut game = subject.start_with(&Value::Null)?;
    for value in VALUES {
        eprintln!("trying each value at {value}");
        game.call(|manager| manager.set_value(VALUE, value, None))?;
        game.steps(DT, 8).map_err(|cause| format!("with each value at {value}, {cause}"))?;
    }
    match game.notes().asked.values {
        0 => Ok((Skip, "it reads no values".to_owned())),
        _ => pass("it runs with each value that it reads at 0, 0.5, 1, 2 and -1"),
    }
}

fn state(subject: &Subject) -> Finding {
    let (mut game, mut control) = (subject.start()?, subject.start()?);
    for game in [&mut game, &mut control] {
        game.call(|manager| manager.set_input(0, &InputChange::default().look(25.0, 5.0).zoom(2.0)))?;
        game.steps(DT, 30)?;
    }
    game.warnings.clear();
    game.reload(None)?;
    for _ in 0..10 {
        let reloaded = game.step(DT)?;
        game.warnings.pop().map_or(Ok(()), Err)?;
        agree(&reloaded, &control.step(DT)?, EXACT, "a reload")?;
    }
    among_obstacles(subject, "a reload", |game| game.reload(None))?;
    pass("a reload in mid-run changes nothing")
}

fn bad_state(subject: &Subject) -> Finding {
    let tampers: [(&str, Tamper); 5] = [
        ("too long", |state| [state, &[0x55; 4096]].concat()),
        ("empty", |_| Vec::new()),
        ("cut short", |state| state[..state.len() / 2].to_vec()),
        ("all ones", |state| vec![0xff; state.len()]),
        ("garbage", |state| (1..=state.len()).map(|index| (index * 167 % 251) as u8).collect()),
    ];
    for (what, tamper) in tampers {
        eprintln!("trying state that is {what}");
        let mut game = subject.start()?;
        game.steps(DT, 10)?;
        let played = game.reload(Some(tamper)).and_then(|()| game.steps(DT, 10));
        let panicked = game.warnings.into_iter().find(|warning| warning.contains("panicked"));
        played
            .err()
            .or(panicked)
            .map_or(Ok(()), |cause| Err(format!("given state that is {what}, {cause}")))?;
    }
    pass("it survives state that is empty, too short, too long or garbage")
}

fn speed(subject: &Subject) -> Finding {
    let mut game = subject.start()?;
    game.steps(DT, 200)?;
    let mut timings = game.notes().timings;
    timings.sort();
    let median = timings.get(timings.len() / 2).copied().unwrap_or_default();
    let reason = format!(
        "the median update takes {:.1} µs, and the limit is {}",
        median.as_secs_f64() * 1e6,
        SLOW.as_micros()
    );
    // A busy machine can stall any one update, so it takes several to fail.
    let stalls = timings.iter().filter(|timing| **timing > STALL).count();
    if stalls > 5 {
        return Err(format!("{stalls} of {} updates took more than {STALL:?}", timings.len()));
    }
    if median <= SLOW { pass(reason) } else { Err(reason) }
}
