//! A kit that uses all of the 1.1 ABI, and logs what it sees. kit.c is its twin.
//!
//! It is compiled as the package camkit-api 1.1.0, since a layout names the package that defined it.

#![allow(unsafe_op_in_unsafe_fn, dead_code, non_local_definitions, non_upper_case_globals)]

mod abi;

use abi::*;
use abi_stable::StableAbi;
use std::ffi::{CStr, CString, c_char, c_void};
use std::ptr::{from_ref, null};
use std::slice::{from_raw_parts, from_raw_parts_mut};

#[derive(Default)]
struct Instance {
    /// Every number in its props, in order. Text counts as its bytes.
    props: Vec<f64>,
    /// Its state.
    seconds: f64,
}

type Run = unsafe fn(&mut Instance, &RawScene, &mut Job) -> Failure;

/// Logs a word, any vectors, and then any numbers.
macro_rules! say {
    ($scene:expr, $what:expr, [$($vector:expr),*] $(, $number:expr)*) => {
        say($scene, &$what, &[$(&$vector[..],)* &[$($number as f64),*][..]].concat())
    };
}

unsafe fn say(scene: &RawScene, what: &str, numbers: &[f64]) {
    let line = numbers.iter().fold(format!("seen {what}"), |line, number| format!("{line} {number}"));
    ((*scene.host).log)((*scene.host).context, CString::new(line).unwrap().as_ptr());
}

fn text(label: &Label) -> &str {
    CStr::from_bytes_until_nul(&label.name).unwrap().to_str().unwrap()
}

unsafe fn target(scene: &RawScene, index: u32) -> &Target {
    let target = &from_raw_parts(scene.targets, scene.target_count)[index as usize];
    assert!(target.flags & TARGET_PRESENT != 0);
    target
}

unsafe fn state<'a>(scene: &'a RawScene, job: &Job) -> Option<&'a str> {
    from_raw_parts(scene.states, scene.state_count).get(job.channel as usize).map(text)
}

unsafe fn say_scene(this: &Instance, scene: &RawScene, job: &Job) {
    say(scene, "props", &this.props);
    say!(scene, "step", [], scene.time, scene.dt, job.channel, job.flags, job.aspect);
    say!(scene, "counts", [], scene.member_count, scene.track_count, scene.tug_count, scene.tag_count, scene.impulse_count);

    let (own, group) = (target(scene, job.target), target(scene, this.props[0] as u32));
    let on = own.track;
    say!(scene, "target", [own.position.0, own.rotation.0, own.velocity.0]);
    say!(scene, "on_track", [], u8::from(on.track.0 == this.props[1] as u32), on.lap, on.along, on.across, on.above);
    say!(scene, "group", [group.position.0], group.radius, group.members.count);
    let member = &from_raw_parts(scene.members, scene.member_count)[group.members.first as usize + 1];
    say!(scene, "member", [target(scene, member.target.0).position.0], member.weight, member.radius);

    let track = &from_raw_parts(scene.tracks, scene.track_count)[this.props[1] as usize];
    let end = &from_raw_parts(scene.samples, scene.sample_count)[(track.samples.first + track.samples.count - 1) as usize];
    say!(scene, "track", [[track.closed as f64, end.along], end.position.0, end.forward.0, end.right.0], end.width);

    if let Some(input) = from_raw_parts(scene.inputs, scene.input_count).get(job.channel as usize) {
        say!(scene, "input", [input.movement.0, input.look.0, input.look_rate.0], input.zoom);
        for (bit, button) in from_raw_parts(scene.buttons, scene.button_count).iter().enumerate() {
            say!(scene, format!("button:{}", text(button)), [], input.buttons >> bit & 1);
        }
    }
    if let Some(state) = state(scene, job) {
        say!(scene, format!("state:{state}"), [], 1);
    }
    for tug in from_raw_parts(scene.tugs, scene.tug_count) {
        let tag = text(&from_raw_parts(scene.tags, scene.tag_count)[tug.tags.first as usize]);
        let is_carried = u8::from(tug.target.0 == job.target);
        say!(scene, format!("tug:{tag}"), [tug.position.0], tug.inner_radius, tug.radius, tug.strength, is_carried);
    }
    for blow in from_raw_parts(scene.impulses, scene.impulse_count) {
        say!(scene, format!("impulse:{}", text(&blow.tag)), [[blow.time], blow.position.0, blow.push.0], blow.channel, blow.flags);
    }

    let (host, mut hit) = (&*scene.host, Hit { distance: 0.0, normal: [0.0; 3] });
    let [above, below] = [20.0, -10.0].map(|y| (host.cast)(host.context, &[50.0, 10.0, 0.0], &[50.0, y, 0.0], 0.5, &mut hit));
    say!(scene, "cast", [[above as f64, below as f64, hit.distance], hit.normal]);
    say!(scene, "extension", [], u8::from(!(host.extension)(host.context, c"unheard-of/1".as_ptr()).is_null()));
}

