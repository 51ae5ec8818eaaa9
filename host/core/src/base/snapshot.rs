//! A snapshot's bytes: a header, and then each layer's saved state as postcard. `docs/snapshots.md` has the format.
//!
//! Postcard names nothing, which makes it several times as quick to read as MessagePack. So the fields and variants of
//! whatever a layer's `saved.rs` stores are the format, in their order, down to those of a pose or a tether.

use super::error::{Error, ErrorKind, Result, ensure};
use super::memory::check_memory;
use serde::Serialize;
use serde::de::DeserializeOwned;

const MAGIC: &[u8; 8] = b"CAMKITSS";
const FORMAT: u32 = 1;
/// The magic, the format, and the CRC-32 of the rest.
const HEADER_BYTES: usize = 16;
/// As base64 it still fits in a line of a recording.
const MAX_BYTES: usize = 32 << 20;
/// The most bytes of memory that one byte of a snapshot can ask for as it is read.
const SWELLING: usize = 64;

/// Replaces what is in `bytes`.
pub fn write(state: &impl Serialize, bytes: &mut Vec<u8>) -> Result<()> {
    bytes.clear();
    bytes.extend(MAGIC.iter().chain(&FORMAT.to_le_bytes()).chain(&[0; 4]));
    postcard::to_io(state, &mut *bytes).map_err(|error| ErrorKind::Limit.because(error.to_string()))?;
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
    let (state, rest) = postcard::take_from_bytes(body).map_err(|_| damaged("its parts cannot be read"))?;
    demand(rest.is_empty(), "it goes on past its end").map(|()| state)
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

/// Stores a list as JSON, for items that postcard cannot read back.
pub mod as_json {
    use serde::de::{DeserializeOwned, Error as _};
    use serde::ser::Error as _;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<T: Serialize, S: Serializer>(items: &[T], writer: S) -> Result<S::Ok, S::Error> {
        writer.serialize_str(&serde_json::to_string(items).map_err(S::Error::custom)?)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(
        reader: D,
    ) -> Result<Vec<T>, D::Error> {
        serde_json::from_str(<&str>::deserialize(reader)?).map_err(D::Error::custom)
    }
}
