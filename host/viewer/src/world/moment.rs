//! What moves.

use super::Guides;
use camkit::api::DebugLine;
use glam::{DAffine3, DQuat, DVec3};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashMap;

/// One target, from `list_targets`.
#[derive(Clone, Deserialize)]
pub struct Body {
    entity: String,
    pub position: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub track: Option<OnTrack>,
    pub mover: Option<String>,
    /// The collider under it, which only `describe_scene` gives.
    pub floor: Option<Floor>,
}

#[derive(Clone, Deserialize)]
pub struct Floor {
    pub position: DVec3,
    pub normal: DVec3,
}

#[derive(Clone, Deserialize)]
pub struct OnTrack {
    pub name: String,
    pub along: f64,
    pub across: f64,
    pub above: f64,
}

impl Body {
    /// The single targets among a list of them and groups.
    pub fn all_in(targets: &[Value]) -> Vec<Self> {
        targets.iter().filter(|target| target["kind"] == "target").flat_map(Self::deserialize).collect()
    }

    pub fn name(&self) -> &str {
        self.entity.trim_start_matches("world/")
    }
}

/// Where each target and group is, by name.
#[derive(Clone, Default)]
pub struct Places(HashMap<String, DAffine3>);

impl Places {
    /// A target's, unless that is gone. With no target, it is the world's own.
    pub fn of(&self, target: Option<&str>) -> Option<DAffine3> {
        target.map_or(Some(DAffine3::IDENTITY), |name| self.0.get(name).copied())
    }
}

/// How much a lens takes in.
#[derive(Clone, Copy, Deserialize)]
pub struct Zoom {
    pub fov: f64,
    /// A view has none for a perspective lens, and a camera's description has 0.
    ortho_half_height: Option<f64>,
}

impl Zoom {
    pub fn ortho_half_height(self) -> Option<f64> {
        self.ortho_half_height.filter(|metres| *metres > 0.0)
    }

    /// The metres that it shows above its centre, that far in front of the eye.
    pub fn half_height(self, depth: f64) -> f64 {
        self.ortho_half_height().unwrap_or((self.fov.to_radians() / 2.0).tan() * depth)
    }
}

/// One of a frame's views. Any roll is in its rotation.
#[derive(Clone, Deserialize)]
pub struct Eye {
    pub position: DVec3,
    pub rotation: DQuat,
    #[serde(flatten)]
    pub zoom: Zoom,
    pub near: f64,
    pub far: f64,
    #[serde(default)]
    pub shift: [f64; 2],
    pub viewport: [f64; 4],
    pub visible: bool,
    #[serde(skip)]
    pub guides: Guides,
}

impl From<&camkit::View> for Eye {
    fn from(view: &camkit::View) -> Self {
        let &camkit::View {
            position,
            rotation,
            fov,
            ortho_half_height,
            near,
            far,
            shift,
            viewport,
            visible,
            ..
        } = view;
        Self {
            position: position.into(),
            rotation: DQuat::from_array(rotation),
            zoom: Zoom { fov, ortho_half_height },
            near,
            far,
            shift,
            viewport,
            visible,
            guides: Guides::default(),
        }
    }
}

/// A camera, seen from outside.
#[derive(Clone)]
pub struct Frustum {
    pub name: String,
    pub position: DVec3,
    pub rotation: DQuat,
    pub zoom: Zoom,
    pub aspect: f64,
    /// It is not on standby.
    pub live: bool,
}

/// All that moves, at one moment.
#[derive(Clone, Default)]
pub struct Moment {
    pub eyes: Vec<Eye>,
    pub bodies: Vec<Body>,
    pub places: Places,
    pub frusta: Vec<Frustum>,
    pub shows_guides: bool,
    /// What the types have drawn.
    pub lines: Vec<DebugLine>,
}

impl Moment {
    /// From the result of `describe_scene`.
    pub fn of(scene: &Value, shows_guides: bool) -> serde_json::Result<Self> {
        let (mut eyes, targets) =
            (Vec::<Eye>::deserialize(&scene["views"])?, Vec::deserialize(&scene["targets"])?);
        for (index, eye) in eyes.iter_mut().enumerate() {
            eye.guides = Guides::of(&scene["cameras"][index]);
        }
        let place = |target: &Value| {
            let name = target["entity"].as_str()?.strip_prefix("world/")?;
            let (rotation, position) = Deserialize::deserialize(&target["rotation"])
                .ok()
                .zip(DVec3::deserialize(&target["position"]).ok())?;
            Some((name.to_owned(), DAffine3::from_rotation_translation(rotation, position)))
        };
        let places = Places(targets.iter().filter_map(place).collect());
        Ok(Self {
            eyes,
            bodies: Body::all_in(&targets),
            places,
            frusta: Vec::new(),
            shows_guides,
            lines: Vec::new(),
        })
    }
}
