//! Ways to damage a tree of values, and the bytes that it is written as.

use camkit_tests::{Value, json};
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// A change at one place in a tree. Most keep to the kind of value there, so that they get past the first checks.
#[derive(Clone, Debug)]
pub enum Harm {
    Number(Index, Value),
    /// Every item in a list of numbers becomes the same.
    Fill(Index, Value),
    /// Text takes the value of other text or of a key, which tangles what refers to what.
    Confuse(Index, Index),
    Replace(Index, Value),
    Remove(Index),
    Repeat(Index),
    /// One value is copied over another.
    Graft(Index, Index),
}

fn number() -> impl Strategy<Value = Value> {
    let edges = json!([
        0,
        0,
        1,
        -1,
        2,
        3,
        0.5,
        89,
        90,
        -90,
        179.999,
        180,
        360,
        -0.0,
        5e-324,
        1e-200,
        1e-12,
        1e-4,
        1e6,
        1e12,
        -1e12,
        1e308,
        1_000_001,
        i32::MAX,
        i32::MIN,
        u32::MAX,
        i64::MAX,
        i64::MIN
    ]);
    prop_oneof![4 => select(edges.as_array().unwrap().clone()), 1 => (-100.0..100.0).prop_map(Value::from)]
}

fn oddity() -> impl Strategy<Value = Value> {
    let long = "é".repeat(200);
    let odd = json!([null, true, false, "", "*", "core", "pick", "a/b", "a:b", "\0", "\n", long, [], [[]], {}, {"": {}}]);
    select(odd.as_array().unwrap().clone())
}

/// From one harm to so many.
pub fn harms(most: usize) -> impl Strategy<Value = Vec<Harm>> {
    let at = any::<Index>;
    let harm = prop_oneof![
        6 => (at(), number()).prop_map(|(at, number)| Harm::Number(at, number)),
        2 => (at(), number()).prop_map(|(at, number)| Harm::Fill(at, number)),
        2 => (at(), at()).prop_map(|(at, from)| Harm::Confuse(at, from)),
        1 => (at(), oddity()).prop_map(|(at, value)| Harm::Replace(at, value)),
        2 => at().prop_map(Harm::Remove),
        1 => at().prop_map(Harm::Repeat),
        1 => (at(), at()).prop_map(|(at, from)| Harm::Graft(at, from)),
    ];
    prop::collection::vec(harm, 1..=most)
}

/// The JSON pointer of each value below this one.
fn places(tree: &Value) -> Vec<String> {
    let children: Vec<_> = match tree {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(table) => table.iter().map(|(key, value)| (key.clone(), value)).collect(),
        _ => Vec::new(),
    };
    let with_descendants = |(key, child): (String, &Value)| {
        [String::new()].into_iter().chain(places(child)).map(move |rest| format!("/{key}{rest}"))
    };
    children.into_iter().flat_map(with_descendants).collect()
}

impl Harm {
    /// Does nothing, and returns `None`, if the tree has no place for it.
    fn inflict(&self, tree: &mut Value) -> Option<()> {
        let places = places(tree);
        let choose = |at: &Index, wanted: fn(&Value) -> bool| {
            let fitting: Vec<_> =
                places.iter().filter(|place| tree.pointer(place).is_some_and(wanted)).collect();
            (!fitting.is_empty()).then(|| at.get(&fitting).as_str())
        };
        let anywhere = |at| choose(at, |_| true);
        let (place, value) = match self {
            Self::Number(at, number) => (choose(at, Value::is_number)?, number.clone()),
            Self::Fill(at, number) => {
                let place = choose(at, |list| list[0].is_number())?;
                (place, vec![number.clone(); tree.pointer(place)?.as_array()?.len()].into())
            }
            Self::Confuse(at, from) => {
                let source = choose(from, |value| value.is_string() || value.is_object())?;
                let word = tree.pointer(source)?.as_str().or(source.rsplit('/').next())?;
                (choose(at, Value::is_string)?, word.into())
            }
            Self::Replace(at, value) => (anywhere(at)?, value.clone()),
            Self::Graft(at, from) => (anywhere(at)?, tree.pointer(anywhere(from)?)?.clone()),
            Self::Remove(at) | Self::Repeat(at) => {
                let (parent, key) = anywhere(at)?.rsplit_once('/')?;
                let mut holder = tree.pointer(parent)?.clone();
                match (&mut holder, self) {
                    (Value::Array(items), Self::Remove(_)) => drop(items.remove(key.parse().ok()?)),
                    (Value::Array(items), _) => items.push(items[key.parse::<usize>().ok()?].clone()),
                    (Value::Object(table), Self::Remove(_)) => drop(table.shift_remove(key)),
                    (holder, _) => holder[format!("{key}2")] = holder[key].clone(),
                }
                (parent, holder)
            }
        };
        *tree.pointer_mut(place)? = value;
        Some(())
    }
}

/// A copy of a tree, with these harms.
pub fn harmed(tree: &Value, harms: &[Harm]) -> Value {
    let mut tree = tree.clone();
    for harm in harms {
        harm.inflict(&mut tree);
    }
    tree
}

/// At a place in a file, so many bytes give way to these.
pub type Splice = (Index, usize, Vec<u8>);

/// A few splices, mostly of what means something to a parser.
pub fn splices() -> impl Strategy<Value = Vec<Splice>> {
    let marks = "[ ] [[ { } \" ' ''' \\ \\u , . = : # - e9 0x nan inf null \n \r \t \0 é 🎥 \u{feff} \u{a0} 1979-05-27";
    let marks: Vec<Vec<u8>> = marks.split(' ').map(Vec::from).collect();
    let bytes = prop_oneof![4 => select(marks), 1 => prop::collection::vec(any::<u8>(), 0..3)];
    let cut = prop_oneof![10 => 0..3usize, 2 => 0..100usize, 1 => Just(usize::MAX)];
    prop::collection::vec((any::<Index>(), cut, bytes), 1..4)
}

/// A copy of a file, with these splices.
pub fn spliced(text: &str, splices: &[Splice]) -> Vec<u8> {
    let mut file = Vec::from(text);
    for (at, cut, bytes) in splices {
        let start = at.index(file.len() + 1);
        file.splice(start..start.saturating_add(*cut).min(file.len()), bytes.iter().copied());
    }
    file
}
