//! Adding and removing cameras, and their part in arbitration.

use crate::handles::{Handle, with_game};
use crate::pointers::{In, Slot, Text, growing};
use crate::props::{Prop, read_table};
use crate::status::{Failure, Status};
use crate::tuning::CameraHandle;
use serde_json::Value;

/// A camera for a call to add.
#[repr(C)]
pub struct NewCamera {
    /// Its `sizeof`.
    pub size: u32,
    /// The highest in a channel wins.
    pub priority: i32,
    /// Its own name, such as "aim".
    pub name: Text,
    /// Its type, such as "follow".
    pub camera_type: Text,
    /// The entity to put it under, such as "ch0". With null it goes in the level.
    pub parent: Text,
    /// Unless it is 0, the camera is refused if the parent's rig no longer has this token from its "stamped" event.
    pub token: u64,
    /// An array of its props.
    pub props: In<Prop>,
    /// How many there are.
    pub prop_count: usize,
    /// An array of any other keys of a config's camera, such as `target`, `lens` and `stages`.
    pub keys: In<Prop>,
    /// How many there are.
    pub key_count: usize,
}
growing!(NewCamera.key_count: usize);

/// Adds a camera. `handle` may be null. After a failure, `*handle` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_add_camera(
    host: Handle,
    camera: In<NewCamera>,
    handle: Slot<CameraHandle>,
) -> Status {
    handle.put(0);
    with_game(host, |game| {
        let camera = camera.required("camera")?;
        let mut keys = read_table(&camera.keys, "keys", camera.key_count)?;
        let fields: [(_, Value); 3] = [
            ("type", camera.camera_type.required("camera_type")?.into()),
            ("priority", camera.priority.into()),
            ("props", read_table(&camera.props, "props", camera.prop_count)?.into()),
        ];
        for (key, value) in fields {
            if keys.insert(key.to_owned(), value).is_some() {
                return Err(Failure::bad_argument(format!(
                    "`keys` has `{key}`, which has a field of its own"
                )));
            }
        }
        let (name, parent) = (camera.name.required("name")?, camera.parent.optional_name("parent")?);
        let added = game.host.add_camera(
            name,
            parent,
            &keys.into(),
            Some(camera.token).filter(|token| *token != 0),
        )?;
        handle.put(game.stamp.add_to(game.host.camera_handle(&added)?.to_bits()));
        Ok(())
    })
}

/// Removes a camera, such as "ch0/aim". A blend that it was in goes on from its last pose.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_remove_camera(host: Handle, camera: Text) -> Status {
    with_game(host, |game| Ok(game.host.remove_camera(camera.required("camera")?)?))
}

/// Sets a camera's priority. The highest in a channel wins at the next step.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_priority(host: Handle, camera: Text, priority: i32) -> Status {
    with_game(host, |game| Ok(game.host.set_priority(camera.required("camera")?, priority)?))
}

/// Lets a camera take part in arbitration again. It now wins a tie.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_enable_camera(host: Handle, camera: Text) -> Status {
    with_game(host, |game| Ok(game.host.enable_camera(camera.required("camera")?)?))
}

/// Takes a camera out of arbitration, and ends any dispatch of it.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_disable_camera(host: Handle, camera: Text) -> Status {
    with_game(host, |game| Ok(game.host.disable_camera(camera.required("camera")?)?))
}

/// Has a camera drop its lag at the next step, as if it had just woken.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_settle_camera(host: Handle, camera: Text) -> Status {
    with_game(host, |game| Ok(game.host.settle_camera(camera.required("camera")?)?))
}

/// Adds `amount` to the priority of every camera with the name `camera`, such as "follow", in each channel that has
/// `target`, or with a null `target` in all. It replaces any influence from the same `source` on the same target.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_add_influence(
    host: Handle,
    source: Text,
    target: Text,
    camera: Text,
    amount: i32,
) -> Status {
    with_game(host, |game| {
        let (source, target) = (source.required("source")?, target.optional_name("target")?);
        Ok(game.host.add_influence(source, target, camera.required("camera")?, amount)?)
    })
}

/// Removes the influence from that source on that target, if there is one.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_remove_influence(host: Handle, source: Text, target: Text) -> Status {
    with_game(host, |game| {
        game.host.remove_influence(source.required("source")?, target.optional_name("target")?);
        Ok(())
    })
}
