//! The `confine` stage.

use super::polygon::{self, Polygon};
use super::regions::{Choice, Regions};
use camkit_api::prelude::*;
use camkit_api::{Bounds, damping};

#[derive(Props)]
pub struct ConfineProps {
    /// A box for the eye to stay in.
    r#box: Option<Cuboid>,
    /// A sphere for the eye to stay in.
    sphere: Option<Sphere>,
    /// Flat rooms, of which the whole view stays in the one that holds the subject. Each is seen along its thinnest side.
    regions: Vec<Cuboid>,
    /// The corners of a flat outline, which may be concave, for the whole view to stay in. It takes the place of `regions`.
    #[prop(place)]
    polygon: Vec<DVec3>,
    /// It starts to slow this far from a region's edge, and does not stop dead there.
    #[prop(default = 0.0, min = 0.0, unit = "m")]
    soft_edge: f64,
    /// The time to glide halfway to another region, or round a corner of the polygon.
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
    let normal = polygon::normal_of(&props.polygon);
    let is_off_plane =
        |point: &DVec3| normal.is_some_and(|normal| (point - props.polygon[0]).dot(normal).abs() > 0.01);
    let slip = match props.polygon.is_empty() {
        true if props.r#box.is_none() && props.sphere.is_none() && props.regions.is_empty() => {
            "has no `box`, `sphere`, `regions` or `polygon`, so it does nothing"
        }
        false if normal.is_none() => "has a `polygon` that encloses nothing",
        false if props.polygon.iter().any(is_off_plane) => {
            "has a `polygon` whose points are not in one plane"
        }
        false if !props.regions.is_empty() => "has a `polygon`, so its `regions` are not used",
        _ => return None,
    };
    Some(slip.to_owned())
}

#[derive(Default, Serialize, Deserialize)]
pub struct Confine {
    regions: Option<Choice>,
    /// What is left of the way from the last region to this one.
    glide: DVec3,
    polygon: Polygon,
}

impl Stage for Confine {
    type Props = ConfineProps;
    const PHASE: Phase = Phase::Reposition;

    fn update(&mut self, props: &ConfineProps, step: &Step, mut pose: Pose) -> Pose {
        let mut eye = pose.position
            + match props.polygon.is_empty() {
                true => self.shift_into_region(props, &pose, step),
                false => self.polygon.shift(&props.polygon, &pose, props.half_life, step),
            };
        let slides = !(props.regions.is_empty() && props.polygon.is_empty()) || pose.lens.is_orthographic();
        let sphere = props.sphere.as_ref().map(Sphere::bounds);
        for bounds in sphere.into_iter().chain(props.r#box.as_ref().map(|cuboid| cuboid.bounds(Bounds::BOX)))
        {
            eye += bounds.shift_to_hold(&Pose { position: eye, ..pose }, step.aspect());
            step.set_bounds(bounds);
        }
        // A camera that is held by a box or a sphere goes on watching. One that slid in a region faces as it did.
        if let Some(focus) = pose.focus().filter(|_| !slides)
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
        let (count, region) =
            (props.regions.len(), |index: usize| props.regions[index].bounds(Bounds::REGION));
        let regions = Regions { count, region, pose, aspect: step.aspect(), soft_edge: props.soft_edge };
        let last =
            self.regions.filter(|(home, other)| other.unwrap_or(0).max(*home) < count && !step.is_waking());
        self.regions = regions.choose(last);
        let Some(chosen) = self.regions else { return DVec3::ZERO };

        let (shift, shown) = regions.shift(chosen);
        self.glide = match last {
            Some(last) if last == chosen => self.glide,
            Some(last) if !step.is_warp() => self.glide + regions.shift(last).0 - shift,
            _ => DVec3::ZERO,
        };
        self.glide *= damping::kept(step.dt(), props.half_life);
        step.set_bounds(shown);
        shift + self.glide
    }
}

impl Cuboid {
    fn bounds(&self, kind: u32) -> Bounds {
        Bounds { center: self.center, size: self.size, kind }
    }
}

impl Sphere {
    fn bounds(&self) -> Bounds {
        Bounds { center: self.center, size: DVec3::splat(2.0 * self.radius), kind: Bounds::SPHERE }
    }
}
