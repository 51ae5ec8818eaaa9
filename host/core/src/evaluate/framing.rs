//! The frame that a live camera works in, when that has another up or rides on a target.

use super::aim::Aim;
use super::pose::Pose;
use super::slack::{Drift, Slack};
use crate::config::{Clock, Up};
use crate::rigs::{Camera, Rigs};
use crate::types::Registry;
use crate::world::Basis;
use camkit_api::driver::Scene;
use camkit_api::{Target, TargetRef, abi, angle};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// What a camera's settings say of its frame and its clock.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Setting {
    pub up: Option<Up>,
    pub has_own_up: bool,
    pub aboard: Option<TargetRef>,
    /// It has boarded by its own key, so its places are the carrier's.
    pub is_mounted: bool,
    pub is_real: bool,
    pub is_mix: bool,
    follows: bool,
    /// It stands somewhere that the host knows nothing of, so its type must see the world as it is.
    pub is_rooted: bool,
}

impl Setting {
    /// There is none for a camera that takes the scene as it comes.
    #[inline]
    pub fn of(camera: &Camera, rigs: &Rigs, types: &Registry) -> Option<Self> {
        let (up, is_real) =
            (camera.def.up.or_else(|| rigs.up_of(camera.home)), camera.def.clock == Clock::Real);
        let (kind, boarded) = (types.type_of(camera.instance), rigs.channels()[camera.home].aboard);
        let (is_mix, is_mounted) = (types.catalog().is_mix(kind), camera.aboard.is_some());
        if up.is_none() && boarded.is_none() && !(is_mounted || is_real || is_mix) {
            return None;
        }
        let follows = types.catalog().declaration(kind).flags & abi::TYPE_FOLLOWS_TARGET != 0;
        let setting = Self {
            aboard: camera.aboard.or(boarded.filter(|_| follows)),
            has_own_up: camera.def.up.is_some(),
            is_rooted: !(follows || is_mounted || types.declares_points(camera.instance)),
            up,
            is_mounted,
            is_real,
            is_mix,
            follows,
        };
        (setting != Self::default()).then_some(setting)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Frame {
    #[serde(skip)]
    pub setting: Setting,
    /// From the camera's coordinates to the world's, as of its last update.
    pub basis: Basis,
    /// The target that it rides on, and that one's own basis.
    carrier: Option<(TargetRef, Basis)>,
    /// From the camera's coordinates to the carrier's, if it has an up.
    rolling: Option<Basis>,
    /// How the carrier turned in the last step in which time passed, and how long that was.
    swing: Option<(DQuat, f64)>,
    /// In the carrier's coordinates.
    eye: Option<DVec3>,
    /// The yaw of its target, in its own coordinates.
    facing: Option<f64>,
    /// The carrier's, as of the last update.
    velocity: DVec3,
    drift: Drift,
    /// For the camera's own pose, and for what its stages make of that.
    pub slacks: [Slack; 2],
    /// For a rooted camera, whose own knows only the world's horizon.
    aim: Aim,
}

pub fn find<'a>(scene: &Scene<'a>, target: Option<TargetRef>) -> Option<&'a Target> {
    scene.targets.get(target?.0 as usize).filter(|target| target.is_present())
}

impl Frame {
    /// Whether the camera could do without it from now on.
    pub fn is_spent(&self) -> bool {
        self.setting == Setting::default()
            && self.basis == Basis::default()
            && self.slacks.iter().all(Slack::is_spent)
    }

    /// Whether it has boarded or left something, lost its up, or come to rest on the ground. Its coordinates must then
    /// start afresh.
    pub fn is_outdated(&self, scene: &Scene) -> bool {
        self.has_new_carrier(scene)
            || (self.setting.up.is_none() && self.rolling.is_some())
            || (self.setting == Setting::default() && self.drift.has_ended())
    }

    /// Whether it must go to its place at once, since that now counts from something else.
    pub fn is_displaced(&self, scene: &Scene) -> bool {
        self.is_fastened() && self.has_new_carrier(scene)
    }

    fn is_fastened(&self) -> bool {
        self.setting.is_mounted && !self.setting.follows
    }

    fn has_new_carrier(&self, scene: &Scene) -> bool {
        let (wanted, held) = (self.setting.aboard, self.carrier.map(|(carrier, _)| carrier));
        // One that is fastened to a carrier stays where that was last seen.
        wanted.filter(|_| find(scene, wanted).is_some() || (self.is_fastened() && wanted == held)) != held
    }

    /// Like [`restart`](Self::restart), for a camera in motion. Its coordinates keep their speed, and lose that by degrees.
    pub fn change(&mut self, scene: &Scene, target: Option<&Target>, usual: DQuat) {
        let before = self.speed();
        self.restart(scene, target, usual);
        self.drift = Drift::new(self.carrier_basis().rotation.inverse() * (before - self.speed()));
    }

    /// How fast its coordinates move through the world.
    fn speed(&self) -> DVec3 {
        self.velocity + self.carrier_basis().rotation * self.drift.velocity()
    }

