//! Where a picture fits in a polygon, and how it gets from one such place to another. All is in the polygon's plane.

use camkit_api::prelude::*;

/// Metres that are no more than rounding.
const ROUNDING: f64 = 1e-7;
/// The most pushes that it takes to fit a picture. A sharp corner needs many.
const MAX_PUSHES: usize = 64;
/// Two pushes whose directions have a cosine below this come from the two sides of a passage.
const OPPOSED: f64 = -0.9;
/// To stay out of a narrow passage, a picture lets its subject get this share of the way to its edge.
const MAX_OFF_CENTRE: f64 = 0.8;
/// The most corners that a way round may choose from.
const MAX_CORNERS: usize = 16;

/// From one corner to the next. The inside is on its left.
pub type Edge = [DVec2; 2];

/// How a picture may be pushed off an edge.
#[derive(Clone, Copy, PartialEq)]
enum Ways {
    Inward,
    /// Past either end too.
    Any,
    /// The same, and along that axis where it can.
    Along(usize),
}

/// The edges that are near a picture.
pub struct Outline<'a> {
    pub edges: &'a [Edge],
    /// Half the picture's sides.
    pub half: DVec2,
}

/// Whether a point is inside a whole polygon.
pub fn contains(edges: &[Edge], point: DVec2) -> bool {
    let crosses = |[a, b]: &&Edge| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
    };
    edges.iter().filter(crosses).count() % 2 == 1
}

pub fn nearest_on([a, b]: Edge, point: DVec2) -> DVec2 {
    a.move_towards(b, (point - a).dot((b - a).normalize_or_zero()).max(0.0))
}

/// The share of the way between two points at which that leaves through an edge, if it does.
pub fn leaves_through([a, b]: Edge, from: DVec2, to: DVec2) -> Option<f64> {
    let [start, end] = [from, to].map(|point| (b - a).perp_dot(point - a));
    let is_between = (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) <= 0.0;
    (start >= -ROUNDING && end < start.min(0.0) && is_between).then(|| (start / (start - end)).max(0.0))
}

