//! The rules of arbitration, stated a second time. There is no tree, stamp or table here: each answer is worked
//! out afresh from one list of cameras.

use super::calls::{Call, Path};
use super::plan::{CLONED, Def, Defs, FAVOURITES, Plan, Scope, ZONE};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Lobby,
    Playing,
    Loading,
}

#[derive(Clone, Copy)]
struct Camera {
    path: Path,
    def: Def,
    enabled: bool,
    from_config: bool,
}

#[derive(Clone, Copy, Default)]
struct Channel {
    rig: Option<usize>,
    target: Option<&'static str>,
    joined: Option<bool>,
}

/// Whether a target is in the zone, and whether it will be once time passes.
#[derive(Clone, Copy)]
struct Target {
    inside: bool,
    bound_inside: bool,
}

#[derive(Clone)]
pub struct Model {
    pub plan: Plan,
    pub phase: Phase,
    pub has_kit: bool,
    /// In the order of their activation, so the later wins a tie.
    cameras: Vec<Camera>,
    channels: Vec<Channel>,
    count: Option<usize>,
    targets: BTreeMap<&'static str, Target>,
    influences: BTreeMap<(&'static str, Option<&'static str>), (&'static str, i32)>,
}

impl Model {
    pub fn new(plan: Plan) -> Self {
        let mut model = Self {
            channels: (0..8).map(|id| Channel { target: plan.target_of(id), ..Channel::default() }).collect(),
            plan: plan.clone(),
            phase: Phase::Lobby,
            has_kit: true,
            cameras: Vec::new(),
            count: None,
            targets: BTreeMap::new(),
            influences: BTreeMap::new(),
        };
        model.redefine(None, &Defs::new(), &plan.level);
        model
    }

    pub fn is_active(&self, id: usize) -> bool {
        self.channels[id].rig.is_some() || (id == 0 && (self.plan.is_tier_2() || self.plan.level_cores > 0))
    }

    fn standing(&self, id: usize) -> impl Iterator<Item = &Camera> {
        self.cameras.iter().filter(move |camera| match (camera.def.scope, camera.path.0) {
            (Scope::Shared, _) => self.is_active(id),
            (Scope::Bound(bound), _) => bound == id,
            (Scope::Unbound, _) => false,
            (Scope::Cloned, None) => id == 0 && self.plan.is_tier_2(),
            (_, rig) => rig.unwrap_or(0) == id,
        })
    }

    pub fn table(&self, id: usize) -> Vec<String> {
        self.standing(id).map(|camera| camera.path.to_string()).collect()
    }

    pub fn winner(&self, id: usize) -> Option<Path> {
        let target = self.channels[id].target;
        let in_zone = target.and_then(|name| self.targets.get(name)).is_some_and(|target| target.inside);
        let called = self.influences.iter().filter(|((_, on), _)| on.is_none() || *on == target);
        let influences =
            called.map(|(_, influence)| *influence).chain((self.plan.zone && in_zone).then_some(ZONE));
        let rank = |camera: &&Camera| {
            let own = influences.clone().filter(|(name, _)| *name == camera.path.1);
            let favoured = FAVOURITES[..self.plan.arbiters]
                .iter()
                .rev()
                .position(|name| self.has_kit && camera.path.1 == *name);
            (favoured, camera.def.priority + own.map(|(_, amount)| amount).sum::<i32>())
        };
        let able = self
            .standing(id)
            .filter(|camera| camera.enabled && (self.has_kit || camera.def.kind != "counter"));
        able.max_by_key(rank).map(|camera| camera.path).filter(|_| self.is_active(id))
    }

    pub fn collapsed(&self) -> Option<Path> {
        let mut winners =
            (0..self.plan.channels()).filter(|id| self.is_active(*id)).map(|id| self.winner(id));
        let first = winners.next()??;
        (self.find(first)?.def.scope == Scope::Shared && winners.all(|other| other == Some(first)))
            .then_some(first)
    }

    pub fn pass_time(&mut self) {
        self.targets.values_mut().for_each(|target| target.inside = target.bound_inside);
    }

