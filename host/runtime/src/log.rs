//! Events as lines in the log, in a designer's words.

use camkit_core::Event;
use tracing::{debug, error, info, warn};

pub fn log(event: &Event) {
    match event {
        Event::Stamped { entity, channel, token, .. } => {
            info!("The rig {entity} is stamped for channel {channel}, with token {token}")
        }
        Event::ChannelSpawned { channel, .. } => info!("Channel {channel} has its rig"),
        Event::ChannelDespawned { channel, .. } => info!("Channel {channel}'s rig is gone"),
        Event::Startup => info!("Play begins"),
        Event::SettingNewCam { camera, .. } => info!("{camera} wins"),
        Event::SettingNewCamOnChannel { channel, camera, .. } => info!("{camera} wins channel {channel}"),
        Event::AllChannelsActivatedSharedCam { camera, .. } => info!("Every channel now shares {camera}"),
        Event::SharedCamReleased { camera, .. } => info!("The channels no longer all share {camera}"),
        Event::TriggerEntered { target, trigger, .. } => info!("{target} enters {trigger}"),
        Event::TriggerExited { target, trigger, .. } => info!("{target} leaves {trigger}"),
        Event::TargetLost { target, .. } => info!("{target} is gone; its cameras hold their pose"),
        Event::ConfigReloaded => info!("The config is reloaded"),
        Event::ReloadFailed { message, .. } => {
            error!("The edit is refused, and the last good config goes on: {message}")
        }
        Event::Warning { message, .. } => warn!("{message}"),
        Event::KitLoaded { kit, .. } => info!("The kit `{kit}` is loaded"),
        Event::KitReloaded { kit, .. } => info!("The kit `{kit}` now runs its new build"),
        Event::KitRemoved { kit, .. } => {
            info!("The kit `{kit}` is removed; whatever uses it sits out until it is back")
        }
        Event::KitRejected { message, .. } => warn!("Not loaded: {message}"),
        Event::KitFault { kit, message, .. } => error!("A fault in `{kit}`: {message}"),
        other => debug!("{other:?}"),
    }
}
