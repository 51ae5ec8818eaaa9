//! The `fly` camera.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct FlyProps {
    /// Where it starts. Without this it starts from the view that it takes over, or else behind the target.
    #[prop(place)]
    position: Option<DVec3>,
    /// How fast it flies. The wheel changes this.
    #[prop(default = 10.0, min = 0.0, unit = "m/s")]
    speed: f64,
    /// How many times faster it flies while `boost` is held.
    #[prop(default = 4.0, min = 1.0, max = 1000.0)]
    boost: f64,
}

/// Where it starts from the target, in the target's own axes.
const BEHIND: DVec3 = DVec3::new(0.0, 3.0, 8.0);
const MAX_PITCH: f64 = 89.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Fly {
    /// The `position` prop that it last started from, so that editing that starts it again.
    started_from: Option<DVec3>,
    started: bool,
    position: DVec3,
    yaw: f64,
    pitch: f64,
    notches: f64,
}

impl Camera for Fly {
    type Props = FlyProps;
    const LENS: Lens = Lens::STANDARD.with_fov(70.0);
    const FOLLOWS_TARGET: bool = false;
    const AIMS_AT_TARGET: bool = false;

    fn update(&mut self, props: &FlyProps, step: &Step) -> Option<Pose> {
        if !self.started || self.started_from != props.position || step.inherited().is_some() {
            self.start(props, step);
        }
        let input = step.input();
        self.notches = (self.notches + input.zoom).clamp(-30.0, 30.0);
        let speed =
            props.speed * 1.2f64.powf(self.notches) * if step.button("boost") { props.boost } else { 1.0 };
        let rise = f64::from(step.button("up")) - f64::from(step.button("down"));
        let travel = input.movement.clamp_length_max(1.0);

        // Flying along the angles halfway through the step keeps a turn's arc the same at any frame rate.
        let half_look = step.look() / 2.0;
        self.turn(half_look);
        let way =
            angle::rotation(self.yaw, self.pitch) * DVec3::new(travel.x, 0.0, -travel.y) + DVec3::Y * rise;
        self.position += way * speed * step.dt();
        self.turn(half_look);
        Some(Pose::new(self.position, angle::rotation(self.yaw, self.pitch)))
    }
}

impl Fly {
    fn start(&mut self, props: &FlyProps, step: &Step) {
        let (target, yaw) = step
            .target()
            .map_or((DVec3::ZERO, 0.0), |target| (target.position, angle::yaw_of(target.rotation)));
        let pose = match (props.position, step.view()) {
            (Some(position), _) if step.inherited().is_none() => Pose::looking_at(position, target),
            (_, Some(view)) => *view,
            _ => Pose::looking_at(target + angle::rotation(yaw, 0.0) * BEHIND, target),
        };
        (self.started, self.started_from) = (true, props.position);
        (self.position, self.yaw, self.pitch) =
            (pose.position, angle::bearing_of(pose.rotation), angle::pitch_of(pose.rotation));
    }

    fn turn(&mut self, look: DVec2) {
        self.yaw = angle::wrap(self.yaw - look.x);
        self.pitch = (self.pitch + look.y).clamp(-MAX_PITCH, MAX_PITCH);
    }
}