    /// Makes a call, unless it must be refused.
    pub fn call(&mut self, call: &Call) -> Option<()> {
        let only_if = |condition: bool| condition.then_some(());
        let channels = self.plan.channels();
        match *call {
            Call::Start => self.go(Phase::Lobby, Phase::Playing)?,
            Call::BeginLoad => self.go(Phase::Playing, Phase::Loading)?,
            Call::CompleteLoad => self.go(Phase::Loading, Phase::Playing)?,
            Call::Count(count) => {
                // It drops whoever is beyond it, and invites whomever it newly reaches.
                for id in self.count().min(count)..self.channels.len() {
                    self.channels[id].joined.take_if(|joined| !*joined || id >= count);
                }
                self.count = Some(count);
            }
            Call::Play(id, playing) => only_if(id < channels).map(|()| self.join(id, playing))?,
            Call::Restamp(from, to) => {
                only_if(self.channels[from].rig.is_some() && to < channels && self.plan.takes_rig(to))?;
                if self.channels[to].rig.is_none() {
                    self.join(from, false);
                    self.join(to, true);
                }
                (self.channels[from].rig, self.channels[to].rig) =
                    (self.channels[to].rig, self.channels[from].rig);
                for rig in self.cameras.iter_mut().filter_map(|camera| camera.path.0.as_mut()) {
                    *rig = if *rig == from {
                        to
                    } else if *rig == to {
                        from
                    } else {
                        *rig
                    };
                }
            }
            Call::Follow(id, target) => only_if(id < channels).map(|()| self.channels[id].target = target)?,
            Call::Move(name, inside) => {
                self.targets.entry(name).or_insert(Target { inside, bound_inside: inside }).bound_inside =
                    inside;
            }
            Call::MoveBoth(into, out) => {
                only_if([into, out].iter().all(|name| self.targets.contains_key(name)))?;
                self.call(&Call::Move(into, true));
                self.call(&Call::Move(out, false));
            }
            Call::Warp(name, inside) => {
                *self.targets.get_mut(name)? = Target { inside, bound_inside: inside }
            }
            Call::RemoveTarget(name) => drop(self.targets.remove(name)?),
            Call::Priority(path, priority) => {
                self.find(path)?;
                self.family(path).for_each(|camera| camera.def.priority = priority);
            }
            Call::Enable(path, enabled) => {
                self.find(path)?;
                let woken: Vec<_> = self
                    .family(path)
                    .filter(|camera| enabled && !camera.enabled)
                    .map(|camera| camera.path)
                    .collect();
                self.family(path).for_each(|camera| camera.enabled = enabled);
                self.cameras.sort_by_key(|camera| woken.contains(&camera.path));
            }
            Call::Remove(path) => self.find(path).map(|_| self.remove(path))?,
            Call::Add(path, def) => {
                only_if(self.find(path).is_none() && self.plan.allows(&def))?;
                only_if(path.0.is_none_or(|id| self.channels[id].rig.is_some()))?;
                self.cameras.push(Camera { path, def, enabled: true, from_config: false });
            }
            Call::Influence(source, target, Some(influence)) => {
                self.influences.insert((source, target), influence);
            }
            Call::Influence(source, target, None) => drop(self.influences.remove(&(source, target))),
        }
        self.spawn_and_despawn();
        Some(())
    }

    pub fn reload(&mut self, new: Plan) {
        let mut old = std::mem::replace(&mut self.plan, new.clone());
        // An edit of a preset is an edit of each camera that extends it.
        let defs = old.rigs.iter_mut().chain([&mut old.level]).flat_map(Defs::values_mut);
        defs.filter(|def| old.fov != new.fov && def.look.contains("extends"))
            .for_each(|def| def.look = "outdated");
        self.count.take_if(|_| old.count != new.count);
        let had_clone = self.find(Path(None, CLONED)).is_some();
        self.redefine(None, &old.level, &new.level);
        for id in 0..self.channels.len() {
            let channel = &mut self.channels[id];
            let seats = old.seats.get(id).zip(new.seats.get(id));
            channel.joined.take_if(|_| seats.is_some_and(|(was, now)| was.enabled != now.enabled));
            if old.target_of(id) != new.target_of(id) {
                channel.target = new.target_of(id);
            }
            let Some(rig) = channel.rig else { continue };
            if new.rig_of(id) != old.rig_of(id) && new.rig_of(id) != Some(rig) {
                self.despawn(id);
            } else {
                self.redefine(Some(id), &old.rigs[rig], &new.rigs[rig]);
            }
        }
        for id in 0..self.channels.len() {
            if !had_clone && self.channels[id].rig.is_some() {
                self.copy_clone(id);
            }
        }
        self.spawn_and_despawn();
    }

