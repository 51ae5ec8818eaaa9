//! Props to and from their C form, for both sides of the boundary.

use super::*;
use crate::props::{Kind, Place, Prop, Value};
use std::borrow::Cow;
use std::ffi::{CStr, CString, c_char};
use std::ptr::null;

/// How deep props may nest, which also stops a declaration that contains itself.
pub(crate) const MAX_DEPTH: usize = 16;

/// A place crosses as its unit, which a host that knows nothing of places only shows.
const PLACES: [(Place, &str); 4] = [
    (Place::Point, UNIT_PLACE),
    (Place::X, UNIT_PLACE_X),
    (Place::Y, UNIT_PLACE_Y),
    (Place::Z, UNIT_PLACE_Z),
];

/// Owns what the C forms point to. They are valid until it is dropped.
#[derive(Default)]
pub struct Arena {
    texts: Vec<Vec<u8>>,
    values: Vec<Vec<RawValue>>,
    decls: Vec<Vec<PropDecl>>,
}

/// Text for the other side. C cannot hold a NUL, so each becomes a space.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// Moves `items` into `store`, and points at them. A `Vec`'s items stay put when it moves.
fn keep<T>(store: &mut Vec<Vec<T>>, items: Vec<T>) -> (*const T, usize) {
    let kept = (items.as_ptr(), items.len());
    store.push(items);
    kept
}

impl Arena {
    pub fn text(&mut self, text: &str) -> *const c_char {
        keep(&mut self.texts, c_string(text).into_bytes_with_nul()).0.cast()
    }

    pub fn value(&mut self, value: &Value) -> RawValue {
        let none = RawValue {
            tag: VALUE_NONE,
            integer: 0,
            number: 0.0,
            vector: [0.0; 3],
            text: null(),
            items: null(),
            count: 0,
        };
        match value {
            Value::None => none,
            Value::Bool(flag) => RawValue { tag: VALUE_BOOL, integer: i64::from(*flag), ..none },
            Value::Int(integer) => RawValue { tag: VALUE_INT, integer: *integer, ..none },
            Value::Float(number) => RawValue { tag: VALUE_FLOAT, number: *number, ..none },
            Value::Text(text) => RawValue { tag: VALUE_TEXT, text: self.text(text), ..none },
            Value::Vector(vector) => RawValue { tag: VALUE_VECTOR, vector: *vector, ..none },
            Value::Index(index) => RawValue { tag: VALUE_INDEX, integer: i64::from(*index), ..none },
            Value::List(items) => {
                let items = items.iter().map(|item| self.value(item)).collect();
                let (items, count) = keep(&mut self.values, items);
                RawValue { tag: VALUE_LIST, items, count, ..none }
            }
        }
    }

    pub fn props(&mut self, props: &[Prop]) -> (*const PropDecl, usize) {
        let decls = props.iter().map(|prop| self.prop(prop)).collect();
        keep(&mut self.decls, decls)
    }

    fn prop(&mut self, prop: &Prop) -> PropDecl {
        let part = |name: &str, kind: &Kind| Prop::new(name, "", kind.clone());
        let (kind, parts) = match &prop.kind {
            Kind::Bool => (PROP_BOOL, vec![]),
            Kind::Int => (PROP_INT, vec![]),
            Kind::Float => (PROP_FLOAT, vec![]),
            Kind::Text => (PROP_TEXT, vec![]),
            Kind::Vector => (PROP_VECTOR, vec![]),
            Kind::PerAxis => (PROP_FLOAT, vec![part("", &Kind::Vector)]),
            Kind::Curve => {
                let key = part("", &Kind::List(Box::new(Kind::Float)));
                (PROP_LIST, vec![Prop { unit: UNIT_KEY.to_owned(), ..key }])
            }
            Kind::Target => (PROP_TARGET, vec![]),
            Kind::Track => (PROP_TRACK, vec![]),
            Kind::Camera => (PROP_CAMERA, vec![]),
            Kind::Choice(names) => (PROP_CHOICE, names.iter().map(|name| part(name, &Kind::Bool)).collect()),
            Kind::Optional(item) => (PROP_OPTIONAL, vec![part("", item)]),
            Kind::List(item) => (PROP_LIST, vec![part("", item)]),
            Kind::Record(fields) => (PROP_RECORD, fields.clone()),
        };
        let (items, item_count) = self.props(&parts);
        let place = PLACES.iter().find(|(place, _)| prop.place == Some(*place));
        PropDecl {
            name: self.text(&prop.name),
            help: self.text(&prop.help),
            unit: self.text(place.map_or(&prop.unit, |(_, unit)| unit)),
            kind,
            min: prop.min,
            max: prop.max,
            default_value: self.value(&prop.default),
            items,
            item_count,
        }
    }
}

