//! The calls by which a game tells its cameras what is going on.

use super::Manager;
use crate::base::{At, check_share};
use crate::{Impulse, InputChange, Result, names};
use camkit_api::abi::Label;
use serde_json::json;

impl Manager {
    /// Changes a channel's input. Its cameras read it, and so does the mover of its target.
    pub fn set_input(&mut self, channel: u32, change: &InputChange) -> Result<()> {
        self.check_channel(channel)?;
        self.world.inputs.change(channel, change)?;
        self.journal.note_feed("set_input", || {
            let mut params = json!(change);
            params["channel"] = json!(channel);
            params
        });
        Ok(())
    }

    /// Says what a channel's player is doing, such as `swimming`, for arbiters and cameras to read.
    pub fn set_state(&mut self, channel: u32, state: &str) -> Result<()> {
        self.check_channel(channel)?;
        let (label, states) = (names::label(state).at("state")?, &mut self.world.states);
        states.resize(states.len().max(channel as usize + 1), Label::EMPTY);
        if std::mem::replace(&mut states[channel as usize], label) != label {
            self.channels[channel].mark_stale();
        }
        self.journal.note("set_state", || json!({ "channel": channel, "state": state }));
        Ok(())
    }

    /// Shakes the cameras that have an `impulse` stage.
    pub fn add_impulse(&mut self, impulse: &Impulse) -> Result<()> {
        impulse.channel.map_or(Ok(()), |channel| self.check_channel(channel))?;
        self.world.impulses.add(impulse, self.world.time, self.world.origin)?;
        self.journal.note_feed("add_impulse", || json!(impulse));
        Ok(())
    }

    /// Takes a share of the shake and roll out of a channel's view: none at 0, and all at 1.
    pub fn set_reduced_motion(&mut self, channel: u32, amount: f64) -> Result<()> {
        self.check_channel(channel)?;
        check_share(amount).at("amount")?;
        self.channels[channel].reduced_motion = Some(amount);
        self.journal.note("set_reduced_motion", || json!({ "channel": channel, "amount": amount }));
        Ok(())
    }

    /// A free core has the manager's.
    pub(super) fn reduced_motion_of(&self, channel: Option<u32>) -> f64 {
        channel.map_or(self.config.manager.reduced_motion, |id| {
            self.channels[id].reduced_motion.unwrap_or_else(|| self.config.reduced_motion_of(id))
        })
    }
}
