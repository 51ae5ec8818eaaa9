//! The `patrol` mover.

use camkit_api::prelude::*;

/// The most points that it reaches in one step.
const MAX_LEGS: usize = 64;

#[derive(Props)]
pub struct PatrolProps {
    /// Where it goes, in turn. After the last comes the first.
    #[prop(place)]
    points: Vec<DVec3>,
    /// How fast it goes.
    #[prop(default = 2.0, min = 0.0, max = 10_000.0, unit = "m/s")]
    speed: f64,
    /// How long it waits at each point.
    #[prop(default = 1.0, min = 0.0, unit = "s")]
    rest: f64,
    /// How fast it turns to the left, all the while.
    #[prop(default = 0.0, min = -10_000.0, max = 10_000.0, unit = "°/s")]
    spin: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Patrol {
    /// The point that it makes for.
    next: usize,
    /// The seconds that it has still to wait.
    resting: f64,
}

impl Mover for Patrol {
    type Props = PatrolProps;

    fn update(&mut self, props: &PatrolProps, step: &Step) -> Option<Placement> {
        let target = step.target()?;
        let (mut position, mut seconds) = (target.position, step.dt());
        for _ in (0..MAX_LEGS).take_while(|_| !props.points.is_empty()) {
            let rested = self.resting.min(seconds);
            (self.resting, seconds) = (self.resting - rested, seconds - rested);
            let (goal, stride) = (props.points[self.next % props.points.len()], props.speed * seconds);
            if position.distance(goal) >= stride {
                position = position.move_towards(goal, stride);
                break;
            }
            seconds -= position.distance(goal) / props.speed;
            (position, self.resting) = (goal, props.rest);
            self.next = (self.next % props.points.len() + 1) % props.points.len();
        }
        Some(Placement::World(position, angle::rotation(props.spin * step.dt(), 0.0) * target.rotation))
    }
}
