//! The views on the screen: which there are, where each is, and which is the main one.

use super::spawning::Phase;
use super::{Manager, Viewer};
use crate::base::names::Name;
use crate::base::{check_numbers, ensure};
use crate::config::Layout;
use crate::tree::EntityId;
use crate::{Event, Result, viewport};
use serde_json::json;

pub struct Screen {
    pub size: [f64; 2],
    main: Option<MainView>,
    /// The main view as it was last announced.
    announced: Option<(Option<u32>, Name)>,
    pub panes: Vec<Pane>,
}

impl Default for Screen {
    fn default() -> Self {
        Self { size: [1920.0, 1080.0], main: None, announced: None, panes: Vec::new() }
    }
}

/// The main view stays with a channel whatever rig that has, and with a level core whatever that serves.
#[derive(Clone, Copy)]
enum MainView {
    Channel(u32),
    LevelCore(EntityId),
}

/// A core's place on the screen.
#[derive(Clone, Copy)]
pub struct Pane {
    pub core: EntityId,
    pub channel: Option<u32>,
    pub aspect: f64,
    pub reduced_motion: f64,
    pub viewport: [f64; 4],
    pub visible: bool,
}

impl Manager {
    /// Makes a channel's view, or a free core's, the main one.
    pub fn set_main_view<'a>(&mut self, viewer: impl Into<Viewer<'a>>) -> Result<()> {
        let viewer = viewer.into();
        let core = self.find_core(viewer)?;
        self.screen.main = Some(match (viewer, self.cores[core].stamp) {
            (Viewer::Channel(channel), _) => MainView::Channel(channel),
            (_, Some(stamp)) => MainView::Channel(stamp.channel),
            (_, None) => MainView::LevelCore(core),
        });
        self.watch_main_view();
        self.journal.note("set_main_view", || viewer.params());
        Ok(())
    }

    /// Sets the screen's size in pixels, from which each view's aspect follows.
    pub fn set_screen(&mut self, width: f64, height: f64) -> Result<()> {
        check_numbers(&[width, height])?;
        ensure!(width >= 1.0 && height >= 1.0, "a screen's width and height must each be 1 or more")?;
        self.screen.size = [width, height];
        self.journal.note("set_screen", || json!({ "width": width, "height": height }));
        Ok(())
    }

    pub(super) fn main_core(&self) -> Option<EntityId> {
        match self.screen.main? {
            MainView::Channel(channel) => self.core_of(channel),
            MainView::LevelCore(core) => self.cores.contains_key(core).then_some(core),
        }
    }

    /// Falls back to the lowest channel with a view if the main one has gone, and announces any change.
    pub(super) fn watch_main_view(&mut self) {
        // Between stages the cores are only away for a while.
        if self.main_core().is_none() && self.phase != Phase::Loading {
            self.screen.main =
                self.channels.ids().find(|id| self.core_of(*id).is_some()).map(MainView::Channel);
        }
        let Some(id) = self.main_core() else {
            self.screen.announced.take_if(|_| self.phase != Phase::Loading);
            return;
        };
        let (channel, core) = (self.channel_of(id), self.tree.name(id).clone());
        if self.screen.announced.replace((channel, core.clone())) != self.screen.announced {
            self.events.push(Event::ActiveCameraChanged { channel, core });
        }
    }

    /// Lists the cores that have a view.
    pub(super) fn list_panes(&mut self) {
        let mut panes = std::mem::take(&mut self.screen.panes);
        let pane = |manager: &Self, core, channel| Pane {
            core,
            channel,
            aspect: 1.0,
            reduced_motion: manager.reduced_motion_of(channel),
            viewport: viewport::FULL,
            visible: true,
        };
        panes.clear();
        panes.extend(self.channels.ids().filter_map(|id| Some(pane(self, self.core_of(id)?, Some(id)))));
        for &core in &self.level_cores {
            if self.channel_of(core).is_some() {
                continue;
            } else if self.dispatch_of(core).is_some() || self.main_core() == Some(core) {
                panes.push(pane(self, core, None));
            } else {
                self.cores[core].go_dark();
            }
        }
        self.screen.panes = panes;
    }

    /// Tiles the screen, or gives all of it to the main view.
    pub(super) fn lay_out(&mut self) {
        let at_rest = |pane: &Pane| {
            !self.cores[pane.core].mix.is_blending()
                && self.pick_of(pane.channel).or(self.dispatch_of(pane.core)).is_none()
        };
        let mut channel_panes = self.screen.panes.iter().filter(|pane| pane.channel.is_some());
        let merged = self.config.manager.layout == Layout::Main
            || (self.arbitration.collapsed().is_some() && channel_panes.all(at_rest));
        let alone = self.main_core().filter(|_| merged);

        let Screen { size: [width, height], panes, .. } = &mut self.screen;
        let tiles = viewport::tiles(panes.len());
        for (pane, tile) in panes.iter_mut().zip(tiles) {
            pane.visible = alone.is_none_or(|main| main == pane.core);
            pane.viewport = if alone == Some(pane.core) { viewport::FULL } else { tile };
            // A hidden view must not narrow a camera that the main one draws.
            let [.., across, down] = if alone.is_some() { viewport::FULL } else { tile };
            pane.aspect = (*width * across) / (*height * down);
        }
    }
}
