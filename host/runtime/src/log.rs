//! Events as lines in the log, in a designer's words.

use camkit_core::{Event, one_line};
use tracing::{debug, error, info, warn};

/// Logs a line of news, with the names in it made safe to show. An event's message is so already.
macro_rules! news {
    ($($words:tt)+) => { info!("{}", one_line(format_args!($($words)+))) };
}

pub fn log(event: &Event) {
    match event {
        Event::Stamped { entity, channel, token, .. } => {
            news!("The rig {entity} is stamped for channel {channel}, with token {token}")
        }
        Event::ChannelSpawned { channel, .. } => news!("Channel {channel} has its rig"),
        Event::ChannelDespawned { channel, .. } => news!("Channel {channel}'s rig is gone"),
        Event::Startup => news!("Play begins"),
        Event::SettingNewCam { camera, .. } => news!("{camera} wins"),
        Event::SettingNewCamOnChannel { channel, camera, .. } => news!("{camera} wins channel {channel}"),
        Event::AllChannelsActivatedSharedCam { camera, .. } => news!("Every channel now shares {camera}"),
        Event::SharedCamReleased { camera, .. } => news!("The channels no longer all share {camera}"),
        Event::TriggerEntered { target, trigger, .. } => news!("{target} enters {trigger}"),
        Event::TriggerExited { target, trigger, .. } => news!("{target} leaves {trigger}"),
        Event::TargetLost { target, .. } => news!("{target} is gone; its cameras hold their pose"),
        Event::ConfigReloaded => news!("The config is reloaded"),
        Event::ReloadFailed { message, .. } => {
            error!("The edit is refused, and the last good config goes on: {message}")
        }
        Event::Warning { message, .. } => warn!("{message}"),
        Event::KitLoaded { kit, .. } => news!("The kit `{kit}` is loaded"),
        Event::KitReloaded { kit, .. } => news!("The kit `{kit}` now runs its new build"),
        Event::KitRemoved { kit, .. } => {
            news!("The kit `{kit}` is removed; whatever uses it sits out until it is back")
        }
        Event::KitRejected { message, .. } => warn!("Not loaded: {message}"),
        Event::KitFault { kit, message, .. } => error!("A fault in `{kit}`: {message}"),
        Event::KitResumed { kit, .. } => news!("The kit `{kit}` is tried again, with new props"),
        other => debug!("{other:?}"),
    }
}
