//! Follows each view from frame to frame.

use super::measure::Measure;
use super::report::ViewReport;
use super::sight::{Framing, Sight, Sighting, Subject};
use super::tally::{Cuts, Peak, Spells, Tick};
use camkit::api::angle;
use camkit::{Event, Host, View};
use glam::{DQuat, DVec3};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

/// The fewest seconds over which motion is measured. Over less, rounding would pass for speed.
const SHORTEST_STRIDE: f64 = 1e-4;

/// Whose a view is. A channel keeps its record whichever core serves it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Channel(u32),
    FreeCore(Arc<str>),
}

/// The channels that a frame's events spawn, and the targets that they lose.
#[derive(Default)]
struct News<'a> {
    spawned: HashSet<u32>,
    lost: HashSet<&'a str>,
    /// It went on from a snapshot.
    has_loaded: bool,
}

pub struct Watches {
    framing: Framing,
    ignores_shake: bool,
    views: BTreeMap<Owner, Watch>,
    time: f64,
    frames: u64,
}

impl Watches {
    pub fn new(framing: Framing, ignores_shake: bool) -> Self {
        Self { framing, ignores_shake, views: BTreeMap::new(), time: 0.0, frames: 0 }
    }

    /// Takes in the host's latest frame, which came after so many seconds of play.
    pub fn observe(&mut self, host: &Host, time: f64, has_loaded: bool) {
        let dt = time - std::mem::replace(&mut self.time, time);
        self.frames += 1;
        let mut news = News { has_loaded, ..News::default() };
        for event in &host.frame().events {
            match event {
                Event::ChannelSpawned { channel, .. } => _ = news.spawned.insert(*channel),
                Event::TargetLost { target, .. } => _ = news.lost.insert(target),
                _ => {}
            }
        }
        let mut by_target = HashMap::new();
        for view in host.frame().views.iter().filter(|view| view.visible) {
            let owner = view.channel.map_or_else(|| Owner::FreeCore(view.core.clone()), Owner::Channel);
            let camera =
                view.camera.as_ref().and_then(|name| host.describe_entity(name).ok()).unwrap_or_default();
            // A view has no picture until a camera has given a pose. After that it holds the last.
            let was_shown = self.views.get(&owner).is_some_and(|watch| watch.frame + 1 == self.frames);
            if camera["position"].is_null() && !was_shown {
                continue;
            }
            let view = &host.view_in_config(view);
            let watch = self.views.entry(owner).or_insert_with(|| Watch::new(host, view));
            let tick = Tick { time, dt, camera: view.camera.as_ref().unwrap_or(&view.core) };
            let subjects = by_target.entry(self.framing.target_of(&camera));
            let subjects = subjects.or_insert_with_key(|target| Subject::all_of(target.clone(), host));
            watch.frame = self.frames;
            watch.note_breaks(host, &news, view, subjects, &tick, was_shown);
            watch.follow(&tick, pose_of(view, self.ignores_shake));
            if dt > 0.0 {
                watch.look(&tick, &Sight::new(host, view), subjects, self.framing.height);
            }
        }
    }

    /// A report for each view that was shown while time passed, channels first.
    pub fn finish(self) -> Vec<ViewReport> {
        self.views.into_values().map(Watch::finish).filter(|view| view.seconds > 0.0).collect()
    }
}

fn pose_of(view: &View, ignores_shake: bool) -> (DVec3, DQuat) {
    let (position, rotation) = match ignores_shake {
        true => (view.stable_position, view.stable_rotation),
        false => (view.position, view.rotation),
    };
    (DVec3::from(position), DQuat::from_array(rotation))
}

#[derive(Default)]
struct Watch {
    report: ViewReport,
    /// The number of the last frame that showed it.
    frame: u64,
    /// Its core's counts of cuts and warps then.
    counts: [u64; 2],
    had_target: bool,
    /// Its last pose, and the velocity and length of the step that led there. A break clears both.
    pose: Option<(DVec3, DQuat)>,
    stride: Option<(DVec3, f64)>,
    /// The seconds since that pose.
    unmeasured: f64,
    hidden: Spells,
    off_screen: Spells,
    inside: Spells,
    cuts: Cuts,
    acceleration: Peak,
    turn_rate: Peak,
}

