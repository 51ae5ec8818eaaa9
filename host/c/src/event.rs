//! A frame's events. They go by the protocol's names, so a new kind needs nothing here.

use crate::frame::{NONE, nth};
use crate::handles::{Game, Handle, with_game};
use crate::pointers::{Out, growing};
use crate::status::Status;
use serde_json::json;
use std::ffi::c_char;

/// Something that happened since the last frame. docs/protocol.md lists the kinds, and the fields that each has.
#[repr(C)]
pub struct Event {
    /// Its `sizeof`.
    pub size: u32,
    /// The channel that it concerns, or `CAMKIT_HOST_NONE`.
    pub channel: u32,
    /// Its kind, such as "trigger_entered".
    pub name: *const c_char,
    /// The camera that won, or is shared.
    pub camera: *const c_char,
    /// The core that spawned, blends or has the main view.
    pub core: *const c_char,
    /// The camera that a blend leaves.
    pub from: *const c_char,
    /// The camera that a blend goes to.
    pub to: *const c_char,
    /// The target that crossed a trigger, or was lost.
    pub target: *const c_char,
    /// That trigger.
    pub trigger: *const c_char,
    /// The kit that came, went or faulted.
    pub kit: *const c_char,
    /// What is wrong, if anything is. Show it to someone.
    pub message: *const c_char,
    /// The whole event with every field, as the protocol writes it.
    pub json: *const c_char,
    /// The root of the rig that was stamped.
    pub entity: *const c_char,
    /// That stamp's token, or 0.
    pub token: u64,
}
growing!(Event.json: *const c_char);

/// Reads one of the latest frame's events, which are in the order that they happened.
#[unsafe(no_mangle)]
pub extern "C" fn camkit_host_get_event(host: Handle, index: u32, event: Out<Event>) -> Status {
    with_game(host, |Game { host, texts, .. }| {
        let fields = json!(nth(&host.frame().events, index, "event")?);
        let json = texts.lend(&*fields.to_string());
        let mut text = |key: &str| texts.lend(fields[key].as_str());
        let found = Event {
            size: 0,
            channel: fields["channel"].as_u64().map_or(NONE, |channel| channel as u32),
            name: text("event"),
            camera: text("camera"),
            core: text("core"),
            from: text("from"),
            to: text("to"),
            target: text("target"),
            trigger: text("trigger"),
            kit: text("kit"),
            message: text("message"),
            json,
            entity: text("entity"),
            token: fields["token"].as_u64().unwrap_or(0),
        };
        event.fill("event", found)
    })
}
