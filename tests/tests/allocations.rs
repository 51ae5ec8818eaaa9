//! A step that brings only motion, input and new numbers for props allocates nothing, and a call allocates little.

#![allow(unsafe_code, reason = "an allocator is the only way to count allocations")]

use camkit::{Host, Impulse, InputChange, Member, Options, Transform};
use camkit_tests::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: it passes each call on to the system's allocator. The default `realloc` calls `alloc`, so it counts too.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller has made the same promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller has made the same promises.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const CONFIG: &str = "
blends = [{ seconds = 100, shape = 'spherical' }]

[manager]
enable_instanced_channels = true
primary_rig = 'rig'
channels = [{ target = 'hero' }, { target = 'party', reduced_motion = 0.5 }, { target = 'friend', rig = 'bare' }]

[rigs.bare.cameras.bare]
type = 'chase'

[rigs.rig.cameras]
orbit = { priority = 1, stages = [STAGES] }
chase = { type = 'chase', stages = [STAGES] }

[world]
tracks.road.points = [[0, 0, 0], [500, 0, 0]]
targets = { hero.track.name = 'road', friend = { mover.type = 'walk' } }
groups.party.members = ['hero', 'friend']
triggers.finish = { track = 'road', along = [400, 410] }
zones.cave = { sphere = { center = [400, 0, 0], radius = 5 }, camera = 'chase', amount = 1 }
tugs.statue = { position = [5, 0, -3], radius = 20 }
colliders.wall.box = { center = [0, 0, 4], size = [80, 20, 1] }
";

#[test]
fn a_step_with_every_stage_running_allocates_nothing_during_a_blend_or_after() {
    let mut host = Host::new(Options::default());
    let types = host.list_types();
    let stages = types.iter().filter(|listed| listed["role"] == "stage");
    let stages: String = stages.map(|stage| format!("{{ type = {} }},", stage["name"])).collect();
    host.load_str(&CONFIG.replace("STAGES", &stages)).unwrap();
    host.start().unwrap();
    host.step(0.0).unwrap();
    host.set_priority("ch0/chase", 2).unwrap();
    host.add_impulse(&Impulse::default()).unwrap();

    assert!(allocations_in(&mut host, 0..3) > 0, "the count misses the start of the blend");
    assert_eq!(allocations_in(&mut host, 3..300), 0);
    assert!(host.frame().views[0].blending);

    host.step(100.0).unwrap();
    allocations_in(&mut host, 300..303);
    assert_eq!(allocations_in(&mut host, 303..600), 0);
    assert!(!host.frame().views[0].blending);
}

#[test]
fn nor_does_one_with_a_watched_config_and_a_kits_cameras_mover_and_arbiter() {
    let config = "
        manager = { primary_rig = 'rig', target = 'rider', arbiter.type = 'clear_shot' }
        rigs.rig.cameras = { ride.type = 'ride', pair = { type = 'two_shot', props.second = 'hero' } }
        world.tracks.hill.points = [[0, 0, 0], [0, -90, -900]]
        world.targets = { hero = {}, rider = { track.name = 'hill', mover.type = 'sled' } }";
    let project = Project::new(config).with_kit("camkit_ride").with_kit("camkit_cinema");
    let mut host = Host::open(project.path("camkit.toml")).unwrap();
    // The watcher reports once as it starts, at a moment of its own.
    wait_until("300 steps allocate nothing", || allocations_in(&mut host, 0..300) == 0);
    assert_eq!(host.kit_problems().next(), None);
    assert!(host.frame().views[0].camera.is_some());
}

#[test]
fn nor_does_setting_a_number_prop_of_any_built_in_camera_with_the_step_after_it() {
    let config = "
        manager = { enable_instanced_channels = true, primary_rig = 'rig', channels = [{ target = 'a' }, { target = 'b' }] }
        rigs.rig.cameras.idle = { type = 'chase', priority = -1 }
        level.cameras.wide = { type = 'chase', scope = 'all_channels', clone_per_channel = true }
        world.tracks.hill.points = [[0, 0, 0], [0, -90, -900]]
        world.targets = { a.track.name = 'hill', b = {} }";
    let mut host = Host::new(Options::default());
    host.load_str(config).unwrap();
    host.start().unwrap();
    let targets = ["a", "b"].map(|name| host.target_handle(name).unwrap());
    let wide = host.camera_handle("level/wide").unwrap();
    for listed in host.list_cameras() {
        let Some((prop, _)) = listed.props.iter().find(|(_, prop)| prop["kind"] == "float") else { continue };
        let track = listed.props.contains_key("track").then(|| ("track", "hill".into()));
        host.pick_camera_with(0, &listed.name, track.as_slice()).unwrap();
        let pick = host.camera_handle("ch0/pick").unwrap();
        let mut allocations_in = |steps: std::ops::Range<u32>| {
            let before = ALLOCATIONS.get();
            for step in steps.map(f64::from) {
                host.set_targets(&targets.map(|target| (target, Transform::at([0.0, 0.0, -step])))).unwrap();
                host.set_prop(pick, prop, step / 100.0).unwrap();
                // One that has copies, and by its name one that is not drawn.
                host.set_prop(wide, "height", step).unwrap();
                host.set_prop("ch0/idle", "height", step).unwrap();
                host.step(1.0 / 60.0).unwrap();
            }
            ALLOCATIONS.get() - before
        };
        assert!(allocations_in(1..4) > 0);
        assert_eq!(allocations_in(4..50), 0, "{}", listed.name);
    }
    assert_about(&json!(host.step(100.0).unwrap().views[1].position[1]), 49.0, 1e-6);
}

