//! The shortcuts that keep large tables quick give the answers that the long way would.

use camkit::{Event, Host, Member, OnTrack, Options, Transform};
use camkit_api::prelude::*;
use camkit_tests::*;
use std::cell::Cell;
use std::collections::BTreeSet;

fn playing(config: &str) -> Host {
    let mut host = Host::new(Options::default().watch(false));
    host.link(Kit::new("spies").camera::<Spy>("spy", "Counts").arbiter::<Spy>("judge", "Counts")).unwrap();
    host.load_str(config).unwrap();
    host.start().unwrap();
    host.step(0.0).unwrap();
    host
}

fn each(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(entry).collect()
}

thread_local!(static RUNS: Cell<u32> = const { Cell::new(0) });

/// A camera and an arbiter, which count how often they run.
#[derive(Default, Serialize, Deserialize)]
struct Spy;

impl Camera for Spy {
    type Props = ();

    fn update(&mut self, _: &(), _: &Step) -> Option<Pose> {
        RUNS.set(RUNS.get() + 1);
        Some(Pose::ORIGIN)
    }
}

impl Arbiter for Spy {
    type Props = ();

    fn evaluate_channel(&mut self, _: &(), ballot: &Ballot) -> Option<usize> {
        RUNS.set(RUNS.get() + 1);
        ballot.standard()
    }
}

#[test]
fn a_call_that_changes_nothing_has_no_camera_or_arbiter_run_again() {
    let mut host = playing(
        "manager = { primary_rig = 'r', target = 'party', arbiter.type = 'judge' }
        rigs.r.cameras.eye.type = 'spy'
        world = { targets = { a = {}, b = {} }, groups.party.members = ['a'] }",
    );
    let calls: [fn(&mut Host, u32); 4] = [
        |host, value| host.add_influence("quest", None, "eye", value as i32).unwrap(),
        |host, value| host.set_group("party", [Member::new("a").weight(value.into())]).unwrap(),
        |host, value| host.add_group_member("party", Member::new("b").radius(value.into())).unwrap(),
        |host, value| host.set_active_channel_count(value - 1),
    ];
    for (index, call) in calls.into_iter().enumerate() {
        let [_, changed, repeated] = [1, 2, 2].map(|value| {
            RUNS.set(0);
            call(&mut host, value);
            host.step(0.1).unwrap();
            RUNS.get()
        });
        assert!(changed > 1 && repeated == 1, "call {index}: {changed} and {repeated}");
    }
}

#[test]
fn the_same_count_again_still_drops_a_player_who_joined_beyond_it() {
    let mut host = playing(
        "manager = { enable_instanced_channels = true, primary_rig = 'r', channels = [{}, {}, {}] }
        rigs.r.cameras.eye = {}",
    );
    host.set_active_channel_count(1);
    host.enable_channel(2).unwrap();
    assert_eq!(host.step(0.0).unwrap().views.len(), 2);
    host.set_active_channel_count(1);
    assert!(matches!(host.step(0.0).unwrap().events[..], [Event::ChannelDespawned { channel: 2, .. }]));
}

#[test]
fn a_join_finds_that_another_channels_target_has_warped_into_a_zone() {
    let mut host = playing(
        "manager.enable_instanced_channels = true
        manager.primary_rig = 'r'
        manager.channels = [{ target = 'hero' }, { enabled_by_default = false }]
        rigs.r.cameras = { far.priority = 1, near = {} }
        world.targets.hero = {}
        world.zones.cave = { sphere = { center = [50, 0, 0], radius = 1 }, camera = 'near', amount = 2 }",
    );
    host.warp_target("hero", Transform::at([50.0, 0.0, 0.0])).unwrap();
    host.enable_channel(1).unwrap();
    assert!(json!(host.pending_events()).to_string().contains("ch0/near"));
}

#[test]
fn a_group_reads_back_with_its_new_members_before_any_step() {
    let mut host = playing(
        "[world]
        targets = { a = {}, b.position = [8, 0, 0] }
        groups = { inner.members = ['a'], outer.members = ['inner', 'a'] }",
    );
    host.add_group_member("inner", Member::new("b")).unwrap();
    assert_eq!(host.describe_entity("world/outer").unwrap()["position"], json!([2.0, 0.0, 0.0]));
}

#[test]
fn nesting_is_limited_whichever_end_a_chain_of_groups_grows_at() {
    let mut host = playing("");
    let link = |host: &mut Host, outer: usize| {
        host.add_group_member(&format!("g{outer}"), Member::new(&format!("g{}", outer + 1)))
    };
    (0..=18).for_each(|id| host.set_group(&format!("g{id}"), []).unwrap());
    (1..=16).for_each(|outer| link(&mut host, outer).unwrap());
    let cycle = host.add_group_member("g3", Member::new("g2"));
    for refusal in [link(&mut host, 0), link(&mut host, 17), cycle] {
        assert!(refusal.unwrap_err().to_string().contains("nest more than 16 deep"));
    }
    host.remove_group_member("g8", "g9").unwrap();
    link(&mut host, 0).and(link(&mut host, 17)).unwrap();
}

#[test]
fn a_rider_meets_just_the_triggers_on_its_way_round_a_loop_in_either_direction() {
    // Some lie before the start of the lap, some across its end, and some beyond that.
    let span = |id: usize| [id as f64 * 1.7 - 50.0, id as f64 * 1.7 - 50.0 + (id % 9) as f64 + 0.3];
    let triggers = each(200, |id| format!("triggers.{id} = {{ track = 'lap', along = {:?} }}\n", span(id)));
    let track = "{ closed = true, points = [[0, 0, 0], [50, 0, 0], [0, 0, 50]] }";
    let mut host =
        playing(&format!("[world]\ntracks.lap = {track}\ntargets.hero.track.name = 'lap'\n{triggers}"));
    let lap = host.describe_world()["tracks"][0]["length"].as_f64().unwrap();
    let met = |low: f64, high: f64| {
        let meets = |[from, to]: [f64; 2]| ((low - to) / lap).ceil() <= ((high - from) / lap).floor();
        BTreeSet::from_iter((0..200).filter(|id| meets(span(*id))).map(|id| id.to_string()))
    };
    let mut from = 0.0;
    for to in (1..300).map(|step| 3.0 * lap * (f64::from(step) * 0.03).sin()) {
        let mut seen = met(from, from);
        host.set_track_position("hero", &OnTrack::new("lap", [to, 0.0, 0.0])).unwrap();
        for event in &host.step(0.1).unwrap().events {
            if let Event::TriggerEntered { trigger, .. } = event {
                seen.insert(trigger.to_string());
            }
        }
        assert_eq!(seen, met(to.min(from), to.max(from)), "from {from} to {to}");
        let inside = host.describe_entity("world/hero").unwrap()["triggers"].take();
        assert_eq!(serde_json::from_value::<BTreeSet<String>>(inside).unwrap(), met(to, to));
        from = to;
    }
}

#[test]
fn a_name_that_is_one_slip_away_is_suggested_from_a_large_table() {
    let cameras = each(1000, |id| format!("level.cameras.shot{id}_wide = {{}}\n"));
    let project = Project::new(&format!("blends = [{{ to = 'shot777_wdie' }}]\n{cameras}"));
    let mut game = project.serve(&["--no-watch"]);
    assert!(game.step(0.0)["events"].to_string().contains("Did you mean `shot777_wide`?"));
    let refusal = game.try_call("set_priority", json!({ "camera": "level/shot900wide", "priority": 1 }));
    assert!(refusal.unwrap_err().ends_with("Did you mean `level/shot900_wide`?"));
}
