//! What one view can see in one frame.

use camkit::api::Lens;
use camkit::{Depth, Host, View};
use glam::{DMat4, DQuat, DVec2, DVec3};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashSet;

/// A line of sight stops this many metres short, so that a floor does not hide the feet that stand on it.
const SHORT: f64 = 0.01;
/// An eye within this many metres of a target's upright line is that target's own, and cannot lose it.
const FIRST_PERSON: f64 = 0.35;
/// A near plane that reaches fewer metres than this into a collider only touches it.
const TOUCH: f64 = 1e-6;

/// What an audit looks for.
pub struct Framing {
    /// It takes the place of each camera's own.
    pub target: Option<String>,
    pub height: f64,
}

/// A single target: the one that is looked for, or a member of that group.
pub struct Subject {
    pub name: String,
    feet: DVec3,
    /// The way from its feet to its head.
    up: DVec3,
}

impl Framing {
    /// The target to look for, given a camera's description.
    pub fn target_of(&self, camera: &Value) -> Option<String> {
        self.target.as_deref().or(camera["target"].as_str()).map(str::to_owned)
    }
}

impl Subject {
    /// Those of a target that are in the world.
    pub fn all_of(target: Option<String>, host: &Host) -> Vec<Self> {
        let mut names = Vec::from_iter(target);
        let (mut subjects, mut next, mut seen) = (Vec::new(), 0, HashSet::<_>::from_iter(names.clone()));
        while let Some(name) = names.get(next).cloned() {
            next += 1;
            let target = host.describe_entity(&format!("world/{name}")).unwrap_or_default();
            let Some(members) = target["members"].as_array() else {
                let up = DQuat::deserialize(&target["rotation"]).unwrap_or_default() * DVec3::Y;
                subjects.extend(DVec3::deserialize(&target["position"]).map(|feet| Subject {
                    name,
                    feet,
                    up,
                }));
                continue;
            };
            let counted = members.iter().filter(|member| member["weight"] != 0.0);
            for member in counted.filter_map(|member| member["target"].as_str()) {
                if seen.insert(member.to_owned()) {
                    names.push(member.to_owned());
                }
            }
        }
        subjects
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sighting {
    Seen,
    Hidden,
    OffScreen,
}

/// A view, in the config's coordinates.
pub struct Sight<'a> {
    host: &'a Host,
    view: &'a View,
    eye: DVec3,
    rotation: DQuat,
    projection: DMat4,
}

impl<'a> Sight<'a> {
    /// The view is in the config's coordinates.
    pub fn new(host: &'a Host, view: &'a View) -> Self {
        Self {
            host,
            view,
            eye: DVec3::from(view.position),
            rotation: DQuat::from_array(view.rotation),
            projection: DMat4::from_cols_array_2d(&view.projection_matrix(Depth::MinusOneToOne)),
        }
    }

    /// A subject is seen if its feet, its middle or its head is.
    pub fn look_for(&self, &Subject { feet, up, .. }: &Subject, height: f64) -> Sighting {
        if self.eye.distance(feet + up * up.dot(self.eye - feet).clamp(0.0, height)) < FIRST_PERSON {
            return Sighting::Seen;
        }
        let points = [0.5, 1.0, 0.0].map(|share| feet + up * height * share);
        let mut lines =
            points.into_iter().filter_map(|point| Some((self.place_of(point)?, point))).peekable();
        if lines.peek().is_none() {
            return Sighting::OffScreen;
        }
        let is_clear = |(place, point): (DVec2, DVec3)| {
            let start = self.on_near_plane(place);
            !self.is_blocked(start, point.move_towards(start, SHORT))
        };
        if lines.any(is_clear) { Sighting::Seen } else { Sighting::Hidden }
    }

    /// Whether the eye is in a collider, or the near plane cuts one. An orthographic near plane does not count.
    pub fn is_inside(&self) -> bool {
        let reach = if self.view.ortho_half_height.is_some() { 0.0 } else { 1.0 };
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|place| {
            self.eye.lerp(self.on_near_plane(place.into()), reach).move_towards(self.eye, TOUCH)
        });
        let mut edges =
            (0..4).flat_map(|side| [self.eye, corners[(side + 1) % 4]].map(|from| (from, corners[side])));
        edges.any(|(from, to)| self.is_blocked(from, to))
    }

    /// Where a point is on the screen, if it is on it and between the near and far planes.
    fn place_of(&self, point: DVec3) -> Option<DVec2> {
        let clip = self.projection * (self.rotation.inverse() * (point - self.eye)).extend(1.0);
        (clip.truncate().abs().max_element() <= clip.w).then(|| DVec2::new(clip.x, clip.y) / clip.w)
    }

    fn on_near_plane(&self, place: DVec2) -> DVec3 {
        let View { near, aspect, fov, ortho_half_height, shift, .. } = *self.view;
        let lens = Lens { fov, ortho_half_height: ortho_half_height.unwrap_or(0.0), ..Lens::STANDARD };
        self.eye + self.rotation * ((place + DVec2::from(shift)) * lens.half_size(aspect, near)).extend(-near)
    }

    fn is_blocked(&self, from: DVec3, to: DVec3) -> bool {
        self.host.cast(from.into(), to.into(), 0.0).is_some()
    }
}
