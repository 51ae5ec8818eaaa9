//! The latest frame, as a snapshot holds it.

use super::frame::{Frame, View};
use crate::base::{Columns, Event, Name, Space, saved_columns, snapshot};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct SavedFrame {
    time: f64,
    tier: u8,
    main_view: Option<Name>,
    views: Vec<SavedView>,
    #[serde(with = "snapshot::as_json")]
    events: Vec<Event>,
}

#[derive(Serialize, Deserialize)]
struct SavedView(#[serde(with = "Fields")] View);

/// They are stored in this order, whatever becomes of a view's own.
#[derive(Serialize, Deserialize)]
#[serde(remote = "View")]
struct Fields {
    channel: Option<u32>,
    core: Name,
    winner: Option<Name>,
    camera: Option<Name>,
    camera_type: Option<Name>,
    position: [f64; 3],
    rotation: [f64; 4],
    stable_position: [f64; 3],
    stable_rotation: [f64; 4],
    fov: f64,
    ortho_half_height: Option<f64>,
    near: f64,
    far: f64,
    focus_distance: Option<f64>,
    f_stop: Option<f64>,
    shift: [f64; 2],
    aspect: f64,
    blending: bool,
    viewport: [f64; 4],
    visible: bool,
    #[serde(with = "saved_columns")]
    outputs: Columns,
    cut: bool,
    heading: f64,
    subject: Option<[f64; 3]>,
    #[serde(skip)]
    space: Space,
}

impl SavedFrame {
    /// News is no part of play, and is left out.
    pub fn of(Frame { time, tier, main_view, views, events }: &Frame) -> Self {
        let views = views.iter().cloned().map(SavedView).collect();
        let events = events.iter().filter(|event| !event.is_news()).cloned().collect();
        Self { time: *time, tier: *tier, main_view: main_view.clone(), views, events }
    }

    pub(super) fn restored(self, space: Space) -> Frame {
        let Self { time, tier, main_view, views, events } = self;
        let views = views.into_iter().map(|SavedView(view)| View { space, ..view }).collect();
        Frame { time, tier, main_view, views, events }
    }
}