impl Watch {
    fn new(host: &Host, view: &View) -> Self {
        let explained = view.channel.and_then(|channel| host.explain(channel).ok()).unwrap_or_default();
        let name = explained["name"].as_str().map(str::to_owned);
        let report =
            ViewReport { channel: view.channel, name, core: view.core.clone(), ..ViewReport::default() };
        Self { report, ..Self::default() }
    }

    /// Counts cuts and warps, and forgets the motion before any such break in the picture.
    fn note_breaks(
        &mut self,
        host: &Host,
        news: &News,
        view: &View,
        subjects: &[Subject],
        tick: &Tick,
        was_shown: bool,
    ) {
        let core = host.describe_entity(&view.core).unwrap_or_default();
        let counts = ["cuts", "warps"].map(|key| core[key].as_u64().unwrap_or(0));
        let [cuts, warps] = std::mem::replace(&mut self.counts, counts);
        let is_new_core = std::mem::replace(&mut self.report.core, view.core.clone()) != view.core
            || view.channel.is_some_and(|channel| news.spawned.contains(&channel));
        // A target that is made anew has its cameras start at rest, wherever it is.
        let is_lost = |subject: &Subject| news.lost.contains(subject.name.as_str());
        let had_target = std::mem::replace(&mut self.had_target, !subjects.is_empty());
        let is_new_target = !subjects.is_empty() && (!had_target || subjects.iter().all(is_lost));

        if !was_shown || news.has_loaded {
            self.cuts.since = tick.time - tick.dt;
            [&mut self.hidden, &mut self.off_screen, &mut self.inside]
                .into_iter()
                .for_each(Spells::interrupt);
        } else if is_new_core || counts[0] != cuts {
            self.cuts.add(tick);
        } else if counts[1] != warps {
            self.report.warps += 1;
        } else if !is_new_target || view.blending {
            return;
        }
        (self.pose, self.stride) = (None, None);
    }

    fn follow(&mut self, tick: &Tick, pose @ (position, rotation): (DVec3, DQuat)) {
        let Some((was_at, was_facing)) = self.pose else {
            return (self.pose, self.unmeasured) = (Some(pose), 0.0);
        };
        // A jump in a pause, or in a step too short to divide by, counts against the next step.
        self.unmeasured += tick.dt;
        if self.unmeasured < SHORTEST_STRIDE {
            return;
        }
        let tick = &Tick { dt: std::mem::take(&mut self.unmeasured), ..*tick };
        self.turn_rate.add(tick, angle::between(was_facing, rotation) / tick.dt);
        let velocity = (position - was_at) / tick.dt;
        if let Some((last, last_dt)) = self.stride {
            // Each velocity is that of the middle of its step.
            self.acceleration.add(tick, velocity.distance(last) / tick.dt.midpoint(last_dt));
        }
        (self.pose, self.stride) = (Some(pose), Some((velocity, tick.dt)));
    }

    fn look(&mut self, tick: &Tick, sight: &Sight, subjects: &[Subject], height: f64) {
        let sightings: Vec<_> = subjects.iter().map(|subject| sight.look_for(subject, height)).collect();
        self.hidden.add(tick, sightings.contains(&Sighting::Hidden));
        self.off_screen.add(tick, sightings.contains(&Sighting::OffScreen));
        self.inside.add(tick, sight.is_inside());
        self.report.seconds += tick.dt;
        self.report.target_seconds += if subjects.is_empty() { 0.0 } else { tick.dt };
    }

    fn finish(self) -> ViewReport {
        let findings = [
            (Measure::Hidden, self.hidden.finding),
            (Measure::OffScreen, self.off_screen.finding),
            (Measure::Inside, self.inside.finding),
            (Measure::Cuts, self.cuts.finding),
            (Measure::Acceleration, self.acceleration.finding),
            (Measure::TurnRate, self.turn_rate.finding),
        ];
        ViewReport { findings: findings.into(), ..self.report }
    }
}
