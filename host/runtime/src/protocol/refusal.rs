//! Why a request was refused.

use camkit_core::Error;

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
pub const INVALID_PARAMS: i32 = -32602;
const REFUSED: i32 = -32000;

/// A JSON-RPC error code, and the cause.
pub struct Refusal(pub i32, pub Error);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(REFUSED, error)
    }
}
