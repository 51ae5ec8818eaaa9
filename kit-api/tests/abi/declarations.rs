//! What a kit says of itself and of its props.

use crate::host::{Open, camkit_kit};
use crate::kit;
use camkit_api::abi::marshal::{Arena, read_props, read_text, read_value, slice};
use camkit_api::abi::{self, PropDecl};
use camkit_api::props::{Kind, Prop, Value};

#[test]
fn the_entry_names_the_kit_and_offers_no_unknown_extension() {
    // SAFETY: an entry's text lives as long as its library.
    let about = [camkit_kit.name, camkit_kit.version].map(|text| unsafe { read_text(text) });
    assert_eq!(about, ["witness", env!("CARGO_PKG_VERSION")]);
    assert!(Open::new().table(c"cameras/2").is_none());
}

#[test]
fn each_declaration_reads_back_as_it_was_made() {
    let kit = Open::new();
    for declared in kit::register().registrations.into_iter().map(|registration| registration.declaration) {
        let decl = kit.only(declared.role).0;
        // SAFETY: the kit is open.
        let (name, description, props) = unsafe {
            (
                read_text(decl.name),
                read_text(decl.description),
                read_props(slice(decl.props, decl.prop_count), 0),
            )
        };
        assert_eq!((name, description, props), (declared.name, declared.description, Ok(declared.props)));
        assert_eq!((decl.flags, decl.state_version), (declared.flags, declared.state_version));
    }
}

#[test]
fn a_malformed_declaration_is_refused_with_its_cause() {
    let mut arena = Arena::default();
    let (sound, _) = arena.props(&[Prop::new("p", "", Kind::Bool)]);
    let refusal = |kind, contains_itself: bool| {
        // SAFETY: the arena holds the text, and the box is freed after its last use.
        unsafe {
            let decl = Box::into_raw(Box::new(PropDecl { kind, items: std::ptr::null(), ..sound.read() }));
            if contains_itself {
                ((*decl).items, (*decl).item_count) = (decl, 1);
            }
            let refusal = read_props(slice(decl, 1), 0).unwrap_err();
            drop(Box::from_raw(decl));
            refusal
        }
    };
    assert_eq!(refusal(99, false), "the prop `p` is of the unknown kind 99");
    assert_eq!(refusal(abi::PROP_OPTIONAL, false), "the prop `p` must have exactly one item");
    assert_eq!(refusal(abi::PROP_LIST, true), "its props nest more than 16 deep");
}

#[test]
fn values_stay_put_while_their_arena_grows() {
    let mut arena = Arena::default();
    let value = |count: usize| Value::List(vec![Value::List(vec![Value::Text("x".repeat(count))]); count]);
    let raw: Vec<_> = (0..20).map(|count| arena.value(&value(count))).collect();
    for (count, raw) in raw.iter().enumerate() {
        // SAFETY: the arena is still here.
        assert_eq!(unsafe { read_value(raw) }, value(count));
    }
}
