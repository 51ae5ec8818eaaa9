//! Props that are places in the world. A call gives them in the game's space and from its origin, and all else in the
//! config's coordinates.
//!
//! They are moved before they are checked, so whatever is of the wrong shape is left for the check to refuse.

use super::catalog::Catalog;
use super::props::innermost;
use crate::base::Space;
use camkit_api::driver::Role;
use camkit_api::props::{Kind, Place, Prop};
use glam::DVec3;
use serde_json::Value as Json;

/// Takes a place out of a space, and then adds an origin.
pub struct Mapping {
    pub space: Space,
    pub origin: DVec3,
}

impl Mapping {
    #[inline]
    pub fn changes_nothing(&self) -> bool {
        self.space.is_camkits() && self.origin == DVec3::ZERO
    }

    /// For what is counted from no origin of the game's.
    pub fn without_origin(&self) -> Self {
        Self { origin: DVec3::ZERO, ..*self }
    }
}

/// Moves the places in a camera's keys: its own props, and its stages'. `unnamed` is its type if those give none.
pub fn shift_camera(catalog: &Catalog, keys: &mut Json, unnamed: &str, is_aboard: bool, by: &Mapping) {
    // Aboard a target, a camera's places are that target's own.
    let own = if is_aboard { &by.without_origin() } else { by };
    let shift_use = |role, unnamed: &str, used: &mut Json| {
        let kind = catalog.find(role, used["type"].as_str().unwrap_or(unnamed));
        if let Some((kind, props)) = kind.ok().zip(used.get_mut("props")) {
            shift_table(&catalog.declaration(kind).props, props, own);
        }
    };
    match keys.get_mut("up") {
        Some(way @ Json::Array(_)) => shift(Some(Place::Point), &Kind::Vector, way, &by.without_origin()),
        Some(Json::Object(up)) => {
            up.values_mut().for_each(|centre| shift(Some(Place::Point), &Kind::Vector, centre, by))
        }
        _ => {}
    }
    shift_use(Role::Camera, unnamed, keys);
    let stages = keys.get_mut("stages").and_then(Json::as_array_mut);
    stages.into_iter().flatten().for_each(|stage| shift_use(Role::Stage, "", stage));
}

/// Moves the places in a table of props.
pub fn shift_table(declared: &[Prop], given: &mut Json, by: &Mapping) {
    given
        .as_object_mut()
        .into_iter()
        .flatten()
        .for_each(|(name, value)| shift_prop(declared, name, value, by));
}

/// Moves the places in the value of one prop.
pub fn shift_prop(declared: &[Prop], name: &str, given: &mut Json, by: &Mapping) {
    if let Some(prop) = declared.iter().find(|prop| prop.name == name) {
        shift(prop.place, &prop.kind, given, by);
    }
}

fn shift(place: Option<Place>, kind: &Kind, given: &mut Json, by: &Mapping) {
    let games_axes = by.space.inner_axes();
    match (kind, place, given) {
        (_, None, _) if !matches!(innermost(kind), Kind::Record(_)) => {}
        (Kind::Optional(kind), _, given) => shift(place, kind, given, by),
        (Kind::List(kind), _, Json::Array(items)) => {
            items.iter_mut().for_each(|item| shift(place, kind, item, by))
        }
        (Kind::Record(fields), _, given) => shift_table(fields, given, by),
        (Kind::Vector | Kind::Float, _, Json::Object(drive)) => {
            let keys = drive.get_mut("curve").and_then(Json::as_array_mut).into_iter().flatten();
            keys.filter_map(|key| key.get_mut(1)).for_each(|result| shift(place, kind, result, by));
        }
        (Kind::Vector, _, Json::Array(parts)) => {
            if let Ok(parts) = <&mut [Json; 3]>::try_from(&mut parts[..]) {
                *parts = games_axes.map(|axis| parts[axis.index()].take());
            }
            let axes = [Place::X, Place::Y, Place::Z];
            parts.iter_mut().zip(axes).for_each(|(part, axis)| shift(Some(axis), &Kind::Float, part, by))
        }
        (Kind::Float, Some(axis), given) if !by.changes_nothing() => {
            if let Some(was) = given.as_f64() {
                *given = (by.space.length_in(was * games_axes[axis as usize].sign())
                    + by.origin[axis as usize])
                    .into();
            }
        }
        _ => {}
    }
}