    /// Starts its coordinates afresh. On the ground, its axes come by the least turn from the `usual` ones.
    pub fn restart(&mut self, scene: &Scene, target: Option<&Target>, usual: DQuat) {
        self.carrier = self.setting.aboard.zip(find(scene, self.setting.aboard).map(Basis::of));
        self.rolling = self.setting.up.map(|up| match (self.carrier, up) {
            (None, Up::AwayFrom(centre)) => Basis::at(centre.into(), usual),
            (None, _) => Basis::at(DVec3::ZERO, usual),
            (Some(_), _) => Basis::default(),
        });
        self.rolling = self.rolling.map(|rolling| rolling.turned_to(self.way_up(target)));
        (self.swing, self.eye, self.slacks, self.drift, self.aim) = Default::default();
        self.velocity = find(scene, self.setting.aboard).map_or(DVec3::ZERO, |carrier| carrier.velocity);
    }

    fn carrier_basis(&self) -> Basis {
        self.carrier.map(|(_, basis)| basis).unwrap_or_default()
    }

    /// The same, as far as it has drifted.
    fn ground(&self) -> Basis {
        Basis::at(self.drift.shift, DQuat::IDENTITY).within(self.carrier_basis())
    }

    /// In the carrier's axes.
    fn way_up(&self, target: Option<&Target>) -> Option<DVec3> {
        Some(self.carrier_basis().rotation.inverse() * self.setting.up?.way(target)?)
    }

    /// Follows its carrier and its up through an update, in which `dt` of the game's seconds pass.
    pub fn advance(&mut self, scene: &Scene, target: Option<&Target>) {
        if let Some((id, held)) = &mut self.carrier
            && let Some(carrier) = find(scene, Some(*id))
        {
            if scene.dt > 0.0 {
                self.swing = Some((carrier.rotation * held.rotation.inverse(), scene.dt));
            }
            (*held, self.velocity) = (Basis::of(carrier), carrier.velocity);
        }
        self.drift.advance(scene.dt);
        let (carrier, up) = (self.ground(), self.way_up(target));
        if self.setting.up.is_some() {
            let followed =
                target.filter(|_| self.setting.follows).map(|target| carrier.to_inner(target.position));
            let pivot = followed.or(self.eye);
            let rolling = self.rolling.get_or_insert_with(|| Basis::about(pivot.unwrap_or_default()));
            match pivot {
                // A new up turns a camera about its target, or about itself.
                Some(pivot) => rolling.roll(up, pivot),
                None => *rolling = rolling.turned_to(up),
            }
        }
        self.basis = self.rolling.unwrap_or_default().within(carrier);
    }

    /// Its axes, if other cameras of its channel should wake with them.
    pub fn shared_axes(&self) -> Option<DQuat> {
        (self.carrier.is_none() && !self.setting.has_own_up).then_some(self.basis.rotation)
    }

    /// What its camera's places are counted in.
    pub fn basis_of_places(&self) -> Basis {
        if self.setting.is_mounted { self.carrier_basis() } else { Basis::default() }
    }

    /// Gives a target's velocity in its axes, less the carrier's own there.
    pub fn velocity_in(&self, scene: &Scene) -> impl Fn(&Target) -> DVec3 + use<> {
        let (unturn, carrier) =
            (self.basis.rotation.inverse(), find(scene, self.carrier.map(|(id, _)| id)).copied());
        let (swing, dt) = self.swing.filter(|(_, dt)| *dt > 1e-9).unwrap_or((DQuat::IDENTITY, 1.0));
        let drift = self.speed() - self.velocity;
        move |target| {
            let velocity = target.velocity - drift;
            let Some(carrier) = carrier else { return unturn * velocity };
            let (arm, relative) = (target.position - carrier.position, velocity - carrier.velocity);
            unturn * (arm - swing * (arm - relative * dt)) / dt
        }
    }

    /// The degrees by which its target has turned, in its axes, since this was last asked.
    pub fn take_turn(&mut self, target: Option<&Target>) -> f64 {
        let now = target.map(|target| angle::yaw_of(self.basis.rotation.inverse() * target.rotation));
        let turns =
            std::mem::replace(&mut self.facing, now).zip(now).map(|(was, now)| angle::wrap(now - was));
        turns.filter(|turn| turn.abs() > 1e-9).unwrap_or(0.0)
    }

    /// Levels the horizon of a rooted camera, which has been taken in from the world with this rotation. It keeps any bank.
    pub fn level(&mut self, pose: &mut Pose, in_world: DQuat, dt: f64) {
        let [level_here, level_there] =
            [pose.rotation, in_world].map(|rotation| angle::facing(rotation * DVec3::NEG_Z));
        let bank = if pose.looks_at_subject { DQuat::IDENTITY } else { level_there.inverse() * in_world };
        let mut levelled = Pose { rotation: level_here * bank, ..*pose }.for_kits();
        self.aim.steady(&mut levelled, dt);
        pose.rotation = levelled.rotation;
    }

    /// Tells it where a camera is that has had no frame so far.
    pub fn note_first_eye(&mut self, eye: DVec3) {
        self.eye.get_or_insert(eye);
    }

    pub fn note_eye(&mut self, eye: DVec3) {
        self.eye = Some(self.ground().to_inner(eye));
    }
}
