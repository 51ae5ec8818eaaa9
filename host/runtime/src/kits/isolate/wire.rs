//! How values cross to a kit's own process and back. Both ends are the same program, so nothing is versioned.

use camkit_api::abi::{Job, Label, Span, TrackSample, TrackSpan};
use camkit_api::driver::{Declaration, Role};
use camkit_api::glam::{DQuat, DVec2, DVec3};
use camkit_api::props::{Kind, Prop, Value};
use camkit_api::{
    CameraRef, Candidate, Hit, Impulse, Input, Lens, Member, Pose, Target, TargetRef, TrackPosition,
    TrackRef, Tug,
};
use std::io::{self, Read};

/// The most that one message may hold. A kit that has corrupted its process may send any length.
const MAX_MESSAGE_BYTES: usize = 1 << 30;

/// What a message is.
pub mod tag {
    pub const CREATE: u8 = 0;
    pub const SET_PROPS: u8 = 1;
    pub const DESTROY: u8 = 2;
    pub const SAVE: u8 = 3;
    pub const RESTORE: u8 = 4;
    pub const UPDATE: u8 = 5;
    pub const DONE: u8 = 6;
    pub const FAILED: u8 = 7;
    pub const CAST: u8 = 8;
    pub const LOG: u8 = 9;
}

pub trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);
    /// Reads one from the front of `input`, unless that is garbled.
    fn take(input: &mut &[u8]) -> Option<Self>;
}

/// Writes a whole message into `out`: its length, its tag, and what `fill` adds.
pub fn compose(out: &mut Vec<u8>, tag: u8, fill: impl FnOnce(&mut Vec<u8>)) {
    out.clear();
    out.extend([0, 0, 0, 0, tag]);
    fill(out);
    let length = out.len() as u32 - 4;
    out[..4].copy_from_slice(&length.to_le_bytes());
}

/// Reads one message into `buffer`, and returns its tag and body.
pub fn receive<'a>(from: &mut impl Read, buffer: &'a mut Vec<u8>) -> io::Result<(u8, &'a [u8])> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if !(1..=MAX_MESSAGE_BYTES).contains(&length) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    buffer.resize(length, 0);
    from.read_exact(buffer)?;
    Ok((buffer[0], &buffer[1..]))
}

pub fn put_slice<T: Wire>(items: &[T], out: &mut Vec<u8>) {
    (items.len() as u32).put(out);
    items.iter().for_each(|item| item.put(out));
}

macro_rules! numbers {
    ($($ty:ty),*) => {$(
        impl Wire for $ty {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn take(input: &mut &[u8]) -> Option<Self> {
                let (bytes, rest) = input.split_first_chunk()?;
                *input = rest;
                Some(Self::from_le_bytes(*bytes))
            }
        }
    )*};
}

numbers!(u8, i32, u32, i64, u64, f64);

/// Each field in turn. Leaving one out does not compile.
macro_rules! structs {
    ($($ty:ident { $($field:tt),* })*) => {$(
        impl Wire for $ty {
            #[inline]
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }

            #[inline]
            fn take(input: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: Wire::take(input)?),* })
            }
        }
    )*};
}

structs! {
    DVec2 { x, y }
    DVec3 { x, y, z }
    DQuat { x, y, z, w }
    TargetRef { 0 }
    TrackRef { 0 }
    CameraRef { 0 }
    Span { first, count }
    Lens { fov, near, far, ortho_half_height, roll }
    Pose { position, rotation, subject, pivot, clearance, heading, lens, flags }
    TrackPosition { track, lap, along, across, above }
    Target { position, rotation, velocity, radius, track, members, flags }
    Member { target, weight, radius }
    Input { movement, look, look_rate, zoom, buttons }
    Label { name }
    TrackSpan { samples, closed }
    TrackSample { along, position, forward, right, width }
    Candidate { name, target, score, pose, aspect, flags }
    Tug { position, inner_radius, radius, strength, tags, target }
    Impulse { time, position, push, tag, channel, flags }
    Hit { distance, normal }
    Job { instance, channel, target, flags, result, aspect, turn, pose, track, candidates, incumbent, winner }
    Declaration { role, name, description, props, flags, state_version, lens }
}

/// A number for the variant, and then any value that it holds.
macro_rules! enums {
    ($($ty:ident { $($number:literal => $variant:ident $(($inner:ident))?),* })*) => {$(
        impl Wire for $ty {
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant $(($inner))? => {
                        out.push($number);
                        $($inner.put(out);)?
                    })*
                }
            }

            fn take(input: &mut &[u8]) -> Option<Self> {
                Some(match u8::take(input)? {
                    $($number => {
                        $(let $inner = Wire::take(input)?;)?
                        Self::$variant $(($inner))?
                    })*
                    _ => return None,
                })
            }
        }
    )*};
}

enums! {
    Role { 0 => Camera, 1 => Stage, 2 => Mover, 3 => Arbiter }
    Value { 0 => None, 1 => Bool(flag), 2 => Int(int), 3 => Float(float), 4 => Text(text), 5 => Vector(vector), 6 => Index(index), 7 => List(items) }
    Kind {
        0 => Bool, 1 => Int, 2 => Float, 3 => Text, 4 => Vector, 5 => Choice(names), 6 => Target, 7 => Track, 8 => Camera,
        9 => Optional(kind), 10 => List(kind), 11 => Record(fields)
    }
}

impl Wire for Prop {
    fn put(&self, out: &mut Vec<u8>) {
        [&self.name, &self.help, &self.unit].iter().for_each(|text| text.put(out));
        self.kind.put(out);
        self.default.put(out);
        [self.min, self.max].put(out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        let [name, help, unit]: [String; 3] = Wire::take(input)?;
        let mut prop = Self::new(&name, &help, Wire::take(input)?);
        (prop.unit, prop.default, [prop.min, prop.max]) = (unit, Wire::take(input)?, Wire::take(input)?);
        Some(prop)
    }
}

impl Wire for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        u8::take(input).map(|byte| byte != 0)
    }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        put_slice(self.as_bytes(), out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        Self::from_utf8(Wire::take(input)?).ok()
    }
}

impl<T: Wire> Wire for Box<T> {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        T::take(input).map(Self::new)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        put_slice(self, out);
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        (0..u32::take(input)?).map(|_| T::take(input)).collect()
    }
}

impl<T: Wire, const N: usize> Wire for [T; N] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.put(out));
    }

    fn take(input: &mut &[u8]) -> Option<Self> {
        (0..N).map(|_| T::take(input)).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}
