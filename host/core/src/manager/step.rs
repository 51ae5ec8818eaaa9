//! One step, from the movers to the frame.

use super::spawning::Phase;
use super::{Manager, Reload};
use crate::base::{At, ensure};
use crate::config::Config;
use crate::physics::StepServices;
use crate::tree::EntityId;
use crate::types::{Catalog, Owner, Registry};
use crate::{Event, Frame, Physics, Result, builtin};
use camkit_api::abi;

/// The longest step, in seconds.
const MAX_DT: f64 = 1e6;

/// What only the owner of a manager's files and clock does. Games reach it through `camkit::Host`.
#[doc(hidden)]
pub trait Hosting {
    /// A manager in its lobby, with an empty config and the built-in types.
    fn empty() -> Self;
    /// The running config.
    fn config(&self) -> &Config;
    /// The types that a config may name.
    fn catalog(&self) -> &Catalog;
    /// What calls have changed in a camera's props and lens.
    fn tuning(&self, camera: &str) -> Result<super::Tuning>;
    /// Applies a config and kits that fit each other.
    fn apply(&mut self, reload: Reload);
    /// Adds to the events of the next frame.
    fn announce(&mut self, event: Event);
    /// The events since the last frame.
    fn pending_events(&self) -> &[Event];
    /// The calls accepted since this list was last drained, as the protocol's methods and params. They are noted
    /// while it is `Some`. Steps and reloads are not among them.
    fn journal(&mut self) -> &mut Option<Vec<(&'static str, serde_json::Value)>>;
    /// Lets `dt` seconds pass.
    fn advance(&mut self, dt: f64, physics: Option<&dyn Physics>) -> Result<()>;
    /// The latest step's views, with every event since this was last called.
    fn take_frame(&mut self) -> &Frame;
    /// What [`take_frame`](Self::take_frame) last returned.
    fn frame(&self) -> &Frame;
}

impl Hosting for Manager {
    fn empty() -> Self {
        let mut registry = Registry::default();
        for registration in builtin::registrations() {
            registry.register(Owner::BuiltIn, registration).expect("the built-in types are valid");
        }
        let mut manager = Self {
            config: Default::default(),
            phase: Phase::Lobby,
            registry,
            world: Default::default(),
            movers: Default::default(),
            steering: Default::default(),
            tree: Default::default(),
            cameras: Default::default(),
            cores: Default::default(),
            level_cores: Vec::new(),
            cloned: Vec::new(),
            added_cameras: Default::default(),
            channels: Default::default(),
            influences: Default::default(),
            arbitration: Default::default(),
            pipeline: Default::default(),
            screen: Default::default(),
            config_warnings: Default::default(),
            events: Vec::new(),
            frame: Frame::default(),
            journal: Default::default(),
            steadiness: Default::default(),
        };
        manager.channels.grow_to(1);
        manager
    }

    fn config(&self) -> &Config {
        &self.config
    }

    fn catalog(&self) -> &Catalog {
        self.registry.catalog()
    }

    fn tuning(&self, camera: &str) -> Result<super::Tuning> {
        self.find_tuning(camera)
    }

    fn apply(&mut self, reload: Reload) {
        self.disturb();
        self.reload(reload);
    }

    fn announce(&mut self, event: Event) {
        self.events.push(event);
    }

    fn pending_events(&self) -> &[Event] {
        &self.events
    }

    fn journal(&mut self) -> &mut Option<Vec<(&'static str, serde_json::Value)>> {
        &mut self.journal.calls
    }

    fn advance(&mut self, dt: f64, physics: Option<&dyn Physics>) -> Result<()> {
        ensure!(
            (0.0..=MAX_DT).contains(&dt),
            OutOfRange,
            "{dt} is out of range: it must be from 0 to {MAX_DT} seconds"
        )
        .at("dt")?;
        let services = self.world.services(physics);
        if self.journal.take_news() | self.world.targets.take_births() {
            self.disturb();
        }
        if !self.steadiness.is_steady {
            self.catch_up(&services);
        }
        if dt > 0.0 {
            self.move_targets(dt, &services);
        }
        self.world.settle(&mut self.events);
        self.present(dt, &services);
        self.world.inputs.end_step();

        // A fault is mended within its step, so no frame is drawn by a benched camera.
        while self.registry.has_faults_or_warnings() && self.recover_from_faults() {
            self.catch_up(&services);
            self.present(0.0, &services);
        }
        Ok(())
    }

