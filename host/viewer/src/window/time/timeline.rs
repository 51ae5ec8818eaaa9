//! Takes a host to any moment of its tape: it loads a snapshot from a little earlier, and plays on from there.
//!
//! A snapshot loads under the config that is running. So the moment is shown as the newest settings would have had it.

use super::speeds::Speeds;
use super::tape::{Live, Mark, Tape};
use camkit::{Call, Event, Host, Replay, Result};
use serde_json::Value;
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tracing::subscriber::NoSubscriber;

/// How much of a live game is kept, in seconds.
const KEPT: f64 = 60.0;
/// The seconds between snapshots, until they take too much memory.
const SPACING: f64 = 1.0;
const MAX_SNAPSHOT_BYTES: usize = 256 << 20;
/// The seconds that are played before a moment is shown, in which cameras that a new setting has settled regain their lag.
const RUN_UP: f64 = 2.0;
/// The longest that a long way keeps the window waiting. It goes on in the next frame.
const PATIENCE: Duration = Duration::from_millis(200);

/// Its times are the seconds that have been played, which no restart puts back.
pub struct Timeline {
    pub speeds: Speeds,
    tape: Tape,
    /// In order. They stay as they were first taken, so each moment keeps its place however the settings change.
    snapshots: VecDeque<Snapshot>,
    spacing: f64,
    /// The time of the host's frame, and that of the one before.
    now: f64,
    before: f64,
    /// The time that is wanted. The first frame at or after it is shown.
    goal: f64,
    end: f64,
    /// The config under which the host's frame came about.
    played_with: Arc<Value>,
    /// A live game's screen, which is the window's to set at any time.
    screen: Option<[f64; 2]>,
    is_stale: bool,
    warnings_said: usize,
}

struct Snapshot {
    time: f64,
    mark: Mark,
    /// A refusal is told only to one who asks to go there.
    state: Result<Vec<u8>>,
    taken_with: Arc<Value>,
}

impl Timeline {
    pub fn live(host: &mut Host) -> Self {
        host.take_calls();
        Self::on(Tape::Live(Live::default()), 0.0, host)
    }

    /// It plays the first frame, which loads the config.
    pub fn recorded(mut replay: Replay, host: &mut Host) -> Result<Self> {
        let seconds = replay.seconds_left()?;
        let mut timeline = Self::on(Tape::Recorded(replay.into()), seconds, host);
        timeline.play(host)?;
        timeline.played_with = host.document().clone();
        Ok(timeline)
    }

    fn on(tape: Tape, end: f64, host: &Host) -> Self {
        Self {
            speeds: Speeds::default(),
            tape,
            snapshots: VecDeque::new(),
            spacing: SPACING,
            now: 0.0,
            before: f64::NEG_INFINITY,
            goal: 0.0,
            end,
            played_with: host.document().clone(),
            screen: None,
            is_stale: false,
            warnings_said: 0,
        }
    }

    pub fn is_recording(&self) -> bool {
        matches!(self.tape, Tape::Recorded(_))
    }

    /// Whether the next frame is a new one, and not one from the tape.
    pub fn is_live(&self) -> bool {
        matches!(&self.tape, Tape::Live(live) if live.is_at_end()) && self.goal >= self.end
    }

    pub fn now(&self) -> f64 {
        self.now
    }

    pub fn goal(&self) -> f64 {
        self.goal
    }

    /// The times that it can go to.
    pub fn span(&self) -> RangeInclusive<f64> {
        self.snapshots.front().map_or(self.now, |first| first.time).min(self.end)..=self.end
    }

    pub fn set_goal(&mut self, time: f64) {
        self.goal = time.clamp(*self.span().start(), self.end);
    }

    /// Makes for the frame after this one, or the one before.
    pub fn nudge(&mut self, is_forward: bool) {
        self.set_goal(if is_forward { self.now.next_up() } else { self.before });
    }

    pub fn set_screen(&mut self, host: &mut Host, screen: [f64; 2]) {
        // A window with no area keeps its last size.
        if !self.is_recording()
            && self.screen != Some(screen)
            && host.set_screen(screen[0], screen[1]).is_ok()
        {
            (self.screen, self.is_stale) = (Some(screen), true);
        }
    }

    /// Gives the host the window's screen again, in place of a snapshot's.
    pub fn restore_screen(&self, host: &mut Host) {
        self.screen.iter().for_each(|[width, height]| drop(host.set_screen(*width, *height)));
    }

    /// Takes a new step of a live game, and keeps it.
    pub fn step(&mut self, host: &mut Host, dt: f64, real_dt: f64) -> Result<()> {
        host.step_real(dt, real_dt, None)?;
        let may_join = self.snapshots.back().is_some_and(|last| last.time < self.now);
        let Tape::Live(live) = &mut self.tape else { return Ok(()) };
        live.add(calls_of(host), dt, real_dt, may_join);
        self.pass(dt, host);
        (self.end, self.goal) = (self.now, self.now);
        (self.played_with, self.is_stale) = (host.document().clone(), false);
        self.take_snapshot(host);
        Ok(())
    }

