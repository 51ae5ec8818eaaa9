//! How views share the screen, and which is the main one.

use crate::base::{Event, Name};
use crate::rigs::{EntityId, Phase, Rigs};

/// The whole screen.
const FULL: [f64; 4] = [0.0, 0.0, 1.0, 1.0];

/// A view's place on the screen.
#[derive(Clone, Copy)]
pub struct Tile {
    pub viewport: [f64; 4],
    pub aspect: f64,
    pub visible: bool,
}

/// The main view stays with a channel whatever rig that has, and with a level core whatever that serves.
#[derive(Clone, Copy, PartialEq)]
pub enum MainView {
    Channel(u32),
    LevelCore(EntityId),
}

pub struct Screen {
    pub size: [f64; 2],
    pub main: Option<MainView>,
    /// The main view as it was last announced.
    pub announced: Option<(Option<u32>, Name)>,
    /// By view.
    pub tiles: Vec<Tile>,
    /// What the tiles were worked out from: the size, how many views there are, and any that has it all.
    pub tiled_for: ([f64; 2], usize, Option<u32>),
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            size: [1920.0, 1080.0],
            main: None,
            announced: None,
            tiles: Vec::new(),
            tiled_for: Default::default(),
        }
    }
}

impl Screen {
    pub fn main_core(&self, rigs: &Rigs) -> Option<EntityId> {
        match self.main? {
            MainView::Channel(channel) => rigs.core_of(channel),
            MainView::LevelCore(core) => rigs.is_core(core).then_some(core),
        }
    }

    /// Falls back to the lowest channel with a view if the main one has gone, and announces any change.
    pub fn watch_main_view(&mut self, rigs: &Rigs) -> Option<Event> {
        // Between stages the cores are only away for a while.
        let is_loading = rigs.phase() == Phase::Loading;
        if self.main_core(rigs).is_none() && !is_loading {
            self.main =
                rigs.channels().active().find(|id| rigs.core_of(*id).is_some()).map(MainView::Channel);
        }
        let Some(id) = self.main_core(rigs) else {
            self.announced.take_if(|_| !is_loading);
            return None;
        };
        let (channel, core) = (rigs.channel_of(id), rigs.name(id).clone());
        let is_new = self.announced.replace((channel, core.clone())) != self.announced;
        is_new.then_some(Event::ActiveCameraChanged { channel, core })
    }

    /// Tiles the screen, or gives all of it to the view that is `alone`. Says whether that was a change.
    #[inline]
    pub fn lay_out(&mut self, views: usize, alone: Option<u32>) -> bool {
        let has_changed = self.tiled_for != (self.size, views, alone);
        if has_changed {
            self.tile(views, alone);
        }
        has_changed
    }

    #[inline(never)]
    fn tile(&mut self, views: usize, alone: Option<u32>) {
        self.tiled_for = (self.size, views, alone);
        let [width, height] = self.size;
        self.tiles.clear();
        self.tiles.extend((0..).zip(grid(views)).map(|(view, cell)| {
            // A hidden view must not narrow a camera that the main one draws.
            let [.., across, down] = if alone.is_some() { FULL } else { cell };
            Tile {
                viewport: if alone == Some(view) { FULL } else { cell },
                aspect: (width * across) / (height * down),
                visible: alone.is_none_or(|main| main == view),
            }
        }));
    }
}

/// A grid of ⌈√count⌉ columns, row by row. A short last row stretches.
fn grid(count: usize) -> impl Iterator<Item = [f64; 4]> {
    let columns = (count as f64).sqrt().ceil().max(1.0) as usize;
    let rows = count.div_ceil(columns);
    (0..rows).flat_map(move |row| {
        let across = columns.min(count - row * columns);
        let (width, height) = (1.0 / across as f64, 1.0 / rows as f64);
        (0..across).map(move |column| [column as f64 * width, row as f64 * height, width, height])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_views_are_two_over_one_until_one_has_the_screen_alone() {
        let mut screen = Screen { size: [1600.0, 800.0], ..Screen::default() };
        let shown =
            |screen: &Screen| Vec::from_iter(screen.tiles.iter().map(|tile| (tile.aspect, tile.visible)));
        assert!(screen.lay_out(3, None) && !screen.lay_out(3, None));
        assert_eq!(shown(&screen), [(2.0, true), (2.0, true), (4.0, true)]);
        assert_eq!(screen.tiles[2].viewport, [0.0, 0.5, 1.0, 0.5]);

        assert!(screen.lay_out(3, Some(2)));
        assert_eq!(shown(&screen), [(2.0, false), (2.0, false), (2.0, true)]);
        assert_eq!(screen.tiles[2].viewport, FULL);
    }
}
