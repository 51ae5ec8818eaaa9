//! Tuning a camera: one number by its handle, or any props by its name.

use crate::handles::{Game, Handle, with_game};
use crate::pointers::{In, Slot, Text};
use crate::props::{Prop, read_table};
use crate::stamp::Stamp;
use crate::status::{Failure, Result, Status};
use serde_json::Value;
use std::ffi::c_char;

/// Stands for a camera of the host that gave it, whatever it is called. It goes stale when the camera is removed, and 0
/// is never one.
pub type CameraHandle = u64;

/// Gives a handle for a camera such as "ch0/follow". It follows the camera when its rig moves to another channel. After
/// a failure, `*camera` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_camera_handle(
    host: Handle,
    name: Text,
    camera: Slot<CameraHandle>,
) -> Status {
    camera.put(0);
    with_game(host, |game| {
        camera.fill("camera", game.stamp.add_to(game.host.camera_handle(name.required("name")?)?.to_bits()))
    })
}

/// Gives what a handle's camera is called now, for the calls that take a name. After a failure, `*name` is "".
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_camera_name(
    host: Handle,
    camera: CameraHandle,
    name: Slot<*const c_char>,
) -> Status {
    name.put(c"".as_ptr());
    with_game(host, |Game { host, stamp, texts, .. }| {
        name.fill("name", texts.lend(&*host.camera_name(read(*stamp, camera)?)?))
    })
}

/// Changes a prop that is a number, and keeps the camera's state. It is quick enough to call in every frame.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_number_prop(
    host: Handle,
    camera: CameraHandle,
    prop: Text,
    value: f64,
) -> Status {
    with_game(host, |game| {
        Ok(game.host.set_prop(read(game.stamp, camera)?, prop.required("prop")?, value)?)
    })
}

/// The same, for the stage at that position in the camera's `stages`, from 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_stage_number_prop(
    host: Handle,
    camera: CameraHandle,
    stage: u32,
    prop: Text,
    value: f64,
) -> Status {
    with_game(host, |game| {
        Ok(game.host.set_stage_prop(
            read(game.stamp, camera)?,
            stage as usize,
            prop.required("prop")?,
            value,
        )?)
    })
}

/// Switches that stage on or off.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_stage_enabled(
    host: Handle,
    camera: CameraHandle,
    stage: u32,
    enabled: u32,
) -> Status {
    with_game(host, |game| {
        Ok(game.host.set_stage_enabled(read(game.stamp, camera)?, stage as usize, enabled != 0)?)
    })
}

/// Changes an array of `count` props of a camera such as "ch0/follow", and keeps its state. If one is refused, none changes.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_props(host: Handle, camera: Text, props: In<Prop>, count: u32) -> Status {
    with_game(host, |game| {
        Ok(game
            .host
            .set_props(camera.required("camera")?, &read_table(&props, "props", count as usize)?.into())?)
    })
}

/// The same, for the stage at that position in the camera's `stages`, from 0.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_stage_props(
    host: Handle,
    camera: Text,
    stage: u32,
    props: In<Prop>,
    count: u32,
) -> Status {
    with_game(host, |game| {
        let props = read_table(&props, "props", count as usize)?.into();
        Ok(game.host.set_stage_props(camera.required("camera")?, stage as usize, &props)?)
    })
}

/// The same, for the keys of the camera's `lens`, such as "fov".
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_set_lens(host: Handle, camera: Text, keys: In<Prop>, count: u32) -> Status {
    with_game(host, |game| {
        let lens = read_table(&keys, "keys", count as usize)?.into();
        Ok(game.host.set_props_and_lens(camera.required("camera")?, &Value::Null, &lens)?)
    })
}

/// Writes what calls have changed in a camera back to the config on disk, and keeps its comments. `file` may be null, and
/// gets the file's path, or "" after a failure.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_save_props(host: Handle, camera: Text, file: Slot<*const c_char>) -> Status {
    file.put(c"".as_ptr());
    with_game(host, |Game { host, texts, .. }| {
        file.put(texts.lend(&*host.save_props(camera.required("camera")?)?.to_string_lossy()));
        Ok(())
    })
}

fn read(stamp: Stamp, camera: CameraHandle) -> Result<camkit::CameraHandle> {
    match camera {
        0 => Err(Failure::bad_argument("`camera` is 0, which is no camera's handle".to_owned())),
        bits => Ok(camkit::CameraHandle::from_bits(stamp.remove_from(bits))),
    }
}
