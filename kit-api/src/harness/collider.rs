//! A harness's solid shapes, and casts against them.

use crate::abi::Label;
use crate::{Contact, Hit};
use glam::DVec3;

/// Metres within which a sphere touches a surface.
const TOUCH: f64 = 1e-10;
/// A sweep halves its gap in each stride even at a graze, so this many are ample.
const MAX_STRIDES: usize = 200;

/// Something that stops casts. It starts on no layer, and with no id.
#[derive(Clone, Debug)]
pub struct Collider {
    shape: Shape,
    layers: Vec<String>,
    id: Option<u64>,
}

#[derive(Clone, Copy, Debug)]
enum Shape {
    Ground { height: f64 },
    Sphere { center: DVec3, radius: f64 },
    Cuboid { center: DVec3, half: DVec3 },
}

impl Collider {
    /// All that is below a height.
    #[track_caller]
    pub fn ground(height: f64) -> Self {
        assert!(height.is_finite(), "the ground's height must be finite, not {height}");
        Self::new(Shape::Ground { height })
    }

    /// A ball.
    #[track_caller]
    pub fn sphere(center: impl Into<DVec3>, radius: f64) -> Self {
        assert!(
            radius > 0.0 && radius.is_finite(),
            "a sphere's radius must be finite and above 0, not {radius}"
        );
        Self::new(Shape::Sphere { center: finite_center(center.into()), radius })
    }

    /// A box along the world's axes. `size` is the whole length of its sides.
    #[track_caller]
    pub fn cuboid(center: impl Into<DVec3>, size: impl Into<DVec3>) -> Self {
        let size = size.into();
        assert!(
            size.cmpgt(DVec3::ZERO).all() && size.is_finite(),
            "a cuboid's sides must be finite and above 0, not {size}"
        );
        Self::new(Shape::Cuboid { center: finite_center(center.into()), half: size / 2.0 })
    }

    /// Puts it on these layers. A cast that names layers meets only what is on one of them.
    pub fn on_layers(self, layers: &[&str]) -> Self {
        Self { layers: layers.iter().map(|&name| name.to_owned()).collect(), ..self }
    }

    /// Gives it the id that a game's physics would.
    pub fn with_id(self, id: u64) -> Self {
        Self { id: Some(id), ..self }
    }

    fn new(shape: Shape) -> Self {
        Self { shape, layers: Vec::new(), id: None }
    }

    #[doc(hidden)]
    pub fn cast(&self, from: DVec3, to: DVec3, radius: f64, layers: &[Label]) -> Option<Contact> {
        let is_wanted = |layer: &Label| self.layers.iter().any(|own| own == layer.as_str());
        if !layers.is_empty() && !layers.iter().any(is_wanted) {
            return None;
        }
        Some(Contact { hit: self.shape.sweep(from, to, radius)?, id: self.id, carrier: None })
    }
}

#[track_caller]
fn finite_center(center: DVec3) -> DVec3 {
    assert!(center.is_finite(), "a collider's centre must be finite, not {center}");
    center
}

impl Shape {
    /// Each shape is convex, so a sphere can always go as far as the plane that touches it at the nearest point.
    fn sweep(self, from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
        let (way, length) = ((to - from).normalize_or_zero(), from.distance(to));
        let mut distance = 0.0;
        for _ in 0..MAX_STRIDES {
            let (away, normal) = self.nearest(from + way * distance);
            let (gap, closing) = (away - radius, -way.dot(normal));
            // One that starts just in touch is free to leave, or to slide along.
            if gap < 0.0 || (gap < TOUCH && closing > 0.0) {
                return Some(Hit { distance, normal: normal.into() });
            }
            distance += gap / closing;
            if !(closing > 0.0 && distance <= length) {
                break;
            }
        }
        None
    }

    /// The metres from a point to the surface, which are negative inside, and the way out.
    fn nearest(self, point: DVec3) -> (f64, DVec3) {
        match self {
            Self::Ground { height } => (point.y - height, DVec3::Y),
            Self::Sphere { center, radius } => {
                (point.distance(center) - radius, (point - center).normalize_or(DVec3::Y))
            }
            Self::Cuboid { center, half } => {
                let (side, beyond) = ((point - center).signum(), (point - center).abs() - half);
                let outside = beyond.max(DVec3::ZERO);
                match outside.try_normalize() {
                    Some(way) => (outside.length(), way * side),
                    None => (beyond.max_element(), DVec3::AXES[beyond.max_position()] * side),
                }
            }
        }
    }
}
