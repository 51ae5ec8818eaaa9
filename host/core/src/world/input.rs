//! Each channel's input.

use crate::base::{At, Marks, Result, check_numbers, ensure, names};
use camkit_api::Input;
use camkit_api::abi::Label;
use glam::DVec2;
use serde::{Deserialize, Serialize};

const MAX_BUTTONS: usize = u64::BITS as usize;

/// A change to a channel's input. What it leaves out stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputChange {
    #[serde(rename = "move")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) movement: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) look_rate: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) buttons: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) look: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) zoom: Option<f64>,
}

impl InputChange {
    /// Holds the movement stick: right and forward, each from −1 to 1.
    pub fn movement(self, right: f64, forward: f64) -> Self {
        Self { movement: Some([right, forward]), ..self }
    }

    /// Holds the look stick, in degrees a second.
    pub fn look_rate(self, right: f64, up: f64) -> Self {
        Self { look_rate: Some([right, up]), ..self }
    }

    /// Holds exactly these buttons.
    pub fn buttons(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { buttons: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Adds mouse movement, in degrees.
    pub fn look(self, right: f64, up: f64) -> Self {
        Self { look: Some([right, up]), ..self }
    }

    /// Adds notches of the wheel. Positive is closer.
    pub fn zoom(self, notches: f64) -> Self {
        Self { zoom: Some(notches), ..self }
    }
}

/// Input waits in `next` until a step in which time passes.
#[derive(Default)]
pub struct Inputs {
    next: Vec<Input>,
    /// That of the latest step in which any time passed, the game's or real.
    current: Vec<Input>,
    /// That of the latest step in which the game's time passed, with no look or zoom.
    held: Vec<Input>,
    buttons: Vec<Label>,
    /// How often each channel's `move` has been set.
    moves: Vec<u64>,
    /// The channels whose `next` and `current` may differ.
    changed: Marks,
    /// Those whose `current` and `held` may differ in what is held.
    unheld: Marks,
}

impl Inputs {
    #[inline]
    pub fn change(&mut self, channel: u32, change: &InputChange) -> Result<()> {
        for (key, pair) in
            [("move", &change.movement), ("look_rate", &change.look_rate), ("look", &change.look)]
        {
            pair.as_ref().map_or(Ok(()), |pair| check_numbers(pair)).at(key)?;
        }
        change.zoom.map_or(Ok(()), |zoom| check_numbers(&[zoom])).at("zoom")?;
        let held = change.buttons.as_ref().map(|names| self.bits_for(names)).transpose().at("buttons")?;

        let index = channel as usize;
        if index >= self.next.len() {
            self.grow_to(index + 1);
        }
        self.moves[index] += u64::from(change.movement.is_some());
        let was = &mut self.next[index];
        let input = Input {
            movement: change
                .movement
                .map_or(was.movement, |pair| DVec2::from(pair).clamp(-DVec2::ONE, DVec2::ONE)),
            look_rate: change.look_rate.map_or(was.look_rate, DVec2::from),
            buttons: held.unwrap_or(was.buttons),
            look: was.look + DVec2::from(change.look.unwrap_or_default()),
            zoom: was.zoom + change.zoom.unwrap_or_default(),
        };
        if input != *was {
            *was = input;
            self.changed.mark(channel);
        }
        Ok(())
    }

    #[cold]
    fn grow_to(&mut self, count: usize) {
        self.next.resize(count, Input::default());
        self.current.resize(count, Input::default());
        self.held.resize(count, Input::default());
        self.moves.resize(count, 0);
    }

    /// Gives each name a bit, taking over those of buttons that nobody holds.
    fn bits_for(&mut self, names: &[String]) -> Result<u64> {
        let mut bits = 0;
        for name in names {
            let button = names::label(name)?;
            let bit = self.buttons.iter().position(|known| *known == button).unwrap_or_else(|| {
                self.next
                    .iter()
                    .chain(&self.current)
                    .chain(&self.held)
                    .fold(bits, |held, input| held | input.buttons)
                    .trailing_ones() as usize
            });
            ensure!(bit < MAX_BUTTONS, Limit, "at most {MAX_BUTTONS} different buttons can be held at once")?;
            self.buttons.resize(self.buttons.len().max(bit + 1), button);
            self.buttons[bit] = button;
            bits |= 1 << bit;
        }
        Ok(bits)
    }

    /// Hands what has built up to a step in which time passes. If that is real time alone, the game's cameras miss it.
    #[inline]
    pub fn begin_step(&mut self, is_game_time: bool) {
        self.changed.retain(|channel| {
            let (index, next) = (channel as usize, &mut self.next[channel as usize]);
            self.current[index] = *next;
            let has_spent = spend(next);
            if is_game_time {
                self.held[index] = *next
            } else {
                self.unheld.mark(channel)
            }
            has_spent
        });
        if is_game_time && !self.unheld.is_empty() {
            self.unheld.take(|channel| self.held[channel as usize] = self.next[channel as usize]);
        }
    }

    pub fn move_count(&self, channel: u32) -> u64 {
        self.moves.get(channel as usize).copied().unwrap_or(0)
    }

    /// What an update sees in which so many seconds pass.
    #[inline]
    pub fn over(&self, dt: f64) -> &[Input] {
        if dt > 0.0 { &self.current } else { &self.held }
    }

    pub fn buttons(&self) -> &[Label] {
        &self.buttons
    }
}

#[derive(Serialize, Deserialize)]
pub struct SavedInputs {
    /// By channel: the next, the current and the held.
    channels: Vec<[Input; 3]>,
    buttons: Vec<Label>,
}

impl Inputs {
    pub fn save(&self) -> SavedInputs {
        let channels = (0..self.next.len()).map(|id| [self.next[id], self.current[id], self.held[id]]);
        SavedInputs { channels: channels.collect(), buttons: self.buttons.clone() }
    }

    pub fn restore(&mut self, SavedInputs { channels, mut buttons }: SavedInputs) {
        self.grow_to(channels.len());
        for (id, inputs) in channels.into_iter().enumerate() {
            [self.next[id], self.current[id], self.held[id]] = inputs;
        }
        buttons.truncate(MAX_BUTTONS);
        self.buttons = buttons;
        self.changed.clear();
        self.unheld.clear();
        self.changed.extend(0..self.next.len() as u32);
    }
}

/// Takes out what is not held, and says whether there was any.
#[inline]
fn spend(input: &mut Input) -> bool {
    (std::mem::take(&mut input.look), std::mem::take(&mut input.zoom)) != (DVec2::ZERO, 0.0)
}
