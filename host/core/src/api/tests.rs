//! Commands, on a manager with an empty config.

use super::{CallLog, Command, Hosting, Manager, PropValue};
use crate::base::ErrorKind;
use serde_json::{Value, json};
use std::sync::mpsc::{Sender, channel};

impl CallLog for Sender<(String, Value)> {
    fn add_call(&mut self, method: String, params: Value) {
        self.send((method, params)).unwrap();
    }
}

fn run(manager: &mut Manager, method: &str, params: &Value) -> Result<Value, ErrorKind> {
    Command::read(method, params).and_then(|command| command.run(manager)).map_err(|error| error.kind())
}

#[test]
fn the_journal_holds_each_accepted_call_as_it_was_given() {
    let mut manager = Manager::empty();
    let (log, logged) = channel();
    *manager.journal() = Some(Box::new(log));
    let calls = [
        ("set_target", json!({ "name": "hero", "position": [1.0, 2.0, 3.0] })),
        ("add_camera", json!({ "name": "eye", "type": "follow", "priority": 3 })),
        ("set_input", json!({ "channel": 0, "move": [0.0, 1.0] })),
    ];
    for (method, params) in &calls {
        run(&mut manager, method, params).unwrap();
        assert_eq!(
            run(&mut manager, "remove_target", &json!({ "name": "nobody" })),
            Err(ErrorKind::NotFound)
        );
    }
    assert_eq!(Vec::from_iter(logged.try_iter()), calls.map(|(method, params)| (method.to_owned(), params)));
}

#[test]
fn a_command_that_needs_files_is_refused() {
    for (method, params) in [("reload", json!({})), ("begin_load_stage", json!({ "config": "other.toml" }))] {
        assert_eq!(run(&mut Manager::empty(), method, &params), Err(ErrorKind::WrongState));
    }
}

#[test]
fn a_number_that_is_not_finite_is_refused_and_not_taken_for_a_null() {
    let refusal = PropValue::table(&[("offset", [0.0, f64::NAN, 0.0].into())]).0.unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::OutOfRange);
    assert!(refusal.to_string().starts_with("offset[1]: NaN"));
}
