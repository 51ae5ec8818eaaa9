//! The Rust types that a prop can have.

// The `StableAbi` derive writes unsafe impls.
#![allow(unsafe_code, non_local_definitions)]

use super::{Kind, Prop, PropType, Props, Value};
use crate::Curve;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::convert::Infallible;

macro_rules! plain {
    ($($ty:ty: $variant:ident from $literal:ty),*) => {$(
        impl PropType for $ty {
            type Literal = $literal;

            fn kind() -> Kind {
                Kind::$variant
            }

            fn literal(literal: $literal) -> Value {
                Value::$variant(literal.into())
            }

            fn read(value: &Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner.to_owned().into()) } else { None }
            }
        }
    )*};
}

plain!(bool: Bool from bool, i64: Int from i64, f64: Float from f64);
plain!(DVec3: Vector from [f64; 3]);

impl PropType for String {
    type Literal = &'static str;

    fn kind() -> Kind {
        Kind::Text
    }

    fn literal(text: &'static str) -> Value {
        Value::Text(text.to_owned())
    }

    fn read(value: &Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text.clone()) } else { None }
    }

    fn reread(&mut self, value: &Value) -> Option<()> {
        let Value::Text(text) = value else { return None };
        self.clone_from(text);
        Some(())
    }
}

/// A number for each axis. A config may give one for all three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PerAxis(pub DVec3);

impl PropType for PerAxis {
    type Literal = f64;

    fn kind() -> Kind {
        Kind::PerAxis
    }

    fn literal(all: f64) -> Value {
        Value::Float(all)
    }

    fn read(value: &Value) -> Option<Self> {
        f64::read(value).map(DVec3::splat).or_else(|| DVec3::read(value)).map(Self)
    }
}

fn keys_in(value: &Value) -> Option<impl Iterator<Item = Option<[f64; 2]>>> {
    Some(value.items()?.iter().map(|key| match key.items()? {
        [input, result] => Some([f64::read(input)?, f64::read(result)?]),
        _ => None,
    }))
}

impl PropType for Curve {
    type Literal = &'static [[f64; 2]];

    fn kind() -> Kind {
        Kind::Curve
    }

    fn literal(keys: Self::Literal) -> Value {
        Value::List(keys.iter().map(|key| Value::List(key.map(Value::Float).into())).collect())
    }

    fn read(value: &Value) -> Option<Self> {
        Self::new(keys_in(value)?.collect::<Option<_>>()?)
    }

    fn reread(&mut self, value: &Value) -> Option<()> {
        if !keys_in(value)?.eq(self.keys().iter().copied().map(Some)) {
            *self = Self::read(value)?;
        }
        Some(())
    }
}

macro_rules! reference {
    ($(#[$doc:meta])* $name:ident: $kind:ident) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[cfg_attr(layout, derive(abi_stable::StableAbi))]
        pub struct $name(pub u32);

        impl PropType for $name {
            type Literal = Infallible;

            fn kind() -> Kind {
                Kind::$kind
            }

            fn literal(never: Infallible) -> Value {
                match never {}
            }

            fn read(value: &Value) -> Option<Self> {
                if let Value::Index(index) = value { Some(Self(*index)) } else { None }
            }
        }
    };
}

reference! {
    /// Names a target or group. One that came from a prop means the same name for the whole run.
    TargetRef: Target
}
reference! {
    /// Names a track, and means the same name for the whole run.
    TrackRef: Track
}
reference! {
    /// Names a camera without its channel, and means the same name for the whole run.
    CameraRef: Camera
}

impl<T: PropType> PropType for Option<T> {
    type Literal = T::Literal;

    fn kind() -> Kind {
        Kind::Optional(Box::new(T::kind()))
    }

    fn literal(literal: T::Literal) -> Value {
        T::literal(literal)
    }

    fn read(value: &Value) -> Option<Self> {
        if *value == Value::None { Some(None) } else { T::read(value).map(Some) }
    }

    fn reread(&mut self, value: &Value) -> Option<()> {
        match self {
            Some(held) if *value != Value::None => held.reread(value),
            _ => Self::read(value).map(|new| *self = new),
        }
    }
}

impl<T: PropType> PropType for Vec<T> {
    type Literal = Vec<T::Literal>;

    fn kind() -> Kind {
        Kind::List(Box::new(T::kind()))
    }

    fn literal(items: Self::Literal) -> Value {
        Value::List(items.into_iter().map(T::literal).collect())
    }

    fn read(value: &Value) -> Option<Self> {
        value.items()?.iter().map(T::read).collect()
    }

    fn reread(&mut self, value: &Value) -> Option<()> {
        match value.items()? {
            items if items.len() == self.len() => {
                self.iter_mut().zip(items).try_for_each(|(held, item)| held.reread(item))
            }
            _ => Self::read(value).map(|new| *self = new),
        }
    }
}

impl PropType for () {
    type Literal = Infallible;

    fn kind() -> Kind {
        Kind::Record(Vec::new())
    }

    fn literal(never: Infallible) -> Value {
        match never {}
    }

    fn read(_: &Value) -> Option<Self> {
        Some(())
    }
}

impl Props for () {
    fn declare() -> Vec<Prop> {
        Vec::new()
    }

    fn take(_: &mut std::slice::Iter<'_, Value>) -> Option<Self> {
        Some(())
    }
}
