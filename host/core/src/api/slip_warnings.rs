//! Warnings of what is probably a slip, where only play can tell: limits that calls have crossed, and targets that
//! are needed and have never existed. Both wait for a step, by when the game has made all of a frame's calls.

use super::manager::Manager;
use crate::base::{Event, Marks, suggest_from_table};
use crate::rigs::{Camera, EntityId};
use crate::types::{InstanceId, limits};
use camkit_api::{TargetRef, abi};

/// With no name near a missing one, the targets are listed if there are at most this many.
const MAX_LISTED: usize = 8;

/// Who needs a target.
#[derive(Clone, Copy)]
enum User {
    Camera(EntityId),
    Stage(EntityId, InstanceId),
    Arbiter(InstanceId),
    Mover(TargetRef),
    Group(TargetRef),
    // These two go by their place in the config.
    Tug(usize),
    Collider(usize),
}

impl Manager {
    #[inline]
    pub(super) fn report_crossed_limits(&mut self) {
        while let Some(id) = self.slips.tuned.pop() {
            self.check_limits(id);
        }
    }

    fn check_limits(&mut self, id: EntityId) {
        let (known, mut crossed) = (self.slips.crossed.remove(id).unwrap_or_default(), Vec::new());
        let Some(camera) = self.rigs.camera(id) else { return };
        for instance in camera.instances() {
            for crossing in
                limits::crossings(&self.types.declaration(instance).props, self.types.props(instance))
            {
                let pair = (instance, crossing.names.clone());
                if !known.contains(&pair) {
                    let user = self.name_user(user_in(id, camera, instance));
                    self.events.push(Event::warning(format!("{user} {crossing}")));
                }
                crossed.push(pair);
            }
        }
        if !crossed.is_empty() {
            self.slips.crossed.insert(id, crossed);
        }
    }

    /// Warns for the cameras that had no pose to give.
    #[inline]
    pub(super) fn report_held_cameras(&mut self) {
        if self.evaluator.has_poseless() {
            self.find_held_cameras();
        }
    }

    #[inline(never)]
    fn find_held_cameras(&mut self) {
        let mut missing = Vec::new();
        self.evaluator.take_poseless(|camera, target| {
            missing.extend(self.world.targets().is_awaited(target).then_some((User::Camera(camera), target)))
        });
        if !missing.is_empty() {
            self.report_missing(missing);
        }
    }

    /// Warns for all else that is in use. Call it before the director forgets which views have changed.
    #[inline]
    pub(super) fn report_missing_targets(&mut self) {
        if self.world.targets().awaits_any() && self.is_playing() {
            self.find_missing_targets();
        }
    }

    /// Only the views that have changed can have new needs, unless something has named a target since the last time.
    #[inline(never)]
    fn find_missing_targets(&mut self) {
        let has_new_references = self.world.take_new_references();
        let (mut seen, mut missing) = (std::mem::take(&mut self.slips.seen), Vec::new());
        let mut need = |user, target| self.find_missing_in(user, target, &mut seen, &mut missing);
        let routes = self.director.routes();
        if has_new_references {
            routes.iter().for_each(|route| self.visit_needs(route.drawn, route.channel, &mut need));
            for (target, mover) in self.world.movers() {
                self.visit_props(User::Mover(target), mover, &mut need);
            }
            let world = &self.rigs.config().world;
            let tugs = world.tugs.values().enumerate().map(|(place, tug)| (User::Tug(place), &tug.target));
            let colliders = world.colliders.values().enumerate();
            for (user, name) in tugs.chain(colliders.map(|(place, def)| (User::Collider(place), &def.target)))
            {
                let carrier = name.as_ref().and_then(|name| self.world.targets().lookup(name));
                carrier.into_iter().for_each(|target| need(user, target));
            }
        } else {
            let changed = self.director.changed_views().iter().map(|view| &routes[view as usize]);
            changed.for_each(|route| self.visit_needs(route.drawn, route.channel, &mut need));
        }
        seen.clear();
        self.slips.seen = seen;
        self.report_missing(missing);
    }

