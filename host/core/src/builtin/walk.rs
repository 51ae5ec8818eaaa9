//! The `walk` mover.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct WalkProps {
    /// How fast it walks.
    #[prop(default = 4.0, min = 0.0, max = 10_000.0, unit = "m/s")]
    speed: f64,
    /// How many times faster it goes while `sprint` is held.
    #[prop(default = 1.8, min = 0.0, max = 100.0)]
    sprint: f64,
    /// Whether forward is the way that the player's view faces, or always −Z.
    #[prop(default = Axes::View)]
    relative_to: Axes,
    /// Whether it turns the way that it travels, or faces forward and strafes.
    #[prop(default = Facing::Travel)]
    face: Facing,
    /// How fast it turns to the way that it travels.
    #[prop(default = 720.0, min = 0.0, unit = "°/s")]
    turn_rate: f64,
}

#[derive(Props)]
pub enum Axes {
    View,
    World,
}

#[derive(Props)]
pub enum Facing {
    Travel,
    Forward,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Walk {
    /// The yaw of its player's latest view. Before the first, it is the target's own, as a camera behind it would have.
    heading: Option<f64>,
}

impl Mover for Walk {
    type Props = WalkProps;

    fn update(&mut self, props: &WalkProps, step: &Step) -> Option<Placement> {
        let target = step.target()?;
        let yaw = angle::yaw_of(target.rotation);
        self.heading = step.view().map(Pose::heading).or(self.heading);
        let forward = match props.relative_to {
            Axes::View => *self.heading.get_or_insert(yaw),
            Axes::World => 0.0,
        };
        let stick = step.input().movement.clamp_length_max(1.0);
        let way = angle::rotation(forward, 0.0) * DVec3::new(stick.x, 0.0, -stick.y);
        let speed = props.speed * if step.button("sprint") { props.sprint } else { 1.0 };

        let yaw = match props.face {
            Facing::Forward => forward,
            Facing::Travel => {
                let most = props.turn_rate * step.dt();
                yaw + angle::wrap(angle::yaw_along(way)? - yaw).clamp(-most, most)
            }
        };
        Some(Placement::World(target.position + way * speed * step.dt(), angle::rotation(yaw, 0.0)))
    }
}
