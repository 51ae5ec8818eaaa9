//! `.wasm` kits. They are the frozen ones, so that no test here but those that are ignored needs a compiler for WebAssembly.

mod building;
mod hostile;
mod like_any_other;
mod misdeeds;
mod trust;

use camkit::{Host, Options};
use camkit_tests::*;
use std::fs;

const DT: f64 = 1.0 / 60.0;
/// Only a test of the deadline may run into it, however busy the machine is.
const PATIENT: &str = "kits.deadline = 600\n";

fn sled() -> String {
    PATIENT.to_owned() + &fs::read_to_string(repository().join("configs/sled.toml")).unwrap()
}

fn with_wasm(config: &str, kits: &[&str]) -> Project {
    let project = Project::new(config);
    kits.iter().for_each(|kit| project.write(format!("kits/{kit}.wasm"), wasm_kit(kit)));
    project
}

/// Numbers may differ by rounding, since each system has its own trigonometry.
#[track_caller]
fn assert_alike(found: &Value, expected: &Value) {
    fn is_alike(a: &Value, b: &Value) -> bool {
        match (a, b) {
            (Value::Number(a), Value::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-9,
            (Value::Array(a), Value::Array(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_alike(a, b))
            }
            (Value::Object(a), Value::Object(_)) => a.iter().all(|(key, a)| is_alike(a, &b[key])),
            _ => a == b,
        }
    }
    assert!(is_alike(found, expected), "{found}\nis not\n{expected}");
}

#[track_caller]
fn message_of(frame: &Value, event: &str) -> String {
    let found = events(frame, event);
    found.first().unwrap_or_else(|| panic!("no {event} in {frame}"))["message"].as_str().unwrap().to_owned()
}
