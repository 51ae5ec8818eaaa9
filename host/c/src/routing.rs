//! What a view draws in place of its winner, and which view is the main one.

use crate::frame::NONE;
use crate::handles::{Handle, with_game};
use crate::pointers::{In, Text};
use crate::props::{Prop, read_table};
use crate::status::{Failure, Result, Status};
use camkit::Viewer;

/// Has a core draw any camera, while arbitration goes on underneath. Give the `channel` that it serves and a null `core`,
/// or `CAMKIT_HOST_NONE` and its name, such as "level/monitor".
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_dispatch(host: Handle, channel: u32, core: Text, camera: Text) -> Status {
    with_game(host, |game| Ok(game.host.dispatch(viewer(channel, &core)?, camera.required("camera")?)?))
}

/// Ends a core's dispatch, if it has one. `channel` and `core` are as in `camkit_host_dispatch`.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_release_dispatch(host: Handle, channel: u32, core: Text) -> Status {
    with_game(host, |game| Ok(game.host.release_dispatch(viewer(channel, &core)?)?))
}

/// Makes a core's view the main one. `channel` and `core` are as in `camkit_host_dispatch`.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_main_view(host: Handle, channel: u32, core: Text) -> Status {
    with_game(host, |game| Ok(game.host.set_main_view(viewer(channel, &core)?)?))
}

/// Cuts a channel to a new camera of any type, with an array of `count` props. `props` may be null if `count` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_pick_camera(
    host: Handle,
    channel: u32,
    camera_type: Text,
    props: In<Prop>,
    count: u32,
) -> Status {
    with_game(host, |game| {
        let props = read_table(&props, "props", count as usize)?.into();
        Ok(game.host.pick_camera(channel, camera_type.required("camera_type")?, &props)?)
    })
}

/// Cuts a channel back from its pick, if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_release_pick(host: Handle, channel: u32) -> Status {
    with_game(host, |game| Ok(game.host.release_pick(channel)?))
}

fn viewer(channel: u32, core: &Text) -> Result<Viewer<'_>> {
    match (channel, core.optional_name("core")?) {
        (NONE, Some(core)) => Ok(Viewer::Core(core)),
        (NONE, None) | (_, Some(_)) => Err(Failure::bad_argument(
            "give a `channel` and a null `core`, or `CAMKIT_HOST_NONE` and a `core`".to_owned(),
        )),
        (channel, None) => Ok(Viewer::Channel(channel)),
    }
}
