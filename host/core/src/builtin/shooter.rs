//! The `shooter` camera.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct ShooterProps {
    /// How far behind the shoulder it sits.
    #[prop(default = 3.2, min = 0.0, unit = "m")]
    distance: f64,
    /// How far above the target the shoulder is.
    #[prop(default = 1.5, unit = "m")]
    height: f64,
    /// How far to the right the shoulder is. Negative is the left one.
    #[prop(default = 0.6, unit = "m")]
    shoulder: f64,
    /// Whether it looks out from `height` above the target, with no `distance` or `shoulder`.
    #[prop(default = false)]
    first_person: bool,
    /// How far up the player can aim.
    #[prop(default = 80.0, min = 0.0, max = 89.0, unit = "°")]
    max_pitch: f64,
    /// The lowest that the player can aim. Below the horizon is negative. Without this it mirrors `max_pitch`.
    #[prop(min = -89.0, max = 89.0, unit = "°")]
    min_pitch: Option<f64>,
    /// How much holding `aim` magnifies the view.
    #[prop(default = 1.5, min = 1.0, max = 50.0)]
    aim_zoom: f64,
    /// The time that raising or lowering the aim takes to get halfway. The camera itself is rigid.
    #[prop(default = 0.05, min = 0.0, unit = "s")]
    aim_half_life: f64,
    #[prop(flatten)]
    steering: Steering,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Shooter {
    orbit: Orbit,
    zoom: Damped<f64>,
}

impl Camera for Shooter {
    type Props = ShooterProps;
    const LENS: Lens = Lens::STANDARD.with_fov(65.0);

    fn update(&mut self, props: &ShooterProps, step: &Step) -> Option<Pose> {
        let head = step.target()?.position + DVec3::Y * props.height;
        let highest = props.min_pitch.map_or(props.max_pitch, |pitch| -pitch);
        let boom = Boom::new(props.distance, 0.0).elevations(-props.max_pitch, highest);
        let behind = self.orbit.update(head, &boom.steering(props.steering), step);
        let pose = if props.first_person {
            Pose::new(head, behind.rotation)
        } else {
            Pose { position: behind.position + behind.rotation * DVec3::X * props.shoulder, ..behind }
        };
        let pose = pose.with_pivot(head);

        let zoom =
            self.zoom.ease(if step.button("aim") { props.aim_zoom } else { 1.0 }, props.aim_half_life, step);
        if zoom == 1.0 {
            return Some(pose);
        }
        let lens = step.lens();
        Some(pose.with_lens(lens.framing(lens.half_size(1.0, 1.0).y / zoom, 1.0)))
    }
}
