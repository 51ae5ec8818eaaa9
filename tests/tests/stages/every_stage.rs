//! Faults that camera systems are known for, tried on every registered stage.
//!
//! One game holds them all: each stage, with each choice that its props offer, on each camera, has a channel.

use crate::set::*;
use camkit_api::angle;
use std::fmt::Write;
use std::sync::LazyLock;

/// One that looks at its subject, one that the player turns, and a kit's.
const CAMERAS: [&str; 3] = ["type = 'follow'", "type = 'default'", "type = 'ride'"];
const WARP: DVec3 = DVec3::new(1000.0, 0.0, 0.0);

/// Each stage as `{ type, props }`, and whether it adds noise.
static STAGES: LazyLock<Vec<(String, bool)>> = LazyLock::new(|| {
    let types = Project::new("").with_every_kit().serve(&["--no-watch"]).call("list_types", json!({}));
    let mut stages = Vec::new();
    for listed in types.as_array().unwrap().iter().filter(|listed| listed["role"] == "stage") {
        let (mut needed, mut choices) = (String::new(), vec![String::new()]);
        for (name, prop) in listed["props"].as_object().unwrap() {
            if prop["kind"] == "target" {
                write!(needed, "{name} = 'party', ").unwrap();
            } else if prop["item"]["fields"]["size"].is_object() {
                write!(needed, "{name} = ROOMS, ").unwrap();
            }
            let others =
                prop["choices"].as_array().into_iter().flatten().filter(|choice| **choice != prop["default"]);
            choices.extend(others.take(2).map(|choice| format!("{name} = {choice}")));
        }
        let name = listed["name"].as_str().unwrap();
        stages.extend(
            choices
                .iter()
                .map(|choice| (stage(name, &(needed.clone() + choice)), listed["phase"] == "noise")),
        );
    }
    assert!(stages.len() >= 11);
    stages
});

struct Studio {
    game: Game,
    /// What each channel holds, and whether that adds noise.
    labels: Vec<(String, bool)>,
}

impl Studio {
    /// The set has something for every stage to answer to. It is built at `origin`, and again a [`WARP`] further on.
    fn new(cameras: &[&str], origin: DVec3) -> Self {
        let sites = [origin, origin + WARP];
        let rooms = sites.map(|site| format!("{{ center = {site}, size = [30, 0, 400] }}")).join(", ");
        let mut config =
            String::from("manager = { enable_instanced_channels = true, layout = 'main', channels = [");
        let (mut rigs, mut labels) = (String::new(), Vec::new());
        for (camera, (stage, is_noise)) in
            cameras.iter().flat_map(|camera| STAGES.iter().map(move |stage| (camera, stage)))
        {
            let (rig, stages) = (labels.len(), stage.replace("ROOMS", &format!("[{rooms}]")));
            write!(config, "{{ rig = 'r{rig}', target = 'hero' }},").unwrap();
            writeln!(rigs, "[rigs.r{rig}.cameras.main]\n{camera}\npriority = 0\nstages = [{stages}]")
                .unwrap();
            labels.push((format!("{stage} on {camera}"), *is_noise));
        }
        write!(
            config,
            "] }}\n{rigs}[world]\ngroups.party.members = ['hero', 'friend']\n\
             tracks.road.points = [{}, {}]\n",
            origin - DVec3::X * 100.0,
            origin + DVec3::X * 2000.0
        )
        .unwrap();
        for (index, site) in sites.into_iter().enumerate() {
            writeln!(
                config,
                "tugs.t{index} = {{ position = {}, radius = 12 }}",
                site + DVec3::new(6.0, 1.0, -3.0)
            )
            .unwrap();
            let wall = site + DVec3::new(4.0, 0.0, 4.5);
            writeln!(config, "colliders.c{index}.box = {{ center = {wall}, size = [40, 30, 1] }}").unwrap();
        }
        let mut game = Project::new(&config).with_every_kit().serve(&["--no-watch"]);
        game.call("set_target", json!({ "name": "hero", "position": origin, "track": "road" }));
        let mut studio = Self { game, labels };
        studio.move_to(origin, 0.0);
        studio.game.call("add_impulse", json!({ "direction": [1, 1, 0] }));
        studio
    }

    fn at_rest() -> Self {
        Self::new(&CAMERAS, DVec3::ZERO)
    }

    fn place(&mut self, method: &str, hero: DVec3) {
        self.game.call(method, json!({ "name": "hero", "position": hero }));
        self.game.call(method, json!({ "name": "friend", "position": hero + DVec3::new(3.0, 0.0, -4.0) }));
    }

    fn move_to(&mut self, hero: DVec3, dt: f64) -> Value {
        self.place("set_target", hero);
        self.game.step(dt)
    }

