//! What a frame reports.

use super::names::Name;
use super::text::{in_lines, one_line};
use serde::{Deserialize, Serialize};
use std::ops::Deref;

/// The most that one frame reports.
pub const MAX_EVENTS: usize = 500_000;

/// Something that happened since the last frame. Cameras and cores are named as entities, like `ch0/follow`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's doc covers its fields")]
pub enum Event {
    /// A rig's root was stamped for a channel.
    #[non_exhaustive]
    Stamped { entity: Name, channel: u32, token: u64 },
    /// A channel got its rig. It may have no core.
    #[non_exhaustive]
    ChannelSpawned { channel: u32, core: Option<Name> },
    /// A channel lost its rig.
    #[non_exhaustive]
    ChannelDespawned { channel: u32 },
    /// The rigs have spawned, at the start or after a stage load.
    Startup,
    /// Below tier 3, a new camera won.
    #[non_exhaustive]
    SettingNewCam { camera: Name },
    /// In tier 3, a new camera won a channel.
    #[non_exhaustive]
    SettingNewCamOnChannel { channel: u32, camera: Name },
    /// One shared camera has won every active channel.
    #[non_exhaustive]
    AllChannelsActivatedSharedCam { camera: Name },
    /// The channels no longer agree on a shared camera.
    #[non_exhaustive]
    SharedCamReleased { camera: Name },
    /// The main view moved to this core. A free core has no channel.
    #[non_exhaustive]
    ActiveCameraChanged { channel: Option<u32>, core: Name },
    /// A core began to blend.
    #[non_exhaustive]
    BlendStarted { channel: Option<u32>, core: Name, from: Name, to: Name },
    /// A blend ran to its end. An interrupted one never does.
    #[non_exhaustive]
    BlendFinished { channel: Option<u32>, core: Name, from: Name, to: Name },
    /// A target came into a trigger.
    #[non_exhaustive]
    TriggerEntered { target: Name, trigger: Name },
    /// A target left a trigger.
    #[non_exhaustive]
    TriggerExited { target: Name, trigger: Name },
    /// A target or group was removed.
    #[non_exhaustive]
    TargetLost { target: Name },
    /// An edit to the config took effect.
    ConfigReloaded,
    /// An edit to the config was refused, and the last good one goes on.
    #[non_exhaustive]
    ReloadFailed { message: String },
    /// Something is probably not as its author meant.
    #[non_exhaustive]
    Warning { message: String },
    /// A kit arrived.
    #[non_exhaustive]
    KitLoaded { kit: String },
    /// A kit's new build took over.
    #[non_exhaustive]
    KitReloaded { kit: String },
    /// A kit went away.
    #[non_exhaustive]
    KitRemoved { kit: String },
    /// A library was refused, or waits for a config that fits it. One that cannot be read goes by its file name.
    #[non_exhaustive]
    KitRejected { kit: String, message: String },
    /// A kit panicked or returned nonsense.
    #[non_exhaustive]
    KitFault { kit: String, message: String },
    /// A kit that was benched by a fault is tried again, since the faulty type has new props.
    #[non_exhaustive]
    KitResumed { kit: String },
}

/// The events that only the owner of the files can know of.
#[doc(hidden)]
impl Event {
    pub fn reload_failed(message: String) -> Self {
        Self::ReloadFailed { message: in_lines(message).to_string() }
    }

    pub fn kit_rejected(kit: String, message: String) -> Self {
        Self::KitRejected { kit, message: in_lines(message).to_string() }
    }

    pub fn warning(message: String) -> Self {
        Self::Warning { message: one_line(message).to_string() }
    }
}

impl Event {
    /// Whether it tells of files, code or a slip, and not of play.
    pub(crate) fn is_news(&self) -> bool {
        use Event::*;
        matches!(
            self,
            ConfigReloaded
                | ReloadFailed { .. }
                | Warning { .. }
                | KitLoaded { .. }
                | KitReloaded { .. }
                | KitRemoved { .. }
                | KitRejected { .. }
                | KitFault { .. }
                | KitResumed { .. }
        )
    }
}

/// The events that wait for the next frame. Past the limit, one warning stands for the rest.
#[derive(Default)]
pub struct Events {
    list: Vec<Event>,
    /// How many of them have been [logged](Self::take_unlogged).
    logged: usize,
}

impl Events {
    #[inline]
    pub fn push(&mut self, event: Event) {
        if self.list.len() < MAX_EVENTS {
            self.list.push(event);
        } else if self.list.len() == MAX_EVENTS {
            self.list.push(Event::warning(format!(
                "a frame is limited to {MAX_EVENTS} events, so the rest are lost"
            )));
        }
    }

    /// Those that have come since this was last called.
    #[inline]
    pub fn take_unlogged(&mut self) -> &[Event] {
        &self.list[std::mem::replace(&mut self.logged, self.list.len())..]
    }

    /// Those of play, which a snapshot holds.
    pub fn save(&self) -> Vec<Event> {
        self.iter().filter(|event| !event.is_news()).cloned().collect()
    }

    /// Puts a snapshot's in place of those. Any news stays, and comes first.
    pub fn restore(&mut self, saved: Vec<Event>) {
        self.logged = self.list[..self.logged].iter().filter(|event| event.is_news()).count();
        self.list.retain(Event::is_news);
        self.extend(saved.into_iter().filter(|event| !event.is_news()));
    }

    /// Puts them all in place of those in `list`, and keeps the memory of that.
    #[inline]
    pub fn move_to(&mut self, list: &mut Vec<Event>) {
        list.clear();
        self.logged = 0;
        std::mem::swap(list, &mut self.list);
    }
}

impl Extend<Event> for Events {
    #[inline]
    fn extend<I: IntoIterator<Item = Event>>(&mut self, events: I) {
        events.into_iter().for_each(|event| self.push(event));
    }
}

impl Deref for Events {
    type Target = [Event];

    #[inline]
    fn deref(&self) -> &[Event] {
        &self.list
    }
}
