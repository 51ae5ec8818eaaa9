//! Every registered camera, and each way to switch it, as its declaration tells. A camera joins by being registered,
//! and a kit by being in `kits/`.

use camkit_tests::*;
use std::fmt;
use std::sync::LazyLock;

/// A camera type and its props.
#[derive(Clone)]
pub struct Setup {
    listing: Value,
    props: Value,
    /// Whether a prop ties it to something in the world, besides its target.
    pub is_pinned: bool,
}

static ROSTER: LazyLock<Vec<Setup>> = LazyLock::new(|| {
    let listed = Project::new("").with_every_kit().serve(&["--no-watch"]).call("list_cameras", json!({}));
    let mut roster = Vec::new();
    // A mix has only the shots of its parts.
    for listing in listed.as_array().unwrap().iter().filter(|listing| listing["name"] != "mix") {
        let plain = Setup { listing: listing.clone(), props: json!({}), is_pinned: false };
        for (name, prop) in listing["props"].as_object().unwrap() {
            let is_pinned = prop["unit"] == "m" || prop["kind"] == "target";
            let switched = |value| Setup { is_pinned, ..plain.with(json!({ name: value })) };
            roster.extend(switches(prop).into_iter().map(switched));
        }
        roster.push(plain);
    }
    roster
});

/// The values that turn on a behaviour which a prop leaves off by default.
fn switches(prop: &Value) -> Vec<Value> {
    let values = match prop["kind"].as_str().unwrap() {
        "bool" => json!([false, true]),
        "enum" => prop["choices"].clone(),
        _ if prop["optional"] != true => json!([]),
        "float" => json!([0.25]),
        "vector" => json!([[3, 6, 9]]),
        "record" => json!([{}]),
        "track" => json!(["rail"]),
        "target" => json!(["partner"]),
        _ => json!([]),
    };
    values.as_array().unwrap().iter().filter(|value| **value != prop["default"]).cloned().collect()
}

/// Each camera with no props, and with each of its switches in turn.
pub fn all() -> impl Iterator<Item = &'static Setup> {
    ROSTER.iter()
}

/// Each camera with no props.
pub fn plain() -> impl Iterator<Item = &'static Setup> {
    all().filter(|camera| camera.props == json!({}))
}

/// One camera with no props.
pub fn named(name: &str) -> &'static Setup {
    plain().find(|camera| camera.listing["name"] == name).unwrap()
}

impl Setup {
    /// Whether its declaration sets that flag.
    pub fn claims(&self, flag: &str) -> bool {
        self.listing[flag] == true
    }

    /// Whether it declares that prop.
    pub fn has(&self, prop: &str) -> bool {
        self.listing["props"][prop].is_object()
    }

    /// Whether that prop is set.
    pub fn is_given(&self, prop: &str) -> bool {
        self.props.get(prop).is_some()
    }

    /// Whether it has been given a speed of its own.
    pub fn keeps_moving(&self) -> bool {
        self.props.as_object().unwrap().keys().any(|name| self.listing["props"][name]["unit"] == "m/s")
    }

    /// The same, with those of these props that it declares.
    pub fn with(&self, props: Value) -> Self {
        let mut changed = self.clone();
        for (name, value) in props.as_object().unwrap().iter().filter(|(name, _)| self.has(name)) {
            changed.props[name] = value.clone();
        }
        changed
    }

    /// A game about `origin`, where the target stands. That rides a straight track along +X, for cameras that need one.
    pub fn stage(&self, origin: DVec3) -> Game {
        let at = |x: f64, y: f64, z: f64| origin + DVec3::new(x, y, z);
        let config = format!(
            "manager = {{ primary_rig = 'rig', target = 'hero' }}
            rigs.rig.cameras.away = {{ type = 'fixed', priority = -1 }}
            world.tracks.road.points = [{origin}, {}]
            world.tracks.rail.points = [{}, {}]
            world.targets = {{ hero.position = {origin}, partner.position = {} }}",
            at(2000.0, 0.0, 0.0),
            at(-20.0, 4.0, 9.0),
            at(2000.0, 4.0, 9.0),
            at(-2.0, 0.0, -5.0),
        );
        let project =
            self.listing["kit"].as_str().into_iter().fold(Project::new(&config), Project::with_shipped_kit);
        let mut game = project.serve(&["--no-watch"]);
        game.call("warp_target", json!({ "name": "hero", "position": origin, "track": "road" }));
        let props = self.props_about(origin);
        game.call(
            "add_camera",
            json!({ "name": "main", "parent": "ch0", "type": self.listing["name"], "props": props }),
        );
        game
    }

    /// The vectors of a camera that follows nothing are places, and move with the origin.
    fn props_about(&self, origin: DVec3) -> Value {
        let mut props = self.props.clone();
        for (name, prop) in self.listing["props"].as_object().unwrap() {
            let value = self.props.get(name).unwrap_or(&prop["default"]);
            if prop["kind"] == "vector" && !value.is_null() && !self.claims("follows_target") {
                props[name] = json!(vector(value) + origin);
            }
        }
        props
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} with {}", self.listing["name"], self.props)
    }
}
