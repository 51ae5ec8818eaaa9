//! The `clamped_look` stage.

use camkit_api::damping;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct ClampedLookProps {
    /// How far the player can look to either side of the camera's own aim.
    #[prop(default = 60.0, min = 0.0, max = 180.0, unit = "°")]
    max_yaw: f64,
    /// How far up.
    #[prop(default = 40.0, min = 0.0, max = 89.0, unit = "°")]
    max_up: f64,
    /// How far down.
    #[prop(default = 40.0, min = 0.0, max = 89.0, unit = "°")]
    max_down: f64,
    /// It drifts back once the player has let go for this long. Without this it stays.
    #[prop(min = 0.0, unit = "s")]
    recenter_after: Option<f64>,
    /// The time to drift halfway back.
    #[prop(default = 0.25, min = 0.0, unit = "s")]
    recenter_half_life: f64,
    /// Whether looking right turns it left.
    #[prop(default = false)]
    invert_x: bool,
    /// Whether looking up turns it down.
    #[prop(default = false)]
    invert_y: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct ClampedLook {
    /// Degrees right and up.
    look: DVec2,
    idle: f64,
}

impl Stage for ClampedLook {
    type Props = ClampedLookProps;
    const PHASE: Phase = Phase::Aim;

    fn update(&mut self, props: &ClampedLookProps, step: &Step, mut pose: Pose) -> Pose {
        let look =
            step.look() * DVec2::from([props.invert_x, props.invert_y].map(|on| if on { -1.0 } else { 1.0 }));
        self.idle = if look == DVec2::ZERO { self.idle + step.dt() } else { 0.0 };
        let drifting = props.recenter_after.map_or(0.0, |wait| (self.idle - wait).min(step.dt()));
        if drifting > 0.0 {
            self.look *= damping::kept(drifting, props.recenter_half_life);
        }
        self.look = (self.look + look)
            .clamp(-DVec2::new(props.max_yaw, props.max_down), DVec2::new(props.max_yaw, props.max_up));

        // It does not tip the view over the top, unless the camera itself has.
        let pitch = angle::pitch_of(pose.rotation);
        let up = self.look.y.clamp((-89.0 - pitch).min(0.0), (89.0 - pitch).max(0.0));
        pose.heading -= self.look.x;
        pose.rotation = angle::rotation(-self.look.x, 0.0) * pose.rotation * angle::rotation(0.0, up);
        pose
    }
}