fn allocations_in(host: &mut Host, steps: std::ops::Range<u32>) -> u64 {
    let before = ALLOCATIONS.get();
    for step in steps {
        host.set_target("hero", Transform::at(DVec3::X * 0.1 * f64::from(step))).unwrap();
        host.set_input(0, &InputChange::default().look(2.0, 0.0)).unwrap();
        host.step(1.0 / 60.0).unwrap();
    }
    ALLOCATIONS.get() - before
}

/// A host that has taken its first step, so that it keeps no calls for a recording.
fn playing(config: &str) -> Host {
    let mut host = Host::new(Options::default().watch(false));
    host.load_str(config).unwrap();
    host.start().unwrap();
    host.step(0.0).unwrap();
    host
}

#[test]
fn a_call_allocates_no_more_in_a_large_table_than_in_a_small_one() {
    let calls: [fn(&mut Host, &str) -> camkit::Result<()>; 4] = [
        |host, name| host.set_group(name, [Member::new("hero")]),
        |host, name| host.add_group_member("party", Member::new(name)),
        |host, name| host.add_influence(name, Some("hero"), name, 1),
        |host, name| host.add_camera(name, Some("ch0"), &json!({}), None).map(drop),
    ];
    for (index, call) in calls.into_iter().enumerate() {
        let [few, many] = [100, 1000].map(|count| {
            let (mut host, before) = (playing(&CONFIG.replace("STAGES", "")), ALLOCATIONS.get());
            for name in (0..count).map(|index| format!("n{index}")) {
                call(&mut host, &name).unwrap();
            }
            (0..count / 100).for_each(|_| _ = host.set_priority("ch0/lost", 1).unwrap_err());
            host.step(0.1).unwrap();
            ALLOCATIONS.get() - before
        });
        assert!(many < 12 * few, "call {index}: {few} and {many}");
    }
}

#[test]
fn a_call_that_changes_nothing_allocates_nothing() {
    let mut host = playing(&CONFIG.replace("STAGES", ""));
    let mut allocations = || {
        let (members, member) = (vec![Member::new("hero"), Member::new("friend")], Member::new("hero"));
        let before = ALLOCATIONS.get();
        host.add_influence("quest", Some("hero"), "chase", 5).unwrap();
        host.set_group("party", members).unwrap();
        host.add_group_member("party", member).unwrap();
        host.set_active_channel_count(2);
        host.step(0.1).unwrap();
        ALLOCATIONS.get() - before
    };
    assert!(allocations() > 0);
    assert_eq!([allocations(), allocations()], [0, 0]);
}

#[test]
fn nor_does_a_step_with_drives_a_mix_a_polygon_another_up_and_a_carrier() {
    let drive = "{ by = 'v', curve = [[0, 1], [999, 9]], smooth = true, half_life = 0.2 }";
    let mut host = playing(&format!(
        "manager = {{ primary_rig = 'r', target = 'hero', up = [0.1, 1, 0] }}
         values.v = 0
         world.targets = {{ hero = {{}}, train = {{}} }}
         [rigs.r.cameras]
         both = {{ type = 'mix', priority = 1, props.cameras = [{{ camera = 'a', weight = {drive} }}, {{ camera = 'b' }}] }}
         a = {{ aboard = 'train', props.distance = {drive}, lens.roll = {drive}, outputs.glow.by = 'camera:distance' }}
         [rigs.r.cameras.b]
         type = 'side'
         stages = [
             {{ type = 'noise', props.amplitude = {drive} }},
             {{ type = 'confine', props.polygon = [[-9, -9, 0], [99, -9, 0], [99, 99, 0]] }},
         ]"
    ));
    let mut allocations = |steps: std::ops::Range<u32>| {
        let before = ALLOCATIONS.get();
        for step in steps {
            host.set_value("v", step.into(), None).unwrap();
            allocations_in(&mut host, step..step + 1);
        }
        ALLOCATIONS.get() - before
    };
    allocations(0..3);
    assert_eq!(allocations(3..200), 0);
}
