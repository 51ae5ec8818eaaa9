//! The `strategy` camera.

use camkit_api::abi::UNIT_LAYER;
use camkit_api::prelude::*;

#[derive(Props)]
pub struct StrategyProps {
    /// Where its focus starts. Changing it in play goes there. Where no collider lies under it, the ground is at this height.
    #[prop(default = [0.0, 0.0, 0.0], place)]
    position: DVec3,
    /// Where its focus stays, as seen from above.
    bounds: Area,
    /// The way that it starts facing: 0 is −Z, and 90 is −X.
    #[prop(default = 0.0, unit = "°")]
    yaw: f64,
    /// How far in it starts: 0 is furthest, and 1 nearest.
    #[prop(default = 0.4, min = 0.0, max = 1.0)]
    zoom: f64,
    /// How far from its focus it is, zoomed in.
    #[prop(default = 10.0, min = 0.1, unit = "m")]
    min_distance: f64,
    /// How far from its focus it is, zoomed out.
    #[prop(default = 80.0, min = 0.1, unit = "m")]
    max_distance: f64,
    /// How far above its focus it is, zoomed in.
    #[prop(default = 25.0, min = 1.0, max = 89.0, unit = "°")]
    min_elevation: f64,
    /// How far above its focus it is, zoomed out.
    #[prop(default = 68.0, min = 1.0, max = 89.0, unit = "°")]
    max_elevation: f64,
    /// How many times its distance it pans in a second, so that the map slides by alike at any zoom.
    #[prop(default = 0.9, min = 0.0, max = 100.0)]
    pan_rate: f64,
    /// The time to close half the gap to where the player has panned.
    #[prop(default = 0.08, min = 0.0, unit = "s")]
    pan_half_life: f64,
    /// The time to take up half of a zoom.
    #[prop(default = 0.1, min = 0.0, unit = "s")]
    zoom_half_life: f64,
    /// The time to take up half of a change in the ground's height.
    #[prop(default = 0.3, min = 0.0, unit = "s")]
    ground_half_life: f64,
    /// The least that the eye is above whatever lies under it.
    #[prop(default = 1.5, min = 0.0, unit = "m")]
    clearance: f64,
    /// The only layers of colliders that count as ground. With none listed, all do.
    #[prop(unit = UNIT_LAYER)]
    layers: Vec<String>,
}

#[derive(Props)]
pub struct Area {
    /// Its middle.
    #[prop(default = [0.0, 0.0, 0.0], place)]
    center: DVec3,
    /// Its sides. The height does not count.
    #[prop(default = [1e9, 0.0, 1e9], min = 0.0, unit = "m")]
    size: DVec3,
}

/// The share of the zoom's range that one notch covers.
const NOTCH: f64 = 0.08;
/// It starts to rise for a hill that is within this share of its distance.
const FORESIGHT: f64 = 0.2;

#[derive(Default, Serialize, Deserialize)]
pub struct Strategy {
    /// The `position`, `yaw` and `zoom` props as of the last update.
    home: (DVec3, f64, f64),
    // What the player has added to the props.
    panned: DVec3,
    turned: f64,
    zoomed: f64,
    focus: Damped<DVec3>,
    zoom: Damped<f64>,
    ground: Damped<f64>,
    /// Metres that the eye has risen to clear the ground.
    lift: Damped<f64>,
}

impl Camera for Strategy {
    type Props = StrategyProps;
    const LENS: Lens = Lens::STANDARD.with_fov(40.0);
    const FOLLOWS_TARGET: bool = false;
    const AIMS_AT_TARGET: bool = false;

    fn update(&mut self, props: &StrategyProps, step: &Step) -> Option<Pose> {
        // An edit undoes what the player has added. That does not depend on any target, so a warp is nothing to it.
        let (position, yaw, zoom) =
            std::mem::replace(&mut self.home, (props.position, props.yaw, props.zoom));
        if step.dt() == 0.0 || step.is_waking() {
            self.panned *= f64::from(position == props.position);
            self.turned *= f64::from(yaw == props.yaw);
            self.zoomed *= f64::from(zoom == props.zoom);
        }
        if let Some(view) = step.inherited() {
            self.turned = angle::bearing_of(view.rotation) - props.yaw;
        }
        let wanted = (props.zoom + self.zoomed + step.input().zoom * NOTCH).clamp(0.0, 1.0);
        self.zoomed = wanted - props.zoom;
        let zoom = self.zoom.ease(wanted, props.zoom_half_life, step);
        let distance = props.distance_at(zoom);
        self.turned = angle::wrap(self.turned - step.look().x);
        let yaw = props.yaw + self.turned;

        // Panning by the yaw halfway through the step keeps a turn's arc the same at any frame rate.
        let stick = step.input().movement.clamp_length_max(1.0);
        let way = angle::rotation(yaw + step.look().x / 2.0, 0.0) * DVec3::new(stick.x, 0.0, -stick.y);
        let goal =
            props.bounds.hold(props.position + self.panned + way * props.pan_rate * distance * step.dt());
        self.panned = goal - props.position;
        let focus = self.focus.follow(goal, props.pan_half_life, step);
        step.set_layers(&props.layers);
        let ground = props.ground_at(focus, 0.0, step).unwrap_or(props.position.y);
        let focus = focus.with_y(self.ground.ease(ground, props.ground_half_life, step));

        let elevation = props.max_elevation + (props.min_elevation - props.max_elevation) * zoom;
        let mut eye = focus + angle::rotation(yaw, -elevation) * DVec3::Z * distance;
        let [needed, foreseen] = [props.clearance, props.clearance + FORESIGHT * distance].map(|reach| {
            props.ground_at(eye, reach, step).map_or(0.0, |ground| ground + props.clearance - eye.y)
        });
        eye.y += self.lift.ease(foreseen.max(0.0), props.ground_half_life, step).max(needed);

        let pitch = -(eye.y - focus.y).atan2((eye - focus).with_y(0.0).length()).to_degrees();
        let mut lens = step.lens();
        lens.ortho_half_height *= distance / props.distance_at(props.zoom);
        Some(Pose::new(eye, angle::rotation(yaw, pitch)).about(focus).with_heading(yaw).with_lens(lens))
    }
}

impl StrategyProps {
    /// Each notch changes it by the same ratio.
    fn distance_at(&self, zoom: f64) -> f64 {
        self.max_distance * (self.min_distance / self.max_distance).powf(zoom)
    }

    /// The height of the underside of a ball that is let down onto a point.
    fn ground_at(&self, point: DVec3, radius: f64, step: &Step) -> Option<f64> {
        let [top, bottom] = [1.0, -1.0].map(|way| self.position.y + way * (2.0 * self.max_distance + radius));
        let hit = step.cast(point.with_y(top), point.with_y(bottom), radius)?;
        (hit.distance > 0.0).then_some(top - hit.distance - radius)
    }
}

impl Area {
    fn hold(&self, point: DVec3) -> DVec3 {
        point.clamp(self.center - self.size / 2.0, self.center + self.size / 2.0).with_y(point.y)
    }
}
