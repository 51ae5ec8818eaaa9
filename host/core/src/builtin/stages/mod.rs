//! The built-in stages.

use camkit_api::Registration;

pub fn registrations() -> Vec<Registration> {
    vec![]
}