    fn look(&mut self, look: [f64; 2]) {
        for channel in 0..self.labels.len() {
            self.game.call("set_input", json!({ "channel": channel, "look": look }));
        }
    }

    /// One step of a run that weaves and climbs, while the players look about.
    fn weave(&mut self, step: u32, shift: DVec3) -> Value {
        if step % 16 == 3 {
            self.look([7.0, 2.0]);
        }
        self.move_to(weaving(step) + shift, DT)
    }

    /// Checks each view against the same one in another frame, and names all that are further out than `tolerance`,
    /// which is in metres and in degrees.
    #[track_caller]
    fn assert_same(&self, found: &Value, expected: &Value, shift: DVec3, tolerance: [f64; 2]) {
        self.assert_same_by(found, expected, shift, |_| tolerance);
    }

    /// The same, with a tolerance for each view's label.
    #[track_caller]
    fn assert_same_by(
        &self,
        found: &Value,
        expected: &Value,
        shift: DVec3,
        tolerance: impl Fn(&str) -> [f64; 2],
    ) {
        self.assert_each(found, |view, _| {
            let tolerance = tolerance(&self.labels[view].0);
            let zoomed = found["views"][view]["fov"].as_f64().unwrap()
                - expected["views"][view]["fov"].as_f64().unwrap();
            let apart = position(found, view).distance(position(expected, view) + shift);
            let turned = angle::between(rotation(found, view), rotation(expected, view)).max(zoomed.abs());
            (apart > tolerance[0] || turned > tolerance[1])
                .then(|| format!("is out by {apart} m and {turned}°"))
        });
    }

    #[track_caller]
    fn assert_each(&self, frame: &Value, complain: impl Fn(usize, bool) -> Option<String>) {
        assert_eq!(events(frame, "warning"), [] as [&Value; 0]);
        let complaints =
            self.labels.iter().enumerate().filter_map(|(view, (label, is_noise))| {
                Some(format!("{label} {}", complain(view, *is_noise)?))
            });
        let complaints: Vec<_> = complaints.collect();
        assert!(complaints.is_empty(), "at {} s:\n{}", frame["time"], complaints.join("\n"));
    }
}

fn weaving(step: u32) -> DVec3 {
    let time = f64::from(step) * DT;
    DVec3::new(9.0 * time, time.sin().abs(), 2.0 * (3.0 * time).sin())
}

#[test]
fn a_run_ends_in_the_same_shot_at_any_frame_rate_to_within_the_stated_tolerance() {
    let even = |hertz: u32| vec![1.0 / f64::from(hertz); hertz as usize];
    let [(studio, reference), others @ ..] =
        [even(144), even(30), even(60), [0.004, 0.033, 0.016, 0.047].repeat(10)].map(|steps| {
            let (mut studio, mut time) = (Studio::at_rest(), 0.0);
            for dt in steps {
                time += dt;
                studio.move_to(DVec3::new(10.0, 0.0, -1.0) * time, dt);
            }
            let frame = studio.game.step(0.0);
            (studio, frame)
        });
    for (_, other) in &others {
        // One that gets out of a wall's way sets off in the first step that foresees it.
        let tolerance = |label: &str| if label.contains("avoid") { [0.1, 1.0] } else { [0.03, 0.03] };
        studio.assert_same_by(other, &reference, DVec3::ZERO, tolerance);
    }
}

#[test]
fn the_first_frame_is_already_settled() {
    let mut studio = Studio::at_rest();
    let (first, later) = (studio.game.step(0.0), studio.game.steps(0.5, 60));
    let stable = |frame: &Value, view: usize| vector(&frame["views"][view]["stable_position"]);
    studio.assert_each(&later, |view, is_noise| {
        let turned = !is_noise && angle::between(rotation(&first, view), rotation(&later, view)) > 1e-7;
        (turned || stable(&first, view).distance(stable(&later, view)) > 1e-9).then(|| "drifted".into())
    });
}

#[test]
fn a_pause_changes_nothing_now_or_later() {
    let (mut paused, mut unpaused) = (Studio::at_rest(), Studio::at_rest());
    for step in 1..40 {
        let (found, expected) = (paused.weave(step, DVec3::ZERO), unpaused.weave(step, DVec3::ZERO));
        unpaused.assert_same(&found, &expected, DVec3::ZERO, [1e-11, 1e-9]);
        if step % 20 == 3 {
            unpaused.assert_same(&paused.game.steps(0.0, 100), &expected, DVec3::ZERO, [1e-11, 1e-9]);
        }
    }
}

