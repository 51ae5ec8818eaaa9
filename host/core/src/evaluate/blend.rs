//! One shot, blended over another.

use super::bounds;
use super::path::{self, Way, Winding};
use super::pose::{Pose, Shot};
use crate::config::Shape;
use camkit_api::angle;
use glam::{DQuat, DVec3, FloatExt};
use serde::{Deserialize, Serialize};

/// Axes whose quaternions differ by less than this are the same.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Blend {
    pub weight: f64,
    pub shape: Shape,
    pub reversed: bool,
    /// For the stable pose and the drawn one.
    pub windings: [Winding; 2],
    /// What it last came to.
    pub mixed: Option<Shot>,
}

impl Blend {
    pub fn over(&mut self, under: Option<&Shot>, own: Option<&Shot>) -> Option<&Shot> {
        let (Some(from), Some(to)) = (under, own) else {
            self.mixed = under.or(own).cloned();
            return self.mixed.as_ref();
        };
        let (mixed, [stable, drawn]) = (self.mixed.get_or_insert_default(), &mut self.windings);
        let way = Way::new(&from.stable, &to.stable, self.weight, self.shape);
        let share_axes = from.axes.abs_diff_eq(to.axes, ROUNDING);
        let axes = if share_axes { to.axes } else { axes_between(from.axes, to.axes, self.weight) };
        let between = |from: &Pose, to: &Pose, winding: &mut Winding| match axes == DQuat::IDENTITY {
            true => path::between(from, to, way, winding),
            false => turned(
                path::between(&turned(*from, axes.inverse()), &turned(*to, axes.inverse()), way, winding),
                axes,
            ),
        };
        (mixed.stable, mixed.axes) = (between(&from.stable, &to.stable, stable), axes);
        mixed.bounds.clear();
        if share_axes {
            mixed.bounds.extend(bounds::between(&from.bounds, &to.bounds, self.weight));
        }
        mixed.columns.blend(&from.columns, &to.columns, self.weight);
        let both_snap = from.pixels_per_metre * to.pixels_per_metre > 0.0;
        mixed.pixels_per_metre =
            if both_snap { from.pixels_per_metre.lerp(to.pixels_per_metre, self.weight) } else { 0.0 };
        if from.shaken().or(to.shaken()).is_some() {
            mixed.set_shaken(Some(&between(from.drawn(), to.drawn(), drawn)));
        } else {
            mixed.set_shaken(None);
            *drawn = *stable;
        }
        Some(mixed)
    }
}

/// Axes whose up has gone a share of the way from one's to the other's. A path does not depend on their yaw.
fn axes_between(from: DQuat, to: DQuat, weight: f64) -> DQuat {
    angle::slerp(DQuat::IDENTITY, angle::arc(from * DVec3::Y, to * DVec3::Y), weight) * from
}

fn turned(mut pose: Pose, turn: DQuat) -> Pose {
    pose.carry(|point| turn * point, turn);
    pose
}
