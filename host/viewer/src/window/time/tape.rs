//! What a timeline plays from: the calls and steps that the window has just made, or a recording's.

use camkit::{Bookmark, Call, Host, Replay, Result};
use std::collections::VecDeque;

/// The most calls that are kept. The oldest frames go to make room.
const MAX_CALLS: usize = 250_000;

pub enum Tape {
    Live(Live),
    Recorded(Box<Replay>),
}

/// A place on a tape.
#[derive(Clone, Copy)]
pub enum Mark {
    /// How many frames came before it.
    Live(usize),
    Recorded(Bookmark),
}

#[derive(Default)]
pub struct Live {
    frames: VecDeque<Frame>,
    /// How many frames have been forgotten, and how many come before the next to play.
    forgotten: usize,
    played: usize,
    calls: usize,
}

/// A step, and the calls that led to it.
struct Frame {
    calls: Vec<Call>,
    dt: f64,
    real_dt: f64,
}

impl Tape {
    pub fn mark(&self) -> Option<Mark> {
        match self {
            Self::Live(live) => Some(Mark::Live(live.played)),
            Self::Recorded(replay) => replay.bookmark().map(Mark::Recorded),
        }
    }

    pub fn wind_to(&mut self, mark: Mark, host: &mut Host) -> Result<()> {
        match (self, mark) {
            (Self::Live(live), Mark::Live(played)) => live.played = played,
            (Self::Recorded(replay), Mark::Recorded(bookmark)) => replay.go_to(bookmark, host)?,
            _ => unreachable!("a tape gets only its own marks"),
        }
        Ok(())
    }

    /// Whether the latest frame went on from a snapshot, as after a restart.
    pub fn has_loaded(&self) -> bool {
        match self {
            Self::Live(live) => live.has_loaded(),
            Self::Recorded(replay) => replay.step_from_snapshot().is_some(),
        }
    }

    /// Plays the next frame, and returns the seconds that it passed. There are none at the end.
    pub fn play(&mut self, host: &mut Host) -> Result<Option<f64>> {
        match self {
            Self::Live(live) => live.play(host),
            Self::Recorded(replay) => Ok(replay.step(host)?.is_some().then(|| replay.dt())),
        }
    }
}

impl Live {
    fn has_loaded(&self) -> bool {
        let latest = (self.played - self.forgotten).checked_sub(1).map(|index| &self.frames[index]);
        latest.is_some_and(|frame| frame.calls.iter().any(|(method, _)| method == "load_state"))
    }

    pub fn is_at_end(&self) -> bool {
        self.played == self.forgotten + self.frames.len()
    }

    pub fn is_full(&self) -> bool {
        self.calls > MAX_CALLS
    }

    /// A pause is all one frame, however long it lasts. It `may_join` the last unless a mark lies between them.
    pub fn add(&mut self, calls: Vec<Call>, dt: f64, real_dt: f64, may_join: bool) {
        self.calls += calls.len();
        match self.frames.back_mut().filter(|last| may_join && last.dt == 0.0 && dt == 0.0) {
            Some(pause) => {
                pause.calls.extend(calls);
                pause.real_dt += real_dt;
            }
            None => {
                self.frames.push_back(Frame { calls, dt, real_dt });
                self.played += 1;
            }
        }
    }

    pub fn forget_before(&mut self, mark: Mark) {
        let Mark::Live(played) = mark else { return };
        self.calls -=
            self.frames.drain(..played - self.forgotten).map(|frame| frame.calls.len()).sum::<usize>();
        self.forgotten = played;
    }

    /// Forgets all that has yet to be played, and returns how many frames come before that.
    pub fn cut(&mut self) -> usize {
        self.calls -=
            self.frames.drain(self.played - self.forgotten..).map(|frame| frame.calls.len()).sum::<usize>();
        self.played
    }

    fn play(&mut self, host: &mut Host) -> Result<Option<f64>> {
        let Some(&Frame { ref calls, dt, real_dt }) = self.frames.get(self.played - self.forgotten) else {
            return Ok(None);
        };
        self.played += 1;
        // An edit may since have taken away what a call names.
        calls.iter().for_each(|call| drop(host.repeat_call(call)));
        host.step_real(dt, real_dt, None)?;
        Ok(Some(dt))
    }
}
