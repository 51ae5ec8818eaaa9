//! The way that a walker takes for forward.
//!
//! That is the way that the view faces. But a view that swings round behind a walker who is turning by the view would
//! chase them in circles, so that part of its turning is held back, and let through slowly.

use camkit_api::prelude::*;

/// How fast the walker takes up what was held back, in degrees a second. Walking straight at the view, it never does.
const CURVE_RATE: f64 = 36.0;
/// The degrees by which a stick may wobble and still count as held.
const WOBBLE: f64 = 5.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Forward {
    /// The yaw of its player's latest view. Before the first, it is the target's own, as a camera behind it would have.
    heading: Option<f64>,
    /// Degrees that the view has turned, and the walker has not.
    held_back: f64,
    /// The way that the stick is held.
    stick: Option<f64>,
    /// Whether the player or a warp turned the view, in the step that gave the next one.
    was_steered: bool,
    /// The yaw at which the walker left its target. Any other is a warp's doing.
    pub left_facing: f64,
}

impl Forward {
    /// `facing` is the walker's own yaw. A view that turns away from that by more than `most` degrees at once has cut.
    pub fn update(&mut self, stick: DVec2, facing: f64, most: f64, step: &Step) -> f64 {
        let last = self.heading.or(step.view().map(Pose::heading)).unwrap_or(facing);
        let heading = *self.heading.insert(step.view().map_or(last, Pose::heading));
        let has_warped = angle::wrap(facing - self.left_facing).abs() > WOBBLE;
        let is_steered =
            std::mem::replace(&mut self.was_steered, has_warped || step.look().x != 0.0) || has_warped;
        let turned = angle::wrap(heading - last);
        let chases = !is_steered && angle::wrap(facing - heading).abs() < angle::wrap(facing - last).abs();
        let Some(pushed) =
            angle::yaw_along(DVec3::new(stick.x, 0.0, -stick.y)).filter(|_| chases || turned.abs() <= most)
        else {
            (self.held_back, self.stick) = (0.0, None);
            return heading;
        };

        if chases {
            self.held_back += turned;
        }
        // A player who moves the stick means it by the view as it now is.
        let moved = angle::wrap(pushed - self.stick.unwrap_or(pushed));
        self.stick = Some(pushed - moved.clamp(-WOBBLE, WOBBLE));
        let curve = CURVE_RATE * (2.0 * (pushed / 2.0).to_radians().cos()).min(1.0) * step.dt();
        let let_through = curve + (moved.abs() - WOBBLE).max(0.0);
        self.held_back -= self.held_back.clamp(-let_through, let_through);
        heading - self.held_back
    }
}
