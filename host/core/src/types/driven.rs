//! Props that a step changes: those that follow a drive, and places, which a camera sees from its own frame.

use super::props::{self, Bind, innermost};
use super::registry::{InstanceId, Registry, Status};
use crate::base::json::Table;
use crate::base::{At, Result};
use crate::config::drive::{Drive, holds_drive};
use camkit_api::props::{Kind, Place, Prop, Value};
use glam::DVec3;
use serde_json::Value as Json;

/// The way to a number or a vector within an instance's props, through records, lists and a vector's parts.
pub type PropPath = Box<[usize]>;

type Visit<'a> = dyn FnMut(&[usize], &Prop, &Kind, &Json) -> Result<()> + 'a;

/// Visits each drive in some props, with its path, and the prop and kind that it stands for.
pub(super) fn visit_drives(
    declared: &[Prop],
    given: &Table,
    path: &mut Vec<usize>,
    visit: &mut Visit,
) -> Result<()> {
    fn within(
        prop: &Prop,
        kind: &Kind,
        given: &Json,
        path: &mut Vec<usize>,
        visit: &mut Visit,
    ) -> Result<()> {
        let (inner, items) = match (kind, given) {
            (Kind::Optional(kind), _) => return within(prop, kind, given, path, visit),
            (Kind::Record(fields), Json::Object(table)) => return visit_drives(fields, table, path, visit),
            (Kind::Float | Kind::Vector | Kind::PerAxis, Json::Object(_)) => {
                return visit(path, prop, kind, given);
            }
            (Kind::Vector | Kind::PerAxis, Json::Array(parts)) => (&Kind::Float, parts),
            (Kind::List(kind), Json::Array(items)) => (&**kind, items),
            _ => return Ok(()),
        };
        items.iter().enumerate().try_for_each(|(index, item)| {
            path.push(index);
            within(prop, inner, item, path, visit).at(index).map(|()| _ = path.pop())
        })
    }
    for (index, prop) in declared.iter().enumerate() {
        if let Some(given) = given.get(&prop.name).filter(|given| holds_drive(given)) {
            path.push(index);
            within(prop, &prop.kind, given, path, visit).at(&prop.name)?;
            path.pop();
        }
    }
    Ok(())
}

/// Whether any of some props is a point in the world.
pub(super) fn has_points(declared: &[Prop]) -> bool {
    let has_point = |prop: &Prop| matches!(innermost(&prop.kind), Kind::Record(fields) if has_points(fields));
    declared.iter().any(|prop| prop.place == Some(Place::Point) || has_point(prop))
}

fn visit_points(declared: &[Prop], values: &mut [Value], visit: &mut dyn FnMut(&mut [f64; 3])) {
    fn within(prop: &Prop, kind: &Kind, value: &mut Value, visit: &mut dyn FnMut(&mut [f64; 3])) {
        match (kind, value) {
            (Kind::Optional(kind), value) => within(prop, kind, value, visit),
            (Kind::List(kind), Value::List(items)) => {
                items.iter_mut().for_each(|item| within(prop, kind, item, visit))
            }
            (Kind::Record(fields), Value::List(items)) => visit_points(fields, items, visit),
            (_, Value::Vector(point)) if prop.place == Some(Place::Point) => visit(point),
            _ => {}
        }
    }
    declared.iter().zip(values).for_each(|(prop, value)| within(prop, &prop.kind, value, visit));
}

impl Registry {
    /// An instance's drives.
    pub fn drives_of(&self, id: InstanceId, bind: &mut Bind) -> Vec<(PropPath, Drive)> {
        let mut found = Vec::new();
        // A build that stands in for a later one may not take them all.
        let mut keep = |path: &[usize], prop: &Prop, kind: &Kind, given: &Json| {
            found.extend(props::read_drive(prop, kind, given, bind).map(|drive| (path.into(), drive)));
            Ok(())
        };
        visit_drives(&self.declaration(id).props, self.props(id), &mut Vec::new(), &mut keep).ok();
        found
    }

    /// Whether its type says which of its props are points in the world.
    pub fn declares_points(&self, id: InstanceId) -> bool {
        has_points(&self.declaration(id).props)
    }

    /// Its props as its driver reads them, if a step has any use for those.
    pub fn values(&self, id: InstanceId) -> &[Value] {
        self.instances.get(id).and_then(|instance| instance.values.as_deref()).unwrap_or_default()
    }

    /// Gives a prop a drive's result, to be [handed over](Self::hand_over). Says whether that is a change.
    #[inline]
    pub fn drive(&mut self, id: InstanceId, path: &[usize], result: [f64; 3]) -> bool {
        let mut values = self.instances.get_mut(id).and_then(|instance| instance.values.as_deref_mut());
        for (depth, index) in path.iter().enumerate() {
            match (values.and_then(|values| values.get_mut(*index)), path.get(depth + 1)) {
                (Some(Value::List(items)), _) => values = Some(items),
                (Some(Value::Float(number)), _) => return std::mem::replace(number, result[0]) != result[0],
                (Some(Value::Vector(vector)), None) => return std::mem::replace(vector, result) != result,
                (Some(Value::Vector(vector)), Some(&axis)) => {
                    return std::mem::replace(&mut vector[axis], result[0]) != result[0];
                }
                _ => break,
            }
        }
        false
    }

    /// Gives an instance's driver its props as they now are. A type that is built in or linked in allocates nothing.
    #[inline]
    pub fn hand_over(&mut self, id: InstanceId) {
        let Some(instance) = self.instances.get_mut(id) else { return };
        let (kind, Status::Running(number)) = (instance.kind, instance.status) else { return };
        let Some(values) = instance.values.take().map(|values| Value::List(values.into())) else { return };
        self.call(kind, |driver| driver.set_props(number, &values));
        if let Value::List(values) = values {
            self.instances[id].values = Some(values.into());
        }
    }

    /// Like [`hand_over`](Self::hand_over), if it has any points, with each of those moved. `kept` is working memory.
    /// Says whether it had any.
    pub fn hand_over_moved(
        &mut self,
        id: InstanceId,
        kept: &mut Vec<[f64; 3]>,
        moved: impl Fn(DVec3) -> DVec3,
    ) -> bool {
        kept.clear();
        self.visit_points(id, &mut |point| {
            kept.push(std::mem::replace(point, moved((*point).into()).into()))
        });
        if !kept.is_empty() {
            self.hand_over(id);
            let mut kept = kept.iter();
            self.visit_points(id, &mut |point| *point = *kept.next().unwrap_or(point));
        }
        !kept.is_empty()
    }

    fn visit_points(&mut self, id: InstanceId, visit: &mut dyn FnMut(&mut [f64; 3])) {
        if let Some((kind, values)) =
            self.instances.get_mut(id).and_then(|held| Some((held.kind, held.values.as_mut()?)))
        {
            visit_points(&self.catalog.declaration(kind).props, values, visit);
        }
    }
}
