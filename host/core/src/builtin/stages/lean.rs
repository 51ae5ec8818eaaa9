//! What the stages that draw a camera's attention elsewhere share.

use camkit_api::prelude::*;

/// How a camera brings a point to a place on the screen.
#[derive(Props, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum By {
    Turning,
    Moving,
}

/// Gives the point `offset` from a pose's focus the place on the screen that the focus had.
pub fn lean(mut pose: Pose, mut focus: DVec3, mut offset: DVec3, by: By) -> Pose {
    match by {
        By::Moving => pose.position += offset,
        By::Turning => {
            let sight = focus - pose.position;
            let (way, distance) = (sight.normalize_or(pose.forward()), sight.length().max(1.0));
            // In first person the focus is at the eye, where later stages could not frame it.
            focus += way * (distance - sight.length());
            // A point that came past the eye would spin the camera round, so it comes only halfway.
            offset -= way * (offset.dot(way) + distance / 2.0).min(0.0);
            pose.rotation = angle::swing(way, (way * distance + offset).normalize(), 1.0) * pose.rotation;
        }
    }
    pose.with_focus(focus + offset)
}

/// 1 within `inner`, 0 beyond `outer`, and smooth between. Where the two overlap, `outer` wins.
pub fn falloff(distance: f64, inner: f64, outer: f64) -> f64 {
    if distance <= inner.min(outer) {
        return 1.0;
    }
    let nearness = if distance < outer { (outer - distance) / (outer - inner) } else { 0.0 };
    nearness * nearness * (3.0 - 2.0 * nearness)
}
