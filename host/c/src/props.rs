//! Props of any kind, with no JSON.

use crate::pointers::{Choice, In, Numbers, Text, choices, growing};
use crate::status::{ErrorKind, Failure, Result, Status};
use serde_json::{Map, Value};

/// Deeper than any prop can be declared, so what reaches it is a list that holds itself.
const MAX_DEPTH: usize = 32;

/// Which field of a prop holds its value.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum PropKind {
    /// `number`, which may be whole.
    Number = 0,
    /// `number`, where any but 0 is true.
    Bool = 1,
    /// `text`: a choice, or a name.
    Text = 2,
    /// `count` of `numbers`, such as the three of a vector.
    Numbers = 3,
    /// `count` of `items`, whose names are not read.
    List = 4,
    /// `count` of `items`, by their names.
    Table = 5,
    /// None: it goes back to its default.
    Default = 6,
}
choices!(PropKind: Number, Bool, Text, Numbers, List, Table, Default);

/// A name and a value, as a config would have them.
#[repr(C)]
pub struct Prop {
    /// Its `sizeof`, in every item of an array.
    pub size: u32,
    /// Which of the fields below is read.
    pub kind: Choice<PropKind>,
    /// Such as "half_life".
    pub name: Text,
    /// See `kind`.
    pub number: f64,
    /// See `kind`.
    pub text: Text,
    /// See `kind`.
    pub numbers: Numbers,
    /// See `kind`.
    pub items: In<Prop>,
    /// How many `numbers` or `items` there are.
    pub count: usize,
}
growing!(Prop.count: usize);

/// An array of props, as the table that the host takes.
pub fn read_table(props: &In<Prop>, name: &str, count: usize) -> Result<Map<String, Value>> {
    table(props, name, count, 0)
}

fn table(props: &In<Prop>, name: &str, count: usize, depth: usize) -> Result<Map<String, Value>> {
    let mut table = Map::new();
    props.for_each(name, count, |prop| {
        let name = prop.name.required("name")?;
        match table.insert(name.to_owned(), value(&prop, depth)?) {
            None => Ok(()),
            Some(_) => Err(Failure::bad_argument(format!("`{}` is given twice", camkit::one_line(name)))),
        }
    })?;
    Ok(table)
}

fn value(prop: &Prop, depth: usize) -> Result<Value> {
    if depth > MAX_DEPTH {
        return Err(Failure(
            Status::BadArgument,
            ErrorKind::Limit,
            format!("props are limited to {MAX_DEPTH} deep"),
        ));
    }
    Ok(match prop.kind.read("kind")? {
        PropKind::Number => number(prop.number)?,
        PropKind::Bool => (prop.number != 0.0).into(),
        PropKind::Text => prop.text.required("text")?.into(),
        PropKind::Numbers => {
            prop.numbers.read("numbers", prop.count)?.iter().copied().map(number).collect::<Result<_>>()?
        }
        PropKind::List => {
            let mut list = Vec::new();
            prop.items
                .for_each("items", prop.count, |item| value(&item, depth + 1).map(|item| list.push(item)))?;
            list.into()
        }
        PropKind::Table => table(&prop.items, "items", prop.count, depth + 1)?.into(),
        PropKind::Default => Value::Null,
    })
}

/// C has one kind of number here, so a whole one is passed as such, and suits a key of either kind.
fn number(number: f64) -> Result<Value> {
    if !number.is_finite() {
        return Err(Failure(
            Status::Refused,
            ErrorKind::OutOfRange,
            format!("{number} is not a finite number"),
        ));
    }
    let whole = number as i64;
    Ok(if (whole as f64).to_bits() == number.to_bits() { whole.into() } else { number.into() })
}
