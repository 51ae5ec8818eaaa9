//! A snapshot's bytes: a header, and then each layer's saved state as MessagePack. `docs/snapshots.md` has the format.
//!
//! A struct is stored as a list of its fields, in order. So whatever a layer's `saved.rs` stores, down to a pose or a
//! tether, may gain only fields that come last and have a default. Any other change takes a new format number.

use super::error::{Error, ErrorKind, Result, ensure};
use super::memory::check_memory;
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

const MAGIC: &[u8; 8] = b"CAMKITSS";
const FORMAT: u32 = 1;
/// The magic, the format, and the CRC-32 of the rest.
const HEADER_BYTES: usize = 16;
/// As base64 it still fits in a line of a recording.
pub const MAX_BYTES: usize = 32 << 20;
/// The most bytes of memory that one byte of a snapshot can ask for as it is read.
const SWELLING: usize = 64;
const MAX_DEPTH: usize = 32;
/// No number in play comes near this, and its square is finite.
const LARGEST: f64 = 1e100;

/// Replaces what is in `bytes`.
pub fn write(state: &impl Serialize, bytes: &mut Vec<u8>) -> Result<()> {
    bytes.clear();
    bytes.extend(MAGIC.iter().chain(&FORMAT.to_le_bytes()).chain(&[0; 4]));
    rmp_serde::encode::write(bytes, state).map_err(|error| ErrorKind::Limit.because(error.to_string()))?;
    check_size(bytes.len()).inspect_err(|_| bytes.clear())?;
    let sum = crc32fast::hash(&bytes[HEADER_BYTES..]);
    bytes[HEADER_BYTES - 4..HEADER_BYTES].copy_from_slice(&sum.to_le_bytes());
    Ok(())
}

pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    check_size(bytes.len())?;
    ensure!(bytes.starts_with(MAGIC), "this is not a camkit snapshot")?;
    let (header, body) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(|| damaged("it is cut short"))?;
    let [_, _, format, sum] = [0, 1, 2, 3].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
    ensure!(format == FORMAT, "this snapshot is of format {format}, and this camkit reads format {FORMAT}")?;
    demand(sum == crc32fast::hash(body), "its checksum is wrong, so it has been cut short or changed")?;
    check_memory(body.len() * SWELLING, "reading this snapshot")?;
    decode::<Sound>(body).and_then(|_| decode(body))
}

fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(body);
    reader.set_max_depth(MAX_DEPTH);
    T::deserialize(&mut reader).map_err(damaged)
}

fn check_size(bytes: usize) -> Result<()> {
    ensure!(
        bytes <= MAX_BYTES,
        Limit,
        "a snapshot is limited to {} MiB, and this one has {bytes} bytes",
        MAX_BYTES >> 20
    )
}

pub fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the snapshot is damaged: {cause}"))
}

/// Refuses a snapshot of which something is not so.
#[inline]
pub fn demand(is_so: bool, otherwise: &str) -> Result<()> {
    if is_so { Ok(()) } else { Err(damaged(otherwise)) }
}

/// Refuses one that refers past the end of a table.
#[inline]
pub fn demand_within(indices: impl IntoIterator<Item = u32>, count: usize, what: &str) -> Result<()> {
    match indices.into_iter().all(|index| (index as usize) < count) {
        true => Ok(()),
        false => Err(damaged(format_args!("it refers to {what} that it does not have"))),
    }
}

/// Any MessagePack whose numbers are all within [`LARGEST`].
struct Sound;

impl<'de> Deserialize<'de> for Sound {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($given:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $given)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Sound {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("plain data")
    }

    accept!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_str(&str),
        visit_bytes(&[u8])
    );

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self, E> {
        if number.abs() <= LARGEST {
            Ok(self)
        } else {
            Err(E::custom("it has a number that is out of range"))
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        while entries.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}
