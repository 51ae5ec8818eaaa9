//! The host's extension for casts that say whose they are, and which layers stop them.

use super::{Hit, NONE};
use crate::{Contact, TargetRef};
use std::ffi::{CStr, c_char, c_void};

/// The host's extension that holds a [`CastTable`]. A 1.0 host does not offer it.
pub const CASTS: &CStr = c"casts/1";

/// The most layers that one job may set.
pub const MAX_LAYERS: usize = 16;

/// What a cast met.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RawContact {
    /// Where the cast stopped.
    pub hit: Hit,
    /// Whatever the game knows that body by, given `has_id`.
    pub id: u64,
    /// 1 if the game gave an id, and otherwise 0. The config's colliders have none.
    pub has_id: u32,
    /// The target that it moves with, or `NONE`.
    pub carrier: u32,
}

impl Default for RawContact {
    fn default() -> Self {
        Contact::default().into()
    }
}

impl From<Contact> for RawContact {
    fn from(Contact { hit, id, carrier }: Contact) -> Self {
        let carrier = carrier.map_or(NONE, |target| target.0);
        Self { hit, id: id.unwrap_or(0), has_id: id.is_some().into(), carrier }
    }
}

impl From<RawContact> for Contact {
    fn from(RawContact { hit, id, has_id, carrier }: RawContact) -> Self {
        Self {
            hit,
            id: (has_id != 0).then_some(id),
            carrier: (carrier != NONE).then_some(TargetRef(carrier)),
        }
    }
}

/// Casts on behalf of one job, so that the game can be told its channel, camera and target. A type that makes all its
/// casts here should have the flag `TYPE_CASTS_BY_JOB`.
///
/// Each function takes the host table's `context`, and the index of a job in this update's `jobs`. A job that is out of
/// range fails the update.
#[repr(C)]
pub struct CastTable {
    /// Sweeps a sphere between two points. Returns 1 and fills `contact` if something on the job's layers is in the way.
    pub cast: unsafe extern "C" fn(
        context: *mut c_void,
        job: usize,
        from: *const [f64; 3],
        to: *const [f64; 3],
        radius: f64,
        contact: *mut RawContact,
    ) -> u32,
    /// Names the only layers that stop the job's casts, for the rest of this update. With none, all do. The last that a
    /// job sets are also those from which the host keeps its pose's clearance.
    ///
    /// There are at most 16, and a name has from 1 to 63 bytes. Anything else fails the update.
    pub set_layers:
        unsafe extern "C" fn(context: *mut c_void, job: usize, names: *const *const c_char, count: usize),
}
