//! The calls that start play, join and drop players, and say what those are doing.

use super::command::Command;
use super::manager::Manager;
use crate::base::{At, Event, Result, check_share, ensure, names};
use crate::config::{Up, memory};
use crate::rigs::Phase;
use crate::world::{Impulse, InputChange};

impl Manager {
    /// Leaves the lobby: spawns the rigs, and then announces startup.
    pub fn start(&mut self) -> Result<()> {
        ensure!(self.rigs.phase() == Phase::Lobby, WrongState, "the game has already started")?;
        self.enter(Phase::Playing);
        self.journal.accept(|| Command::Start {})
    }

    /// Locks arbitration and despawns every rig. Picks and dispatches end.
    pub fn begin_load_stage(&mut self) -> Result<()> {
        ensure!(self.rigs.phase() != Phase::Lobby, WrongState, "the game has not started")?;
        ensure!(!self.is_loading_stage(), WrongState, "a stage is already loading")?;
        self.director.overrides.release_all();
        self.end_picks(..);
        self.world.clear_impulses();
        self.enter(Phase::Loading);
        self.journal.accept(|| Command::BeginLoadStage { config: None })
    }

    /// Spawns the rigs afresh, and then announces startup.
    pub fn load_stage_complete(&mut self) -> Result<()> {
        ensure!(self.is_loading_stage(), WrongState, "no stage is loading")?;
        self.enter(Phase::Playing);
        self.journal.accept(|| Command::LoadStageComplete { config: None })
    }

    fn enter(&mut self, phase: Phase) {
        self.edit().set_phase(phase);
        self.sync_channels(self.rigs.channels().ids());
        self.finish_rig_changes();
        self.events.extend(self.is_playing().then_some(Event::Startup));
    }

    /// Whether the game has started, and is not between stages.
    pub fn is_playing(&self) -> bool {
        self.rigs.phase() == Phase::Playing
    }

    /// Whether a stage load has begun and not completed.
    pub fn is_loading_stage(&self) -> bool {
        self.rigs.phase() == Phase::Loading
    }

    /// Sets how many of the listed channels play. It applies at once, or at startup.
    pub fn set_active_channel_count(&mut self, count: u32) {
        let concerned = self.edit().set_channel_count(count);
        if !concerned.is_empty() {
            self.sync_channels(concerned);
            self.finish_rig_changes();
        }
        self.journal.note(|| Command::SetActiveChannelCount { count });
    }

    /// Joins a player, even one past the active count.
    pub fn enable_channel(&mut self, channel: u32) -> Result<()> {
        self.set_playing(channel, true)?;
        self.journal.accept(|| Command::EnableChannel { channel: channel.into() })
    }

    /// Drops a player. The channel keeps its target.
    pub fn disable_channel(&mut self, channel: u32) -> Result<()> {
        self.set_playing(channel, false)?;
        self.journal.accept(|| Command::DisableChannel { channel: channel.into() })
    }

    fn set_playing(&mut self, channel: u32, playing: bool) -> Result<()> {
        self.rigs.config().check_channel(channel)?;
        if self.rigs.channels().is_playing(channel, self.rigs.config()) != playing {
            self.edit().set_playing(channel, playing);
            self.sync_channels([channel]);
            self.finish_rig_changes();
        }
        Ok(())
    }

    /// Stamps a channel's rig again. Onto its own channel, only the token changes. Onto another, the rig moves
    /// there, and swaps with any rig that is in the way.
    pub fn restamp(&mut self, channel: u32, to: u32) -> Result<()> {
        self.rigs.config().check_channel(channel)?;
        self.rigs.config().check_channel(to)?;
        if self.edit().restamp(channel, to)? {
            self.judge_new_rig(to);
        }
        if to != channel {
            self.finish_rig_changes();
        }
        self.journal.accept(|| Command::Restamp { channel: channel.into(), to: Some(to) })
    }

    /// Gives a channel a target or a group, which need not exist yet, or takes its target away.
    pub fn set_channel_target(&mut self, channel: u32, target: Option<&str>) -> Result<()> {
        self.rigs.config().check_channel(channel)?;
        names::check_optional(target).at("target")?;
        self.world.make_room(memory::for_names(target))?;
        self.edit().retarget(channel, target);
        self.journal
            .accept(|| Command::SetChannelTarget { channel: channel.into(), target: target.map(Into::into) })
    }

    /// Says which way is up for a channel's cameras and for its target's mover. It applies at once, so a game that wants
    /// the horizon to roll over turns it a little in each frame. With none, the config decides again, and if that has no
    /// `up` the horizon comes level over a second.
    pub fn set_up(&mut self, channel: u32, up: Option<Up>) -> Result<()> {
        self.rigs.config().check_channel(channel)?;
        up.as_ref().map_or(Ok(()), Up::check).at("up")?;
        self.rigs.set_up(channel, up.map(|up| up.taken_from(self.world.space(), self.world.origin())));
        self.journal.accept(|| Command::SetUp { channel: channel.into(), up })
    }

    /// Has a channel's following cameras work in the frame of a target, such as a train, or with none leave it. Neither
    /// makes a jump. The target need not exist yet.
    pub fn set_aboard(&mut self, channel: u32, target: Option<&str>) -> Result<()> {
        self.rigs.config().check_channel(channel)?;
        names::check_optional(target).at("target")?;
        self.world.make_room(memory::for_names(target))?;
        self.rigs.set_aboard(channel, self.world.refer_to_target(target));
        self.journal.accept(|| Command::SetAboard { channel: channel.into(), target: target.map(Into::into) })
    }

    /// Changes a channel's input. Its cameras read it, and so does the mover of its target.
    #[inline]
    pub fn set_input(&mut self, channel: u32, change: &InputChange) -> Result<()> {
        self.rigs.config().check_channel(channel)?;
        self.world.set_input(channel, change)?;
        self.journal.accept(|| {
            let InputChange { movement, look_rate, buttons, look, zoom } = change.clone();
            Command::SetInput { channel: channel.into(), r#move: movement, look_rate, buttons, look, zoom }
        })
    }

    /// Says what a channel's player is doing, such as `swimming`, for arbiters and cameras to read.
    pub fn set_state(&mut self, channel: u32, state: &str) -> Result<()> {
        self.rigs.config().check_channel(channel)?;
        if self.world.set_state(channel, names::label(state).at("state")?) {
            self.rigs.mark_stale(channel);
        }
        self.journal.accept(|| Command::SetState { channel: channel.into(), state: state.into() })
    }

    /// Shakes the cameras that have an `impulse` stage.
    pub fn add_impulse(&mut self, impulse: &Impulse) -> Result<()> {
        impulse.channel.map_or(Ok(()), |channel| self.rigs.config().check_channel(channel))?;
        self.world.add_impulse(impulse)?;
        self.journal.accept(|| Command::AddImpulse(impulse.clone()))
    }

    /// Takes a share of the shake and roll out of a channel's view: none at 0, and all at 1.
    pub fn set_reduced_motion(&mut self, channel: u32, amount: f64) -> Result<()> {
        self.rigs.config().check_channel(channel)?;
        check_share(amount).at("amount")?;
        self.rigs.set_reduced_motion(channel, amount);
        self.journal.accept(|| Command::SetReducedMotion { channel: channel.into(), amount })
    }
}
