//! A camera entity: its settings and its instances.

use super::channels::Binding;
use super::drives::Drives;
use super::tree::EntityId;
use crate::config::{CameraDef, Lens, LensDef};
use crate::types::{InstanceId, Registry};
use crate::world::World;
use camkit_api::driver::Role;
use camkit_api::{CameraRef, TargetRef, abi};
use std::sync::Arc;

/// Other layers only ever get to read one.
pub struct Camera {
    /// Its settings now: the config's, with whatever calls have changed.
    pub def: Arc<CameraDef>,
    pub origin: Origin,
    pub name: CameraRef,
    pub binding: Binding,
    /// The channel whose input it reads, and whose target it follows unless it has its own.
    pub home: u32,
    /// When it was activated or enabled. The later wins a tie.
    pub activated: u64,
    /// It gets another when its type changes.
    pub instance: InstanceId,
    pub own_target: Option<TargetRef>,
    pub aboard: Option<TargetRef>,
    /// In the config's order.
    pub stages: Box<[InstanceId]>,
    /// As its plain numbers have it.
    pub lens: Lens,
    pub drives: Option<Arc<Drives>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Config,
    Call,
    Pick,
    /// A rig's copy of a level camera that has `clone_per_channel`.
    CopyOf(EntityId),
}

impl Camera {
    /// An unregistered camera with checked settings.
    pub(super) fn new(
        name: CameraRef,
        def: Arc<CameraDef>,
        origin: Origin,
        types: &mut Registry,
        world: &mut World,
    ) -> Self {
        let kind = types.catalog().recall(Role::Camera, &def.type_name);
        let instance = types.assign(None, kind, &def.props, &mut world.binder());
        let (binding, stages, lens) = (Binding::None, Box::default(), Lens::default());
        let mut camera = Self {
            def,
            origin,
            name,
            binding,
            home: 0,
            activated: 0,
            instance,
            own_target: None,
            aboard: None,
            drives: None,
            stages,
            lens,
        };
        camera.refresh(types, world);
        camera
    }

    /// A camera like it with instances of its own, which the caller must remove.
    pub fn stand_in(&self, types: &mut Registry, world: &mut World) -> Self {
        Self { home: self.home, ..Self::new(self.name, self.def.clone(), self.origin, types, world) }
    }

    /// Brings its instances into line with `def`, and with their types' declarations. Whatever keeps its type
    /// keeps its state.
    pub(super) fn refresh(&mut self, types: &mut Registry, world: &mut World) {
        let kind = types.catalog().recall(Role::Camera, &self.def.type_name);
        self.instance = types.assign(Some(self.instance), kind, &self.def.props, &mut world.binder());
        if self.def.props != *types.props(self.instance) {
            Arc::make_mut(&mut self.def).props = types.props(self.instance).clone();
        }
        self.refresh_lens(types);
        self.own_target = world.refer_to_target(self.def.target.as_deref());

        self.aboard = world.refer_to_target(self.def.aboard.as_deref());

        let (old, uses) = (
            std::mem::take(&mut self.stages),
            self.def.stages.iter().map(|stage| (&stage.type_name, &stage.props)),
        );
        self.stages = types.assign_all(old.into(), Role::Stage, uses, &mut world.binder()).into();
        for (place, stage) in self.stages.iter().enumerate() {
            if self.def.stages[place].props != *types.props(*stage) {
                Arc::make_mut(&mut self.def).stages[place].props = types.props(*stage).clone();
            }
        }
        self.refresh_drives(types, world);
    }

    pub(super) fn refresh_drives(&mut self, types: &Registry, world: &mut World) {
        let is_mix = types.catalog().is_mix(types.type_of(self.instance));
        self.drives = Drives::of(&self.def, is_mix, self.instances(), types, world).map(Arc::new);
    }

    pub(super) fn refresh_lens(&mut self, types: &Registry) {
        let own = types.declaration(self.instance).lens;
        let lens = self.plain_lens().over(own);
        self.lens = if lens.for_kits().is_valid() { lens.drawable() } else { lens.with(own) };
    }

    /// The keys of its lens that are no drives.
    pub fn plain_lens(&self) -> LensDef {
        LensDef::read(self.def.lens_with(&[]), |_, _, _| Ok(())).unwrap_or_default()
    }

    /// Each stage's place in the config and its instance, in the order in which they run.
    pub fn running_order<'a>(
        &'a self,
        types: &'a Registry,
    ) -> impl Iterator<Item = (usize, InstanceId)> + 'a {
        let phases = abi::TYPE_REPOSITIONS | abi::TYPE_ADDS_NOISE;
        let in_phase = move |phase| {
            let stages = self.stages.iter().copied().enumerate();
            stages.filter(move |(_, stage)| types.declaration(*stage).flags & phases == phase)
        };
        [0, abi::TYPE_REPOSITIONS, abi::TYPE_ADDS_NOISE, phases].into_iter().flat_map(in_phase)
    }

    /// A lens can be the cause of a fault, as a prop can.
    pub(super) fn note_new_lens(&self, types: &mut Registry) {
        self.instances().for_each(|instance| types.note_retuning(instance));
    }

    /// Its own instance, and then its stages'.
    pub fn instances(&self) -> impl Iterator<Item = InstanceId> {
        [self.instance].into_iter().chain(self.stages.iter().copied())
    }

    /// Whether it can win: it is enabled, and its code is there to run.
    pub fn is_eligible(&self, types: &Registry) -> bool {
        self.def.enabled && types.is_ready(self.instance)
    }
}
