//! `extends`: a camera as the merge of its own keys with those of presets and of other rigs' cameras.
//!
//! It works on the JSON, before that is read. Whatever is of the wrong shape is left for the reading to refuse.

use super::drive::is_drive;
use super::lens::ANGLES;
use super::limits::{MAX_EXTENDS, MAX_INHERITED};
use crate::base::json::{self, Table};
use crate::base::{Allowance, At, Error, Key, Result, check_count, ensure};
use indexmap::IndexSet;
use serde_json::Value;
use std::borrow::Cow;

/// The memory that a copied key or item takes, here and once it has been read.
const BYTES_PER_COPY: usize = 400;

/// One of the tables that make up a camera, and the keys that lead to it.
type Layer<'a> = (Vec<Key>, &'a Value);

/// An entry of `presets` or `rigs`, after all that it extends.
fn lineage<'a>(entries: Option<&'a Table>, what: &str, name: &str) -> Result<Vec<(&'a String, &'a Value)>> {
    let find = |name: &str| {
        let unknown = || Error::unknown(what, name, entries.into_iter().flat_map(Table::keys));
        entries.and_then(|entries| entries.get_key_value(name)).ok_or_else(unknown)
    };
    let mut found = vec![find(name)?];
    while let Some(&(last, Value::Object(entry))) = found.last()
        && let Some(next) = entry.get("extends").and_then(Value::as_str)
    {
        let names = found.iter().map(|(name, _)| name.as_str()).skip_while(|name| *name != next);
        let circle = Vec::from_iter(names).join("` extends `");
        let next = ensure!(circle.is_empty(), "the {what}s form a cycle: `{circle}` extends `{next}`")
            .and(check_count(found.len(), MAX_EXTENDS, "`extends`", "steps"))
            .and_then(|()| find(next));
        found.push(next.at("extends").at(last).at(&format!("{what}s"))?);
    }
    found.reverse();
    Ok(found)
}

/// Puts the presets that a camera's layers extend under them.
fn with_presets<'a>(presets: Option<&'a Table>, mut layers: Vec<Layer<'a>>) -> Result<Vec<Layer<'a>>> {
    let Some((path, name)) =
        layers.iter().rev().find_map(|(path, keys)| Some((path, keys["extends"].as_str()?)))
    else {
        return Ok(layers);
    };
    let at_extends = |error: Error| match error.path() {
        [] => error.moved_to([path, &["extends".into()][..]].concat()),
        _ => error,
    };
    let found = lineage(presets, "preset", name).map_err(at_extends)?;
    layers.splice(..0, found.into_iter().map(|(name, keys)| (vec!["presets".into(), name.into()], keys)));
    Ok(layers)
}

/// The layers of a camera of a rig, or with none of the level. The last wins.
fn layers_of<'a>(document: &'a Value, rig: Option<&str>, name: &str) -> Result<Vec<Layer<'a>>> {
    let holders = match rig {
        None => vec![(vec!["level".into()], &document["level"])],
        Some(rig) => {
            let rigs = lineage(document["rigs"].as_object(), "rig", rig)?;
            rigs.into_iter().map(|(name, rig)| (vec!["rigs".into(), name.into()], rig)).collect()
        }
    };
    let own = holders.into_iter().filter_map(|(path, holder): Layer| {
        Some(([path, vec!["cameras".into(), name.into()]].concat(), holder["cameras"].get(name)?))
    });
    with_presets(document["presets"].as_object(), own.collect())
}

fn merged<'a>(layers: impl IntoIterator<Item = &'a Layer<'a>>) -> Value {
    let mut camera = Value::Null;
    layers.into_iter().for_each(|(_, keys)| merge_camera(&mut camera, keys));
    camera
}

/// Lays the keys of a camera, or of a stage, over those that it inherits.
pub fn merge_camera(into: &mut Value, from: &Value) {
    let (Some(held), Some(given)) = (into.as_object_mut(), from.as_object()) else {
        return into.clone_from(from);
    };
    for (key, value) in given {
        match (key.as_str(), held.entry(key).or_insert(Value::Null), value) {
            ("stages", Value::Array(held), Value::Array(given)) => {
                for (place, stage) in given.iter().enumerate() {
                    match find_stage(held, &stage["type"], rank_of(given, place)) {
                        Some(found) => merge_camera(&mut held[found], stage),
                        None => held.push(stage.clone()),
                    }
                }
            }
            (key @ ("props" | "lens" | "outputs"), Value::Object(held), Value::Object(given)) => {
                if key == "lens" && ANGLES.iter().any(|angle| given.contains_key(*angle)) {
                    held.retain(|key, _| given.contains_key(key) || !ANGLES.contains(&key.as_str()));
                }
                merge_tables(held, given);
            }
            (_, held, _) => held.clone_from(value),
        }
    }
}

fn merge_tables(into: &mut Table, from: &Table) {
    for (key, value) in from {
        match (into.entry(key).or_insert(Value::Null), value) {
            (Value::Object(held), Value::Object(given)) if !is_drive(given) => merge_tables(held, given),
            (held, _) => held.clone_from(value),
        }
    }
}

