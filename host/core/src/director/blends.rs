//! What a view draws: one camera, or a stack of blends in which each is the source of the next.

use crate::config::{BlendDef, Curve, Shape};
use crate::rigs::EntityId;
use smallvec::SmallVec;

/// How many blends may run at once. Past that, the oldest freezes.
pub(super) const MAX_BLENDS: usize = 8;
/// A blend within this many seconds of its end is there, so that sixty steps of 1/60 make one second.
const CLOSE_ENOUGH: f64 = 1e-9;

#[derive(Default)]
pub struct BlendStack {
    /// The first is the base. Each later one blends in over all that lies under it.
    pub(super) layers: SmallVec<[Layer; 1]>,
    pub(super) serial: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Layer {
    /// Tells it from the stack's other layers, past and present.
    pub serial: u32,
    /// With none, it is frozen on what the stack had come to at this layer.
    pub camera: Option<EntityId>,
    pub shape: Shape,
    /// It is running back toward what lies under it.
    pub reversed: bool,
    pub(super) curve: Curve,
    pub(super) seconds: f64,
    pub(super) elapsed: f64,
}

impl Layer {
    pub fn weight(&self) -> f64 {
        self.curve.weight((self.elapsed / self.seconds).clamp(0.0, 1.0))
    }

    /// Whether its camera came in at once.
    pub fn is_cut(&self) -> bool {
        self.camera.is_some() && self.seconds == 0.0
    }
}

impl BlendStack {
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn is_blending(&self) -> bool {
        self.layers.len() > 1
    }

    /// How far the newest blend has come toward the camera that is drawn, from 0 to 1.
    pub fn progress(&self) -> Option<f64> {
        let layer = self.layers.last().filter(|_| self.is_blending())?;
        Some(if layer.reversed { 1.0 - layer.weight() } else { layer.weight() })
    }

    pub fn cameras(&self) -> impl Iterator<Item = EntityId> {
        self.layers.iter().filter_map(|layer| layer.camera)
    }

    /// Draws one camera from now on. With none, the view holds.
    pub(super) fn cut_to(&mut self, camera: Option<EntityId>) {
        self.layers.clear();
        self.push(Layer { camera, ..Layer::default() });
    }

    /// Starts a blend from whatever is being drawn.
    pub(super) fn blend_to(&mut self, camera: EntityId, style: &BlendDef) {
        if self.layers.len() > MAX_BLENDS {
            self.layers.remove(0);
            (self.layers[0].camera, self.layers[0].reversed) = (None, false);
        }
        let BlendDef { seconds, curve, shape, .. } = *style;
        self.push(Layer { camera: Some(camera), seconds, curve, shape, ..Layer::default() });
    }

    fn push(&mut self, layer: Layer) {
        self.serial = self.serial.wrapping_add(1);
        self.layers.push(Layer { serial: self.serial, ..layer });
    }

    /// Turns the newest blend round, if that leads to `camera`.
    pub(super) fn retrace_to(&mut self, camera: EntityId) -> bool {
        let Some((layer, under)) = self.layers.split_last_mut() else { return false };
        // Where the layers under it will come to rest. A frozen one is no camera, so nothing leads back to it.
        let Some(left) = under.iter().rfind(|layer| !layer.reversed) else { return false };
        let leads_back = if layer.reversed { layer.camera } else { left.camera } == Some(camera);
        layer.reversed ^= leads_back;
        leads_back
    }

    /// Lets time pass, and drops the blends that have ended or that an ended one hides.
    pub(super) fn advance(&mut self, dt: f64) {
        for layer in &mut self.layers {
            layer.elapsed += if layer.reversed { -dt } else { dt };
        }
        self.layers.retain(|layer| !layer.reversed || layer.elapsed > CLOSE_ENOUGH);
        let has_ended = |layer: &Layer| !layer.reversed && layer.elapsed >= layer.seconds - CLOSE_ENOUGH;
        self.layers.drain(..self.layers.iter().rposition(has_ended).unwrap_or(0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cameras<const N: usize>() -> [EntityId; N] {
        let mut ids = slotmap::SlotMap::with_key();
        [(); N].map(|()| ids.insert(()))
    }

    fn stack_of(cameras: &[EntityId]) -> BlendStack {
        let (mut stack, style) =
            (BlendStack::default(), BlendDef { curve: Curve::Linear, ..BlendDef::default() });
        stack.cut_to(Some(cameras[0]));
        cameras[1..].iter().for_each(|camera| stack.blend_to(*camera, &style));
        stack
    }

    #[test]
    fn a_blend_ends_on_its_camera_and_hides_all_under_it() {
        let [a, b, c] = cameras();
        let mut stack = stack_of(&[a, b, c]);
        (0..59).for_each(|_| stack.advance(1.0 / 60.0));
        assert_eq!(Vec::from_iter(stack.cameras()), [a, b, c]);
        stack.advance(1.0 / 60.0);
        assert_eq!((Vec::from_iter(stack.cameras()), stack.progress()), (vec![c], None));
    }

    #[test]
    fn a_blend_that_is_turned_round_takes_as_long_to_go_back_as_it_had_run() {
        let [a, b, c] = cameras();
        let mut stack = stack_of(&[a, b]);
        stack.advance(0.25);
        assert!(!stack.retrace_to(c) && stack.retrace_to(a));
        assert_eq!(stack.progress(), Some(0.75));
        stack.advance(0.25);
        assert_eq!(Vec::from_iter(stack.cameras()), [a]);
    }

    #[test]
    fn a_ninth_blend_freezes_the_oldest() {
        let all = cameras::<10>();
        let stack = stack_of(&all);
        assert_eq!((stack.layers().len(), Vec::from_iter(stack.cameras())), (9, all[2..].to_vec()));
    }
}
