//! A small game in which one registration plays its part. Whatever its kind, its effect shows in the one view.

use super::casting::{Casting, EXTRAS, PARTY, PATH, RAIL, RIVAL, VALUE};
use super::observed::{Notes, Observed, Tamper};
use super::scenery::Scenery;
use crate::kits::Build;
use crate::reload::lock;
use camkit_api::abi;
use camkit_api::driver::{Declaration, Role};
use camkit_api::glam::{DQuat, DVec3};
use camkit_api::{Kit, Registration, angle};
use camkit_core::config::Config;
use camkit_core::{Event, Hosting, InputChange, Manager, OnTrack, Reload};
use serde_json::{Value as Json, json};
use std::sync::{Arc, Mutex};

pub const HERO: &str = "hero";
/// The second player's target.
const OTHER: &str = "other";
/// Each target, and the metres that it keeps ahead of the hero and to its right. They go and warp as one, so that a
/// view of several is held to the same checks as a view of the hero.
const TARGETS: [(&str, f64, f64); 5] = [
    (HERO, 0.0, 0.0),
    (OTHER, 15.0, 3.0),
    (EXTRAS[0], 4.0, 1.5),
    (EXTRAS[1], 6.0, -2.0),
    (EXTRAS[2], 8.0, 0.5),
];
/// Metres along the track at which the hero starts.
const START: f64 = 10.0;
/// Metres a second at which the targets go down the track, unless the subject is what moves the hero.
const SPEED: f64 = 10.0;
pub const DT: f64 = 1.0 / 60.0;

/// The registration that is being checked.
#[derive(Clone)]
pub struct Subject<'a> {
    build: &'a Build,
    index: usize,
    pub declaration: &'a Declaration,
    /// What it is given in every check.
    props: Json,
    scenery: Scenery,
    has_every_value: bool,
}

/// What a subject's first frame shows.
#[derive(Clone, Copy, PartialEq)]
enum Showing {
    Nothing,
    /// It gives a pose, but the hero is out of view and should not be.
    SomethingElse,
    AllThatIsAsked,
}

impl<'a> Subject<'a> {
    /// It gets the plainest props with which it shows the most.
    pub fn new(build: &'a Build, index: usize) -> Result<Self, String> {
        let declaration = build.declarations.get(index).ok_or("its registrations have changed")?;
        let cast = |casting: Casting| Self {
            build,
            index,
            declaration,
            props: casting.props(&declaration.props),
            scenery: Scenery::Ground,
            has_every_value: false,
        };
        let mut subjects: Vec<_> = Casting::all().map(cast).collect();
        subjects.dedup_by(|a, b| a.props == b.props);
        // A later choice is tried only if need be, since it could crash a type that is sound with an earlier one.
        let first = |wanted| subjects.iter().position(|subject| subject.showing() == Ok(wanted));
        let best = || first(Showing::AllThatIsAsked).or_else(|| first(Showing::SomethingElse));
        let chosen = if subjects.len() > 1 { best().unwrap_or(0) } else { 0 };
        Ok(subjects.swap_remove(chosen))
    }

    /// The same, in other surroundings.
    pub fn among(&self, scenery: Scenery) -> Self {
        Self { scenery, ..self.clone() }
    }

    /// The same, in a game that declares whatever value it asks for.
    pub fn with_every_value(&self) -> Self {
        Self { has_every_value: true, ..self.clone() }
    }

    fn showing(&self) -> Result<Showing, String> {
        let mut game = self.start()?;
        let sight = game.step(DT)?;
        Ok(if !game.has_pose(0) {
            Showing::Nothing
        } else if self.aims() && !sight.shows(game.hero()) {
            Showing::SomethingElse
        } else {
            Showing::AllThatIsAsked
        })
    }

    fn has(&self, flag: u32) -> bool {
        self.declaration.flags & flag != 0
    }

    /// Whether the view should go along with its target. A stage that repositions may rightly hold it back.
    pub fn follows(&self) -> bool {
        match self.declaration.role {
            Role::Camera => self.has(abi::TYPE_FOLLOWS_TARGET),
            Role::Stage => !self.has(abi::TYPE_REPOSITIONS),
            Role::Mover | Role::Arbiter => false,
        }
    }