#[test]
fn a_long_step_leaves_every_stage_all_but_settled() {
    let mut studio = Studio::at_rest();
    (1..20).for_each(|step| drop(studio.weave(step, DVec3::ZERO)));
    let (arrived, later) = (studio.game.step(10.0), studio.game.steps(DT, 120));
    studio.assert_each(&later, |view, is_noise| {
        let moved = position(&arrived, view).distance(position(&later, view));
        let turned = angle::between(rotation(&arrived, view), rotation(&later, view));
        (!is_noise && (moved > 0.05 || turned > 0.2)).then(|| format!("went on by {moved} m and {turned}°"))
    });
}

/// Checks that no view turns by more than `most` degrees from one frame to the next.
fn assert_steady(
    studio: &mut Studio,
    most: f64,
    steps: u32,
    mut step: impl FnMut(&mut Studio, u32) -> Value,
) {
    let mut last = step(studio, 0);
    for index in 1..steps {
        let frame = step(studio, index);
        studio.assert_each(&frame, |view, _| {
            let turned = angle::between(rotation(&last, view), rotation(&frame, view));
            (turned > most).then(|| format!("turned by {turned}°"))
        });
        last = frame;
    }
}

#[test]
fn a_target_passing_straight_below_turns_no_view_suddenly() {
    for miss in [0.0, 0.01] {
        let mut studio = Studio::new(&["type = 'fixed'\nprops = { position = [3, 10, 0] }"], DVec3::ZERO);
        assert_steady(&mut studio, 5.0, 180, |studio, step| {
            studio.move_to(DVec3::new(f64::from(step) * 0.05, 0.0, miss), DT)
        });
    }
}

#[test]
fn an_eye_on_its_target_stays_finite_and_holds_its_rotation() {
    let mut studio = Studio::new(&["type = 'fixed'\nprops = { position = [0, 0, 1] }"], DVec3::ZERO);
    studio.move_to(DVec3::Z * (1.0 - 1e-5), 1.0);
    let before = studio.game.steps(10.0, 6);
    let after = studio.move_to(DVec3::Z, 1e-5);
    studio.assert_each(&after, |view, _| {
        let turned = angle::between(rotation(&before, view), rotation(&after, view));
        (turned > 0.01).then(|| format!("turned by {turned}°"))
    });
}

#[test]
fn a_target_that_circles_the_camera_is_followed_across_the_angle_seam() {
    let mut studio = Studio::new(&["type = 'fixed'\nprops = { position = [0, 1, -40] }"], DVec3::ZERO);
    assert_steady(&mut studio, 8.0, 200, |studio, step| {
        studio.move_to(DVec3::Z * -40.0 - angle::direction(f64::from(step) * 4.0) * 40.0, 0.1)
    });
}

#[test]
fn a_warp_carries_every_stage_along() {
    let (mut warped, mut plain) = (Studio::at_rest(), Studio::at_rest());
    for step in 1..50 {
        if step == 20 {
            warped.place("warp_target", weaving(step - 1) + WARP);
        }
        let shift = if step < 20 { DVec3::ZERO } else { WARP };
        let (found, expected) = (warped.weave(step, shift), plain.weave(step, DVec3::ZERO));
        plain.assert_same(&found, &expected, shift, [1e-6, 1e-6]);
    }
}

#[test]
fn a_run_far_from_the_origin_matches_one_at_it() {
    let shift = DVec3::new(1e7, 0.0, -1e7);
    let (mut near, mut far) = (Studio::at_rest(), Studio::new(&CAMERAS, shift));
    for step in 1..50 {
        let (found, expected) = (far.weave(step, shift), near.weave(step, DVec3::ZERO));
        near.assert_same(&found, &expected, shift, [1e-6, 1e-5]);
    }
}

#[test]
fn a_stage_keeps_its_state_through_an_edit_to_its_rig_and_a_new_build_of_its_camera() {
    let (mut reloaded, mut plain) = (Studio::at_rest(), Studio::at_rest());
    for step in 1..40 {
        if step == 20 {
            assert!(names(&reloaded.game.edit("priority = 0", "priority = 1")).contains(&"config_reloaded"));
        } else if step == 25 {
            let kit = reloaded.game.project.kit_path("camkit_ride");
            reloaded.game.project.write(&kit, [std::fs::read(&kit).unwrap(), vec![0]].concat());
            assert!(names(&reloaded.game.reload()).contains(&"kit_reloaded"));
        }
        let (found, expected) = (reloaded.weave(step, DVec3::ZERO), plain.weave(step, DVec3::ZERO));
        plain.assert_same(&found, &expected, DVec3::ZERO, [1e-9, 1e-7]);
    }
}

#[test]
fn the_pose_holds_when_the_target_is_removed() {
    let mut studio = Studio::at_rest();
    let before = (1..30).map(|step| studio.weave(step, DVec3::ZERO)).last().unwrap();
    studio.game.call("remove_target", json!({ "name": "hero" }));
    let after = studio.game.steps(DT, 60);
    studio.assert_same(&after, &before, DVec3::ZERO, [1e-12, 1e-9]);
}
