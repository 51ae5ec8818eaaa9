//! Keeps a picture inside `confine`'s polygon.
//!
//! The nearest place at which the picture fits leaps as the subject rounds an inner corner. So that is only its goal,
//! and it travels there at a bounded speed.

use super::outline::{self, Edge, Outline};
use camkit_api::prelude::*;
use camkit_api::{Bounds, damping};

/// How many times its subject's speed the picture may go at.
const PACE: f64 = 2.0;
/// Besides, it makes up a gap at no more than this many half heights a second.
const CATCH_UP: f64 = 1.0;
/// Edges count if they are within this many half pictures of the picture or its goal.
const NEAR: f64 = 3.0;
/// The room that shake is given on each side, in half pictures: the first of these that there is.
const SHAKE_ROOM: [f64; 4] = [0.3, 0.1, 0.03, 0.0];

#[derive(Default, Serialize, Deserialize)]
pub struct Polygon {
    last: Option<Last>,
    /// Working memory.
    #[serde(skip)]
    edges: Vec<Edge>,
}

/// Its places are counted from the polygon's first point.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Last {
    /// Where the camera would have had the middle of the picture, and where that was put.
    wished: DVec3,
    placed: DVec3,
    was_inside: bool,
}

/// The unit normal of the side from which the points run anticlockwise, unless they enclose nothing.
pub fn normal_of(points: &[DVec3]) -> Option<DVec3> {
    points
        .windows(2)
        .map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0]))
        .sum::<DVec3>()
        .try_normalize()
}

impl Polygon {
    /// The move that brings a pose's picture inside.
    pub fn shift(&mut self, points: &[DVec3], pose: &Pose, half_life: f64, step: &Step) -> DVec3 {
        let last = self.last.take().filter(|_| !step.is_waking());
        let Some(normal) = normal_of(points) else { return DVec3::ZERO };
        // The plane's X is the screen's, so that the picture is a rectangle along its axes.
        let across = (pose.rotation * DVec3::X)
            .reject_from_normalized(normal)
            .normalize_or(normal.any_orthonormal_vector());
        let axes = camkit_api::glam::DMat3::from_cols(across, normal.cross(across), normal);
        let (flat, solid) =
            (|point: DVec3| (axes.transpose() * point).truncate(), |point: DVec2| axes * point.extend(0.0));
        let (position, rotation) = (
            axes.transpose() * (pose.position - points[0]),
            DQuat::from_mat3(&axes).inverse() * pose.rotation,
        );
        let plane = Bounds { center: DVec3::ZERO, size: DVec3::new(1.0, 1.0, 0.0), kind: Bounds::REGION };
        let (wished, half) = plane.picture(&Pose { position, rotation, ..*pose }, step.aspect());
        let (wished, half) = (wished.truncate(), half.truncate());

        let ends = points.iter().zip(points.iter().cycle().skip(1));
        self.edges.clear();
        self.edges.extend(ends.map(|(from, to)| [from, to].map(|point| flat(point - points[0]))));
        let start = self.reach(pose.pivot().map_or(wished, |subject| flat(subject - points[0])), wished);
        // A warp that has not moved it is some other target's.
        let last = last.filter(|last| !step.is_warp() || flat(last.wished).abs_diff_eq(wished, 1e-6));
        let placed = last.map_or(start, |last| flat(last.placed));
        let (low, high) = (start.min(placed) - half * NEAR, start.max(placed) + half * NEAR);
        self.edges.retain(|[a, b]| a.min(*b).cmple(high).all() && a.max(*b).cmpge(low).all());

        let outline = Outline { edges: &self.edges, half };
        let goal = outline.fit(start);
        let placed = last.map_or(goal, |last| {
            // A picture that has grown is put right at once.
            let refitted = Some(outline.fit(placed))
                .filter(|fitted| last.was_inside && outline.is_clear(*fitted, *fitted));
            let from = refitted.unwrap_or(placed);
            let eased = from.distance(goal) * (1.0 - damping::kept(step.dt(), half_life));
            outline.travel(
                from,
                goal,
                PACE * wished.distance(flat(last.wished)) + eased.min(CATCH_UP * half.y * step.dt()),
            )
        });
        self.last = Some(Last {
            wished: solid(wished),
            placed: solid(placed),
            was_inside: outline.is_clear(placed, placed),
        });

        // Bounds lie along the world's axes, so only a polygon that does can hold later shake and blends.
        if [across, normal].iter().all(|axis| axis.abs().max_element() > 1.0 - 1e-12) {
            let (middle, half) = room_round(&outline, placed);
            step.set_bounds(Bounds {
                center: points[0] + solid(middle),
                size: solid(half).abs() * 2.0,
                ..plane
            });
        }
        solid(placed - wished)
    }

    /// The point in the polygon that is as far from the subject toward `wished` as it can get without leaving.
    fn reach(&self, subject: DVec2, wished: DVec2) -> DVec2 {
        let nearest = |point: DVec2| {
            let on_edges = self.edges.iter().map(|edge| outline::nearest_on(*edge, point));
            let on_edge =
                on_edges.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
            on_edge.filter(|_| !outline::contains(&self.edges, point)).unwrap_or(point)
        };
        let from = nearest(subject);
        let exits =
            self.edges.iter().filter_map(|edge| Some((*edge, outline::leaves_through(*edge, from, wished)?)));
        // It slides along the edge that it meets.
        exits
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or_else(|| nearest(wished), |(edge, _)| outline::nearest_on(edge, wished))
    }
}

/// A rectangle in the polygon that holds the picture: its middle, and half its sides.
fn room_round(outline: &Outline, place: DVec2) -> (DVec2, DVec2) {
    [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].into_iter().fold(
        (place, outline.half),
        |(middle, half), side| {
            let grown = SHAKE_ROOM
                .map(|share| side * outline.half * share / 2.0)
                .map(|by| (middle + by, half + by.abs()));
            let fits =
                |&(middle, half): &(DVec2, DVec2)| Outline { half, ..*outline }.is_clear(middle, middle);
            grown.into_iter().find(fits).unwrap_or((middle, half))
        },
    )
}
