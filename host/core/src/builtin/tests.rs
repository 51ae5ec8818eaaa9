//! What holds for every built-in type. `tests/tests` has their shots.

use super::{CameraType, registrations};
use camkit_api::props::{Kind, Prop};
use std::collections::HashSet;

fn all_have_help(props: &[Prop]) -> bool {
    props.iter().all(|prop| {
        !prop.help.is_empty()
            && if let Kind::Record(fields) = &prop.kind { all_have_help(fields) } else { true }
    })
}

#[test]
fn each_has_a_name_of_its_own_and_help_for_every_prop() {
    let mut names = HashSet::new();
    for declaration in registrations().map(|registration| registration.declaration) {
        assert!(
            all_have_help(&declaration.props) && !declaration.description.is_empty(),
            "{}",
            declaration.name
        );
        assert!(names.insert(declaration.name));
    }
    assert!(CameraType::ALL.iter().all(|camera| names.contains(camera.name())));
}
