//! The fly camera. It runs in a host of its own, so the game and its cameras go on undisturbed, and it flies
//! even while they are paused.

use crate::world::{Eye, Frustum, Guides, Moment};
use camkit::{CameraType, Host, InputChange, Options, Transform};
use glam::{DQuat, DVec3};
use serde_json::{Value, json};

/// Where it starts, in the axes of the view that it leaves, so that this view's frustum is in sight.
const STEP_BACK: DVec3 = DVec3::new(4.0, 2.5, 7.0);

/// The metres within which it can point at a floor.
const REACH: f64 = 1000.0;

pub struct Spectator {
    host: Host,
    /// Where the game's standby cameras would be.
    standby: Vec<Value>,
}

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
            Ok(Self { host, standby: Vec::new() })
        })
    }

    pub fn send(&mut self, change: &InputChange) {
        self.host.set_input(0, change).ok();
    }

    pub fn step(&mut self, dt: f64, game: &mut Host) {
        self.host.step(dt).ok();
        self.standby = game.preview_standby_cameras();
    }

    /// The point of the game's colliders that it looks at, or a little off it.
    pub fn aim(&self, game: &Host) -> Option<DVec3> {
        let Eye { position, rotation, .. } = self.host.frame().views.first()?.into();
        let ahead = rotation * DVec3::NEG_Z;
        let hit = game.cast(position.into(), (position + ahead * REACH).into(), 0.0)?;
        Some(position + ahead * hit.distance + DVec3::from(hit.normal) * 0.4)
    }

    /// A moment of a game as it looks from here, with that game's cameras in it.
    pub fn watch(&self, game: &Host, moment: Moment) -> Moment {
        let dump = game.dump();
        let entities = dump["entities"].as_array().map_or(&[][..], Vec::as_slice);
        let enabled = entities.iter().filter(|entity| entity["enabled"] == true);
        let confiners = enabled.flat_map(|camera| Guides::of(camera).confiners).collect();
        let guides = Guides { confiners, ..Guides::default() };
        let eyes = self.host.frame().views.iter().map(|view| Eye { guides: guides.clone(), ..view.into() });
        Moment { eyes: eyes.collect(), frusta: self.frusta(game, entities), ..moment }
    }

    /// Every enabled camera, and every view that is between two.
    fn frusta(&self, game: &Host, entities: &[Value]) -> Vec<Frustum> {
        let cameras =
            entities.iter().filter(|entity| entity["live"] == true).chain(&self.standby).filter_map(
                |camera| {
                    Some(Frustum {
                        name: camera["entity"].as_str()?.to_owned(),
                        position: serde_json::from_value(camera["position"].clone()).ok()?,
                        rotation: serde_json::from_value(camera["rotation"].clone()).ok()?,
                        zoom: serde_json::from_value(camera["lens"].clone()).ok()?,
                        aspect: camera["aspect"].as_f64()?,
                        live: camera["live"] == true,
                    })
                },
            );
        let blends = game.frame().views.iter().filter(|view| view.blending).map(|view| {
            let Eye { position, rotation, zoom, .. } = (&game.view_in_config(view)).into();
            Frustum { name: view.core.to_string(), position, rotation, zoom, aspect: view.aspect, live: true }
        });
        cameras.chain(blends).collect()
    }
}