/// Backs away along Z at 1 m/s, and looks at where it began.
unsafe fn witness(this: &mut Instance, scene: &RawScene, job: &mut Job) -> Failure {
    if state(scene, job) == Some("fail") {
        return c"it was told to".as_ptr();
    } else if job.flags & JOB_WARP != 0 {
        say!(scene, "warp", [], scene.dt, job.turn);
    } else if scene.dt > 0.0 {
        say_scene(this, scene, job);
    }
    this.seconds += scene.dt;
    job.pose = Pose {
        position: DVec3([1.0, 2.0, 10.0 + this.seconds]),
        rotation: DQuat([0.0; 4]),
        subject: DVec3([1.0, 2.0, 3.0]),
        pivot: DVec3([4.0, 5.0, 6.0]),
        clearance: 0.25,
        heading: 90.0,
        lens: Lens { fov: job.pose.lens.fov / 2.0, ..job.pose.lens },
        flags: POSE_HAS_SUBJECT | POSE_LOOKS_AT_SUBJECT | POSE_HAS_PIVOT | POSE_HAS_CLEARANCE | POSE_HAS_HEADING | POSE_HAS_LENS,
    };
    job.result = RESULT_POSE;
    null()
}

unsafe fn lift(_: &mut Instance, scene: &RawScene, job: &mut Job) -> Failure {
    let Pose { position, rotation, subject, pivot, clearance, heading, lens, flags } = job.pose;
    let lens = [lens.fov, lens.near, lens.far, lens.ortho_half_height, lens.roll];
    say!(scene, "pose", [position.0, rotation.0, subject.0, pivot.0, [clearance, heading], lens], flags, job.flags);
    job.pose.position.0[1] += 1.0;
    job.result = RESULT_POSE;
    null()
}

unsafe fn twice(_: &mut Instance, _: &RawScene, job: &mut Job) -> Failure {
    job.pose.position.0[1] *= 2.0;
    job.result = RESULT_POSE;
    null()
}

/// A stage that uses each of the host's extensions. It keeps the eye within a box of 4 m about where it is.
unsafe extern "C" fn extended(_: *mut c_void, scene: *const RawScene, jobs: *mut Job, count: usize) -> Failure {
    let (scene, host) = (&*scene, &*(*scene).host);
    let (context, table) = (host.context, |name: &CStr| (host.extension)(host.context, name.as_ptr()));
    let (columns, casts) = (&*table(COLUMNS).cast::<ColumnTable>(), &*table(CASTS).cast::<CastTable>());
    let drawing = &*table(DRAWING).cast::<DrawingTable>();
    for (index, job) in from_raw_parts_mut(jobs, count).iter_mut().enumerate() {
        let (mut glow, mut heat) = (0.0, 0.0);
        let has_glow = (columns.get)(context, index, c"glow".as_ptr(), &mut glow);
        let has_heat = ((*table(VALUES).cast::<ValueTable>()).get)(context, job.channel, c"heat".as_ptr(), &mut heat);
        (columns.set)(context, index, c"sum".as_ptr(), glow + heat);

        let (from, to) = ([50.0, 10.0, 0.0], [50.0, -10.0, 0.0]);
        let mut met = RawContact { hit: Hit { distance: 0.0, normal: [0.0; 3] }, id: 9, has_id: 9, carrier: 9 };
        (casts.set_layers)(context, index, &c"solid".as_ptr(), 1);
        let has_met = (casts.cast)(context, index, &from, &to, 0.5, &mut met);
        (drawing.line)(context, index, &from, &to, 0x102030);
        let is_carried = u8::from(met.carrier == job.target);
        say!(scene, "extended", [met.hit.normal], met.hit.distance, has_met, met.has_id, is_carried, has_glow, has_heat, (drawing.is_drawing)(context));

        let bounds = Bounds { center: job.pose.position, size: DVec3([4.0; 3]), kind: BOUNDS_BOX };
        ((*table(BOUNDS).cast::<BoundsTable>()).set)(context, index, &bounds);
        job.result = RESULT_POSE;
    }
    null()
}

