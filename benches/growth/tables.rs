//! A game with every table in it, each of any size. Entries refer to those of other tables, in turn.

use camkit::serde_json::json;
use camkit::{Host, Member, OnTrack, Transform};
use camkit_benches::{Project, show};

/// The metres between one entry of the world and the next.
const SPACING: usize = 20;

/// What can grow. Those from `SetGroups` on are made by calls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Channels,
    ChannelsWithNoTarget,
    Rigs,
    Cameras,
    ClonedCameras,
    ClearShotCameras,
    Cores,
    Blends,
    MisspeltCameras,
    Includes,
    Targets,
    Tracks,
    TrackPoints,
    Triggers,
    OverlappingTriggers,
    Groups,
    Members,
    Zones,
    OverlappingZones,
    Tugs,
    Colliders,
    SetGroups,
    AddedMembers,
    AddedTargets,
    AddedCameras,
    Influences,
    Joins,
    Warps,
    RepeatedCalls,
    RefusedCalls,
}

use Kind::*;

#[rustfmt::skip]
pub const KINDS: [Kind; 30] = [
    Channels, ChannelsWithNoTarget, Rigs, Cameras, ClonedCameras, ClearShotCameras, Cores, Blends, MisspeltCameras, Includes, Targets, Tracks, TrackPoints,
    Triggers, OverlappingTriggers, Groups, Members, Zones, OverlappingZones, Tugs, Colliders, SetGroups, AddedMembers,
    AddedTargets, AddedCameras, Influences, Joins, Warps, RepeatedCalls, RefusedCalls,
];

/// Pairs whose work is their product by definition: each join makes a copy of each cloned camera, and has `clear_shot`
/// judge its channel again.
pub const PRODUCTS: [[Kind; 2]; 4] = [
    [Channels, ClonedCameras],
    [ChannelsWithNoTarget, ClonedCameras],
    [ClonedCameras, Joins],
    [ClearShotCameras, Joins],
];

/// The `grown` tables have `size` entries, and the rest have one.
#[derive(Clone, Copy)]
pub struct Tables {
    pub grown: [Kind; 2],
    pub size: usize,
}

impl Tables {
    fn count(self, kind: Kind) -> usize {
        if self.grown.contains(&kind) { self.size } else { 1 }
    }

    fn each(self, kind: Kind, entry: impl Fn(usize) -> String) -> String {
        (0..self.count(kind)).map(entry).collect()
    }

    /// The track that a numbered place is on, and how far along it.
    fn on_track(self, index: usize) -> (usize, usize) {
        (index % self.count(Tracks), index / self.count(Tracks) * SPACING)
    }

    /// That place in the world, at some height.
    fn place(self, index: usize, height: usize) -> [usize; 3] {
        let (track, along) = self.on_track(index);
        [track * SPACING, height, along]
    }

    /// Writes the config. Another `edition` has other names for all but the targets, so that a reload replaces them.
    pub fn save(self, project: &Project, edition: char) {
        for index in 0..self.count(Includes) {
            let path = project.config_path().with_file_name(format!("part{index}.toml"));
            std::fs::write(path, format!("world.targets.part_{edition}{index} = {{}}")).unwrap();
        }
        let includes = self.each(Includes, |index| format!("'part{index}.toml',"));
        project.save(&format!("include = [{includes}]\n{}{}", self.cameras(edition), self.world(edition)));
    }

    /// Channel 0 has the hero and the level's cameras, and channel 1 has `clear_shot`.
    fn cameras(self, edition: char) -> String {
        let camera = |index| format!("cam_{edition}{}", index % self.count(Cameras));
        let shots = self.each(ClearShotCameras, |index| format!("'shot_{edition}{index}',"));
        let channels = self.each(Channels, |index| {
            format!(
                "{{ target = 'p{}', rig = 'r{}' }},",
                index % self.count(Targets),
                index % self.count(Rigs)
            )
        });
        let waiting = self.each(ChannelsWithNoTarget, |index| format!("{{ target = 'nobody{index}' }},"));
        [
            format!(
                "manager.enable_instanced_channels = true
                manager.primary_rig = 'r0'
                manager.channels = [
                    {{ target = 'hero' }},
                    {{ target = 'p0', arbiter = {{ type = 'clear_shot', props.cameras = [{shots}] }} }},
                    {channels}{waiting}
                ]\n"
            ),
            self.each(Rigs, |index| {
                format!("rigs.r{index}.cameras.eye_{edition}.stages = [{{ type = 'tug' }}, {{ type = 'collide' }}]\n")
            }),
            self.each(Cameras, |index| format!("level.cameras.{} = {{}}\n", camera(index))),
            self.each(ClonedCameras, |index| {
                format!("level.cameras.twin_{edition}{index} = {{ scope = 'all_channels', clone_per_channel = true }}\n")
            }),
            self.each(ClearShotCameras, |index| {
                format!("level.cameras.shot_{edition}{index} = {{ scope = 'true_unique', bound_channel = 1 }}\n")
            }),
            self.each(Cores, |index| format!("level.cores.core_{edition}{index} = {{}}\n")),
            "blends = [".into(),
            self.each(Blends, |index| format!("{{ from = '{}', to = '{}' }},", camera(index), camera(index + 1))),
            self.each(MisspeltCameras, |index| format!("{{ to = 'cma_{edition}{index}' }},")),
            "]\n".into(),
        ]
        .concat()
    }

