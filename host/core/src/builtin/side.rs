//! The `side` camera.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct SideProps {
    /// Which side it watches from: 0 is +Z, and 90 is +X.
    #[prop(default = 0.0, unit = "°")]
    azimuth: f64,
    /// How far away it rests.
    #[prop(default = 14.0, min = 0.1, unit = "m")]
    distance: f64,
    /// How far above the target it is.
    #[prop(default = 1.5, unit = "m")]
    height: f64,
    /// It leads by as far as the target runs in this time.
    #[prop(default = 0.5, min = 0.0, unit = "s")]
    lead: f64,
    /// The furthest that it leads, and that looking pans it.
    #[prop(default = 3.0, min = 0.0, unit = "m")]
    max_lead: f64,
    /// The time to close half the gap to the target.
    #[prop(default = 0.15, min = 0.0, unit = "s")]
    half_life: f64,
}

/// How much slower than the camera the lead eases, so that turning round does not whip the view.
const LEAD_SLOWNESS: f64 = 2.0;
/// The rate of looking, in degrees a second, that pans all the way.
const FULL_LOOK: f64 = 120.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Side {
    focus: Damped<DVec3>,
    /// Metres right and up on the screen.
    wanted_lead: DVec2,
    lead: Damped<DVec2>,
    notches: f64,
    distance: Damped<f64>,
}

impl Camera for Side {
    type Props = SideProps;
    const LENS: Lens = Lens::STANDARD.with_fov(40.0);

    fn update(&mut self, props: &SideProps, step: &Step) -> Option<Pose> {
        let target = step.target()?;
        let rotation = angle::rotation(props.azimuth, 0.0);
        let focus = self.focus.follow(target.position + DVec3::Y * props.height, props.half_life, step);

        // A warp can turn the target's velocity, and must not jerk the lead.
        if step.is_waking() || step.dt() > 0.0 {
            let speed = if step.is_waking() { 0.0 } else { target.velocity.dot(rotation * DVec3::X) };
            let peeking = step.input().look_rate / FULL_LOOK * props.max_lead;
            self.wanted_lead = (DVec2::X * speed * props.lead + peeking).clamp_length_max(props.max_lead);
        }
        let lead = self.lead.ease(self.wanted_lead, props.half_life * LEAD_SLOWNESS, step);

        self.notches = (self.notches + step.input().zoom).clamp(-8.0, 8.0);
        let distance = self.distance.ease(props.distance * 0.9f64.powf(self.notches), props.half_life, step);
        Some(Pose::new(focus + rotation * lead.extend(distance), rotation).about(focus))
    }
}
