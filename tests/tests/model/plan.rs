//! A config in a few plain values, and the edits that a designer can make to it.

use camkit_tests::{Value, json};
use std::collections::BTreeMap;
use std::fmt::Write;

/// The level camera that has `clone_per_channel`.
pub const CLONED: &str = "drone";
/// The cameras that a list of arbiters prefers, in its order.
pub const FAVOURITES: [&str; 2] = ["b", "a"];
/// Sets of a camera's keys that shape its shot, and must never change who wins.
pub const LOOKS: [&str; 8] = [
    "",
    "extends = 'soft'",
    "up = 'target'",
    "up.from = [0, -90, 0]\naboard = 'p1'",
    "clock = 'real'",
    "outputs.glow.by = 'heat'\nlens.fov = { by = 'target:speed', curve = [[0, 50], [9, 70]], half_life = 0.2 }",
    "lens = { f_stop = 2, focus_distance = 3, shift = [0.1, 0], roll = { by = 'camera:pitch' } }",
    "stages = [{ type = 'collide', props.layers = ['solid'] }, { type = 'noise', enabled = false }]",
];
/// The camera that the zone raises, and by how much.
pub const ZONE: (&str, i32) = ("c", 2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Local,
    AllChannels,
    Cloned,
    Bound(usize),
    Shared,
    Unbound,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Def {
    /// A camera type. `counter` comes from the kit.
    pub kind: &'static str,
    pub priority: i32,
    pub scope: Scope,
    /// One of [`LOOKS`].
    pub look: &'static str,
}

impl Def {
    pub fn keys(&self) -> Value {
        let mut keys = match self.scope {
            Scope::Local => json!({ "scope": "local" }),
            Scope::AllChannels => json!({ "scope": "all_channels" }),
            Scope::Cloned => json!({ "scope": "all_channels", "clone_per_channel": true }),
            Scope::Bound(channel) => json!({ "scope": "true_unique", "bound_channel": channel }),
            Scope::Shared => json!({ "scope": "true_unique", "all_channels_share": true }),
            Scope::Unbound => json!({ "scope": "true_unique" }),
        };
        (keys["type"], keys["priority"]) = (self.kind.into(), self.priority.into());
        keys.as_object_mut().unwrap().append(&mut toml::from_str(self.look).unwrap());
        keys
    }
}

pub type Defs = BTreeMap<&'static str, Def>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seat {
    pub rig: Option<usize>,
    pub target: &'static str,
    pub enabled: bool,
    pub shared_view: bool,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub instanced: bool,
    pub primary: Option<usize>,
    pub count: Option<usize>,
    pub seats: Vec<Seat>,
    pub rigs: [Defs; 2],
    pub level: Defs,
    pub level_cores: usize,
    pub zone: bool,
    /// How many of the [`FAVOURITES`] have an arbiter.
    pub arbiters: usize,
    /// That of the preset `soft`.
    pub fov: u32,
    pub shape: &'static str,
}