    fn world(self, edition: char) -> String {
        let target = |index| format!("'p{}',", index % self.count(Targets));
        let zone = |name: &str, index, place: [usize; 3], radius| {
            let camera = format!("cam_{edition}{}", index % self.count(Cameras));
            let sphere = format!("{{ center = {place:?}, radius = {radius} }}");
            format!(
                "zones.{name}_{edition}{index} = {{ sphere = {sphere}, camera = '{camera}', amount = 1 }}\n"
            )
        };
        let bends =
            self.each(TrackPoints, |index| format!("[{}, 1000, {}],", index % 2, (index + 1) * SPACING));
        [
            format!("[world]\ntracks.home.points = [[0, 1000, 0], {bends}]\ntargets.hero.track.name = 'home'\n"),
            self.each(Tracks, |index| {
                format!("tracks.t{index}.points = [[{0}, 0, 0], [{0}, 0, 1e6]]\n", index * SPACING)
            }),
            self.each(Targets, |index| {
                let (track, along) = self.on_track(index);
                format!("targets.p{index}.track = {{ name = 't{track}', along = {along} }}\n")
            }),
            self.each(Triggers, |index| {
                let (track, along) = self.on_track(index);
                format!("triggers.gate_{edition}{index} = {{ track = 't{track}', along = [{along}.5, {along}.6] }}\n")
            }),
            self.each(OverlappingTriggers, |index| {
                format!("triggers.stretch_{edition}{index} = {{ track = 'home', along = [0.2, 0.8] }}\n")
            }),
            self.each(Groups, |index| format!("groups.team_{edition}{index}.members = [{}]\n", target(index))),
            format!("groups.all_{edition}.members = [{}]\n", self.each(Members, |index| format!("'p{index}',"))),
            self.each(Zones, |index| zone("room", index, self.place(index, 0), 0.5)),
            self.each(OverlappingZones, |index| zone("hall", index, [0, 1000, 0], 0.5)),
            self.each(Tugs, |index| {
                format!("tugs.tug_{edition}{index} = {{ position = {:?}, radius = 5 }}\n", self.place(index, 1))
            }),
            self.each(Colliders, |index| {
                let center = self.place(index, 4);
                format!("colliders.rock_{edition}{index}.sphere = {{ center = {center:?}, radius = 1 }}\n")
            }),
        ]
        .concat()
    }

    /// Fills the tables that calls make.
    pub fn add(self, host: &mut Host) {
        let target = |index| format!("p{}", index % self.count(Targets));
        host.set_group("crowd", []).unwrap();
        for index in 0..self.count(SetGroups) {
            host.set_group(&format!("pair{index}"), [Member::new(&target(index)), Member::new("crowd")])
                .unwrap();
        }
        for index in 0..self.count(AddedMembers) {
            host.add_group_member("crowd", Member::new(&format!("extra{index}"))).unwrap();
        }
        for index in 0..self.count(AddedTargets) {
            host.set_target(&format!("extra{index}"), Transform::default()).unwrap();
        }
        for index in 0..self.count(AddedCameras) {
            host.add_camera(&format!("late{index}"), Some("ch0"), &json!({}), None).unwrap();
        }
        for index in 0..self.count(Influences) {
            host.add_influence(&format!("quest{index}"), Some("hero"), &format!("late{index}"), 1).unwrap();
        }
        for channel in (0..self.count(Joins)).map(|index| (2 + index % self.count(Channels)) as u32) {
            host.disable_channel(channel).and_then(|()| host.enable_channel(channel)).unwrap();
        }
        for index in 0..self.count(Warps) {
            host.warp_target(&target(index), Transform::default()).unwrap();
        }
        for _ in 0..self.count(RepeatedCalls) {
            host.add_influence("mood", None, "late0", 1).unwrap();
            host.set_group("duo", [Member::new("hero"), Member::new("crowd")]).unwrap();
            host.add_group_member("crowd", Member::new("extra0")).unwrap();
            host.set_active_channel_count(u32::MAX);
        }
        for index in 0..self.count(RefusedCalls) {
            host.set_priority(&format!("ch0/lost{index}"), 1).unwrap_err();
            host.remove_target(&format!("lost{index}")).unwrap_err();
            host.add_group_member(&format!("lost{index}"), Member::new("hero")).unwrap_err();
        }
    }

    /// Empties them again, from the oldest entry on.
    pub fn remove(self, host: &mut Host) {
        for index in 0..self.count(Influences) {
            host.remove_influence(&format!("quest{index}"), Some("hero"));
        }
        for index in 0..self.count(AddedCameras) {
            host.remove_camera(&format!("ch0/late{index}")).unwrap();
        }
        for index in 0..self.count(AddedTargets) {
            host.remove_target(&format!("extra{index}")).unwrap();
        }
        for index in 0..self.count(AddedMembers) {
            host.remove_group_member("crowd", &format!("extra{index}")).unwrap();
        }
        for index in 0..self.count(SetGroups) {
            host.remove_target(&format!("pair{index}")).unwrap();
        }
    }

    /// Ten steps, in which every rider goes a metre: out of its zones, and through its triggers.
    pub fn play(self, host: &mut Host) {
        for metres in (1..=10).map(|step| f64::from(step) / 10.0) {
            host.set_track_position("hero", &OnTrack::new("home", [metres, 0.0, 0.0])).unwrap();
            for index in 0..self.count(Targets) {
                let (track, along) = self.on_track(index);
                let place = OnTrack::new(&format!("t{track}"), [along as f64 + metres, 0.0, 0.0]);
                host.set_track_position(&format!("p{index}"), &place).unwrap();
            }
            show(host);
        }
    }
}
