//! What someone who names a type that is not there probably meant, where spelling cannot tell.

use crate::base::{Error, ErrorKind};
use camkit_api::driver::Role;

/// The types of the kits that come with camkit, each with its kit.
const FIRST_PARTY: [(Role, &str, &str); 7] = [
    (Role::Camera, "ride", "ride"),
    (Role::Mover, "sled", "ride"),
    (Role::Camera, "two_shot", "cinema"),
    (Role::Arbiter, "clear_shot", "cinema"),
    (Role::Arbiter, "sequence", "cinema"),
    (Role::Arbiter, "state", "cinema"),
    (Role::Camera, "telephoto", "telephoto"),
];

/// What other systems call the built-in cameras.
const OTHER_NAMES: [(&str, &str); 5] = [
    ("orbit", "default"),
    ("free_look", "default"),
    ("third_person", "shooter"),
    ("rts", "strategy"),
    ("free", "fly"),
];

pub fn for_type(role: Role, name: &str) -> Option<Error> {
    let is_meant = |(of, bare, kit): &&(Role, &str, &str)| {
        *of == role && [bare.to_string(), format!("{kit}:{bare}")].iter().any(|known| known == name)
    };
    let in_kit = FIRST_PARTY.iter().find(is_meant).map(|(.., kit)| {
        format!("It is in the `{kit}` kit, which comes with camkit: put that in a kit folder.")
    });
    let renamed = OTHER_NAMES.iter().find(|(other, _)| role == Role::Camera && *other == name);
    let hint = in_kit.or(renamed.map(|(_, ours)| format!("Did you mean `{ours}`?")))?;
    Some(ErrorKind::NotFound.because(format!("unknown {} type `{name}`. {hint}", role.noun())))
}