    fn take_frame(&mut self) -> &Frame {
        self.frame.events.clear();
        std::mem::swap(&mut self.frame.events, &mut self.events);
        &self.frame
    }

    fn frame(&self) -> &Frame {
        &self.frame
    }
}

impl Manager {
    /// Lets the live cameras take in what calls and reloads have done since the last step.
    fn catch_up(&mut self, services: &StepServices) {
        self.world.update_groups();
        loop {
            let stances = self.stances_before_warp();
            let Self { pipeline, cameras, channels, world, registry, .. } = self;
            pipeline.catch_up(cameras, channels, &world.targets, registry, &world.scene(0.0), services);
            self.count_warps(stances);
            self.pose_new_candidates(services);
            self.pipeline.report_missing(&mut self.world, &self.tree, &mut self.events);
            self.world.targets.forget_jumps();
            if !self.recover_from_faults() {
                return;
            }
        }
    }

    fn present(&mut self, dt: f64, services: &StepServices) {
        if !self.steadiness.is_steady || self.arbitration.is_watchful {
            self.arbitrate(dt, services);
        }
        if !self.steadiness.is_steady {
            self.arrange_views(dt);
        }
        self.pose_views(dt, services);
        self.pipeline.report_missing(&mut self.world, &self.tree, &mut self.events);
    }

    /// Works out what each view draws and where, and so which cameras are live.
    fn arrange_views(&mut self, dt: f64) {
        self.list_panes();
        for index in 0..self.screen.panes.len() {
            let pane = self.screen.panes[index];
            self.route(pane.core, pane.channel, dt);
        }
        self.lay_out();
        self.list_live_cameras();
        self.label_views();
    }

    fn needs_poses(&self, channel: u32) -> bool {
        let flags = self.arbiter_of(channel).map_or(0, |arbiter| self.registry.declaration(arbiter).flags);
        flags & abi::TYPE_NEEDS_POSES != 0
    }

    /// Wakes the cameras whose poses an arbiter is about to ask for, so that its first verdict is as good as any.
    fn pose_new_candidates(&mut self, services: &StepServices) {
        let is_new = |id: &EntityId| self.cameras[*id].def.enabled && !self.cameras[*id].is_live();
        let lacks_poses = |id: u32| {
            self.needs_poses(id) && self.core_of(id).is_some() && self.channels[id].table().iter().any(is_new)
        };
        if self.channels.ids().any(lacks_poses) {
            self.list_panes();
            self.lay_out();
            self.list_live_cameras();
            let scene = self.world.scene(0.0);
            self.pipeline.update(&mut self.cameras, &mut self.registry, &scene, services, |_, _| {});
        }
    }

    fn list_live_cameras(&mut self) {
        for pane in &self.screen.panes {
            let watched = pane.channel.filter(|channel| self.needs_poses(*channel));
            let standby = watched.map_or(&[][..], |channel| self.channels[channel].table());
            for id in self.cores[pane.core].mix.cameras() {
                if let Some(camera) = self.cameras.get_mut(id) {
                    self.pipeline.list(id, camera, pane.aspect);
                }
            }
            for &id in standby {
                if self.cameras[id].def.enabled {
                    self.pipeline.list(id, &mut self.cameras[id], pane.aspect);
                }
            }
        }
        self.pipeline.close_list(&mut self.cameras, &self.channels, &self.world.targets, &self.registry);
    }

    /// Finishes a change to the rigs: arbitrates, and tidies up after any core that has gone.
    pub(super) fn settle(&mut self) {
        // The manager's arbiter judges the channels together, so one that leaves can change the rest.
        if self.arbitration.arbiter.is_some() {
            self.channels.mark_all_stale();
        }
        self.arbitrate(0.0, &self.world.services(None));
        for channel in self.channels.ids() {
            if self.core_of(channel).is_none() {
                self.drop_pick(channel);
            }
        }
        self.watch_main_view();
    }
}