/// Moves along X at 2 m/s.
unsafe fn glide(_: &mut Instance, scene: &RawScene, job: &mut Job) -> Failure {
    Target { position: job.pose.position, rotation: job.pose.rotation, .. } = *target(scene, job.target);
    job.pose.position.0[0] += 2.0 * scene.dt;
    job.result = RESULT_POSE;
    null()
}

/// Moves along its track at 5 m/s.
unsafe fn roll(_: &mut Instance, scene: &RawScene, job: &mut Job) -> Failure {
    job.track = target(scene, job.target).track;
    job.track.along += 5.0 * scene.dt;
    job.result = RESULT_TRACK;
    null()
}

/// Elects the highest eye, but for that of the camera in its prop.
unsafe fn highest(this: &mut Instance, scene: &RawScene, job: &mut Job) -> Failure {
    let Span { first, count } = job.candidates;
    let candidates = &from_raw_parts(scene.candidates, scene.candidate_count)[first as usize..][..count as usize];
    let allowed = (0..).zip(candidates).filter(|(_, candidate)| candidate.name.0 != this.props[0] as u32);
    let (index, winner) = allowed.max_by(|a, b| a.1.pose.position.0[1].total_cmp(&b.1.pose.position.0[1])).unwrap();
    job.winner = index;
    let has_the_channels_target = u8::from(winner.target.0 == job.target);
    say!(scene, "ballot", [], count, job.incumbent, winner.score, has_the_channels_target, winner.aspect, winner.flags);
    null()
}

unsafe fn flatten(value: &RawValue) -> Vec<f64> {
    match value.tag {
        VALUE_NONE => vec![-1.0],
        VALUE_BOOL | VALUE_INT | VALUE_INDEX => vec![value.integer as f64],
        VALUE_FLOAT => vec![value.number],
        VALUE_TEXT => CStr::from_ptr(value.text).to_bytes().iter().map(|&byte| byte.into()).collect(),
        VALUE_VECTOR => value.vector.into(),
        VALUE_LIST => from_raw_parts(value.items, value.count).iter().flat_map(|item| flatten(item)).collect(),
        _ => vec![],
    }
}

unsafe extern "C" fn set_props(_: *mut c_void, instance: u64, props: *const RawValue) -> Failure {
    (*(instance as *mut Instance)).props = flatten(&*props);
    null()
}

unsafe extern "C" fn create(context: *mut c_void, props: *const RawValue, instance: *mut u64) -> Failure {
    *instance = Box::into_raw(Box::<Instance>::default()) as u64;
    set_props(context, *instance, props)
}

unsafe extern "C" fn destroy(_: *mut c_void, instance: u64) -> Failure {
    drop(Box::from_raw(instance as *mut Instance));
    null()
}

unsafe extern "C" fn save(_: *mut c_void, instance: u64, bytes: *mut *const u8, len: *mut usize) -> Failure {
    (*bytes, *len) = ((&raw const (*(instance as *mut Instance)).seconds).cast(), size_of::<f64>());
    null()
}

unsafe extern "C" fn restore(_: *mut c_void, instance: u64, bytes: *const u8, len: usize) -> Failure {
    let Ok(bytes) = from_raw_parts(bytes, len).try_into() else { return c"the state has another size".as_ptr() };
    (*(instance as *mut Instance)).seconds = f64::from_ne_bytes(bytes);
    null()
}

unsafe extern "C" fn update(context: *mut c_void, scene: *const RawScene, jobs: *mut Job, count: usize) -> Failure {
    let run = std::mem::transmute::<*mut c_void, Run>(context);
    let mut outcomes = from_raw_parts_mut(jobs, count).iter_mut().map(|job| run(&mut *(job.instance as *mut _), &*scene, job));
    outcomes.find(|failure| !failure.is_null()).unwrap_or(null())
}

const NOTHING: RawValue =
    RawValue { tag: VALUE_NONE, integer: 0, number: 0.0, vector: [0.0; 3], text: null(), items: null(), count: 0 };

fn prop(name: &CStr, kind: u32, default_value: RawValue, items: Vec<PropDecl>) -> PropDecl {
    let (item_count, items) = (items.len(), items.leak().as_ptr());
    PropDecl { name: name.as_ptr(), help: null(), unit: null(), kind, min: 0.0, max: 0.0, default_value, items, item_count }
}

fn plain(name: &CStr, kind: u32) -> PropDecl {
    prop(name, kind, NOTHING, vec![])
}

