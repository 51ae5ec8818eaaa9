//! The `classic` camera.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct ClassicProps {
    /// How far from the pivot it rests.
    #[prop(default = 10.0, min = 0.0, unit = "m")]
    distance: f64,
    /// How far above the target the pivot is.
    #[prop(default = 1.0, unit = "m")]
    height: f64,
    /// How far above the pivot it rests.
    #[prop(default = 35.0, min = -89.0, max = 89.0, unit = "°")]
    elevation: f64,
    /// The lowest that the player can swing it.
    #[prop(default = 0.0, min = -89.0, max = 89.0, unit = "°")]
    min_elevation: f64,
    /// The highest that the player can swing it.
    #[prop(default = 85.0, min = -89.0, max = 89.0, unit = "°")]
    max_elevation: f64,
    /// It swings as if towed on a rope this long, so shorter swings sooner. At 0 it never swings.
    #[prop(default = 8.0, min = 0.0, unit = "m")]
    leash: f64,
    /// The time to close half the gap to the target.
    #[prop(default = 0.12, min = 0.0, unit = "s")]
    half_life: f64,
    /// Three rings to swing through, in place of `distance` and the elevations.
    rings: Option<Rings>,
    #[prop(flatten)]
    steering: Steering,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Classic {
    pivot: Damped<DVec3>,
    orbit: Orbit,
}

impl Camera for Classic {
    type Props = ClassicProps;
    const LENS: Lens = Lens::STANDARD.with_fov(55.0);

    fn update(&mut self, props: &ClassicProps, step: &Step) -> Option<Pose> {
        let target = step.target()?;
        if props.leash > 0.0 && step.look() == DVec2::ZERO && !step.is_waking() {
            self.tow(target.velocity * step.dt(), props.leash);
        }
        let head = target.position + DVec3::Y * props.height;
        let pivot = self.pivot.follow_turning(head, props.half_life, step);
        let plain =
            Boom::new(props.distance, props.elevation).elevations(props.min_elevation, props.max_elevation);
        let boom = props.rings.map_or(plain, Boom::on_rings).zooms(0.2, 3.0).half_life(props.half_life);
        Some(self.orbit.update(pivot, &boom.steering(props.steering), step).with_pivot(head))
    }
}

impl Classic {
    /// Swings along a tractrix, on which the tangent of half the angle to the way of travel decays with
    /// distance. That is exact at any frame rate, and a target that walks at the camera does not spin it.
    fn tow(&mut self, moved: DVec3, leash: f64) {
        let (Some(yaw), Some(travel)) = (self.orbit.yaw(), angle::yaw_along(moved)) else { return };
        let gap = angle::wrap(travel - yaw);
        let decay = (-moved.x.hypot(moved.z) / leash).exp();
        self.orbit.turn(gap - 2.0 * ((gap.to_radians() / 2.0).tan() * decay).atan().to_degrees());
    }
}