    /// Whether the view should keep its target in sight.
    pub fn aims(&self) -> bool {
        self.declaration.role == Role::Stage
            || (self.declaration.role == Role::Camera && self.has(abi::TYPE_AIMS_AT_TARGET))
    }

    /// A config with these props laid over its own, and so many players.
    fn config(&self, props: &Json, players: usize) -> Result<Arc<Config>, String> {
        let mut given = self.props.clone();
        props.as_object().into_iter().flatten().for_each(|(key, value)| given[key] = value.clone());
        let used =
            json!({ "type": format!("{}:{}", self.build.name, self.declaration.name), "props": given });
        let channels = [HERO, OTHER].map(|target| json!({ "target": target }));
        let place = |(name, ahead, across)| {
            (name, json!({ "track": { "name": PATH, "along": START + ahead, "across": across } }))
        };
        let mut config = json!({
            "manager": { "enable_instanced_channels": true, "primary_rig": "rig", "layout": "main", "channels": channels[..players] },
            "rigs": { "rig": { "cameras": { "main": { "type": "follow", "props": { "half_life": 0 } } } } },
            "values": { VALUE: 0 },
            "world": {
                "tracks": {
                    PATH: { "points": [[0, 0, 0], [0, -300, -3000]] },
                    RAIL: { "points": [[6, 4, 0], [6, -296, -3000]] },
                },
                "targets": Json::from_iter(TARGETS.map(place)),
                "colliders": self.scenery.colliders(),
                "groups": { PARTY: { "members": [HERO, EXTRAS[0], EXTRAS[1]] } },
            },
        });
        let cameras = &mut config["rigs"]["rig"]["cameras"];
        match self.declaration.role {
            Role::Camera => cameras["main"] = used,
            Role::Stage => cameras["main"]["stages"] = json!([used]),
            Role::Mover => {
                for target in [HERO, OTHER].into_iter().take(players) {
                    config["world"]["targets"][target]["mover"] = used.clone();
                }
            }
            Role::Arbiter => {
                cameras[RIVAL] = json!({ "type": "fixed", "priority": -1 });
                config["manager"]["arbiter"] = used;
            }
        }

        let catalog = Manager::empty().catalog().clone().with_kit(&self.build.name, &self.build.declarations);
        let config = Config::read(&config).and_then(|config| config.fit(&catalog).map(|()| Arc::new(config)));
        config.map_err(|error| error.to_string())
    }

    /// Starts a game for one player, with these props.
    pub fn start_with(&self, props: &Json) -> Result<Rehearsal<'_>, String> {
        let mut game = Rehearsal {
            subject: self,
            manager: Manager::empty(),
            along: Some(START),
            notes: Arc::default(),
            warnings: Vec::new(),
        };
        game.manager.apply(Reload {
            config: Some(self.config(props, 1)?),
            kits: vec![game.open(None)?],
            ..Reload::default()
        });
        game.call(Manager::start)?;
        game.manager.set_debug_drawing(self.scenery == Scenery::Obstacles);
        if self.declaration.role == Role::Mover {
            game.along = None;
            game.call(|manager| manager.set_input(0, &InputChange::default().movement(0.2, 1.0)))?;
        }
        Ok(game)
    }

    /// Starts a game with its defaults, and lets the view settle.
    pub fn start(&self) -> Result<Rehearsal<'_>, String> {
        let mut game = self.start_with(&Json::Null)?;
        game.step(0.0)?;
        Ok(game)
    }
}

/// The view after a step.
#[derive(Clone, Copy)]
pub struct Sight {
    pub position: DVec3,
    pub rotation: DQuat,
    pub fov: f64,
    pub aspect: f64,
}

impl Sight {
    pub fn shows(&self, point: DVec3) -> bool {
        let seen = self.rotation.inverse() * (point - self.position);
        let half_height = (self.fov.to_radians() / 2.0).tan() * -seen.z;
        seen.y.abs() < half_height && seen.x.abs() < half_height * self.aspect
    }

