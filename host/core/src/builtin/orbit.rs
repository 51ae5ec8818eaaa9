//! The `default` camera.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct OrbitProps {
    /// How far from the pivot it rests.
    #[prop(default = 6.0, min = 0.0, unit = "m")]
    distance: f64,
    /// How far above the target the pivot is.
    #[prop(default = 1.2, unit = "m")]
    height: f64,
    /// How far above the pivot it rests.
    #[prop(default = 18.0, min = -89.0, max = 89.0, unit = "°")]
    elevation: f64,
    /// The lowest that the player can swing it.
    #[prop(default = -60.0, min = -89.0, max = 89.0, unit = "°")]
    min_elevation: f64,
    /// The highest that the player can swing it.
    #[prop(default = 85.0, min = -89.0, max = 89.0, unit = "°")]
    max_elevation: f64,
    /// The time to close half the gap to the target. Looking around is never delayed.
    #[prop(default = 0.08, min = 0.0, unit = "s")]
    half_life: f64,
    /// Three rings to swing through, in place of `distance` and the elevations.
    rings: Option<Rings>,
    #[prop(flatten)]
    steering: Steering,
}

#[derive(Default, Serialize, Deserialize)]
pub struct FreeOrbit {
    pivot: Damped<DVec3>,
    orbit: Orbit,
}

impl Camera for FreeOrbit {
    type Props = OrbitProps;

    #[inline]
    fn update(&mut self, props: &OrbitProps, step: &Step) -> Option<Pose> {
        let head = step.target()?.position + DVec3::Y * props.height;
        let pivot = self.pivot.follow_turning(head, props.half_life, step);
        let plain =
            Boom::new(props.distance, props.elevation).elevations(props.min_elevation, props.max_elevation);
        let boom = props.rings.map_or(plain, Boom::on_rings).zooms(0.3, 4.0).half_life(props.half_life);
        // The damped pivot cuts corners, so walls are measured from the target itself.
        Some(self.orbit.update(pivot, &boom.steering(props.steering), step).with_pivot(head))
    }
}
