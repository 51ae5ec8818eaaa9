//! The host as a resource, and its step.

use crate::target::Roster;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{StaticSystemParam, SystemParam};
use bevy_platform::cell::SyncCell;
use bevy_time::{Real, Time};
use camkit::{Event, Frame, Host, Physics};

/// The game's [`Host`]. It may be inserted, replaced or removed at any time.
#[derive(Resource)]
pub struct Camkit {
    // A kit may be called from any thread but never from two at once, so a host is not `Sync`.
    pub(crate) host: SyncCell<Host>,
    pub(crate) roster: Roster,
    /// A snapshot has been loaded since the last frame.
    pub(crate) has_loaded: bool,
}

impl Camkit {
    /// Takes a host that is playing, or one in its lobby that the game will start later.
    pub fn new(host: Host) -> Self {
        Self { host: SyncCell::new(host), roster: Roster::default(), has_loaded: false }
    }

    /// The host, for input, joins, the last frame and every other call. Leave stepping to the plugin.
    pub fn host(&mut self) -> &mut Host {
        self.host.get()
    }

    /// Loads a snapshot from the host's `save_state`. Put the targets' entities back, or spawn them, in the same frame:
    /// their cameras then go on as they were, and each has a [cut](crate::CamkitCut).
    pub fn load_state(&mut self, state: &[u8]) -> camkit::Result<()> {
        self.host().load_state(state)?;
        self.has_loaded = true;
        Ok(())
    }
}

/// One of a frame's events. They are written in order, in `PostUpdate`.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct CamkitMessage(pub Event);

/// The seconds that have passed on the game's clock, and on the real one.
#[derive(SystemParam)]
pub struct Clocks<'w>(Res<'w, Time>, Option<Res<'w, Time<Real>>>);

impl Clocks<'_> {
    fn step<'a>(&self, camkit: &'a mut Camkit, physics: Option<&dyn Physics>) -> camkit::Result<&'a Frame> {
        let dt = self.0.delta_secs_f64();
        camkit.host().step_real(dt, self.1.as_ref().map_or(dt, |real| real.delta_secs_f64()), physics)
    }
}

pub fn step(mut camkit: ResMut<Camkit>, clocks: Clocks, messages: MessageWriter<CamkitMessage>) -> Result {
    announce(clocks.step(&mut camkit, None)?, messages);
    Ok(())
}

pub fn step_with<P: SystemParam + 'static>(
    mut camkit: ResMut<Camkit>,
    clocks: Clocks,
    physics: StaticSystemParam<P>,
    messages: MessageWriter<CamkitMessage>,
) -> Result
where
    for<'w, 's> P::Item<'w, 's>: Physics,
{
    announce(clocks.step(&mut camkit, Some(&*physics))?, messages);
    Ok(())
}

fn announce(frame: &Frame, mut messages: MessageWriter<CamkitMessage>) {
    messages.write_batch(frame.events.iter().cloned().map(CamkitMessage));
}
