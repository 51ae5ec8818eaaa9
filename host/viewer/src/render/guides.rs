//! How the guides look: the zones of `compose` on the screen, and rails, confiners, zones, tugs and debug lines in the world.

use super::mesh::Colour;
use super::models::GOLD;
use super::pen::{CORNERS, Pen};
use crate::world::{Composition, Places, Scenery, Shape, Slice, Track};
use camkit::api::DebugLine;
use glam::{DVec2, DVec3};

const CONFINER: Colour = [0.0, 0.85, 0.8];
const RAIL: Colour = [1.0, 0.45, 0.1];
const TUG: Colour = [0.75, 0.25, 1.0];
const TUG_INNER: Colour = [0.88, 0.65, 1.0];
const DEAD_ZONE: Colour = [1.0, 1.0, 1.0];
const HARD_LIMIT: Colour = [1.0, 0.3, 0.25];
const BEYOND: Colour = [0.1, 0.05, 0.1];
/// The reach of the cross at a tug, in metres, and of that at a screen position, where the view is 2 high.
const TUG_CROSS: f64 = 0.4;
const PLACE_CROSS: f64 = 0.03;
/// The metres from a rail's centreline to each of its two bars.
const GAUGE: f64 = 0.2;

/// The lines in the world, which solid things hide.
pub fn cages(pen: &mut Pen, scenery: &Scenery, places: &Places, confiners: &[Shape]) {
    scenery.zones.iter().for_each(|zone| pen.cage(zone.shape, GOLD));
    confiners.iter().for_each(|shape| pen.cage(*shape, CONFINER));
    scenery.tracks.iter().filter(|track| track.is_rail()).for_each(|track| rail(pen, track));
    for tug in &scenery.tugs {
        let Some(center) = tug.center(places) else { continue };
        for (radius, colour) in [(tug.radius, TUG), (tug.inner_radius, TUG_INNER)] {
            pen.cage(Shape::sphere(center, radius), colour);
        }
        for arm in DVec3::AXES.map(|axis| axis * TUG_CROSS) {
            pen.line(center - arm, center + arm, TUG);
        }
    }
}

/// A ladder, which shows the track's bank too. A camera on it looks out between the bars.
fn rail(pen: &mut Pen, track: &Track) {
    let bars = |slice: &Slice| [-GAUGE, GAUGE].map(|side| slice.position + slice.right * side);
    for [left, right] in track.slices.iter().map(bars) {
        pen.line(left, right, RAIL);
    }
    for pair in track.slices.windows(2) {
        bars(&pair[0]).into_iter().zip(bars(&pair[1])).for_each(|(from, to)| pen.line(from, to, RAIL));
    }
}

pub fn debug_lines(pen: &mut Pen, lines: &[DebugLine]) {
    for &DebugLine { from, to, color, .. } in lines {
        let [_, channels @ ..] = color.to_be_bytes();
        let colour = channels.map(|channel| f32::from(channel) / 255.0);
        if from == to { pen.dot(from, colour) } else { pen.line(from, to, colour) }
    }
}

/// Shades what lies beyond the hard limit.
pub fn shade(pen: &mut Pen, composition: &Composition) {
    let inner = CORNERS.map(|corner| {
        (composition.place() + corner * composition.soft_reach()).clamp(DVec2::NEG_ONE, DVec2::ONE)
    });
    for (side, next) in (0..4).zip([1, 2, 3, 0]) {
        pen.fill([CORNERS[side], CORNERS[next], inner[next], inner[side]], BEYOND);
    }
}

/// Outlines the soft zone and the dead zone, and marks where the subject belongs.
pub fn outlines(pen: &mut Pen, composition: &Composition) {
    let place = composition.place();
    for (reach, colour) in [(composition.soft_reach(), HARD_LIMIT), (composition.dead_reach(), DEAD_ZONE)] {
        for side in 0..4 {
            pen.stroke(place + CORNERS[side] * reach, place + CORNERS[(side + 1) % 4] * reach, colour);
        }
    }
    for arm in [DVec2::X / pen.aspect(), DVec2::Y].map(|axis| axis * PLACE_CROSS) {
        pen.stroke(place - arm, place + arm, DEAD_ZONE);
    }
}