    /// Visits the targets that a view needs, for the camera that it draws and for its channel's arbiter.
    fn visit_needs(
        &self,
        drawn: Option<EntityId>,
        channel: Option<u32>,
        need: &mut dyn FnMut(User, TargetRef),
    ) {
        if let Some((id, camera)) = drawn.and_then(|id| Some((id, self.rigs.camera(id)?))) {
            let has = |flag| self.types.declaration(camera.instance).flags & flag != 0;
            // A camera that stands still and has a point to watch can do without its channel's target.
            let is_aimless = self.evaluator.shot(camera).is_none_or(|shot| shot.stable.subject.is_none());
            let uses_target = camera.own_target.is_some()
                || has(abi::TYPE_FOLLOWS_TARGET)
                || (has(abi::TYPE_AIMS_AT_TARGET) && is_aimless);
            if let Some(target) = self.rigs.target_of(camera).filter(|_| uses_target) {
                need(User::Camera(id), target);
            }
            let carrier = camera.aboard.or(self.rigs.channels()[camera.home].aboard);
            carrier.into_iter().for_each(|carrier| need(User::Camera(id), carrier));
            camera
                .instances()
                .for_each(|instance| self.visit_props(user_in(id, camera, instance), instance, need));
        }
        for arbiter in channel.into_iter().flat_map(|channel| self.rigs.arbiters_of(channel, &self.types)) {
            self.visit_props(User::Arbiter(arbiter), arbiter, need);
        }
    }

    fn visit_props(&self, user: User, instance: InstanceId, need: &mut dyn FnMut(User, TargetRef)) {
        let targets = self.world.targets();
        self.types.visit_targets(instance, &mut |name| {
            targets.lookup(name).into_iter().for_each(|id| need(user, id))
        });
    }

    /// Adds a target to `missing` if it has never existed, or any such member if it is a group.
    fn find_missing_in(
        &self,
        user: User,
        target: TargetRef,
        seen: &mut Marks,
        missing: &mut Vec<(User, TargetRef)>,
    ) {
        if !seen.has(target.0) {
            seen.mark(target.0);
            missing.extend(self.world.targets().is_awaited(target).then_some((user, target)));
            for member in self.world.members_in(target) {
                self.find_missing_in(User::Group(target), member.target, seen, missing);
            }
        }
    }

    #[cold]
    fn report_missing(&mut self, missing: Vec<(User, TargetRef)>) {
        for (user, target) in missing {
            if self.world.stop_awaiting(target) {
                let (user, name) = (self.name_user(user), self.world.targets().name(target));
                let hint = self.offer_targets(name);
                self.events.push(Event::warning(format!(
                    "{user} needs the target `{name}`, which does not exist.{hint}"
                )));
            }
        }
    }

    fn offer_targets(&self, name: &str) -> String {
        let targets = self.world.targets();
        let known = || targets.ids().map(|id| &**targets.name(id));
        let first = Vec::from_iter(known().take(MAX_LISTED + 1));
        match suggest_from_table(name, known(), |name| targets.existing(name).is_some()) {
            none if none.is_empty() && (1..=MAX_LISTED).contains(&first.len()) => {
                format!(" Known: `{}`.", first.join("`, `"))
            }
            nearest => nearest,
        }
    }

    fn name_user(&self, user: User) -> String {
        let targets = self.world.targets();
        match user {
            User::Camera(id) => self.rigs.name(id).to_string(),
            User::Stage(id, stage) => {
                format!("the `{}` stage of {}", self.types.label(stage), self.rigs.name(id))
            }
            User::Arbiter(arbiter) => format!("the `{}` arbiter", self.types.label(arbiter)),
            User::Mover(target) => format!("the mover of `{}`", targets.name(target)),
            User::Tug(place) => format!("the tug `{}`", self.rigs.config().world.tugs.keys()[place]),
            User::Collider(place) => {
                format!("the collider `{}`", self.rigs.config().world.colliders.keys()[place])
            }
            User::Group(group) => format!("the group `{}`", targets.name(group)),
        }
    }
}

fn user_in(id: EntityId, camera: &Camera, instance: InstanceId) -> User {
    if instance == camera.instance { User::Camera(id) } else { User::Stage(id, instance) }
}
