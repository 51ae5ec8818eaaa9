//! Takes one view from camera to camera, by cuts and blends.

use super::blends::BlendStack;
use crate::base::Event;
use crate::config::{BlendDef, Curve};
use crate::rigs::{EntityId, Mention, Origin, Rigs};
use crate::world::World;
use camkit_api::CameraRef;

/// The seconds in which a view blends to a camera that has lost its state.
const FRESH_START_BLEND: f64 = 0.3;

/// Names a core, by the channel that it serves or as an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Viewer<'a> {
    /// The core that serves this channel.
    Channel(u32),
    /// The core of this name, like `level/monitor`.
    Core(&'a str),
}

impl From<u32> for Viewer<'_> {
    fn from(channel: u32) -> Self {
        Self::Channel(channel)
    }
}

impl<'a> From<&'a str> for Viewer<'a> {
    fn from(core: &'a str) -> Self {
        Self::Core(core)
    }
}

/// What a core draws, for as long as it has a view. Other layers only ever get to read one.
#[derive(Default)]
pub struct Route {
    pub core: EntityId,
    pub channel: Option<u32>,
    /// Its pick, else its dispatch, else its channel's winner.
    pub drawn: Option<EntityId>,
    /// Set in the step in which that camera is handed the view that it takes over, and true if it inherits the angles.
    pub takes_over: Option<bool>,
    /// If that camera was cut to within the step: the seconds since.
    pub drawn_for: Option<f64>,
    pub blends: BlendStack,
    /// The cameras that the running blend was announced with.
    pub announced: Option<Box<[Mention; 2]>>,
    /// How often it has cut to another camera, and how often it has gone along with a warp.
    pub cuts: u64,
    pub warps: u64,
    /// A frame has shown it, and it has not jumped since.
    pub follows_on: bool,
    /// The last camera that it drew, which may be gone by now. A pick has no name to blend by.
    pub(super) last: Option<(Mention, Option<CameraRef>)>,
}

impl Route {
    pub(super) fn serving(self, core: EntityId, channel: Option<u32>) -> Self {
        Self { core, channel, follows_on: self.follows_on && channel == self.channel, ..self }
    }

    /// The entry in the table of blends for a switch to that camera. With none, it is a cut.
    pub(super) fn style_for<'a>(&self, to: EntityId, rigs: &'a Rigs, world: &World) -> Option<&'a BlendDef> {
        let from = self.last.as_ref()?.1.filter(|_| rigs[to].origin != Origin::Pick)?;
        rigs.config().blend(world.camera_name(from), rigs.tree().short_name(to))
    }

    /// Stops drawing any camera, so that the view holds.
    pub(super) fn hold(&mut self) {
        (self.drawn, self.announced) = (None, None);
        self.blends.cut_to(None);
    }

    /// Draws another camera. A view that has not `shown` any pose has nothing to blend from.
    pub(super) fn switch(
        &mut self,
        to: EntityId,
        style: Option<&BlendDef>,
        takes_over: Option<bool>,
        shown: bool,
        rigs: &Rigs,
    ) -> Option<Event> {
        let (entity, name) =
            (rigs.tree().mention(to), Some(rigs[to].name).filter(|_| rigs[to].origin != Origin::Pick));
        let last = self.last.replace((entity.clone(), name));
        (self.drawn, self.takes_over, self.announced) = (Some(to), takes_over, None);

        let from = last.filter(|(_, from)| shown && from.and(name).is_some());
        let style = style.filter(|style| style.seconds > 0.0 && style.curve != Curve::Cut);
        match (from.is_some(), style) {
            (true, _) if self.blends.retrace_to(to) => {}
            (true, Some(style)) => self.blends.blend_to(to, style),
            _ => {
                (self.cuts, self.follows_on) = (self.cuts + u64::from(shown), false);
                self.blends.cut_to(Some(to));
                return None;
            }
        }
        let [from, to] = self
            .announced
            .insert(Box::new([from?.0, entity]))
            .each_ref()
            .map(|end| rigs.tree().recall(end).clone());
        Some(Event::BlendStarted { channel: self.channel, core: rigs.name(self.core).clone(), from, to })
    }

    /// Lets time pass for its blends.
    pub(super) fn advance(&mut self, dt: f64, rigs: &Rigs) -> Option<Event> {
        self.blends.advance(dt);
        let ends = self.announced.take_if(|_| !self.blends.is_blending())?;
        let [from, to] = ends.map(|end| rigs.tree().recall(&end).clone());
        Some(Event::BlendFinished { channel: self.channel, core: rigs.name(self.core).clone(), from, to })
    }

    /// Blends from where the view is, for when its cameras may suddenly be somewhere else.
    pub(super) fn blend_from_frozen(&mut self) {
        if let Some(drawn) = self.drawn {
            self.blends.cut_to(None);
            self.blends.blend_to(drawn, &BlendDef { seconds: FRESH_START_BLEND, ..BlendDef::default() });
        }
    }
}
