//! Each message is in postcard, after its length in four bytes.

use crate::abi::marshal::MAX_DEPTH;
use serde::{Deserialize, Deserializer, Serialize};
use std::cell::Cell;
use std::io::{self, Read, Write};

/// The most that any message may hold. A kit that has corrupted its memory may send any length.
pub const MAX_MESSAGE_BYTES: usize = 1 << 30;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// Reads a part of a type that holds itself. postcard would follow any depth, until the stack ran out.
pub fn nested<'a, D: Deserializer<'a>, T: Deserialize<'a>>(reader: D) -> Result<T, D::Error> {
    let depth = DEPTH.replace(DEPTH.get() + 1);
    let part = if depth > 2 * MAX_DEPTH {
        Err(serde::de::Error::custom("too deep"))
    } else {
        T::deserialize(reader)
    };
    DEPTH.set(depth);
    part
}

fn garbled(_: postcard::Error) -> io::Error {
    io::ErrorKind::InvalidData.into()
}

/// Writes one message, all at once. It is put together in `buffer`.
pub fn send(to: &mut impl Write, buffer: &mut Vec<u8>, message: &impl Serialize) -> io::Result<()> {
    buffer.clear();
    buffer.extend([0; 4]);
    *buffer = postcard::to_extend(message, std::mem::take(buffer)).map_err(garbled)?;
    let length = u32::try_from(buffer.len() - 4).unwrap_or(u32::MAX);
    buffer[..4].copy_from_slice(&length.to_le_bytes());
    to.write_all(buffer)
}

/// Reads one message, which may borrow from `buffer`. One that is garbled is `InvalidData`, and one of over `limit`
/// bytes is `FileTooLarge`.
pub fn receive<'a, T: Deserialize<'a>>(
    from: &mut impl Read,
    buffer: &'a mut Vec<u8>,
    limit: usize,
) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > limit {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    // The buffer grows as bytes come, so a false length costs no memory.
    buffer.clear();
    if from.take(length as u64).read_to_end(buffer)? < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    match postcard::take_from_bytes(buffer).map_err(garbled)? {
        (message, []) => Ok(message),
        _ => Err(io::ErrorKind::InvalidData.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::abi::{Job, Label};
    use crate::wire::Reply;
    use io::ErrorKind::{FileTooLarge, InvalidData, UnexpectedEof};

    fn sent(message: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        send(&mut bytes, &mut Vec::new(), message).unwrap();
        bytes
    }

    #[test]
    fn every_bit_of_a_number_crosses() {
        for number in [f64::INFINITY, f64::NEG_INFINITY, -0.0, 5e-324, f64::from_bits(0xfff8_0000_0000_beef)]
        {
            let mut job = Job::BLANK;
            (job.turn, job.pose.position.y, job.pose.rotation.w) = (number, number, number);
            let Job { turn, pose, .. } = receive(&mut &sent(&job)[..], &mut Vec::new(), 999).unwrap();
            assert_eq!([turn, pose.position.y, pose.rotation.w].map(f64::to_bits), [number.to_bits(); 3]);
        }
    }

    #[test]
    fn a_label_crosses_unless_it_is_too_long() {
        let read = |name: String| receive::<Label>(&mut &sent(&name)[..], &mut Vec::new(), 999).ok();
        assert_eq!(read("é".repeat(31)).unwrap().as_str(), "é".repeat(31));
        assert_eq!(read("é".repeat(32)), None);
    }

    #[test]
    fn a_garbled_or_huge_message_is_an_error_and_takes_no_memory() {
        let no_end_of_jobs = sent(&(0u8, 0u8, 3u8, u64::MAX >> 1));
        for (bytes, error) in [
            (sent(&()), InvalidData),
            (sent(&99u8), InvalidData),
            (sent(&(Reply::Log { text: "and more" }, 0u8)), InvalidData),
            (no_end_of_jobs, InvalidData),
            (vec![0xff; 8], FileTooLarge),
            (vec![0, 0, 0, 0x40, 1, 2, 3], UnexpectedEof),
        ] {
            let mut buffer = Vec::new();
            let found = receive::<Reply>(&mut &bytes[..], &mut buffer, MAX_MESSAGE_BYTES)
                .err()
                .map(|error| error.kind());
            assert_eq!(found, Some(error), "{bytes:?}");
            assert!(buffer.capacity() < 1 << 16);
        }
    }
}
