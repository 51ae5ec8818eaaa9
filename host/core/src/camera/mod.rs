//! A camera entity: its settings and its instances.

mod aim;
mod answer;
mod pipeline;
mod seat;
mod shot;

pub use pipeline::{Pipeline, SeatId};
pub use shot::Shot;

use crate::channel::{Binding, Channels};
use crate::config::CameraDef;
use crate::tree::EntityId;
use crate::types::{InstanceId, Registry};
use crate::world::World;
use aim::Aim;
use camkit_api::driver::Role;
use camkit_api::{CameraRef, Lens, Pose, TargetRef, abi};

pub type Cameras = slotmap::SecondaryMap<EntityId, Camera>;

pub struct Camera {
    /// Its settings now: the config's, with whatever calls have changed.
    pub def: CameraDef,
    pub origin: Origin,
    pub name: CameraRef,
    pub binding: Binding,
    /// The channel whose input it reads, and whose target it follows unless it has its own.
    pub home: u32,
    /// When it was activated or enabled. The later wins a tie.
    pub activated: u64,
    pub instance: InstanceId,
    pub own_target: Option<TargetRef>,
    /// In the order in which they run.
    stages: Vec<Stage>,
    lens: Lens,
    /// While it is live.
    seat: Option<SeatId>,
    // What its seat has yet to take in.
    jolt: Option<Jolt>,
    handover: Option<Box<(Pose, bool)>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Config,
    Call,
    Pick,
    /// A rig's copy of a level camera that has `clone_per_channel`.
    CopyOf(EntityId),
}

struct Stage {
    instance: InstanceId,
    is_noise: bool,
    aim: Aim,
}

/// A change that a camera must take in before more time passes. Each outdoes the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Jolt {
    /// Its goal may have moved, and it should glide there.
    Glide,
    /// Its state is from some time ago, and it should keep just its lag.
    Reanchor,
    /// It should drop its lag, as if it had been on standby.
    Settle,
}

impl Camera {
    /// An unregistered camera with checked settings.
    pub fn new(
        name: &str,
        def: CameraDef,
        origin: Origin,
        registry: &mut Registry,
        world: &mut World,
    ) -> Self {
        let kind = registry.catalog().recall(Role::Camera, &def.type_name);
        let instance = registry.assign(None, kind, &def.props, &mut world.binder());
        let mut camera = Self {
            def,
            origin,
            name: world.refer_to_camera(name),
            binding: Binding::None,
            home: 0,
            activated: 0,
            instance,
            own_target: None,
            stages: Vec::new(),
            lens: Lens::STANDARD,
            seat: None,
            jolt: None,
            handover: None,
        };
        camera.refresh(registry, world);
        camera
    }

    /// Brings its instances into line with `def`, and with their types' declarations. Whatever keeps its type
    /// keeps its state.
    pub fn refresh(&mut self, registry: &mut Registry, world: &mut World) {
        let kind = registry.catalog().recall(Role::Camera, &self.def.type_name);
        let instance = registry.assign(Some(self.instance), kind, &self.def.props, &mut world.binder());
        if std::mem::replace(&mut self.instance, instance) != instance {
            self.seat = None;
        }
        self.def.props.clone_from(registry.props(instance));
        let own_lens = registry.declaration(instance).lens;
        self.lens = Some(self.def.lens.over(own_lens).for_kits()).filter(Lens::is_valid).unwrap_or(own_lens);
        self.own_target = world.refer_to_target(self.def.target.as_deref());

        let mut old = std::mem::take(&mut self.stages);
        for used in &self.def.stages {
            let kind = registry.catalog().recall(Role::Stage, &used.type_name);
            let kept = old
                .iter()
                .position(|stage| registry.type_of(stage.instance) == kind)
                .map(|index| old.remove(index));
            let instance = registry.assign(
                kept.as_ref().map(|stage| stage.instance),
                kind,
                &used.props,
                &mut world.binder(),
            );
            let is_noise = registry.declaration(instance).flags & abi::TYPE_ADDS_NOISE != 0;
            self.stages.push(Stage {
                instance,
                is_noise,
                aim: kept.map(|stage| stage.aim).unwrap_or_default(),
            });
        }
        old.into_iter().for_each(|stage| registry.remove(stage.instance));
        self.stages.sort_by_key(|stage| {
            (stage.is_noise, registry.declaration(stage.instance).flags & abi::TYPE_REPOSITIONS)
        });
        self.jolt(Jolt::Glide);
    }

    /// Its own instance, and then its stages'.
    pub fn instances(&self) -> impl Iterator<Item = InstanceId> {
        [self.instance].into_iter().chain(self.stages.iter().map(|stage| stage.instance))
    }

    /// Whether it can win: it is enabled, and its code is there to run.
    pub fn is_eligible(&self, registry: &Registry) -> bool {
        self.def.enabled && registry.is_ready(self.instance)
    }

    /// Its own target, or else its channel's.
    pub fn target(&self, channels: &Channels) -> Option<TargetRef> {
        self.own_target.or(channels[self.home].target)
    }

    pub fn lens(&self) -> Lens {
        self.lens
    }

    pub fn seat(&self) -> Option<SeatId> {
        self.seat
    }

    pub fn is_live(&self) -> bool {
        self.seat.is_some()
    }

    pub fn jolt(&mut self, jolt: Jolt) {
        self.jolt = self.jolt.max(Some(jolt));
    }

    /// Offers it the view that it takes over, for its next update.
    pub fn hand_over(&mut self, view: Pose, inherit: bool) {
        self.handover = Some(Box::new((view, inherit)));
    }
}