/// # Safety
/// `items` is null, or points to `count` items that outlive `'a`.
pub unsafe fn slice<'a, T>(items: *const T, count: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    unsafe { if items.is_null() { &[] } else { std::slice::from_raw_parts(items, count) } }
}

/// # Safety
/// `text` is null, or ends in NUL and outlives `'a`.
pub unsafe fn borrow_text<'a>(text: *const c_char) -> Cow<'a, str> {
    // SAFETY: the caller's promise.
    unsafe { if text.is_null() { c"" } else { CStr::from_ptr(text) } }.to_string_lossy()
}

/// # Safety
/// `text` is null, or ends in NUL.
pub unsafe fn read_text(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe { borrow_text(text) }.into_owned()
}

/// # Safety
/// The pointers that `raw`'s tag selects are valid.
pub unsafe fn read_value(raw: &RawValue) -> Value {
    match raw.tag {
        VALUE_BOOL => Value::Bool(raw.integer != 0),
        VALUE_INT => Value::Int(raw.integer),
        VALUE_FLOAT => Value::Float(raw.number),
        VALUE_VECTOR => Value::Vector(raw.vector),
        VALUE_INDEX => Value::Index(raw.integer as u32),
        // SAFETY: the caller's promise.
        VALUE_TEXT => Value::Text(unsafe { read_text(raw.text) }),
        VALUE_LIST => {
            // SAFETY: the caller's promise.
            Value::List(unsafe { slice(raw.items, raw.count).iter().map(|item| read_value(item)).collect() })
        }
        _ => Value::None,
    }
}

/// # Safety
/// Every pointer in `decls` is valid.
pub unsafe fn read_props(decls: &[PropDecl], depth: usize) -> Result<Vec<Prop>, String> {
    if depth > MAX_DEPTH {
        return Err(format!("its props nest more than {MAX_DEPTH} deep"));
    }
    // SAFETY: the caller's promise.
    decls.iter().map(|decl| unsafe { read_prop(decl, depth) }).collect()
}

unsafe fn read_prop(decl: &PropDecl, depth: usize) -> Result<Prop, String> {
    // SAFETY: the promise made to `read_props` covers every pointer in `decl`.
    unsafe {
        let name = read_text(decl.name);
        let items = slice(decl.items, decl.item_count);
        let only_item = || match read_props(items, depth + 1)?.as_slice() {
            [item] => Ok(Box::new(item.kind.clone())),
            _ => Err(format!("the prop `{name}` must have exactly one item")),
        };
        let kind = match decl.kind {
            PROP_BOOL => Kind::Bool,
            PROP_INT => Kind::Int,
            PROP_FLOAT if matches!(items, [item] if item.kind == PROP_VECTOR) => Kind::PerAxis,
            PROP_FLOAT => Kind::Float,
            PROP_TEXT => Kind::Text,
            PROP_VECTOR => Kind::Vector,
            PROP_TARGET => Kind::Target,
            PROP_TRACK => Kind::Track,
            PROP_CAMERA => Kind::Camera,
            PROP_CHOICE => Kind::Choice(items.iter().map(|item| read_text(item.name)).collect()),
            PROP_OPTIONAL => Kind::Optional(only_item()?),
            PROP_LIST if matches!(items, [item] if borrow_text(item.unit) == UNIT_KEY) => Kind::Curve,
            PROP_LIST => Kind::List(only_item()?),
            PROP_RECORD => Kind::Record(read_props(items, depth + 1)?),
            other => return Err(format!("the prop `{name}` is of the unknown kind {other}")),
        };
        let mut prop = Prop::new(&name, &read_text(decl.help), kind);
        prop.unit = read_text(decl.unit);
        if let Some((place, _)) = PLACES.iter().find(|(_, unit)| prop.unit == *unit) {
            prop.set_place(*place);
        }
        prop.default = read_value(&decl.default_value);
        if (decl.min, decl.max) != (0.0, 0.0) {
            (prop.min, prop.max) = (decl.min, decl.max);
        }
        Ok(prop)
    }
}