impl Outline<'_> {
    /// The nearest place to a point in the polygon at which the picture fits. In a passage that is too narrow, it is
    /// centred. It stays out of one for as long as the point is still well in view.
    pub fn fit(&self, point: DVec2) -> DVec2 {
        let centred = self.push_out(point, Ways::Inward);
        if centred == point {
            return point;
        }
        let most = (centred - point).abs().max(self.half * MAX_OFF_CENTRE) + ROUNDING;
        let others = [Ways::Any, Ways::Along(0), Ways::Along(1)].map(|ways| self.push_out(point, ways));
        let is_sound =
            |place: &DVec2| self.is_clear(*place, *place) && (place - point).abs().cmple(most).all();
        let off_centre = |place: &DVec2| ((place - point) / self.half).length();
        let sound = [centred].into_iter().chain(others).filter(is_sound);
        sound.min_by(|a, b| off_centre(a).total_cmp(&off_centre(b))).unwrap_or(centred)
    }

    /// Pushes the picture off one edge after another, the deepest first.
    fn push_out(&self, point: DVec2, ways: Ways) -> DVec2 {
        let (mut place, mut half, mut last) = (point, self.half, DVec2::ZERO);
        for _ in 0..MAX_PUSHES {
            // The far side of a thin wall would push the picture through that.
            let facing = self
                .edges
                .iter()
                .filter(|[a, b]| (b - a).normalize_or_zero().perp_dot(point - a) >= -ROUNDING);
            let pushes = facing.filter_map(|edge| push_off(*edge, place, half, ways));
            let Some(mut push) = pushes.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            else {
                break;
            };
            let way = push.normalize();
            if way.dot(last) < OPPOSED {
                push /= 2.0;
                half = (half - push.abs()).max(DVec2::ZERO);
            }
            (place, last) = (place + push, way);
        }
        place
    }

    /// Whether the picture touches no edge on its way between two places.
    pub fn is_clear(&self, from: DVec2, to: DVec2) -> bool {
        self.edges.iter().all(|&[a, b]| {
            let axes = [DVec2::X, DVec2::Y, (b - a).perp(), (to - from).perp()];
            axes.into_iter().filter_map(DVec2::try_normalize).any(|axis| {
                let [a, b, from, to] = [a, b, from, to].map(|point| point.dot(axis));
                let reach = self.half.dot(axis.abs()) - 10.0 * ROUNDING;
                a.max(b) <= from.min(to) - reach || a.min(b) >= from.max(to) + reach
            })
        })
    }

    /// Takes the picture at most so many metres toward a goal, round any corners. With no way that keeps it inside, it
    /// goes straight.
    pub fn travel(&self, mut place: DVec2, goal: DVec2, mut metres: f64) -> DVec2 {
        for _ in 0..MAX_CORNERS {
            let corner = (!self.is_clear(place, goal)).then(|| self.next_corner(place, goal)).flatten();
            match corner {
                Some(corner) if corner.distance(place) < metres => {
                    (metres, place) = (metres - corner.distance(place), corner)
                }
                _ => return place.move_towards(corner.unwrap_or(goal), metres),
            }
        }
        place
    }

    /// The first turn of the shortest way. Such a way turns only where a corner of the picture meets one of the polygon's.
    fn next_corner(&self, from: DVec2, goal: DVec2) -> Option<DVec2> {
        let diagonals =
            [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|signs| DVec2::from(signs) * self.half);
        let touching = self.edges.iter().flat_map(|[corner, _]| diagonals.map(|diagonal| corner + diagonal));
        let is_of_use = |place: &DVec2| place.distance(from) > ROUNDING && self.is_clear(*place, *place);

        // Each place has the length of the shortest way that is known from there to the goal.
        let mut places = [(goal, f64::INFINITY); MAX_CORNERS];
        let count =
            places.iter_mut().zip(touching.filter(is_of_use)).map(|(slot, place)| slot.0 = place).count();
        let (mut open, mut reached, mut best) = (&mut places[..count], (goal, 0.0), None::<(DVec2, f64)>);
        loop {
            for (place, length) in open.iter_mut().filter(|(place, _)| self.is_clear(*place, reached.0)) {
                *length = length.min(reached.1 + place.distance(reached.0));
            }
            open.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
            let Some((&mut nearest, rest)) =
                open.split_first_mut().filter(|(nearest, _)| nearest.1.is_finite())
            else {
                return best.map(|(place, _)| place);
            };
            (reached, open) = (nearest, rest);
            let whole = reached.1 + reached.0.distance(from);
            if best.is_none_or(|(_, least)| whole < least) && self.is_clear(from, reached.0) {
                best = Some((reached.0, whole));
            }
        }
    }
}

/// The least move that takes a picture off an edge and not through it, if it is on it.
fn push_off([a, b]: Edge, place: DVec2, half: DVec2, allowed: Ways) -> Option<DVec2> {
    let inward = (b - a).perp().try_normalize()?;
    let ways = [inward, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
    let depths = ways.map(|way| (way, way.dot(a - place).max(way.dot(b - place)) + half.dot(way.abs())));
    if depths.iter().any(|(_, depth)| *depth <= ROUNDING) {
        return None;
    }
    if allowed == Ways::Inward {
        return Some(inward * depths[0].1);
    }
    let is_favoured = |(way, depth): &(DVec2, f64)| matches!(allowed, Ways::Along(axis) if way[axis].abs() == 1.0 && *depth < half[axis]);
    let open = depths.into_iter().filter(|(way, _)| way.dot(inward) >= -ROUNDING);
    let (way, depth) = open.min_by(|a, b| is_favoured(b).cmp(&is_favoured(a)).then(a.1.total_cmp(&b.1)))?;
    Some(way * depth)
}