    /// Goes back to an earlier state. The config and the kit stay, as if they had changed just after it.
    pub fn load(&mut self, saved: &Self) {
        let Self { plan, has_kit, .. } = std::mem::replace(self, saved.clone());
        self.has_kit = has_kit;
        self.reload(plan);
    }

    fn go(&mut self, from: Phase, to: Phase) -> Option<()> {
        (self.phase == from).then(|| self.phase = to)
    }

    fn count(&self) -> usize {
        self.count.or(self.plan.count).unwrap_or(usize::MAX).min(self.plan.channels())
    }

    fn plays_by_default(&self, id: usize) -> bool {
        self.plan.seat(id).is_none_or(|seat| seat.enabled && id < self.count())
    }

    fn plays(&self, id: usize) -> bool {
        self.channels[id].joined.unwrap_or(self.plays_by_default(id))
    }

    fn join(&mut self, id: usize, playing: bool) {
        if playing != self.plays(id) {
            self.channels[id].joined = (playing != self.plays_by_default(id)).then_some(playing);
        }
    }

    fn spawn_and_despawn(&mut self) {
        for id in 0..self.channels.len() {
            if !(self.phase == Phase::Playing && self.plan.takes_rig(id) && self.plays(id)) {
                self.despawn(id);
            } else if let (None, Some(rig)) = (self.channels[id].rig, self.plan.rig_of(id)) {
                self.channels[id].rig = Some(rig);
                self.copy_clone(id);
                self.redefine(Some(id), &Defs::new(), &self.plan.rigs[rig].clone());
            }
        }
    }

    fn despawn(&mut self, id: usize) {
        self.channels[id].rig = None;
        self.cameras.retain(|camera| camera.path.0 != Some(id));
    }

    fn copy_clone(&mut self, id: usize) {
        let copy =
            self.find(Path(None, CLONED)).map(|original| Camera { path: Path(Some(id), CLONED), ..original });
        self.cameras.extend(copy);
    }

    /// Applies the difference between two lists of a rig's cameras, or of the level's.
    fn redefine(&mut self, rig: Option<usize>, old: &Defs, new: &Defs) {
        for path in old.keys().filter(|name| !new.contains_key(*name)).map(|name| Path(rig, name)) {
            if self.find(path).is_some_and(|camera| camera.from_config) {
                self.remove(path);
            }
        }
        for (name, &def) in new.iter().filter(|(name, def)| old.get(*name) != Some(def)) {
            let path = Path(rig, name);
            if self.find(path).is_some_and(|camera| camera.from_config) {
                let edited = old[name].priority != def.priority;
                for camera in self.family(path) {
                    camera.def =
                        Def { priority: if edited { def.priority } else { camera.def.priority }, ..def };
                }
            } else {
                self.remove(path);
                self.cameras.push(Camera { path, def, enabled: true, from_config: true });
            }
        }
    }

    fn find(&self, path: Path) -> Option<Camera> {
        self.cameras.iter().find(|camera| camera.path == path).copied()
    }

    fn family(&mut self, path: Path) -> impl Iterator<Item = &mut Camera> {
        self.cameras.iter_mut().filter(move |camera| reaches(path, camera))
    }

    fn remove(&mut self, path: Path) {
        self.cameras.retain(|camera| !reaches(path, camera));
    }
}

/// Whether a change to `path` is one to this camera, which may be a copy of it.
fn reaches(path: Path, camera: &Camera) -> bool {
    camera.path == path || (path == Path(None, CLONED) && camera.path.1 == CLONED)
}
