//! A cap on what a sandboxed kit declares. The host's work grows faster than a greeting does: with the square of a list of names,
//! and by a power where defaults hold tables that have defaults.

use camkit_api::driver::Declaration;
use camkit_api::props::{Kind, Prop, Value};

const TYPES: usize = 128;
const DEPTH: usize = 16;
/// A value counts for one, and so do 16 bytes of its text or of its key.
const WEIGHT: usize = 20_000;
const PROP_WEIGHT: usize = 10;

pub fn check(declarations: &[Declaration]) -> Result<(), String> {
    if declarations.len() > TYPES {
        return Err(format!("it declares over {TYPES} types"));
    }
    let mut scale = Scale(WEIGHT);
    declarations.iter().try_for_each(|declaration| scale.props(&declaration.props, 0))
}

/// What is left.
struct Scale(usize);

impl Scale {
    fn add(&mut self, weight: usize) -> Result<(), String> {
        self.0 = self
            .0
            .checked_sub(weight)
            .ok_or_else(|| format!("its props and their defaults come to over {WEIGHT} values"))?;
        Ok(())
    }

    fn props(&mut self, props: &[Prop], depth: usize) -> Result<(), String> {
        props.iter().try_for_each(|prop| {
            self.add(PROP_WEIGHT)?;
            self.kind(&prop.kind, depth)?;
            self.value(&prop.kind, &prop.default)
        })
    }

    fn kind(&mut self, kind: &Kind, depth: usize) -> Result<(), String> {
        match kind {
            _ if depth > DEPTH => Err(format!("its props nest more than {DEPTH} deep")),
            Kind::Optional(item) | Kind::List(item) => self.kind(item, depth + 1),
            Kind::Record(fields) => self.props(fields, depth + 1),
            Kind::Choice(names) => self.add(names.len()),
            _ => Ok(()),
        }
    }

    /// As it is once each table has been filled in with its fields' defaults.
    fn value(&mut self, kind: &Kind, value: &Value) -> Result<(), String> {
        self.add(1)?;
        match (kind, value) {
            (Kind::Optional(item), _) => self.value(item, value),
            (Kind::Record(fields), _) => (0..).zip(fields).try_for_each(|(place, field)| {
                let given = value.items().and_then(|items| items.get::<usize>(place));
                self.add(field.name.len() / 16)?;
                given.into_iter().chain([&field.default]).try_for_each(|value| self.value(&field.kind, value))
            }),
            (Kind::List(item), Value::List(items)) => {
                items.iter().try_for_each(|value| self.value(item, value))
            }
            (_, Value::List(items)) => items.iter().try_for_each(|value| self.value(kind, value)),
            (Kind::Choice(names), Value::Index(index)) => {
                self.add(names.len() / 16 + names.get(*index as usize).map_or(0, |name| name.len() / 16))
            }
            (_, Value::Text(text)) => self.add(text.len() / 16),
            _ => Ok(()),
        }
    }
}
