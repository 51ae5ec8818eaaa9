//! The `confine` stage.

use camkit_api::damping;
use camkit_api::prelude::*;

/// A view that takes in a region's horizon counts as reaching this many times the eye's distance from the plane.
const HORIZON: f64 = 8.0;

#[derive(Props)]
pub struct ConfineProps {
    /// A box for the eye to stay in.
    r#box: Option<Cuboid>,
    /// A sphere for the eye to stay in.
    sphere: Option<Sphere>,
    /// Flat rooms, of which the whole view stays in the one that holds the subject. Each is seen along its thinnest side.
    regions: Vec<Cuboid>,
    /// It starts to slow this far from a region's edge, and does not stop dead there.
    #[prop(default = 0.0, min = 0.0, unit = "m")]
    soft_edge: f64,
    /// The time to glide halfway to another region.
    #[prop(default = 0.15, min = 0.0, unit = "s")]
    half_life: f64,
}

#[derive(Props)]
pub struct Cuboid {
    /// Its middle.
    #[prop(default = [0.0, 0.0, 0.0], place)]
    center: DVec3,
    /// Its sides.
    #[prop(min = 0.0, unit = "m")]
    size: DVec3,
}

#[derive(Props)]
pub struct Sphere {
    /// Its middle.
    #[prop(default = [0.0, 0.0, 0.0], place)]
    center: DVec3,
    /// Its radius.
    #[prop(min = 0.0, unit = "m")]
    radius: f64,
}

pub fn find_slip(props: &ConfineProps, _: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let is_shapeless = props.r#box.is_none() && props.sphere.is_none() && props.regions.is_empty();
    is_shapeless.then(|| "has no `box`, `sphere` or `regions`, so it does nothing".to_owned())
}

#[derive(Default, Serialize, Deserialize)]
pub struct Confine {
    region: Option<usize>,
    /// What is left of the way from the last region to this one.
    glide: DVec3,
}

impl Stage for Confine {
    type Props = ConfineProps;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &ConfineProps, step: &Step, mut pose: Pose) -> Pose {
        let mut eye = pose.position + self.shift_into_region(props, &pose, step);
        if let Some(Sphere { center, radius }) = props.sphere {
            eye = center + (eye - center).clamp_length_max(radius);
        }
        if let Some(Cuboid { center, size }) = props.r#box {
            eye = eye.clamp(center - size / 2.0, center + size / 2.0);
        }
        // A camera that is held by a box or a sphere goes on watching. One that slid in a region faces as it did.
        if let Some(focus) = pose.focus().filter(|_| props.regions.is_empty() && !pose.lens.is_orthographic())
            && let Some((from, to)) =
                (focus - pose.position).try_normalize().zip((focus - eye).try_normalize())
        {
            pose.rotation = angle::swing(from, to, 1.0) * pose.rotation;
        }
        Pose { position: eye, ..pose }
    }
}

impl Confine {
    fn shift_into_region(&mut self, props: &ConfineProps, pose: &Pose, step: &Step) -> DVec3 {
        let subject = pose.pivot().unwrap_or(pose.position);
        let gap = |index: &usize| props.regions[*index].gap(subject);
        let last = self.region.filter(|index| *index < props.regions.len() && !step.is_waking());
        // Of regions as near as each other, it keeps to the one that it has.
        self.region = last.into_iter().chain(0..props.regions.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let Some(region) = self.region else { return DVec3::ZERO };

        let shift = |index: usize| props.regions[index].shift_to_hold(pose, step.aspect(), props.soft_edge);
        self.glide = match last {
            Some(last) if last == region => self.glide,
            Some(last) if !step.is_warp() => self.glide + shift(last) - shift(region),
            _ => DVec3::ZERO,
        };
        self.glide *= damping::kept(step.dt(), props.half_life);
        shift(region) + self.glide
    }
}

impl Cuboid {
    /// The unit vector along its thinnest side. Of two as thin, depth comes before height.
    fn normal(&self) -> DVec3 {
        let axis = (0..3).rev().min_by(|a, b| self.size[*a].total_cmp(&self.size[*b]));
        DVec3::AXES[axis.unwrap_or(2)]
    }

    /// How far outside it a point is, as seen along its normal.
    fn gap(&self, point: DVec3) -> f64 {
        let outside = ((point - self.center).abs() - self.size / 2.0).max(DVec3::ZERO);
        outside.reject_from_normalized(self.normal()).length()
    }

    /// The least move that brings what a pose sees of its plane inside it. A view that is too big is centred.
    fn shift_to_hold(&self, pose: &Pose, aspect: f64, soft_edge: f64) -> DVec3 {
        let (normal, eye) = (self.normal(), pose.position - self.center);
        let reach = if pose.lens.is_orthographic() { pose.lens.far } else { HORIZON * eye.dot(normal).abs() };
        let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
        for corner in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]].map(DVec2::from) {
            let [start, next] = [0.0, 1.0].map(|depth| {
                eye + pose.rolled() * (corner * pose.lens.half_size(aspect, depth)).extend(-depth)
            });
            let depth = start.dot(normal) / (start - next).dot(normal);
            let seen = start + (next - start) * if depth >= 0.0 { depth.min(reach) } else { reach };
            (low, high) = (low.min(seen), high.max(seen));
        }
        let (middle, room) = ((low + high) / 2.0, ((self.size - (high - low)) / 2.0).max(DVec3::ZERO));
        let held = DVec3::from_array([0, 1, 2].map(|axis| brake(middle[axis], room[axis], soft_edge)));
        (held - middle).reject_from_normalized(normal)
    }
}

/// Holds a value within ±`limit`. One that grows steadily slows evenly, from `distance` before the limit to rest on it.
fn brake(value: f64, limit: f64, distance: f64) -> f64 {
    let distance = distance.min(limit);
    let to_go = (limit + distance - value.abs()).max(0.0);
    if to_go >= 2.0 * distance {
        return value.clamp(-limit, limit);
    }
    (limit - to_go * to_go / (4.0 * distance)).copysign(value)
}
