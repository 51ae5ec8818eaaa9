//! The props that an instance in a harness starts with.

use crate::Props;
use crate::abi::NONE;
use crate::props::{Kind, Prop, Value};

pub fn props<P: Props>() -> P {
    P::read(&record(&P::declare())).expect("the props' defaults do not fit their types")
}

fn record(props: &[Prop]) -> Value {
    let value = |prop: &Prop| if prop.default == Value::None { least(prop) } else { prop.default.clone() };
    Value::List(props.iter().map(value).collect())
}

/// What stands in for a default: the nearest to nothing that is in range.
fn least(prop: &Prop) -> Value {
    let number = 0f64.max(prop.min).min(prop.max);
    match &prop.kind {
        Kind::Bool => Value::Bool(false),
        Kind::Int => Value::Int(if number > 0.0 { number.ceil() } else { number.floor() } as i64),
        Kind::Float | Kind::PerAxis => Value::Float(number),
        Kind::Text => Value::Text(String::new()),
        Kind::Vector => Value::Vector([number; 3]),
        Kind::Curve => Value::List(vec![Value::List(vec![Value::Float(0.0), Value::Float(number)])]),
        Kind::Choice(_) => Value::Index(0),
        Kind::Target | Kind::Track | Kind::Camera => Value::Index(NONE),
        Kind::Optional(_) => Value::None,
        Kind::List(_) => Value::List(Vec::new()),
        Kind::Record(fields) => record(fields),
    }
}