fn witness_props() -> Vec<PropDecl> {
    let reach = prop(c"reach", PROP_FLOAT, RawValue { tag: VALUE_FLOAT, number: 1.5, ..NOTHING }, vec![]);
    let fields = vec![
        prop(c"count", PROP_INT, RawValue { tag: VALUE_INT, integer: -7, ..NOTHING }, vec![]),
        prop(c"side", PROP_CHOICE, NOTHING, vec![plain(c"left", 0), plain(c"right", 0)]),
    ];
    vec![
        plain(c"group", PROP_TARGET),
        plain(c"track", PROP_TRACK),
        PropDecl { help: c"How far.".as_ptr(), unit: c"m".as_ptr(), min: 1.0, max: 9.0, ..reach },
        prop(c"on", PROP_BOOL, RawValue { tag: VALUE_BOOL, integer: 1, ..NOTHING }, vec![]),
        prop(c"word", PROP_TEXT, RawValue { tag: VALUE_TEXT, text: c"AB".as_ptr(), ..NOTHING }, vec![]),
        prop(c"offset", PROP_VECTOR, RawValue { tag: VALUE_VECTOR, vector: [3.0, 4.0, 5.0], ..NOTHING }, vec![]),
        prop(c"maybe", PROP_OPTIONAL, NOTHING, vec![plain(c"", PROP_FLOAT)]),
        prop(c"rows", PROP_LIST, NOTHING, vec![prop(c"", PROP_RECORD, NOTHING, fields)]),
    ]
}

fn declare(name: &CStr, run: Run, flags: u32, props: Vec<PropDecl>) -> TypeDecl {
    TypeDecl {
        name: name.as_ptr(),
        description: c"A frozen type".as_ptr(),
        prop_count: props.len(),
        props: props.leak().as_ptr(),
        flags,
        state_version: 1,
        lens: Lens { fov: 80.0, near: 0.5, far: 500.0, ortho_half_height: 0.0, roll: 0.0 },
        context: run as *mut c_void,
        create: Some(create),
        set_props: Some(set_props),
        destroy: Some(destroy),
        save: Some(save),
        restore: Some(restore),
        update: Some(update),
    }
}

fn table(types: Vec<TypeDecl>) -> TypeTable {
    let sizes = Sizes {
        type_decl: size_of::<TypeDecl>() as u32,
        prop_decl: size_of::<PropDecl>() as u32,
        scene: size_of::<RawScene>() as u32,
        target: size_of::<Target>() as u32,
        input: size_of::<Input>() as u32,
        job: size_of::<Job>() as u32,
    };
    TypeTable { sizes, layout: from_ref(TypeTable::LAYOUT).cast(), count: types.len(), types: types.leak().as_ptr() }
}

type Tables = [(&'static CStr, TypeTable); 4];

unsafe extern "C" fn open(context: *mut *mut c_void) -> Failure {
    let stages = vec![
        declare(c"lift", lift, TYPE_REPOSITIONS, vec![]),
        declare(c"twice", twice, TYPE_ADDS_NOISE, vec![]),
        TypeDecl { update: Some(extended), ..declare(c"extended", lift, TYPE_REPOSITIONS | TYPE_CASTS_BY_JOB, vec![]) },
    ];
    let arbiter = declare(c"highest", highest, TYPE_EVERY_STEP | TYPE_NEEDS_POSES, vec![plain(c"barred", PROP_CAMERA)]);
    let tables: Tables = [
        (CAMERAS, table(vec![declare(c"witness", witness, TYPE_AIMS_AT_TARGET, witness_props())])),
        (STAGES, table(stages)),
        (MOVERS, table(vec![declare(c"glide", glide, 0, vec![]), declare(c"roll", roll, 0, vec![])])),
        (ARBITERS, table(vec![arbiter])),
    ];
    *context = Box::into_raw(Box::new(tables)).cast();
    null()
}

unsafe extern "C" fn close(context: *mut c_void) {
    drop(Box::from_raw(context.cast::<Tables>()));
}

unsafe extern "C" fn extension(context: *mut c_void, name: *const c_char) -> *const c_void {
    let found = (*context.cast::<Tables>()).iter().find(|(known, _)| *known == CStr::from_ptr(name));
    found.map_or(null(), |(_, table)| from_ref(table).cast())
}

unsafe impl Sync for Entry {}

#[unsafe(no_mangle)]
static camkit_kit: Entry = Entry {
    abi_major: ABI_MAJOR,
    size: size_of::<Entry>() as u32,
    layout: from_ref(Entry::LAYOUT).cast(),
    name: c"frozen".as_ptr(),
    version: c"1.2.3".as_ptr(),
    license: c"MIT OR Apache-2.0".as_ptr(),
    description: c"In Rust".as_ptr(),
    open: Some(open),
    close: Some(close),
    extension: Some(extension),
};