#[derive(Clone, Debug)]
pub enum Edit {
    Instanced(bool),
    Primary(Option<usize>),
    Count(Option<usize>),
    /// Replaces a channel, or adds one.
    Seat(usize, Seat),
    DropSeat,
    /// Defines or deletes a camera in a rig, or with none in the level.
    Camera(Option<usize>, &'static str, Option<Def>),
    LevelCores(usize),
    Zone(bool),
    Arbiters(usize),
    Preset(u32),
    Shape(&'static str),
}

impl Plan {
    /// Three players on two kinds of rig, with a shared camera and a cloned one.
    pub fn new() -> Self {
        let def = |kind, priority, scope| Def { kind, priority, scope, look: "" };
        let seat = |rig, target| Seat { rig, target, enabled: true, shared_view: false };
        Self {
            instanced: true,
            primary: Some(0),
            count: None,
            seats: vec![seat(None, "p0"), seat(Some(1), "p1"), seat(None, "p2")],
            rigs: [
                [("a", def("default", 1, Scope::Local)), ("b", def("counter", 0, Scope::Local))].into(),
                [("a", def("chase", 1, Scope::Local)), ("c", def("follow", 0, Scope::AllChannels))].into(),
            ],
            level: [("c", def("fixed", 0, Scope::Shared)), (CLONED, def("side", 0, Scope::Cloned))].into(),
            level_cores: 0,
            zone: true,
            arbiters: 0,
            fov: 50,
            shape: "spherical",
        }
    }

    pub fn edited(mut self, edits: &[Edit]) -> Self {
        edits.iter().for_each(|edit| self.edit(edit));
        self
    }

    fn edit(&mut self, edit: &Edit) {
        match *edit {
            Edit::Instanced(on) => self.instanced = on,
            Edit::Primary(rig) => self.primary = rig,
            Edit::Count(count) => self.count = count,
            Edit::Seat(id, seat) if id < self.seats.len() => self.seats[id] = seat,
            Edit::Seat(_, seat) => self.seats.push(seat),
            Edit::DropSeat => drop(self.seats.pop()),
            Edit::Camera(rig, name, def) => {
                let defs = rig.map_or(&mut self.level, |rig| &mut self.rigs[rig]);
                defs.remove(name);
                defs.extend(def.map(|def| (name, def)));
            }
            Edit::LevelCores(count) => self.level_cores = count,
            Edit::Zone(on) => self.zone = on,
            Edit::Arbiters(count) => self.arbiters = count,
            Edit::Preset(fov) => self.fov = fov,
            Edit::Shape(shape) => self.shape = shape,
        }
    }

    pub fn is_tier_2(&self) -> bool {
        !self.instanced && self.primary.is_none()
    }

    pub fn seat(&self, id: usize) -> Option<&Seat> {
        self.seats.get(id).filter(|_| self.instanced)
    }

    pub fn channels(&self) -> usize {
        if self.instanced { self.seats.len().max(1) } else { 1 }
    }

    pub fn takes_rig(&self, id: usize) -> bool {
        self.seat(id).map_or(id == 0 && !self.instanced && !self.is_tier_2(), |seat| !seat.shared_view)
    }

    pub fn rig_of(&self, id: usize) -> Option<usize> {
        self.seat(id).and_then(|seat| seat.rig).or(self.primary).filter(|_| self.takes_rig(id))
    }

    pub fn target_of(&self, id: usize) -> Option<&'static str> {
        let listed = self.seats.get(id).filter(|_| self.instanced || id > 0);
        listed.map(|seat| seat.target).or((id == 0).then_some("p0"))
    }

    pub fn allows(&self, def: &Def) -> bool {
        !matches!(def.scope, Scope::Bound(id) if self.instanced && id >= self.channels())
    }

    pub fn is_valid(&self) -> bool {
        let unique = |def: &Def| matches!(def.scope, Scope::Bound(_) | Scope::Shared | Scope::Unbound);
        let users = |rig| (0..self.channels()).filter(|id| self.rig_of(*id) == Some(rig)).count();
        self.rigs.iter().chain([&self.level]).flat_map(Defs::values).all(|def| self.allows(def))
            && self.seats.first().is_none_or(|seat| !seat.shared_view)
            && (0..2).all(|rig| users(rig) <= 1 || !self.rigs[rig].values().any(unique))
    }

    pub fn toml(&self) -> String {
        let mut text = format!(
            "kits.unload = true\nvalues.heat = 0\npresets.soft = {{ lens.fov = {}, stages = [{{ type = 'noise' }}] }}
            world.colliders.deck = {{ box = {{ center = [0, -1, 0], size = [9, 1, 9] }}, target = 'p1', layers = ['solid'] }}
            [manager]\ntarget = 'p0'\nenable_instanced_channels = {}\n",
            self.fov, self.instanced
        );
        text.extend(self.primary.map(|rig| format!("primary_rig = 'r{rig}'\n")));
        text.extend(self.count.map(|count| format!("active_channel_count = {count}\n")));
        let arbiters =
            FAVOURITES.map(|camera| format!("{{ type = 'favourite', props.camera = '{camera}' }}"));
        text.extend(match &arbiters[..self.arbiters] {
            [] => None,
            [one] => Some(format!("arbiter = {one}\n")),
            list => Some(format!("arbiter = [{}]\n", list.join(", "))),
        });
        for Seat { rig, target, enabled, shared_view } in &self.seats {
            writeln!(text, "[[manager.channels]]\ntarget = '{target}'\nenabled_by_default = {enabled}")
                .unwrap();
            text.extend(rig.map(|rig| format!("rig = 'r{rig}'\n")));
            text.extend(shared_view.then_some("policy = 'shared_view'\n"));
        }
        for (table, defs) in [("rigs.r0", &self.rigs[0]), ("rigs.r1", &self.rigs[1]), ("level", &self.level)]
        {
            writeln!(text, "[{table}]").unwrap();
            for (name, def) in defs {
                writeln!(text, "cameras.{name} = {}", toml::Value::try_from(def.keys()).unwrap()).unwrap();
            }
        }
        text.extend((0..self.level_cores).map(|core| format!("[level.cores.screen{core}]\n")));
        if self.zone {
            let (camera, amount) = ZONE;
            writeln!(text, "[world.zones.pit]\ncamera = '{camera}'\namount = {amount}").unwrap();
            text += "sphere = { center = [0, 0, -50], radius = 5 }\n";
        }
        text + &format!("[[blends]]\nseconds = 2\ninherit = true\nshape = '{}'\n", self.shape)
    }
}