/// How many of the stages before one have its type.
fn rank_of(stages: &[Value], place: usize) -> usize {
    stages[..place].iter().filter(|other| other["type"] == stages[place]["type"]).count()
}

/// The place of the stage that has a type and a rank.
pub fn find_stage(stages: &[Value], kind: &Value, rank: usize) -> Option<usize> {
    (0..stages.len()).filter(|place| stages[*place]["type"] == *kind).nth(rank)
}

/// A config in which each camera and rig has all that it inherits.
pub fn resolve(document: &Value) -> Result<Cow<'_, Value>> {
    let entries =
        |table: &'_ Value| Vec::from_iter(table.as_object().into_iter().flat_map(Table::keys).cloned());
    for name in entries(&document["presets"]) {
        lineage(document["presets"].as_object(), "preset", &name)?;
    }
    let mut resolved = Cow::Borrowed(document);
    let (mut copied, mut allowance) = (0, Allowance::default());
    let rigs = entries(&document["rigs"]);
    for rig in rigs.iter().map(|rig| Some(rig.as_str())).chain([None]) {
        let holders = match rig {
            Some(rig) => Vec::from_iter(
                lineage(document["rigs"].as_object(), "rig", rig)?.into_iter().map(|(_, rig)| rig),
            ),
            None => vec![&document["level"]],
        };
        let given = || holders.iter().filter_map(|holder| holder["cameras"].as_object()).flatten();
        let is_table =
            |holder: &&Value| holder.is_object() && holder.get("cameras").is_none_or(Value::is_object);
        if !holders.iter().all(is_table)
            || (holders.len() == 1 && given().all(|(_, keys)| keys.get("extends").is_none()))
        {
            continue;
        }
        let mut cameras = Table::new();
        for name in IndexSet::<_>::from_iter(given().map(|(name, _)| name)) {
            let layers = layers_of(document, rig, name)?;
            let size: usize = layers.iter().map(|(_, keys)| json::size_of(keys)).sum();
            copied += size;
            check_count(copied, MAX_INHERITED, "what `extends` copies", "keys and items")
                .and_then(|()| allowance.spend(size * BYTES_PER_COPY, 0))
                .map_err(|error| error.moved_to(layers[layers.len() - 1].0.clone()))?;
            cameras.insert(name.clone(), merged(&layers));
        }
        let holder = match rig {
            Some(rig) => &mut resolved.to_mut()["rigs"][rig],
            None => &mut resolved.to_mut()["level"],
        };
        holder["cameras"] = cameras.into();
        holders.iter().filter_map(|holder| holder.get("core")).for_each(|core| holder["core"] = core.clone());
    }
    Ok(resolved)
}

/// The keys of a camera that a call adds, with all that it inherits.
pub fn resolve_camera(presets: &Table, keys: &Value) -> Result<Value> {
    with_presets(Some(presets), vec![(Vec::new(), keys)]).map(|layers| merged(&layers))
}

/// The layers of the camera that a path leads into, and how many of its keys lead to that camera.
fn layers_at<'a>(document: &'a Value, path: &[Key]) -> Option<(Vec<Layer<'a>>, usize)> {
    let names = Vec::from_iter(
        path.iter().map_while(|key| if let Key::Name(name) = key { Some(name.as_str()) } else { None }),
    );
    match names[..] {
        ["rigs", rig, "cameras", name, ..] => Some((layers_of(document, Some(rig), name).ok()?, 4)),
        ["level", "cameras", name, ..] => Some((layers_of(document, None, name).ok()?, 3)),
        _ => None,
    }
}

/// What the camera at a path would be with no keys of its own, but for its `extends`.
pub fn inherited(document: &Value, path: &[Key]) -> Value {
    let layers = layers_at(document, path).unwrap_or_default().0;
    merged(layers.iter().filter(|(place, _)| place != path))
}

/// Where a key of a resolved config is written.
pub struct Origin {
    pub path: Vec<Key>,
    /// The keys that lead to the camera, if it has this key from elsewhere.
    pub heir: Option<Vec<Key>>,
}

pub fn origin(document: &Value, path: &[Key]) -> Origin {
    let Some((layers, depth)) = layers_at(document, path) else {
        return Origin { path: path.to_vec(), heir: None };
    };
    let ((camera, within), whole) = (path.split_at(depth), merged(&layers));
    let place_in = |keys: &Value| {
        let mut within = within.to_vec();
        if let ([_, Key::Index(place), ..], Some(all)) = (&mut within[..], whole["stages"].as_array())
            && *place < all.len()
        {
            let own = keys["stages"].as_array().map_or(&[][..], Vec::as_slice);
            *place = find_stage(own, &all[*place]["type"], rank_of(all, *place)).unwrap_or(usize::MAX);
        }
        within.truncate(json::depth_of(keys, &within));
        within
    };
    let deepest =
        layers.iter().map(|(layer, keys)| (layer, place_in(keys))).max_by_key(|(_, within)| within.len());
    let (layer, within) = deepest.map_or((camera, Vec::new()), |(layer, within)| (&layer[..], within));
    Origin { path: [layer, &within].concat(), heir: (layer != camera).then(|| camera.to_vec()) }
}
