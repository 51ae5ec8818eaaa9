//! The Rust types that a prop can have.

// The `StableAbi` derive writes unsafe impls.
#![allow(unsafe_code, non_local_definitions)]

use super::{Kind, Prop, PropType, Props, Value};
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
plain!(String: Text from &'static str, DVec3: Vector from [f64; 3]);

macro_rules! reference {
    ($(#[$doc:meta])* $name:ident: $kind:ident) => {
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "layout", derive(abi_stable::StableAbi))]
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
