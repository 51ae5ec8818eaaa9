//! The tie between a Bevy camera and a view.

use crate::CamkitCut;
use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use camkit::{Frame, View};

/// Makes an entity show one of the host's views.
///
/// The plugin writes its `Transform`. If it is a camera, the plugin also writes its `Projection`, unless that is a
/// custom one, and its `Camera`'s `viewport` and `is_active`, and for a lens with a `shift` its `sub_camera_view`. While there is no such view it is inactive and stays
/// where it was, so a camera can be spawned for a player who has yet to join.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform, CamkitCut)]
pub struct CamkitCamera {
    source: Source,
    pub(crate) tiled: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Source {
    Channel(u32),
    Core(String),
    MainView,
}

impl CamkitCamera {
    /// Shows a channel's view. Below tier 3 there is only channel 0.
    pub fn channel(channel: u32) -> Self {
        Self { source: Source::Channel(channel), tiled: true }
    }

    /// Shows the view of a core, such as `level/monitor`.
    pub fn core(name: impl Into<String>) -> Self {
        Self { source: Source::Core(name.into()), tiled: true }
    }

    /// Shows whichever view is the main one. It suits an audio listener as well as a camera.
    pub fn main_view() -> Self {
        Self { source: Source::MainView, tiled: true }
    }

    /// Leaves the viewport to the game, as for an inset or a second window. The camera is then active for as long
    /// as its view exists, even while the screen has no room for that view.
    pub fn own_viewport(self) -> Self {
        Self { tiled: false, ..self }
    }

    /// Its view in a frame.
    pub fn view<'a>(&self, frame: &'a Frame) -> Option<&'a View> {
        frame.views.iter().find(|view| match &self.source {
            Source::Channel(channel) => view.channel == Some(*channel),
            Source::Core(name) => *view.core == **name,
            Source::MainView => frame.main_view.as_ref() == Some(&view.core),
        })
    }
}
