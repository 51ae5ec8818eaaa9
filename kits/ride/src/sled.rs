//! The `sled` mover.

use camkit_api::prelude::*;

/// The longest slice of time that the physics takes at once.
const SLICE: f64 = 1.0 / 60.0;
/// A step longer than this many slices moves the sled only that far.
const MAX_SLICES: f64 = 3600.0;

/// The settings of the `sled` mover.
#[derive(Props)]
#[non_exhaustive]
pub struct SledProps {
    /// The pull down a vertical slope.
    #[prop(default = 15.7, min = 0.0, max = 1000.0, unit = "m/s²")]
    pub gravity: f64,
    /// The fraction of its speed that the air takes in each metre.
    #[prop(default = 0.004, min = 0.0, max = 0.1, unit = "1/m")]
    pub drag: f64,
    /// The fraction of its speed that the snow takes in each second.
    #[prop(default = 0.04, min = 0.0, max = 20.0, unit = "1/s")]
    pub friction: f64,
    /// How fast it crosses the track at full steer.
    #[prop(default = 3.5, min = 0.0, unit = "m/s")]
    pub side_speed: f64,
    /// How far above the surface the rider sits.
    #[prop(default = 0.5, min = 0.0, unit = "m")]
    pub ride_height: f64,
    /// What holding forward adds.
    #[prop(default = 3.0, min = 0.0, max = 1000.0, unit = "m/s²")]
    pub push: f64,
    /// What holding back takes away.
    #[prop(default = 10.0, min = 0.0, max = 1000.0, unit = "m/s²")]
    pub brake: f64,
    /// How close to the track's edge it can steer.
    #[prop(default = 0.5, min = 0.0, unit = "m")]
    pub margin: f64,
}

/// The `sled` mover. It never slides backward, and stops at the end of an open track.
#[derive(Default, Serialize, Deserialize)]
pub struct Sled {
    speed: f64,
}

impl Mover for Sled {
    type Props = SledProps;

    fn update(&mut self, props: &SledProps, step: &Step) -> Option<Placement> {
        let mut place = step.target()?.track_position()?;
        let track = step.track(place.track)?;
        let DVec2 { x: steer, y: throttle } = step.input().movement;
        let effort = throttle * if throttle > 0.0 { props.push } else { props.brake };
        let end = if track.is_closed() { f64::INFINITY } else { track.length().max(place.along) };

        // The rates of change of (along, speed).
        let rates = |state: DVec2| {
            let speed = state.y.max(0.0);
            let slope = -track.at(state.x).forward.y;
            DVec2::new(speed, props.gravity * slope + effort - (props.drag * speed + props.friction) * speed)
        };
        let slices = (step.dt() / SLICE).ceil().min(MAX_SLICES);
        let slice = (step.dt() / slices).min(SLICE);
        for _ in 0..slices as u32 {
            let next = runge_kutta(DVec2::new(place.along, self.speed), slice, rates);
            place.along = next.x.min(end);
            self.speed = if next.x < end { next.y.max(0.0) } else { 0.0 };

            let room = (track.at(place.along).width / 2.0 - props.margin).max(0.0);
            place.across = (place.across + steer * props.side_speed * slice).clamp(-room, room);
        }
        place.above = props.ride_height;
        Some(Placement::Track(place))
    }
}

/// One fourth-order step, which keeps runs at different frame rates together.
fn runge_kutta(state: DVec2, dt: f64, rates: impl Fn(DVec2) -> DVec2) -> DVec2 {
    let first = rates(state);
    let second = rates(state + first * (dt / 2.0));
    let third = rates(state + second * (dt / 2.0));
    let fourth = rates(state + third * dt);
    state + (first + (second + third) * 2.0 + fourth) * (dt / 6.0)
}
