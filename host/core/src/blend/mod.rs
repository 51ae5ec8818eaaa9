//! What a core draws: one camera, or a stack of blends in which each is the source of the next.

mod finish;
mod path;

pub use finish::Finish;

use crate::camera::Shot;
use crate::config::{BlendDef, Curve, Shape};
use crate::tree::EntityId;
use path::Winding;

/// How many blends may run at once. Past that, the oldest freezes.
const MAX_LAYERS: usize = 8;
/// A blend within this many seconds of its end is there, so that sixty steps of 1/60 make one second.
const CLOSE_ENOUGH: f64 = 1e-9;

#[derive(Default)]
pub struct Mix {
    base: Source,
    layers: Vec<Layer>,
    /// The outcome so far. There is none until a camera has produced a pose.
    shot: Option<Shot>,
}

/// A camera and its last shot, which stands in for it while it has none and once it is gone.
#[derive(Clone, Copy, Default)]
struct Source {
    camera: Option<EntityId>,
    shot: Option<Shot>,
}

struct Layer {
    to: Source,
    seconds: f64,
    curve: Curve,
    shape: Shape,
    elapsed: f64,
    /// It is running back toward what lies under it.
    reversed: bool,
    /// For the stable pose and the drawn one.
    windings: [Winding; 2],
}

impl Layer {
    fn weight(&self) -> f64 {
        self.curve.weight((self.elapsed / self.seconds).clamp(0.0, 1.0))
    }

    fn over(&mut self, under: Option<Shot>) -> Option<Shot> {
        let (Some(from), Some(to)) = (under, self.to.shot) else { return under.or(self.to.shot) };
        let weight = self.weight();
        let stable = path::between(&from.stable, &to.stable, weight, self.shape, &mut self.windings[0]);
        let shaken = if from.shaken.is_none() && to.shaken.is_none() {
            self.windings[1] = self.windings[0];
            None
        } else {
            Some(path::between(from.drawn(), to.drawn(), weight, self.shape, &mut self.windings[1]))
        };
        Some(Shot { stable, shaken })
    }
}

impl Mix {
    pub fn shot(&self) -> Option<&Shot> {
        self.shot.as_ref()
    }

    pub fn is_blending(&self) -> bool {
        !self.layers.is_empty()
    }

    /// The shot that it will come to rest on.
    pub fn destination(&self) -> Option<&Shot> {
        match self.layers.iter().rfind(|layer| !layer.reversed) {
            Some(layer) => layer.to.shot.as_ref(),
            None => self.base.shot.as_ref(),
        }
    }

    /// How far the newest blend has come toward the camera that is drawn, from 0 to 1.
    pub fn progress(&self) -> Option<f64> {
        self.layers.last().map(|layer| if layer.reversed { 1.0 - layer.weight() } else { layer.weight() })
    }

    /// The cameras that must update for it.
    pub fn cameras(&self) -> impl Iterator<Item = EntityId> {
        self.base.camera.into_iter().chain(self.layers.iter().filter_map(|layer| layer.to.camera))
    }

    /// Draws one camera from now on. With none, the view holds.
    pub fn cut_to(&mut self, camera: Option<EntityId>) {
        self.layers.clear();
        self.base = Source { camera, shot: self.shot };
    }

    /// Turns the newest blend round, if that leads to `camera`.
    pub fn retrace_to(&mut self, camera: EntityId) -> bool {
        let Some((layer, under)) = self.layers.split_last_mut() else { return false };
        // Where the blends under it will come to rest. A frozen source is no camera, so nothing leads back to it.
        let left = under.iter().rfind(|layer| !layer.reversed).map_or(&self.base, |layer| &layer.to);
        let leads_back = if layer.reversed { &layer.to } else { left }.camera == Some(camera);
        layer.reversed ^= leads_back;
        leads_back
    }

    /// Starts a blend from whatever is being drawn.
    pub fn blend_to(&mut self, camera: EntityId, style: &BlendDef) {
        if self.layers.len() == MAX_LAYERS {
            self.base = Source { camera: None, shot: self.layers.remove(0).over(self.base.shot) };
        }
        self.layers.push(Layer {
            to: Source { camera: Some(camera), shot: self.shot },
            seconds: style.seconds,
            curve: style.curve,
            shape: style.shape,
            elapsed: 0.0,
            reversed: false,
            windings: Default::default(),
        });
    }

    /// Says that a warp has just carried its cameras.
    pub fn note_warp(&mut self) {
        self.layers.iter_mut().flat_map(|layer| &mut layer.windings).for_each(Winding::note_warp);
    }

    /// Lets time pass, and drops the blends that have ended or that an ended one hides.
    pub fn advance(&mut self, dt: f64) {
        for layer in &mut self.layers {
            layer.elapsed += if layer.reversed { -dt } else { dt };
        }
        self.layers.retain(|layer| !layer.reversed || layer.elapsed > CLOSE_ENOUGH);
        if let Some(ended) = self
            .layers
            .iter()
            .rposition(|layer| !layer.reversed && layer.elapsed >= layer.seconds - CLOSE_ENOUGH)
        {
            self.base = self.layers[ended].to;
            self.layers.drain(..=ended);
        }
    }

    /// Works out the view from the cameras' latest shots.
    pub fn update(&mut self, shot_of: impl Fn(EntityId) -> Option<Shot>) {
        for source in [&mut self.base].into_iter().chain(self.layers.iter_mut().map(|layer| &mut layer.to)) {
            source.shot = source.camera.and_then(&shot_of).or(source.shot);
        }
        self.shot = self.layers.iter_mut().fold(self.base.shot, |under, layer| layer.over(under));
    }
}
