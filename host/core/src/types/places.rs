//! Props that are places in the world. A call counts them from the game's origin, and all else from the config's.
//!
//! They are moved before they are checked, so whatever is of the wrong shape is left for the check to refuse.

use super::catalog::Catalog;
use super::props::innermost;
use camkit_api::driver::Role;
use camkit_api::props::{Kind, Place, Prop};
use glam::DVec3;
use serde_json::Value as Json;

/// Moves the places in a camera's keys: its own props, and its stages'. `unnamed` is its type if those give none.
pub fn shift_camera(catalog: &Catalog, keys: &mut Json, unnamed: &str, by: DVec3) {
    let shift_use = |role, unnamed: &str, used: &mut Json| {
        let kind = catalog.find(role, used["type"].as_str().unwrap_or(unnamed));
        if let Some((kind, props)) = kind.ok().zip(used.get_mut("props")) {
            shift_table(&catalog.declaration(kind).props, props, by);
        }
    };
    if let Some(centre) = keys.pointer_mut("/up/from") {
        shift(Some(Place::Point), &Kind::Vector, centre, by);
    }
    // Aboard a target, a camera's places are that target's own.
    if !keys["aboard"].is_null() {
        return;
    }
    shift_use(Role::Camera, unnamed, keys);
    let stages = keys.get_mut("stages").and_then(Json::as_array_mut);
    stages.into_iter().flatten().for_each(|stage| shift_use(Role::Stage, "", stage));
}

/// Moves the places in a table of props.
pub fn shift_table(declared: &[Prop], given: &mut Json, by: DVec3) {
    given
        .as_object_mut()
        .into_iter()
        .flatten()
        .for_each(|(name, value)| shift_prop(declared, name, value, by));
}

/// Moves the places in the value of one prop.
pub fn shift_prop(declared: &[Prop], name: &str, given: &mut Json, by: DVec3) {
    if let Some(prop) = declared.iter().find(|prop| prop.name == name) {
        shift(prop.place, &prop.kind, given, by);
    }
}

fn shift(place: Option<Place>, kind: &Kind, given: &mut Json, by: DVec3) {
    let add = |number: &mut Json, by: f64| {
        if let Some(was) = number.as_f64().filter(|_| by != 0.0) {
            *number = (was + by).into();
        }
    };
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
            let axes = [Place::X, Place::Y, Place::Z];
            parts.iter_mut().zip(axes).for_each(|(part, axis)| shift(Some(axis), &Kind::Float, part, by))
        }
        (Kind::Float, Some(axis), given) => add(given, by[axis as usize]),
        _ => {}
    }
}
