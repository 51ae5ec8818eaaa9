//! The `walk` mover.

mod capsule;
mod forward;
mod riding;

use camkit_api::abi::UNIT_LAYER;
use camkit_api::prelude::*;
use capsule::Capsule;
use forward::Forward;
use riding::Riding;

/// The seconds after running off an edge in which a jump still counts.
const LATE_JUMP: f64 = 0.1;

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
    /// Whether it goes only left and right, as in a side-on game.
    #[prop(default = false)]
    side_on: bool,
    /// Half the width of its body, which stops at colliders. At 0 it passes through them.
    #[prop(default = 0.35, min = 0.0, max = 1000.0, unit = "m")]
    radius: f64,
    /// The height of its body.
    #[prop(default = 1.7, min = 0.0, max = 1000.0, unit = "m")]
    height: f64,
    /// How hard it falls. At 0 it keeps its height, and cannot jump.
    #[prop(default = 0.0, min = 0.0, max = 10_000.0, unit = "m/s²")]
    gravity: f64,
    /// How high the `jump` button takes it.
    #[prop(default = 1.2, min = 0.0, max = 10_000.0, unit = "m")]
    jump_height: f64,
    /// The highest kerb or stair that it steps up, if it has `gravity`.
    #[prop(default = 0.3, min = 0.0, max = 1000.0, unit = "m")]
    step_height: f64,
    /// The lowest that it falls. For a level that goes under 0, set it lower.
    #[prop(default = 0.0, place = "y")]
    ground: f64,
    /// The only layers of colliders that stop it. With none listed, all do.
    #[prop(unit = UNIT_LAYER)]
    layers: Vec<String>,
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
    forward: Forward,
    /// Metres a second, upward.
    rising: f64,
    /// The seconds left in which it can jump.
    footing: f64,
    /// It has stepped up onto an edge that only the rim of its body is over.
    is_on_edge: bool,
    #[serde(default)]
    riding: Riding,
}

impl Mover for Walk {
    type Props = WalkProps;

    fn update(&mut self, props: &WalkProps, step: &Step) -> Option<Placement> {
        let target = step.target()?;
        let yaw = angle::yaw_of(target.rotation);
        let stick = step.input().movement * if props.side_on { DVec2::X } else { DVec2::ONE };
        let (stick, most) = (stick.clamp_length_max(1.0), props.turn_rate * step.dt());
        // A view cannot chase a walker who faces as it does.
        let chased = if matches!(props.face, Facing::Travel) { stick } else { DVec2::ZERO };
        let by_view = self.forward.update(chased, yaw, most, step);
        let forward = if matches!(props.relative_to, Axes::View) { by_view } else { 0.0 };
        let way = angle::rotation(forward, 0.0) * DVec3::new(stick.x, 0.0, -stick.y);
        let speed = props.speed * if step.button("sprint") { props.sprint } else { 1.0 };

        step.set_layers(&props.layers);
        let mut body = Capsule { feet: target.position, radius: props.radius, height: props.height, step };
        let spun = self.riding.go_along(&mut body, step);
        let (start, was_standing) = (body.feet, self.footing == LATE_JUMP);
        let step_height = if self.footing > 0.0 { props.step_height } else { 0.0 };
        self.is_on_edge |= body.stride(way * speed * step.dt(), (props.gravity > 0.0).then_some(step_height));
        if was_standing && body.feet != start {
            body.hug_slope(body.feet.distance(start));
        }
        self.fall(&mut body, props, step);
        self.riding.settle(&body, props.gravity == 0.0 || self.footing == LATE_JUMP, step);

        let turned_to = match props.face {
            Facing::Forward => Some(forward),
            Facing::Travel => {
                let toward = angle::yaw_along(way).map(|way| yaw + angle::wrap(way - yaw).clamp(-most, most));
                toward.or((spun != 0.0).then_some(yaw + spun))
            }
        };
        self.forward.left_facing = turned_to.unwrap_or(yaw);
        let rotation = turned_to.map_or(target.rotation, |yaw| angle::rotation(yaw, 0.0));
        (turned_to.is_some() || body.feet != target.position).then_some(Placement::World(body.feet, rotation))
    }
}

impl Walk {
    /// Follows a parabola, which is the same at any frame rate.
    fn fall(&mut self, body: &mut Capsule, props: &WalkProps, step: &Step) {
        if props.gravity == 0.0 {
            (self.rising, self.footing) = (0.0, 0.0);
            return;
        }
        if self.footing > 0.0 && step.button("jump") {
            (self.rising, self.footing) = ((2.0 * props.gravity * props.jump_height).sqrt(), 0.0);
        }
        let dt = step.dt();
        let rise = (self.rising - props.gravity * dt / 2.0) * dt;
        self.is_on_edge = self.is_on_edge && self.rising <= 0.0 && body.overhangs_edge();
        let to_ground = if self.is_on_edge { 0.0 } else { (props.ground - body.feet.y).min(0.0) };
        let stopped = body.lift(rise.max(to_ground)) || rise <= to_ground;
        self.rising = if stopped { 0.0 } else { self.rising - props.gravity * dt };
        self.footing = if stopped && rise <= 0.0 { LATE_JUMP } else { self.footing - dt };
    }
}