    /// Metres between two views, and the larger of the degrees between their rotations and between their lenses.
    pub fn gap(&self, other: &Self) -> (f64, f64) {
        let turn = angle::between(self.rotation, other.rotation);
        (self.position.distance(other.position), turn.max((self.fov - other.fov).abs()))
    }
}

pub struct Rehearsal<'a> {
    subject: &'a Subject<'a>,
    manager: Manager,
    /// Where the hero is being led along the track, while it is.
    pub along: Option<f64>,
    notes: Arc<Mutex<Notes>>,
    pub warnings: Vec<String>,
}

impl Rehearsal<'_> {
    pub fn call(&mut self, call: impl FnOnce(&mut Manager) -> camkit_core::Result<()>) -> Result<(), String> {
        call(&mut self.manager).map_err(|error| error.to_string())
    }

    /// Puts the hero so far along the track, and the other targets in their places round it.
    pub fn place(
        &mut self,
        along: f64,
        put: fn(&mut Manager, &str, &OnTrack) -> camkit_core::Result<()>,
    ) -> Result<(), String> {
        TARGETS.into_iter().try_for_each(|(name, ahead, across)| {
            self.call(|manager| put(manager, name, &OnTrack::new(PATH, [along + ahead, across, 0.0])))
        })
    }

    /// Takes a step. A fault is an error.
    pub fn step(&mut self, dt: f64) -> Result<Sight, String> {
        if let Some(along) = self.along.map(|along| along + SPEED * dt) {
            self.along = Some(along);
            self.place(along, Manager::set_track_position)?;
        }
        let scenery = self.subject.scenery;
        self.call(|manager| manager.advance(dt, dt, Some(&scenery)))?;
        let frame = self.manager.take_frame();
        for event in &frame.events {
            match event {
                Event::KitFault { message, .. } => {
                    return Err(message
                        .rsplit_once("; ")
                        .map_or(message.as_str(), |(cause, _)| cause)
                        .to_owned());
                }
                Event::Warning { message, .. } => self.warnings.push(message.clone()),
                _ => {}
            }
        }
        let view = &frame.views[0];
        Ok(Sight {
            position: view.position.into(),
            rotation: DQuat::from_array(view.rotation),
            fov: view.fov,
            aspect: view.aspect,
        })
    }

    pub fn steps(&mut self, dt: f64, count: u32) -> Result<Sight, String> {
        (1..count).try_for_each(|_| self.step(dt).map(drop))?;
        self.step(dt)
    }

    pub fn hero(&self) -> DVec3 {
        let described = self.manager.describe_entity(&format!("world/{HERO}")).unwrap_or_default();
        serde_json::from_value(described["position"].clone()).unwrap_or_default()
    }

    /// Edits the config to have these props and so many players.
    pub fn edit(&mut self, props: &Json, players: usize) -> Result<(), String> {
        self.manager
            .apply(Reload { config: Some(self.subject.config(props, players)?), ..Reload::default() });
        Ok(())
    }

    /// Whether a channel's camera has produced a pose.
    pub fn has_pose(&self, channel: u32) -> bool {
        self.manager
            .describe_entity(&format!("ch{channel}/main"))
            .is_ok_and(|camera| !camera["position"].is_null())
    }

    /// Reloads the same build, as a new one would be.
    pub fn reload(&mut self, tamper: Option<Tamper>) -> Result<(), String> {
        let kits = vec![self.open(tamper)?];
        self.manager.apply(Reload { kits, ..Reload::default() });
        Ok(())
    }

    pub fn notes(&self) -> Notes {
        lock(&self.notes).clone()
    }

    fn open(&self, tamper: Option<Tamper>) -> Result<Kit, String> {
        let mut kit = self.subject.build.open()?;
        let Registration { mut declaration, driver } = kit.registrations.swap_remove(self.subject.index);
        // The scenery does not ask whose a cast is, and a type must be tried with several jobs in a call.
        declaration.flags |= abi::TYPE_CASTS_BY_JOB;
        kit.registrations.push(Registration {
            declaration,
            driver: Box::new(Observed {
                driver,
                tamper,
                has_every_value: self.subject.has_every_value,
                notes: self.notes.clone(),
            }),
        });
        Ok(kit)
    }
}