    /// Goes on live from here if anyone has made a call, and forgets what came after. It returns whether it did.
    pub fn yield_to_calls(&mut self, host: &mut Host) -> Result<bool> {
        let Tape::Live(live) = &mut self.tape else { return Ok(false) };
        let calls = calls_of(host);
        if calls.is_empty() {
            return Ok(false);
        }
        // These were made in the present, just before it was left.
        if live.is_at_end() {
            live.add(calls, 0.0, 0.0, false);
            return Ok(false);
        }
        self.speeds.forget_after(self.now);
        let kept = live.cut();
        live.add(calls, 0.0, 0.0, false);
        self.snapshots.retain(|snapshot| matches!(snapshot.mark, Mark::Live(played) if played <= kept));
        (self.end, self.goal) = (self.now, self.now);
        // The tape has this step too. After a restart, there would be no view to draw without it.
        host.step(0.0)?;
        self.pass(0.0, host);
        Ok(true)
    }

    /// Brings the host to the goal.
    pub fn catch_up(&mut self, host: &mut Host) -> Result<()> {
        let has_new_code =
            host.pending_events().iter().any(|event| matches!(event, Event::KitReloaded { .. }));
        let is_stale = std::mem::take(&mut self.is_stale)
            || has_new_code
            || !Arc::ptr_eq(&self.played_with, host.document());
        // What is played again is no news for the log.
        let outcome =
            tracing::subscriber::with_default(NoSubscriber::default(), || self.seek(host, is_stale));
        self.played_with = host.document().clone();
        if !self.is_recording() {
            host.take_calls();
        }
        self.log_warnings();
        outcome.inspect_err(|_| self.goal = self.now)
    }

    /// Says, once each, what has not been as in a recording.
    fn log_warnings(&mut self) {
        let Tape::Recorded(replay) = &self.tape else { return };
        let unsaid = replay.warnings().skip(self.warnings_said);
        self.warnings_said +=
            unsaid.inspect(|warning| tracing::warn!("{}", camkit::one_line(warning))).count();
    }

    fn seek(&mut self, host: &mut Host, is_stale: bool) -> Result<()> {
        let earlier = self.snapshots.partition_point(|snapshot| snapshot.time <= self.goal - RUN_UP);
        let start = self.snapshots.get(earlier.saturating_sub(1));
        if let Some(start) =
            start.filter(|start| is_stale || self.goal <= self.before || start.time > self.now)
        {
            let state = start.state.as_ref().map_err(Clone::clone)?;
            self.tape.wind_to(start.mark, host)?;
            host.load_state(state)?;
            (self.now, self.before) = (start.time, f64::NEG_INFINITY);
            self.speeds.jump();
            self.restore_screen(host);
            if start.taken_with != *host.document() {
                host.step(0.0)?;
                settle_views(host);
            }
            if self.now >= self.goal && is_stale {
                host.step(0.0)?;
            }
        }
        let began = Instant::now();
        while (self.now < self.goal || self.goal >= self.end)
            && began.elapsed() < PATIENCE
            && self.play(host)?
        {}
        Ok(())
    }

    /// Plays one frame from the tape, unless that is at its end.
    fn play(&mut self, host: &mut Host) -> Result<bool> {
        let Some(dt) = self.tape.play(host)? else { return Ok(false) };
        self.pass(dt, host);
        self.take_snapshot(host);
        Ok(true)
    }

    fn pass(&mut self, dt: f64, host: &Host) {
        if dt > 0.0 {
            (self.before, self.now) = (self.now, self.now + dt);
            if self.tape.has_loaded() {
                self.speeds.jump();
            }
        }
        self.speeds.record(host, self.now, dt);
    }

    fn take_snapshot(&mut self, host: &mut Host) {
        let is_full = matches!(&self.tape, Tape::Live(live) if live.is_full() && live.is_at_end());
        let is_due = is_full || self.snapshots.back().is_none_or(|last| self.now >= last.time + self.spacing);
        if let Some(mark) = self.tape.mark().filter(|_| is_due) {
            let (state, taken_with) = (host.save_state(), host.document().clone());
            self.snapshots.push_back(Snapshot { time: self.now, mark, state, taken_with });
            self.make_room();
        }
    }

    /// A live game forgets its oldest moments. Past the limit on memory, snapshots are spaced further apart.
    fn make_room(&mut self) {
        if self.snapshots.iter().flat_map(|snapshot| &snapshot.state).map(Vec::len).sum::<usize>()
            > MAX_SNAPSHOT_BYTES
        {
            self.snapshots = std::mem::take(&mut self.snapshots).into_iter().step_by(2).collect();
            self.spacing *= 2.0;
        }
        let Tape::Live(live) = &mut self.tape else { return };
        while self.snapshots.get(1).is_some_and(|second| live.is_full() || second.time <= self.end - KEPT) {
            self.snapshots.pop_front();
            live.forget_before(self.snapshots[0].mark);
        }
    }
}

/// A camera glides to a new setting. This takes each one that is drawn straight there.
pub fn settle_views(host: &mut Host) {
    let drawn = Vec::from_iter(host.frame().views.iter().filter_map(|view| view.camera.clone()));
    drawn.iter().for_each(|camera| drop(host.settle_camera(camera)));
}

/// The screen is left out, since a moment is always shown on the present one.
fn calls_of(host: &mut Host) -> Vec<Call> {
    host.take_calls().into_iter().filter(|(method, _)| method != "set_screen").collect()
}
