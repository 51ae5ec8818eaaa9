//! The fly camera. It runs in a host of its own, so the game and its cameras go on undisturbed, and it flies
//! even while they are paused.

use crate::world::Eye;
use camkit::{CameraType, Host, InputChange, Options, Transform};
use glam::{DQuat, DVec3};
use serde_json::json;

/// Where it starts, in the axes of the view that it leaves, so that this view's frustum is in sight.
const STEP_BACK: DVec3 = DVec3::new(4.0, 2.5, 7.0);

pub struct Spectator(Host);

impl Spectator {
    pub fn behind(view: Option<Eye>) -> camkit::Result<Self> {
        let (position, rotation) =
            view.map_or((DVec3::ZERO, DQuat::IDENTITY), |view| (view.position, view.rotation));
        let start = position + rotation * STEP_BACK;
        // This host's events are no news to anyone.
        tracing::subscriber::with_default(tracing::subscriber::NoSubscriber::default(), || {
            let mut host = Host::new(Options::default());
            host.load_str("manager.target = 'subject'\nlevel.cores.main = {}")?;
            host.start()?;
            host.set_target("subject", Transform::at(position + rotation * DVec3::NEG_Z * 4.0))?;
            host.pick_camera(0, CameraType::Fly, &json!({ "position": start }))?;
            host.step(0.0)?;
            Ok(Self(host))
        })
    }

    pub fn send(&mut self, change: &InputChange) {
        self.0.set_input(0, change).ok();
    }

    pub fn step(&mut self, dt: f64) {
        self.0.step(dt).ok();
    }

    pub fn eyes(&self) -> Vec<Eye> {
        self.0.frame().views.iter().map(Eye::from).collect()
    }
}
